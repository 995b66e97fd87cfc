#event create
hit_points = 3;

// The parent of everything that gives light: see obj_lighting.

#event properties
light_radius:real = 32;
light_colour:color = #806030;

#event properties
sprite_index = spr_wall;
parent_index = obj_wall;

#event step
ask();
// The next asker must find it in its new place.
if (irandom(3) == 0) event_user(0);

#event user 0
x += choose(24, -24);

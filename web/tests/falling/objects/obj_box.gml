#event collision:obj_box
// Bodies collide only if their objects have this event.

#event game_end
if (ystart < 100) show_debug_message($"at rest at {round(y)}");

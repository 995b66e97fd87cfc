// A sail that a motor turns.

#event properties
sprite_index = spr_sail;
parent_index = obj_piece;

#event create
event_inherited();
var _hub = instance_create_depth(x, y, depth - 1, obj_pin);
physics_joint_revolute_create(_hub, id, x, y, 0, 0, false, 8000, 1.6, true, false);

#event draw
draw_sprite_stretched(spr_post, 0, xstart - 3, ystart, 6, GROUND_Y - ystart);
draw_self();

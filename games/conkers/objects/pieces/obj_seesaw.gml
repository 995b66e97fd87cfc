// A plank on a hinge. A weak motor that is set to stand still makes the hinge a little stiff.

#event properties
sprite_index = spr_plank;
parent_index = obj_piece;

#event create
event_inherited();
var _pin = instance_create_depth(x, y + 3, depth - 1, obj_pin);
physics_joint_revolute_create(_pin, id, _pin.x, _pin.y, -30, 30, true, 3, 0, true, false);

// A plank that hangs from two ropes.

#event properties
sprite_index = spr_plank;
parent_index = obj_piece;

#event create
event_inherited();
ropes = [];
for (var _side = -1; _side <= 1; _side += 2) {
    var _pin = instance_create_depth(x + _side * 21, -8, depth, obj_pin);
    array_push(ropes, physics_joint_rope_create(_pin, id, _pin.x, _pin.y, _pin.x, y, y - _pin.y, false));
}

#event draw
draw_set_colour(#ecc078);
array_foreach(ropes, function(_rope) {
    draw_line(physics_joint_get_value(_rope, phy_joint_anchor_1_x), physics_joint_get_value(_rope, phy_joint_anchor_1_y),
        physics_joint_get_value(_rope, phy_joint_anchor_2_x), physics_joint_get_value(_rope, phy_joint_anchor_2_y));
});
draw_self();

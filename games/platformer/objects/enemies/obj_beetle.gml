// Walks to and fro, turning at walls, thorns and edges.

#event properties
sprite_index = spr_beetle;
parent_index = obj_enemy;

#event create
image_xscale = -1;

#event step
var _ahead = x + image_xscale;
var _blocked = place_meeting(_ahead, y, [obj_wall, obj_thorns]);
if (_blocked || !has_footing(x + image_xscale * 12)) {
    image_xscale = -image_xscale;
}
x += image_xscale * 0.5;

#event draw
draw_sprite_ext(sprite_index, image_index, floor(x), y, image_xscale, 1, 0, c_white, 1);

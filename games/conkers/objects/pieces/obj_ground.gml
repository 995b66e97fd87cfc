#event properties
sprite_index = spr_ground;
parent_index = obj_piece;

#event draw
for (var _x = 0; _x < room_width; _x += 64) draw_sprite(sprite_index, 0, _x, y);

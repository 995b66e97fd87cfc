// The parent of things that have a height and cast a shadow.

#event create
z = 0;
floor_z = 0; // The height of whatever is underneath.

#event other_room_start
floor_z = height_of(ground_at(x, y));
z = floor_z;

#event step_end
depth = -ceil(bbox_bottom);

#event draw
draw_sprite_ext(spr_shadow, 0, round(x), round(y - floor_z), 1, 1, 0, c_white, 0.3);
draw_sprite_ext(sprite_index, image_index, round(x), round(y - z), image_xscale, 1, 0, c_white, image_alpha);

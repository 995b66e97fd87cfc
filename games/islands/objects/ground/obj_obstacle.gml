// The parent of things that stand on the land and are too tall to jump over.

#event properties
parent_index = obj_ground;
top = 1000;

#event other_room_start
z = height_of(instance_place(x, y, obj_land));
depth = -bbox_bottom;

#event draw
draw_sprite(sprite_index, image_index, x, y - z);

// A spring. It wobbles once each time the player lands on it.

#event properties
sprite_index = spr_mushroom;

#event create
image_speed = 0;

#event other_animation_end
image_speed = 0;
image_index = 0;

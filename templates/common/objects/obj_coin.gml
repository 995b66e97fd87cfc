#event properties
sprite_index = spr_coin;

#event step
image_angle += 2;

#event collision:obj_player
obj_game.coins += 1;
instance_destroy();

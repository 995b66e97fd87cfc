#event properties
sprite_index = spr_pumpkin;
parent_index = obj_piece;

#event step_end Gasp when moving, and otherwise blink now and then
image_index = (phy_speed > 0.4) ? 2 : ((current_time + xstart * 90) mod 3000 < 150);

#event step_begin Off either side counts as down
if (x < -8 || x > room_width + 8) instance_destroy();

#event collision:obj_ground
play(snd_splat);
scatter(x, y, 16, #f08428);
scatter(x, y, 8, GOLD);
instance_destroy();

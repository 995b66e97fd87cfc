#event properties
sprite_index = spr_pearl;
mask_index = spr_feet;
parent_index = obj_actor;

#event step
z = floor_z + 4 + sin(current_time / 300) * 2;
if (irandom(50) == 0) burst(x, y - z - 5, global.shine, 1);

if (instance_exists(obj_player) && distance_to_object(obj_player) < 4 && obj_player.z >= floor_z) {
    obj_level.pearls += 1;
    show_debug_message($"Pearl {obj_level.pearls} at height {floor_z}");
    audio_play_sound(snd_pearl, 1, false);
    burst(x, y - z - 5, global.shine, 14);
    instance_destroy();
    write_save({ pearls_left: places_of(obj_pearl) });
}

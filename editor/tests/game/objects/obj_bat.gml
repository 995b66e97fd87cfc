#event properties
parent_index = obj_enemy;

#event create
event_inherited();
wings = { span: 2, feathers: [10, 20] };
loot = ds_list_create();
ds_list_add(loot, "coin", "gem");
bytes = buffer_create(4, buffer_fixed, 1);
buffer_write(bytes, buffer_u8, 65);
global.mood = Mood.calm;
frames = 0;

#event step
frames += 1;
var _gain = doubled(frames);
with (obj_enemy) {
    hit_points += _gain;
}
array_foreach([1], function(_item) {
    show_debug_message($"frame {frames}");
});

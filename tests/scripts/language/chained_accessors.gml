// Dots, indices, accessors and calls chain on both sides of an assignment.
var _queue = ds_list_create();
ds_list_add(_queue, { loot: [1, 2] });
var _world = { zones: [{ spawns: _queue }], meta: {} };
show_debug_message(_world.zones[0].spawns[| 0].loot[1]);
_world[$ "zones"][0][$ "spawns"][| 0].loot[0] = 30;
show_debug_message(_queue[| 0].loot);
_world.zones[0].spawns[| 0].loot[1] += 5;
show_debug_message(_queue[| 0].loot[1]);
var _key = "seed";
_world.meta[$ _key + "2"] = 11;
show_debug_message(_world.meta.seed2);
global.settings = { scale: 1 };
function settings_get() { return global.settings; }
settings_get().scale = 4;
show_debug_message(settings_get().scale);
var _actions = [function(_n) { return _n + 1; }, function(_n) { return _n * 3; }];
show_debug_message(_actions[1](5));
ds_list_destroy(_queue);

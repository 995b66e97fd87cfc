// Top-level script code runs with the global struct as self.
coins = 5;
show_debug_message(global.coins);
global.coins += 1;
show_debug_message(coins);
show_debug_message(global[$ "coins"]);
var _kept_local = 1;
show_debug_message(variable_global_exists("_kept_local"));
globalvar difficulty;
difficulty = 2;
var _menu = { coins: 100 };
with (_menu) {
    difficulty += 1;
    coins += 1;
}
show_debug_message($"{global.difficulty} {global.coins} {_menu.coins}");
show_debug_message(struct_exists(_menu, "difficulty"));
var _caught = "ok";
try { var _v = global.never_assigned; } catch (_e) { _caught = "error"; }
show_debug_message(_caught);

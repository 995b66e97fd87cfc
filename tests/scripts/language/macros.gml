// Macros are global, usable before their definition, and re-expanded as tokens at each use.
show_debug_message(TILE * 2);
#macro TILE 24
#macro HALF_TILE (TILE / 2)
#macro NEXT (++global.counter)
#macro GREETING "good " + \
    "morning " + \
    "all"
#macro BUILD "dev"
#macro Shipping:BUILD "final"
#macro LOG show_debug_message
#macro PLAYER_HP global.hero.hp
#macro MARGIN 2 + 3
show_debug_message(HALF_TILE);
show_debug_message(MARGIN * 2);
global.counter = 0;
var _first = NEXT;
var _second = NEXT;
show_debug_message($"{_first} {_second}");
show_debug_message(GREETING);
show_debug_message(BUILD);
LOG("aliased");
show_debug_message("TILE");
function hide_macro() {
    #macro FROM_FUNCTION 9
}
show_debug_message(FROM_FUNCTION);
global.hero = { hp: 3 };
show_debug_message(PLAYER_HP + 1);

#event create
purse = undefined;
game_load("slot.dat");
#event keypress:S
x = 24;
purse = new Purse(5);
global.keys = ["gold"];
game_save("slot.dat");
#event step
if (purse != undefined) {
    show_debug_message($"{x} {purse.count()} {global.keys[0]}");
    game_end();
}

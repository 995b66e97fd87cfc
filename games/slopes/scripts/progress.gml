// What lasts from one room to the next.

function reset_progress() {
    global.crystals = 0;
    global.crystals_in_cave = 0;
}

reset_progress();

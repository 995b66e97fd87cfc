// What lasts from one room to the next.

#macro MAX_HEARTS 3

function reset_progress() {
    global.acorns = 0;
}

reset_progress();

// Fades out, goes to the room `target`, and fades back in. Made by fade_to().

#event properties
persistent = true;

#event create
darkness = 0;
change = 1 / 16;

#event step
darkness += change;
if (darkness >= 1) {
    change = -change;
    room_goto(target);
} else if (darkness <= 0) {
    instance_destroy();
}

#event draw_gui
draw_shade(0, SCREEN_HEIGHT, darkness);

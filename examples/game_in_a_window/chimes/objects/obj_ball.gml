#event create
chimes = 0;

#event step
x += 2 * (keyboard_check(vk_right) - keyboard_check(vk_left));
y += 2 * (keyboard_check(vk_down) - keyboard_check(vk_up));

if (mouse_check_button_pressed(mb_left)) {
    x = mouse_x;
    y = mouse_y;
    chimes += 1;
    // A quarter of a second at 800 Hz, which fades from half of full volume.
    audio_play_sound(snd_chime, 1, false);
}

#event draw
draw_set_colour(c_yellow);
draw_circle(x, y, 10, false);
draw_set_colour(c_white);
draw_text(8, 6, $"Arrows move. Click!\nChimes: {chimes}");

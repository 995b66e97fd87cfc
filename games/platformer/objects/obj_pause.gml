// Pausing, quitting and full screen. The title makes one, which lasts for the whole game.

#event properties
persistent = true;

#event create
paused = false;

#event step_end
if (input_fullscreen()) window_set_fullscreen(!window_get_fullscreen());
if (paused && input_quit()) game_end();

// A fade may be about to change the room, which would leave the paused instances behind.
if (input_pause() && !instance_exists(obj_fade)) {
    paused = !paused;
    if (paused) {
        instance_deactivate_all(true);
        audio_pause_all();
    } else {
        instance_activate_all();
        audio_resume_all();
    }
}

#event draw_gui
if (!paused) exit;

draw_shade(0, SCREEN_HEIGHT, 1);
draw_label(SCREEN_WIDTH / 2, 56, "PAUSED", fa_center, GOLD);
draw_label(SCREEN_WIDTH / 2, 84, "P: PLAY ON");
draw_label(SCREEN_WIDTH / 2, 98, "F: FULL SCREEN");
draw_label(SCREEN_WIDTH / 2, 112, "Q: QUIT");

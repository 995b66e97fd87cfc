#event properties
sprite_index = spr_player;

#event create
var samples = buffer_create(4000, buffer_fixed, 1);
for (var i = 0; i < 4000; i++) buffer_write(samples, buffer_u8, i mod 40 < 20 ? 192 : 64);
tone = audio_create_buffer_sound(samples, buffer_u8, 8000, 0, 4000, audio_mono);

ini_open("progress.ini");
x = ini_read_real("player", "x", x);
ini_close();
randomize();
show_debug_message($"seed {random_get_seed()}");
show_debug_message($"started at {x}");

dive = function() {
    array_foreach([0], dive);
};

#event step
if (keyboard_check(vk_right) || gamepad_button_check(0, gp_padr)) x = min(x + 4, 100);
if (keyboard_check_pressed(vk_space)) audio_play_sound(tone, 0, true);
if (keyboard_check_pressed(vk_enter)) show_debug_message($"typed {keyboard_string}");

if (mouse_check_button_pressed(mb_left)) {
    x = mouse_x;
    y = mouse_y;
}

if (keyboard_check_pressed(ord("S"))) {
    ini_open("progress.ini");
    ini_write_real("player", "x", x);
    ini_close();
    show_debug_message("saved");
}

if (keyboard_check_pressed(ord("F"))) window_set_fullscreen(true);
if (keyboard_check_pressed(ord("E"))) throw "<b>on purpose</b>";
if (keyboard_check_pressed(ord("R"))) dive();
if (keyboard_check_pressed(ord("Q"))) game_end();
while (keyboard_check_pressed(ord("L"))) {}

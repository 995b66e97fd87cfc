// The levels, and what is saved between one sitting and the next.

#macro SAVE_FILE "progress.ini"

global.levels = [
    { place: rm_stalls, title: "THE STALLS", stars: 0 },
    { place: rm_swing, title: "THE SWING", stars: 0 },
    { place: rm_windmill, title: "THE WINDMILL", stars: 0 },
];
global.options = { sound: true, music: true, aim_guide: true, full_screen: false };

function level_is_open(_number) {
    return _number == 0 || global.levels[_number - 1].stars > 0;
}

function progress_load() {
    ini_open(SAVE_FILE);
    array_foreach(global.levels, function(_level) {
        _level.stars = clamp(ini_read_real("stars", room_get_name(_level.place), 0), 0, 3);
    });
    struct_foreach(global.options, function(_name, _default) {
        global.options[$ _name] = ini_read_real("options", _name, _default) > 0;
    });
    ini_close();
    options_apply();
}

function progress_save() {
    ini_open(SAVE_FILE);
    array_foreach(global.levels, function(_level) { ini_write_real("stars", room_get_name(_level.place), _level.stars); });
    struct_foreach(global.options, function(_name, _is_on) { ini_write_real("options", _name, _is_on); });
    ini_close();
}

function option_toggle(_name) {
    global.options[$ _name] = !global.options[$ _name];
    options_apply();
    progress_save();
}

function options_apply() {
    window_set_fullscreen(global.options.full_screen);
    if (!global.options.music) audio_stop_sound(mus_theme);
    else if (!audio_is_playing(mus_theme)) audio_play_sound(mus_theme, 10, true);
}

function play(_sound, _gain = 1) {
    if (global.options.sound) audio_play_sound(_sound, 1, false, _gain, 0, random_range(0.94, 1.06));
}

/// Draws on a new surface and prints its pixels: a letter for a pure colour, `.` for nothing and `?` for any other.
function show(_title, _width, _height, _draw) {
    var _surface = surface_create(_width, _height);
    surface_set_target(_surface);
    _draw();
    surface_reset_target();
    show_debug_message(_title);
    for (var _y = 0; _y < _height; _y++) {
        var _row = "  ";
        for (var _x = 0; _x < _width; _x++) _row += pixel_letter(surface_getpixel_ext(_surface, _x, _y));
        show_debug_message(_row);
    }
    surface_free(_surface);
}

function pixel_letter(_pixel) {
    static _colours = [c_red, c_lime, c_blue, c_white, c_yellow, c_aqua, c_fuchsia, c_black];
    if (_pixel >> 24 == 0) return ".";
    return string_char_at("?RGBWYCMK", array_get_index(_colours, _pixel & 0xffffff) + 2);
}

/// Draws on a one-pixel surface of a colour, and prints the red, green and blue that come of it.
function show_mix(_title, _colour, _draw) {
    var _surface = surface_create(1, 1);
    surface_set_target(_surface);
    draw_clear(_colour);
    gpu_push_state();
    _draw();
    gpu_pop_state();
    surface_reset_target();
    var _pixel = surface_getpixel(_surface, 0, 0);
    show_debug_message($"{_title}: {colour_get_red(_pixel)} {colour_get_green(_pixel)} {colour_get_blue(_pixel)}");
    surface_free(_surface);
}

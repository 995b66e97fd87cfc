// Text, and changing from one screen to the next.

#macro SCREEN_WIDTH 320
#macro SCREEN_HEIGHT 180
#macro INK #1a1428
#macro GOLD #fcd05c

// Each frame of spr_font is one of these characters. Neighbours share a pixel of their outlines.
global.font = font_add_sprite_ext(spr_font, " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?:/-'", true, -1);

function draw_label(_x, _y, _text, _align = fa_center, _colour = c_white) {
    draw_set_font(global.font);
    draw_set_halign(_align);
    draw_text_colour(_x, _y, _text, _colour, _colour, _colour, _colour, 1);
}

/// Draws a centred line that blinks.
function draw_prompt(_y, _text) {
    draw_label(SCREEN_WIDTH / 2, _y, _text, fa_center, (current_time mod 800 < 400) ? GOLD : c_white);
}

/// Darkens the screen between two heights.
function draw_shade(_top, _bottom, _alpha) {
    draw_set_alpha(_alpha);
    draw_rectangle_colour(0, _top, SCREEN_WIDTH, _bottom, INK, INK, INK, INK, false);
    draw_set_alpha(1);
}

/// Draws a message on a dark band, above a prompt.
function draw_banner(_y, _message, _prompt) {
    draw_shade(_y, _y + 38, 0.7);
    draw_label(SCREEN_WIDTH / 2, _y + 7, _message);
    draw_prompt(_y + 22, _prompt);
}

function fade_to(_room) {
    if (!instance_exists(obj_fade)) {
        instance_create_depth(0, 0, -10000, obj_fade, { target: _room });
    }
}

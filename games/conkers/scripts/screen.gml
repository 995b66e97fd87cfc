// Text, and changing from one screen to the next.

#macro SCREEN_WIDTH 320
#macro SCREEN_HEIGHT 180
#macro GROUND_Y 160
#macro INK #2a1a28
#macro GOLD #fdd070
#macro CREAM #fff6d8

global.font = font_add_sprite_ext(spr_font, " ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?:/-'", true, -1);

function draw_label(_x, _y, _text, _colour = CREAM, _align = fa_center) {
    draw_set_font(global.font);
    draw_set_halign(_align);
    draw_text_colour(_x, _y, _text, _colour, _colour, _colour, _colour, 1);
}

/// Draws three stars, of which some are lit.
function draw_stars(_x, _y, _lit) {
    for (var _i = 0; _i < 3; _i++) draw_sprite(spr_star, _i < _lit, _x + (_i - 1) * 14, _y);
}

function draw_shade(_alpha) {
    draw_set_alpha(_alpha);
    draw_rectangle_colour(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, INK, INK, INK, INK, false);
    draw_set_alpha(1);
}

function fade_to(_room) {
    obj_game.next_room ??= _room;
}

/// Throws out a few specks of one colour.
function scatter(_x, _y, _count, _colour) {
    repeat (_count) instance_create_depth(_x, _y, -10, obj_speck, { image_blend: _colour });
}

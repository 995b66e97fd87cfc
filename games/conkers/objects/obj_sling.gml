// Aimed by dragging with the mouse, or with the arrows.

#event properties
sprite_index = spr_sling;

#event create
#macro TOP_SPEED 5.6
#macro LONGEST_PULL 28
aim = 35;
pull = 0.7;
conkers = 4;
reload = 0;
grab = undefined;

function shoot() {
    var _conker = instance_create_depth(x, y, depth, obj_conker);
    _conker.phy_bullet = true;
    _conker.phy_speed_x = lengthdir_x(pull * TOP_SPEED, aim);
    _conker.phy_speed_y = lengthdir_y(pull * TOP_SPEED, aim);
    play(snd_sling);
    conkers--;
    reload = 45;
}

function is_loaded() {
    return reload <= 0 && conkers > 0 && obj_level.outcome == undefined;
}

#event step
if (!is_playing()) {
    grab = undefined;
    exit;
}
reload--;
if (!is_loaded()) exit;

aim += input_held(vk_up, gp_padu) - input_held(vk_down, gp_padd);
pull += (input_held(vk_right, gp_padr) - input_held(vk_left, gp_padl)) / 100;
if (mouse_check_button_pressed(mb_left)) grab = [mouse_x, mouse_y];
var _drag = (grab == undefined) ? 0 : point_distance(mouse_x, mouse_y, grab[0], grab[1]);
if (_drag > 4) {
    aim = angle_difference(point_direction(mouse_x, mouse_y, grab[0], grab[1]), 0);
    pull = _drag / 48;
}
aim = clamp(aim, -20, 85);
pull = clamp(pull, 0.25, 1);

if (input_confirm() || (_drag > 4 && !mouse_check_button(mb_left))) shoot();
if (!mouse_check_button(mb_left) || !is_loaded()) grab = undefined;

#event draw
// Empty, the band quivers and comes to rest.
var _stretch = is_loaded() ? pull * LONGEST_PULL : sin(reload) * max(reload - 25, 0) / 3;
var _x = x - lengthdir_x(_stretch, aim), _y = y - lengthdir_y(_stretch, aim);
draw_set_colour(#9a3c34);
draw_line(x + 6, y, _x, _y);
draw_self();
if (is_loaded()) draw_sprite(spr_conker, 0, _x, _y);
draw_set_colour(#d44848);
draw_line(x - 8, y, _x, _y);
for (var _i = is_loaded(); _i < conkers; _i++) draw_sprite(spr_conker, 0, x + 4 + _i * 9, GROUND_Y + 8);

if (is_loaded() && global.options.aim_guide) {
    // The room's gravity, in pixels a frame each frame.
    var _fall = 28 / 0.1 / sqr(game_get_speed(gamespeed_fps));
    for (var _frames = 3; _frames <= 24; _frames += 3) {
        _x = round(x + lengthdir_x(pull * TOP_SPEED, aim) * _frames);
        _y = round(y + lengthdir_y(pull * TOP_SPEED, aim) * _frames + _fall * _frames * (_frames + 1) / 2);
        draw_rectangle_colour(_x - 2, _y - 2, _x + 1, _y + 1, INK, INK, INK, INK, false);
        draw_rectangle_colour(_x - 1, _y - 1, _x, _y, CREAM, CREAM, CREAM, CREAM, false);
    }
}

#event properties
sprite_index = spr_player_idle;
mask_index = spr_player_idle;
parent_index = obj_glow;
light_colour = #a06818;

#event create
run_speed = 1.75;
acceleration = 0.25;
jump_speed = 4.8;
fall_gravity = 0.25;
max_fall_speed = 5;
oil_per_step = 1 / (25 * 60); // A full lamp burns for 25 seconds.

rock = layer_tilemap_get_id("Rock");
hsp = 0;
vsp = 0;
on_ground = true;
facing = 1;
oil = 1;
coyote_time = 0;
jump_buffer = 0;
safe_time = 0;
depth = -10;

#event step
var _move = input_x();
hsp += clamp(_move * run_speed - hsp, -acceleration, acceleration);
if (_move != 0) facing = _move;

// A jump may come a few steps after leaving the ground, or be asked for a few steps before landing.
coyote_time = on_ground ? 6 : max(coyote_time - 1, 0);
jump_buffer = input_jump_pressed() ? 6 : max(jump_buffer - 1, 0);
if (jump_buffer > 0 && coyote_time > 0) {
    vsp = -jump_speed;
    coyote_time = 0;
    jump_buffer = 0;
    audio_play_sound(snd_jump, 1, false);
}
if (!input_jump_held()) vsp = max(vsp, -2.5);

// Across, going up (0, -1) over what is in the way. Climbing uses up some of the distance,
// so ask for twice as much and let the limit on x hold the speed.
move_and_collide(hsp * 2, 0, rock, 8, 0, -1, abs(hsp), -1);

// Up or down, with x held still so as not to slide off slopes. Going downhill, keep to the ground.
var _hug_slope = on_ground && vsp >= 0 && place_meeting(x, y + 4, rock);
vsp = min(vsp + fall_gravity, max_fall_speed);
var _hits = move_and_collide(0, _hug_slope ? 4 : vsp, rock, 10, 0, 0, 0, -1);

var _was_on_ground = on_ground;
on_ground = vsp >= 0 && place_meeting(x, y + 1, rock);
if (array_length(_hits) > 0) vsp = 0;
if (on_ground && !_was_on_ground) burst(x, y, global.dust, 4);

if (on_ground) {
    sprite_index = (hsp == 0) ? spr_player_idle : spr_player_run;
} else {
    sprite_index = (vsp < 0) ? spr_player_jump : spr_player_fall;
}
safe_time = max(safe_time - 1, 0);

// The lamp is the player's life.
oil -= oil_per_step;
light_radius = lerp(30, 110, oil);
if (oil <= 0) {
    show_debug_message("The lamp went out");
    audio_play_sound(snd_hurt, 1, false, 1, 0, 0.6);
    burst(x, y - 8, global.dust, 16);
    instance_destroy();
}

#event collision:obj_bat
if (safe_time > 0) exit;

safe_time = 90;
oil -= 0.35;
hsp = -facing * 3;
vsp = -2.5;
audio_play_sound(snd_hurt, 1, false);
burst(x, y - 12, global.ember, 16);

#event collision:obj_lava
oil = 0;

#event draw
var _alpha = (safe_time mod 8 < 4) ? 1 : 0.3;
draw_sprite_ext(sprite_index, image_index, round(x), round(y), facing, 1, 0, c_white, _alpha);

#event properties
sprite_index = spr_player_down;
mask_index = spr_feet;
parent_index = obj_actor;

#event create
event_inherited();

walk_speed = 1.35;
jump_speed = 2.9;
fall_gravity = 0.18;

zsp = 0;
ground = noone; // What the player is standing on, if anything.
coyote_time = 0;
jump_buffer = 0;
safe_time = 0;
last_land = noone; // Where to come back after falling in.

lose_heart = function(_sound) {
    audio_play_sound(_sound, 1, false);
    safe_time = 90;
    obj_level.hearts -= 1;
    show_debug_message($"Ouch: hearts {obj_level.hearts}");
    if (obj_level.hearts == 0) instance_destroy();
};

#event step
safe_time = max(safe_time - 1, 0);
image_alpha = (safe_time mod 8 < 4) ? 1 : 0.3;
if (!visible) exit; // Under water until alarm 0.

// Walk, one axis at a time so as to slide along cliffs.
var _direction = input_direction();
if (is_undefined(_direction)) {
    image_index = 0;
} else {
    var _dx = lengthdir_x(walk_speed, _direction);
    var _dy = lengthdir_y(walk_speed, _direction);
    try_step(_dx, 0);
    try_step(0, _dy);

    if (abs(_dx) >= abs(_dy)) {
        sprite_index = spr_player_side;
        image_xscale = sign(_dx);
    } else {
        sprite_index = (_dy < 0) ? spr_player_up : spr_player_down;
    }
}

// Jump
coyote_time = (ground != noone) ? 5 : max(coyote_time - 1, 0);
jump_buffer = input_jump_pressed() ? 6 : max(jump_buffer - 1, 0);
if (jump_buffer > 0 && coyote_time > 0) {
    zsp = jump_speed;
    coyote_time = 0;
    jump_buffer = 0;
    audio_play_sound(snd_jump, 1, false);
}

// Fall
var _below = ground_at(x, y);
floor_z = height_of(_below);
zsp -= fall_gravity;
z = max(z + zsp, floor_z);
if (z > floor_z || zsp > 0) {
    ground = noone;
    image_index = 1;
    exit;
}

// Land, or fall in the sea
zsp = 0;
ground = _below;
if (ground == noone) {
    burst(x, y, global.spray, 18);
    visible = false;
    alarm[0] = 40;
    lose_heart(snd_splash);
} else if (object_is_ancestor(ground.object_index, obj_land) && !position_meeting(ground.x + 8, ground.y + 8, obj_obstacle)) {
    last_land = ground;
}

#event alarm0
visible = true;
x = last_land.x + 8;
y = last_land.y + 8;
z = last_land.top + 16;
floor_z = last_land.top;

#event collision:obj_crab
// Footprints overlap, but it counts only at the same height.
if (safe_time == 0 && abs(z - other.z) < 6) {
    zsp = 2;
    lose_heart(snd_hurt);
}

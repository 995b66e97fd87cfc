#event properties
sprite_index = spr_player_idle;
mask_index = spr_player_idle;

#event create
run_speed = 1.75;
acceleration = 0.25;
jump_speed = 4.9;
fall_gravity = 0.25;
max_fall_speed = 5;

hsp = 0;
vsp = 0;
x_fraction = 0;
y_fraction = 0;
on_ground = true;
facing = 1;
hearts = MAX_HEARTS;
depth = -10;

coyote_time = 0; // Steps left in which a jump still works after running off an edge.
jump_buffer = 0; // Steps left in which a press that came too early still counts.
safe_time = 0;   // Steps left in which nothing hurts.
jumping = false; // Whether letting go of the button cuts the rise short.
stretch = 0;     // Above 0 the sprite is drawn tall and thin, below 0 squashed.

bounce = function(_speed) {
    vsp = -_speed;
    jumping = false;
    coyote_time = 0;
    stretch = 0.3;
};

lose = function() {
    show_debug_message("Lost");
    audio_play_sound(snd_hurt, 1, false, 1, 0, 0.6);
    burst(x, y - 8, global.dust, 16);
    instance_destroy();
};

hurt = function() {
    if (safe_time > 0) return;

    hearts -= 1;
    if (hearts == 0) {
        lose();
        return;
    }
    audio_play_sound(snd_hurt, 1, false);
    safe_time = 90;
    hsp = -facing * 3;
    bounce(3);
};

#event step
// Run
var _move = input_x();
hsp += clamp(_move * run_speed - hsp, -acceleration, acceleration);
if (_move != 0) facing = _move;

// Jump
coyote_time = (on_ground && vsp >= 0) ? 6 : max(coyote_time - 1, 0);
jump_buffer = input_jump_pressed() ? 6 : max(jump_buffer - 1, 0);
if (jump_buffer > 0 && coyote_time > 0) {
    bounce(jump_speed);
    jumping = true;
    jump_buffer = 0;
    audio_play_sound(snd_jump, 1, false);
    burst(x, y, global.dust, 3);
}
if (jumping && !input_jump_held()) vsp = max(vsp, -2);

// Fall and land
vsp = min(vsp + fall_gravity, max_fall_speed);
move_by_pixels();
x = clamp(x, 4, room_width - 4);

var _was_on_ground = on_ground;
on_ground = vsp >= 0 && has_footing(x);
if (on_ground && !_was_on_ground) {
    stretch = -0.3;
    burst(x, y, global.dust, 4);
}

// Animate
if (on_ground) {
    sprite_index = (hsp == 0) ? spr_player_idle : spr_player_run;
} else {
    sprite_index = (vsp < 0) ? spr_player_jump : spr_player_fall;
}
stretch -= clamp(stretch, -0.04, 0.04);
safe_time = max(safe_time - 1, 0);

if (bbox_top > room_height) lose();

#event collision:obj_enemy
if (vsp > 0 && yprevious <= other.bbox_top + 4) {
    audio_play_sound(snd_stomp, 1, false);
    burst(other.x, other.y - 4, global.dust, 10);
    instance_destroy(other);
    bounce(4);
} else {
    hurt();
}

#event collision:obj_thorns
hurt();

#event collision:obj_mushroom
if (vsp > 0 && !on_ground) {
    audio_play_sound(snd_spring, 1, false);
    other.image_speed = 1;
    bounce(7);
}

#event draw
var _alpha = (safe_time mod 8 < 4) ? 1 : 0.3;
draw_sprite_ext(sprite_index, image_index, x, y, facing * (1 - stretch), 1 + stretch, 0, c_white, _alpha);

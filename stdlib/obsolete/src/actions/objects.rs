//! The actions for instances, sprites, sounds, rooms, alarms, timelines and the game as a whole.

use gimlet_stdlib_engine::arguments::Object;
use gimlet_vm::{Context, Value, forward};
use gimlet_world::World;

use super::{at_x, at_y, choose, is_relative, offset, this};
use crate::instances::depth_of;

/// One of those that are objects, at random.
fn pick_object(vm: &mut Context, objects: [Value; 4]) -> Value {
    let objects: Vec<_> = objects.into_iter().filter(|&object| Object::of(World::of(vm), object).is_some()).collect();
    choose(vm, &objects).unwrap_or(Value::NOONE)
}

/// A scale, reversed if a menu of none, horizontal, vertical and both says so.
fn mirrored(scale: f64, menu: i32, axis: i32) -> f64 {
    if menu >> axis & 1 == 1 { -scale } else { scale }
}

forward! { |vm|
    action_create_object(object, x: f64, y: f64) =>
        instance_create_depth(at_x(vm, x)?, at_y(vm, y)?, depth_of(vm, object), object);
    action_create_object_motion(object, x: f64, y: f64, speed, direction) =>
        instance_create_depth(at_x(vm, x)?, at_y(vm, y)?, depth_of(vm, object), object) as made,
        variable_instance_set(made, "speed", speed) if vm.holder(made).is_some(),
        variable_instance_set(made, "direction", direction) if vm.holder(made).is_some();
    action_create_object_random(first, second, third, fourth, x: f64, y: f64)
        where object = pick_object(vm, [first, second, third, fourth]) =>
        instance_create_depth(at_x(vm, x)?, at_y(vm, y)?, depth_of(vm, object), object) if !object.is(Value::NOONE);
    action_change_object(object, run_events) => instance_change(object, run_events);
    action_kill_object() => instance_destroy();
    action_kill_position(x: f64, y: f64) => position_destroy(at_x(vm, x)?, at_y(vm, y)?);

    /// Set `sprite_index`, `image_index` and `image_speed`.
    action_sprite_set(sprite, subimg: f64, speed) =>
        variable_instance_set(this(vm), "sprite_index", sprite),
        variable_instance_set(this(vm), "image_index", subimg) if subimg >= 0.0,
        variable_instance_set(this(vm), "image_speed", speed);
    /// Set `sprite_index`, `image_xscale` and `image_yscale`.
    action_set_sprite(sprite, scale) =>
        variable_instance_set(this(vm), "sprite_index", sprite),
        variable_instance_set(this(vm), "image_xscale", scale),
        variable_instance_set(this(vm), "image_yscale", scale);
    /// Set `image_xscale`, `image_yscale` and `image_angle`.
    action_sprite_transform(xscale: f64, yscale: f64, angle, mirror: i32) =>
        variable_instance_set(this(vm), "image_xscale", mirrored(xscale, mirror, 0)),
        variable_instance_set(this(vm), "image_yscale", mirrored(yscale, mirror, 1)),
        variable_instance_set(this(vm), "image_angle", angle);
    /// Set `image_blend` and `image_alpha`.
    action_sprite_colour | action_sprite_color(colour, alpha) =>
        variable_instance_set(this(vm), "image_blend", colour), variable_instance_set(this(vm), "image_alpha", alpha);
    action_replace_sprite(sprite, path, frames) => sprite_replace(sprite, path, frames, false, false, 0, 0);
    action_replace_background(back, path) => sprite_replace(back, path, 1, false, false, 0, 0);

    action_sound(sound, looping) => audio_play_sound(sound, 0, looping);
    action_end_sound(sound) => audio_stop_sound(sound);

    action_another_room(room; transition) => room_goto(room);
    action_current_room(; transition) => room_restart();
    action_next_room(; transition) => room_goto_next();
    action_previous_room(; transition) => room_goto_previous();

    /// Set `alarm[i]`.
    action_set_alarm(steps: f64, alarm) =>
        alarm_get(alarm) as left,
        alarm_set(alarm, if is_relative(vm) { left.to_real()?.max(0.0) + steps } else { steps });
    /// Set `timeline_index`, `timeline_position`, `timeline_running` and `timeline_loop`.
    action_timeline_set(timeline, position, is_paused: bool, looping) =>
        variable_instance_set(this(vm), "timeline_index", timeline),
        variable_instance_set(this(vm), "timeline_position", position),
        variable_instance_set(this(vm), "timeline_running", !is_paused),
        variable_instance_set(this(vm), "timeline_loop", looping);
    /// Set `timeline_index`, `timeline_position` and `timeline_running`.
    action_set_timeline(timeline, position) => action_timeline_set(timeline, position, false, false);
    /// Set `timeline_position`.
    action_set_timeline_position(position: f64) =>
        variable_instance_set(this(vm), "timeline_position", offset(vm, "timeline_position", position)?);
    /// Set `timeline_speed`.
    action_set_timeline_speed(speed: f64) =>
        variable_instance_set(this(vm), "timeline_speed", offset(vm, "timeline_speed", speed)?);
    /// Set `timeline_running`.
    action_timeline_start() => variable_instance_set(this(vm), "timeline_running", true);
    /// Set `timeline_running`.
    action_timeline_pause() => variable_instance_set(this(vm), "timeline_running", false);
    /// Set `timeline_running` and `timeline_position`.
    action_timeline_stop() => action_timeline_pause(), variable_instance_set(this(vm), "timeline_position", 0);

    action_message(text) => show_message(text);
    action_webpage(url) => url_open(url);
    action_end_game() => game_end();
    action_restart_game() => game_restart();
    action_save_game(path) => game_save(path);
    action_load_game(path) => game_load(path);
    action_highscore_clear() => highscore_clear();
    /// Set `score`.
    action_set_score(value: f64) => variable_instance_set(this(vm), "score", offset(vm, "score", value)?);
    /// Set `lives`.
    action_set_life(value: f64) => variable_instance_set(this(vm), "lives", offset(vm, "lives", value)?);
    /// Set `health`.
    action_set_health(value: f64) => variable_instance_set(this(vm), "health", offset(vm, "health", value)?);
}

//! The game as a whole: ending and restarting it, its speed, and its cursor.

use gimlet_system::Clock;
use gimlet_vm::{builtin, constants, setter, variable};
use gimlet_world::World;
use gimlet_world::rooms::Transition;

use crate::arguments::MaybeSprite;

gimlet_vm::topic!("General game control");

const FRAMES_PER_SECOND: i32 = 0;
const MICROSECONDS: i32 = 1;

constants! { gamespeed_fps = FRAMES_PER_SECOND, gamespeed_microseconds = MICROSECONDS }

/// Ends the game once the current event is over.
#[builtin]
fn game_end(world: &mut World, return_code: Option<i32>) {
    world.exit_code = return_code.unwrap_or(0);
    world.request(Transition::End);
}

/// Starts the game again once the current event is over. Global variables keep their values.
#[builtin]
fn game_restart(world: &mut World) {
    world.request(Transition::Restart);
}

/// Gives the game's speed, in frames a second or in microseconds a frame.
#[builtin]
fn game_get_speed(clock: &Clock, unit: i32) -> f64 {
    converted(clock.speed(), unit)
}

/// Sets the game's speed, in frames a second or in microseconds a frame.
#[builtin]
fn game_set_speed(clock: &mut Clock, speed: f64, unit: i32) {
    clock.set_speed(converted(speed, unit));
}

/// A sprite that is drawn at the mouse, or -1.
#[variable]
fn cursor_sprite(world: &World) -> MaybeSprite {
    MaybeSprite(world.cursor_sprite)
}

#[setter(cursor_sprite)]
fn set_cursor_sprite(world: &mut World, MaybeSprite(sprite): MaybeSprite) {
    world.cursor_sprite = sprite;
}

/// Frames a second in another unit, or the reverse.
fn converted(speed: f64, unit: i32) -> f64 {
    if unit == MICROSECONDS { 1e6 / speed } else { speed }
}

//! How long the game and its frames have run.

use gimlet_system::Clock;
use gimlet_vm::{builtin, variable};

/// The microseconds since the game started.
#[builtin]
fn get_timer(clock: &Clock) -> f64 {
    clock.elapsed().as_micros() as f64
}

/// The milliseconds since the game started.
#[variable]
fn current_time(clock: &Clock) -> f64 {
    clock.elapsed().as_millis() as f64
}

/// The microseconds from the start of the last frame to the start of this one.
#[variable]
fn delta_time(clock: &Clock) -> f64 {
    (clock.delta().as_secs_f64() * 1e6).round()
}

/// How many frames ran in the last second.
#[variable]
fn fps(clock: &Clock) -> f64 {
    clock.fps()
}

/// How many frames a second could run if the game never waited.
#[variable]
fn fps_real(clock: &Clock) -> f64 {
    clock.unlimited_fps()
}

//! The game as a whole: ending and restarting it, its speed, and its scores.

use std::rc::Rc;

use gimlet_project::Project;
use gimlet_system::Clock;
use gimlet_vm::{Root, Value, Vm, builtin, constants, setter, variable};
use gimlet_world::World;
use gimlet_world::rooms::Transition;

use crate::arguments::MaybeSprite;

gimlet_vm::topic!("General game control");

const FRAMES_PER_SECOND: i32 = 0;
const MICROSECONDS: i32 = 1;

constants! { gamespeed_fps = FRAMES_PER_SECOND, gamespeed_microseconds = MICROSECONDS }

/// The global variables that every GameMaker game has.
struct Scores {
    score: Root,
    lives: Root,
    health: Root,
}

pub(crate) fn install(vm: &mut Vm) {
    let [score, lives, health] = [0.0, -1.0, 100.0].map(|number| vm.heap.root(Value::real(number)));
    vm.state.insert(Scores { score, lives, health });
}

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

/// The game's speed, in frames a second.
#[variable]
fn room_speed(clock: &Clock) -> f64 {
    clock.speed()
}

#[setter(room_speed)]
fn set_room_speed(clock: &mut Clock, speed: f64) {
    clock.set_speed(speed);
}

/// The game's title.
#[variable]
fn game_display_name(project: &Rc<Project>) -> String {
    project.options.title.clone()
}

/// The name of the game's folder or project.
#[variable]
fn game_project_name(project: &Rc<Project>) -> String {
    project.name.clone()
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

macro_rules! scores {
    ($($name:ident),*) => {$(
        /// A global variable that needs no `global.` before it, for the game's own use.
        #[variable]
        fn $name(scores: &Scores) -> Value {
            scores.$name.get()
        }

        const _: () = {
            #[setter($name)]
            fn set(scores: &mut Scores, heap: &mut gimlet_vm::Heap, value: Value) {
                scores.$name = heap.root(value);
            }
        };
    )*};
}

scores!(score, lives, health);

/// Frames a second in another unit, or the reverse.
fn converted(speed: f64, unit: i32) -> f64 {
    if unit == MICROSECONDS { 1e6 / speed } else { speed }
}

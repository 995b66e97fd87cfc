//! The variables of the game as a whole that need no world, so that scripts have them even with no game: its scores, its
//! speed and its names.

use std::rc::Rc;

use gimlet_project::Project;
use gimlet_system::Clock;
use gimlet_vm::{Context, Root, Value, Vm, setter, variable};

gimlet_vm::topic!("General game control");
gimlet_vm::needs!();

/// The global variables that every GameMaker game has.
struct Scores {
    score: Root,
    lives: Root,
    health: Root,
}

pub fn install_scores(vm: &mut Vm) {
    let [score, lives, health] = [0.0, -1.0, 100.0].map(|number| vm.heap.root(Value::real(number)));
    vm.state.insert(Scores { score, lives, health });
}

/// `score`, `lives` and `health`.
pub fn all_scores(vm: &Context) -> [Value; 3] {
    let Scores { score, lives, health } = vm.state.get::<Scores>();
    [score.get(), lives.get(), health.get()]
}

pub fn set_scores(vm: &mut Context, values: [Value; 3]) {
    let [score, lives, health] = values.map(|value| vm.heap.root(value));
    *vm.state.get_mut::<Scores>() = Scores { score, lives, health };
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

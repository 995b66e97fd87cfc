//! The functions behind drag-and-drop actions. A menu in an action's dialog passes the number of its choice.

mod control;
mod drawing;
mod moving;
mod objects;
mod particles;

use gimlet_vm::{Context, Result, Value, Vm, builtin, variable};

pub fn install(vm: &mut Vm) {
    vm.state.insert(Relative::default());
    vm.state.insert(particles::Particles::default());
}

/// Whether the Relative box of the action that is running is ticked.
#[derive(Default)]
struct Relative(bool);

/// Makes the actions after it add to a value or a position. Write `+=`, or `x + 8`, instead.
#[builtin]
fn action_set_relative(relative: &mut Relative, is_relative: bool) {
    relative.0 = is_relative;
}

/// Whether the action that called this script is relative. Pass an argument instead.
#[variable]
fn argument_relative(relative: &Relative) -> bool {
    relative.0
}

fn is_relative(vm: &Context) -> bool {
    vm.state.get::<Relative>().0
}

fn this(vm: &Context) -> Value {
    vm.scope().this.into()
}

/// A built-in variable of `self`, or `score`, `lives` or `health`.
fn own(vm: &mut Context, variable: &str) -> Result<f64> {
    let name = vm.heap.name(variable);
    vm.stored_member(vm.scope().this, name)?.map_or(Ok(0.0), Value::to_real)
}

/// An action's value, added to a variable if the action is relative.
fn offset(vm: &mut Context, variable: &str, value: f64) -> Result<f64> {
    Ok(if is_relative(vm) { own(vm, variable)? + value } else { value })
}

fn at_x(vm: &mut Context, x: f64) -> Result<f64> {
    offset(vm, "x", x)
}

fn at_y(vm: &mut Context, y: f64) -> Result<f64> {
    offset(vm, "y", y)
}

/// One of the choices, at random.
fn choose<T: Copy>(vm: &mut Context, choices: &[T]) -> Option<T> {
    let fraction = vm.state.get_mut::<gimlet_system::Random>().unit();
    choices.get((fraction * choices.len() as f64) as usize).copied()
}

//! Boxes that tell or ask the player something.

use gimlet_input::{Desktop, DesktopServices};
use gimlet_vm::{Vm, builtin, parse_number};

/// The time that the player takes is not the script's.
fn ask<T>(vm: &mut Vm, dialog: impl FnOnce(&mut dyn DesktopServices) -> T) -> T {
    let answer = dialog(&mut **vm.state.get_mut::<Desktop>());
    vm.restart_watchdog();
    answer
}

/// Shows a message, and waits until the player has seen it.
#[builtin]
fn show_message(vm: &mut Vm, message: &str) {
    ask(vm, |desktop| desktop.message(message));
}

/// Asks a question, and says whether the player answered yes.
#[builtin]
fn show_question(vm: &mut Vm, question: &str) -> bool {
    ask(vm, |desktop| desktop.question(question))
}

/// Asks the player for text. Gives `""` if they cancel.
#[builtin]
fn get_string(vm: &mut Vm, question: &str, default: &str) -> String {
    ask(vm, |desktop| desktop.prompt(question, default)).unwrap_or_default()
}

/// Asks the player for a number. Gives `undefined` if they cancel or type something else.
#[builtin]
fn get_integer(vm: &mut Vm, question: &str, default: &str) -> Option<f64> {
    parse_number(&ask(vm, |desktop| desktop.prompt(question, default))?)
}

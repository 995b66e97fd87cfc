//! The player's own files, the system's handle of the window and unmapped gamepads, which a game never reaches.

use gimlet_vm::{Context, Value, builtin};

use super::warn;

gimlet_vm::topic!("OS and compiler");

/// Would let the player choose a file. It gives `""`, as if they had cancelled.
#[builtin(absent, alias = "get_open_filename_ext", alias = "get_save_filename", alias = "get_save_filename_ext")]
fn get_open_filename(vm: &mut Context, _arguments: &[Value]) -> &'static str {
    warn(vm, "a Gimlet game reaches only its own files and its save folder");
    ""
}

/// Would give what a native library knows the window or the graphics device by. It gives `pointer_null`.
#[builtin(absent, alias = "window_device")]
fn window_handle(vm: &mut Context) -> Value {
    warn(vm, "Gimlet keeps the window to itself");
    vm.heap.pointer(0)
}

/// Would make a gamepad report its own numbers for its buttons and axes. It keeps the standard layout.
#[builtin(absent)]
fn gamepad_remove_mapping(vm: &mut Context, _device: Value) {
    warn(vm, "Gimlet reads every gamepad through its mapping");
}

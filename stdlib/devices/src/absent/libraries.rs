//! Native libraries, which Gimlet never loads.

use gimlet_vm::{Context, Value, builtin, constants};

use super::{FAILED, warn};

gimlet_vm::topic!("OS and compiler");

const NO_LIBRARIES: &str = "Gimlet does not load native libraries";

constants! { dll_cdecl = 0, dll_stdcall = 1, ty_real = 0, ty_string = 1 }

/// Would find a function in a library, or let go of the library.
#[builtin(absent, alias = "external_free")]
fn external_define(vm: &mut Context, _arguments: &[Value]) -> i32 {
    warn(vm, NO_LIBRARIES);
    FAILED
}

/// Would call a function in a library. It gives 0.
#[builtin(absent)]
fn external_call(vm: &mut Context, _function: Value, _arguments: &[Value]) -> i32 {
    warn(vm, NO_LIBRARIES);
    0
}

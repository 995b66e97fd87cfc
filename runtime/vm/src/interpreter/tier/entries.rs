//! The entries through which native code calls built-ins and the accessors of built-in variables. Each declaration makes its own.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gimlet_bytecode::VariableId;
use gimlet_jit::layout::{DIRECT_ARGUMENTS, NUMERIC_ARGUMENTS, PAYLOAD, TAG_SHIFT};

use super::abi::EXITED;
use crate::native::declaration::{Call, FrameArguments, Read, Write};
use crate::{Result, Struct, This, Value, Vm};

const _: () = assert!(DIRECT_ARGUMENTS == 4 && NUMERIC_ARGUMENTS == 6);

/// Makes one entry. `$most` is the most arguments that a built-in takes.
#[doc(hidden)]
#[macro_export]
macro_rules! native_entry {
    (in_registers $call:expr, $most:expr) => {{
        use $crate::Value;
        extern "C" fn entry(vm: &mut $crate::Vm, a: Value, b: Value, c: Value, d: Value, given: usize) -> Value {
            let most: Option<usize> = $most;
            vm.call_directly($call, &[a, b, c, d][..most.unwrap_or(given).min(4)])
        }
        Some($crate::declare::Direct::InRegisters(entry))
    }};
    (in_frame $call:expr) => {{
        extern "C" fn entry(vm: &mut $crate::Vm, arguments: $crate::declare::FrameArguments) -> $crate::Value {
            vm.call_from_frame($call, arguments)
        }
        Some($crate::declare::Direct::InFrame(entry))
    }};
    (read $read:expr) => {{
        extern "C" fn entry(vm: &mut $crate::Vm, holder: $crate::Struct, index: usize, id: usize) -> $crate::Value {
            vm.read_directly($read, holder, index, id)
        }
        Some($crate::declare::Direct::Read(entry))
    }};
    (write $write:expr) => {{
        use $crate::Value;
        extern "C" fn entry(vm: &mut $crate::Vm, holder: $crate::Struct, index: usize, id: usize, new: Value) -> Value {
            vm.write_directly($write, holder, index, id, new)
        }
        Some($crate::declare::Direct::Write(entry))
    }};
    (numeric $call:expr, $gives_bool:expr) => {{
        extern "C" fn entry(a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) -> $crate::Value {
            $crate::Vm::call_on_numbers($call, [a, b, c, d, e, f])
        }
        Some($crate::declare::NumericCall { call: entry, gives_bool: $gives_bool })
    }};
}

impl Vm {
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn call_from_frame(&mut self, call: Call, FrameArguments(run): FrameArguments) -> Value {
        // SAFETY: native code passes the run of registers that its instruction names.
        let arguments =
            unsafe { std::slice::from_raw_parts((run & PAYLOAD) as *const Value, (run >> TAG_SHIFT) as usize) };
        self.release_pins();
        self.call_directly(call, arguments)
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn call_directly(&mut self, call: Call, arguments: &[Value]) -> Value {
        match self.contain_panic(|vm| call(vm, arguments)) {
            Ok(result) if !self.has_clock_ticked() => result,
            outcome => self.finish_direct_call(outcome),
        }
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_directly(&mut self, read: Read, holder: Struct, index: usize, id: usize) -> Value {
        self.or_exit(|vm| {
            read(vm, This(holder), index).or_else(|error| vm.read_again(VariableId(id as u32), holder, index, error))
        })
    }

    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write_directly(&mut self, write: Write, holder: Struct, index: usize, id: usize, value: Value) -> Value {
        self.or_exit(|vm| match write(vm, This(holder), index, value) {
            Ok(()) => Ok(Value::UNDEFINED),
            Err(error) => vm.write_again(VariableId(id as u32), holder, index, value, error).map(|()| Value::UNDEFINED),
        })
    }

    /// After a panic, native code has the built-in called in the usual way, where that is reported.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn call_on_numbers(call: fn([f64; NUMERIC_ARGUMENTS]) -> Value, numbers: [f64; NUMERIC_ARGUMENTS]) -> Value {
        catch_unwind(AssertUnwindSafe(|| call(numbers))).unwrap_or(EXITED)
    }

    #[cold]
    #[inline(never)]
    fn finish_direct_call(&mut self, outcome: Result<Value>) -> Value {
        // SAFETY: the saved position is at an instruction.
        let Some(native) = unsafe { *self.stack.current.pc }.native() else { return EXITED };
        self.or_exit(|vm| {
            let outcome = if vm.has_clock_ticked() { vm.after_tick(outcome) } else { outcome };
            outcome.map_err(|error| error.in_builtin(vm.library().native(native).name.clone()))
        })
    }
}

//! The VM as native code sees it: where its fields are, and the functions that it may call.

use std::mem::offset_of;

use gimlet_bytecode::{Instruction, Name, NativeId, VariableId};
use gimlet_jit::Abi;
use gimlet_jit::layout::{self, EXIT, Fields, Helpers};

use crate::heap::ShapeId;
use crate::interpreter::arithmetic::{self, Operator};
use crate::interpreter::stack::{Frame, Position};
use crate::native::declaration::Call;
use crate::{Error, Jit, Result, Struct, Target, Value, Vm};

const EXITED: Value = Value::from_bits(EXIT);

impl Vm {
    pub(super) fn abi(&self) -> Abi {
        let fields = Fields {
            fuel: offset_of!(Vm, heap.fuel) as i32,
            epsilon: offset_of!(Vm, settings.epsilon) as i32,
            is_marking: offset_of!(Vm, heap.collector.is_marking) as i32,
            saved_pc: offset_of!(Vm, stack.current.pc) as i32,
            saved_frame: offset_of!(Vm, stack.current.frame) as i32,
            failed_function: offset_of!(Vm, tier.failed_function) as i32,
            generation: offset_of!(Vm, tier.generation) as i32,
            frame_limit: offset_of!(Vm, tier.frame_limit) as i32,
            prototypes: offset_of!(Vm, functions.table.start) as i32,
            prototype_count: offset_of!(Vm, functions.table.count) as i32,
        };
        let helpers = Helpers {
            step: step as *const () as usize,
            safe_point: safe_point as *const () as usize,
            call_native: call_native as *const () as usize,
            get_key: get_key as *const () as usize,
            set_key: set_key as *const () as usize,
            get_member: get_member as *const () as usize,
            set_member: set_member as *const () as usize,
            read_variable: read_variable as *const () as usize,
            write_variable: write_variable as *const () as usize,
            find_key: find_key as *const () as usize,
            find_instance: find_instance as *const () as usize,
            arithmetic: apply as *const () as usize,
            new_array: new_array as *const () as usize,
            equal: equal as *const () as usize,
            new_struct: new_struct as *const () as usize,
            barrier: barrier as *const () as usize,
            moved: moved as *const () as usize,
        };
        let global = Value::from(self.heap.global()).bits();
        Abi {
            fields,
            helpers,
            global,
            recent: self.heap.shapes.recent_address(),
            characters: self.heap.characters_address(),
        }
    }

    /// Does a helper's work. An error or a panic is kept for when native code has exited.
    #[inline(always)]
    fn or_exit(&mut self, work: impl FnOnce(&mut Self) -> Result<Value>) -> Value {
        self.contain_panic(work).unwrap_or_else(|error| self.exit_with(error))
    }

    /// Runs a built-in for native code, which has saved its position.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn call_directly(&mut self, call: Call, arguments: &[Value]) -> Value {
        match self.contain_panic(|vm| call(vm, arguments)) {
            Ok(result) if !self.has_clock_ticked() => result,
            outcome => self.finish_direct_call(outcome),
        }
    }

    #[cold]
    #[inline(never)]
    fn finish_direct_call(&mut self, outcome: Result<Value>) -> Value {
        // SAFETY: the saved position is at an instruction.
        let Instruction::CallNative { native, .. } = (unsafe { *self.stack.current.pc }) else { return EXITED };
        self.or_exit(|vm| {
            let outcome = if vm.has_clock_ticked() { vm.after_tick(outcome) } else { outcome };
            outcome.map_err(|error| error.in_builtin(vm.library().native(native).name.clone()))
        })
    }

    #[cold]
    #[inline(never)]
    fn exit_with(&mut self, error: Error) -> Value {
        self.tier.error = Some(error);
        EXITED
    }
}

/// Makes the function through which native code calls a built-in that takes at `$most` so many arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! direct_call {
    ($call:expr, $most:expr) => {{
        use $crate::Value;
        extern "C" fn direct(vm: &mut $crate::Vm, a: Value, b: Value, c: Value, d: Value, given: usize) -> Value {
            let most: Option<usize> = $most;
            vm.call_directly($call, &[a, b, c, d][..most.unwrap_or(given).min(4)])
        }
        Some(direct)
    }};
}

const _: () = assert!(layout::DIRECT_ARGUMENTS == 4);

/// Saves the position, and gives the instruction there.
#[inline(always)]
fn stop_at(vm: &mut Vm, pc: *mut Instruction, frame: Frame) -> Instruction {
    vm.stack.current = Position { pc, frame };
    // SAFETY: native code passes the address of one of its own instructions.
    unsafe { *pc }
}

extern "C" fn step(vm: &mut Vm, pc: *mut Instruction, frame: Frame) -> *const Instruction {
    vm.stack.current = Position { pc, frame };
    if vm.or_exit(Vm::dispatch::<true>).is(EXITED) {
        return std::ptr::null();
    }
    match vm.stack.current {
        now if now.frame == frame => now.pc,
        now => finish_call(vm, now.frame),
    }
}

/// Runs the function that a step has entered, if it has native code.
fn finish_call(vm: &mut Vm, callee: Frame) -> *const Instruction {
    let function = vm.tier.entered;
    let code = vm.functions.prototypes[function.0 as usize].native.or_else(|| {
        vm.warm(function, None);
        vm.compile_on_entry()
    });
    let Some(code) = code.filter(|_| callee <= vm.tier.frame_limit) else { return std::ptr::null() };
    // SAFETY: the code was compiled for the function that this frame is running.
    let result = unsafe { code(vm, callee, 0) };
    if result.is(EXITED) {
        return std::ptr::null();
    }
    let (dst, caller) = (callee.link().dst, callee.caller());
    caller.frame.set(dst, result);
    caller.pc.wrapping_add(1)
}

extern "C" fn safe_point(vm: &mut Vm, pc: *mut Instruction, frame: Frame) -> u64 {
    vm.stack.current = Position { pc, frame };
    let outcome = vm.or_exit(|vm| vm.safe_point().map(|()| Value::UNDEFINED));
    if vm.settings.jit == Jit::Eager && !vm.heap.collector.is_stressed {
        // The interpreter's safe points are all due in this mode. Native loops should also be tried without them.
        vm.heap.fuel = i32::from(vm.stack.jitter % 8);
    }
    (!outcome.is(EXITED)).into()
}

extern "C" fn call_native(
    vm: &mut Vm,
    pc: *mut Instruction,
    frame: Frame,
    first: *const Value,
    count: usize,
    native: u64,
) -> Value {
    stop_at(vm, pc, frame);
    // SAFETY: native code passes the run of registers that its instruction names.
    let arguments = unsafe { std::slice::from_raw_parts(first, count) };
    vm.or_exit(|vm| vm.call_native(NativeId(native as _), arguments))
}

extern "C" fn get_key(vm: &mut Vm, pc: *mut Instruction, frame: Frame) -> Value {
    let Instruction::GetKey { object, key, .. } = stop_at(vm, pc, frame) else { return EXITED };
    vm.or_exit(|vm| vm.get_key(frame.get(object), frame.get(key)))
}

extern "C" fn set_key(vm: &mut Vm, pc: *mut Instruction, frame: Frame) -> Value {
    let Instruction::SetKey { object, key, src } = stop_at(vm, pc, frame) else { return EXITED };
    vm.or_exit(|vm| vm.put_key(frame.get(object), frame.get(key), frame.get(src)).map(|()| Value::UNDEFINED))
}

extern "C" fn get_member(vm: &mut Vm, pc: *mut Instruction, frame: Frame, name: u64, object: Value) -> Value {
    let bare = matches!(stop_at(vm, pc, frame), Instruction::GetSelf { .. });
    vm.or_exit(|vm| vm.get_member(object, Name(name as u32), bare))
}

extern "C" fn set_member(
    vm: &mut Vm,
    pc: *mut Instruction,
    frame: Frame,
    name: u64,
    object: Value,
    value: Value,
) -> Value {
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.put_member(object, Name(name as u32), value).map(|()| Value::UNDEFINED))
}

extern "C" fn read_variable(vm: &mut Vm, pc: *mut Instruction, frame: Frame, variable: u64, holder: Struct) -> Value {
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.read_variable(VariableId(variable as _), holder, 0))
}

extern "C" fn write_variable(
    vm: &mut Vm,
    pc: *mut Instruction,
    frame: Frame,
    variable: u64,
    holder: Struct,
    value: Value,
) -> Value {
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.write_variable(VariableId(variable as _), holder, 0, value).map(|()| Value::UNDEFINED))
}

extern "C" fn find_key(vm: &mut Vm, object: Value, key: Value) -> Value {
    let found =
        object.as_struct().zip(key.as_string()).and_then(|(holder, key)| holder.get_key_quickly(&mut vm.heap, key));
    found.map_or(EXITED, Option::unwrap_or_default)
}

/// Writing to a member of an object sets it in every instance, so then only an id will do.
extern "C" fn find_instance(vm: &mut Vm, value: Value, is_write: u64) -> Option<Struct> {
    let target = Target::of(value).filter(|target| is_write == 0 || matches!(target, Target::Instance(_)))?;
    vm.host.first(vm, target)
}

/// If it fails, the interpreter runs the instruction again, and that reports the error.
extern "C" fn apply(vm: &mut Vm, operator: layout::Operator, left: Value, right: Value) -> Value {
    let operator = match operator {
        layout::Operator::Add => Operator::Add,
        layout::Operator::Subtract => Operator::Subtract,
        layout::Operator::Multiply => Operator::Multiply,
        layout::Operator::Divide => Operator::Divide,
        layout::Operator::Quotient => Operator::Quotient,
        layout::Operator::Modulo => Operator::Modulo,
    };
    arithmetic::apply(&mut vm.heap, operator, left, right).unwrap_or(EXITED)
}

/// The same goes for this.
extern "C" fn new_array(vm: &mut Vm, first: *const Value, count: usize) -> Value {
    // SAFETY: native code passes the run of registers that its instruction names.
    vm.heap.unpinned_array(unsafe { std::slice::from_raw_parts(first, count) }).map_or(EXITED, Value::from)
}

extern "C" fn equal(vm: &mut Vm, left: Value, right: Value) -> u64 {
    vm.equal(left, right).into()
}

extern "C" fn new_struct(vm: &mut Vm, shape: u64, capacity: usize) -> Value {
    vm.heap.unpinned_struct(ShapeId(shape as u32), capacity).into()
}

extern "C" fn barrier(vm: &mut Vm, value: Value) -> u64 {
    vm.heap.collector.barrier(value);
    0
}

extern "C" fn moved(vm: &mut Vm, instance: Struct) -> u64 {
    instance.note_moved(&mut vm.heap);
    0
}

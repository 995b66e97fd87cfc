//! The VM as native code sees it: where its fields are, and the functions that it may call.

use std::mem::offset_of;

use gimlet_bytecode::{Instruction, Name, NativeId, VariableId};
use gimlet_jit::Abi;
use gimlet_jit::layout::{EXIT, Fields, Helpers};

use crate::heap::ShapeId;
use crate::interpreter::arithmetic::{self, Operator};
use crate::interpreter::stack::{Frame, Position};
use crate::{Error, Jit, Result, Struct, Value, Vm};

const EXITED: Value = Value::from_bits(EXIT);

impl Vm {
    pub(super) fn abi(&self) -> Abi {
        let fields = Fields {
            fuel: offset_of!(Vm, heap.fuel) as i32,
            epsilon: offset_of!(Vm, settings.epsilon) as i32,
            legacy_other: offset_of!(Vm, settings.legacy_other) as i32,
            is_marking: offset_of!(Vm, heap.collector.is_marking) as i32,
            saved_pc: offset_of!(Vm, stack.current.pc) as i32,
            saved_frame: offset_of!(Vm, stack.current.frame) as i32,
            guard_failed: offset_of!(Vm, tier.guard_failed) as i32,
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
            add: add as *const () as usize,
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

    #[cold]
    #[inline(never)]
    fn exit_with(&mut self, error: Error) -> Value {
        self.tier.error = Some(error);
        EXITED
    }
}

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
        vm.warm(function);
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

/// If the sum fails, native code has the interpreter run the instruction again, and that reports the error.
extern "C" fn add(vm: &mut Vm, left: Value, right: Value) -> Value {
    arithmetic::apply(&mut vm.heap, Operator::Add, left, right).unwrap_or(EXITED)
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

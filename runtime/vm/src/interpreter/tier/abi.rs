//! The VM as native code sees it: where its fields are, and the functions that it may call.

use std::mem::offset_of;

use gimlet_bytecode::{HandleKind, Instruction, Name, NativeId};
use gimlet_jit::Abi;
use gimlet_jit::layout::{self, EXIT, Fields, Helpers};

use crate::heap::ShapeId;
use crate::interpreter::arithmetic::{self, Operator};
use crate::interpreter::stack::{Frame, Position};
use crate::{Error, Jit, Result, Struct, Target, Value, Vm};

pub(super) const EXITED: Value = Value::from_bits(EXIT);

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
            loans: offset_of!(Vm, state.loans) as i32,
            sole_mover: offset_of!(Vm, heap.moves.sole) as i32,
            has_sole_moved: offset_of!(Vm, heap.moves.has_sole_moved) as i32,
            prototypes: offset_of!(Vm, functions.table.start) as i32,
            prototype_count: offset_of!(Vm, functions.table.count) as i32,
        };
        let helpers = Helpers {
            step: step as *const () as usize,
            safe_point: safe_point as *const () as usize,
            call_native: call_native as *const () as usize,
            get_key: get_key as *const () as usize,
            get_named_key: get_named_key as *const () as usize,
            set_key: set_key as *const () as usize,
            get_member: get_member as *const () as usize,
            set_member: set_member as *const () as usize,
            find_key: find_key as *const () as usize,
            find_holder: find_holder as *const () as usize,
            map_value: map_value as *const () as usize,
            arithmetic: apply as *const () as usize,
            new_array: new_array as *const () as usize,
            equal: equal as *const () as usize,
            new_struct: new_struct as *const () as usize,
            barrier: barrier as *const () as usize,
            moved: moved as *const () as usize,
        };
        let global = Value::from(self.heap.global()).bits();
        let [lists, grids, buffers] = self.heap.containers.addresses();
        Abi {
            fields,
            helpers,
            global,
            spare_array: Value::from(self.heap.spare_array()).bits(),
            recent: self.heap.shapes.recent_address(),
            holders: self.heap.holders.address(),
            lists,
            grids,
            buffers,
            characters: self.heap.characters_address(),
        }
    }

    /// Does a helper's work. An error or a panic is kept for when native code has exited.
    #[inline(always)]
    pub(super) fn or_exit(&mut self, work: impl FnOnce(&mut Self) -> Result<Value>) -> Value {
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

/// Runs the function that a step has entered. If that cannot be done from here, native code exits.
fn finish_call(vm: &mut Vm, callee: Frame) -> *const Instruction {
    let (function, dst, caller) = (vm.tier.entered, callee.link().dst, callee.caller());
    let result = match vm.functions.prototypes[function.0 as usize].native.or_else(|| vm.compile_on_entry()) {
        _ if callee > vm.tier.frame_limit => EXITED,
        // SAFETY: the code was compiled for the function that this frame is running.
        Some(code) => unsafe { code(vm, callee, 0) },
        None => vm.interpret_call(function).map_or(EXITED, |outcome| vm.or_exit(|_| outcome)),
    };
    if result.is(EXITED) {
        return std::ptr::null();
    }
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
    vm.release_pins();
    vm.or_exit(|vm| vm.call_native(NativeId(native as _), arguments))
}

extern "C" fn get_key(vm: &mut Vm, pc: *mut Instruction, frame: Frame, object: Value, key: Value) -> Value {
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.get_key(object, key))
}

extern "C" fn get_named_key(vm: &mut Vm, pc: *mut Instruction, frame: Frame, object: Value, name: u64) -> Value {
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.get_named_key(object, Name(name as u32)))
}

extern "C" fn set_key(
    vm: &mut Vm,
    pc: *mut Instruction,
    frame: Frame,
    object: Value,
    key: Value,
    value: Value,
) -> Value {
    if object.as_struct().is_some_and(|holder| holder.replace_in_dictionary(&mut vm.heap, key, value)) {
        return Value::UNDEFINED;
    }
    stop_at(vm, pc, frame);
    vm.or_exit(|vm| vm.put_key(object, key, value).map(|()| Value::UNDEFINED))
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

extern "C" fn find_key(vm: &mut Vm, object: Value, key: Value) -> Value {
    let found =
        object.as_struct().zip(key.as_string()).and_then(|(holder, key)| holder.get_key_quickly(&mut vm.heap, key));
    found.map_or(EXITED, Option::unwrap_or_default)
}

extern "C" fn find_holder(vm: &mut Vm, value: Value, is_write: u64) -> Option<Struct> {
    match Target::of(value) {
        Some(Target::Object(_) | Target::All) if is_write != 0 => {
            vm.holder(value).and_then(|_| vm.heap.holders.only(value))
        }
        None if value.as_handle_of(HandleKind::Script).is_none() => None,
        _ => vm.holder(value),
    }
}

extern "C" fn map_value(vm: &mut Vm, map: Value, key: Value) -> Value {
    vm.heap.containers.map_value(map, key).unwrap_or(EXITED)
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
    vm.heap.note_move(instance);
    0
}

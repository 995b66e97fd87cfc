//! Methods, and calling functions that are held in variables.

use gimlet_vm::{Array, Callable, Callee, Context, FunctionId, Heap, Method, Result, Struct, Value, Vm, builtin};
use smallvec::SmallVec;

use crate::walk::Walk;

/// A method that runs a function as a struct or an instance. With `undefined` it runs as whoever calls it.
#[builtin]
fn method(heap: &mut Heap, owner: Option<Struct>, function: Callable) -> Method {
    heap.method(function.callee, owner)
}

/// The struct or instance that a method is bound to, or `undefined`.
#[builtin]
fn method_get_self(method: Value) -> Option<Struct> {
    method.as_method()?.target()
}

/// The function that a method runs, or `undefined`.
#[builtin]
fn method_get_index(vm: &Context, method: Value) -> Option<Value> {
    vm.callee(method).map(Callee::value)
}

/// Calls a method with an array's elements as its arguments.
#[builtin]
fn method_call(
    vm: &mut Vm,
    method: Callable,
    arguments: Option<Array>,
    offset: Option<i64>,
    count: Option<i64>,
) -> Result<Value> {
    let arguments = spread(&mut vm.heap, arguments, offset, count);
    match method_get_self(method.value) {
        Some(_) => vm.call(method, &arguments),
        None => script_execute(vm, method, &arguments),
    }
}

/// Calls a function as the caller's `self`, whatever it is bound to.
#[builtin]
fn script_execute(vm: &mut Vm, function: Callable, arguments: &[Value]) -> Result<Value> {
    vm.call_in(vm.scope(), function.callee, arguments)
}

/// Calls a function as the caller's `self`, with an array's elements as its arguments.
#[builtin]
fn script_execute_ext(
    vm: &mut Vm,
    function: Callable,
    arguments: Option<Array>,
    offset: Option<i64>,
    count: Option<i64>,
) -> Result<Value> {
    let arguments = spread(&mut vm.heap, arguments, offset, count);
    script_execute(vm, function, &arguments)
}

/// Whether a value is one of the game's scripts or script functions.
#[builtin]
fn script_exists(vm: &Context, script: Value) -> bool {
    matches!(vm.callee(script), Some(Callee::Script(_)))
}

/// The name of a script, a function or a method, or "<undefined>". A number past the last built-in gives "<unknown>".
#[builtin]
fn script_get_name(vm: &Context, script: Value) -> String {
    let is_for_builtin =
        script.as_real().is_some_and(|number| (0.0..FunctionId::FIRST_NUMBER.into()).contains(&number));
    let missing = if is_for_builtin { "<unknown>" } else { "<undefined>" };
    vm.callee(script).map_or(missing, |callee| vm.callee_name(callee)).to_owned()
}

fn spread(heap: &mut Heap, arguments: Option<Array>, offset: Option<i64>, count: Option<i64>) -> SmallVec<[Value; 8]> {
    let Some(array) = arguments else { return SmallVec::new() };
    Walk::new(array.len(), offset, count).values(array).map(|argument| heap.pin(argument)).collect()
}

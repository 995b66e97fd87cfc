//! Static chains, and the constructors that they stand for.

use gimlet_vm::{Callee, Context, Error, Heap, Result, Struct, This, Unpacked, Value, Vm, builtin};

/// Gives every struct its default `toString`, through the root of all static chains.
pub(crate) fn install(vm: &mut Vm) {
    let native = vm.library().native_named("struct.toString").expect("the library has this crate's built-ins");
    let method = vm.heap.method(Callee::Native(native), None);
    vm.root_statics().set(&mut vm.heap, "toString", method.into()).expect("a new struct has room for one member");
}

/// A struct's variables as text. Every struct has this method, and may replace it with its own.
#[builtin(name = "struct.toString")]
fn default_to_string(vm: &mut Vm, This(holder): This) -> Result<String> {
    vm.members_text(holder)
}

/// The struct that holds a function's static variables, or the next struct in a struct's static chain.
#[builtin]
fn static_get(vm: &mut Context, value: Value) -> Option<Struct> {
    let root = vm.root_statics();
    match value.as_struct() {
        Some(holder) => (holder != root).then(|| holder.statics(&vm.heap).unwrap_or(root)),
        None => statics_of(vm, value),
    }
}

/// Replaces a struct's static chain, as when loaded data is given back its constructor.
#[builtin]
fn static_set(vm: &mut Context, holder: Value, statics: Option<Struct>) -> Result<()> {
    let statics = statics.filter(|&statics| statics != vm.root_statics());
    match holder.unpack() {
        Unpacked::Struct(holder) => holder.set_statics(&mut vm.heap, statics),
        Unpacked::Method(_) => Ok(()),
        _ => Err(Error::expected("a struct", holder)),
    }
}

/// Whether a struct was made by a constructor, or by one that inherits from it.
#[builtin]
fn is_instanceof(vm: &mut Context, value: Value, constructor: Value) -> bool {
    let pair = value.as_struct().zip(statics_of(vm, constructor));
    pair.is_some_and(|(holder, statics)| chain(&vm.heap, holder).any(|link| link == statics))
}

/// The name of the constructor that made a struct, or else "struct", "instance", "weakref" or "function". It is
/// `undefined` for any other value.
#[builtin]
fn instanceof(vm: &mut Context, value: Value) -> Option<String> {
    let name = match value.unpack() {
        Unpacked::Method(_) => "function",
        Unpacked::Struct(holder) if holder.is_instance() => "instance",
        Unpacked::Struct(holder) if holder.is_weak_reference() => "weakref",
        Unpacked::Struct(holder) => chain(&vm.heap, holder)
            .find_map(|link| vm.owner_of_statics(link))
            .map_or("struct", |constructor| vm.callee_name(Callee::Script(constructor))),
        _ => return None,
    };
    Some(name.to_owned())
}

fn statics_of(vm: &mut Context, function: Value) -> Option<Struct> {
    match vm.callee(function)? {
        Callee::Script(function) => Some(vm.statics_of(function)),
        Callee::Native(_) => None,
    }
}

fn chain(heap: &Heap, holder: Struct) -> impl Iterator<Item = Struct> {
    std::iter::successors(holder.statics(heap), |link| link.statics(heap))
}

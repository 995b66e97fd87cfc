//! Static chains, and the constructors that they stand for.

use gimlet_vm::{Callee, Error, Heap, Result, Root, Struct, Unpacked, Value, Vm, builtin};

/// The struct that scripts see at the end of every static chain. The heap's own chains stop short of it.
pub(crate) struct RootStatics(Root<Struct>);

impl RootStatics {
    pub(crate) fn new(heap: &mut Heap) -> Self {
        let root = heap.new_struct();
        Self(heap.root(root))
    }
}

/// The struct that holds a function's static variables, or the next struct in a struct's static chain.
#[builtin]
fn static_get(vm: &mut Vm, value: Value) -> Option<Struct> {
    let root = vm.state.get::<RootStatics>().0.get();
    match value.as_struct() {
        Some(holder) => (holder != root).then(|| holder.statics(&vm.heap).unwrap_or(root)),
        None => statics_of(vm, value),
    }
}

/// Replaces a struct's static chain, as when loaded data is given back its constructor.
#[builtin]
fn static_set(heap: &mut Heap, root: &RootStatics, holder: Value, statics: Option<Struct>) -> Result<()> {
    match holder.unpack() {
        Unpacked::Struct(holder) => holder.set_statics(heap, statics.filter(|&statics| statics != root.0.get())),
        Unpacked::Method(_) => Ok(()),
        _ => Err(Error::expected("a struct", holder)),
    }
}

/// Whether a struct was made by a constructor, or by one that inherits from it.
#[builtin]
fn is_instanceof(vm: &mut Vm, value: Value, constructor: Value) -> bool {
    let pair = value.as_struct().zip(statics_of(vm, constructor));
    pair.is_some_and(|(holder, statics)| chain(&vm.heap, holder).any(|link| link == statics))
}

/// The name of the constructor that made a struct, or else "struct", "instance", "weakref" or "function". It is
/// `undefined` for any other value.
#[builtin]
fn instanceof(vm: &mut Vm, value: Value) -> Option<String> {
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

fn statics_of(vm: &mut Vm, function: Value) -> Option<Struct> {
    match vm.callee(function)? {
        Callee::Script(function) => Some(vm.statics_of(function)),
        Callee::Native(_) => None,
    }
}

fn chain(heap: &Heap, holder: Struct) -> impl Iterator<Item = Struct> {
    std::iter::successors(holder.statics(heap), |link| link.statics(heap))
}

//! Rooted references to the VM's values, and conversion between those values and the host's.

use gimlet_vm::{HandleKind, Root, Unpacked, Vm};

use super::engine::Link;
use super::{Array, Engine, Function, Handle, Result, Struct, Value};

/// Something in an engine's heap, kept alive. It is read only through that engine, so never after the heap has gone.
#[derive(Clone)]
pub(super) struct Held<T> {
    pub(super) link: Link,
    root: Root<T>,
}

impl<T: Copy> Held<T> {
    pub(super) fn with<R>(&self, work: impl FnOnce(&Engine, &mut Vm, T) -> gimlet_vm::Result<R>) -> Result<R> {
        let engine = self.link.engine()?;
        engine.with(|vm| work(&engine, vm, self.root.get()))
    }
}

impl<T: Copy + Into<gimlet_vm::Value>> PartialEq for Held<T> {
    fn eq(&self, other: &Self) -> bool {
        self.link == other.link && self.root.get().into().is(other.root.get().into())
    }
}

impl Engine {
    pub(super) fn hold<T: Copy + Into<gimlet_vm::Value>>(&self, vm: &mut Vm, value: T) -> Held<T> {
        Held { link: self.link(), root: vm.heap.root(value) }
    }

    pub(super) fn hold_global(&self, vm: &mut Vm) -> Held<gimlet_vm::Struct> {
        let global = vm.heap.global();
        self.hold(vm, global)
    }

    pub(super) fn export(&self, vm: &mut Vm, value: gimlet_vm::Value) -> Value {
        match value.unpack() {
            Unpacked::Undefined => Value::Undefined,
            Unpacked::Bool(truth) => Value::Bool(truth),
            Unpacked::Real(number) => Value::Real(number),
            Unpacked::Int32(number) => Value::Real(number.into()),
            Unpacked::Int64(number) => Value::Int64(number),
            Unpacked::Pointer(address) => Value::Pointer(address),
            Unpacked::String(text) => Value::String(text.as_str().to_owned()),
            Unpacked::Array(array) => Value::Array(Array(self.hold(vm, array))),
            Unpacked::Struct(holder) => Value::Struct(Struct(self.hold(vm, holder))),
            Unpacked::Handle(handle) if handle.kind != HandleKind::Script => Value::Handle(Handle(handle)),
            Unpacked::Handle(_) | Unpacked::Method(_) => Value::Function(Function(self.hold(vm, value))),
        }
    }

    /// The result lasts until the enclosing `with` or host function ends, even if the host drops `value`.
    pub(super) fn import(&self, vm: &mut Vm, value: &Value) -> gimlet_vm::Result<gimlet_vm::Value> {
        // `adopt` has already refused another engine's value. Memory safety depends on that, so it is checked again here.
        if value.link().is_some_and(|link| !link.leads_to(self)) {
            return Err(gimlet_vm::Error::new("this value belongs to another engine"));
        }
        let imported = match *value {
            Value::Undefined => gimlet_vm::Value::UNDEFINED,
            Value::Bool(truth) => truth.into(),
            Value::Real(number) => number.into(),
            Value::Int64(number) => vm.heap.int64(number),
            Value::Pointer(address) => vm.heap.pointer(address),
            Value::String(ref text) => vm.heap.string(text)?.into(),
            Value::Handle(Handle(handle)) => handle.into(),
            Value::Array(Array(ref held)) => held.root.get().into(),
            Value::Struct(Struct(ref held)) => held.root.get().into(),
            Value::Function(Function(ref held)) => held.root.get(),
        };
        Ok(vm.heap.pin(imported))
    }

    pub(super) fn import_all(&self, vm: &mut Vm, values: &[Value]) -> gimlet_vm::Result<Vec<gimlet_vm::Value>> {
        values.iter().map(|value| self.import(vm, value)).collect()
    }
}

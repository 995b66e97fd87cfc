//! Arrays, structs and functions that the host holds.

use std::fmt;

use gimlet_vm::Vm;

use super::held::Held;
use super::{Arguments, Engine, FromGml, IntoGml, Result, Value};

/// A GML array. Clones are the same array, and scripts see what the host does to it.
#[derive(Clone, PartialEq)]
pub struct Array(pub(super) Held<gimlet_vm::Array>);

/// A GML struct, or an instance. Clones are the same one, and scripts see what the host does to it.
///
/// ```
/// # let engine = gimlet::Engine::new();
/// let imp: gimlet::Struct = engine.eval("{ hp: 5, hurt: function(by) { hp -= by; } }")?;
/// imp.call::<()>("hurt", (2,))?;
/// assert_eq!(imp.get::<u32>("hp")?, 3);
/// # Ok::<(), gimlet::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Struct(pub(super) Held<gimlet_vm::Struct>);

/// A GML function, or a method with the `self` that it is bound to.
#[derive(Clone, PartialEq)]
pub struct Function(pub(super) Held<gimlet_vm::Value>);

impl Array {
    /// Makes an array of these items.
    pub fn new(engine: &Engine, items: impl IntoIterator<Item: IntoGml>) -> Result<Self> {
        let items = items.into_iter().map(|item| engine.adopt(item)).collect::<Result<Vec<_>>>()?;
        engine.with(|vm| {
            let array = engine.import_all(vm, &items).and_then(|items| vm.heap.array(&items))?;
            Ok(Self(engine.hold(vm, array)))
        })
    }

    /// How many elements it has.
    pub fn len(&self) -> Result<usize> {
        self.0.with(|_, _, array| Ok(array.len()))
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> Result<bool> {
        self.len().map(|length| length == 0)
    }

    /// Reads an element. Past the end that is `undefined`, so ask for an `Option` if it may be.
    pub fn get<T: FromGml>(&self, index: usize) -> Result<T> {
        let element = self.0.evaluate(&[], |_, array, _| Ok(array.get(index).unwrap_or_default()));
        element.map_err(|error| error.within(format_args!("element {index}")))
    }

    /// Sets an element. Past the end, the array grows and the gap is filled with zeros, as in GML.
    pub fn set(&self, index: usize, value: impl IntoGml) -> Result<()> {
        self.0.store(value, |vm, array, value| array.set(&mut vm.heap, index, value))
    }

    /// Adds an element at the end.
    pub fn push(&self, value: impl IntoGml) -> Result<()> {
        self.0.store(value, |vm, array, value| array.push(&mut vm.heap, value))
    }
}

impl Struct {
    /// Makes a struct with no members.
    pub fn new(engine: &Engine) -> Result<Self> {
        engine.with(|vm| {
            let made = vm.heap.new_struct();
            Ok(Self(engine.hold(vm, made)))
        })
    }

    /// Reads a member, a static, or a built-in variable of an instance. One that is not there is `undefined`, so ask for
    /// an `Option` if it may not be.
    pub fn get<T: FromGml>(&self, name: &str) -> Result<T> {
        let member = self.0.evaluate(&[], |vm, holder, _| Ok(member(vm, holder, name)?.unwrap_or_default()));
        member.map_err(|error| error.within(format_args!("`{name}`")))
    }

    /// Sets a member, or a built-in variable of an instance.
    pub fn set(&self, name: &str, value: impl IntoGml) -> Result<()> {
        self.0.store(value, |vm, holder, value| vm.heap.string(name).and_then(|key| vm.set_member(holder, key, value)))
    }

    /// The names of its own members, oldest first.
    pub fn names(&self) -> Result<Vec<String>> {
        self.0.with(|_, vm, holder| Ok(holder.members(&vm.heap).iter().map(|(name, _)| name.to_string()).collect()))
    }

    /// Calls one of its methods. The arguments are a tuple.
    pub fn call<T: FromGml>(&self, method: &str, arguments: impl Arguments) -> Result<T> {
        self.0.invoke(arguments, |vm, holder, arguments| {
            let missing = || gimlet_vm::Error::new(format!("there is no method called `{method}`"));
            let function = member(vm, holder, method)?.ok_or_else(missing)?;
            vm.call_on(holder, function, arguments)
        })
    }
}

fn member(vm: &mut Vm, holder: gimlet_vm::Struct, name: &str) -> gimlet_vm::Result<Option<gimlet_vm::Value>> {
    let key = vm.heap.string(name)?;
    vm.member(holder, key)
}

impl Function {
    /// Calls it. The arguments are a tuple.
    pub fn call<T: FromGml>(&self, arguments: impl Arguments) -> Result<T> {
        self.0.invoke(arguments, |vm, function, arguments| vm.call(function, arguments))
    }

    /// Calls a constructor, as `new` does.
    pub fn construct(&self, arguments: impl Arguments) -> Result<Struct> {
        self.0.invoke(arguments, Vm::construct)
    }
}

impl<H: Copy> Held<H> {
    /// Converts the inputs of some work on the VM, and its result.
    fn evaluate<T: FromGml>(
        &self,
        inputs: &[Value],
        work: impl FnOnce(&mut Vm, H, &[gimlet_vm::Value]) -> gimlet_vm::Result<gimlet_vm::Value>,
    ) -> Result<T> {
        let result = self.with(|engine, vm, held| {
            let result = engine.import_all(vm, inputs).and_then(|inputs| work(vm, held, &inputs))?;
            Ok(engine.export(vm, result))
        })?;
        self.link.engine()?.convert(result)
    }

    fn invoke<T: FromGml>(
        &self,
        arguments: impl Arguments,
        call: impl FnOnce(&mut Vm, H, &[gimlet_vm::Value]) -> gimlet_vm::Result<gimlet_vm::Value>,
    ) -> Result<T> {
        self.evaluate(&arguments.into_values(&self.link.engine()?)?, call)
    }

    fn store(
        &self,
        value: impl IntoGml,
        store: impl FnOnce(&mut Vm, H, gimlet_vm::Value) -> gimlet_vm::Result<()>,
    ) -> Result<()> {
        let value = self.link.engine()?.adopt(value)?;
        self.with(|engine, vm, held| engine.import(vm, &value).and_then(|value| store(vm, held, value)))
    }
}

macro_rules! opaque_debug {
    ($($type:ident),*) => {$(
        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque_debug!(Array, Struct, Function);

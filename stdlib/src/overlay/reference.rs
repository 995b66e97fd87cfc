//! References to variables, through which the overlay reads and sets them.
//!
//! A reference is a struct with one member: an array of what `ref_create` was given. It is followed afresh each time,
//! since any part may itself be a reference.

use gimlet_vm::{Array, Context, Error, Name, Result, Struct, Value, Vm, builtin};

const PARTS: &str = "referenced variable";
/// A script could make a reference refer to itself.
const DEEPEST: usize = 8;

/// Where a variable's value is kept.
#[derive(Clone, Copy)]
pub enum Place {
    Member(Struct, Name),
    Element(Array, usize),
}

/// Makes a reference to a variable of a struct or an instance, or to an element of the array in one, for a `dbg_` control.
#[builtin]
fn ref_create(vm: &mut Context, holder: Value, name: Value, index: Option<Value>) -> Result<Struct> {
    let holder = match holder.as_array() {
        Some(_) => holder,
        None => {
            vm.holder(holder).ok_or_else(|| Error::expected("a struct, an instance or a reference", holder))?.into()
        }
    };
    let parts = vm.heap.array(&[holder, name, index.unwrap_or(Value::UNDEFINED)])?;
    vm.heap.struct_of(&[(PARTS, parts.into())])
}

impl Place {
    /// What a reference refers to now. Nothing if the value is no reference, or leads nowhere.
    pub fn of(vm: &mut Context, reference: Value) -> Option<Self> {
        Self::follow(vm, reference, DEEPEST)
    }

    pub fn get(self, vm: &mut Context) -> Option<Value> {
        match self {
            Self::Member(holder, name) => vm.stored_member(holder, name).ok()?,
            Self::Element(array, index) => array.get(index),
        }
    }

    /// A value that the variable refuses is a warning, since it is no fault of the game's.
    pub fn set(self, vm: &mut Vm, value: Value) {
        let outcome = match self {
            Self::Member(holder, name) => vm.set_named_member(holder, name, value),
            Self::Element(array, index) => array.set(&mut vm.heap, index, value),
        };
        if let Err(error) = outcome {
            vm.warn(|_| error);
        }
    }

    fn follow(vm: &mut Context, reference: Value, depth: usize) -> Option<Self> {
        let (parts, depth) = (parts_of(vm, reference)?, depth.checked_sub(1)?);
        let mut part = |index: usize| {
            let part = parts.get(index)?;
            if parts_of(vm, part).is_some() { Self::follow(vm, part, depth)?.get(vm) } else { Some(part) }
        };
        let (holder, name, index) = (part(0)?, part(1)?, part(2)?);
        let place = match (holder.as_array(), name.as_str()) {
            (Some(array), _) => Self::Element(array, name.as_number()? as usize),
            (None, Some(text)) => Self::Member(vm.holder(holder)?, vm.heap.name(text)),
            (None, None) => {
                let hash = Name(name.as_number()? as u32);
                vm.heap.name_text(hash)?;
                Self::Member(vm.holder(holder)?, hash)
            }
        };
        match index.as_number() {
            Some(index) => Some(Self::Element(place.get(vm)?.as_array()?, index as usize)),
            None => Some(place),
        }
    }
}

/// What a reference refers to, and any other value as it is.
pub fn value_of(vm: &mut Context, value: Value) -> Value {
    if parts_of(vm, value).is_none() {
        return value;
    }
    Place::of(vm, value).and_then(|place| place.get(vm)).unwrap_or(Value::UNDEFINED)
}

/// The variable's name, for a control that was given no label.
pub fn name_of(vm: &Context, reference: Value) -> String {
    let name = parts_of(vm, reference).and_then(|parts| parts.get(1));
    name.and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
}

fn parts_of(vm: &Context, value: Value) -> Option<Array> {
    value.as_struct()?.get(&vm.heap, PARTS)?.as_array()
}

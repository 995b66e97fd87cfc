//! Structs that describe something to a script, or by which a script describes something.

use crate::{Context, Error, FromValue, Heap, IntoValue, ParameterType, Result, Struct, Value, Vm};

/// A struct that is being filled in or read. [`record!`](crate::record) makes one.
#[derive(Clone, Copy)]
pub struct Record(pub Struct);

/// A member of a struct that stands for a field of a `T`.
pub struct RecordField<T> {
    pub name: &'static str,
    pub get: fn(&T, &mut Heap) -> Result<Value>,
    pub set: fn(&mut T, &mut Context, Value) -> Result<()>,
}

/// What [`fields!`](crate::fields) lists.
pub type Fields<T> = [RecordField<T>];

impl Record {
    pub fn put(self, heap: &mut Heap, name: &str, value: impl IntoValue) -> Result<()> {
        let value = value.into_value(heap)?;
        self.0.set(heap, name, value)
    }

    /// A member, unless it is left out or `undefined`.
    pub fn get<T: for<'a> FromValue<'a>>(self, vm: &mut Context, name: &str) -> Result<Option<T>> {
        self.given(&vm.heap, name).map(|value| T::from_value(vm, &value).map_err(in_member(name))).transpose()
    }

    /// A member as text, which is empty if it is left out.
    pub fn text(self, vm: &mut Vm, name: &str) -> Result<String> {
        self.given(&vm.heap, name).map_or(Ok(String::new()), |value| vm.text(value).map_err(in_member(name)))
    }

    /// The elements of a member that is an array. Anything else has none.
    pub fn list(self, vm: &mut Context, name: &str) -> Vec<Value> {
        let array = self.0.get(&vm.heap, name).and_then(Value::as_array);
        array.map(|array| array.snapshot(&mut vm.heap)).unwrap_or_default()
    }

    /// The elements of a member that is an array of structs.
    pub fn records(self, vm: &mut Context, name: &str) -> Result<Vec<Self>> {
        let wrong = |value| Error::expected(&format!("a struct in `{name}`"), value);
        self.list(vm, name).into_iter().map(|value| value.as_struct().map(Self).ok_or_else(|| wrong(value))).collect()
    }

    /// Makes a member of each field.
    pub fn put_fields<T>(self, heap: &mut Heap, from: &T, fields: &Fields<T>) -> Result<()> {
        fields.iter().try_for_each(|field| {
            let value = (field.get)(from, heap)?;
            self.0.set(heap, field.name, value)
        })
    }

    /// Sets each field that there is a member for.
    pub fn get_fields<T>(self, vm: &mut Context, into: &mut T, fields: &Fields<T>) -> Result<()> {
        fields.iter().try_for_each(|field| match self.given(&vm.heap, field.name) {
            Some(value) => (field.set)(into, vm, value).map_err(in_member(field.name)),
            None => Ok(()),
        })
    }

    fn given(self, heap: &Heap, name: &str) -> Option<Value> {
        self.0.get(heap, name).filter(|value| !value.is_undefined())
    }
}

fn in_member(name: &str) -> impl FnOnce(Error) -> Error {
    move |error| Error::new(format!("`{name}`: {error}"))
}

impl FromValue<'_> for Record {
    const TYPE: ParameterType = ParameterType::Struct;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        value.as_struct().map(|found| Self(vm.heap.pin(found))).ok_or_else(|| Error::expected("a struct", value))
    }
}

impl IntoValue for Record {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(self.0.into())
    }
}

/// Makes a [`Record`] whose members are anything that converts to values: `record!(heap, { "x": 1, "name": name })`.
///
/// `record!(heap, existing, { ... })` sets the members of one that exists. Both forms return early on an error. The heap
/// is borrowed anew for each member, so a member's expression may use it too.
#[macro_export]
macro_rules! record {
    ($heap:expr, { $($name:literal: $value:expr),* $(,)? }) => {{
        let members = [$(($name, $crate::IntoValue::into_value($value, $heap)?)),*];
        $crate::Record($crate::Heap::struct_of($heap, &members)?)
    }};
    ($heap:expr, $record:expr, { $($name:literal: $value:expr),* $(,)? }) => {{
        let record: $crate::Record = $record;
        $(let value = $value; record.put($heap, $name, value)?;)*
        record
    }};
}

/// Lists the [`Fields`] of a type: `fields! { Emitter: "life_min" => life[0], "speed_max" => speed.max }`.
#[macro_export]
macro_rules! fields {
    ($type:ty: $($name:literal => $($field:ident $([$index:literal])?).+),* $(,)?) => {
        &[$($crate::RecordField::<$type> {
            name: $name,
            get: |whole, heap| $crate::IntoValue::into_value(whole$(.$field $([$index])?)+, heap),
            set: |whole, vm, value| {
                $crate::FromValue::from_value(vm, &value).map(|value| whole$(.$field $([$index])?)+ = value)
            },
        }),*]
    };
}

//! Structs that describe something to a script, or by which a script describes something.

use gimlet_vm::{Context, Error, FromValue, IntoValue, ParameterType, Result, Struct, Value, Vm};

/// A struct that is being filled in or read.
#[derive(Clone, Copy)]
pub struct Record(pub Struct);

impl Record {
    pub fn new(vm: &mut Context) -> Self {
        Self(vm.heap.new_struct())
    }

    pub fn put(self, vm: &mut Context, name: &str, value: impl IntoValue) -> Result<()> {
        let value = value.into_value(&mut vm.heap)?;
        self.0.set(&mut vm.heap, name, value)
    }

    /// A member, unless it is left out or `undefined`.
    pub fn get<T: for<'a> FromValue<'a>>(self, vm: &mut Context, name: &str) -> Result<Option<T>> {
        let value = self.0.get(&vm.heap, name).unwrap_or_default();
        Option::<T>::from_value(vm, &value).map_err(|error| Error::new(format!("`{name}`: {error}")))
    }

    /// A member as text, which is empty if it is left out.
    pub fn text(self, vm: &mut Vm, name: &str) -> Result<String> {
        let Some(value) = self.0.get(&vm.heap, name).filter(|value| !value.is_undefined()) else {
            return Ok(String::new());
        };
        vm.text(value).map_err(|error| Error::new(format!("`{name}`: {error}")))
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
    pub fn put_fields<T, F: IntoValue + Copy>(
        self,
        vm: &mut Context,
        from: &mut T,
        fields: &Fields<T, F>,
    ) -> Result<()> {
        fields.iter().try_for_each(|(name, field)| self.put(vm, name, *field(from)))
    }

    /// Sets each field that there is a member for.
    pub fn get_fields<T, F: for<'a> FromValue<'a>>(
        self,
        vm: &mut Context,
        into: &mut T,
        fields: &Fields<T, F>,
    ) -> Result<()> {
        for (name, field) in fields {
            if let Some(value) = self.get(vm, name)? {
                *field(into) = value;
            }
        }
        Ok(())
    }
}

/// The members of a struct that stand for fields of a `T` that are of type `F`.
pub type Fields<T, F> = [(&'static str, fn(&mut T) -> &mut F)];

/// Lists [`Fields`]: `fields! { "life_min" => life[0], "speed_max" => speed.max }`.
macro_rules! fields {
    ($($name:literal => $($field:ident $([$index:literal])?).+),* $(,)?) => {
        &[$(($name, |whole| &mut whole$(.$field $([$index])?)+)),*]
    };
}
pub(crate) use fields;

/// Sets several members of a [`Record`] to anything that converts to values.
macro_rules! put {
    ($vm:expr, $record:expr, { $($name:literal: $value:expr),* $(,)? }) => {{
        let record = $record;
        $(let value = $value; record.put($vm, $name, value)?;)*
        record
    }};
}
pub(crate) use put;

impl FromValue<'_> for Record {
    const TYPE: ParameterType = ParameterType::Struct;

    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        value.as_struct().map(|found| Self(vm.heap.pin(found))).ok_or_else(|| Error::expected("a struct", value))
    }
}

impl IntoValue for Record {
    fn into_value(self, _: &mut gimlet_vm::Heap) -> Result<Value> {
        Ok(self.0.into())
    }
}

//! Conversions between GML's values and Rust's.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use gimlet_vm::HandleKind;

use super::{Array, Engine, Error, ErrorKind, Function, Handle, Result, Struct, Value};

/// Every whole number up to this is a real.
pub(super) const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A type that a GML value can become: a host function's parameter, or the result of a call.
///
/// | Rust | Takes |
/// |---|---|
/// | `f64`, `f32` | any number, `true` or `false` |
/// | `i32`, `usize` and the other integers | the same, if it is whole and in range |
/// | `bool` | the same: a number is true above one half |
/// | `String` | a string |
/// | `Option<T>` | also `undefined`, or an argument that is left out |
/// | `Vec<T>` | a copy of an array |
/// | `HashMap<String, T>`, `BTreeMap<String, T>` | a copy of a struct |
/// | [`Array`], [`Function`], [`Handle`], [`Object<T>`](crate::Object), [`Value`] | the value itself |
/// | [`Struct`] | a struct, an instance's `id`, or an object, for its first instance |
/// | [`Serde<T>`](crate::Serde) | whatever `T` deserializes from |
/// | `()` | anything, and drops it |
pub trait FromGml: Sized {
    /// Whether a script may leave out an argument of this type, which is then `undefined`.
    const IS_OPTIONAL: bool = false;

    /// Converts a value. [`Value::unexpected`] makes the usual error.
    fn from_gml(value: Value, engine: &Engine) -> Result<Self>;
}

/// A type that can become a GML value: a host function's result, or an argument of a call.
///
/// All the types that [`FromGml`] lists can, and so can `&str`, `[T; N]` and any [`HostType`](crate::HostType). `()` and
/// `None` are `undefined`. An integer is a real, unless only an int64 can hold it. An `Err` is an error that the script
/// may catch.
pub trait IntoGml {
    /// Converts the value.
    fn into_gml(self, engine: &Engine) -> Result<Value>;
}

/// Bounds what one conversion copies. A few arrays that each hold the next twice would otherwise fill the host's memory.
pub(super) struct Allowance {
    whole: usize,
    /// Absent between conversions.
    left: Cell<Option<usize>>,
}

impl Allowance {
    pub(super) fn new(limits: &gimlet_vm::Limits) -> Self {
        Self { whole: limits.heap, left: Cell::new(None) }
    }

    fn spend(&self, bytes: usize) -> Result<()> {
        let left = self.left.get().unwrap_or(self.whole).checked_sub(bytes);
        let too_large = || Error::of_kind(ErrorKind::Limit, "a copy of this value would pass the memory limit");
        left.map(|left| self.left.set(Some(left))).ok_or_else(too_large)
    }
}

/// Ends the outermost conversion, however it ends.
struct Spell<'a>(&'a Allowance);

impl Drop for Spell<'_> {
    fn drop(&mut self) {
        self.0.left.set(None);
    }
}

impl Engine {
    pub(super) fn convert<T: FromGml>(&self, value: Value) -> Result<T> {
        let allowance = &self.0.allowance;
        let _spell = allowance.left.get().is_none().then(|| Spell(allowance));
        allowance.spend(size_of::<Value>() + if let Value::String(text) = &value { text.len() } else { 0 })?;
        T::from_gml(value, self)
    }
}

macro_rules! plain {
    ($($type:ty, $variant:ident, $noun:literal;)*) => {$(
        impl FromGml for $type {
            fn from_gml(value: Value, _: &Engine) -> Result<Self> {
                if let Value::$variant(inner) = value { Ok(inner) } else { Err(value.unexpected($noun)) }
            }
        }
    )*};
}

plain! {
    String, String, "a string";
    Array, Array, "an array";
    Handle, Handle, "an asset, an instance's id or a data structure";
}

macro_rules! infallible {
    ($($type:ty => |$value:pat_param| $converted:expr;)*) => {$(
        impl IntoGml for $type {
            fn into_gml(self, _: &Engine) -> Result<Value> {
                let $value = self;
                Ok($converted)
            }
        }
    )*};
}

infallible! {
    () => |()| Value::Undefined;
    bool => |truth| Value::Bool(truth);
    f64 => |number| Value::Real(number);
    f32 => |number| Value::Real(number.into());
    String => |text| Value::String(text);
    &String => |text| Value::String(text.clone());
    &str => |text| Value::String(text.to_owned());
    Handle => |handle| Value::Handle(handle);
    Value => |value| value;
    &Value => |value| value.clone();
    Array => |array| Value::Array(array);
    &Array => |array| Value::Array(array.clone());
    Struct => |holder| Value::Struct(holder);
    &Struct => |holder| Value::Struct(holder.clone());
    Function => |function| Value::Function(function);
    &Function => |function| Value::Function(function.clone());
}

impl FromGml for Value {
    fn from_gml(value: Value, _: &Engine) -> Result<Self> {
        Ok(value)
    }
}

impl FromGml for () {
    fn from_gml(_: Value, _: &Engine) -> Result<Self> {
        Ok(())
    }
}

impl FromGml for f64 {
    fn from_gml(value: Value, _: &Engine) -> Result<Self> {
        match value {
            Value::Real(number) => Ok(number),
            Value::Int64(number) => Ok(number as f64),
            Value::Bool(truth) => Ok(truth.into()),
            _ => Err(value.unexpected("a number")),
        }
    }
}

impl FromGml for f32 {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        f64::from_gml(value, engine).map(|number| number as f32)
    }
}

impl FromGml for bool {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        match value {
            Value::Bool(_) | Value::Real(_) | Value::Int64(_) => Ok(f64::from_gml(value, engine)? > 0.5),
            _ => Err(value.unexpected("true or false")),
        }
    }
}

/// The value as a whole number, if it is one.
fn whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Real(number) if number.fract() == 0.0 => Some(number as i128),
        Value::Int64(number) => Some(number.into()),
        Value::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl FromGml for $type {
            fn from_gml(value: Value, _: &Engine) -> Result<Self> {
                let number = whole(&value).ok_or_else(|| value.unexpected("a whole number"))?;
                number.try_into().map_err(|_| value.unexpected(&format!("a number from {} to {}", Self::MIN, Self::MAX)))
            }
        }

        impl IntoGml for $type {
            fn into_gml(self, _: &Engine) -> Result<Value> {
                integer(self as i128)
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize);

/// A real if it can be, since dividing one int64 by another drops the fraction.
fn integer(number: i128) -> Result<Value> {
    match i64::try_from(number) {
        Ok(small) if small.unsigned_abs() <= LARGEST_EXACT => Ok(Value::Real(small as f64)),
        Ok(large) => Ok(Value::Int64(large)),
        Err(_) => Err(Error::of_kind(ErrorKind::Conversion, format!("{number} is too large for an int64"))),
    }
}

impl FromGml for Struct {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        match value {
            Value::Struct(holder) => Ok(holder),
            Value::Handle(Handle(handle)) if matches!(handle.kind, HandleKind::Instance | HandleKind::Object) => {
                let found = engine.with(|vm| Ok(vm.holder(handle.into()).map(|holder| engine.hold(vm, holder))))?;
                found.map(Self).ok_or_else(|| value.unexpected("an instance that exists"))
            }
            _ => Err(value.unexpected("a struct or an instance")),
        }
    }
}

impl FromGml for Function {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        let found = match value {
            Value::Function(function) => return Ok(function),
            // The bare name of a built-in is a number.
            Value::Real(number) => {
                engine.with(|vm| Ok(vm.callee(number.into()).map(|callee| engine.hold(vm, callee.value()))))?
            }
            _ => None,
        };
        found.map(Self).ok_or_else(|| value.unexpected("a function"))
    }
}

impl<T: FromGml> FromGml for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        if value == Value::Undefined { Ok(None) } else { T::from_gml(value, engine).map(Some) }
    }
}

impl<T: IntoGml> IntoGml for Option<T> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        self.map_or(Ok(Value::Undefined), |value| value.into_gml(engine))
    }
}

impl<T: IntoGml, E: Into<Box<dyn std::error::Error + Send + Sync>>> IntoGml for Result<T, E> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        self.map_err(|error| Error::from_host(error.into()))?.into_gml(engine)
    }
}

impl<T: FromGml> FromGml for Vec<T> {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        let array = Array::from_gml(value, engine)?;
        (0..array.len()?).map(|index| array.get(index)).collect()
    }
}

impl<T: IntoGml> IntoGml for Vec<T> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        Array::new(engine, self).map(Value::Array)
    }
}

impl<T: IntoGml, const N: usize> IntoGml for [T; N] {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        Array::new(engine, self).map(Value::Array)
    }
}

fn copy_members<T: FromGml, Map: FromIterator<(String, T)>>(value: Value, engine: &Engine) -> Result<Map> {
    let holder = Struct::from_gml(value, engine)?;
    let copy = |name: String| {
        let member = holder.get(&name)?;
        Ok((engine.convert(Value::String(name))?, member))
    };
    holder.names()?.into_iter().map(copy).collect()
}

impl<T: FromGml> FromGml for BTreeMap<String, T> {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        copy_members(value, engine)
    }
}

impl<T: FromGml, S: BuildHasher + Default> FromGml for HashMap<String, T, S> {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        copy_members(value, engine)
    }
}

impl<K: AsRef<str>, T: IntoGml> IntoGml for BTreeMap<K, T> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        let holder = Struct::new(engine)?;
        self.into_iter().try_for_each(|(name, value)| holder.set(name.as_ref(), value))?;
        Ok(Value::Struct(holder))
    }
}

/// The members are in the order of their names, so that every run is the same.
impl<K: AsRef<str> + Ord, T: IntoGml, S> IntoGml for HashMap<K, T, S> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        BTreeMap::from_iter(self).into_gml(engine)
    }
}

//! Conversions through serde.

mod read;
mod write;

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Engine, Error, ErrorKind, FromGml, IntoGml, Result, Value};

/// Converts any type through serde, wherever a value goes to or comes from GML.
///
/// Values take the shapes that they have in JSON. Structs and maps are structs, sequences and tuples are arrays, `None`
/// and `()` are `undefined`, and a variant of an enum is its name, or a struct with one member of that name if it has
/// data. A value that holds itself is an error, and so is a function, unless it is in a member that the type ignores.
///
/// ```
/// use gimlet::Serde;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Item {
///     name: String,
///     price: u32,
/// }
///
/// let engine = gimlet::Engine::new();
/// engine.run("function on_sale(item) { item.price = item.price div 2; return item; }")?;
/// let Serde(item): Serde<Item> = engine.call("on_sale", (Serde(Item { name: "rope".into(), price: 30 }),))?;
/// assert_eq!(item.price, 15);
/// # Ok::<(), gimlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Serde<T>(pub T);

impl<T: Serialize> IntoGml for Serde<T> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        Ok(write::Writer::new(engine)?.write(&self.0)?)
    }
}

impl<T: DeserializeOwned> FromGml for Serde<T> {
    fn from_gml(value: Value, engine: &Engine) -> Result<Self> {
        Ok(Self(T::deserialize(read::Reader::new(engine, value)?)?))
    }
}

/// An [`Error`] for serde, whose traits are kept off the public type.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Problem(#[from] Error);

impl From<Problem> for Error {
    fn from(Problem(error): Problem) -> Self {
        error
    }
}

impl Problem {
    fn new(message: impl Display) -> Self {
        Self(Error::of_kind(ErrorKind::Conversion, message.to_string()))
    }
}

impl serde::ser::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Problem {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

/// How many more levels a value may nest.
#[derive(Clone, Copy)]
struct Depth(usize);

impl Depth {
    fn allowed(engine: &Engine) -> Result<Self> {
        engine.with(|vm| Ok(Self(vm.limits().nesting)))
    }

    /// Converts a part of a value, with room on the native stack.
    fn descend<R>(self, work: impl FnOnce(Self) -> Result<R, Problem>) -> Result<R, Problem> {
        let too_deep = || Error::of_kind(ErrorKind::Limit, "this value is nested too deeply to be converted");
        let left = self.0.checked_sub(1).ok_or_else(too_deep)?;
        gimlet_vm::recurse(|| work(Self(left)))
    }
}

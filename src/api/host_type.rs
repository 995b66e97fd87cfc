//! Describing a Rust type to scripts.

use std::fmt;
use std::marker::PhantomData;

use gimlet_vm::{Class, Field};

use super::{Engine, FromGml, HostMethod, IntoGml, Object, Value};

/// A Rust type that scripts can use as they would a struct, through the fields and methods that it chooses.
///
/// Return one from a host function or give it to a script, and the engine owns it. It is dropped when it has been
/// collected, or with the engine. To keep hold of it too, make an [`Object`].
///
/// ```
/// use gimlet::{Engine, HostType, Members};
///
/// struct Door {
///     is_open: bool,
///     label: String,
/// }
///
/// impl HostType for Door {
///     const NAME: &str = "Door";
///
///     fn describe(members: &mut Members<Self>) {
///         members.field("is_open", |door| door.is_open);
///         members.field_mut("label", |door| door.label.clone(), |door, label| door.label = label);
///         members.method("open", |door: &mut Door| door.is_open = true);
///     }
/// }
///
/// let engine = Engine::new();
/// engine.register("make_door", |label: String| Door { is_open: false, label })?;
/// assert!(engine.eval::<bool>("var door = make_door(\"cellar\"); door.open(); return door.is_open;")?);
/// # Ok::<(), gimlet::Error>(())
/// ```
pub trait HostType: Sized + 'static {
    /// What messages call the type, and what `string` gives unless it has a `toString` method.
    const NAME: &str;

    /// Lists what scripts may use. Each engine calls this once.
    fn describe(members: &mut Members<Self>);
}

/// The fields and methods of a [`HostType`]. Scripts cannot add others.
pub struct Members<T> {
    engine: Engine,
    class: Class,
    described: PhantomData<fn(T)>,
}

impl<T: HostType> Members<T> {
    /// Adds a field that scripts can only read.
    pub fn field<V: IntoGml>(&mut self, name: &str, get: impl Fn(&T) -> V + 'static) -> &mut Self {
        self.class.fields.insert(name.to_owned(), Field { get: self.getter(get), set: None });
        self
    }

    /// Adds a field that scripts can also set. To refuse a value, `set` returns an `Err`.
    pub fn field_mut<V: IntoGml + FromGml, R: IntoGml>(
        &mut self,
        name: &str,
        get: impl Fn(&T) -> V + 'static,
        set: impl Fn(&mut T, V) -> R + 'static,
    ) -> &mut Self {
        let set = self.engine.closure(move |engine, this, mut values| {
            let value = engine.convert(values.pop().unwrap_or_default())?;
            let outcome = set(&mut *Object::from_gml(this, engine)?.borrow_mut()?, value);
            outcome.into_gml(engine)
        });
        self.class.fields.insert(name.to_owned(), Field { get: self.getter(get), set: Some(set) });
        self
    }

    /// Adds a method. While one that takes `&mut T` runs, any other use of the same value is an error.
    pub fn method<Signature>(&mut self, name: &str, method: impl HostMethod<T, Signature>) -> &mut Self {
        let arity = method.arity().0;
        let closure = self.engine.closure(move |engine, this, arguments| method.call(engine, this, arguments));
        self.class.methods.insert(name.to_owned(), (arity, closure));
        self
    }

    pub(super) fn class(engine: &Engine) -> Class {
        let class = Class { name: T::NAME, ..Class::default() };
        let mut members = Self { engine: Engine(engine.0.clone()), class, described: PhantomData };
        T::describe(members.method("toString", |_: &T| T::NAME));
        members.class
    }

    fn getter<V: IntoGml>(&self, get: impl Fn(&T) -> V + 'static) -> gimlet_vm::Closure {
        self.engine.closure(move |engine, this, _: Vec<Value>| {
            let value = get(&*Object::from_gml(this, engine)?.borrow()?);
            value.into_gml(engine)
        })
    }
}

impl<T: HostType> fmt::Debug for Members<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Members").field("of", &T::NAME).finish_non_exhaustive()
    }
}

impl<T: HostType> IntoGml for T {
    fn into_gml(self, engine: &Engine) -> super::Result<Value> {
        Object::new(engine, self)?.into_gml(engine)
    }
}

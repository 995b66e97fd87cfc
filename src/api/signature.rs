//! The shapes that host functions and lists of arguments may have.

use std::vec;

use super::{Engine, FromGml, HostType, IntoGml, Object, Result, Value};
use sealed::{Arity, Parameter, Shared, Unique, WithEngine};

/// The arguments of a call to GML: a tuple of up to twelve [`IntoGml`] values, such as `()`, `(1,)` or `("imp", 3)`, or
/// any number of them in a [`Rest`].
pub trait Arguments: sealed::Arguments {}

impl<T: sealed::Arguments> Arguments for T {}

/// A closure that [`Engine::register`] takes. `Signature` is always inferred.
///
/// It is an `Fn` with up to twelve [`FromGml`] parameters, whose types are written out, and an [`IntoGml`] result, which
/// may be a `Result`. The first parameter may be `&Engine`, and the last a [`Rest`]. Since a script may call it again
/// before it returns, it keeps anything that it changes in a `Cell` or a `RefCell`.
///
/// If it panics, the script stops with an error of the kind [`Panic`](crate::ErrorKind::Panic).
///
/// ```
/// use gimlet::{Engine, Function, Rest};
///
/// let engine = Engine::new();
/// engine.register("total", |Rest(numbers): Rest<f64>| numbers.iter().sum::<f64>())?;
/// engine.register("twice", |step: Function, start: f64| step.call::<f64>((step.call::<f64>((start,))?,)))?;
/// engine.register("level", |engine: &Engine| engine.global::<u32>("level"))?;
/// assert_eq!(engine.eval::<f64>("global.level = 3; twice(sqr, total(level(), -1))")?, 16.0);
/// # Ok::<(), gimlet::Error>(())
/// ```
pub trait HostFunction<Signature>: sealed::Function<Signature> {}

impl<F: sealed::Function<Signature>, Signature> HostFunction<Signature> for F {}

/// A closure that [`Members::method`](crate::Members::method) takes: a [`HostFunction`] whose first parameter is `&T` or
/// `&mut T`.
pub trait HostMethod<T, Signature>: sealed::Method<T, Signature> {}

impl<F: sealed::Method<T, Signature>, T, Signature> HostMethod<T, Signature> for F {}

/// Any number of arguments: all that remain, as the last parameter of a [`HostFunction`], or the [`Arguments`] of a call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rest<T>(pub Vec<T>);

/// What the public traits rest on. The host can neither name nor implement it, so it is free to change.
pub(super) mod sealed {
    use super::{Engine, Given, Result, Value};

    pub struct Arity(pub(in crate::api) gimlet_vm::Arity);

    pub struct WithEngine;
    pub struct Shared;
    pub struct Unique;

    pub trait Arguments {
        fn into_values(self, engine: &Engine) -> Result<Vec<Value>>;
    }

    pub trait Function<Signature>: 'static {
        fn arity(&self) -> Arity;
        fn call(&self, engine: &Engine, arguments: Vec<Value>) -> Result<Value>;
    }

    pub trait Method<T, Signature>: 'static {
        fn arity(&self) -> Arity;
        fn call(&self, engine: &Engine, this: Value, arguments: Vec<Value>) -> Result<Value>;
    }

    pub trait Parameter: Sized {
        /// The arity of some parameters with this one after them.
        fn extend(arity: Arity) -> Arity;
        fn take(given: &mut Given<'_>) -> Result<Self>;
    }
}

/// The arguments that no parameter has taken yet.
pub struct Given<'a> {
    engine: &'a Engine,
    values: vec::IntoIter<Value>,
    taken: usize,
}

impl<'a> Given<'a> {
    fn new(engine: &'a Engine, values: Vec<Value>) -> Self {
        Self { engine, values: values.into_iter(), taken: 0 }
    }
}

impl<T: FromGml> Parameter for T {
    fn extend(Arity(before): Arity) -> Arity {
        let most = before.most.map(|most| most + 1);
        Arity(gimlet_vm::Arity { least: most.filter(|_| !T::IS_OPTIONAL).unwrap_or(before.least), most })
    }

    fn take(given: &mut Given<'_>) -> Result<Self> {
        given.taken += 1;
        let converted = given.engine.convert(given.values.next().unwrap_or_default());
        converted.map_err(|error| error.within(format_args!("argument {}", given.taken)))
    }
}

impl<T: FromGml> Parameter for Rest<T> {
    fn extend(Arity(before): Arity) -> Arity {
        Arity(gimlet_vm::Arity { most: None, ..before })
    }

    fn take(given: &mut Given<'_>) -> Result<Self> {
        (0..given.values.len()).map(|_| T::take(given)).collect::<Result<_>>().map(Self)
    }
}

impl<T: IntoGml> sealed::Arguments for Rest<T> {
    fn into_values(self, engine: &Engine) -> Result<Vec<Value>> {
        self.0.into_iter().map(|argument| engine.adopt(argument)).collect()
    }
}

fn arity_of(parameters: &[fn(Arity) -> Arity]) -> Arity {
    parameters.iter().fold(Arity(gimlet_vm::Arity { least: 0, most: Some(0) }), |arity, extend| extend(arity))
}

/// Implements the traits for a list of parameters, and for each shorter one.
macro_rules! signatures {
    () => { signatures!(@all); };
    ($first:ident $($rest:ident)*) => {
        signatures!(@all $first $($rest)*);
        signatures!($($rest)*);
    };
    (@all $($type:ident)*) => {
        #[allow(non_snake_case, unused_variables, reason = "variables are named after their types, and may be none")]
        impl<$($type: IntoGml),*> sealed::Arguments for ($($type,)*) {
            fn into_values(self, engine: &Engine) -> Result<Vec<Value>> {
                let ($($type,)*) = self;
                Ok(vec![$(engine.adopt($type)?),*])
            }
        }

        signatures!(@function engine, (), [], []; $($type)*);
        signatures!(@function engine, WithEngine, [&Engine,], [engine,]; $($type)*);
        signatures!(@method Shared, borrow, []; $($type)*);
        signatures!(@method Unique, borrow_mut, [mut]; $($type)*);
    };
    (@function $engine:ident, $form:ty, [$($first:tt)*], [$($given_first:tt)*]; $($type:ident)*) => {
        #[allow(unused_variables, reason = "there may be no parameters")]
        impl<Closure, Output, $($type),*> sealed::Function<($form, ($($type,)*))> for Closure
        where
            Closure: Fn($($first)* $($type),*) -> Output + 'static,
            Output: IntoGml,
            $($type: Parameter,)*
        {
            fn arity(&self) -> Arity {
                arity_of(&[$($type::extend),*])
            }

            fn call(&self, $engine: &Engine, arguments: Vec<Value>) -> Result<Value> {
                let given = &mut Given::new($engine, arguments);
                self($($given_first)* $($type::take(given)?),*).into_gml($engine)
            }
        }
    };
    (@method $form:ty, $borrow:ident, [$($mut:tt)?]; $($type:ident)*) => {
        #[allow(non_snake_case, unused_variables, reason = "variables are named after their types, and may be none")]
        impl<Closure, This, Output, $($type),*> sealed::Method<This, ($form, ($($type,)*))> for Closure
        where
            Closure: Fn(&$($mut)? This, $($type),*) -> Output + 'static,
            This: HostType,
            Output: IntoGml,
            $($type: Parameter,)*
        {
            fn arity(&self) -> Arity {
                arity_of(&[$($type::extend),*])
            }

            fn call(&self, engine: &Engine, this: Value, arguments: Vec<Value>) -> Result<Value> {
                let this = Object::<This>::from_gml(this, engine).map_err(|error| error.within("`self`"))?;
                let given = &mut Given::new(engine, arguments);
                $(let $type = $type::take(given)?;)*
                let output = self(&$($mut)? *this.$borrow()?, $($type),*);
                output.into_gml(engine)
            }
        }
    };
}

signatures!(A B C D E F G H I J K L);

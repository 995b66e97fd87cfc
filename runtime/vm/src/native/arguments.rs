//! From GML arguments to Rust parameters.

use crate::{Array, Callee, Context, EffectClass, Error, Method, ParameterType, Result, Str, Struct, Value, Vm};

/// A conversion that runs no script. `'a` is the length of the call.
pub trait FromValue<'a>: Sized {
    const TYPE: ParameterType = ParameterType::Any;
    /// The default is the most that a [`Context`] allows.
    const EFFECT: EffectClass = EffectClass::ChangesState;

    fn from_value(vm: &mut Context, value: &'a Value) -> Result<Self>;
}

/// A type that a built-in's parameter may have: any [`FromValue`] type, or one whose conversion can run a script, as
/// turning a struct into text runs its `toString`.
pub trait Argument<'a>: Sized {
    const TYPE: ParameterType = ParameterType::Any;
    const EFFECT: EffectClass = EffectClass::RunsScripts;

    fn from_argument(vm: &mut Vm, value: &'a Value) -> Result<Self>;
}

impl<'a, T: FromValue<'a>> Argument<'a> for T {
    const TYPE: ParameterType = <T as FromValue<'a>>::TYPE;
    const EFFECT: EffectClass = <T as FromValue<'a>>::EFFECT;

    #[inline(always)]
    fn from_argument(vm: &mut Vm, value: &'a Value) -> Result<Self> {
        T::from_value(vm, value)
    }
}

/// The `self` of the calling script, or the instance whose built-in variable is being read or set.
#[derive(Clone, Copy, Debug)]
pub struct This(pub Struct);

/// A method, a script function or a built-in function, to give to [`Vm::call`].
#[derive(Clone, Copy, Debug)]
pub struct Callable {
    pub value: Value,
    pub callee: Callee,
}

impl From<Callable> for Value {
    fn from(callable: Callable) -> Self {
        callable.value
    }
}

macro_rules! conversions {
    ($($(#[$doc:meta])* $type:ty: $kind:ident, $effect:ident => |$vm:pat_param, $value:ident| $body:expr;)*) => {$(
        $(#[$doc])*
        impl FromValue<'_> for $type {
            const TYPE: ParameterType = ParameterType::$kind;
            const EFFECT: EffectClass = EffectClass::$effect;

            #[inline]
            fn from_value($vm: &mut Context, &$value: &Value) -> Result<Self> {
                $body
            }
        }
    )*};
}

conversions! {
    Value: Any, ReadsState => |_, value| Ok(value);
    f64: Number, Pure => |_, value| value.to_real();
    f32: Number, Pure => |_, value| value.to_real().map(|number| number as f32);
    bool: Bool, Pure => |_, value| value.to_bool();
    i64: Number, Pure => |_, value| value.to_int64();
    /// Cuts off a fraction, and saturates.
    i32: Number, Pure => |_, value| value.to_real().map(|number| number as i32);
    /// The low 32 bits, as colours and flags need.
    u32: Number, Pure => |_, value| value.to_int64().map(|number| number as u32);
    /// A size or an index. A negative one is an error.
    usize: Number, Pure => |_, value| crate::convert::to_size(value.to_int64()?).ok_or_else(|| Error::expected("a number that is not negative", value));
    /// An array can be shortened without the heap, so having one counts as changing state.
    Array: Array, ChangesState => |_, value| value.as_array().ok_or_else(|| Error::expected("an array", value));
    Method: Function, ReadsState => |_, value| value.as_method().ok_or_else(|| Error::expected("a method", value));
    /// Whatever may stand before a dot: see [`Context::holder`].
    Struct: Struct, ChangesState => |vm, value| vm.holder(value).map(|holder| vm.heap.pin(holder)).ok_or_else(|| Error::expected("a struct or an instance", value));
    Callable: Function, ReadsState => |vm, value| vm.callee(value).map(|callee| Self { value, callee }).ok_or_else(|| Error::expected("a function", value));
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    const TYPE: ParameterType = <T as FromValue<'a>>::TYPE;
    const EFFECT: EffectClass = <T as FromValue<'a>>::EFFECT;

    #[inline]
    fn from_value(vm: &mut Context, value: &'a Value) -> Result<Self> {
        if value.is_undefined() { Ok(None) } else { T::from_value(vm, value).map(Some) }
    }
}

/// Any other value becomes its text. Only an array or a struct can run a script on the way.
impl Argument<'_> for Str {
    const TYPE: ParameterType = ParameterType::String;

    #[inline]
    fn from_argument(vm: &mut Vm, value: &Value) -> Result<Self> {
        vm.to_gml_string(*value)
    }
}

/// The same as for [`Str`].
impl<'a> Argument<'a> for &'a str {
    const TYPE: ParameterType = ParameterType::String;

    #[inline]
    fn from_argument(vm: &mut Vm, value: &'a Value) -> Result<Self> {
        vm.to_gml_string(*value).map(Str::text)
    }
}

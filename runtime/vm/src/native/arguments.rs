//! From GML arguments to Rust parameters.

use crate::{Array, Callee, Error, Method, Result, Str, Struct, Value, Vm};

/// A type that a built-in's parameter may have. `'a` is the length of the call.
pub trait FromValue<'a>: Sized {
    fn from_value(vm: &mut Vm, value: &'a Value) -> Result<Self>;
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
    ($($(#[$doc:meta])* $type:ty => |$vm:pat_param, $value:ident| $body:expr;)*) => {$(
        $(#[$doc])*
        impl FromValue<'_> for $type {
            #[inline]
            fn from_value($vm: &mut Vm, &$value: &Value) -> Result<Self> {
                $body
            }
        }
    )*};
}

conversions! {
    Value => |_, value| Ok(value);
    f64 => |_, value| value.to_real();
    f32 => |_, value| value.to_real().map(|number| number as f32);
    bool => |_, value| value.to_bool();
    i64 => |_, value| value.to_int64();
    /// Cuts off a fraction, and saturates.
    i32 => |_, value| value.to_real().map(|number| number as i32);
    /// The low 32 bits, as colours and flags need.
    u32 => |_, value| value.to_int64().map(|number| number as u32);
    /// A size or an index. A negative one is an error.
    usize => |_, value| value.to_int64()?.try_into().map_err(|_| Error::expected("a number that is not negative", value));
    /// Any other value becomes its text.
    Str => |vm, value| vm.to_gml_string(value);
    Array => |_, value| value.as_array().ok_or_else(|| Error::expected("an array", value));
    Method => |_, value| value.as_method().ok_or_else(|| Error::expected("a method", value));
    /// Whatever may stand before a dot: see [`Vm::holder`].
    Struct => |vm, value| vm.holder(value).map(|holder| vm.heap.pin(holder)).ok_or_else(|| Error::expected("a struct or an instance", value));
    Callable => |vm, value| vm.callee(value).map(|callee| Self { value, callee }).ok_or_else(|| Error::expected("a function", value));
}

/// Any other value becomes its text.
impl<'a> FromValue<'a> for &'a str {
    #[inline]
    fn from_value(vm: &mut Vm, value: &'a Value) -> Result<Self> {
        vm.to_gml_string(*value).map(Str::text)
    }
}

impl<'a, T: FromValue<'a>> FromValue<'a> for Option<T> {
    #[inline]
    fn from_value(vm: &mut Vm, value: &'a Value) -> Result<Self> {
        if value.is_undefined() { Ok(None) } else { T::from_value(vm, value).map(Some) }
    }
}

//! What type a value is, and the values that have names.

use gimlet_vm::{Constant, Context, Unpacked, Value, builtin, constants};

constants! {
    true = true,
    false = false,
    undefined = Constant::Undefined,
    pointer_null = Constant::Pointer(0),
    pointer_invalid = Constant::Pointer(-1),
    all = -3,
    noone = -4,
}

/// The name of a value's type, such as "number" or "string".
#[builtin(name = "typeof")]
fn type_of(vm: &Context, value: Value) -> &'static str {
    vm.as_in_dialect(value).type_name()
}

/// Whether a value is a real number, and not a bool or an integer type.
#[builtin]
fn is_real(vm: &Context, value: Value) -> bool {
    vm.as_in_dialect(value).as_real().is_some()
}

/// Whether a value is any kind of number, a boolean or a handle.
#[builtin]
fn is_numeric(value: Value) -> bool {
    value.as_number().is_some()
}

/// Whether a value is `true` or `false`.
#[builtin]
fn is_bool(value: Value) -> bool {
    value.as_bool().is_some()
}

/// Whether a value is a 32-bit integer.
#[builtin]
fn is_int32(value: Value) -> bool {
    matches!(value.unpack(), Unpacked::Int32(_))
}

/// Whether a value is a 64-bit integer.
#[builtin]
fn is_int64(value: Value) -> bool {
    matches!(value.unpack(), Unpacked::Int64(_))
}

/// Whether a value is a pointer.
#[builtin]
fn is_ptr(value: Value) -> bool {
    matches!(value.unpack(), Unpacked::Pointer(_))
}

/// Whether a value is a string.
#[builtin]
fn is_string(value: Value) -> bool {
    value.as_string().is_some()
}

/// Whether a value is an array.
#[builtin]
fn is_array(value: Value) -> bool {
    value.as_array().is_some()
}

/// Whether a value is a struct or a method. An instance is not.
#[builtin]
fn is_struct(value: Value) -> bool {
    is_method(value) || value.as_struct().is_some_and(|holder| !holder.is_instance())
}

/// Whether a value is a method.
#[builtin]
fn is_method(value: Value) -> bool {
    value.as_method().is_some()
}

/// Whether a value is a reference to an asset, an instance or another resource.
#[builtin]
fn is_handle(value: Value) -> bool {
    value.as_handle().is_some()
}

/// Whether a value is `undefined`.
#[builtin]
fn is_undefined(value: Value) -> bool {
    value.is_undefined()
}

/// Whether a value is NaN, or cannot be read as a number.
#[builtin]
fn is_nan(value: Value) -> bool {
    value.to_real().map_or(true, f64::is_nan)
}

/// Whether a value is `infinity` or its negative.
#[builtin]
fn is_infinity(value: Value) -> bool {
    value.as_real().is_some_and(f64::is_infinite)
}

/// Whether a value is a method or a function.
#[builtin]
fn is_callable(vm: &Context, value: Value) -> bool {
    vm.callee(value).is_some()
}

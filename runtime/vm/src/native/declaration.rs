//! What `#[builtin]`, `#[variable]`, `#[setter]` and `constants!` record.

use gimlet_bytecode::{Arity, Constant};

use crate::{FromValue, Result, Struct, This, Value, Vm};

pub type Call = fn(&mut Vm, &[Value]) -> Result<Value>;
pub type Read = fn(&mut Vm, This, usize) -> Result<Value>;
pub type Write = fn(&mut Vm, This, usize, Value) -> Result<()>;
/// Takes `self` and three arguments, and gives a result or [`DECLINED`].
pub type CallShortcut = extern "C" fn(&Vm, Struct, f64, f64, Value) -> Value;

/// Takes an instance, and gives one of its variables or [`DECLINED`]. It runs no script and changes no struct.
pub type ReadShortcut = extern "C" fn(&mut Vm, Struct) -> Value;

pub const DECLINED: Value = Value::UNSET;

pub struct Declaration {
    /// The Rust module that declares it, which is its topic.
    pub module: &'static str,
    /// The name, then any other spellings.
    pub names: &'static [&'static str],
    pub help: &'static str,
    /// It belongs to a service that is not there.
    pub is_absent: bool,
    pub body: Body,
}

pub enum Body {
    Function { call: Call, arity: Arity, parameters: &'static str },
    Variable { read: Read, shortcut: Option<ReadShortcut>, is_instance: bool, is_array: bool },
    Setter(Write),
    Shortcut(CallShortcut),
    Constants(fn() -> Vec<(&'static str, Constant)>),
}

inventory::collect!(Declaration);

/// Converts one argument. A missing one is `undefined`.
#[inline(always)]
pub fn argument<'a, T: FromValue<'a>>(vm: &mut Vm, arguments: &'a [Value], index: usize, name: &str) -> Result<T> {
    T::from_value(vm, arguments.get(index).unwrap_or(&Value::UNDEFINED)).map_err(|error| error.in_argument(index, name))
}

/// Declares built-in constants: `constants! { pi = std::f64::consts::PI, c_red = 255 }`.
///
/// `constants! { ..pairs }` takes the names and values from an iterator.
#[macro_export]
macro_rules! constants {
    ($($name:ident = $value:expr),* $(,)?) => {
        $crate::constants! { ..[$((stringify!($name), $crate::Constant::from($value))),*] }
    };
    (..$pairs:expr) => {
        $crate::declare::submit! {
            $crate::declare::Declaration {
                module: module_path!(),
                names: &[],
                help: "",
                is_absent: false,
                body: $crate::declare::Body::Constants(|| {
                    $pairs.into_iter().map(|(name, value)| (name, Into::<$crate::Constant>::into(value))).collect()
                }),
            }
        }
    };
}

//! What `#[builtin]`, `#[variable]`, `#[setter]` and `constants!` record.

use std::sync::LazyLock;

use gimlet_bytecode::{Arity, Constant};
use rustc_hash::FxHashMap;

use crate::{Argument, Context, EffectClass, Error, Needs, Parameters, Result, Struct, This, Value, Vm};

pub type Call = fn(&mut Vm, &[Value]) -> Result<Value>;
pub type Read = fn(&mut Context, This, usize) -> Result<Value>;
pub type Write = fn(&mut Vm, This, usize, Value) -> Result<()>;

/// How native code calls a declaration's Rust function. It has saved its position.
#[derive(Clone, Copy)]
pub enum Direct {
    /// Takes four arguments, and how many of them were given.
    InRegisters(extern "C" fn(&mut Vm, Value, Value, Value, Value, usize) -> Value),
    InFrame(extern "C" fn(&mut Vm, FrameArguments) -> Value),
    /// Takes the holder, the index and the variable's id.
    Read(extern "C" fn(&mut Vm, Struct, usize, usize) -> Value),
    /// Takes the same, and the value.
    Write(extern "C" fn(&mut Vm, Struct, usize, usize, Value) -> Value),
}

/// The address of a run of registers, with their number in its top sixteen bits. Only native code makes one.
#[repr(transparent)]
pub struct FrameArguments(#[cfg_attr(not(feature = "jit"), allow(dead_code))] pub(crate) u64);

/// How native code calls a function of numbers alone, which needs neither the VM nor a position.
#[derive(Clone, Copy)]
pub struct NumericCall {
    pub call: extern "C" fn(f64, f64, f64, f64, f64, f64) -> Value,
    /// Otherwise it gives a real.
    pub gives_bool: bool,
}

pub struct Declaration {
    /// The Rust module that declares it, whose `topic!` and `needs!` apply.
    pub module: &'static str,
    /// The name, then any other spellings.
    pub names: &'static [&'static str],
    pub help: &'static str,
    /// It belongs to a service that is not there.
    pub is_absent: bool,
    /// See [`Environment::borrows_arrays`](gimlet_bytecode::Environment::borrows_arrays).
    pub borrows_arrays: bool,
    /// What it needs besides all that its module does.
    pub needs: Needs,
    /// What its Rust function may do with the VM, the heap and the state that it takes.
    pub effect: EffectClass,
    pub body: Body,
    /// A build without the native tier has neither of these.
    pub direct: Option<Direct>,
    pub numeric: Option<NumericCall>,
}

impl Declaration {
    /// A declaration that has no Rust function of its own.
    pub const fn plain(module: &'static str, names: &'static [&'static str], body: Body) -> Self {
        Self {
            module,
            names,
            help: "",
            is_absent: false,
            borrows_arrays: false,
            needs: Needs::NOTHING,
            effect: EffectClass::Pure,
            body,
            direct: None,
            numeric: None,
        }
    }

    /// The most that a call may do, converting its arguments included.
    pub(crate) fn effect_with(&self, parameters: Parameters) -> EffectClass {
        parameters.0.iter().map(|parameter| parameter.effect).fold(self.effect, EffectClass::max)
    }

    /// Every declaration that is linked into the program, in no particular order.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        inventory::iter::<Self>()
    }

    /// One crate's, with setters last. The linker's order is arbitrary, and ids must be the same from run to run.
    pub(super) fn of_crate(name: &str) -> &'static [&'static Self] {
        static BY_CRATE: LazyLock<FxHashMap<&str, Vec<&Declaration>>> = LazyLock::new(|| {
            let mut by_crate: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for declared in Declaration::all() {
                let end = declared.module.bytes().position(|byte| byte == b':').unwrap_or(declared.module.len());
                by_crate.entry(&declared.module[..end]).or_default().push(declared);
            }
            let order = |it: &&Declaration| (matches!(it.body, Body::Setter(_)), it.names, it.module);
            by_crate.values_mut().for_each(|declarations| declarations.sort_by_key(order));
            by_crate
        });
        BY_CRATE.get(name).map_or(&[], Vec::as_slice)
    }
}

pub enum Body {
    Function {
        call: Call,
        arity: Arity,
        parameters: Parameters,
    },
    /// See [`forward!`](crate::forward).
    Forward {
        call: Call,
        parameters: Parameters,
        targets: &'static [&'static str],
    },
    Variable {
        read: Read,
        is_instance: bool,
        is_array: bool,
    },
    Setter(Write),
    Constants(fn() -> Vec<(&'static str, Constant)>),
    Topic(&'static str),
    Needs(Needs),
}

inventory::collect!(Declaration);

/// Converts one argument. A missing one is `undefined`.
#[inline(always)]
pub fn argument<'a, T: Argument<'a>>(vm: &mut Vm, arguments: &'a [Value], index: usize, name: &str) -> Result<T> {
    let value = arguments.get(index).unwrap_or(&Value::UNDEFINED);
    T::from_argument(vm, value).or_else(|error| zero_instead(vm, *value, error, index, name))
}

/// Converts 0 in place of an argument that failed, if the game's version takes that for 0.
#[cold]
#[inline(never)]
fn zero_instead<'a, T: Argument<'a>>(vm: &mut Vm, value: Value, error: Error, index: usize, name: &str) -> Result<T> {
    let error = error.in_argument(index, name);
    if vm.takes_for_zero(value) { T::from_argument(vm, &Value::ZERO).map_err(|_| error) } else { Err(error) }
}

/// Converts an argument that may be missing or `undefined`.
#[inline(always)]
pub fn optional_argument<'a, T: Argument<'a>>(
    vm: &mut Vm,
    arguments: &'a [Value],
    index: usize,
    name: &str,
) -> Result<Option<T>> {
    match arguments.get(index) {
        Some(value) if !value.is_undefined() => argument(vm, arguments, index, name).map(Some),
        _ => Ok(None),
    }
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
            $crate::declare::Declaration::plain(module_path!(), &[], $crate::declare::Body::Constants(|| {
                $pairs.into_iter().map(|(name, value)| (name, Into::<$crate::Constant>::into(value))).collect()
            }))
        }
    };
}

/// Names the topic of GameMaker's manual that a module's built-ins belong to: `topic!("Strings")`.
///
/// It holds for the modules inside this one too, unless they name their own.
#[macro_export]
macro_rules! topic {
    ($topic:literal) => {
        $crate::declare::submit! {
            $crate::declare::Declaration::plain(module_path!(), &[], $crate::declare::Body::Topic($topic))
        }
    };
}

/// Lists the [`Needs`] of a module's built-ins: `needs!(game, files)`, or `needs!()` for none.
///
/// It holds for the modules inside this one too, unless they list their own. With no list, everything is needed.
#[macro_export]
macro_rules! needs {
    ($($need:ident),*) => {
        $crate::declare::submit! {
            $crate::declare::Declaration::plain(module_path!(), &[], $crate::declare::Body::Needs(
                $crate::Needs { $($need: true,)* ..$crate::Needs::NOTHING }
            ))
        }
    };
}

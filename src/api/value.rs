//! Any GML value, in the host's hands.

use super::engine::Link;
use super::{Array, Error, ErrorKind, Function, Struct};

/// Any GML value.
///
/// Numbers and strings are copies. Arrays, structs and functions are references, which keep what they refer to from
/// being collected. Using one with another engine, or after its own is dropped, is an error.
///
/// `==` compares references by identity, and numbers exactly.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `undefined`.
    #[default]
    Undefined,
    /// `true` or `false`.
    Bool(bool),
    /// An ordinary number.
    Real(f64),
    /// What enums, bitwise operators and `int64` give.
    Int64(i64),
    /// A string.
    String(String),
    /// An array.
    Array(Array),
    /// A struct, an instance's `self`, or a value of a [`HostType`](crate::HostType).
    Struct(Struct),
    /// A function or a method.
    Function(Function),
    /// An asset, an instance's `id`, or a data structure.
    Handle(Handle),
    /// What `ptr` gives. Gimlet never reads through it.
    Pointer(i64),
}

/// What GML's `typeof` calls a `ref`: the number of an asset, an instance, a buffer or a `ds_` structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle(pub(super) gimlet_vm::Handle);

impl Handle {
    /// What it refers to, as GML's `string` has it: `object`, `instance`, `ds_list` and so on.
    pub fn kind(self) -> &'static str {
        self.0.kind.name()
    }

    /// Its number among those of its kind.
    pub fn index(self) -> i32 {
        self.0.index
    }
}

impl Value {
    /// The error for a [`FromGml`](crate::FromGml) conversion that cannot use this value: `value.unexpected("a colour")`.
    pub fn unexpected(&self, wanted: &str) -> Error {
        Error::of_kind(ErrorKind::Conversion, format!("expected {wanted}, but found {}", self.brief()))
    }

    /// The engine that a reference belongs to.
    pub(super) fn link(&self) -> Option<&Link> {
        match self {
            Self::Array(Array(held)) => Some(&held.link),
            Self::Struct(Struct(held)) => Some(&held.link),
            Self::Function(Function(held)) => Some(&held.link),
            _ => None,
        }
    }

    fn brief(&self) -> String {
        const LONGEST: usize = 40;
        match self {
            Self::Undefined => "`undefined`".to_owned(),
            Self::Bool(truth) => format!("`{truth}`"),
            Self::Real(number) => format!("the number {number}"),
            Self::Int64(number) => format!("the number {number}"),
            Self::String(text) if text.len() <= LONGEST => format!("the string {text:?}"),
            Self::String(_) => "a string".to_owned(),
            Self::Array(_) => "an array".to_owned(),
            Self::Struct(_) => "a struct".to_owned(),
            Self::Function(_) => "a function".to_owned(),
            Self::Handle(handle) => format!("{} {}", handle.kind(), handle.index()),
            Self::Pointer(_) => "a pointer".to_owned(),
        }
    }
}

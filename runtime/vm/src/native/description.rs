//! What is known about a built-in without calling it: its effect, its parameters and what it needs.

use std::fmt;

use gimlet_bytecode::HandleKind;

use super::Argument;

/// The most that a built-in or a conversion may do. Each class includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EffectClass {
    /// It is given nothing but numbers, text and handles. It may allocate its result.
    Pure,
    /// It may read the state, arrays and structs.
    ReadsState,
    /// It may change them, allocate and warn.
    ChangesState,
    /// It may run scripts, and so collect garbage.
    RunsScripts,
}

/// The kind of value that a parameter is meant for. Its conversion may accept others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterType {
    /// Any value, or one of several kinds.
    Any,
    Number,
    Bool,
    String,
    Array,
    Struct,
    Function,
    Handle(HandleKind),
}

/// How many arguments a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Required,
    Optional,
    /// All that remain.
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: ParameterType,
    pub presence: Presence,
    /// What converting the argument may do, or holding it lets the built-in do.
    pub effect: EffectClass,
}

impl Parameter {
    pub const fn of<'a, T: Argument<'a>>(name: &'static str, presence: Presence) -> Self {
        Self { name, kind: T::TYPE, presence, effect: T::EFFECT }
    }
}

/// A function's parameters, which display as `x, [y], values...`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameters(pub &'static [Parameter]);

impl fmt::Display for Parameters {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, Parameter { name, presence, .. })| {
            out.write_str(if index > 0 { ", " } else { "" })?;
            match presence {
                Presence::Required => write!(out, "{name}"),
                Presence::Optional => write!(out, "[{name}]"),
                Presence::Rest => write!(out, "{name}..."),
            }
        })
    }
}

/// What a built-in needs from its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// Frames, rooms or devices.
    pub game: bool,
    pub files: bool,
    pub network: bool,
}

impl Needs {
    pub const NOTHING: Self = Self { game: false, files: false, network: false };
    pub const EVERYTHING: Self = Self { game: true, files: true, network: true };

    pub(super) fn and(self, other: Self) -> Self {
        Self { game: self.game || other.game, files: self.files || other.files, network: self.network || other.network }
    }
}

//! The compiler's input.

use gimlet_diagnostics::Span;

/// A piece of code that the host will run.
#[derive(Clone, Debug)]
pub struct Unit {
    /// What a stack trace calls it, such as `obj_player's Step event`. A script's is its asset name.
    pub name: String,
    pub kind: UnitKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitKind {
    /// Statements whose named functions are global. Unless one of those takes it, the unit's name calls the unit.
    Script,
    /// Like a script, but it is no asset, and it returns the value of a call at its end.
    Snippet,
    /// Statements whose named functions become methods of `self`.
    Event,
    /// One expression, which the unit returns.
    Expression,
}

impl UnitKind {
    pub fn has_global_functions(self) -> bool {
        matches!(self, Self::Script | Self::Snippet)
    }
}

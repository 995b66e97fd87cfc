//! Extensions: constants, functions written in GML, and the names of native functions.

use gimlet_diagnostics::Span;

/// Its GML is among the game's scripts, as ordinary functions, and so are its constants, as macros.
#[derive(Clone, Debug, Default)]
pub struct Extension {
    pub name: String,
    pub version: String,
    /// What `extension_get_option_value` gives, by name.
    pub options: Vec<(String, String)>,
    /// Functions of a library that Gimlet does not load.
    pub native_functions: Vec<NativeFunction>,
    /// Statements, run before the first room.
    pub on_start: Vec<Span>,
    /// Statements, run when the game ends.
    pub on_end: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NativeFunction {
    pub name: String,
    /// Otherwise it returns a number.
    pub returns_string: bool,
}

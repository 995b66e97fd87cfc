//! Extensions: their options, and the functions that they have called when the game starts and ends.

use gimlet_diagnostics::Span;

/// Its GML is among the game's scripts, as ordinary functions, and so are its constants, as macros. Each function of
/// a native library is a script function that fails.
#[derive(Clone, Debug, Default)]
pub struct Extension {
    pub name: String,
    pub version: String,
    /// What `extension_get_option_value` gives, by name.
    pub options: Vec<(String, String)>,
    /// Statements, run before the first room.
    pub on_start: Vec<Span>,
    /// Statements, run when the game ends.
    pub on_end: Vec<Span>,
}

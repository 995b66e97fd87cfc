//! Bounds that keep reading quick on any text. Real code stays far below each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How deep brackets may nest, and how deep macros may use other macros.
    pub nesting: usize,
    /// How many tokens the macros of one unit may produce. Thirty macros that each double the last would exhaust memory.
    pub expansion: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { nesting: 256, expansion: 1_000_000 }
    }
}

/// How many errors the lexer, macro expansion and the parser each report in one unit. A file with more is probably not GML.
pub(crate) const MAX_ERRORS: usize = 25;

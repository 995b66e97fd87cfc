//! GML text to syntax trees.
//!
//! Macros are global, so a game is read in two phases, both through a [`Reader`]:
//!
//! 1. `reader.lex(span) -> Tokens` on every unit of code (a script, an event), which gathers its `#macro`s;
//! 2. `reader.parse(&tokens) -> Ast`, or `reader.parse_expression(&tokens) -> (Ast, ExprId)`, on each.
//!
//! Neither fails: problems go to the reader's diagnostics, and the tree holds whatever could be read.

mod arena;
pub mod ast;
mod symbol;

pub use arena::{Arena, Id};
pub use symbol::{Interner, Symbol};

// pub struct Reader<'a> {
//     pub sources: &'a SourceMap,
//     pub interner: &'a mut Interner,
//     pub macros: &'a mut Macros, // Macros::default(), or Macros::new(configurations: Vec<String>), the active one first
//     pub diagnostics: &'a mut Vec<Diagnostic>,
// }

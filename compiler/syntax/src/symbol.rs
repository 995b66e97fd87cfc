//! Names and strings as small numbers.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A name, or the text of a string literal, in an [`Interner`]. Equal texts have equal symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    /// Symbols count from 0 without gaps, so they can index a table.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text of every [`Symbol`]. It only grows, so symbols stay valid from one compilation to the next.
#[derive(Clone, Debug, Default)]
pub struct Interner {
    texts: IndexSet<Arc<str>, FxBuildHasher>,
}

impl Interner {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| Symbol(self.texts.insert_full(text.into()).0 as u32))
    }

    /// The symbol of a text that has been interned before.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.texts.get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Symbol> + use<> {
        (0..self.texts.len() as u32).map(Symbol)
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.index()]
    }

    /// The text, to keep without copying it.
    pub fn shared_text(&self, symbol: Symbol) -> Arc<str> {
        Arc::clone(&self.texts[symbol.index()])
    }
}

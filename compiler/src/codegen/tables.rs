//! The names and constants that instructions refer to, each stored once.

use gimlet_bytecode::{Constant, Handle, Immediate, Name};
use gimlet_syntax::{Interner, Symbol};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub(super) struct Tables {
    names: IndexSet<Symbol, FxBuildHasher>,
    constants: IndexMap<Key, Constant, FxBuildHasher>,
}

/// A constant in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Scalar(std::mem::Discriminant<Constant>, u64),
    Handle(Handle),
    String(String),
}

impl Tables {
    pub(super) fn name(&mut self, symbol: Symbol) -> Name {
        Name(self.names.insert_full(symbol).0 as u32)
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Immediate {
        let scalar = |bits| Key::Scalar(std::mem::discriminant(&constant), bits);
        let key = match constant {
            Constant::Undefined | Constant::Global => scalar(0),
            Constant::Bool(truth) => scalar(truth.into()),
            // Round numbers differ only in their top bits, which the hash function all but ignores.
            Constant::Real(number) => scalar(number.to_bits().swap_bytes()),
            Constant::Int64(number) | Constant::Pointer(number) => scalar(number as u64),
            Constant::Handle(handle) => Key::Handle(handle),
            Constant::String(ref text) => Key::String(text.to_string()),
        };
        Immediate(self.constants.insert_full(key, constant).0 as u64)
    }

    pub(super) fn finish(self, interner: &Interner) -> (Vec<String>, Vec<Constant>) {
        let names = self.names.into_iter().map(|symbol| interner.text(symbol).to_owned());
        (names.collect(), self.constants.into_values().collect())
    }
}

//! Member names. Each has a number for the life of the VM, so that running code never compares their text.

use gimlet_bytecode::Name;
use rustc_hash::FxHashMap;

use super::{Heap, Str};

#[derive(Default)]
pub(crate) struct Names {
    strings: Vec<Str>,
    /// The keys are the text of `strings`, which are permanent.
    ids: FxHashMap<&'static str, Name>,
}

impl Names {
    #[inline]
    pub(crate) fn string(&self, name: Name) -> Str {
        self.strings[name.0 as usize]
    }

    pub(crate) fn find(&self, text: &str) -> Option<Name> {
        self.ids.get(text).copied()
    }

    /// The name that a string spells, if any code or struct has used it as one.
    #[inline]
    pub(crate) fn find_string(&self, string: Str) -> Option<Name> {
        string.remembered_name().or_else(|| self.find(&string).inspect(|&name| string.remember_name(name)))
    }
}

impl Heap {
    /// The number of a member name. Names are never freed.
    pub fn name(&mut self, text: &str) -> Name {
        if let Some(name) = self.names.find(text) {
            return name;
        }
        let string = match *text.as_bytes() {
            [] => self.short_strings[0],
            [byte] => self.ascii_character(byte),
            _ => self.joined(text, "", text.is_ascii(), 0),
        };
        let name = Name(self.names.strings.len() as u32);
        self.make_permanent(string.into());
        string.remember_name(name);
        self.names.strings.push(string);
        self.names.ids.insert(string.text(), name);
        name
    }

    /// The text of a name, or `None` for a number that [`name`](Self::name) never gave.
    pub fn name_text(&self, name: Name) -> Option<Str> {
        self.names.strings.get(name.0 as usize).copied()
    }
}

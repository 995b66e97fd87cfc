//! Structs whose members are converted or refused as scripts set them, as those of GameMaker's sequences are.
//!
//! Such a struct has the shape family of a host's object, so a script's write always takes the slow path. Unlike an
//! object it holds its members itself, and Rust reads and writes them as it does any struct's.

use crate::{Context, Result, Struct, Value, Vm};

/// The rules for one kind of struct.
pub struct MemberRules {
    pub name: &'static str,
    /// Given the struct, a member's name and its new value, gives what to store, or nothing to leave it as it is.
    pub convert: fn(&mut Vm, Struct, &str, Value) -> Result<Option<Value>>,
}

/// The rules that are in use, each with the empty statics that mark its structs.
#[derive(Default)]
struct Kinds(Vec<(Struct, &'static MemberRules)>);

impl Context {
    /// Makes an empty struct that follows some rules.
    pub fn checked_struct(&mut self, rules: &'static MemberRules) -> Result<Struct> {
        if self.state.try_get::<Kinds>().is_none() {
            self.state.insert(Kinds::default());
        }
        let known = self.state.get::<Kinds>().0.iter().find(|(_, known)| known.name == rules.name);
        let statics = match known.map(|&(statics, _)| statics) {
            Some(statics) => statics,
            None => {
                let statics = self.heap.new_permanent_struct();
                self.heap.empty_shape(statics)?;
                self.state.get_mut::<Kinds>().0.push((statics, rules));
                statics
            }
        };
        Ok(self.heap.new_object(statics))
    }

    pub(super) fn rules_of(&self, object: Struct) -> Option<&'static MemberRules> {
        let statics = object.statics(&self.heap)?;
        self.state.try_get::<Kinds>()?.0.iter().find(|&&(own, _)| own == statics).map(|&(_, rules)| rules)
    }
}

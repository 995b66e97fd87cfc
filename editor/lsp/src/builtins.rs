//! What the built-ins' declarations say, in the form that an editor shows.

use std::collections::BTreeMap;

use gimlet_bytecode::{Constant, Environment, VariableScope};
use gimlet_vm::{EntryKind, Library, Parameters};

use crate::help::Description;
use crate::protocol::CompletionKind;

pub const KEYWORDS: &str = "and begin break case catch constructor continue default delete div do else end enum exit \
                            finally for function globalvar if mod new not or repeat return static switch then throw \
                            try until var while with xor";

pub struct Builtin {
    pub kind: CompletionKind,
    pub description: Description,
    /// It is from an older GameMaker, so it is explained but not offered.
    pub is_obsolete: bool,
}

pub struct Builtins {
    pub by_name: BTreeMap<String, Builtin>,
    pub library: Library,
}

impl Builtins {
    pub fn new(library: Library) -> Self {
        let declared = library.entries().map(|entry| {
            let (name, help) = (entry.name, entry.help.to_owned());
            let (kind, description) = match entry.kind {
                EntryKind::Function { parameters, .. } => {
                    let each = parameters.0.chunks(1).map(|one| Parameters(one).to_string());
                    (CompletionKind::Function, Description::function(name, each.collect(), help))
                }
                EntryKind::Variable(info) => {
                    let is_own = info.scope == VariableScope::Instance;
                    let index = if info.is_array { "[index]" } else { "" };
                    let access = if info.is_writable { "" } else { " // read-only" };
                    let kind = if is_own { CompletionKind::Field } else { CompletionKind::Variable };
                    (kind, Description::value(format!("{name}{index}{access}"), help))
                }
                EntryKind::Constant(Constant::Real(value)) => {
                    (CompletionKind::Constant, Description::value(format!("{name} = {value}"), help))
                }
                EntryKind::Constant(_) => (CompletionKind::Constant, Description::value(name.to_owned(), help)),
            };
            (name.to_owned(), Builtin { kind, description, is_obsolete: library.is_obsolete(name) })
        });
        let of_language = gimlet_compiler::language_names().into_iter().map(|it| {
            let is_member = gimlet_compiler::INSTANCE_MEMBERS.contains(&it.name.as_str());
            let kind = if is_member { CompletionKind::Field } else { CompletionKind::Keyword };
            let description = Description::value(it.name.clone(), format!("A built-in {}.", it.kind));
            (it.name, Builtin { kind, description, is_obsolete: false })
        });
        let by_name = of_language.chain(declared).collect();
        Self { by_name, library }
    }
}

//! What the functions of one compilation share.

use gimlet_bytecode::{Environment, Function, Program};
use gimlet_diagnostics::{Diagnostic, MOST_SUGGESTIONS, Span};
use gimlet_syntax::{Interner, Macros, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Local;
use crate::Options;
use crate::edition::Addition;
use crate::globals::{Declarations, Globals};
use crate::tables::Tables;

pub(crate) struct Context<'a> {
    pub(super) globals: Globals,
    pub(super) interner: &'a Interner,
    pub(super) environment: &'a dyn Environment,
    pub(super) options: &'a Options,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    pub(super) tables: Tables,
    pub(super) functions: Vec<Function>,
    pub(crate) additions: Vec<Addition>,
    /// The local variables of the functions around the one being generated.
    pub(super) outer_locals: Vec<FxHashMap<Symbol, Local>>,
    macros: &'a Macros,
    unknown: FxHashSet<Symbol>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        globals: Globals,
        interner: &'a Interner,
        macros: &'a Macros,
        environment: &'a dyn Environment,
        options: &'a Options,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let (tables, functions, additions, outer_locals, unknown) = Default::default();
        Self {
            globals,
            interner,
            environment,
            options,
            diagnostics,
            tables,
            functions,
            additions,
            outer_locals,
            macros,
            unknown,
        }
    }

    pub(crate) fn finish(self) -> (Program, Declarations) {
        let (names, constants) = self.tables.finish(self.interner);
        (Program { functions: self.functions, names, constants }, self.globals.declared)
    }

    /// Warns, once for each name, if nothing anywhere gives it a value. Real projects have such names in dead code.
    pub(super) fn check_known(&mut self, name: Symbol, span: Span, what: &str, locals: impl Iterator<Item = Symbol>) {
        let declared = &self.globals.declared;
        if declared.stored.contains(&name) || !self.unknown.insert(name) {
            return;
        }
        let text = self.interner.text(name);
        let mut warning = Diagnostic::warning(format!("there is no {what} called `{text}`")).at(span);
        if self.outer_locals.iter().any(|locals| locals.contains_key(&name)) {
            warning = warning
                .note("a function cannot see the local variables of the code around it")
                .help(format!("hand it over with `method({{ {text} }}, function() {{ ... }})`"));
        } else if self.unknown.len() <= MOST_SUGGESTIONS {
            let own =
                declared.stored.iter().chain(declared.enums.keys()).copied().chain(locals).chain(self.macros.names());
            warning = warning.suggest(text, own.map(|name| self.interner.text(name)).chain(self.environment.names()));
        }
        self.diagnostics.push(warning);
    }
}

//! GML to register bytecode.
//!
//! The compiler does no I/O and knows no game: it is given text, and an [`Environment`] that names the built-ins and
//! assets. It works in three steps:
//!
//! 1. `parse` makes a tree of every unit. All come first, since macros, enums and script functions are global.
//! 2. `names` gives each name its [`Meaning`]. The result, an [`Analysis`], also serves lints and editors.
//! 3. `codegen` generates each function in one walk over its tree.
//!
//! A syntax error stops none of the steps, so one compilation finds the problems of every unit.

mod codegen;
mod first_row;
mod fold;
mod names;
mod parse;
mod pragma;
mod reload;
mod script_functions;
mod walk;

use std::sync::Arc;

use gimlet_bytecode::{Constant, Environment, FunctionId, Predefined, Program};
use gimlet_diagnostics::{Diagnostic, NameAdvice, SourceMap, abridge, has_errors};
use gimlet_syntax::{Interner, Macros, Reader, Symbol};
use rustc_hash::FxHashSet;

pub use gimlet_bytecode::{Unit, UnitKind};
pub use gimlet_syntax::Limits;
pub use names::{
    Access, AnalysedUnit, Analysis, Entity, GlobalFunction, INSTANCE_MEMBERS, Keyword, LanguageName, Meaning, NameUse,
    Occurrence, Role, ScopeId, UnitNames, Variable, VariableId, VariableKind, language_names,
};
pub use reload::{ReloadInitialiser, ReloadState, ReloadVariable};
pub use script_functions::ScriptFunctions;

use names::{Declarations, Globals};
use parse::ParseCache;
use reload::Container;

/// Walks recurse over chains of any length, so they move to a new stack segment when this little stack is left.
const STACK_RED_ZONE: usize = 128 << 10;
const STACK_SEGMENT: usize = 4 << 20;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The configuration that chooses among `#macro Config:NAME`, then its ancestors.
    pub configurations: Vec<String>,
    /// Help for the warning about a name that nothing declares.
    pub name_advice: NameAdvice,
    /// Writing to an array through `[ ]` copies it if it came from another variable, as it did before 2022.
    pub copy_on_write: bool,
    /// Statics count as set only once they all are, as before 2024.11, so a call from among them sets them again.
    pub reentrant_statics: bool,
    /// Strings are as in Studio 1.4: in single or double quotes, over any number of lines, with no escapes.
    pub raw_strings: bool,
    /// The slips that GameMaker let pass before 2.3 are accepted, such as `var a b` and `player.view_xview[0]`.
    pub loose_syntax: bool,
    /// `a[j]` is `a[0, j]`, as before 2.3.
    pub index_in_first_row: bool,
    pub obsolete_names: ObsoleteNames,
    pub limits: Limits,
    pub script_functions: ScriptFunctions,
    /// As before 2.3: the later keywords are ordinary names, and a variable that the game sets hides a built-in constant.
    pub fewer_reserved_words: bool,
    pub audience: Audience,
}

/// What will run the code, which decides how some of it is generated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Interpreter,
    /// The code gives it more to inline, and is slower to interpret for that.
    NativeTier,
    /// The code tells it of each statement, and is slower for that.
    Debugger,
}

/// What a name means if an obsolete built-in has it, and the game sets a variable or declares a method of that name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ObsoleteNames {
    GamesOwn,
    /// The built-in, if the game only ever sets elements, as in `view_xview[0] = 8`.
    #[default]
    GamesOwnUnlessIndexed,
    Builtin,
}

/// The outcome of a compilation that had no errors.
#[derive(Debug)]
pub struct Compiled {
    pub program: Program,
    /// The function for each unit, in order.
    pub units: Vec<FunctionId>,
    /// The code of each `gml_pragma("global", ...)`, to run once after the scripts.
    pub startup: Vec<FunctionId>,
    /// What [`Compiler::recompile`] needs to replace this code.
    pub reload_state: ReloadState,
    /// In the order of the source. Only [`Compiler::recompile`] gives any.
    pub initialisers: Vec<ReloadInitialiser>,
}

/// Compiles for one VM. Later code may use the macros, enums and functions of earlier code.
#[derive(Clone)]
pub struct Compiler {
    options: Options,
    /// Shared with each [`Analysis`], and copied only if one is still alive at the next compilation.
    interner: Arc<Interner>,
    macros: Arc<Macros>,
    declarations: Declarations,
    /// The names that were first declared by a snippet, which is a host's code and no part of the game's files.
    snippet_names: FxHashSet<Symbol>,
    reload_state: ReloadState,
}

/// An analysis, and the rest of what code generation starts from.
struct Resolved {
    analysis: Analysis,
    /// The function for each unit of the analysis.
    unit_ids: Vec<FunctionId>,
    reload_state: ReloadState,
    syntax_problems: Vec<Diagnostic>,
    other_problems: Vec<Diagnostic>,
}

impl Compiler {
    pub fn new(options: Options) -> Self {
        let macros = Arc::new(Macros::new(options.configurations.clone()));
        let (interner, declarations, snippet_names, reload_state) = Default::default();
        Self { options, interner, macros, declarations, snippet_names, reload_state }
    }

    /// A compiler to [`recompile`](Self::recompile) a game with. It knows only what snippets have declared.
    pub fn for_reload(&self, options: Options) -> Self {
        let keep = |name: Symbol| self.snippet_names.contains(&name);
        let macros = Arc::new(self.macros.filtered(options.configurations.clone(), keep));
        let mut compiler = Self { options, macros, ..self.clone() };
        compiler.declarations.retain(keep);
        compiler
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Notes a variable that the host sets, so that reading it is not taken for a mistake.
    pub fn note_variable(&mut self, name: &str) {
        self.declarations.note_member(Arc::make_mut(&mut self.interner).intern(name));
    }

    /// Finds every problem that [`Self::compile`] would, but gives no code and declares nothing for later code.
    ///
    /// After an edit, pass this compiler's `earlier` analysis, and only the units that have changed are parsed and generated.
    /// `sources` must then be [`reopened`](SourceMap::reopened) from those of that analysis, so that equal spans have
    /// equal text.
    pub fn analyse(
        &mut self,
        earlier: Option<Analysis>,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Analysis {
        let (cache, earlier_globals) = earlier.map(|it| (ParseCache::new(it.units, it.macros), it.globals)).unzip();
        let Resolved { mut analysis, unit_ids, mut reload_state, syntax_problems, mut other_problems } =
            self.resolve(cache.unwrap_or_default(), sources, environment, units);
        // Whether a `case` repeats another depends on the values of enums.
        let has_same_enums = earlier_globals.is_some_and(|earlier| earlier.has_same_enums(&analysis.globals));
        for (index, id) in unit_ids.into_iter().enumerate() {
            let known = analysis.units[index].generation_problems.take().filter(|_| has_same_enums);
            let unit = (&analysis.units[index], id);
            let problems = known.unwrap_or_else(|| {
                codegen::problems_in(&analysis, unit, environment, &self.options, &mut reload_state)
            });
            other_problems.extend_from_slice(&problems);
            analysis.units[index].generation_problems = Some(problems);
        }
        diagnostics.extend(in_reading_order(syntax_problems, other_problems));
        analysis
    }

    /// Compiles units together, adding their problems to `diagnostics`. An error gives `None`, and declares nothing.
    pub fn compile(
        &mut self,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Compiled> {
        self.analyse_and_compile(sources, environment, units, diagnostics).1
    }

    /// Like [`Self::compile`], and also gives the analysis, which there is even after an error.
    pub fn analyse_and_compile(
        &mut self,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Analysis, Option<Compiled>) {
        let Resolved { analysis, mut unit_ids, mut reload_state, syntax_problems, mut other_problems } =
            self.resolve(ParseCache::default(), sources, environment, units);
        let (program, initialisers) =
            codegen::generate(&analysis, &unit_ids, environment, &self.options, &mut reload_state, &mut other_problems);
        let problems = in_reading_order(syntax_problems, other_problems);
        let compiled = (!has_errors(&problems)).then(|| {
            if units.iter().all(|unit| unit.kind == UnitKind::Snippet) {
                self.note_snippet_names(&analysis);
            }
            self.macros = Arc::clone(&analysis.macros);
            self.declarations = analysis.globals.declared.clone();
            self.reload_state = reload_state.clone();
            let startup = unit_ids.split_off(units.len());
            Compiled { program, units: unit_ids, startup, reload_state, initialisers }
        });
        diagnostics.extend(problems);
        (analysis, compiled)
    }

    /// Compiles all of a game's code to replace an earlier compilation of it. A function that has the same name, inside
    /// functions of the same names, keeps its id. This compiler should come from [`Self::for_reload`].
    /// It then knows the new code's declarations, as after [`Self::compile`].
    pub fn recompile(
        &mut self,
        earlier: &ReloadState,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Analysis, Option<Compiled>) {
        self.reload_state = earlier.for_next_compilation();
        let first_problem = diagnostics.len();
        loop {
            let mut attempt = self.clone();
            let (analysis, compiled) = attempt.analyse_and_compile(sources, environment, units, diagnostics);
            if !compiled.as_ref().is_some_and(|new| self.reload_state.forget_ambiguous_ids(&new.reload_state)) {
                *self = attempt;
                return (analysis, compiled);
            }
            diagnostics.truncate(first_problem);
        }
    }

    fn note_snippet_names(&mut self, snippets: &Analysis) {
        let known: FxHashSet<_> = self.declarations.names().chain(self.macros.names()).collect();
        let declared = snippets.globals.declared.names().chain(snippets.macros.names());
        self.snippet_names.extend(declared.filter(|name| !known.contains(name)));
    }

    fn resolve(
        &mut self,
        mut cache: ParseCache,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
    ) -> Resolved {
        let (mut syntax_problems, mut other_problems) = (Vec::new(), Vec::new());
        let mut macros = self.macros.reopened();
        let mut reader = Reader {
            sources,
            interner: Arc::make_mut(&mut self.interner),
            macros: &mut macros,
            is_builtin: &|name| {
                environment.resolve(name).is_some_and(|known| !is_asset(&known) && !environment.is_obsolete(name))
            },
            limits: self.options.limits,
            raw_strings: self.options.raw_strings,
            loose_syntax: self.options.loose_syntax,
            diagnostics: &mut syntax_problems,
            fewer_keywords: self.options.fewer_reserved_words && units.iter().any(|it| it.kind != UnitKind::Snippet),
        };
        let mut parsed = parse::units(&mut reader, units, &mut cache);
        let startup = pragma::startup_units(&parsed, sources, reader.interner, reader.diagnostics);
        parsed.extend(parse::units(&mut reader, &startup, &mut cache));
        self.options.script_functions.wrap(&mut parsed, reader.interner, &self.declarations, environment);
        if self.options.index_in_first_row {
            first_row::rewrite(&mut parsed, reader.interner, environment);
        }

        let mut reload_state = self.reload_state.clone();
        let unit_ids: Vec<_> = parsed.iter().map(|it| reload_state.function(Container::Units, &it.unit.name)).collect();
        let (interner, macros) = (Arc::clone(&self.interner), Arc::new(macros));
        let mut analysis = Analysis {
            units: parsed,
            globals: Globals::new(self.declarations.clone(), self.options.obsolete_names),
            interner,
            macros,
        };
        analysis.globals.variables_hide_constants = self.options.fewer_reserved_words;
        analysis.globals.dots_reach_globals = self.options.loose_syntax;
        analysis.resolve(
            sources,
            environment,
            &self.options.name_advice,
            &unit_ids,
            &mut reload_state,
            &mut other_problems,
        );
        Resolved { analysis, unit_ids, reload_state, syntax_problems, other_problems }
    }
}

fn is_asset(known: &Predefined) -> bool {
    matches!(known, Predefined::Constant(Constant::Handle(_)))
}

/// Problems of syntax come first, and then the others by their place.
fn in_reading_order(mut syntax: Vec<Diagnostic>, mut others: Vec<Diagnostic>) -> Vec<Diagnostic> {
    others.sort_by_key(|problem| problem.span);
    syntax.append(&mut others);
    abridge(&mut syntax);
    syntax
}

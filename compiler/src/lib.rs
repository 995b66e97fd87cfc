//! GML to register bytecode.
//!
//! The compiler does no I/O and knows no game: it is given text, and an [`Environment`] that names the built-ins and
//! assets. All units are parsed first, since macros, enums and script functions are global. Each function is then
//! generated in one walk over its tree.

mod edition;
mod enums;
mod fold;
mod function;
mod globals;
mod pragma;
mod survey;
mod tables;
mod walk;

use gimlet_bytecode::{Environment, FunctionId, Predefined, Program};
use gimlet_diagnostics::{Diagnostic, SourceMap, abridge, has_errors};
use gimlet_syntax::ast::{Ast, ExprId};
use gimlet_syntax::{Interner, Macros, Reader, Tokens};

pub use edition::{Addition, Edition, Variable};
pub use gimlet_bytecode::{Unit, UnitKind};
pub use gimlet_syntax::Limits;
pub use globals::{LanguageName, language_names};

use edition::Home;
use function::Context;
use globals::{Declarations, Globals};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The configuration that chooses among `#macro Config:NAME`, then its ancestors.
    pub configurations: Vec<String>,
    /// Writing to an array through `[ ]` copies it if it came from another variable, as it did before 2022.
    pub copy_on_write: bool,
    pub limits: Limits,
}

/// The outcome of a compilation that had no errors.
#[derive(Debug)]
pub struct Compiled {
    pub program: Program,
    /// The function for each unit, in order.
    pub units: Vec<FunctionId>,
    /// The code of each `gml_pragma("global", ...)`, to run once after the scripts.
    pub startup: Vec<FunctionId>,
    /// What [`Compiler::compile_again`] needs to replace this code.
    pub edition: Edition,
    /// In the order of the source. Only [`Compiler::compile_again`] gives any.
    pub additions: Vec<Addition>,
    /// The syntax of each unit, in order. Its symbols are those of [`Compiler::interner`].
    pub trees: Vec<Ast>,
}

/// Compiles for one VM. Later code may use the macros, enums and functions of earlier code.
pub struct Compiler {
    options: Options,
    interner: Interner,
    macros: Macros,
    declarations: Declarations,
}

/// A unit's syntax.
struct Parsed<'a> {
    unit: &'a Unit,
    ast: Ast,
    /// Set if the unit is an expression.
    value: Option<ExprId>,
}

impl Compiler {
    pub fn new(options: Options) -> Self {
        let macros = Macros::new(options.configurations.clone());
        Self { options, interner: Interner::default(), macros, declarations: Declarations::default() }
    }

    pub fn interner(&self) -> &Interner {
        &self.interner
    }

    /// Notes a variable that the host sets, so that reading it is not taken for a mistake.
    pub fn note_variable(&mut self, name: &str) {
        let name = self.interner.intern(name);
        self.declarations.stored.insert(name);
        self.declarations.members.insert(name);
    }

    /// Compiles units together, adding their problems to `diagnostics`. An error gives `None`, and declares nothing.
    pub fn compile(
        &mut self,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Compiled> {
        let mut problems = Vec::new();
        let compiled = self.compile_units(sources, environment, units, &mut problems);
        abridge(&mut problems);
        diagnostics.append(&mut problems);
        compiled
    }

    /// `diagnostics` starts empty.
    fn compile_units(
        &mut self,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Compiled> {
        let mut macros = self.macros.reopened();
        let is_builtin = |name: &str| environment.resolve(name).is_some_and(|known| !is_asset(&known));
        let (interner, limits) = (&mut self.interner, self.options.limits);
        let mut reader =
            Reader { sources, interner, macros: &mut macros, is_builtin: &is_builtin, limits, diagnostics };
        let mut parsed = parse(&mut reader, units);
        let startup = pragma::startup_units(&parsed, sources, reader.interner, reader.diagnostics);
        parsed.extend(parse(&mut reader, &startup));
        // A tree that was repaired has gaps, which would only lead to false reports.
        if has_errors(diagnostics) {
            return None;
        }

        let mut declarations = self.declarations.clone();
        let mut ids: Vec<_> =
            parsed.iter().map(|parsed| declarations.edition.function(Home::Unit, &parsed.unit.name)).collect();
        let globals = Globals::gather(declarations, &parsed, &ids, &self.interner, environment, diagnostics);
        let mut context = Context::new(globals, &self.interner, &macros, environment, &self.options, diagnostics);
        for (parsed, &id) in parsed.iter().zip(&ids) {
            function::compile_unit(&mut context, parsed, id);
        }
        let additions = std::mem::take(&mut context.additions);
        let (program, declarations) = context.finish();
        if has_errors(diagnostics) {
            return None;
        }
        (self.macros, self.declarations) = (macros, declarations);
        let startup = ids.split_off(units.len());
        let trees = parsed.into_iter().take(units.len()).map(|parsed| parsed.ast).collect();
        Some(Compiled { trees, program, units: ids, startup, edition: self.declarations.edition.clone(), additions })
    }

    /// Compiles all of a game's code to replace an earlier edition of it. A function that has the same name, inside
    /// functions of the same names, keeps its id. Nothing else is carried over, so this compiler should be new.
    pub fn compile_again(
        &mut self,
        earlier: &Edition,
        sources: &SourceMap,
        environment: &dyn Environment,
        units: &[Unit],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Compiled> {
        let (macros, mut declarations) = (self.macros.clone(), self.declarations.clone());
        declarations.edition = earlier.next();
        let first_problem = diagnostics.len();
        loop {
            (self.macros, self.declarations) = (macros.clone(), declarations.clone());
            let compiled = self.compile(sources, environment, units, diagnostics)?;
            if !declarations.edition.forget_reshuffled(&compiled.edition) {
                return Some(compiled);
            }
            diagnostics.truncate(first_problem);
        }
    }
}

fn is_asset(known: &Predefined) -> bool {
    matches!(known, Predefined::Constant(gimlet_bytecode::Constant::Handle(_)))
}

fn parse<'a>(reader: &mut Reader<'_>, units: &'a [Unit]) -> Vec<Parsed<'a>> {
    // Macros must all be known before anything is parsed. Other units wait, so that their tokens take turns in memory.
    let lexed: Vec<_> =
        units.iter().map(|unit| reader.may_declare_macros(unit.span).then(|| lex(reader, unit))).collect();
    let parse_unit = |(unit, tokens): (&'a Unit, Option<Tokens>)| {
        let tokens = tokens.unwrap_or_else(|| lex(reader, unit));
        match unit.kind {
            UnitKind::Script | UnitKind::Snippet | UnitKind::Event => {
                Parsed { unit, ast: reader.parse(tokens), value: None }
            }
            UnitKind::Expression => {
                let (ast, value) = reader.parse_expression(tokens);
                Parsed { unit, ast, value: Some(value) }
            }
        }
    };
    units.iter().zip(lexed).map(parse_unit).collect()
}

fn lex(reader: &mut Reader<'_>, unit: &Unit) -> Tokens {
    let mut tokens = reader.lex(unit.span);
    if unit.kind == UnitKind::Script {
        tokens.name = Some(reader.interner.intern(&format!("gml_GlobalScript_{}", unit.name)));
    }
    tokens
}

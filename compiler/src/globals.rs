//! What each name means where no local variable hides it.

use gimlet_bytecode::{Environment, FunctionId, NativeId, Predefined};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::ast::{self, Ast, ExprId, ExprKind, StmtKind};
use gimlet_syntax::{Interner, Symbol};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::edition::{Edition, Home};
use crate::enums::EnumMembers;
use crate::{Parsed, UnitKind, walk};

/// The names that the compiler handles itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    This,
    Other,
    Global,
    Arguments,
    Argument(u16),
    ArgumentCount,
    FunctionName,
}

const NUMBERED_ARGUMENTS: u16 = 16;

/// The built-in variables that every instance holds as ordinary members.
const INSTANCE_MEMBERS: [&str; 3] = ["x", "y", "id"];

impl Keyword {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "self" => Self::This,
            "other" => Self::Other,
            "global" => Self::Global,
            "argument" => Self::Arguments,
            "argument_count" => Self::ArgumentCount,
            "_GMFUNCTION_" => Self::FunctionName,
            _ => {
                Self::Argument(name.strip_prefix("argument")?.parse().ok().filter(|&index| index < NUMBERED_ARGUMENTS)?)
            }
        })
    }
}

/// A name that GameMaker counts as a built-in and Gimlet as part of the language.
#[derive(Clone, Debug)]
pub struct LanguageName {
    pub name: String,
    /// `function`, `variable` or `constant`.
    pub kind: &'static str,
}

pub fn language_names() -> Vec<LanguageName> {
    let named = [
        ("function", &["nameof"][..]),
        ("constant", &["self", "other", "global", "_GMLINE_", "_GMFILE_", "_GMFUNCTION_"]),
        ("variable", &["argument", "argument_count"]),
        ("variable", &INSTANCE_MEMBERS),
    ];
    let named = named.into_iter().flat_map(|(kind, names)| names.iter().map(move |&name| (name.to_owned(), kind)));
    let numbered = (0..NUMBERED_ARGUMENTS).map(|index| (format!("argument{index}"), "variable"));
    named.chain(numbered).map(|(name, kind)| LanguageName { name, kind }).collect()
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Meaning {
    Keyword(Keyword),
    Function(GlobalFunction),
    GlobalVariable,
    Predefined(Predefined),
    /// A variable of `self`.
    #[default]
    Member,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GlobalFunction {
    pub(crate) id: FunctionId,
    pub(crate) is_constructor: bool,
}

/// What code has declared for all code. It lasts from one compilation to the next.
#[derive(Clone, Default)]
pub(crate) struct Declarations {
    pub(crate) edition: Edition,
    pub(crate) functions: IndexMap<Symbol, GlobalFunction, FxBuildHasher>,
    pub(crate) enums: IndexMap<Symbol, EnumMembers, FxBuildHasher>,
    global_variables: FxHashSet<Symbol>,
    /// Every name that something might store a variable under. Reading any other must be a mistake.
    pub(crate) stored: FxHashSet<Symbol>,
    /// The names that are certainly variables of some instance or struct. A game that has one with the name of a
    /// built-in function is older than that function.
    pub(crate) members: FxHashSet<Symbol>,
}

pub(crate) struct Globals {
    pub(crate) declared: Declarations,
    /// By symbol.
    meanings: Vec<Meaning>,
    /// The built-in functions in use that a host has replaced, or added.
    of_host: FxHashSet<NativeId>,
}

impl Globals {
    pub(crate) fn gather(
        declared: Declarations,
        units: &[Parsed<'_>],
        ids: &[FunctionId],
        interner: &Interner,
        environment: &dyn Environment,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut globals = Self { declared, meanings: Vec::new(), of_host: FxHashSet::default() };
        let trees = || units.iter().map(|parsed| &parsed.ast);
        let (mut assigned, mut is_used) = (FxHashSet::default(), vec![false; interner.symbols().len()]);
        for ast in trees() {
            let mut assigned_here = FxHashSet::default();
            globals.note_names(ast, &mut assigned_here, &mut is_used);
            globals.declared.members.extend(assigned_here.difference(&local_names(ast)));
            assigned.extend(assigned_here);
            globals.declared.global_variables.extend(ast.globalvars.iter().map(|name| name.symbol));
        }
        globals.declared.stored.extend(&assigned);
        globals.declared.stored.extend(INSTANCE_MEMBERS.iter().filter_map(|name| interner.get(name)));
        globals.declare_functions(units, interner, diagnostics);

        let scripts = units.iter().zip(ids).filter(|(parsed, _)| parsed.unit.kind == UnitKind::Script);
        let scripts =
            scripts.filter_map(|(parsed, &id)| Some((interner.get(&parsed.unit.name)?, (id, &parsed.ast)))).collect();
        let resolver = Resolver { declared: &globals.declared, interner, environment, assigned, scripts };
        let meaning = |(name, is_used)| if is_used { resolver.meaning(name) } else { Meaning::Member };
        globals.meanings = interner.symbols().zip(is_used).map(meaning).collect();
        let natives = globals.meanings.iter().filter_map(|meaning| match *meaning {
            Meaning::Predefined(Predefined::Function(native, _)) => Some(native),
            _ => None,
        });
        globals.of_host = natives.filter(|&native| !environment.is_standard(native)).collect();
        if globals.meanings.iter().any(|meaning| matches!(meaning, Meaning::Predefined(Predefined::Lacking(_)))) {
            trees().for_each(|ast| globals.import_builtin_enums(ast, interner, environment));
        }
        globals.declare_enums(trees(), interner, diagnostics);
        globals
    }

    pub(crate) fn meaning(&self, name: Symbol) -> &Meaning {
        self.meanings.get(name.index()).unwrap_or(&Meaning::Member)
    }

    pub(crate) fn is_standard_function(&self, name: Symbol) -> bool {
        matches!(self.meaning(name), Meaning::Predefined(Predefined::Function(native, _)) if !self.of_host.contains(native))
    }

    /// Adds the bare names that are assigned to `assigned`, and all other names that are stored under to `stored`.
    /// `is_used` marks, by symbol, those that need a meaning.
    fn note_names(&mut self, ast: &Ast, assigned: &mut FxHashSet<Symbol>, is_used: &mut [bool]) {
        let stored = &mut self.declared.stored;
        for (_, statement) in ast.stmts.iter() {
            match statement.kind {
                StmtKind::Assign { target, op: None, .. } => match ast[indexed_root(ast, target)].kind {
                    ExprKind::Name(name) => _ = assigned.insert(name),
                    ExprKind::Member { name, .. } => _ = stored.insert(name.symbol),
                    _ => {}
                },
                StmtKind::Static(variables) => {
                    stored.extend(ast[variables].iter().map(|variable| variable.name.symbol))
                }
                StmtKind::Function(id) => stored.extend(ast[id].name.map(|name| name.symbol)),
                _ => {}
            }
        }
        for (_, expression) in ast.exprs.iter() {
            match expression.kind {
                ExprKind::Name(symbol) | ExprKind::Member { name: ast::Name { symbol, .. }, .. } => {
                    is_used[symbol.index()] = true;
                }
                ExprKind::String(text) => _ = stored.insert(text),
                ExprKind::Struct(fields) => stored.extend(ast[fields].iter().map(|field| field.name.symbol)),
                _ => {}
            }
        }
    }

    fn declare_functions(&mut self, units: &[Parsed<'_>], interner: &Interner, diagnostics: &mut Vec<Diagnostic>) {
        let mut places = FxHashMap::default();
        let scripts = units.iter().filter(|parsed| parsed.unit.kind.has_global_functions());
        for ast in scripts.map(|parsed| &parsed.ast) {
            for statement in walk::statements(ast, &ast[ast.body]) {
                let StmtKind::Function(function) = statement.kind else { continue };
                let ast::Function { name: Some(name), is_constructor, .. } = ast[function] else { continue };
                diagnostics.extend(declared_twice(&mut places, name, "function", interner));
                let known = self.declared.functions.get(&name.symbol).map(|known| known.id);
                let id =
                    known.unwrap_or_else(|| self.declared.edition.function(Home::Global, interner.text(name.symbol)));
                self.declared.functions.insert(name.symbol, GlobalFunction { id, is_constructor });
            }
        }
    }
}

struct Resolver<'a> {
    declared: &'a Declarations,
    interner: &'a Interner,
    environment: &'a dyn Environment,
    assigned: FxHashSet<Symbol>,
    scripts: FxHashMap<Symbol, (FunctionId, &'a Ast)>,
}

impl Resolver<'_> {
    fn meaning(&self, name: Symbol) -> Meaning {
        let text = self.interner.text(name);
        if let Some(keyword) = Keyword::named(text) {
            return Meaning::Keyword(keyword);
        }
        if let Some(&function) = self.declared.functions.get(&name) {
            return Meaning::Function(function);
        }
        if self.declared.global_variables.contains(&name) {
            return Meaning::GlobalVariable;
        }
        match (self.environment.resolve(text), self.scripts.get(&name)) {
            _ if INSTANCE_MEMBERS.contains(&text) => Meaning::Member,
            (Some(Predefined::Function(..) | Predefined::Lacking(_)), Some(&(id, ast))) if self.is_function(ast) => {
                Meaning::Function(GlobalFunction { id, is_constructor: false })
            }
            (Some(Predefined::Lacking(_)), _) if self.declared.members.contains(&name) && !is_physics(text) => {
                Meaning::Member
            }
            (Some(predefined), _) => Meaning::Predefined(predefined),
            (None, Some(&(id, _))) if !self.assigned.contains(&name) => {
                Meaning::Function(GlobalFunction { id, is_constructor: false })
            }
            (None, _) => Meaning::Member,
        }
    }

    /// Whether a script is itself a function, in the style from before GameMaker 2.3: it takes arguments.
    fn is_function(&self, script: &Ast) -> bool {
        let is_argument = |kind: &ExprKind| {
            matches!(*kind, ExprKind::Name(name)
                if matches!(Keyword::named(self.interner.text(name)), Some(Keyword::Arguments | Keyword::Argument(_))))
        };
        script.functions.iter().next().is_none()
            && script.exprs.iter().any(|(_, expression)| is_argument(&expression.kind))
    }
}

/// The variables of physics are older than any game, so one that sets them expects them to act.
fn is_physics(name: &str) -> bool {
    name.starts_with("phy_")
}

/// Every name that is a local variable, a static variable or a parameter somewhere in a tree.
fn local_names(ast: &Ast) -> FxHashSet<Symbol> {
    let variables = ast.stmts.iter().flat_map(|(_, statement)| match statement.kind {
        StmtKind::Var(variables) | StmtKind::Static(variables) => &ast[variables],
        _ => &[],
    });
    let parameters = ast.functions.iter().flat_map(|(_, function)| &ast[function.parameters]);
    variables.chain(parameters).map(|variable| variable.name.symbol).collect()
}

/// The `a` of `a[i][j]`.
pub(crate) fn indexed_root(ast: &Ast, mut target: ExprId) -> ExprId {
    while let ExprKind::Index { object, accessor: ast::Accessor::Array(_) | ast::Accessor::ArrayInPlace(_) } =
        ast[target].kind
    {
        target = object;
    }
    target
}

pub(crate) fn declared_twice(
    places: &mut FxHashMap<Symbol, Span>,
    name: ast::Name,
    what: &str,
    interner: &Interner,
) -> Option<Diagnostic> {
    let earlier = places.insert(name.symbol, name.span)?;
    let error = Diagnostic::error(format!("the {what} `{}` is declared twice", interner.text(name.symbol)));
    Some(error.at(name.span).related(earlier, "it is first declared here"))
}

//! What a unit of code names, sets and calls.

use gimlet_compiler::{Access, AnalysedUnit, Meaning, NameUse, UnitKind};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::{ExprId, ExprKind, StmtKind};
use gimlet_syntax::{Interner, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Facts<'a> {
    pub unit: &'a AnalysedUnit,
    /// Every bare name that is not a local or static variable.
    pub names: FxHashSet<Symbol>,
    /// Where it first assigns each variable of its own `self`.
    pub sets: FxHashMap<Symbol, Span>,
    /// The variables that it may set on any instance: by a dot, a struct or a string, or in a `with` or a function.
    pub may_set: FxHashSet<Symbol>,
    /// The names by which its code can be called.
    pub functions: Vec<Symbol>,
    /// The names that it passes to `instance_create_layer` and the like.
    pub created: Vec<Symbol>,
    /// Whether it may run the parent's event.
    pub may_inherit: bool,
}

impl<'a> Facts<'a> {
    pub fn of(unit: &'a AnalysedUnit, interner: &Interner) -> Self {
        let (names, sets, may_set, functions, created) = Default::default();
        let mut facts = Self { unit, names, sets, may_set, functions, created, may_inherit: false };
        unit.names.uses().iter().for_each(|name| facts.note_use(name, interner));
        facts.note_literals();
        facts.note_functions();
        if unit.unit.kind == UnitKind::Script {
            facts.functions.extend(interner.get(&unit.unit.name));
            facts.may_set.extend(facts.sets.keys());
        }
        let mut inheriting = ["event_inherited", "event_perform_object"].into_iter().filter_map(|it| interner.get(it));
        facts.may_inherit = unit.has_syntax_errors() || inheriting.any(|name| facts.names.contains(&name));
        facts
    }

    /// The bare names outside any `with` or function, in order, with their meanings and places.
    pub fn own_uses(&self) -> impl Iterator<Item = (Symbol, Meaning, Span)> {
        let AnalysedUnit { ast, names, .. } = self.unit;
        let own = names.uses().iter().filter(|name| name.has_units_self() && !name.is_after_dot);
        own.map(|name| (name.symbol, names.meaning(name.expression), name.span(ast)))
    }

    /// Each call of a built-in function, with its arguments.
    pub fn builtin_calls(&self) -> impl Iterator<Item = (Symbol, &'a [ExprId])> {
        let unit = self.unit;
        let is_builtin =
            move |it: &&NameUse| matches!(unit.names.meaning(it.expression), Meaning::BuiltinFunction { .. });
        unit.names.uses().iter().filter(is_builtin).filter_map(move |it| Some((it.symbol, arguments(it, unit)?)))
    }

    fn note_use(&mut self, name: &NameUse, interner: &Interner) {
        let AnalysedUnit { ast, names, .. } = self.unit;
        let meaning = names.meaning(name.expression);
        if matches!(meaning, Meaning::Local(_) | Meaning::Static(_)) {
            return;
        }
        if !name.is_after_dot {
            self.names.insert(name.symbol);
        }
        if name.access == Access::Write && matches!(meaning, Meaning::Member | Meaning::BuiltinVariable(_)) {
            if name.has_units_self() && !name.is_after_dot {
                self.sets.entry(name.symbol).or_insert(name.span(ast));
            } else {
                self.may_set.insert(name.symbol);
            }
        }
        if let Some(arguments) = arguments(name, self.unit)
            && interner.text(name.symbol).starts_with("instance_create")
        {
            self.created.extend(arguments.iter().filter_map(|&argument| match ast[argument].kind {
                ExprKind::Name(object) => Some(object),
                _ => None,
            }));
        }
    }

    fn note_literals(&mut self) {
        let ast = &self.unit.ast;
        for (_, expression) in ast.exprs.iter() {
            match expression.kind {
                ExprKind::String(text) => _ = self.may_set.insert(text),
                ExprKind::Struct(fields) => self.may_set.extend(ast[fields].iter().map(|field| field.name.symbol)),
                _ => {}
            }
        }
    }

    fn note_functions(&mut self) {
        let ast = &self.unit.ast;
        for (_, statement) in ast.stmts.iter() {
            if let StmtKind::Function(function) = statement.kind
                && let Some(name) = ast[function].name
            {
                self.functions.push(name.symbol);
                self.sets.insert(name.symbol, name.span);
            }
        }
    }
}

/// The arguments that a name is called with.
fn arguments<'a>(name: &NameUse, unit: &'a AnalysedUnit) -> Option<&'a [ExprId]> {
    let Access::Call(call) = name.access else { return None };
    if let ExprKind::Call { arguments, .. } = unit.ast[call].kind { Some(&unit.ast[arguments]) } else { None }
}

//! What a unit of code names, sets and calls.

use std::cmp::Reverse;

use gimlet_bytecode::{Unit, UnitKind};
use gimlet_diagnostics::Span;
use gimlet_syntax::Interner;
use gimlet_syntax::ast::{Ast, ExprId, ExprKind, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Facts<'a> {
    /// Every bare name.
    pub names: FxHashSet<&'a str>,
    /// The bare names that are not local, outside any `with` or function, in order.
    pub own_names: Vec<(&'a str, Span)>,
    /// Where it first assigns each variable of its own `self`.
    pub sets: FxHashMap<&'a str, Span>,
    /// The variables that it may set on any instance: by a dot, a struct or a string, or in a `with` or a function.
    pub may_set: FxHashSet<&'a str>,
    /// The names by which its code can be called.
    pub functions: Vec<&'a str>,
    /// The names that it passes to `instance_create_layer` and its kin.
    pub created: FxHashSet<&'a str>,
    /// What it declares with `globalvar`.
    pub globals: FxHashSet<&'a str>,
    pub strings: Vec<(&'a str, Span)>,
    pub calls: Vec<Call<'a>>,
}

/// A call to a function by its bare name.
pub(super) struct Call<'a> {
    pub name: &'a str,
    /// Each argument, if it is a literal string.
    pub strings: Vec<Option<(&'a str, Span)>>,
}

impl Facts<'_> {
    /// Whether it may run the parent's event.
    pub fn inherits(&self) -> bool {
        ["event_inherited", "event_perform_object"].iter().any(|&name| self.names.contains(name))
    }
}

pub(super) fn gather<'a>(units: &'a [Unit], trees: &'a [Ast], interner: &'a Interner) -> FxHashMap<Span, Facts<'a>> {
    let mut all = FxHashMap::default();
    for (unit, ast) in units.iter().zip(trees) {
        let mut facts = Tree::new(ast, interner).facts();
        if unit.kind == UnitKind::Script {
            facts.functions.push(&unit.name);
            facts.may_set.extend(facts.sets.keys());
        }
        all.insert(unit.span, facts);
    }
    all
}

struct Tree<'a> {
    ast: &'a Ast,
    interner: &'a Interner,
    /// Where `self` may be something else, in order and with none inside another.
    elsewhere: Vec<Span>,
    locals: FxHashSet<&'a str>,
}

impl<'a> Tree<'a> {
    fn new(ast: &'a Ast, interner: &'a Interner) -> Self {
        let mut elsewhere: Vec<_> = ast.functions.iter().map(|(_, function)| function.span).collect();
        let mut locals = FxHashSet::default();
        for (_, statement) in ast.stmts.iter() {
            match statement.kind {
                StmtKind::With { body, .. } => elsewhere.push(ast[body].span),
                StmtKind::Var(declared) => {
                    locals.extend(ast[declared].iter().map(|local| interner.text(local.name.symbol)))
                }
                _ => {}
            }
        }
        elsewhere.sort_by_key(|span| (span.file, span.start, Reverse(span.end)));
        elsewhere.dedup_by(|inner, outer| inner.file == outer.file && inner.end <= outer.end);
        Self { ast, interner, elsewhere, locals }
    }

    fn facts(&self) -> Facts<'a> {
        let mut facts = Facts::default();
        self.ast.exprs.iter().for_each(|(id, _)| self.note_expression(id, &mut facts));
        for (_, statement) in self.ast.stmts.iter() {
            match statement.kind {
                StmtKind::Assign { target, op: None, .. } => self.note_assignment(target, &mut facts),
                StmtKind::Function(function) => {
                    let Some(name) = self.ast[function].name else { continue };
                    facts.functions.push(self.interner.text(name.symbol));
                    facts.sets.insert(self.interner.text(name.symbol), name.span);
                }
                _ => {}
            }
        }
        facts.globals.extend(self.ast.globalvars.iter().map(|name| self.interner.text(name.symbol)));
        facts.own_names.sort_by_key(|&(_, span)| span);
        facts
    }

    fn note_expression(&self, id: ExprId, facts: &mut Facts<'a>) {
        let span = self.ast[id].span;
        if let Some(name) = self.name(id) {
            facts.names.insert(name);
            facts.own_names.extend(self.is_own(name, span).then_some((name, span)));
        }
        if let Some(string) = self.string(id) {
            facts.may_set.insert(string.0);
            facts.strings.push(string);
        }
        match self.ast[id].kind {
            ExprKind::Struct(fields) => {
                facts.may_set.extend(self.ast[fields].iter().map(|field| self.interner.text(field.name.symbol)));
            }
            ExprKind::Call { callee, arguments } => {
                let Some(name) = self.name(callee) else { return };
                let arguments = &self.ast[arguments];
                if name.starts_with("instance_create") {
                    facts.created.extend(arguments.iter().filter_map(|&argument| self.name(argument)));
                }
                let strings = arguments.iter().map(|&argument| self.string(argument)).collect();
                facts.calls.push(Call { name, strings });
            }
            _ => {}
        }
    }

    fn note_assignment(&self, mut target: ExprId, facts: &mut Facts<'a>) {
        while let ExprKind::Index { object, .. } = self.ast[target].kind {
            target = object;
        }
        let span = self.ast[target].span;
        let name = match self.ast[target].kind {
            ExprKind::Name(name) if self.is_own(self.interner.text(name), span) => {
                facts.sets.entry(self.interner.text(name)).or_insert(span);
                return;
            }
            ExprKind::Name(name) => name,
            ExprKind::Member { name, .. } => name.symbol,
            _ => return,
        };
        facts.may_set.insert(self.interner.text(name));
    }

    fn is_own(&self, name: &str, place: Span) -> bool {
        let holds_it = |outer: &Span| outer.file == place.file && outer.range().contains(&place.range().start);
        let before = self.elsewhere.partition_point(|outer| (outer.file, outer.start) <= (place.file, place.start));
        !self.locals.contains(name) && !self.elsewhere[..before].last().is_some_and(holds_it)
    }

    fn name(&self, id: ExprId) -> Option<&'a str> {
        let ExprKind::Name(name) = self.ast[id].kind else { return None };
        Some(self.interner.text(name))
    }

    fn string(&self, id: ExprId) -> Option<(&'a str, Span)> {
        let ExprKind::String(text) = self.ast[id].kind else { return None };
        Some((self.interner.text(text), self.ast[id].span))
    }
}

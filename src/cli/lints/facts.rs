//! What a unit of code names, sets and calls.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use gimlet_bytecode::UnitKind;
use gimlet_diagnostics::Span;
use gimlet_project::Project;
use gimlet_syntax::ast::{Ast, ExprId, ExprKind, StmtKind};
use gimlet_syntax::{Interner, Macros, Reader};

use crate::session::Session;

#[derive(Default)]
pub(super) struct Facts {
    /// Every bare name.
    pub names: HashSet<String>,
    /// The bare names that are not local, outside any `with` or function, in order.
    pub own_names: Vec<(String, Span)>,
    /// Where it first assigns each variable of its own `self`.
    pub sets: HashMap<String, Span>,
    /// The variables that it may set on any instance: by a dot, a struct or a string, or in a `with` or a function.
    pub may_set: HashSet<String>,
    /// The names by which its code can be called.
    pub functions: Vec<String>,
    /// The names that it passes to `instance_create_layer` and its kin.
    pub created: HashSet<String>,
    /// What it declares with `globalvar`.
    pub globals: HashSet<String>,
    pub strings: Vec<(String, Span)>,
    pub calls: Vec<Call>,
}

/// A call to a function by its bare name.
pub(super) struct Call {
    pub name: String,
    /// Each argument, if it is a literal string.
    pub strings: Vec<Option<(String, Span)>>,
}

impl Facts {
    /// Whether it may run the parent's event.
    pub fn inherits(&self) -> bool {
        ["event_inherited", "event_perform_object"].iter().any(|&name| self.names.contains(name))
    }
}

pub(super) fn gather(project: &Project, session: &Session) -> HashMap<Span, Facts> {
    let mut reader = Reader {
        sources: &project.sources,
        interner: &mut Interner::default(),
        macros: &mut Macros::new(project.configurations.clone()),
        is_builtin: &|name| session.vm.library().native_named(name).is_some(),
        limits: crate::session::source_limits(project),
        // The compiler has reported these.
        diagnostics: &mut Vec::new(),
    };
    let lexed: Vec<_> = session.game.units().iter().map(|unit| (unit, reader.lex(unit.span))).collect();
    let mut all = HashMap::new();
    for (unit, tokens) in lexed {
        let ast = match unit.kind {
            UnitKind::Expression => reader.parse_expression(tokens).0,
            UnitKind::Script | UnitKind::Snippet | UnitKind::Event => reader.parse(tokens),
        };
        let mut facts = Tree::new(&ast, reader.interner).facts();
        if unit.kind == UnitKind::Script {
            facts.functions.push(unit.name.clone());
            facts.may_set.extend(facts.sets.keys().cloned());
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
    locals: HashSet<&'a str>,
}

impl<'a> Tree<'a> {
    fn new(ast: &'a Ast, interner: &'a Interner) -> Self {
        let mut elsewhere: Vec<_> = ast.functions.iter().map(|(_, function)| function.span).collect();
        let mut locals = HashSet::new();
        for (_, statement) in ast.stmts.iter() {
            match &statement.kind {
                StmtKind::With { body, .. } => elsewhere.push(ast[*body].span),
                StmtKind::Var(declared) => locals.extend(declared.iter().map(|local| interner.text(local.name.symbol))),
                _ => {}
            }
        }
        elsewhere.sort_by_key(|span| (span.file, span.start, Reverse(span.end)));
        elsewhere.dedup_by(|inner, outer| inner.file == outer.file && inner.end <= outer.end);
        Self { ast, interner, elsewhere, locals }
    }

    fn facts(&self) -> Facts {
        let mut facts = Facts::default();
        self.ast.exprs.iter().for_each(|(id, _)| self.note_expression(id, &mut facts));
        for (_, statement) in self.ast.stmts.iter() {
            match statement.kind {
                StmtKind::Assign { target, op: None, .. } => self.note_assignment(target, &mut facts),
                StmtKind::Function(function) => {
                    let Some(name) = self.ast[function].name else { continue };
                    facts.functions.push(self.interner.text(name.symbol).to_owned());
                    facts.sets.insert(self.interner.text(name.symbol).to_owned(), name.span);
                }
                _ => {}
            }
        }
        facts.globals.extend(self.ast.globalvars.iter().map(|name| self.interner.text(name.symbol).to_owned()));
        facts.own_names.sort_by_key(|&(_, span)| span);
        facts
    }

    fn note_expression(&self, id: ExprId, facts: &mut Facts) {
        let span = self.ast[id].span;
        if let Some(name) = self.name(id) {
            facts.names.insert(name.to_owned());
            facts.own_names.extend(self.is_own(name, span).then(|| (name.to_owned(), span)));
        }
        if let Some(string) = self.string(id) {
            facts.may_set.insert(string.0.clone());
            facts.strings.push(string);
        }
        match &self.ast[id].kind {
            ExprKind::Struct(fields) => {
                facts.may_set.extend(fields.iter().map(|field| self.interner.text(field.name.symbol).to_owned()));
            }
            ExprKind::Call { callee, arguments } => {
                let Some(name) = self.name(*callee) else { return };
                if name.starts_with("instance_create") {
                    facts.created.extend(arguments.iter().filter_map(|&argument| self.name(argument)).map(Into::into));
                }
                let strings = arguments.iter().map(|&argument| self.string(argument)).collect();
                facts.calls.push(Call { name: name.to_owned(), strings });
            }
            _ => {}
        }
    }

    fn note_assignment(&self, mut target: ExprId, facts: &mut Facts) {
        while let ExprKind::Index { object, .. } = self.ast[target].kind {
            target = object;
        }
        let span = self.ast[target].span;
        let name = match self.ast[target].kind {
            ExprKind::Name(name) if self.is_own(self.interner.text(name), span) => {
                facts.sets.entry(self.interner.text(name).to_owned()).or_insert(span);
                return;
            }
            ExprKind::Name(name) => name,
            ExprKind::Member { name, .. } => name.symbol,
            _ => return,
        };
        facts.may_set.insert(self.interner.text(name).to_owned());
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

    fn string(&self, id: ExprId) -> Option<(String, Span)> {
        let ExprKind::String(text) = self.ast[id].kind else { return None };
        Some((self.interner.text(text).to_owned(), self.ast[id].span))
    }
}

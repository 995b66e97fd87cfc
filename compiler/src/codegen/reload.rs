//! Functions of one statement, which give a running game the variables that an edit has added.

use std::collections::BTreeSet;

use gimlet_bytecode::FunctionKind;
use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{Declarator, ExprId, ExprKind, StmtId, StmtKind};
use rustc_hash::FxHashMap;

use super::Generator;
use crate::names::{AnalysedUnit, Keyword, Meaning, ScopeId};
use crate::reload::{Container, ReloadInitialiser, ReloadVariable};
use crate::walk;

impl Generator<'_, '_> {
    /// Generates an initialiser for each statement of a unit's top level that sets a new variable.
    pub(super) fn initialise_new_variables(&mut self, body: &[StmtId]) {
        let set: Vec<_> = body.iter().map(|&statement| self.variables_set_by(statement)).collect();
        let new = self.context.reload_state.record_variables(self.id, set.iter().flatten().cloned().collect());
        if new.is_empty() {
            return;
        }
        let locals = TopLevelLocals::new(self.unit, body);
        for (index, mut variables) in set.into_iter().enumerate() {
            variables.retain(|variable| new.contains(variable));
            if !variables.is_empty() {
                let statements = locals.statement_with_dependencies(index);
                self.initialiser(variables, self.ast[body[index]].span, |generator| generator.statements(&statements));
            }
        }
    }

    /// Generates an initialiser for each new static variable of a function that may already have been called.
    pub(super) fn initialise_new_statics(&mut self) {
        let named = |it: &Declarator| (ReloadVariable::Static(self.text(it.name.symbol).to_owned()), *it);
        let declared: Vec<_> = self.scope().statics.iter().map(named).collect();
        let state = &mut *self.context.reload_state;
        let new = state.record_variables(self.id, declared.iter().map(|(variable, _)| variable.clone()).collect());
        if !state.existed_before(self.id) {
            return;
        }
        for (variable, declarator) in declared.into_iter().filter(|(variable, _)| new.contains(variable)) {
            self.initialiser(vec![variable], declarator.name.span, |generator| {
                generator.is_in_static = true;
                generator.initialise_static(&declarator);
            });
        }
    }

    fn initialiser(
        &mut self,
        variables: Vec<ReloadVariable>,
        span: Span,
        generate: impl FnOnce(&mut Generator<'_, '_>),
    ) {
        let (owner, problems) = (self.id, self.context.diagnostics.len());
        let function = self.context.reload_state.function(Container::Function(owner), "an added statement");
        let (unit, event_functions, name) = (self.unit, self.event_functions, self.name.clone());
        // It is generated under its owner's id, so that it shares that one's statics.
        let mut generator = Generator::new(self.context, unit, event_functions, self.scope_id, owner, name, span);
        generator.methods = std::mem::take(&mut self.methods);
        generator.reserve_variables(self.parameters.into(), span);
        generate(&mut generator);
        self.methods = std::mem::take(&mut generator.methods);
        generator.id = function;
        generator.finish(FunctionKind::Unit, span);
        // Any problem with the statement was reported when its owner was generated.
        self.context.diagnostics.truncate(problems);
        self.context.initialisers.push(ReloadInitialiser { owner, variables, function });
    }

    fn variables_set_by(&self, statement: StmtId) -> Vec<ReloadVariable> {
        let set = walk::statements(self.ast, &[statement]).filter_map(|statement| match statement.kind {
            StmtKind::Assign { target, op: None, .. } => self.variable_at(walk::indexed_root(self.ast, target)),
            StmtKind::Function(function) if !self.declares_global_functions() => {
                Some(ReloadVariable::Own(self.text(self.ast[function].name?.symbol).to_owned()))
            }
            _ => None,
        });
        set.collect()
    }

    fn variable_at(&self, target: ExprId) -> Option<ReloadVariable> {
        let (name, is_of_self) = match self.ast[target].kind {
            ExprKind::Name(name) => (name, true),
            ExprKind::Member { object, name } => (name.symbol, self.meaning(object) == Meaning::Keyword(Keyword::This)),
            _ => return None,
        };
        match self.meaning(target) {
            Meaning::Member if is_of_self => Some(ReloadVariable::Own(self.text(name).to_owned())),
            Meaning::GlobalVariable => Some(ReloadVariable::Global(self.text(name).to_owned())),
            _ => None,
        }
    }
}

/// Where the top level of a unit declares and uses its local variables.
struct TopLevelLocals<'a> {
    unit: &'a AnalysedUnit,
    body: &'a [StmtId],
    /// The offset of each use, sorted.
    uses: Vec<(u32, Symbol)>,
    /// For each name, the positions in `body` of the `var` statements that declare it, sorted.
    declarations: FxHashMap<Symbol, Vec<usize>>,
}

impl<'a> TopLevelLocals<'a> {
    fn new(unit: &'a AnalysedUnit, body: &'a [StmtId]) -> Self {
        let AnalysedUnit { ast, names, .. } = unit;
        let uses = names.uses().iter().filter(|it| it.scope == ScopeId::TOP_LEVEL);
        let uses = uses.filter(|it| names.local_at(it.expression).is_some());
        let mut uses: Vec<_> = uses.map(|it| (it.span(ast).start, it.symbol)).collect();
        uses.sort_unstable();
        let mut declarations = FxHashMap::<_, Vec<_>>::default();
        for (index, &statement) in body.iter().enumerate() {
            let StmtKind::Var(variables) = ast[statement].kind else { continue };
            ast[variables].iter().for_each(|it| declarations.entry(it.name.symbol).or_default().push(index));
        }
        Self { unit, body, uses, declarations }
    }

    /// The statement at a position, after the `var` statements above it that it depends on.
    fn statement_with_dependencies(&self, index: usize) -> Vec<StmtId> {
        let (mut needed, mut pending) = (BTreeSet::from([index]), vec![index]);
        while let Some(user) = pending.pop() {
            let span = self.unit.ast[self.body[user]].span;
            let from_start = &self.uses[self.uses.partition_point(|&(at, _)| at < span.start)..];
            for (_, name) in from_start.iter().take_while(|&&(at, _)| at < span.end) {
                let above = self.declarations.get(name).into_iter().flatten().copied().take_while(|&at| at < user);
                pending.extend(above.filter(|&at| needed.insert(at)));
            }
        }
        needed.into_iter().map(|index| self.body[index]).collect()
    }
}

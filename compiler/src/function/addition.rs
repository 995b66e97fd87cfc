//! Functions of one statement, which give a running game the variables that an edit has added.

use gimlet_bytecode::FunctionKind;
use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{Declarator, ExprId, ExprKind, StmtId, StmtKind};

use super::Generator;
use crate::edition::{Addition, Home, Variable};
use crate::globals::{Keyword, Meaning, indexed_root};
use crate::walk;

impl Generator<'_, '_> {
    /// Generates an addition for each statement of a unit's top level that sets a new variable.
    pub(super) fn add_new_variables(&mut self, body: &[StmtId]) {
        let set: Vec<_> = body.iter().map(|&statement| self.variables_set_by(statement)).collect();
        let all = set.iter().flatten().cloned().collect();
        let new = self.context.globals.declared.edition.note_variables(self.id, all);
        for (index, mut variables) in set.into_iter().enumerate() {
            variables.retain(|variable| new.contains(variable));
            if !variables.is_empty() {
                let statements = self.with_its_locals(&body[..index], body[index]);
                self.addition(variables, self.ast[body[index]].span, |generator, span| {
                    generator.declare_variables(&[], &statements, span);
                    generator.statements(&statements);
                });
            }
        }
    }

    /// Generates an addition for each new static variable of a function that may already have been called.
    pub(super) fn add_new_statics(&mut self, body: &[StmtId]) {
        let declared = walk::statements(self.ast, body).flat_map(|statement| match statement.kind {
            StmtKind::Static(variables) => &self.ast[variables],
            _ => &[],
        });
        let named = |static_: &Declarator| (Variable::Static(self.text(static_.name.symbol).to_owned()), *static_);
        let declared: Vec<_> = declared.map(named).collect();
        let edition = &mut self.context.globals.declared.edition;
        let new = edition.note_variables(self.id, declared.iter().map(|(variable, _)| variable.clone()).collect());
        if !edition.is_inherited(self.id) {
            return;
        }
        for (variable, declarator) in declared.into_iter().filter(|(variable, _)| new.contains(variable)) {
            self.addition(vec![variable], declarator.name.span, |generator, span| {
                generator.declare_variables(&[], &[], span);
                generator.is_in_static = true;
                generator.initialise_static(&declarator);
            });
        }
    }

    fn addition(&mut self, variables: Vec<Variable>, span: Span, generate: impl FnOnce(&mut Generator<'_, '_>, Span)) {
        let (owner, problems) = (self.id, self.context.diagnostics.len());
        let function = self.context.globals.declared.edition.function(Home::Within(owner), "an added statement");
        // It is generated under its owner's id, so that it shares that one's statics.
        let mut generator = Generator::new(self.context, self.tree, owner, self.name.clone(), span);
        (generator.is_script, generator.statics) = (self.is_script, self.statics.clone());
        generator.methods = self.methods.clone();
        generate(&mut generator, span);
        generator.id = function;
        generator.finish(FunctionKind::Unit, span);
        // Whatever is wrong with the statement was reported in its own place.
        self.context.diagnostics.truncate(problems);
        self.context.additions.push(Addition { owner, variables, function });
    }

    fn variables_set_by(&self, statement: StmtId) -> Vec<Variable> {
        let set = walk::statements(self.ast, &[statement]).filter_map(|statement| match statement.kind {
            StmtKind::Assign { target, op: None, .. } => self.variable_at(indexed_root(self.ast, target)),
            StmtKind::Function(function) if !self.is_script => {
                Some(Variable::Own(self.text(self.ast[function].name?.symbol).to_owned()))
            }
            _ => None,
        });
        set.collect()
    }

    fn variable_at(&self, target: ExprId) -> Option<Variable> {
        let meaning = |name| self.context.globals.meaning(name);
        let (holder, name) = match self.ast[target].kind {
            ExprKind::Name(name) if !self.is_hidden(name) => (meaning(name), name),
            ExprKind::Member { object, name } => match self.ast[object].kind {
                ExprKind::Name(object) if matches!(meaning(object), Meaning::Keyword(_)) => {
                    (meaning(object), name.symbol)
                }
                _ => return None,
            },
            _ => return None,
        };
        match holder {
            Meaning::Member | Meaning::Keyword(Keyword::This) => Some(Variable::Own(self.text(name).to_owned())),
            Meaning::GlobalVariable | Meaning::Keyword(Keyword::Global) => {
                Some(Variable::Global(self.text(name).to_owned()))
            }
            _ => None,
        }
    }

    /// A statement, after those of the `var` statements above it that it depends on.
    fn with_its_locals(&self, above: &[StmtId], statement: StmtId) -> Vec<StmtId> {
        let mut needed = vec![statement];
        for &earlier in above.iter().rev() {
            let StmtKind::Var(variables) = self.ast[earlier].kind else { continue };
            let is_used = |local: &Declarator| needed.iter().any(|&user| self.mentions(user, local.name.symbol));
            if self.ast[variables].iter().any(is_used) {
                needed.push(earlier);
            }
        }
        needed.reverse();
        needed
    }

    fn mentions(&self, statement: StmtId, name: Symbol) -> bool {
        let within = self.ast[statement].span.range();
        self.ast.exprs.iter().any(|(_, expression)| {
            matches!(expression.kind, ExprKind::Name(other) if other == name)
                && within.contains(&expression.span.range().start)
        })
    }
}

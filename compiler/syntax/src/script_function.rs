//! Making a function of a whole unit, as a script was before GameMaker 2.3.

use gimlet_diagnostics::Span;

use crate::ast::{Ast, Expr, ExprKind, Function, Name, Stmt, StmtId, StmtKind};
use crate::list::Drafts;
use crate::{List, Symbol};

impl Ast {
    /// Moves all statements into a function, which gives 0 wherever it gives nothing else. `span` is the unit's.
    pub fn wrap_in_function(&mut self, symbol: Symbol, span: Span) {
        let [start, end] = [span.range().start, span.range().end].map(|at| Span::new(span.file, at..at));
        let block = self.stmts.add(Stmt { kind: StmtKind::Block(self.body), span });
        let last = self.stmts.add(Stmt { kind: StmtKind::Exit, span: end });

        let exits = self.stmts.iter().filter(|(_, it)| matches!(it.kind, StmtKind::Exit | StmtKind::Return(None)));
        let exits: Vec<_> = exits.map(|(id, exit)| (id, exit.span)).collect();
        for (exit, span) in exits {
            let zero = self.exprs.add(Expr { kind: ExprKind::Real(0.0), span });
            self.stmts.get_mut(exit).kind = StmtKind::Return(Some(zero));
        }

        let body = self.list_of(&[block, last]);
        let function = self.functions.add(Function {
            name: Some(Name { symbol, span: start }),
            parameters: List::default(),
            is_constructor: false,
            parent: None,
            body,
            span,
        });
        let declaration = self.stmts.add(Stmt { kind: StmtKind::Function(function), span });
        self.body = self.list_of(&[declaration]);
    }

    fn list_of(&mut self, statements: &[StmtId]) -> List<StmtId> {
        let mut drafts = Drafts::default();
        let draft = statements.iter().map(|&statement| drafts.push(statement)).reduce(std::ops::Add::add);
        drafts.finish(draft.unwrap_or_default(), &mut self.lists)
    }
}

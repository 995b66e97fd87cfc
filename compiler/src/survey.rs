//! Facts about a tree that the generator needs before it reaches them.

use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{Ast, ExprKind, FunctionId, StmtKind};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::globals::{Globals, Keyword, Meaning};

/// Places are matched by span. That takes in nested functions too, which costs a little speed and nothing else.
#[derive(Default)]
pub(crate) struct Survey {
    /// Where `argument` or one of `argument0` to `argument15` stands, in order.
    arguments: Vec<(u32, Keyword)>,
    /// Where each name is changed by a `++` or `--` inside a larger expression, in order.
    updates: FxHashMap<Symbol, Vec<u32>>,
    /// The constructors that statements declare by name.
    pub(crate) constructors: IndexMap<Symbol, FunctionId>,
}

/// What a function needs in order to reach its arguments by number.
#[derive(Clone, Copy, Default)]
pub(crate) struct ArgumentUse {
    /// One more than the highest `argumentN`.
    pub(crate) numbered: u16,
    pub(crate) is_indexed: bool,
}

impl Survey {
    pub(crate) fn of(ast: &Ast, globals: &Globals) -> Self {
        let mut survey = Self::default();
        let mut whole_statements = FxHashSet::default();
        for (_, statement) in ast.stmts.iter() {
            match statement.kind {
                StmtKind::Expr(id) if matches!(ast[id].kind, ExprKind::Update { .. }) => {
                    _ = whole_statements.insert(id)
                }
                StmtKind::Function(id) if ast[id].is_constructor => {
                    survey.constructors.extend(ast[id].name.map(|name| (name.symbol, id)));
                }
                _ => {}
            }
        }
        for (id, expression) in ast.exprs.iter() {
            match expression.kind {
                ExprKind::Name(name) => {
                    if let &Meaning::Keyword(keyword @ (Keyword::Arguments | Keyword::Argument(_))) =
                        globals.meaning(name)
                    {
                        survey.arguments.push((expression.span.start, keyword));
                    }
                }
                ExprKind::Update { target, .. } if !whole_statements.contains(&id) => {
                    if let ExprKind::Name(name) = ast[target].kind {
                        survey.updates.entry(name).or_default().push(expression.span.start);
                    }
                }
                _ => {}
            }
        }
        survey.arguments.sort_by_key(|&(at, _)| at);
        survey.updates.values_mut().for_each(|places| places.sort_unstable());
        survey
    }

    pub(crate) fn argument_use(&self, within: Span) -> ArgumentUse {
        let first = self.arguments.partition_point(|&(at, _)| at < within.start);
        let inside = self.arguments[first..].iter().take_while(|&&(at, _)| at <= within.end);
        inside.fold(ArgumentUse::default(), |found, &(_, keyword)| match keyword {
            Keyword::Argument(index) => ArgumentUse { numbered: found.numbered.max(index + 1), ..found },
            _ => ArgumentUse { is_indexed: true, ..found },
        })
    }

    /// Whether a variable may change while an expression of this statement is being evaluated.
    pub(crate) fn is_updated(&self, name: Symbol, statement: Span) -> bool {
        self.updates.get(&name).is_some_and(|places| {
            places.get(places.partition_point(|&at| at < statement.start)).is_some_and(|&at| at <= statement.end)
        })
    }
}

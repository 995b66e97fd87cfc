//! Visiting the statements of one function.

use gimlet_syntax::ast::{Ast, Stmt, StmtId, StmtKind};

/// Every statement of a body at any depth, in source order, but none of a nested function's.
pub(crate) fn statements<'a>(ast: &'a Ast, body: &[StmtId]) -> impl Iterator<Item = &'a Stmt> + use<'a> {
    let mut pending: Vec<StmtId> = body.iter().rev().copied().collect();
    std::iter::from_fn(move || {
        let statement = &ast[pending.pop()?];
        let first_child = pending.len();
        match statement.kind {
            StmtKind::Block(body) => pending.extend(&ast[body]),
            StmtKind::If { then, otherwise, .. } => pending.extend([then].into_iter().chain(otherwise)),
            StmtKind::While { body, .. }
            | StmtKind::DoUntil { body, .. }
            | StmtKind::Repeat { body, .. }
            | StmtKind::With { body, .. } => pending.push(body),
            StmtKind::For { init, step, body, .. } => pending.extend([init, step, Some(body)].into_iter().flatten()),
            StmtKind::Switch { cases, .. } => pending.extend(ast[cases].iter().flat_map(|case| &ast[case.body])),
            StmtKind::Try { body, catch, finally } => {
                pending.extend([Some(body), catch.map(|catch| catch.body), finally].into_iter().flatten());
            }
            _ => {}
        }
        pending[first_child..].reverse();
        Some(statement)
    })
}

//! Small walks over a tree.

use gimlet_syntax::ast::{Accessor, Ast, ExprId, ExprKind, Stmt, StmtId, StmtKind};

/// Every statement of a body at any depth, in source order, but none of a nested function's.
pub(crate) fn statements<'a>(ast: &'a Ast, body: &[StmtId]) -> impl Iterator<Item = &'a Stmt> + use<'a> {
    possible_statements(ast, body, |_| None)
}

/// The same, without the branch of each `if` that its condition rules out. `truth` gives that of a constant condition.
pub(crate) fn possible_statements<'a, F: Fn(ExprId) -> Option<bool>>(
    ast: &'a Ast,
    body: &[StmtId],
    truth: F,
) -> impl Iterator<Item = &'a Stmt> + use<'a, F> {
    let mut pending: Vec<StmtId> = body.iter().rev().copied().collect();
    std::iter::from_fn(move || {
        let statement = &ast[pending.pop()?];
        let first_child = pending.len();
        match statement.kind {
            StmtKind::Block(body) => pending.extend(&ast[body]),
            StmtKind::If { condition, then, otherwise } => match truth(condition) {
                Some(true) => pending.push(then),
                Some(false) => pending.extend(otherwise),
                None => pending.extend([then].into_iter().chain(otherwise)),
            },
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

/// The last statement of a body that is not empty, and those before it.
pub(crate) fn split_last_statement<'a>(ast: &Ast, body: &'a [StmtId]) -> Option<(&'a [StmtId], StmtId)> {
    let last = body.iter().rposition(|&statement| !matches!(ast[statement].kind, StmtKind::Empty))?;
    Some((&body[..last], body[last]))
}

/// The `a` of `a[i][j]`.
pub(crate) fn indexed_root(ast: &Ast, mut target: ExprId) -> ExprId {
    while let ExprKind::Index { object, accessor: Accessor::Array(_) | Accessor::ArrayInPlace(_) } = ast[target].kind {
        target = object;
    }
    target
}

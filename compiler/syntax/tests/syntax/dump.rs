//! Trees as S-expressions, one top-level statement a line. `_` stands for an absent part.

use gimlet_syntax::Interner;
use gimlet_syntax::ast::{
    Accessor, Ast, Case, Declarator, ExprId, ExprKind, FunctionId, Name, StmtId, StmtKind as Stmt,
};

pub struct Dump<'a> {
    pub ast: &'a Ast,
    pub interner: &'a Interner,
}

fn list(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!("({})", [head.to_owned()].into_iter().chain(parts).collect::<Vec<_>>().join(" "))
}

fn optional<T>(part: Option<T>, show: impl FnOnce(T) -> String) -> String {
    part.map_or("_".to_owned(), show)
}

impl Dump<'_> {
    pub fn unit(&self) -> String {
        let mut lines: Vec<_> = self.ast[self.ast.body].iter().map(|&id| self.stmt(id)).collect();
        lines.extend(
            self.ast
                .enums
                .iter()
                .map(|it| list("enum", [self.declarators(&self.name(it.name), &self.ast[it.members])])),
        );
        lines.extend(self.ast.globalvars.iter().map(|&name| list("globalvar", [self.name(name)])));
        lines.join("\n")
    }

    pub fn expr(&self, id: ExprId) -> String {
        match self.ast[id].kind {
            ExprKind::Real(real) => real.to_string(),
            ExprKind::Int64(whole) => format!("{whole}i64"),
            ExprKind::String(text) => format!("{:?}", self.interner.text(text)),
            ExprKind::Template(parts) => self.exprs("template", &self.ast[parts]),
            ExprKind::Name(name) => self.interner.text(name).to_owned(),
            ExprKind::Skipped => "_".to_owned(),
            ExprKind::Array(items) => self.exprs("array", &self.ast[items]),
            ExprKind::Struct(fields) => {
                list("struct", self.ast[fields].iter().map(|field| self.exprs(&self.name(field.name), &[field.value])))
            }
            ExprKind::Function(id) => self.function("function", id),
            ExprKind::Member { object, name } => list(".", [self.expr(object), self.name(name)]),
            ExprKind::Index { object, accessor } => match accessor {
                Accessor::Array(index) | Accessor::ArrayInPlace(index) => self.exprs("[]", &[object, index]),
                Accessor::List(index) => self.exprs("[|]", &[object, index]),
                Accessor::Map(key) => self.exprs("[?]", &[object, key]),
                Accessor::Grid(x, y) => self.exprs("[#]", &[object, x, y]),
                Accessor::Struct(key) => self.exprs("[$]", &[object, key]),
            },
            ExprKind::Call { callee, arguments } => self.call("call", callee, &self.ast[arguments]),
            ExprKind::New { callee, arguments } => self.call("new", callee, &self.ast[arguments]),
            ExprKind::Unary { op, operand } => self.exprs(&format!("{op:?}"), &[operand]),
            ExprKind::Update { op, fixity, target } => self.exprs(&format!("{fixity:?}{op:?}"), &[target]),
            ExprKind::Binary { op, left, right } => self.exprs(&format!("{op:?}"), &[left, right]),
            ExprKind::Conditional { condition, then, otherwise } => self.exprs("?", &[condition, then, otherwise]),
            ExprKind::Error => "error".to_owned(),
        }
    }

    fn stmt(&self, id: StmtId) -> String {
        let (expr, stmt) = (|id| self.expr(id), |id| self.stmt(id));
        match self.ast[id].kind {
            Stmt::Empty => ";".to_owned(),
            Stmt::Block(body) => self.stmts("block", &self.ast[body]),
            Stmt::Expr(value) => expr(value),
            Stmt::Assign { target, op: None, value } => self.exprs("=", &[target, value]),
            Stmt::Assign { target, op: Some(op), value } => self.exprs(&format!("{op:?}="), &[target, value]),
            Stmt::Var(declarators) => self.declarators("var", &self.ast[declarators]),
            Stmt::Static(declarators) => self.declarators("static", &self.ast[declarators]),
            Stmt::Function(id) => self.function("declare", id),
            Stmt::If { condition, then, otherwise } => {
                list("if", [expr(condition), stmt(then), optional(otherwise, stmt)])
            }
            Stmt::While { condition, body } => list("while", [expr(condition), stmt(body)]),
            Stmt::DoUntil { body, condition } => list("do", [stmt(body), expr(condition)]),
            Stmt::Repeat { count, body } => list("repeat", [expr(count), stmt(body)]),
            Stmt::For { init, condition, step, body } => {
                list("for", [optional(init, stmt), optional(condition, expr), optional(step, stmt), stmt(body)])
            }
            Stmt::With { target, body } => list("with", [expr(target), stmt(body)]),
            Stmt::Switch { subject, cases } => {
                let case = |case: &Case| self.stmts(&optional(case.value, expr), &self.ast[case.body]);
                list(&format!("switch {}", expr(subject)), self.ast[cases].iter().map(case))
            }
            Stmt::Try { body, catch, finally } => {
                let catch = optional(catch, |it| self.stmts(&optional(it.name, |name| self.name(name)), &[it.body]));
                list("try", [stmt(body), catch, optional(finally, stmt)])
            }
            Stmt::Throw(value) => self.exprs("throw", &[value]),
            Stmt::Delete(target) => self.exprs("delete", &[target]),
            Stmt::Return(value) => self.exprs("return", value.as_slice()),
            Stmt::Exit => "exit".to_owned(),
            Stmt::Break => "break".to_owned(),
            Stmt::Continue => "continue".to_owned(),
        }
    }

    fn function(&self, head: &str, id: FunctionId) -> String {
        let function = &self.ast[id];
        let signature =
            self.declarators(&optional(function.name, |name| self.name(name)), &self.ast[function.parameters]);
        let parent = function.parent.as_ref().map(|parent| self.call(":", parent.callee, &self.ast[parent.arguments]));
        let keyword = function.is_constructor.then(|| "constructor".to_owned());
        list(
            head,
            [signature]
                .into_iter()
                .chain(parent)
                .chain(keyword)
                .chain(self.ast[function.body].iter().map(|&id| self.stmt(id))),
        )
    }

    fn declarators(&self, head: &str, declarators: &[Declarator]) -> String {
        let show = |declarator: &Declarator| match declarator.value {
            Some(value) => self.exprs(&self.name(declarator.name), &[value]),
            None => self.name(declarator.name),
        };
        list(head, declarators.iter().map(show))
    }

    fn call(&self, head: &str, callee: ExprId, arguments: &[ExprId]) -> String {
        self.exprs(head, &[&[callee], arguments].concat())
    }

    fn exprs(&self, head: &str, ids: &[ExprId]) -> String {
        list(head, ids.iter().map(|&id| self.expr(id)))
    }

    fn stmts(&self, head: &str, ids: &[StmtId]) -> String {
        list(head, ids.iter().map(|&id| self.stmt(id)))
    }

    fn name(&self, name: Name) -> String {
        self.interner.text(name.symbol).to_owned()
    }
}

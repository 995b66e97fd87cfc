//! `while`, `for`, `do`, `repeat` and `with`.

use gimlet_bytecode::{Constant, Instruction, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::{BinaryOp, ExprId, ExprKind, StmtId, StmtKind, UpdateOp};

use super::Generator;
use super::assembler::Label;
use super::exits::Enclosing;
use crate::Audience;
use crate::names::Meaning;

/// A loop of the form `for (...; i < limit; i += step)`, whose step and test can be one instruction.
struct Counted {
    counter: Register,
    limit: ExprId,
    or_equal: bool,
    step: Option<i32>,
}

impl Generator<'_, '_> {
    pub(super) fn loop_while(&mut self, condition: Option<ExprId>, step: Option<StmtId>, body: StmtId, span: Span) {
        let end = self.asm.label();
        let counted = condition
            .filter(|_| self.context.options.audience != Audience::Debugger)
            .and_then(|it| self.counted(it, step));
        // A constant limit is loaded once, into a register that the body leaves alone.
        let constant = counted.as_ref().and_then(|counted| self.fold(counted.limit));
        let fixed_limit = constant.map(|constant| self.constant_operand(constant, span));
        let test = self.asm.label_here();
        // A debugger can stop each time round, even if the body is empty.
        if step.is_none() {
            self.mark_statement(condition.map_or(span, |condition| self.ast[condition].span));
        }
        if let Some(condition) = condition {
            self.branch(condition, false, end);
        }
        let top = self.asm.label_here();
        self.loop_body(body, end, None);
        match counted {
            Some(Counted { counter, limit, or_equal, step: by }) => {
                self.loop_step(step.filter(|_| by.is_none()), end);
                let limit = fixed_limit.unwrap_or_else(|| self.operand(limit));
                self.asm.jump(top, span, |offset| match by {
                    Some(step) => Instruction::StepIfLess { or_equal, counter, limit, offset, step },
                    None => Instruction::LoopIfLess { or_equal, left: counter, right: limit, offset },
                });
            }
            None => {
                self.loop_step(step, end);
                self.asm.jump(test, span, |offset| Instruction::Loop { offset });
            }
        }
        self.asm.define_label(end);
    }

    pub(super) fn loop_until(&mut self, body: StmtId, condition: ExprId, span: Span) {
        let (top, end) = (self.asm.label_here(), self.asm.label());
        self.loop_body(body, end, None);
        self.mark_statement(self.ast[condition].span);
        self.branch(condition, true, end);
        self.asm.jump(top, span, |offset| Instruction::Loop { offset });
        self.asm.define_label(end);
    }

    pub(super) fn repeat(&mut self, count: ExprId, body: StmtId, span: Span) {
        let (counter, end) = (self.asm.temporary(), self.asm.label());
        self.evaluate_into(count, counter);
        self.asm.jump(end, self.ast[count].span, |offset| Instruction::RepeatStart { counter, offset });
        let top = self.asm.label_here();
        self.loop_body(body, end, None);
        self.asm.jump(top, span, |offset| Instruction::RepeatNext { counter, offset });
        self.asm.define_label(end);
    }

    pub(super) fn with(&mut self, target: ExprId, body: StmtId, span: Span) {
        let state = self.asm.reserve(Register::WITH_STATE.into());
        let (end, skip, target_span) = (self.asm.label(), self.asm.label(), self.ast[target].span);
        let target = self.operand_in(target, state);
        self.asm.jump(skip, target_span, |offset| Instruction::WithStart { state, target, offset });
        let top = self.asm.label_here();
        self.loop_body(body, end, Some(state));
        self.asm.jump(top, span, |offset| Instruction::WithNext { state, offset });
        self.asm.define_label(end);
        self.asm.emit(Instruction::RestoreScope { state }, span);
        self.asm.define_label(skip);
    }

    /// Generates a body that `break` leaves for `end`, and `continue` for whatever is generated next.
    fn loop_body(&mut self, body: StmtId, end: Label, outer_self: Option<Register>) {
        let next = self.asm.label();
        self.enclosing.push(Enclosing::Loop { next, end, outer_self });
        self.statement(body);
        self.enclosing.pop();
        self.asm.define_label(next);
    }

    /// The third part of a `for` may be a block, and a `break` there leaves the loop.
    fn loop_step(&mut self, step: Option<StmtId>, end: Label) {
        match step {
            Some(block) if matches!(self.ast[block].kind, StmtKind::Block(_)) => self.loop_body(block, end, None),
            _ => self.statements(step.as_slice()),
        }
    }

    fn counted(&self, condition: ExprId, step: Option<StmtId>) -> Option<Counted> {
        let ExprKind::Binary { op: op @ (BinaryOp::Less | BinaryOp::LessEqual), left, right } =
            self.ast[condition].kind
        else {
            return None;
        };
        let counter = self.local(left).filter(|&counter| self.is_plain_limit(right, counter, 4))?;
        let step = step.and_then(|step| self.constant_step(step, counter));
        Some(Counted { counter, limit: right, or_equal: op == BinaryOp::LessEqual, step })
    }

    /// Whether an expression can be generated twice, and evaluated before the counter is stepped as well as after.
    fn is_plain_limit(&self, limit: ExprId, counter: Register, depth: u32) -> bool {
        let is_plain = |inner| depth > 0 && self.is_plain_limit(inner, counter, depth - 1);
        self.fold(limit).is_some()
            || match self.ast[limit].kind {
                ExprKind::Name(_) => match self.meaning(limit) {
                    Meaning::Local(variable) => self.register_of(variable) != counter,
                    meaning => matches!(meaning, Meaning::Member | Meaning::Static(_)),
                },
                ExprKind::Member { object, .. } => is_plain(object),
                ExprKind::Binary { left, right, .. } => is_plain(left) && is_plain(right),
                _ => ["array_length", "ds_list_size"]
                    .into_iter()
                    .any(|length| self.folder().argument_of(length, limit).is_some_and(is_plain)),
            }
    }

    fn constant_step(&self, step: StmtId, counter: Register) -> Option<i32> {
        let (target, by) = match self.ast[step].kind {
            StmtKind::Expr(expression) => match self.ast[expression].kind {
                ExprKind::Update { op: UpdateOp::Increment, target, .. } => (target, 1),
                _ => return None,
            },
            StmtKind::Assign { target, op: Some(BinaryOp::Add), value } => match self.fold(value)? {
                Constant::Real(by) if f64::from(by as i32) == by => (target, by as i32),
                _ => return None,
            },
            _ => return None,
        };
        (self.local(target) == Some(counter)).then_some(by)
    }
}

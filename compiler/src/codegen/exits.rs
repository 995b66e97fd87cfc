//! Leaving a block early: `break`, `continue`, `return`, and the `try` statements that they leave.

use gimlet_bytecode::{Constant, Instruction, Register};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::ast::{Catch, StmtId};
use indexmap::IndexSet;

use super::Generator;
use super::assembler::Label;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Exit {
    Break,
    Continue,
    Return(Option<Register>),
}

/// A statement around the one being generated.
pub(super) enum Enclosing {
    /// For a `with`, `outer_self` holds the `self` from before it.
    Loop {
        next: Label,
        end: Label,
        outer_self: Option<Register>,
    },
    Switch {
        end: Label,
    },
    /// A `try` or a `catch` that has a `finally`.
    Guarded(Finally),
    Finally,
}

/// The block is generated once. Each way into it leaves a number in `resume` that says how to go on afterwards.
pub(super) struct Finally {
    start: Label,
    resume: Register,
    /// What is being returned or thrown.
    held: Register,
    exits: IndexSet<Exit>,
}

const FALL_THROUGH: usize = 0;
const RETHROW: usize = 1;
const FIRST_EXIT: usize = 2;

impl Generator<'_, '_> {
    pub(super) fn leave(&mut self, exit: Exit, span: Span) {
        for enclosing in self.enclosing.iter_mut().rev() {
            match (enclosing, exit) {
                (&mut (Enclosing::Loop { end: target, .. } | Enclosing::Switch { end: target }), Exit::Break)
                | (&mut Enclosing::Loop { next: target, .. }, Exit::Continue) => return self.asm.goto(target, span),
                (Enclosing::Guarded(finally), _) => {
                    let Finally { start, resume, held, .. } = *finally;
                    let onward = if let Exit::Return(Some(_)) = exit { Exit::Return(Some(held)) } else { exit };
                    let number = FIRST_EXIT + finally.exits.insert_full(onward).0;
                    if let Exit::Return(Some(src)) = exit {
                        self.copy(held, src, span);
                    }
                    self.load_constant(resume, Constant::Real(number as f64), span);
                    return self.asm.goto(start, span);
                }
                (Enclosing::Finally, _) => {
                    return self.report(Diagnostic::error("code cannot jump out of `finally`").at(span));
                }
                _ => {}
            }
        }
        match exit {
            Exit::Break => self.report(
                Diagnostic::error("`break` must be inside a loop or a `switch`")
                    .help("`exit` leaves an event or a function")
                    .at(span),
            ),
            Exit::Continue => self.report(Diagnostic::error("`continue` must be inside a loop").at(span)),
            Exit::Return(_) if self.is_constructor => {
                let outer_self = self.enclosing.iter().find_map(|enclosing| match enclosing {
                    Enclosing::Loop { outer_self, .. } => *outer_self,
                    _ => None,
                });
                self.asm.emit(
                    Instruction::ReturnStruct { src: outer_self.unwrap_or(Register::SELF), function: self.id },
                    span,
                );
            }
            Exit::Return(Some(src)) => self.asm.emit(Instruction::Return { src }, span),
            Exit::Return(None) => self.asm.emit(Instruction::ReturnUndefined {}, span),
        }
    }

    pub(super) fn try_statement(&mut self, body: StmtId, catch: Option<Catch>, finally: Option<StmtId>, span: Span) {
        // An error may leave a `with` without passing its end.
        let scope = self.scope().has_with.then(|| self.asm.reserve(2));
        if let Some(state) = scope {
            self.asm.emit(Instruction::SaveScope { state }, span);
        }
        let Some(finally) = finally else { return self.try_and_catch(body, catch, scope, span) };

        let (start, resume, held) = (self.asm.label(), self.asm.temporary(), self.asm.temporary());
        let (guarded_from, assigned) = (self.asm.position(), self.asm.assigned.clone());
        self.enclosing.push(Enclosing::Guarded(Finally { start, resume, held, exits: IndexSet::new() }));
        self.try_and_catch(body, catch, scope, span);
        let exits =
            if let Some(Enclosing::Guarded(finally)) = self.enclosing.pop() { finally.exits } else { IndexSet::new() };
        self.load_constant(resume, Constant::Real(FALL_THROUGH as f64), span);
        self.asm.goto(start, span);
        self.asm.catch_here(guarded_from, assigned, held);
        self.load_constant(resume, Constant::Real(RETHROW as f64), span);

        self.asm.define_label(start);
        self.restore_scope(scope, span);
        self.enclosing.push(Enclosing::Finally);
        self.statement(finally);
        self.enclosing.pop();
        self.resume_if(resume, RETHROW, span, |this| {
            this.asm.emit(Instruction::Throw { again: true, src: held }, span)
        });
        for (number, exit) in (FIRST_EXIT..).zip(exits) {
            self.resume_if(resume, number, span, |this| this.leave(exit, span));
        }
    }

    fn try_and_catch(&mut self, body: StmtId, catch: Option<Catch>, scope: Option<Register>, span: Span) {
        let (start, assigned, end) = (self.asm.position(), self.asm.assigned.clone(), self.asm.label());
        self.statement(body);
        let Some(catch) = catch else { return };
        self.asm.goto(end, span);
        let exception = match catch.name {
            Some(name) => self.declared_local(name),
            None => self.asm.temporary(),
        };
        self.asm.catch_here(start, assigned, exception);
        self.asm.note_assigned(exception);
        self.restore_scope(scope, span);
        self.statement(catch.body);
        self.asm.define_label(end);
    }

    fn restore_scope(&mut self, scope: Option<Register>, span: Span) {
        if let Some(state) = scope {
            self.asm.emit(Instruction::RestoreScope { state }, span);
        }
    }

    fn resume_if(&mut self, left: Register, number: usize, span: Span, then: impl FnOnce(&mut Self)) {
        let (skip, number) = (self.asm.label(), number as f64);
        self.asm.jump(skip, span, |offset| Instruction::JumpIfEqualNumber { when: false, left, offset, number });
        then(self);
        self.asm.define_label(skip);
    }
}

//! What code tells a debugger and an error's report: the names of its variables, and where its statements start.

use gimlet_bytecode::{Instruction, Local, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast;

use super::Generator;
use crate::Audience;

impl Generator<'_, '_> {
    /// When compiling for a debugger, lets it stop before the code that follows.
    pub(super) fn mark_statement(&mut self, span: Span) {
        if self.context.options.audience == Audience::Debugger {
            self.asm.emit(Instruction::Statement {}, span);
        }
    }

    /// Records the name of a parameter's or a local variable's register.
    pub(super) fn name_register(&mut self, name: ast::Name, register: Register) {
        let is_parameter = register < self.first_local;
        self.locals.push(Local {
            name: self.context.analysis.interner.shared_text(name.symbol),
            register,
            is_parameter,
        });
        // A debugger can then tell on any path whether it has been set.
        if self.context.options.audience == Audience::Debugger {
            self.clear_at_entry(register, name.span);
        }
    }

    /// A variable may be declared several times.
    pub(super) fn take_locals(&mut self) -> Vec<Local> {
        let mut locals = std::mem::take(&mut self.locals);
        locals.sort_by_key(|local| local.register);
        locals.dedup_by_key(|local| local.register);
        locals
    }
}

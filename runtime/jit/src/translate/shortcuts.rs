//! Built-ins that can often be answered without saving the position, and that leave every struct as it was.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use gimlet_bytecode::Register;

use super::Translator;
use super::state::Kind;
use crate::layout::EXIT;

impl Translator<'_> {
    /// Sets `dst` from the function at `shortcut`. If that declines, `slowly` does the whole instruction.
    pub(super) fn take_shortcut(
        &mut self,
        shortcut: usize,
        arguments: &[Value],
        dst: Register,
        slowly: impl FnOnce(&mut Self),
    ) {
        self.save(self.live[self.at]);
        // `self` is used so often that it is worth one of the few machine registers that survive a call.
        let own = self.state[Register::SELF];
        self.state.forget_variables();
        self.state[Register::SELF] = own;

        let result = self.call_helper(shortcut, arguments);
        let failure = self.failure;
        self.attempt_or(
            |this| {
                this.guard_that(IntCC::NotEqual, result, EXIT as i64);
                this.set(dst, result, Kind::Any);
            },
            |this| {
                slowly(this);
                this.require_next(Register::SELF, own.kind);
            },
        );
        self.failure = failure;
    }

    /// Checks a register's kind again at the end of a slow path, which may have changed any struct's shape. Where the paths
    /// meet, only what both know is kept, so the fast path would otherwise lose the shape too. This instruction has run
    /// by now, so a failure deoptimises to the next one.
    fn require_next(&mut self, register: Register, kind: Kind) {
        self.at += 1;
        if !self.job.sites[self.at].is_varied {
            self.attempt_or_exit(|this| this.require(register, kind));
        }
        self.at -= 1;
    }
}

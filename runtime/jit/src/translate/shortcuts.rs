//! Built-ins that can often be answered without saving the position, and that leave every struct as it was.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use gimlet_bytecode::Register;

use super::Translator;
use super::state::{Form, Kind, Slot};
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
        let (answered, declined) = (self.b.create_block(), self.cold_block());
        let has_answer = self.compare_with(IntCC::NotEqual, result, EXIT as i64);
        self.b.ins().brif(has_answer, answered, &[], declined, &[]);
        self.b.seal_block(answered);
        let state = self.state.clone();

        self.continue_in(declined);
        slowly(self);
        self.relearn_self(own);
        self.fall_through();

        self.resume_in(answered, state);
        self.set(dst, result, Kind::Any);
    }

    /// Finds out again what was known of `self`, so that the rare path does not make the common one forget it.
    fn relearn_self(&mut self, known: Slot) {
        let failure = self.failure;
        self.at += 1;
        if !self.job.sites[self.at].is_varied {
            self.attempt_or_exit(|this| this.require(Register::SELF, known.kind));
        }
        (self.at, self.failure) = (self.at - 1, failure);
        Form::ALL.into_iter().filter(|&form| known.has(form)).for_each(|form| _ = self.view(Register::SELF, form));
    }
}

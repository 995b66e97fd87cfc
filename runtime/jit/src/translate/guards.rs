//! Guards, and the two things that may follow a failed one: an exit (deoptimisation), or one step of the interpreter.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use gimlet_bytecode::{Instruction, Operand, Register};

use super::Translator;
use super::state::{Form, Kind};
use super::values::offset;
use crate::CompileError;
use crate::layout::{EXIT, UNSET};

#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// The block is made by the first guard that needs it.
    Exit(Option<Block>),
    Interpret(Option<Block>),
}

/// A deoptimisation: it writes the unsaved registers to the frame, and the interpreter goes on from instruction `at`.
pub(super) struct Exit {
    block: Block,
    at: usize,
    unsaved: Vec<(Register, Value)>,
}

impl Translator<'_> {
    /// Translates an instruction's common case. It must change nothing before its last guard.
    pub(super) fn attempt(&mut self, common: impl FnOnce(&mut Self)) {
        if self.job.sites[self.at].is_varied { self.attempt_or_interpret(common) } else { self.attempt_or_exit(common) }
    }

    pub(super) fn attempt_or_exit(&mut self, common: impl FnOnce(&mut Self)) {
        self.failure = Failure::Exit(None);
        common(self);
    }

    pub(super) fn attempt_or_interpret(&mut self, common: impl FnOnce(&mut Self)) {
        self.attempt_or(common, Self::interpret);
    }

    /// `otherwise` does the whole instruction, if a guard fails.
    pub(super) fn attempt_or(&mut self, common: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        self.save(self.live[self.at]);
        let before = self.state.clone();
        self.failure = Failure::Interpret(None);
        common(self);
        if let Failure::Interpret(Some(block)) = self.failure {
            self.fall_through();
            self.resume_in(block, before);
            otherwise(self);
            self.rejoin();
        }
    }

    /// Ends a slow path. Where two paths meet, only what both hold in machine registers is kept, so this first loads what
    /// the fast path holds. Otherwise the fast path would have to load it again too.
    fn rejoin(&mut self) {
        if let (true, Some((_, common))) = (self.is_reachable, self.ahead.get(&(self.at + 1))) {
            for (register, slot) in common.slots().collect::<Vec<_>>() {
                let is_same_cell = slot.kind.either(self.kind(register)) != Kind::Any;
                let forms = if is_same_cell { &Form::ALL[..] } else { &[Form::Integer, Form::Float] };
                forms.iter().filter(|&&form| slot.has(form)).for_each(|&form| _ = self.view(register, form));
            }
        }
        self.fall_through();
    }

    /// Goes on only if the condition is not zero.
    pub(super) fn guard(&mut self, condition: Value) {
        let (failure, next) = (self.failure_block(), self.b.create_block());
        self.b.ins().brif(condition, next, &[], failure, &[]);
        self.continue_in(next);
    }

    /// Moves on to a block that has one predecessor. Sealing it now spares it block parameters. It is cold if that
    /// predecessor is, which keeps it out of the fast path.
    pub(super) fn continue_in(&mut self, block: Block) {
        if self.b.current_block().is_some_and(|current| self.b.func.layout.is_cold(current)) {
            self.b.set_cold_block(block);
        }
        self.b.seal_block(block);
        self.b.switch_to_block(block);
    }

    pub(super) fn guard_that(&mut self, condition: IntCC, value: Value, constant: i64) {
        let holds = self.compare_with(condition, value, constant);
        self.guard(holds);
    }

    fn failure_block(&mut self) -> Block {
        if let Failure::Exit(Some(block)) | Failure::Interpret(Some(block)) = self.failure {
            return block;
        }
        let block = self.cold_block();
        self.failure = if let Failure::Exit(_) = self.failure {
            let unsaved = self.unsaved(self.live[self.at]);
            self.exits.push(Exit { block, at: self.at, unsaved });
            Failure::Exit(Some(block))
        } else {
            Failure::Interpret(Some(block))
        };
        block
    }

    pub(super) fn check_set(&mut self, src: Register) {
        self.attempt(|this| {
            let bits = this.integer(src);
            this.guard_that(IntCC::NotEqual, bits, UNSET as i64);
        });
    }

    /// The address of an instruction in the interpreter's code.
    pub(super) fn pc(&mut self, at: usize) -> Value {
        self.constant((self.job.address + at * size_of::<Instruction>()) as u64)
    }

    /// Has the interpreter run this one instruction.
    pub(super) fn interpret(&mut self) {
        let mut instruction = self.job.code[self.at];
        let next = self.call_with_position(self.abi.helpers.step, &[]);
        instruction.for_each_operand(|field, operand| match (field, operand) {
            ("dst" | "array" | "counter", Operand::Register(register)) => self.state.forget(*register, 1),
            ("state", Operand::Register(register)) => self.state.forget(*register, Register::WITH_STATE),
            ("window", Operand::Register(register)) => self.state.forget(*register, u16::MAX),
            ("extras", _) => self.state.forget(Register::FIRST_PARAMETER, u16::MAX),
            _ => {}
        });
        if instruction.is_terminator() {
            self.b.ins().jump(self.leave, &[]);
            self.is_reachable = false;
            return;
        }
        self.leave_unless(next);
        if instruction.offset().is_some() {
            let following = self.pc(self.at + 1);
            let has_jumped = self.b.ins().icmp(IntCC::NotEqual, next, following);
            self.jump_if(has_jumped, true);
        }
    }

    /// Runs this instruction through a helper of its own, which is quicker than a step of the interpreter.
    pub(super) fn call_out(&mut self, helper: usize, dst: Option<Register>) {
        self.call_out_with(helper, &[], dst);
    }

    pub(super) fn call_out_with(&mut self, helper: usize, arguments: &[Value], dst: Option<Register>) {
        let result = self.call_with_position(helper, arguments);
        self.leave_if_exited(result);
        if let Some(dst) = dst {
            self.set(dst, result, Kind::Any);
        }
    }

    /// Calls a helper that may read the frame and run any script.
    fn call_with_position(&mut self, helper: usize, arguments: &[Value]) -> Value {
        self.save(self.live[self.at]);
        let pc = self.pc(self.at);
        self.state.forget_variables();
        self.state.forget_shapes();
        self.call_helper(helper, &[&[pc, self.frame], arguments].concat())
    }

    pub(super) fn leave_if_exited(&mut self, result: Value) {
        let has_returned = self.compare_with(IntCC::NotEqual, result, EXIT as i64);
        self.leave_unless(has_returned);
    }

    fn leave_unless(&mut self, condition: Value) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, next, &[], self.leave, &[]);
        self.continue_in(next);
    }

    pub(super) fn emit_exits(&mut self) -> Result<(), CompileError> {
        let (fields, failed) = (self.abi.fields, self.cold_block());
        let saved_pc = self.b.append_block_param(failed, types::I64);
        for Exit { block, at, unsaved } in std::mem::take(&mut self.exits) {
            self.b.switch_to_block(block);
            unsaved.into_iter().for_each(|(register, value)| self.store(value, self.frame, offset(register)));
            let pc = self.pc(at);
            self.b.ins().jump(failed, &[pc.into()]);
            self.size_limit.check(self.b.func)?;
        }
        self.b.switch_to_block(failed);
        let yes = self.b.ins().iconst(types::I8, 1);
        self.store(saved_pc, self.vm, fields.saved_pc);
        self.store(self.frame, self.vm, fields.saved_frame);
        self.store(yes, self.vm, fields.guard_failed);
        self.b.ins().jump(self.leave, &[]);

        self.b.switch_to_block(self.leave);
        let exit = self.constant(EXIT);
        self.b.ins().return_(&[exit]);
        Ok(())
    }
}

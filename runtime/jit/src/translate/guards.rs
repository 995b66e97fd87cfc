//! Guards, and the two things that may follow a failed one: an exit (deoptimisation), or one step of the interpreter.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use gimlet_bytecode::{Operand, Register};

use super::Translator;
use super::members::Holder;
use super::range::Range;
use super::state::{Form, Kind, Slot};
use crate::CompileError;
use crate::layout::{EXIT, FALSE, INT64_TAG, UNSET};

/// What follows a failed guard: an index into the translator's `fallbacks`.
#[derive(Clone, Copy)]
pub(super) struct Failure(pub(super) usize);

pub(super) struct Fallback {
    /// It is made by the first guard that needs it.
    block: Option<Block>,
    exit: Option<Exit>,
}

/// A deoptimisation: it writes the unsaved registers to the frame, and the interpreter goes on from instruction `at`.
struct Exit {
    at: usize,
    unsaved: Vec<(Register, Slot)>,
}

impl Translator<'_> {
    /// Translates an instruction's common case. It must change nothing before its last guard.
    pub(super) fn attempt(&mut self, common: impl FnOnce(&mut Self)) {
        self.attempt_else(common, Self::interpret);
    }

    /// The same, with another way than the interpreter to do the whole instruction at a site that is varied.
    pub(super) fn attempt_else(&mut self, common: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        if self.site().is_varied { self.attempt_or(common, otherwise) } else { self.attempt_or_exit(common) }
    }

    pub(super) fn attempt_or_exit(&mut self, common: impl FnOnce(&mut Self)) {
        self.fall_back_to(Some(Exit { at: self.at, unsaved: self.state.dirty(self.live[self.at]) }));
        common(self);
    }

    pub(super) fn attempt_or_interpret(&mut self, common: impl FnOnce(&mut Self)) {
        self.attempt_or(common, Self::interpret);
    }

    /// `otherwise` does the whole instruction, if a guard fails.
    pub(super) fn attempt_or(&mut self, common: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (before, failure) = (self.state.clone(), self.fall_back_to(None));
        common(self);
        if let Some(block) = self.fallbacks[failure.0].block {
            self.fall_through();
            self.b.seal_block(block);
            self.resume_in(block, before);
            otherwise(self);
            self.fall_through();
        }
    }

    fn fall_back_to(&mut self, exit: Option<Exit>) -> Failure {
        self.failure = Failure(self.fallbacks.len());
        self.fallbacks.push(Fallback { block: None, exit });
        self.failure
    }

    /// Goes on only if the condition is not zero.
    pub(super) fn guard(&mut self, condition: Value) {
        let failure = self.fallbacks[self.failure.0].block.unwrap_or_else(|| self.cold_block());
        self.fallbacks[self.failure.0].block = Some(failure);
        let next = self.branch_block();
        self.b.ins().brif(condition, next, &[], failure, &[]);
        self.continue_in(next);
    }

    pub(super) fn guard_that(&mut self, condition: IntCC, value: Value, constant: i64) {
        let holds = self.compare_with(condition, value, constant);
        self.guard(holds);
    }

    /// Guards that an integer which is `known` to be in one range is in a `wanted` one.
    pub(super) fn guard_range(&mut self, number: Value, known: Range, wanted: Range) {
        match (known.low < wanted.low, known.high > wanted.high) {
            (false, false) => {}
            (true, false) => self.guard_that(IntCC::SignedGreaterThanOrEqual, number, wanted.low),
            (false, true) => self.guard_that(IntCC::SignedLessThanOrEqual, number, wanted.high),
            (true, true) => {
                let above = self.b.ins().iadd_imm_s(number, -wanted.low);
                self.guard_that(IntCC::UnsignedLessThanOrEqual, above, wanted.high - wanted.low);
            }
        }
    }

    /// Guards that a register holds a kind of value.
    pub(super) fn require(&mut self, register: Register, kind: Kind) {
        let known = self.kind(register);
        match (kind, known) {
            _ if kind.includes(known) => {}
            (Kind::Any | Kind::Real, _) => {
                let bits = self.bits(register);
                self.guard_that(IntCC::UnsignedLessThan, bits, FALSE as i64);
                self.refine(register, kind);
            }
            (Kind::Whole(wanted), Kind::Whole(known)) | (Kind::Int64(wanted), Kind::Int64(known)) => {
                let number = self.view(register, Form::Unboxed);
                self.guard_range(number, known, wanted);
                self.state[register].kind = kind;
            }
            (Kind::Whole(wanted), _) => {
                let (bits, float) = (self.bits(register), self.float(register));
                let number = self.unbox_real(float);
                self.guard_range(number, Range::ANY, wanted);
                let back = self.b.ins().fcvt_from_sint(types::F64, number);
                let back = self.reinterpret(types::I64, back);
                let is_exact = self.b.ins().icmp(IntCC::Equal, back, bits);
                self.guard(is_exact);
                self.refine(register, kind);
                self.hold(register, Form::Unboxed, number);
            }
            (Kind::Int64(wanted), _) => {
                let bits = self.bits(register);
                let (is_int64, number) = (self.has_tag(bits, INT64_TAG), self.payload(bits));
                self.guard(is_int64);
                self.guard_range(number, Range::SMALL_INT64, wanted);
                self.refine(register, kind);
            }
            (Kind::Bool, _) => {
                let bits = self.bits(register);
                let is_bool = self.is_bool(bits);
                self.guard(is_bool);
                self.refine(register, kind);
            }
            (Kind::Array, _) => self.guard_array(register),
            (Kind::Struct, _) => _ = self.struct_in(register),
            (Kind::Shaped(shape), _) => self.guard_shape(Holder::In(register), shape),
        }
    }

    /// Notes a kind that a guard has shown. It may contradict the last, in code that can then never run.
    pub(super) fn refine(&mut self, register: Register, kind: Kind) {
        if !self.kind(register).includes(kind) {
            let (bits, slot) = (self.bits(register), self.state[register]);
            self.state[register] = Slot { held: Default::default(), constant: None, ..slot };
            self.hold(register, Form::Bits, bits);
        }
        self.state[register].kind = kind;
    }

    pub(super) fn check_set(&mut self, src: Register) {
        if self.kind(src) == Kind::Any {
            self.attempt(|this| {
                let bits = this.bits(src);
                this.guard_that(IntCC::NotEqual, bits, UNSET as i64);
            });
        }
    }

    /// The address of an instruction in the interpreter's code.
    pub(super) fn pc(&mut self, at: usize) -> Value {
        self.constant(self.body.address(at) as u64)
    }

    /// Has the interpreter run this one instruction.
    pub(super) fn interpret(&mut self) {
        let mut instruction = self.body.code[self.at];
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
    pub(super) fn call_out(&mut self, helper: usize, arguments: &[Value], dst: Option<Register>) {
        let result = self.call_with_position(helper, arguments);
        self.leave_if_exited(result);
        if let Some(dst) = dst {
            self.set(dst, result, Kind::Any);
        }
    }

    /// Calls a helper that may read the frame and run any script.
    fn call_with_position(&mut self, helper: usize, arguments: &[Value]) -> Value {
        self.spill(self.live[self.at]);
        self.state.forget_heap();
        let position = self.position();
        self.call_helper(helper, &[&position[..], arguments].concat())
    }

    pub(super) fn leave_if_exited(&mut self, result: Value) {
        let has_returned = self.compare_with(IntCC::NotEqual, result, EXIT as i64);
        self.leave_unless(has_returned);
    }

    fn leave_unless(&mut self, condition: Value) {
        let next = self.branch_block();
        self.b.ins().brif(condition, next, &[], self.leave, &[]);
        self.continue_in(next);
    }

    pub(super) fn emit_exits(&mut self) -> Result<(), CompileError> {
        // For each frame, a block that takes the address of an instruction, and any instruction in that frame.
        let mut by_frame = BTreeMap::new();
        for fallback in std::mem::take(&mut self.fallbacks) {
            let Fallback { block: Some(block), exit: Some(Exit { at, unsaved }) } = fallback else { continue };
            self.continue_in(block);
            unsaved.into_iter().for_each(|(register, slot)| self.write_to_frame(register, slot));
            let (failed, _) = *by_frame.entry(self.body.origins[at].frame).or_insert_with(|| {
                let failed = self.cold_block();
                self.b.append_block_param(failed, types::I64);
                (failed, at)
            });
            let pc = self.pc(at);
            self.b.ins().jump(failed, &[pc.into()]);
            self.size_limit.check(self.b.func)?;
        }
        for (failed, at) in by_frame.into_values() {
            self.continue_in(failed);
            (self.at, self.state.open_depth) = (at, 0);
            let (pc, [_, frame], fields) = (self.b.block_params(failed)[0], self.position(), self.abi.fields);
            let culprit = self.b.ins().iconst(types::I32, i64::from(self.job.function.id.0) + 1);
            self.store(pc, self.vm, fields.saved_pc);
            self.store(frame, self.vm, fields.saved_frame);
            self.store(culprit, self.vm, fields.failed_function);
            self.b.ins().jump(self.leave, &[]);
        }
        self.b.switch_to_block(self.leave);
        let exit = self.constant(EXIT);
        self.b.ins().return_(&[exit]);
        Ok(())
    }
}

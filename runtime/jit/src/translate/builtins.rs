//! Calls of built-in functions: in place, directly with the arguments in machine registers, or through the frame.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{NativeId, Register};

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::registers::offset;
use super::state::{Form, Kind};
use crate::layout::{ARRAY_TAG, DIRECT_ARGUMENTS, EXIT, FALSE, METHOD_TAG, STRING_TAG, UNDEFINED, cell};
use crate::{DirectCall, Primitive, liveness};

impl Translator<'_> {
    pub(super) fn call_native(&mut self, dst: Register, (first, count): (Register, u16), native: NativeId) {
        let call = |this: &mut Self| match this.site().direct {
            Some(direct) => this.call_directly(direct, dst, (first, count)),
            None => {
                let start = this.b.ins().iadd_imm_u(this.frame, i64::from(offset(first)));
                let arguments = [start, this.constant(count.into()), this.constant(native.0.into())];
                this.call_out(this.abi.helpers.call_native, &arguments, Some(dst));
            }
        };
        if let Some(primitive) = self.site().primitive {
            return self.attempt_else(|this| this.primitive(primitive, dst, first), call);
        }
        let Some(shortcut) = self.site().shortcut else { return call(self) };
        let (x, y, target) = (self.float(first), self.float(first.plus(1)), self.bits(first.plus(2)));
        let caller = self.struct_in(self.this());
        self.take_shortcut(shortcut, &[caller, x, y, target], dst, call);
    }

    fn call_directly(&mut self, direct: DirectCall, dst: Register, (first, count): (Register, u16)) {
        let argument = |index| if index < count { self.bits(first.plus(index)) } else { self.constant(UNDEFINED) };
        let mut arguments: Vec<_> = (0..DIRECT_ARGUMENTS as u16).map(argument).collect();
        arguments.push(self.constant(count.into()));
        self.spill(liveness::surviving(self.body, self.live, self.at));
        if !direct.only_reads {
            self.state.forget_heap();
        }
        let [pc, frame] = self.position();
        self.store(pc, self.vm, self.abi.fields.saved_pc);
        self.store(frame, self.vm, self.abi.fields.saved_frame);
        let result = self.call_helper(direct.address, &arguments);
        self.leave_if_exited(result);
        self.set(dst, result, Kind::Any);
    }

    fn primitive(&mut self, primitive: Primitive, dst: Register, first: Register) {
        match primitive {
            Primitive::IsUndefined => {
                self.test(dst, first, |this, bits| this.compare_with(IntCC::Equal, bits, UNDEFINED as i64))
            }
            Primitive::IsReal => {
                self.test(dst, first, |this, bits| this.compare_with(IntCC::UnsignedLessThan, bits, FALSE as i64))
            }
            Primitive::IsString => self.test(dst, first, |this, bits| this.has_tag(bits, STRING_TAG)),
            Primitive::IsArray => self.test(dst, first, |this, bits| this.has_tag(bits, ARRAY_TAG)),
            Primitive::IsMethod => self.test(dst, first, |this, bits| this.has_tag(bits, METHOD_TAG)),
            Primitive::Lerp => {
                let inputs = [0, 1, 2].map(|index| Input::Register(first.plus(index)));
                let [from, to, amount] = inputs.map(|input| self.number(input));
                let distance = self.b.ins().fsub(to, from);
                let part = self.b.ins().fmul(distance, amount);
                let result = self.b.ins().fadd(from, part);
                self.guard_number(result, &inputs);
                self.set(dst, result, Kind::Real);
            }
            Primitive::Sqr => {
                let number = self.number(Input::Register(first));
                let result = self.b.ins().fmul(number, number);
                self.guard_number(result, &[Input::Register(first)]);
                self.set(dst, result, Kind::Real);
            }
            Primitive::Ord => {
                let (string, length) = self.ascii_string_in(first);
                self.guard(length);
                let bytes = self.load(types::I64, string, cell::START);
                let byte = self.load_wide(types::I8, bytes, 0);
                self.set_unboxed(dst, byte, Kind::Whole(Range::unsigned(7)));
            }
            Primitive::StringLength => {
                let (_, length) = self.ascii_string_in(first);
                self.set_unboxed(dst, length, Kind::Whole(Range::LENGTH));
            }
            Primitive::ArrayPush => {
                // An array that is full is too common to deoptimise for.
                let direct = self.site().direct;
                let grow = |this: &mut Self| match direct {
                    Some(direct) => this.call_directly(direct, dst, (first, 2)),
                    None => this.interpret(),
                };
                let push = |this: &mut Self| {
                    this.guard_array(first);
                    let length = this.view(first, Form::Length);
                    this.append(first, length, first.plus(1));
                    this.load_constant(dst, UNDEFINED);
                };
                self.attempt_or(push, grow);
            }
        }
    }

    fn test(&mut self, dst: Register, src: Register, test: impl FnOnce(&mut Self, Value) -> Value) {
        let bits = self.bits(src);
        let holds = test(self, bits);
        self.set_bool(dst, holds);
    }

    /// Sets `dst` from a function that runs no script and changes no struct, and need not be told the position. If that
    /// declines, `slowly` does the whole instruction.
    pub(super) fn take_shortcut(
        &mut self,
        shortcut: usize,
        arguments: &[Value],
        dst: Register,
        slowly: impl FnOnce(&mut Self),
    ) {
        self.save(self.live[self.at]);
        // `self` is used so often that it is worth one of the few machine registers that survive a call.
        let (register, own) = (self.this(), self.state[self.this()]);
        self.state.forget_variables();
        self.state[register] = own;

        let result = self.call_helper(shortcut, arguments);
        self.attempt_or(
            |this| {
                this.guard_that(IntCC::NotEqual, result, EXIT as i64);
                this.set(dst, result, Kind::Any);
            },
            |this| {
                slowly(this);
                this.require_next(register, own.kind);
            },
        );
    }

    /// Checks a register's kind again at the end of a slow path, which may have changed any struct's shape. Where the paths
    /// meet, only what both know is kept, so the fast path would otherwise lose the shape too. This instruction has run
    /// by now, so a failure deoptimises to the next one.
    fn require_next(&mut self, register: Register, kind: Kind) {
        self.at += 1;
        if !self.site().is_varied {
            self.attempt_or_exit(|this| this.require(register, kind));
        }
        self.at -= 1;
    }
}

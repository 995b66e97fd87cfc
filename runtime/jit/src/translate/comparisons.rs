//! Comparisons and truth, as branches.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::numbers::Input;
use super::state::Kind;
use crate::layout::{FALSE, INT64_TAG, PAYLOAD, POINTER_NULL, STRING_TAG, TAG_SHIFT, TRUE, UNDEFINED, cell};

impl Translator<'_> {
    pub(super) fn jump_if_true(&mut self, when: bool, src: Register) {
        self.attempt(|this| {
            if this.kind(src) != Kind::Real {
                let bits = this.integer(src);
                for (constant, truth) in [(TRUE, true), (FALSE, false)] {
                    let is_it = this.compare_with(IntCC::Equal, bits, constant as i64);
                    this.decide_if(is_it, truth, when);
                }
                this.guard_that(IntCC::UnsignedLessThan, bits, FALSE as i64);
            }
            let (number, half) = (this.float(src), this.b.ins().f64const(0.5));
            let is_true = this.b.ins().fcmp(FloatCC::GreaterThan, number, half);
            this.jump_if(is_true, when);
        });
    }

    pub(super) fn jump_if_nullish(&mut self, when: bool, src: Register) {
        let bits = self.integer(src);
        let [is_undefined, is_null] =
            [UNDEFINED, POINTER_NULL].map(|null| self.compare_with(IntCC::Equal, bits, null as i64));
        let is_nullish = self.b.ins().bor(is_undefined, is_null);
        self.jump_if(is_nullish, when);
    }

    pub(super) fn jump_if_equal(&mut self, when: bool, left: Register, right: Input) {
        let (a, b) = (self.float(left), self.input(right));
        let difference = self.b.ins().fsub(a, b);
        if self.kind(left) != Kind::Real || !matches!(right, Input::Number(number) if number.is_finite()) {
            let is_other = self.b.ins().fcmp(FloatCC::Unordered, difference, difference);
            self.decide_with(is_other, |this| {
                let operands = [a, b].map(|operand| this.reinterpret(types::I64, operand));
                if let Input::Number(number) = right
                    && f64::from(number as i32) == number
                {
                    let is_int64 = this.has_tag(operands[0], INT64_TAG);
                    this.decide_with(is_int64, |this| {
                        let same = INT64_TAG << TAG_SHIFT | number as i64 as u64 & PAYLOAD;
                        let is_same = this.compare_with(IntCC::Equal, operands[0], same as i64);
                        this.jump_if(is_same, when);
                    });
                }
                this.jump_if_equal_by_type(operands, when);
            });
        }
        let (distance, epsilon) = (self.b.ins().fabs(difference), self.epsilon());
        let is_equal = self.b.ins().fcmp(FloatCC::LessThanOrEqual, distance, epsilon);
        self.jump_if(is_equal, when);
    }

    /// Compares with `undefined` or a string.
    pub(super) fn jump_if_constant(&mut self, when: bool, left: Register, constant: u64) {
        let bits = self.integer(left);
        let is_same = self.compare_with(IntCC::Equal, bits, constant as i64);
        if constant >> TAG_SHIFT != STRING_TAG {
            return self.jump_if(is_same, when);
        }
        self.decide_if(is_same, true, when);
        let is_string = self.has_tag(bits, STRING_TAG);
        let other = self.constant(constant);
        self.decide_with(is_string, |this| {
            let lengths = [bits, other].map(|string| {
                let string = this.untagged(string);
                this.load(types::I32, string, cell::LENGTH)
            });
            // There is one copy of each string of one byte or none.
            let is_short = this.compare_with(IntCC::UnsignedLessThan, lengths[1], 2);
            this.decide_if(is_short, false, when);
            let differs = this.b.ins().icmp(IntCC::NotEqual, lengths[0], lengths[1]);
            this.decide_if(differs, false, when);
            this.jump_if_equal_by_type([bits, other], when);
        });
        self.jump_if_equal_by_type([bits, other], when);
    }

    fn jump_if_equal_by_type(&mut self, operands: [Value; 2], when: bool) {
        self.state.forget_variables();
        let is_equal = self.call_helper(self.abi.helpers.equal, &operands);
        self.jump_if(is_equal, when);
    }

    pub(super) fn jump_if_less(&mut self, when: bool, or_equal: bool, left: Input, right: Input) {
        self.attempt(|this| {
            let (a, b) = (this.input(left), this.input(right));
            let is_less = this.is_less(or_equal, [a, b], [left, right]);
            this.jump_if(is_less, when);
        });
    }

    pub(super) fn step_if_less(&mut self, or_equal: bool, counter: Register, limit: Register, step: i32) {
        self.attempt(|this| {
            let (old, step, end) = (this.float(counter), this.b.ins().f64const(f64::from(step)), this.float(limit));
            let new = this.b.ins().fadd(old, step);
            let is_less = this.is_less(or_equal, [new, end], [counter, limit].map(Input::Register));
            this.set(counter, new, Kind::Real);
            this.jump_if(is_less, true);
        });
    }

    pub(super) fn repeat_start(&mut self, counter: Register) {
        self.attempt(|this| {
            let times = this.real_or_int64(counter);
            let left = this.b.ins().fcvt_from_sint(types::F64, times);
            this.set(counter, left, Kind::Real);
            let is_none = this.compare_with(IntCC::SignedLessThanOrEqual, times, 0);
            this.jump_if(is_none, true);
        });
    }

    pub(super) fn repeat_next(&mut self, counter: Register) {
        let (old, one, zero) = (self.float(counter), self.b.ins().f64const(1.0), self.b.ins().f64const(0.0));
        let left = self.b.ins().fsub(old, one);
        self.set(counter, left, Kind::Real);
        let has_more = self.b.ins().fcmp(FloatCC::GreaterThan, left, zero);
        self.jump_if(has_more, true);
    }

    fn is_less(&mut self, or_equal: bool, [left, right]: [Value; 2], inputs: [Input; 2]) -> Value {
        let difference = if or_equal { self.b.ins().fsub(left, right) } else { self.b.ins().fsub(right, left) };
        // Two infinities of one sign are equal, though their difference is a NaN.
        let may_be_infinities =
            !inputs.iter().any(|input| matches!(input, Input::Number(number) if number.is_finite()));
        if !inputs.iter().all(|&input| self.is_real(input)) || or_equal && may_be_infinities {
            self.guard_number(difference, &inputs);
        }
        let epsilon = self.epsilon();
        self.b.ins().fcmp(if or_equal { FloatCC::LessThanOrEqual } else { FloatCC::GreaterThan }, difference, epsilon)
    }

    fn epsilon(&mut self) -> Value {
        self.load(types::F64, self.vm, self.abi.fields.epsilon)
    }
}

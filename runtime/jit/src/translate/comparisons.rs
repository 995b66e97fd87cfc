//! Comparisons and truth, as branches. GML's epsilon is below 1, so whole numbers compare exactly.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::{Input, Integer};
use super::state::{Kind, unboxed_constant};
use crate::layout::{FALSE, INT64_TAG, Operator, PAYLOAD, POINTER_NULL, STRING_TAG, TAG_SHIFT, TRUE, UNDEFINED, cell};
use crate::liveness;

impl Translator<'_> {
    pub(super) fn jump_if_true(&mut self, when: bool, src: Register) {
        if let Some(Integer { value, .. }) = self.unboxed(Input::Register(src)) {
            if let Some(bits) = self.state[src].constant {
                return self.jump_if_known(unboxed_constant(bits) > 0, when);
            }
            let is_true = self.compare_with(IntCC::SignedGreaterThan, value, 0);
            return self.jump_if(is_true, when);
        }
        self.attempt(|this| {
            if this.kind(src) != Kind::Real {
                let bits = this.bits(src);
                let constants = [(TRUE, true), (FALSE, false), (UNDEFINED, false)];
                for (constant, truth) in constants.into_iter().take(2 + usize::from(this.site().is_varied)) {
                    let is_it = this.compare_with(IntCC::Equal, bits, constant as i64);
                    this.decide_if(is_it, truth, when);
                }
                if !this.site().has_converted {
                    this.guard_that(IntCC::UnsignedLessThan, bits, FALSE as i64);
                }
            }
            let (number, half) = (this.number(Input::Register(src)), this.b.ins().f64const(0.5));
            let is_true = this.b.ins().fcmp(FloatCC::GreaterThan, number, half);
            this.jump_if(is_true, when);
        });
    }

    pub(super) fn jump_if_nullish(&mut self, when: bool, src: Register) {
        if self.kind(src) != Kind::Any {
            return self.jump_if_known(false, when);
        }
        let bits = self.bits(src);
        let [is_undefined, is_null] =
            [UNDEFINED, POINTER_NULL].map(|null| self.compare_with(IntCC::Equal, bits, null as i64));
        let is_nullish = self.b.ins().bor(is_undefined, is_null);
        self.jump_if(is_nullish, when);
    }

    pub(super) fn jump_if_equal(&mut self, when: bool, inputs: [Input; 2]) {
        if let Some([left, right]) = self.both_unboxed(inputs) {
            let is_equal = self.b.ins().icmp(IntCC::Equal, left.value, right.value);
            return self.jump_if(is_equal, when);
        }
        let kinds = inputs.map(|input| self.kind_of(input));
        let [a, b] = inputs.map(|input| match input {
            Input::Register(register) if !self.kind(register).is_number() => self.float(register),
            _ => self.number(input),
        });
        let difference = self.b.ins().fsub(a, b);
        // A number that is unboxed is finite, so there are not two infinities.
        if !kinds.iter().all(|kind| kind.is_number()) || kinds == [Kind::Real; 2] {
            let is_other = self.b.ins().fcmp(FloatCC::Unordered, difference, difference);
            self.decide_with(is_other, |this| this.jump_if_others_equal(when, inputs));
        }
        let (distance, epsilon) = (self.b.ins().fabs(difference), self.epsilon());
        let is_equal = self.b.ins().fcmp(FloatCC::LessThanOrEqual, distance, epsilon);
        self.jump_if(is_equal, when);
    }

    /// Compares values that are not two ordinary reals.
    fn jump_if_others_equal(&mut self, when: bool, [left, right]: [Input; 2]) {
        let operands = [self.bits_of(left), self.bits_of(right)];
        if let Input::Number(number) = right {
            if f64::from(number as i32) == number {
                let is_int64 = self.has_tag(operands[0], INT64_TAG);
                self.decide_with(is_int64, |this| {
                    let same = INT64_TAG << TAG_SHIFT | number as i64 as u64 & PAYLOAD;
                    let is_same = this.compare_with(IntCC::Equal, operands[0], same as i64);
                    this.jump_if(is_same, when);
                });
            }
        } else {
            // Anything but a NaN equals itself.
            let is_same = self.b.ins().icmp(IntCC::Equal, operands[0], operands[1]);
            let is_boxed = self.compare_with(IntCC::UnsignedGreaterThanOrEqual, operands[0], FALSE as i64);
            let is_identical = self.b.ins().band(is_same, is_boxed);
            self.decide_if(is_identical, true, when);
            let [first, second] = operands.map(|operand| self.has_tag(operand, INT64_TAG));
            let are_int64s = self.b.ins().band(first, second);
            self.decide_if(are_int64s, false, when);
        }
        self.jump_if_equal_by_type(operands, when);
    }

    /// Compares with `undefined` or a string.
    pub(super) fn jump_if_constant(&mut self, when: bool, left: Register, constant: u64) {
        let (slot, is_text) = (self.state[left], constant >> TAG_SHIFT == STRING_TAG);
        if slot.constant == Some(constant)
            || constant == UNDEFINED && (slot.kind != Kind::Any || slot.constant.is_some())
        {
            return self.jump_if_known(slot.constant == Some(constant), when);
        }
        let bits = self.bits(left);
        let is_same = self.compare_with(IntCC::Equal, bits, constant as i64);
        if !is_text {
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
        let rare = self.cold_block();
        self.b.ins().jump(rare, &[]);
        self.continue_in(rare);
        self.spill(liveness::after(self.body, self.live, self.at));
        let is_equal = self.call_helper(self.abi.helpers.equal, &operands);
        self.jump_if(is_equal, when);
    }

    pub(super) fn jump_if_less(&mut self, when: bool, or_equal: bool, inputs: [Input; 2]) {
        self.attempt(|this| {
            let is_less = match this.both_unboxed(inputs) {
                Some(operands) => this.is_integer_less(or_equal, operands),
                None => {
                    let numbers = inputs.map(|input| this.number(input));
                    this.is_less(or_equal, numbers, inputs)
                }
            };
            this.jump_if(is_less, when);
        });
    }

    pub(super) fn step_if_less(&mut self, or_equal: bool, counter: Register, limit: Register, step: i32) {
        self.attempt(|this| {
            let inputs = [counter, limit].map(Input::Register);
            let whole = this.exactly(Operator::Add, [inputs[0], Input::Number(step.into())]);
            let new = match whole {
                Some(whole) => this.b.ins().fcvt_from_sint(types::F64, whole.value),
                None => {
                    let (old, step) = (this.number(inputs[0]), this.b.ins().f64const(f64::from(step)));
                    this.b.ins().fadd(old, step)
                }
            };
            // The limit is read after the counter has been assigned.
            let is_less = match (whole, this.unboxed(inputs[1])) {
                _ if counter == limit => this.is_less(or_equal, [new, new], inputs),
                (Some(whole), Some(end)) => this.is_integer_less(or_equal, [whole, end]),
                _ => {
                    let end = this.number(inputs[1]);
                    this.is_less(or_equal, [new, end], inputs)
                }
            };
            match whole {
                Some(whole) => this.set_unboxed(counter, whole.value, Kind::Whole(whole.range)),
                None => this.set(counter, new, Kind::Real),
            }
            this.jump_if(is_less, true);
        });
    }

    pub(super) fn repeat_start(&mut self, counter: Register) {
        self.attempt(|this| {
            let times = this.truncated(counter).value;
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

    fn is_integer_less(&mut self, or_equal: bool, [left, right]: [Integer; 2]) -> Value {
        let order = if or_equal { IntCC::SignedLessThanOrEqual } else { IntCC::SignedLessThan };
        self.b.ins().icmp(order, left.value, right.value)
    }

    fn is_less(&mut self, or_equal: bool, [left, right]: [Value; 2], inputs: [Input; 2]) -> Value {
        let difference = if or_equal { self.b.ins().fsub(left, right) } else { self.b.ins().fsub(right, left) };
        // Two infinities of one sign are equal, though their difference is a NaN.
        let is_finite = |input: Input| {
            self.kind_of(input).range().is_some() || matches!(input, Input::Number(number) if number.is_finite())
        };
        if !inputs.iter().all(|&input| self.is_checked(input)) || or_equal && !inputs.into_iter().any(is_finite) {
            self.guard_number(difference, &inputs);
        }
        let epsilon = self.epsilon();
        self.b.ins().fcmp(if or_equal { FloatCC::LessThanOrEqual } else { FloatCC::GreaterThan }, difference, epsilon)
    }

    fn epsilon(&mut self) -> Value {
        self.load(types::F64, self.vm, self.abi.fields.epsilon)
    }
}

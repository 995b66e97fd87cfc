//! Arithmetic, and the built-ins that have instructions. Each gives exactly what the interpreter does.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::state::Kind;
use crate::layout::{EXIT, FALSE, INT64_TAG, TAG_SHIFT};

#[derive(Clone, Copy)]
pub(super) enum Input {
    Register(Register),
    Number(f64),
}

#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy)]
pub(super) enum Bitwise {
    And,
    Or,
    Xor,
    Left,
    Right,
}

/// Whole numbers below this convert between integer and real exactly, and in one instruction.
const EXACT: f64 = (1u64 << 52) as f64;

impl Translator<'_> {
    pub(super) fn input(&mut self, input: Input) -> Value {
        match input {
            Input::Register(register) => self.float(register),
            Input::Number(number) => self.b.ins().f64const(number),
        }
    }

    pub(super) fn is_real(&self, input: Input) -> bool {
        if let Input::Register(register) = input { self.kind(register) == Kind::Real } else { true }
    }

    /// Guards that a result is not a NaN, which shows that all of its inputs were reals.
    pub(super) fn guard_number(&mut self, result: Value, inputs: &[Input]) {
        if !self.numbers.contains(&self.b.func.dfg.resolve_aliases(result)) {
            let is_number = self.b.ins().fcmp(FloatCC::Ordered, result, result);
            self.guard(is_number);
        }
        self.note_reals(inputs);
    }

    fn note_reals(&mut self, inputs: &[Input]) {
        for input in inputs {
            if let Input::Register(register) = *input {
                self.state[register].kind = Kind::Real;
            }
        }
    }

    /// A register as a float that is not a NaN.
    fn number(&mut self, register: Register) -> Value {
        let number = self.float(register);
        self.guard_number(number, &[Input::Register(register)]);
        number
    }

    /// An addition that has met strings or enums calls a helper for them, and not the whole interpreter.
    pub(super) fn add(&mut self, dst: Register, left: Register, right: Register) {
        if !self.job.sites[self.at].is_varied {
            return self.arithmetic(Operator::Add, dst, left, Input::Register(right));
        }
        self.attempt(|this| {
            let operands = [this.integer(left), this.integer(right)];
            let sum = this.call_helper(this.abi.helpers.add, &operands);
            this.guard_that(IntCC::NotEqual, sum, EXIT as i64);
            this.set(dst, sum, Kind::Any);
        });
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, dst: Register, left: Register, right: Input) {
        self.attempt(|this| {
            let inputs = [Input::Register(left), right];
            // Flags and enums are common in sums, as in `right - left`. Beside a real, each is its number.
            let is_mixed = this.job.sites[this.at].is_varied;
            let [a, b] = if is_mixed { this.mixed_operands(inputs) } else { inputs.map(|input| this.input(input)) };
            let result = match operator {
                Operator::Add => this.b.ins().fadd(a, b),
                Operator::Subtract => this.b.ins().fsub(a, b),
                Operator::Multiply => this.b.ins().fmul(a, b),
                Operator::Divide => this.b.ins().fdiv(a, b),
            };
            if !inputs.iter().all(|&input| this.is_real(input)) {
                this.guard_number(result, if is_mixed { &[] } else { &inputs });
                this.numbers.insert(result);
            }
            this.set(dst, result, Kind::Real);
        });
    }

    /// Reads bools as numbers, and a small int64 too if the other operand is a real.
    fn mixed_operands(&mut self, inputs: [Input; 2]) -> [Value; 2] {
        [0, 1].map(|side| {
            let number = self.input(inputs[side]);
            let (Input::Register(register), false) = (inputs[side], self.is_real(inputs[side])) else { return number };
            let bits = self.integer(register);
            let truth = self.b.ins().iadd_imm_s(bits, FALSE.wrapping_neg() as i64);
            let (mut is_whole, mut whole) = (self.compare_with(IntCC::UnsignedLessThan, truth, 2), truth);
            if self.is_real(inputs[1 - side]) {
                let is_int64 = self.has_tag(bits, INT64_TAG);
                // A bool's payload is its number too.
                (is_whole, whole) = (self.b.ins().bor(is_whole, is_int64), self.small_int64(bits));
            }
            let converted = self.b.ins().fcvt_from_sint(types::F64, whole);
            self.b.ins().select(is_whole, converted, number)
        })
    }

    pub(super) fn modulo(&mut self, dst: Register, left: Register, right: Input) {
        self.attempt(|this| {
            let remainder = match right {
                Input::Number(_) if !this.job.sites[this.at].is_varied => this.whole_remainder(left, right),
                _ => this.wrapped_or_remainder(left, right),
            };
            this.set(dst, remainder, Kind::Real);
        });
    }

    /// Wrapping an angle or a position round, as in `(x + width) mod width`, takes one subtraction at most. That is
    /// exact, fractions included.
    fn wrapped_or_remainder(&mut self, left: Register, right: Input) -> Value {
        let (dividend, divisor, zero) = (self.float(left), self.input(right), self.b.ins().f64const(0.0));
        let [wrap, divide, done] = [(); 3].map(|()| self.b.create_block());
        let (remainder, less) = (self.b.append_block_param(done, types::F64), self.b.ins().fsub(dividend, divisor));
        let (is_positive, is_near) = (
            self.b.ins().fcmp(FloatCC::GreaterThan, dividend, zero),
            self.b.ins().fcmp(FloatCC::LessThan, less, divisor),
        );
        let wraps = self.b.ins().band(is_positive, is_near);
        self.b.ins().brif(wraps, wrap, &[], divide, &[]);

        self.continue_in(wrap);
        let is_within = self.b.ins().fcmp(FloatCC::LessThan, dividend, divisor);
        self.b.ins().brif(is_within, done, &[dividend.into()], done, &[less.into()]);
        self.continue_in(divide);
        let whole = self.whole_remainder(left, right);
        self.b.ins().jump(done, &[whole.into()]);
        self.continue_in(done);
        remainder
    }

    fn whole_remainder(&mut self, left: Register, right: Input) -> Value {
        let (dividend, divisor) = (self.whole(Input::Register(left)), self.whole(right));
        self.guard_that(IntCC::SignedGreaterThan, divisor, 0);
        let remainder = self.b.ins().urem(dividend, divisor);
        self.b.ins().fcvt_from_sint(types::F64, remainder)
    }

    pub(super) fn quotient(&mut self, dst: Register, left: Register, right: Register) {
        self.attempt(|this| {
            let [dividend, divisor] = [left, right].map(|register| {
                let number = this.moderate(register);
                this.truncate(number)
            });
            this.guard_that(IntCC::SignedGreaterThanOrEqual, dividend, 0);
            this.guard_that(IntCC::SignedGreaterThan, divisor, 0);
            let quotient = this.b.ins().udiv(dividend, divisor);
            let quotient = this.b.ins().fcvt_from_sint(types::F64, quotient);
            this.set(dst, quotient, Kind::Real);
        });
    }

    pub(super) fn bitwise(&mut self, operator: Bitwise, dst: Register, left: Register, right: Register) {
        self.attempt(|this| {
            let (a, b) = (this.real_or_int64(left), this.real_or_int64(right));
            if let Bitwise::Left | Bitwise::Right = operator {
                this.guard_that(IntCC::UnsignedLessThan, b, 64);
            }
            let result = match operator {
                Bitwise::And => this.b.ins().band(a, b),
                Bitwise::Or => this.b.ins().bor(a, b),
                Bitwise::Xor => this.b.ins().bxor(a, b),
                Bitwise::Left => this.b.ins().ishl(a, b),
                Bitwise::Right => this.b.ins().sshr(a, b),
            };
            let narrowed = this.small_int64(result);
            let fits = this.b.ins().icmp(IntCC::Equal, narrowed, result);
            this.guard(fits);
            let payload = this.untagged(result);
            let value = this.tagged(payload, INT64_TAG);
            this.set(dst, value, Kind::Any);
        });
    }

    pub(super) fn unary(&mut self, dst: Register, src: Register, apply: impl FnOnce(&mut Self, Value) -> Value) {
        self.attempt(|this| {
            let number = this.number(src);
            let result = apply(this, number);
            this.set(dst, result, Kind::Real);
        });
    }

    /// Rounding gives 0 and never -0, which adding 0 sees to.
    pub(super) fn rounding(&mut self, dst: Register, src: Register, round: impl FnOnce(&mut Self, Value) -> Value) {
        self.unary(dst, src, |this, number| {
            let (rounded, zero) = (round(this, number), this.b.ins().f64const(0.0));
            this.b.ins().fadd(rounded, zero)
        });
    }

    pub(super) fn sign(&mut self, number: Value) -> Value {
        let zero = self.b.ins().f64const(0.0);
        let [above, below] = [FloatCC::GreaterThan, FloatCC::LessThan].map(|order| {
            let holds = self.b.ins().fcmp(order, number, zero);
            self.b.ins().uextend(types::I32, holds)
        });
        let sign = self.b.ins().isub(above, below);
        self.b.ins().fcvt_from_sint(types::F64, sign)
    }

    pub(super) fn square_root(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            let number = this.float(src);
            let root = this.b.ins().sqrt(number);
            this.guard_number(root, &[Input::Register(src)]);
            this.set(dst, root, Kind::Real);
        });
    }

    /// `clamp`, or with one bound, `max` or `min`.
    pub(super) fn clamp(&mut self, dst: Register, src: Register, low: Option<Register>, high: Option<Register>) {
        self.attempt(|this| {
            let mut result = this.number(src);
            let (low, high) = (low.map(|low| this.number(low)), high.map(|high| this.number(high)));
            if let Some(low) = low {
                let is_below = this.b.ins().fcmp(FloatCC::LessThan, result, low);
                result = this.b.ins().select(is_below, low, result);
            }
            if let Some(high) = high {
                let is_above = this.b.ins().fcmp(FloatCC::LessThan, high, result);
                result = this.b.ins().select(is_above, high, result);
            }
            this.set(dst, result, Kind::Real);
        });
    }

    /// Cuts off the fraction. A NaN gives 0.
    pub(super) fn truncate(&mut self, number: Value) -> Value {
        self.b.ins().fcvt_to_sint_sat(types::I64, number)
    }

    /// The payload of a value, with its sign.
    pub(super) fn small_int64(&mut self, bits: Value) -> Value {
        let high = self.b.ins().ishl_imm_u(bits, 64 - TAG_SHIFT);
        self.b.ins().sshr_imm_u(high, 64 - TAG_SHIFT)
    }

    /// A real or a small int64 as an integer.
    pub(super) fn real_or_int64(&mut self, register: Register) -> Value {
        if self.kind(register) == Kind::Real {
            let number = self.moderate(register);
            return self.truncate(number);
        }
        let (bits, number) = (self.integer(register), self.float(register));
        let (is_int64, is_moderate) = (self.has_tag(bits, INT64_TAG), self.is_moderate(number));
        let is_either = self.b.ins().bor(is_int64, is_moderate);
        self.guard(is_either);
        let (enumerated, truncated) = (self.small_int64(bits), self.truncate(number));
        self.b.ins().select(is_int64, enumerated, truncated)
    }

    /// A real that is small enough to convert exactly.
    pub(super) fn moderate(&mut self, register: Register) -> Value {
        let number = self.float(register);
        let is_moderate = self.is_moderate(number);
        self.guard(is_moderate);
        self.note_reals(&[Input::Register(register)]);
        number
    }

    fn is_moderate(&mut self, number: Value) -> Value {
        let (size, limit) = (self.b.ins().fabs(number), self.b.ins().f64const(EXACT));
        self.b.ins().fcmp(FloatCC::LessThan, size, limit)
    }

    /// The nearest integer to a real from 0 up to [`EXACT`]. Any other value gives at least that, read without a sign.
    /// The sum holds it in its low bits, which is much quicker than a conversion.
    pub(super) fn natural(&mut self, number: Value) -> Value {
        let exact = self.b.ins().f64const(EXACT);
        let sum = self.b.ins().fadd(number, exact);
        let bits = self.reinterpret(types::I64, sum);
        self.b.ins().bxor_imm_u(bits, EXACT.to_bits() as i64)
    }

    /// A real with no fraction that is not negative, as an integer.
    fn whole(&mut self, input: Input) -> Value {
        let number = match input {
            Input::Number(number) if (0.0..EXACT).contains(&number) && number.fract() == 0.0 => {
                return self.constant(number as i64 as u64);
            }
            _ => self.input(input),
        };
        let is_large = self.job.sites[self.at].is_varied;
        let whole = if is_large { self.truncate(number) } else { self.natural(number) };
        let back = self.b.ins().trunc(number);
        let is_whole = self.b.ins().fcmp(FloatCC::Equal, back, number);
        self.guard(is_whole);
        // The conversion saturates.
        self.guard_that(IntCC::UnsignedLessThan, whole, if is_large { i64::MAX } else { EXACT as i64 });
        self.note_reals(&[input]);
        whole
    }
}

//! The arithmetic and bitwise operators. Each gives exactly what the interpreter does.
//!
//! Two int64s give an int64, and any other two numbers give a real. A real is worked out in integers where the ranges of
//! the operands show that floating point would give the same.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::{EXACT, Input, Integer};
use super::range::Range;
use super::state::Kind;
use crate::layout::{EXIT, Operator};

#[derive(Clone, Copy)]
pub(super) enum Bitwise {
    And,
    Or,
    Xor,
    Left,
    Right,
}

const SMALL_INT64: Kind = Kind::Int64(Range::SMALL_INT64);
const POSITIVE: Range = Range { low: 1, high: i64::MAX };
/// What a divisor, and the dividend of `div`, are assumed to be within until a guard fails.
const USUAL: Range = Range::unsigned(32);
/// The same for a whole result that might be too large to be exact. It leaves room for a few more sums.
const LIKELY: Range = Range::signed(48);

impl Translator<'_> {
    pub(super) fn arithmetic(&mut self, operator: Operator, dst: Register, inputs: [Input; 2]) {
        self.attempt_else(
            |this| this.on_numbers(operator, dst, inputs),
            |this| this.on_any_values(operator, dst, inputs),
        );
    }

    fn on_any_values(&mut self, operator: Operator, dst: Register, [left, right]: [Input; 2]) {
        let arguments = [self.constant(operator as u64), self.bits_of(left), self.bits_of(right)];
        self.spill(self.live[self.at]);
        let result = self.call_helper(self.abi.helpers.arithmetic, &arguments);
        // It fails only with an error, which the interpreter then reports.
        self.attempt_or_exit(|this| this.guard_that(IntCC::NotEqual, result, EXIT as i64));
        self.set(dst, result, Kind::Any);
    }

    fn on_numbers(&mut self, operator: Operator, dst: Register, inputs: [Input; 2]) {
        let (site, kinds) = (self.site(), inputs.map(|input| self.kind_of(input)));
        // An operand that is known to be an int64 accounts for a conversion, so the other has probably always been a real.
        if site.has_converted
            && !site.has_int64_pair
            && !site.is_varied
            && kinds.iter().any(|it| matches!(it, Kind::Int64(_)))
        {
            for (input, _) in inputs.into_iter().zip(kinds).filter(|&(_, kind)| kind == Kind::Any) {
                if let Input::Register(register) = input {
                    self.require(register, Kind::Real);
                }
            }
        }
        let kinds = inputs.map(|input| self.kind_of(input));
        if let [Input::Register(left), Input::Register(right)] = inputs
            && kinds.iter().all(|kind| matches!(kind, Kind::Any | Kind::Int64(_)))
        {
            let on_int64s = |this: &mut Self| {
                [left, right].into_iter().for_each(|register| this.require(register, SMALL_INT64));
                if let Some(operands) = this.both_unboxed(inputs) {
                    let result = this.on_integers(operator, operands);
                    this.set_int64(dst, result);
                }
            };
            if !kinds.contains(&Kind::Any) || site.has_int64_pair && !site.has_converted && !site.is_varied {
                return on_int64s(self);
            }
            if site.has_int64_pair || site.has_converted {
                let [first, second] = [left, right].map(|register| {
                    let bits = self.bits(register);
                    self.has_integer_type(bits)
                });
                let is_pair = self.b.ins().band(first, second);
                if site.has_int64_pair {
                    self.decide_with(is_pair, on_int64s);
                } else {
                    self.guard_that(IntCC::Equal, is_pair, 0);
                }
            }
        }
        match operator {
            Operator::Quotient => self.quotient(dst, inputs),
            Operator::Modulo if site.is_varied => self.any_remainder(dst, inputs),
            Operator::Modulo => self.whole_remainder(dst, inputs),
            _ => self.on_reals(operator, dst, inputs),
        }
    }

    /// Wraps round on overflow, and guards that a divisor is positive.
    fn on_integers(&mut self, operator: Operator, [left, right]: [Integer; 2]) -> Integer {
        let (a, b) = (left.value, right.value);
        if matches!(operator, Operator::Divide | Operator::Quotient | Operator::Modulo) {
            self.guard_range(b, right.range, POSITIVE);
        }
        let value = match operator {
            Operator::Add => self.b.ins().iadd(a, b),
            Operator::Subtract => self.b.ins().isub(a, b),
            Operator::Multiply => self.b.ins().imul(a, b),
            Operator::Divide | Operator::Quotient => self.divide(left, b),
            Operator::Modulo => self.remainder(left, b),
        };
        Integer { value, range: result_range(operator, left.range, right.range) }
    }

    fn set_int64(&mut self, dst: Register, Integer { value, range }: Integer) {
        self.guard_range(value, range, Range::SMALL_INT64);
        self.set_unboxed(dst, value, Kind::Int64(range.within(Range::SMALL_INT64)));
    }

    fn on_reals(&mut self, operator: Operator, dst: Register, inputs: [Input; 2]) {
        let whole = self.exactly(operator, inputs).or_else(|| self.probably_exactly(operator, inputs));
        if let Some(Integer { value, range }) = whole {
            return self.set_unboxed(dst, value, Kind::Whole(range));
        }
        let [a, b] = inputs.map(|input| self.number(input));
        let result = match operator {
            Operator::Add => self.b.ins().fadd(a, b),
            Operator::Subtract => self.b.ins().fsub(a, b),
            Operator::Multiply => self.b.ins().fmul(a, b),
            _ => self.b.ins().fdiv(a, b),
        };
        if !inputs.iter().all(|&input| self.is_checked(input)) {
            self.guard_number(result, &inputs);
            self.numbers.insert(result);
        }
        self.set(dst, result, Kind::Real);
    }

    /// A sum, a difference or a product of whole numbers, if it cannot be rounded and cannot be -0.
    pub(super) fn exactly(&mut self, operator: Operator, inputs: [Input; 2]) -> Option<Integer> {
        let (left, right) = (self.kind_of(inputs[0]).range()?, self.kind_of(inputs[1]).range()?);
        let is_exact = match operator {
            Operator::Add | Operator::Subtract => true,
            Operator::Multiply => !can_give_minus_zero(left, right),
            _ => false,
        };
        if !is_exact || !Range::WHOLE.contains(result_range(operator, left, right)) {
            return None;
        }
        self.both_unboxed(inputs).map(|operands| self.on_integers(operator, operands))
    }

    /// The same where the ranges leave a doubt, with guards against rounding and against -0.
    fn probably_exactly(&mut self, operator: Operator, inputs: [Input; 2]) -> Option<Integer> {
        if self.site().is_varied || !matches!(operator, Operator::Add | Operator::Subtract | Operator::Multiply) {
            return None;
        }
        let operands @ [left, right] = self.both_unboxed(inputs)?;
        let range = result_range(operator, left.range, right.range);
        let value = if range == Range::ANY && operator == Operator::Multiply {
            let (product, has_overflowed) = self.b.ins().smul_overflow(left.value, right.value);
            self.guard_that(IntCC::Equal, has_overflowed, 0);
            product
        } else {
            self.on_integers(operator, operands).value
        };
        if operator == Operator::Multiply && can_give_minus_zero(left.range, right.range) {
            // The sign of this is set if an operand is negative and the product is zero.
            let (signs, below) = (self.b.ins().bor(left.value, right.value), self.b.ins().iadd_imm_s(value, -1));
            let if_zero = self.b.ins().band_not(below, value);
            let both = self.b.ins().band(signs, if_zero);
            self.guard_that(IntCC::SignedGreaterThanOrEqual, both, 0);
        }
        let bounds = if Range::WHOLE.contains(range) { range } else { LIKELY };
        self.guard_range(value, range, bounds);
        Some(Integer { value, range: range.within(bounds) })
    }

    fn quotient(&mut self, dst: Register, inputs: [Input; 2]) {
        let bounds = if self.site().is_varied { Range::WHOLE } else { USUAL };
        let operands = inputs.map(|input| {
            self.unboxed(input).unwrap_or_else(|| {
                let number = self.number(input);
                self.guard_number(number, &[input]);
                let value = self.truncate(number);
                self.guard_range(value, Range::ANY, bounds);
                Integer { value, range: bounds }
            })
        });
        let Integer { value, range } = self.on_integers(Operator::Quotient, operands);
        self.set_unboxed(dst, value, Kind::Whole(range));
    }

    fn whole_remainder(&mut self, dst: Register, [left, right]: [Input; 2]) {
        if let (Input::Register(register), None, false) =
            (right, self.kind_of(right).range(), self.site().has_converted)
        {
            self.require(register, Kind::Whole(Range { low: 1, ..USUAL }));
        }
        let operands = [self.whole(left, Range::unsigned(52)), self.whole(right, USUAL)];
        let Integer { value, range } = self.on_integers(Operator::Modulo, operands);
        self.set_unboxed(dst, value, Kind::Whole(range));
    }

    /// Guards that a number has no fraction and is not negative. Unless it is unboxed, it must also be within `bounds`.
    fn whole(&mut self, input: Input, bounds: Range) -> Integer {
        if let Some(Integer { value, range }) = self.unboxed(input) {
            self.guard_range(value, range, Range { low: 0, high: i64::MAX });
            return Integer { value, range: Range { low: range.low.max(0), high: range.high.max(0) } };
        }
        let number = self.number(input);
        let value = self.whole_float(number, bounds);
        self.note_real(input);
        Integer { value, range: bounds }
    }

    fn whole_float(&mut self, number: Value, bounds: Range) -> Value {
        let whole = if bounds.high < EXACT as i64 { self.natural(number) } else { self.truncate(number) };
        let back = self.b.ins().trunc(number);
        let is_whole = self.b.ins().fcmp(FloatCC::Equal, back, number);
        self.guard(is_whole);
        self.guard_that(IntCC::UnsignedLessThanOrEqual, whole, bounds.high);
        whole
    }

    /// Wrapping an angle or a position round, as in `(x + width) mod width`, takes one subtraction at most. That is
    /// exact, fractions included.
    fn any_remainder(&mut self, dst: Register, inputs: [Input; 2]) {
        let ([dividend, divisor], zero) = (inputs.map(|input| self.number(input)), self.b.ins().f64const(0.0));
        let [wrap, divide, done] = [(); 3].map(|()| self.branch_block());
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
        // The conversion saturates, so the highest integer stands for any number above it.
        let (range, magnitude) = (Range { low: 0, high: i64::MAX - 1 }, self.b.ins().fabs(dividend));
        let whole_part = self.b.ins().trunc(magnitude);
        let operands = [whole_part, divisor].map(|number| Integer { value: self.whole_float(number, range), range });
        let whole = self.on_integers(Operator::Modulo, operands).value;
        let (whole, fraction) =
            (self.b.ins().fcvt_from_sint(types::F64, whole), self.b.ins().fsub(magnitude, whole_part));
        // The result has the dividend's sign, unless that is -0.
        let (size, sign) = (self.b.ins().fadd(whole, fraction), self.b.ins().fadd(dividend, zero));
        let result = self.b.ins().fcopysign(size, sign);
        self.b.ins().jump(done, &[result.into()]);
        self.continue_in(done);
        self.set(dst, remainder, Kind::Real);
    }

    pub(super) fn negate(&mut self, dst: Register, src: Register) {
        self.attempt(|this| match (this.kind(src), this.site().has_int64_pair) {
            (Kind::Int64(_), _) | (Kind::Any, true) => {
                this.require(src, SMALL_INT64);
                if let Some(operands) = this.both_unboxed([Input::Number(0.0), Input::Register(src)]) {
                    let result = this.on_integers(Operator::Subtract, operands);
                    this.set_int64(dst, result);
                }
            }
            _ => {
                let number = this.float(src);
                this.guard_number(number, &[]);
                let result = this.b.ins().fneg(number);
                this.set(dst, result, Kind::Real);
            }
        });
    }

    pub(super) fn bitwise(&mut self, operator: Bitwise, dst: Register, left: Register, right: Input) {
        self.attempt(|this| {
            let (a, b, shifts) = (this.truncated(Input::Register(left)), this.truncated(right), Range::unsigned(6));
            if let Bitwise::Left | Bitwise::Right = operator {
                this.guard_range(b.value, b.range, shifts);
            }
            let by = if shifts.contains(b.range) { b.range } else { shifts };
            let (value, range) = match operator {
                Bitwise::And => (this.b.ins().band(a.value, b.value), a.range.and(b.range)),
                Bitwise::Or => (this.b.ins().bor(a.value, b.value), a.range.mixed(b.range)),
                Bitwise::Xor => (this.b.ins().bxor(a.value, b.value), a.range.mixed(b.range)),
                Bitwise::Left => {
                    let shift = |bits: i64, by: i64| -> Option<i64> { (i128::from(bits) << by).try_into().ok() };
                    (this.b.ins().ishl(a.value, b.value), a.range.combine(by, shift))
                }
                Bitwise::Right => {
                    (this.b.ins().sshr(a.value, b.value), a.range.combine(by, |bits, by| Some(bits >> by)))
                }
            };
            this.set_int64(dst, Integer { value, range });
        });
    }

    pub(super) fn bitwise_not(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            let Integer { value, range } = this.truncated(Input::Register(src));
            let value = this.b.ins().bnot(value);
            this.set_int64(dst, Integer { value, range: Range { low: !range.high, high: !range.low } });
        });
    }
}

fn can_give_minus_zero(left: Range, right: Range) -> bool {
    let zero = Range::only(0);
    left.low < 0 && right.contains(zero) || right.low < 0 && left.contains(zero)
}

/// A divisor has been guarded to be positive.
fn result_range(operator: Operator, left: Range, right: Range) -> Range {
    let divisor = Range { low: right.low.max(1), high: right.high.max(1) };
    match operator {
        Operator::Add => left.combine(right, i64::checked_add),
        Operator::Subtract => left.combine(right, i64::checked_sub),
        Operator::Multiply => left.combine(right, i64::checked_mul),
        Operator::Divide | Operator::Quotient => left.combine(divisor, i64::checked_div),
        Operator::Modulo => {
            let most = divisor.high - 1;
            Range { low: left.low.clamp(-most, 0), high: left.high.clamp(0, most) }
        }
    }
}

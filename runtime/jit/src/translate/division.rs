//! Integer division by a positive number. If that is a constant, a shift or a multiplication takes the place of the
//! processor's slow instruction.

use cranelift_codegen::ir::{InstBuilder, Value};

use super::Translator;
use super::operands::Integer;

impl Translator<'_> {
    /// Rounds towards zero. The dividend is above `i64::MIN`.
    pub(super) fn divide(&mut self, dividend: Integer, divisor: Value) -> Value {
        match self.known(divisor) {
            Some(divisor @ 1..) => self.by_magnitude(dividend, |this, size| this.divide_by(size, divisor as u64)),
            _ if dividend.range.low >= 0 => self.b.ins().udiv(dividend.value, divisor),
            _ => self.b.ins().sdiv(dividend.value, divisor),
        }
    }

    /// It has the dividend's sign.
    pub(super) fn remainder(&mut self, dividend: Integer, divisor: Value) -> Value {
        match self.known(divisor) {
            Some(known @ 1..) => self.by_magnitude(dividend, |this, size| {
                if (known as u64).is_power_of_two() {
                    return this.b.ins().band_imm_u(size, known - 1);
                }
                let quotient = this.divide_by(size, known as u64);
                let multiple = this.b.ins().imul(quotient, divisor);
                this.b.ins().isub(size, multiple)
            }),
            _ if dividend.range.low >= 0 => self.b.ins().urem(dividend.value, divisor),
            _ => self.b.ins().srem(dividend.value, divisor),
        }
    }

    /// Works on a number's magnitude, and gives the result the number's sign.
    fn by_magnitude(&mut self, number: Integer, work: impl FnOnce(&mut Self, Value) -> Value) -> Value {
        if number.range.low >= 0 {
            return work(self, number.value);
        }
        let sign = self.b.ins().sshr_imm_u(number.value, 63);
        let with_sign = |this: &mut Self, value: Value| {
            let flipped = this.b.ins().bxor(value, sign);
            this.b.ins().isub(flipped, sign)
        };
        let magnitude = with_sign(self, number.value);
        let result = work(self, magnitude);
        with_sign(self, result)
    }

    /// The dividend is below 2^63, so the divisor's reciprocal, rounded up to 64 bits, is near enough.
    fn divide_by(&mut self, dividend: Value, divisor: u64) -> Value {
        let shift = divisor.ilog2();
        let scaled = if divisor.is_power_of_two() {
            dividend
        } else {
            let reciprocal = self.constant((1u128 << (64 + shift)).div_ceil(divisor.into()) as u64);
            self.b.ins().umulhi(dividend, reciprocal)
        };
        self.b.ins().ushr_imm_u(scaled, i64::from(shift))
    }
}

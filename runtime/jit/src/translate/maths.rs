//! The mathematical built-ins that have instructions. Each gives exactly what the interpreter does.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::state::Kind;

impl Translator<'_> {
    pub(super) fn abs(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            let number = this.real(src);
            let result = this.b.ins().fabs(number);
            this.set(dst, result, Kind::Real);
        });
    }

    /// Rounding gives 0 and never -0, which adding 0 sees to.
    pub(super) fn rounding(&mut self, dst: Register, src: Register, round: impl FnOnce(&mut Self, Value) -> Value) {
        if let Kind::Whole(_) = self.kind(src) {
            return self.copy(dst, src);
        }
        self.attempt(|this| {
            let number = this.real(src);
            let (rounded, zero) = (round(this, number), this.b.ins().f64const(0.0));
            let result = this.b.ins().fadd(rounded, zero);
            this.set(dst, result, Kind::Real);
        });
    }

    pub(super) fn sign(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            let (number, zero) = (this.real(src), this.b.ins().f64const(0.0));
            let [above, below] = [FloatCC::GreaterThan, FloatCC::LessThan].map(|order| {
                let holds = this.b.ins().fcmp(order, number, zero);
                this.b.ins().uextend(types::I64, holds)
            });
            let sign = this.b.ins().isub(above, below);
            this.set_unboxed(dst, sign, Kind::Whole(Range { low: -1, high: 1 }));
        });
    }

    pub(super) fn square_root(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            let number = this.number(Input::Register(src));
            let root = this.b.ins().sqrt(number);
            this.guard_number(root, &[Input::Register(src)]);
            this.set(dst, root, Kind::Real);
        });
    }

    /// `clamp`, or with one bound, `max` or `min`.
    pub(super) fn clamp(&mut self, dst: Register, src: Register, low: Option<Register>, high: Option<Register>) {
        self.attempt(|this| {
            let mut result = this.real(src);
            let (low, high) = (low.map(|low| this.real(low)), high.map(|high| this.real(high)));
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

    pub(super) fn round_to_single(&mut self, number: Value) -> Value {
        let single = self.b.ins().fdemote(types::F32, number);
        self.b.ins().fpromote(types::F64, single)
    }

    /// A register as a float that is not a NaN.
    pub(super) fn real(&mut self, register: Register) -> Value {
        let number = self.number(Input::Register(register));
        if self.kind(register).range().is_none() {
            self.guard_number(number, &[Input::Register(register)]);
        }
        number
    }
}

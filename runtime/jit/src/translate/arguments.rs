//! `argument_count` and `argument[index]`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::registers::offset;
use super::state::{Form, Kind};
use crate::layout::{EXIT, UNDEFINED};

impl Translator<'_> {
    pub(super) fn argument_count(&mut self, dst: Register) {
        if let Some(call) = self.body.frame_of(self.at).call {
            return self.load_constant(dst, f64::from(call.count).to_bits());
        }
        let count = self.given_arguments();
        self.set_unboxed(dst, count, Kind::Whole(Range::unsigned(16)));
    }

    pub(super) fn collect_extras(&mut self, dst: Register, parameters: u16) {
        let given = self.given_arguments();
        let count = self.b.ins().iadd_imm_s(given, -i64::from(parameters));
        let has_none = self.compare_with(IntCC::SignedLessThanOrEqual, count, 0);
        self.decide_with(has_none, |this| this.load_constant(dst, UNDEFINED));
        self.spill(self.live[self.at]);
        let first = self.b.ins().iadd_imm_u(self.frame, i64::from(offset(Register::FIRST_PARAMETER.plus(parameters))));
        let made = self.call_helper(self.abi.helpers.new_array, &[first, count]);
        self.attempt_or_exit(|this| this.guard_that(IntCC::NotEqual, made, EXIT as i64));
        self.set(dst, made, Kind::Array);
    }

    pub(super) fn get_argument(&mut self, dst: Register, extras: Register, index: Register, parameters: u16) {
        self.attempt(|this| {
            let index = this.index(Input::Register(index));
            this.guard_that(IntCC::UnsignedLessThanOrEqual, index, u16::MAX.into());
            if parameters > 0 {
                let is_parameter = this.compare_with(IntCC::UnsignedLessThan, index, parameters.into());
                this.decide_with(is_parameter, |this| {
                    this.save(this.live[this.at]);
                    let address = this.value_address(this.frame, index);
                    this.set_from_memory(dst, address, offset(Register::FIRST_PARAMETER));
                });
            }
            this.guard_array(extras);
            let (extra, length) =
                (this.b.ins().iadd_imm_s(index, -i64::from(parameters)), this.view(extras, Form::Length));
            this.guard_below(extra, length);
            let start = this.view(extras, Form::Start);
            let address = this.value_address(start, extra);
            this.set_from_memory(dst, address, 0);
        });
    }

    fn given_arguments(&mut self) -> Value {
        let link = self.load(types::I64, self.frame, offset(Register(1)));
        self.b.ins().ushr_imm_u(link, 48)
    }
}

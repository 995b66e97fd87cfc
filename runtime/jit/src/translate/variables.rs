//! Built-in variables, which are read and written by calling their accessors, and the `with` statement.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, types};
use gimlet_bytecode::{Register, VariableId};

use super::Translator;
use super::members::Holder;
use super::state::{Form, Kind};
use crate::layout::{STRUCT_TAG, cell, with};

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read { dst: Register },
    Write { src: Register },
}

impl Translator<'_> {
    /// `holder` is known to be a struct.
    pub(super) fn access_variable(&mut self, variable: VariableId, holder: Register, access: Access) {
        let (variable, holder) = (self.constant(variable.0.into()), self.struct_in(holder));
        match access {
            Access::Read { dst } => {
                let read = |this: &mut Self| {
                    this.call_out_with(this.abi.helpers.read_variable, &[variable, holder], Some(dst))
                };
                match self.job.sites[self.at].shortcut {
                    Some(shortcut) => self.take_shortcut(shortcut, &[holder], dst, read),
                    None => read(self),
                }
            }
            Access::Write { src } => {
                let value = self.integer(src);
                self.call_out_with(self.abi.helpers.write_variable, &[variable, holder, value], None);
            }
        }
    }

    /// If this instruction names a built-in variable of instances, deals with a holder that is one. Others go on.
    pub(super) fn access_if_instance(&mut self, holder: Holder, access: Access) {
        if let (Some(variable), Holder::In(register)) = (self.job.sites[self.at].variable, holder) {
            let holder = self.struct_in(register);
            let is_instance = self.flags(holder, cell::IS_INSTANCE);
            self.decide_with(is_instance, |this| this.access_variable(variable, register, access));
        }
    }

    pub(super) fn with_next(&mut self, state: Register) {
        let (instances, position) = (state.plus(with::INSTANCES), state.plus(with::POSITION));
        self.attempt_or_interpret(|this| {
            let list = this.integer(instances);
            let is_single = this.compare_with(IntCC::Equal, list, crate::layout::UNDEFINED as i64);
            this.decide_with(is_single, |_| {});
            this.guard_array(instances);
            let (counter, length) = (this.integer(position), this.view(instances, Form::Length));
            let index = this.b.ins().band_imm_u(counter, i64::from(u32::MAX));
            let is_done = this.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, length);
            this.decide_with(is_done, |_| {});

            let start = this.view(instances, Form::Start);
            let address = this.value_address(start, index);
            let next = this.load(types::I64, address, 0);
            this.cell_of(next, STRUCT_TAG);
            let counter = this.b.ins().iadd_imm_u(counter, 1);
            this.set(position, counter, Kind::Any);
            this.set(Register::SELF, next, Kind::Struct);
            this.goto(this.target());
        });
    }
}

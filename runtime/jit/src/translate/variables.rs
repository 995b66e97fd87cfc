//! Built-in variables, which are read and written by calling their accessors, and the `with` statement.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{Register, VariableId};

use super::Translator;
use super::state::{Form, Kind};
use crate::layout::{STRUCT_TAG, UNDEFINED, cell, with};

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read { dst: Register },
    Write { src: Register },
}

impl Translator<'_> {
    pub(super) fn access_own_variable(&mut self, variable: VariableId, access: Access) {
        let holder = self.struct_in(self.this());
        self.access_variable(variable, holder, access);
    }

    fn access_variable(&mut self, variable: VariableId, holder: Value, access: Access) {
        let variable = self.constant(variable.0.into());
        match access {
            Access::Read { dst } => {
                let read =
                    |this: &mut Self| this.call_out(this.abi.helpers.read_variable, &[variable, holder], Some(dst));
                match self.site().shortcut {
                    Some(shortcut) => self.take_shortcut(shortcut, &[holder], dst, read),
                    None => read(self),
                }
            }
            Access::Write { src } => {
                let value = self.bits(src);
                self.call_out(self.abi.helpers.write_variable, &[variable, holder, value], None);
            }
        }
    }

    /// If this instruction names a built-in variable of instances, deals with a holder that is one. Others go on.
    pub(super) fn access_if_instance(&mut self, holder: Value, access: Access) {
        if let Some(variable) = self.site().variable {
            let is_instance = self.flags(holder, cell::IS_INSTANCE);
            self.decide_with(is_instance, |this| this.access_variable(variable, holder, access));
        }
    }

    /// `with` on one struct, which it always enters.
    pub(super) fn with_start(&mut self, state: Register, target: Register) {
        let bits = self.bits(target);
        let is_struct = self.has_tag(bits, STRUCT_TAG);
        self.decide_with(is_struct, |this| {
            this.save_scope(state);
            this.load_constant(state.plus(with::INSTANCES), UNDEFINED);
            this.load_constant(state.plus(with::POSITION), with::FIRST_POSITION);
            this.copy(Register::OTHER, Register::SELF);
            this.set(Register::SELF, bits, Kind::Struct);
        });
        self.interpret();
    }

    pub(super) fn save_scope(&mut self, state: Register) {
        self.copy(state, Register::SELF);
        self.copy(state.plus(1), Register::OTHER);
    }

    pub(super) fn restore_scope(&mut self, state: Register) {
        self.attempt(|this| {
            this.require(state, Kind::Struct);
            this.require(state.plus(1), Kind::Struct);
            this.copy(Register::SELF, state);
            this.copy(Register::OTHER, state.plus(1));
        });
    }

    pub(super) fn with_next(&mut self, state: Register) {
        let (instances, position) = (state.plus(with::INSTANCES), state.plus(with::POSITION));
        self.attempt_or_interpret(|this| {
            let list = this.bits(instances);
            let is_single = this.compare_with(IntCC::Equal, list, UNDEFINED as i64);
            this.decide_with(is_single, |_| {});
            this.guard_array(instances);
            let (counter, length) = (this.bits(position), this.view(instances, Form::Length));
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

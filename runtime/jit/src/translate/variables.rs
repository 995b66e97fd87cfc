//! Built-in variables, which are read and written by calling their accessors, and the `with` statement.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{HandleKind, Register, VariableId};

use super::Translator;
use super::members::Holder;
use super::operands::Input;
use super::state::{Form, Kind};
use crate::layout::{STRUCT_TAG, UNDEFINED, cell, first_handle, with};

#[derive(Clone, Copy)]
pub(super) enum Access {
    Read { dst: Register },
    Write { src: Register },
}

/// Whose built-in variable it is.
#[derive(Clone, Copy)]
pub(super) enum Instance {
    /// The register is known to hold a struct.
    In(Register),
    Cell(Value),
}

impl Translator<'_> {
    pub(super) fn access_own_variable(&mut self, variable: VariableId, access: Access) {
        self.access_variable(variable, Instance::In(self.this()), None, access);
    }

    pub(super) fn access_variable_of(&mut self, variable: VariableId, holder: Holder, access: Access) {
        self.attempt_or_exit(|this| {
            let cell = this.instance_in(holder, matches!(access, Access::Write { .. }));
            let instance = match holder {
                Holder::In(register) if this.kind(register).is_struct() => Instance::In(register),
                _ => Instance::Cell(cell),
            };
            this.access_variable(variable, instance, None, access);
        });
    }

    /// `alarm[index]` and the like, on an instance.
    pub(super) fn access_variable_at(&mut self, variable: VariableId, [object, index]: [Register; 2], access: Access) {
        self.attempt_or_interpret(|this| {
            this.struct_in(object);
            this.instance_in(Holder::In(object), false);
            let index = this.index(Input::Register(index));
            this.guard_that(IntCC::UnsignedLessThanOrEqual, index, i32::MAX.into());
            this.access_variable(variable, Instance::In(object), Some(index), access);
        });
    }

    fn access_variable(&mut self, variable: VariableId, instance: Instance, index: Option<Value>, access: Access) {
        let Some(accessor) = self.site().direct else { return self.interpret() };
        let lent = self.site().lent;
        if let (Access::Read { dst }, Some(lent)) = (access, lent) {
            self.read_lent(dst, instance, lent);
        }
        // The rare call gets a value of its own, or the common path would keep this one where calls take it.
        let holder = match instance {
            Instance::In(register) if lent.is_some() => self.cell_afresh(register),
            _ => self.cell_of_instance(instance),
        };
        let (index, variable) = (index.unwrap_or_else(|| self.constant(0)), self.constant(variable.0.into()));
        match access {
            Access::Read { dst } => {
                self.call_directly(accessor, &[holder, index, variable], Some(dst));
                if lent.is_some() {
                    self.refine(dst, Kind::Real);
                    self.fall_through();
                }
            }
            Access::Write { src } => {
                let value = self.bits(src);
                // A setter may collect garbage.
                self.save(self.live[self.at]);
                self.call_directly(accessor, &[holder, index, variable, value], None);
            }
        }
    }

    fn cell_afresh(&mut self, register: Register) -> Value {
        let bits = self.bits(register);
        self.untagged(bits)
    }

    pub(super) fn cell_of_instance(&mut self, instance: Instance) -> Value {
        match instance {
            Instance::In(register) => self.struct_in(register),
            Instance::Cell(cell) => cell,
        }
    }

    /// If this instruction names a built-in variable of instances, deals with a holder that is one. Others go on.
    pub(super) fn access_if_instance(&mut self, holder: Value, access: Access) {
        if let Some(variable) = self.site().variable {
            let is_instance = self.flags(holder, cell::IS_INSTANCE);
            self.decide_with(is_instance, |this| this.access_variable(variable, Instance::Cell(holder), None, access));
        }
    }

    /// `with` on one struct, or on the only instance that the cache of holders has for an id or an object, which is active.
    pub(super) fn with_start(&mut self, state: Register, target: Register) {
        let enter = |this: &mut Self, entered: Value| {
            this.save_scope(state);
            this.load_constant(state.plus(with::INSTANCES), UNDEFINED);
            this.load_constant(state.plus(with::POSITION), with::FIRST_POSITION);
            this.copy(Register::OTHER, Register::SELF);
            this.set(Register::SELF, entered, Kind::Struct);
        };
        let bits = self.bits(target);
        let is_struct = self.has_tag(bits, STRUCT_TAG);
        self.decide_with(is_struct, |this| enter(this, bits));
        let ((is_cached, holder), kind) = (self.cached_holder(bits, true), self.b.ins().ushr_imm_u(bits, 32));
        let is_instance = self.compare_with(IntCC::NotEqual, kind, (first_handle(HandleKind::Script) >> 32) as i64);
        let (is_known, instance) = (self.b.ins().band(is_cached, is_instance), self.tagged(holder, STRUCT_TAG));
        self.decide_with(is_known, |this| enter(this, instance));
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
            this.guard_tag(next, STRUCT_TAG);
            let counter = this.b.ins().iadd_imm_u(counter, 1);
            this.set(position, counter, Kind::Any);
            this.set(Register::SELF, next, Kind::Struct);
            this.goto(this.target());
        });
    }
}

//! Elements of arrays, and characters of strings.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::numbers::Input;
use super::state::{Form, Kind};
use crate::layout::{ARRAY_TAG, STRING_TAG, cell};

impl Translator<'_> {
    pub(super) fn get_element(&mut self, dst: Register, array: Register, index: Input) {
        self.attempt(|this| {
            let address = this.element_address(array, index);
            this.set_from_memory(dst, address, 0);
        });
    }

    pub(super) fn set_element(&mut self, array: Register, index: Register, src: Register) {
        self.attempt(|this| {
            let address = this.element_address(array, Input::Register(index));
            this.store_in_heap(src, address, 0);
        });
    }

    pub(super) fn element_array(&mut self, dst: Register, array: Register, index: Register) {
        self.attempt(|this| {
            let address = this.element_address(array, Input::Register(index));
            this.set_array_from_memory(dst, address, 0);
        });
    }

    pub(super) fn set_array_from_memory(&mut self, dst: Register, address: Value, offset: i32) {
        let inner = self.load(types::I64, address, offset);
        self.cell_of(inner, ARRAY_TAG);
        self.set(dst, inner, Kind::Array);
    }

    pub(super) fn array_length(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            this.guard_array(src);
            let length = this.view(src, Form::Length);
            let length = this.b.ins().fcvt_from_sint(types::F64, length);
            this.set(dst, length, Kind::Real);
        });
    }

    pub(super) fn string_char_at(&mut self, dst: Register, string: Register, index: Register) {
        self.attempt(|this| {
            let bits = this.integer(string);
            let string = this.cell_of(bits, STRING_TAG);
            let is_ascii = this.flags(string, cell::IS_ASCII);
            this.guard(is_ascii);
            let position = this.index(Input::Register(index));
            let position = this.b.ins().iadd_imm_s(position, -1);
            let length = this.load_wide(types::I32, string, cell::LENGTH);
            this.guard_below(position, length);

            let bytes = this.load(types::I64, string, cell::START);
            let address = this.b.ins().iadd(bytes, position);
            let byte = this.load_wide(types::I8, address, 0);
            let (table, offset) = (this.constant(this.abi.characters as u64), this.b.ins().ishl_imm_u(byte, 3));
            let entry = this.b.ins().iadd(table, offset);
            let character = this.load(types::I64, entry, 0);
            let character = this.tagged(character, STRING_TAG);
            this.set(dst, character, Kind::Any);
        });
    }

    fn element_address(&mut self, array: Register, index: Input) -> Value {
        self.guard_array(array);
        let (index, length) = (self.index(index), self.view(array, Form::Length));
        self.guard_below(index, length);
        let start = self.view(array, Form::Start);
        self.value_address(start, index)
    }

    /// It is far out of bounds unless it is a real that is not negative.
    fn index(&mut self, index: Input) -> Value {
        match index {
            Input::Number(number) => self.constant(number as u64),
            // It may well be a member of an enum.
            Input::Register(register) if self.job.sites[self.at].is_varied => self.real_or_int64(register),
            Input::Register(register) => {
                let number = self.float(register);
                let number = self.b.ins().trunc(number);
                let index = self.natural(number);
                // The caller's bounds check fails for anything but a real, and nothing relies on this before then.
                self.state[register].kind = Kind::Real;
                index
            }
        }
    }

    fn guard_below(&mut self, index: Value, length: Value) {
        let is_within = self.b.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.guard(is_within);
    }
}

//! Elements of arrays, and characters of strings.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::registers::offset;
use super::state::{Form, Kind};
use crate::layout::{ARRAY_TAG, EXIT, PAYLOAD, STRING_TAG, cell};

impl Translator<'_> {
    pub(super) fn new_array(&mut self, dst: Register, first: Register, count: u16) {
        self.spill(self.live[self.at]);
        let arguments = [self.b.ins().iadd_imm_u(self.frame, i64::from(offset(first))), self.constant(count.into())];
        let made = self.call_helper(self.abi.helpers.new_array, &arguments);
        self.attempt_or_exit(|this| this.guard_that(IntCC::NotEqual, made, EXIT as i64));
        self.set(dst, made, Kind::Array);
    }

    pub(super) fn lend_array(&mut self, dst: Register, first: Register, count: u16) {
        let array = self.constant(self.abi.spare_array & PAYLOAD);
        let (start, length) =
            (self.load(types::I64, array, cell::START), self.b.ins().iconst(types::I32, i64::from(count)));
        self.store(length, array, cell::LENGTH);
        (0..count).for_each(|index| self.store_in_heap(first.plus(index), start, i32::from(index) * 8));
        self.load_constant(dst, self.abi.spare_array);
    }

    pub(super) fn get_element(&mut self, dst: Register, array: Register, index: Input) {
        self.attempt(|this| {
            let address = this.element_address(array, index);
            this.set_from_memory(dst, address, 0);
        });
    }

    pub(super) fn set_element(&mut self, array: Register, index: Register, src: Register) {
        self.attempt(|this| {
            this.guard_array(array);
            let index = this.index(Input::Register(index));
            if this.site().is_varied {
                let length = this.view(array, Form::Length);
                let is_next = this.b.ins().icmp(IntCC::Equal, index, length);
                this.decide_with(is_next, |this| this.append(array, length, src));
            }
            let address = this.address_within(array, index);
            this.store_in_heap(src, address, 0);
        });
    }

    /// Adds an element to an array of this length, guarding that it has room.
    pub(super) fn append(&mut self, array: Register, length: Value, src: Register) {
        let cell = self.view(array, Form::Cell);
        let capacity = self.load_wide(types::I32, cell, cell::CAPACITY);
        self.guard_below(length, capacity);
        let (start, longer) = (self.view(array, Form::Start), self.b.ins().iadd_imm_u(length, 1));
        let (address, longer) = (self.value_address(start, length), self.b.ins().ireduce(types::I32, longer));
        self.store(longer, cell, cell::LENGTH);
        self.state.forget_lengths();
        self.store_in_heap(src, address, 0);
    }

    pub(super) fn element_array(&mut self, dst: Register, array: Register, index: Register) {
        self.attempt(|this| {
            let address = this.element_address(array, Input::Register(index));
            this.set_array_from_memory(dst, address, 0);
        });
    }

    pub(super) fn set_array_from_memory(&mut self, dst: Register, address: Value, offset: i32) {
        let inner = self.load(types::I64, address, offset);
        self.guard_tag(inner, ARRAY_TAG);
        self.set(dst, inner, Kind::Array);
    }

    pub(super) fn array_length(&mut self, dst: Register, src: Register) {
        self.attempt(|this| {
            this.guard_array(src);
            let length = this.view(src, Form::Length);
            this.set_unboxed(dst, length, Kind::Whole(Range::LENGTH));
        });
    }

    pub(super) fn string_char_at(&mut self, dst: Register, string: Register, index: Register) {
        self.attempt(|this| {
            let (string, length) = this.ascii_string_in(string);
            let position = this.index(Input::Register(index));
            let position = this.b.ins().iadd_imm_s(position, -1);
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

    /// The cell and the length of a string, guarding that it is all ASCII.
    pub(super) fn ascii_string_in(&mut self, register: Register) -> (Value, Value) {
        let bits = self.bits(register);
        let string = self.cell_of(bits, STRING_TAG);
        let is_ascii = self.flags(string, cell::IS_ASCII);
        self.guard(is_ascii);
        (string, self.load_wide(types::I32, string, cell::LENGTH))
    }

    fn element_address(&mut self, array: Register, index: Input) -> Value {
        self.guard_array(array);
        let index = self.index(index);
        self.address_within(array, index)
    }

    fn address_within(&mut self, array: Register, index: Value) -> Value {
        let length = self.view(array, Form::Length);
        self.guard_below(index, length);
        let start = self.view(array, Form::Start);
        self.value_address(start, index)
    }

    /// It is far out of bounds unless it is a number that is not negative.
    pub(super) fn index(&mut self, index: Input) -> Value {
        if let Some(index) = self.unboxed(index) {
            return index.value;
        }
        let number = self.number(index);
        let number = self.b.ins().trunc(number);
        // The caller's bounds check fails for a NaN, and nothing relies on this before then.
        self.note_real(index);
        self.natural(number)
    }

    pub(super) fn guard_below(&mut self, index: Value, length: Value) {
        let is_within = self.b.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.guard(is_within);
    }
}

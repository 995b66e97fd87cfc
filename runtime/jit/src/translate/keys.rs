//! `object[$ key]`, and the built-ins that do the same.
//!
//! A string remembers its id as a member name, so a key is found in the table of recent look-ups just as a member is.
//! Where the interpreter has met a dictionary, a helper does the look-up.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{Name, Register};

use super::Translator;
use super::members::{Cache, Holder};
use crate::layout::{FALSE, STRING_TAG, TRUE, UNDEFINED, cell, recent};

impl Translator<'_> {
    pub(super) fn get_key(&mut self, dst: Register, object: Register, key: Register) {
        let slowly = |this: &mut Self| {
            let operands = [this.bits(object), this.bits(key)];
            this.call_out(this.abi.helpers.get_key, &operands, Some(dst));
        };
        if self.site().is_varied {
            let operands = [self.bits(object), self.bits(key)];
            return self.call_leaf(self.abi.helpers.find_key, &operands, dst, Some(slowly));
        }
        let look_up = |this: &mut Self| {
            let (holder, name) = (this.struct_in(object), this.name_of(key));
            this.get_if_present(dst, holder, name);
        };
        self.attempt_or(look_up, slowly);
    }

    pub(super) fn get_named_key(&mut self, dst: Register, object: Register, cache: Cache, name: Name) {
        if self.only_shape(cache).is_some() {
            return self.get_member(dst, Holder::In(object), cache, name);
        }
        let look_up = |this: &mut Self| {
            let (holder, name) = (this.struct_in(object), this.constant(name.0.into()));
            this.get_if_present(dst, holder, name);
        };
        self.attempt_or(look_up, |this| {
            let operands = [this.bits(object), this.constant(name.0.into())];
            this.call_out(this.abi.helpers.get_named_key, &operands, Some(dst));
        });
    }

    pub(super) fn set_key(&mut self, object: Register, key: Register, src: Register) {
        let slowly = |this: &mut Self| {
            let operands = [object, key, src].map(|register| this.bits(register));
            this.call_out(this.abi.helpers.set_key, &operands, None);
        };
        if self.site().is_varied {
            return slowly(self);
        }
        let look_up = |this: &mut Self| {
            let (holder, name) = (this.struct_in(object), this.name_of(key));
            this.set_looked_up(holder, src, name);
        };
        self.attempt_or(look_up, slowly);
    }

    /// The common case of `struct_get`.
    pub(super) fn struct_get(&mut self, dst: Register, object: Register, key: Register) {
        let (holder, name) = (self.struct_but_not_global(object), self.name_of(key));
        self.get_if_present(dst, holder, name);
    }

    /// The common case of `struct_set`.
    pub(super) fn struct_set(&mut self, dst: Register, object: Register, key: Register, src: Register) {
        let (holder, name) = (self.struct_in(object), self.name_of(key));
        self.set_looked_up(holder, src, name);
        self.load_constant(dst, UNDEFINED);
    }

    /// The common case of `struct_exists`.
    pub(super) fn struct_exists(&mut self, dst: Register, object: Register, key: Register) {
        let (holder, name) = (self.struct_but_not_global(object), self.name_of(key));
        let (_, kind) = self.recent_entry(holder, name);
        self.load_if_absent(kind, dst, FALSE);
        self.guard_that(IntCC::UnsignedLessThanOrEqual, kind, recent::STATIC);
        self.load_constant(dst, TRUE);
    }

    fn get_if_present(&mut self, dst: Register, holder: Value, name: Value) {
        let found @ (_, kind) = self.recent_entry(holder, name);
        self.load_if_absent(kind, dst, UNDEFINED);
        let address = self.member_address(holder, found);
        self.set_from_memory(dst, address, 0);
    }

    fn load_if_absent(&mut self, kind: Value, dst: Register, constant: u64) {
        let is_absent = self.compare_with(IntCC::Equal, kind, recent::ABSENT);
        self.decide_with(is_absent, |this| this.load_constant(dst, constant));
    }

    /// The built-ins also find script functions in the global struct.
    fn struct_but_not_global(&mut self, object: Register) -> Value {
        let bits = self.bits(object);
        self.guard_that(IntCC::NotEqual, bits, self.abi.global as i64);
        self.struct_in(object)
    }

    /// Guards that a key is a string that knows its id as a member name, and gives that.
    fn name_of(&mut self, key: Register) -> Value {
        let bits = self.bits(key);
        let string = self.cell_of(bits, STRING_TAG);
        let remembered = self.load(types::I32, string, cell::STRING_NAME);
        self.guard_that(IntCC::SignedGreaterThan, remembered, 0);
        let remembered = self.b.ins().uextend(types::I64, remembered);
        self.b.ins().iadd_imm_s(remembered, -1)
    }
}

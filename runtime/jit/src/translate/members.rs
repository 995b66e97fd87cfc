//! Members of structs and instances.
//!
//! An instruction that has seen one shape is compiled for that shape. Any other looks in the VM's table of recent
//! look-ups, as the interpreter's slow path does.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{Axis, CachedShape, CachedSlot, Name, Register, VariableId};

use super::Translator;
use super::state::{Form, Kind};
use super::variables::Access;
use crate::Adoption;
use crate::layout::{EMPTY_SHAPE, PAYLOAD, STRUCT_TAG, cell, holders, recent};

#[derive(Clone, Copy)]
pub(super) enum Holder {
    In(Register),
    Global,
}

pub(super) type Cache = (CachedShape, CachedSlot);

impl Translator<'_> {
    pub(super) fn new_struct(&mut self, dst: Register, capacity: u16) {
        let arguments = [self.constant(EMPTY_SHAPE.into()), self.constant(capacity.into())];
        let made = self.allocate_struct(arguments);
        self.set(dst, made, Kind::Shaped(EMPTY_SHAPE));
    }

    /// Gives the new struct, as a value.
    pub(super) fn allocate_struct(&mut self, shape_and_capacity: [Value; 2]) -> Value {
        // Allocating may take away the fuel, to bring on a safe point.
        self.store_fuel();
        self.call_helper(self.abi.helpers.new_struct, &shape_and_capacity)
    }

    pub(super) fn get_member(&mut self, dst: Register, holder: Holder, cache: Cache, name: Name) {
        if let Some((shape, slot)) = self.only_shape(cache) {
            return self.attempt_or_exit(|this| {
                let members = this.members_in_shape(holder, shape, false);
                this.set_from_memory(dst, members, slot * 8);
            });
        }
        if let Some(variable) = self.only_variable(cache) {
            return self.access_variable_of(variable, holder, Access::Read { dst });
        }
        let look_up = |this: &mut Self| {
            let cell = this.resolved(holder, false);
            this.access_if_instance(cell, Access::Read { dst });
            let name = this.constant(name.0.into());
            let address = this.look_up(cell, name);
            this.set_from_memory(dst, address, 0);
        };
        self.attempt_or(look_up, |this| this.call_member_helper(holder, name, Access::Read { dst }));
    }

    pub(super) fn member_array(&mut self, dst: Register, object: Register, cache: Cache, name: Name) {
        match self.only_shape(cache) {
            Some((shape, slot)) => self.attempt_or_exit(|this| {
                let members = this.members_in_shape(Holder::In(object), shape, false);
                this.set_array_from_memory(dst, members, slot * 8);
            }),
            None => self.attempt_or_interpret(|this| {
                let cell = this.resolved(Holder::In(object), false);
                let name = this.constant(name.0.into());
                let address = this.look_up(cell, name);
                this.set_array_from_memory(dst, address, 0);
            }),
        }
    }

    pub(super) fn set_member(&mut self, holder: Holder, src: Register, cache: Cache, name: Name) {
        if let Some(variable) = self.only_variable(cache) {
            return self.access_variable_of(variable, holder, Access::Write { src });
        }
        let Some((shape, slot)) = self.only_shape(cache) else {
            let look_up = |this: &mut Self| {
                let cell = this.resolved(holder, true);
                this.access_if_instance(cell, Access::Write { src });
                let name = this.constant(name.0.into());
                this.set_looked_up(cell, src, name);
            };
            return self.attempt_or(look_up, |this| this.call_member_helper(holder, name, Access::Write { src }));
        };
        self.attempt_or_exit(|this| {
            let before = this.site().shape_before.filter(|_| this.holder_kind(holder) != Kind::Shaped(shape));
            let members = match before {
                Some(before) if this.possible_handle(holder).is_none() => {
                    this.guard_shape_or_extend(holder, before, shape, slot);
                    this.members(holder)
                }
                _ => this.members_in_shape(holder, shape, true),
            };
            this.store_in_heap(src, members, slot * 8);
        });
    }

    pub(super) fn set_coordinate(&mut self, axis: Axis, object: Register, src: Register, cache: Cache, name: Name) {
        let holder = Holder::In(object);
        if self.only_shape(cache).is_some() {
            return self.set_member(holder, src, cache, name);
        }
        // The interpreter fills the cache only for plain structs, so an empty one means instances, or no run yet.
        if cache.0.0 == 0 && !self.site().is_varied && self.possible_handle(holder).is_none() {
            return self.attempt_or_exit(|this| {
                let (instance, members) = (this.instance_in(holder, true), this.members(holder));
                this.move_instance(axis, [instance, members], src);
            });
        }
        self.attempt_or_interpret(|this| {
            let instance = this.resolved(holder, true);
            let is_instance = this.flags(instance, cell::IS_INSTANCE);
            this.decide_with(is_instance, |this| {
                let members = this.load(types::I64, instance, cell::START);
                this.move_instance(axis, [instance, members], src);
            });
            let name = this.constant(name.0.into());
            this.set_looked_up(instance, src, name);
        });
    }

    /// The cell of a struct or, where the interpreter has met a handle, of the struct that one stands for.
    pub(super) fn resolved(&mut self, holder: Holder, is_write: bool) -> Value {
        let Some(register) = self.possible_handle(holder) else { return self.holder(holder) };
        let (bits, by_handle, uncached, done) =
            (self.bits(register), self.branch_block(), self.cold_block(), self.branch_block());
        let resolved = self.b.append_block_param(done, types::I64);
        let (is_struct, cell) = (self.has_tag(bits, STRUCT_TAG), self.untagged(bits));
        self.b.ins().brif(is_struct, done, &[cell.into()], by_handle, &[]);

        self.continue_in(by_handle);
        let (is_cached, cached) = self.cached_holder(bits, is_write);
        self.b.ins().brif(is_cached, done, &[cached.into()], uncached, &[]);

        self.continue_in(uncached);
        let is_write = self.constant(is_write.into());
        let found = self.call_helper(self.abi.helpers.find_holder, &[bits, is_write]);
        self.guard(found);
        self.b.ins().jump(done, &[found.into()]);
        self.continue_in(done);
        resolved
    }

    /// The same, guarding that it is an instance.
    pub(super) fn instance_in(&mut self, holder: Holder, is_write: bool) -> Value {
        let instance = self.resolved(holder, is_write);
        if !matches!(self.holder_kind(holder), Kind::Shaped(shape) if self.job.instance_shapes.contains(&shape)) {
            let is_instance = self.flags(instance, cell::IS_INSTANCE);
            self.guard(is_instance);
        }
        instance
    }

    /// Whether the cache of holders has a value, and if so the cell that it stands for. `alone` asks that it stands
    /// for no other.
    pub(super) fn cached_holder(&mut self, bits: Value, alone: bool) -> (Value, Value) {
        let index = self.b.ins().band_imm_u(bits, holders::COUNT as i64 - 1);
        let offset = self.b.ins().imul_imm_u(index, holders::ENTRY_SIZE as i64);
        let entry = self.b.ins().iadd_imm_u(offset, self.abi.holders as i64);
        let handle = self.load(types::I64, entry, holders::HANDLE);
        let is_cached = self.b.ins().icmp(IntCC::Equal, handle, bits);
        if !alone {
            return (is_cached, self.load(types::I64, entry, holders::HOLDER));
        }
        let holder = self.load(types::I64, entry, holders::ONLY_HOLDER);
        let is_alone = self.compare_with(IntCC::NotEqual, holder, 0);
        (self.b.ins().band(is_cached, is_alone), holder)
    }

    /// The register of a holder that may be a handle, going by what the interpreter has met.
    fn possible_handle(&self, holder: Holder) -> Option<Register> {
        match holder {
            Holder::In(register) if self.site().has_converted && !self.kind(register).is_struct() => Some(register),
            _ => None,
        }
    }

    pub(super) fn guard_shape(&mut self, holder: Holder, shape: u32) {
        if self.holder_kind(holder) != Kind::Shaped(shape) {
            let cell = self.holder(holder);
            self.guard_word(cell, shape);
            self.note_shape(holder, shape);
        }
    }

    /// Guards a struct's shape, or a method's function.
    pub(super) fn guard_word(&mut self, cell: Value, word: u32) {
        let found = self.load(types::I32, cell, cell::WORD);
        self.guard_that(IntCC::Equal, found, word.into());
    }

    /// Where the members of something that is known to be a struct are.
    fn members(&mut self, holder: Holder) -> Value {
        match holder {
            Holder::In(register) => self.view(register, Form::Start),
            Holder::Global => {
                let global = self.holder(holder);
                self.load(types::I64, global, cell::START)
            }
        }
    }

    /// The address of a member that is the struct's own or one of its statics, if it was looked up recently.
    pub(super) fn look_up(&mut self, holder: Value, name: Value) -> Value {
        let found = self.recent_entry(holder, name);
        self.member_address(holder, found)
    }

    pub(super) fn member_address(&mut self, holder: Value, (entry, kind): (Value, Value)) -> Value {
        self.guard_that(IntCC::UnsignedLessThanOrEqual, kind, recent::STATIC);
        let (statics, slot) =
            (self.load(types::I64, entry, recent::HOLDER), self.load_wide(types::I32, entry, recent::SLOT));
        let owner = self.b.ins().select(kind, statics, holder);
        self.slot_address(owner, slot)
    }

    fn members_in_shape(&mut self, holder: Holder, shape: u32, is_write: bool) -> Value {
        if self.possible_handle(holder).is_none() {
            self.guard_shape(holder, shape);
            return self.members(holder);
        }
        let cell = self.resolved(holder, is_write);
        self.guard_word(cell, shape);
        self.load(types::I64, cell, cell::START)
    }

    /// The way to any member of anything, such as an instance that is given by its id.
    fn call_member_helper(&mut self, holder: Holder, name: Name, access: Access) {
        let name = self.constant(name.0.into());
        let object =
            if let Holder::In(register) = holder { self.bits(register) } else { self.constant(self.abi.global) };
        match access {
            Access::Read { dst } => self.call_out(self.abi.helpers.get_member, &[name, object], Some(dst)),
            Access::Write { src } => {
                let value = self.bits(src);
                self.call_out(self.abi.helpers.set_member, &[name, object, value], None);
            }
        }
    }

    pub(super) fn set_looked_up(&mut self, cell: Value, src: Register, name: Value) {
        let (entry, kind) = self.recent_entry(cell, name);
        self.guard_that(IntCC::Equal, kind, recent::OWN);
        // The flag's value is also the number of slots that an instance keeps for itself.
        const _: () = assert!(cell::IS_INSTANCE as usize == cell::INSTANCE_SLOTS);
        let (reserved, slot) = (self.flags(cell, cell::IS_INSTANCE), self.load_wide(types::I32, entry, recent::SLOT));
        let is_plain = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, slot, reserved);
        self.guard(is_plain);
        let address = self.slot_address(cell, slot);
        self.store_in_heap(src, address, 0);
    }

    /// The entry in the table of recent look-ups and its kind, guarding that there is one.
    pub(super) fn recent_entry(&mut self, holder: Value, name: Value) -> (Value, Value) {
        let shape = self.load_wide(types::I32, holder, cell::WORD);
        let spread = self.b.ins().imul_imm_u(shape, i64::from(recent::SHAPE_FACTOR));
        let index = self.b.ins().iadd(spread, name);
        let index = self.b.ins().band_imm_u(index, recent::COUNT as i64 - 1);
        let offset = self.b.ins().imul_imm_u(index, recent::SIZE as i64);
        let entry = self.b.ins().iadd_imm_u(offset, self.abi.recent as i64);
        let high = self.b.ins().ishl_imm_u(shape, 32);
        let (key, found) = (self.b.ins().bor(high, name), self.load(types::I64, entry, recent::KEY));
        let is_recent = self.b.ins().icmp(IntCC::Equal, found, key);
        self.guard(is_recent);
        (entry, self.load_wide(types::I32, entry, recent::KIND))
    }

    /// Guards that a struct has `shape`, or can be given it by making room for its last member.
    fn guard_shape_or_extend(&mut self, holder: Holder, before: u32, shape: u32, slot: i32) {
        let cell = self.holder(holder);
        if self.holder_kind(holder) == Kind::Shaped(before) {
            self.extend(cell, shape, slot);
        } else {
            let (extend, done) = (self.branch_block(), self.branch_block());
            let found = self.load_wide(types::I32, cell, cell::WORD);
            let has_member = self.compare_with(IntCC::Equal, found, shape.into());
            self.b.ins().brif(has_member, done, &[], extend, &[]);
            self.continue_in(extend);
            self.guard_that(IntCC::Equal, found, before.into());
            self.extend(cell, shape, slot);
            self.b.ins().jump(done, &[]);
            self.continue_in(done);
        }
        self.note_new_shape(holder, before, shape);
    }

    /// Guards that `self` has the one shape and is nobody's statics, and gives it the other.
    pub(super) fn adopt_statics(&mut self, Adoption { before, after, .. }: Adoption) {
        let holder = Holder::In(self.this());
        self.guard_shape(holder, before);
        let cell = self.holder(holder);
        let (is_statics, shape) =
            (self.flags(cell, cell::IS_STATICS), self.b.ins().iconst(types::I32, i64::from(after)));
        self.guard_that(IntCC::Equal, is_statics, 0);
        self.store(shape, cell, cell::WORD);
        self.note_new_shape(holder, before, after);
    }

    /// Any register that had the old shape may hold the same struct.
    fn note_new_shape(&mut self, holder: Holder, before: u32, shape: u32) {
        let others: Vec<_> = self.state.slots().filter(|(_, slot)| slot.kind == Kind::Shaped(before)).collect();
        others.into_iter().for_each(|(register, _)| self.state[register].kind = Kind::Struct);
        self.note_shape(holder, shape);
    }

    /// Gives a struct one more member, guarding that it has room.
    fn extend(&mut self, cell: Value, shape: u32, slot: i32) {
        let (capacity, is_statics) =
            (self.load_wide(types::I32, cell, cell::CAPACITY), self.flags(cell, cell::IS_STATICS));
        self.guard_that(IntCC::UnsignedGreaterThan, capacity, slot.into());
        self.guard_that(IntCC::Equal, is_statics, 0);
        for (number, field) in [(shape, cell::WORD), (slot as u32 + 1, cell::LENGTH)] {
            let number = self.b.ins().iconst(types::I32, i64::from(number));
            self.store(number, cell, field);
        }
    }

    fn move_instance(&mut self, axis: Axis, [instance, members]: [Value; 2], src: Register) {
        let number = self.real(src);
        let rounded = self.round_to_single(number);
        self.store(rounded, members, axis as i32 * 8);
        let sole = self.load(types::I64, self.vm, self.abi.fields.sole_mover);
        let is_another = self.b.ins().icmp(IntCC::NotEqual, instance, sole);
        self.rarely(is_another, |this| {
            let is_listed = this.flags(instance, cell::HAS_MOVED);
            let is_news = this.compare_with(IntCC::Equal, is_listed, 0);
            this.call_rarely(is_news, this.abi.helpers.moved, instance);
        });
        let yes = self.b.ins().iconst(types::I8, 1);
        self.store(yes, self.vm, self.abi.fields.has_sole_moved);
    }

    /// The built-in variable that this instruction names, unless it has met something that is not an instance.
    fn only_variable(&self, (shape, _): Cache) -> Option<VariableId> {
        self.site().variable.filter(|_| shape.0 == 0 && !self.site().is_varied)
    }

    pub(super) fn only_shape(&self, (shape, slot): Cache) -> Option<(u32, i32)> {
        (shape.0 != 0 && !self.site().is_varied).then_some((shape.0, slot.0.into()))
    }

    fn holder(&mut self, holder: Holder) -> Value {
        match holder {
            Holder::In(register) => self.struct_in(register),
            Holder::Global => self.constant(self.abi.global & PAYLOAD),
        }
    }

    fn holder_kind(&self, holder: Holder) -> Kind {
        if let Holder::In(register) = holder { self.kind(register) } else { Kind::Struct }
    }

    fn note_shape(&mut self, holder: Holder, shape: u32) {
        if let Holder::In(register) = holder {
            self.state[register].kind = Kind::Shaped(shape);
        }
    }
}

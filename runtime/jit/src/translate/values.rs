//! Reading and writing memory, calling out, and taking values apart.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{
    AbiParam, InstBuilder, InstructionData, MemFlagsData, Opcode, Signature, Type, Value, types,
};
use gimlet_bytecode::Register;

use super::Translator;
use super::registers::offset;
use super::state::{Form, Kind, Slot};
use crate::layout::{ARRAY_TAG, FALSE, PAYLOAD, STRUCT_TAG, TAG_SHIFT, cell};

impl Translator<'_> {
    pub(super) fn constant(&mut self, bits: u64) -> Value {
        self.b.ins().iconst(types::I64, bits as i64)
    }

    /// The number that an integer is known to be.
    pub(super) fn known(&self, value: Value) -> Option<i64> {
        let dfg = &self.b.func.dfg;
        match dfg.insts[dfg.value_def(dfg.resolve_aliases(value)).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    pub(super) fn load(&mut self, ty: Type, address: Value, offset: i32) -> Value {
        self.b.ins().load(ty, MemFlagsData::trusted(), address, offset)
    }

    /// Loads a narrow field as 64 bits.
    pub(super) fn load_wide(&mut self, ty: Type, address: Value, offset: i32) -> Value {
        let narrow = self.load(ty, address, offset);
        self.b.ins().uextend(types::I64, narrow)
    }

    pub(super) fn store(&mut self, value: Value, address: Value, offset: i32) {
        self.b.ins().store(MemFlagsData::trusted(), value, address, offset);
    }

    pub(super) fn reinterpret(&mut self, ty: Type, value: Value) -> Value {
        if self.b.func.dfg.value_type(value) == ty {
            value
        } else {
            self.b.ins().bitcast(ty, MemFlagsData::new(), value)
        }
    }

    pub(super) fn compare_with(&mut self, condition: IntCC, value: Value, constant: i64) -> Value {
        self.b.ins().icmp_imm_s(condition, value, constant)
    }

    pub(super) fn is_bool(&mut self, bits: Value) -> Value {
        let truth = self.b.ins().iadd_imm_s(bits, FALSE.wrapping_neg() as i64);
        self.compare_with(IntCC::UnsignedLessThan, truth, 2)
    }

    /// The payload of a value, with its sign.
    pub(super) fn payload(&mut self, bits: Value) -> Value {
        let high = self.b.ins().ishl_imm_u(bits, 64 - TAG_SHIFT);
        self.b.ins().sshr_imm_u(high, 64 - TAG_SHIFT)
    }

    pub(super) fn has_tag(&mut self, bits: Value, tag: u64) -> Value {
        let found = self.b.ins().ushr_imm_u(bits, TAG_SHIFT);
        self.compare_with(IntCC::Equal, found, tag as i64)
    }

    pub(super) fn untagged(&mut self, bits: Value) -> Value {
        match self.known(bits) {
            Some(bits) => self.constant(bits as u64 & PAYLOAD),
            None => self.b.ins().band_imm_u(bits, PAYLOAD as i64),
        }
    }

    pub(super) fn tagged(&mut self, payload: Value, tag: u64) -> Value {
        self.b.ins().bor_imm_u(payload, (tag << TAG_SHIFT) as i64)
    }

    /// The cell that a value points to, guarding that it has this tag.
    pub(super) fn cell_of(&mut self, bits: Value, tag: u64) -> Value {
        self.guard_tag(bits, tag);
        self.untagged(bits)
    }

    pub(super) fn guard_tag(&mut self, bits: Value, tag: u64) {
        let is_right = self.has_tag(bits, tag);
        self.guard(is_right);
    }

    pub(super) fn struct_in(&mut self, register: Register) -> Value {
        if !self.kind(register).is_struct() {
            let bits = self.bits(register);
            self.guard_tag(bits, STRUCT_TAG);
            self.refine(register, Kind::Struct);
        }
        self.view(register, Form::Cell)
    }

    pub(super) fn guard_array(&mut self, register: Register) {
        if self.kind(register) != Kind::Array {
            let bits = self.bits(register);
            self.guard_tag(bits, ARRAY_TAG);
            self.refine(register, Kind::Array);
        }
    }

    /// Not zero if a cell has any of these flags.
    pub(super) fn flags(&mut self, cell: Value, flags: u8) -> Value {
        let all = self.load_wide(types::I8, cell, cell::FLAGS);
        self.b.ins().band_imm_u(all, i64::from(flags))
    }

    /// The address of the value at `index` among a cell's elements or members.
    pub(super) fn slot_address(&mut self, cell: Value, index: Value) -> Value {
        let start = self.load(types::I64, cell, cell::START);
        self.value_address(start, index)
    }

    pub(super) fn value_address(&mut self, start: Value, index: Value) -> Value {
        self.entry_address(start, index, 8)
    }

    /// The address of an entry in a table whose entries are of this size.
    pub(super) fn entry_address(&mut self, start: Value, index: Value, size: usize) -> Value {
        let bytes = match self.known(index) {
            Some(index) => self.constant((index as u64).wrapping_mul(size as u64)),
            None if size.is_power_of_two() => self.b.ins().ishl_imm_u(index, i64::from(size.ilog2())),
            None => self.b.ins().imul_imm_u(index, size as i64),
        };
        self.b.ins().iadd(start, bytes)
    }

    /// Stores a register in the heap, through the write barrier.
    pub(super) fn store_in_heap(&mut self, src: Register, address: Value, offset: i32) {
        let slot = self.state[src];
        let value = self.boxed(src, slot);
        self.store(value, address, offset);
        if !slot.kind.is_number() && slot.constant.is_none() {
            let is_marking = self.load(types::I8, self.vm, self.abi.fields.is_marking);
            self.call_rarely(is_marking, self.abi.helpers.barrier, value);
        }
    }

    /// Calls a helper that changes no register, if a condition holds that seldom does.
    ///
    /// No float survives a call in the processor's registers. Putting them in the frame and loading them again here keeps
    /// Cranelift from spilling them on the common path.
    pub(super) fn call_rarely(&mut self, condition: Value, helper: usize, argument: Value) {
        self.rarely(condition, |this| {
            let is_kept =
                |&(register, slot): &(Register, Slot)| slot.has(Form::Float) && this.live[this.at].contains(register);
            let floats: Vec<_> = this.state.slots().filter(is_kept).collect();
            for &(register, slot) in floats.iter().filter(|(_, slot)| slot.is_dirty) {
                this.write_to_frame(register, slot);
            }
            let bits = this.reinterpret(types::I64, argument);
            this.call_helper(helper, &[bits]);
            for (register, _) in floats {
                let value = this.load(types::F64, this.frame, offset(register));
                this.b.def_var(this.variables[usize::from(register.0)][Form::Float as usize], value);
            }
        });
    }

    /// Runs code that changes no register, if a condition holds that seldom does.
    pub(super) fn rarely(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let (rare, after) = (self.cold_block(), self.branch_block());
        self.b.ins().brif(condition, rare, &[], after, &[]);
        self.continue_in(rare);
        then(self);
        self.b.ins().jump(after, &[]);
        self.continue_in(after);
    }

    pub(super) fn call_helper(&mut self, helper: usize, arguments: &[Value]) -> Value {
        let address = self.constant(helper as u64);
        let all: Vec<_> = std::iter::once(self.vm).chain(arguments.iter().copied()).collect();
        self.call_address(address, &all)
    }

    /// Calls code that takes these integers and floats, and gives an integer.
    pub(super) fn call_address(&mut self, address: Value, arguments: &[Value]) -> Value {
        let params = arguments.iter().map(|&argument| AbiParam::new(self.b.func.dfg.value_type(argument))).collect();
        let wanted = Signature { params, ..self.b.func.signature.clone() };
        let known = self.b.func.dfg.signatures.iter().find_map(|(id, known)| (*known == wanted).then_some(id));
        let signature = known.unwrap_or_else(|| self.b.import_signature(wanted));
        let call = self.b.ins().call_indirect(signature, address, arguments);
        self.b.inst_results(call)[0]
    }
}

//! Reading and writing registers and memory, and taking values apart.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{AbiParam, InstBuilder, MemFlagsData, Signature, Type, Value, types};
use gimlet_bytecode::{Instruction, Operand, Register};

use super::Translator;
use super::state::{Form, Kind, Slot};
use crate::layout::{ARRAY_TAG, FALSE, PAYLOAD, STRUCT_TAG, TAG_SHIFT, cell};
use crate::liveness::Registers;

pub(super) fn offset(register: Register) -> i32 {
    i32::from(register.0) * 8
}

impl Translator<'_> {
    pub(super) fn constant(&mut self, bits: u64) -> Value {
        self.b.ins().iconst(types::I64, bits as i64)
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

    /// A register's bits as an integer.
    pub(super) fn integer(&mut self, register: Register) -> Value {
        self.view(register, Form::Integer)
    }

    /// A register's bits as a float, which is a NaN unless it holds a real.
    pub(super) fn float(&mut self, register: Register) -> Value {
        self.view(register, Form::Float)
    }

    /// A register's bits in whichever form is at hand.
    pub(super) fn either(&mut self, register: Register) -> Value {
        let slot = self.state[register];
        self.view(register, if slot.has(Form::Float) && !slot.has(Form::Integer) { Form::Float } else { Form::Integer })
    }

    /// `Start` and `Length` are only for a register that is known to hold a cell.
    pub(super) fn view(&mut self, register: Register, form: Form) -> Value {
        let (variables, slot) = (self.variables[usize::from(register.0)], self.state[register]);
        let value = match form {
            _ if slot.has(form) => return self.b.use_var(variables[form as usize]),
            Form::Integer | Form::Float => {
                let (ty, other) =
                    if form == Form::Float { (types::F64, Form::Integer) } else { (types::I64, Form::Float) };
                if slot.has(other) {
                    let bits = self.view(register, other);
                    self.reinterpret(ty, bits)
                } else {
                    self.load(ty, self.frame, offset(register))
                }
            }
            Form::Start | Form::Length => {
                let bits = self.integer(register);
                let cell = self.untagged(bits);
                if form == Form::Start {
                    self.load(types::I64, cell, cell::START)
                } else {
                    self.load_wide(types::I32, cell, cell::LENGTH)
                }
            }
        };
        self.b.def_var(variables[form as usize], value);
        self.state[register].held[form as usize] = true;
        value
    }

    /// Gives a register a value, as an integer or a float. The frame gets it later, if it needs to.
    pub(super) fn set(&mut self, register: Register, value: Value, kind: Kind) {
        let form = if self.b.func.dfg.value_type(value) == types::F64 { Form::Float } else { Form::Integer };
        self.b.def_var(self.variables[usize::from(register.0)][form as usize], value);
        self.state[register] =
            Slot { kind, held: Form::ALL.map(|held| held == form), is_dirty: true, is_constant: false };
    }

    /// Loads a value into a register, in the form that its next reader seems to want.
    pub(super) fn set_from_memory(&mut self, register: Register, address: Value, offset: i32) {
        let ty = if self.is_next_used_as_number(register) { types::F64 } else { types::I64 };
        let value = self.load(ty, address, offset);
        self.set(register, value, Kind::Any);
    }

    pub(super) fn copy(&mut self, dst: Register, src: Register) {
        let value = self.either(src);
        self.set(dst, value, self.kind(src));
    }

    pub(super) fn load_constant(&mut self, dst: Register, bits: u64) {
        let is_real = bits < FALSE;
        let value = if is_real { self.b.ins().f64const(f64::from_bits(bits)) } else { self.constant(bits) };
        self.set(dst, value, if is_real { Kind::Real } else { Kind::Any });
        self.state[dst].is_constant = true;
    }

    /// The values that the frame lacks among these registers.
    pub(super) fn unsaved(&mut self, wanted: Registers) -> Vec<(Register, Value)> {
        let dirty: Vec<_> =
            self.state.slots().filter(|&(register, slot)| slot.is_dirty && wanted.contains(register)).collect();
        dirty.into_iter().map(|(register, _)| (register, self.either(register))).collect()
    }

    pub(super) fn save(&mut self, wanted: Registers) {
        for (register, value) in self.unsaved(wanted) {
            self.store(value, self.frame, offset(register));
            self.state[register].is_dirty = false;
        }
    }

    pub(super) fn has_tag(&mut self, bits: Value, tag: u64) -> Value {
        let found = self.b.ins().ushr_imm_u(bits, TAG_SHIFT);
        self.compare_with(IntCC::Equal, found, tag as i64)
    }

    pub(super) fn untagged(&mut self, bits: Value) -> Value {
        self.b.ins().band_imm_u(bits, PAYLOAD as i64)
    }

    pub(super) fn tagged(&mut self, payload: Value, tag: u64) -> Value {
        self.b.ins().bor_imm_u(payload, (tag << TAG_SHIFT) as i64)
    }

    /// The cell that a value points to, guarding that it has this tag.
    pub(super) fn cell_of(&mut self, bits: Value, tag: u64) -> Value {
        let is_right = self.has_tag(bits, tag);
        self.guard(is_right);
        self.untagged(bits)
    }

    pub(super) fn struct_in(&mut self, register: Register) -> Value {
        let bits = self.integer(register);
        if self.kind(register).is_struct() {
            return self.untagged(bits);
        }
        let holder = self.cell_of(bits, STRUCT_TAG);
        self.state[register].kind = Kind::Struct;
        holder
    }

    pub(super) fn guard_array(&mut self, register: Register) {
        if self.kind(register) != Kind::Array {
            let bits = self.integer(register);
            self.cell_of(bits, ARRAY_TAG);
            self.state[register].kind = Kind::Array;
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
        let bytes = self.b.ins().ishl_imm_u(index, 3);
        self.b.ins().iadd(start, bytes)
    }

    /// Stores a register in the heap, through the write barrier.
    pub(super) fn store_in_heap(&mut self, src: Register, address: Value, offset: i32) {
        let value = self.either(src);
        self.store(value, address, offset);
        if self.kind(src) != Kind::Real && !self.state[src].is_constant {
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
            for &(register, _) in floats.iter().filter(|(_, slot)| slot.is_dirty) {
                let value = this.float(register);
                this.store(value, this.frame, offset(register));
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
        let (rare, after) = (self.cold_block(), self.b.create_block());
        self.b.ins().brif(condition, rare, &[], after, &[]);
        self.b.switch_to_block(rare);
        then(self);
        self.b.ins().jump(after, &[]);
        self.b.switch_to_block(after);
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

    fn is_next_used_as_number(&self, register: Register) -> bool {
        use Instruction::*;
        const LOOK_AHEAD: usize = 12;
        let reader = self.job.code[self.at + 1..].iter().take(LOOK_AHEAD).find_map(|&instruction| {
            let mut read_as = None;
            { instruction }.for_each_operand(|field, operand| {
                if field != "dst" && matches!(operand, Operand::Register(found) if *found == register) {
                    read_as = Some((instruction, field));
                }
            });
            read_as
        });
        match reader {
            Some((JumpIfEqualConstant { .. } | BitAnd { .. } | BitOr { .. } | BitXor { .. }, _)) | None => false,
            Some((instruction, "src")) => {
                matches!(instruction, Abs { .. } | Sign { .. } | Floor { .. } | Negate { .. } | Clamp { .. })
            }
            Some((_, field)) => matches!(field, "left" | "right" | "index" | "limit" | "low" | "high"),
        }
    }
}

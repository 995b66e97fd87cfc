//! Reading and writing registers, each of which is in the frame, in variables of the machine code, or in both.

use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{Instruction, Operand, Register};

use super::Translator;
use super::state::{Form, Kind, Slot, State, unboxed_constant};
use crate::layout::{FALSE, INT64_TAG, cell};
use crate::liveness::Registers;

/// Adding this to a whole real leaves its number in the low bits of the sum.
const UNBOXER: f64 = (3u64 << 51) as f64;

pub(super) fn offset(register: Register) -> i32 {
    i32::from(register.0) * 8
}

/// What a register held, which can be given to another.
pub(super) struct Contents {
    slot: Slot,
    values: [Option<Value>; Form::ALL.len()],
}

impl Translator<'_> {
    pub(super) fn bits(&mut self, register: Register) -> Value {
        self.view(register, Form::Bits)
    }

    /// A register's bits as a float, which is a NaN unless it holds a real.
    pub(super) fn float(&mut self, register: Register) -> Value {
        self.view(register, Form::Float)
    }

    /// The register's kind must allow the form.
    pub(super) fn view(&mut self, register: Register, form: Form) -> Value {
        if matches!(form, Form::Start | Form::Length) && !self.state[register].has(form) {
            self.view(register, Form::Cell);
        }
        let slot = self.state[register];
        let value = self.in_form(register, slot, form);
        if !slot.has(form) && slot.constant.is_none() {
            self.hold(register, form, value);
        }
        value
    }

    /// A register's bits, as an integer or a float, whichever is at hand.
    pub(super) fn boxed(&mut self, register: Register, slot: Slot) -> Value {
        let is_float =
            slot.constant.is_none() && !slot.has(Form::Bits) && (slot.has(Form::Float) || slot.kind.is_real());
        self.in_form(register, slot, if is_float { Form::Float } else { Form::Bits })
    }

    /// Notes another form of what a register holds.
    pub(super) fn hold(&mut self, register: Register, form: Form, value: Value) {
        self.b.def_var(self.variables[usize::from(register.0)][form as usize], value);
        self.state[register].held[form as usize] = true;
    }

    /// Gives a register a value's bits, as an integer or a float. The frame gets them later, if it needs to.
    pub(super) fn set(&mut self, register: Register, value: Value, kind: Kind) {
        let form = if self.b.func.dfg.value_type(value) == types::F64 { Form::Float } else { Form::Bits };
        self.state[register] = Slot { kind, is_dirty: true, ..Slot::default() };
        self.hold(register, form, value);
    }

    pub(super) fn set_unboxed(&mut self, register: Register, number: Value, kind: Kind) {
        self.state[register] = Slot { kind, is_dirty: true, ..Slot::default() };
        self.hold(register, Form::Unboxed, number);
    }

    /// This must be the last thing that an instruction does.
    pub(super) fn set_bool(&mut self, register: Register, condition: Value) {
        if self.branch_at_once(register, condition) {
            return;
        }
        let truth = self.b.ins().uextend(types::I64, condition);
        self.set_unboxed(register, truth, Kind::Bool);
    }

    /// Loads a value into a register, in the form that its next reader seems to want.
    pub(super) fn set_from_memory(&mut self, register: Register, address: Value, offset: i32) {
        let ty = if self.is_next_used_as_number(register) { types::F64 } else { types::I64 };
        let value = self.load(ty, address, offset);
        self.set(register, value, Kind::Any);
    }

    pub(super) fn load_constant(&mut self, dst: Register, bits: u64) {
        self.state[dst] =
            Slot { kind: Kind::of_constant(bits), is_dirty: true, constant: Some(bits), ..Slot::default() };
    }

    pub(super) fn copy(&mut self, dst: Register, src: Register) {
        let contents = self.contents(src, dst);
        self.assign(dst, contents);
    }

    /// What `src` holds, in a form that suits the next reader of `dst`.
    pub(super) fn contents(&mut self, src: Register, dst: Register) -> Contents {
        if !self.state[src].is_at_hand() {
            let is_float = self.kind(src).is_real() || self.kind(src) == Kind::Any && self.is_next_used_as_number(dst);
            self.view(src, if is_float { Form::Float } else { Form::Bits });
        }
        let slot = self.state[src];
        Contents { slot, values: Form::ALL.map(|form| slot.has(form).then(|| self.in_form(src, slot, form))) }
    }

    pub(super) fn assign(&mut self, dst: Register, Contents { slot, values }: Contents) {
        self.state[dst] = Slot { is_dirty: true, ..slot };
        for (form, value) in Form::ALL.into_iter().zip(values) {
            if let Some(value) = value {
                self.hold(dst, form, value);
            }
        }
    }

    pub(super) fn write_to_frame(&mut self, register: Register, slot: Slot) {
        let value = self.boxed(register, slot);
        self.store(value, self.frame, offset(register));
    }

    pub(super) fn save(&mut self, wanted: Registers) {
        for (register, slot) in self.state.dirty(wanted) {
            self.write_to_frame(register, slot);
            self.state[register].is_dirty = false;
        }
    }

    /// Comes before a call. It is cheaper to load a value again afterwards than to have kept it.
    pub(super) fn spill(&mut self, wanted: Registers) {
        self.save(wanted);
        self.store_fuel();
        self.state.forget_variables();
    }

    /// Hands the fuel back to the VM, if a variable has it.
    pub(super) fn store_fuel(&mut self) {
        if std::mem::take(&mut self.state.has_fuel) {
            let fuel = self.b.use_var(self.fuel);
            self.store(fuel, self.vm, self.abi.fields.fuel);
        }
    }

    /// Puts each register where `wanted` says that it is. What is known here must be at least what `wanted` knows.
    pub(super) fn conform_to(&mut self, wanted: &State) {
        if !wanted.has_fuel {
            self.store_fuel();
        } else if !self.state.has_fuel {
            let fuel = self.load(types::I32, self.vm, self.abi.fields.fuel);
            self.b.def_var(self.fuel, fuel);
        }
        for (register, there) in wanted.slots() {
            let here = self.state[register];
            if here.is_dirty && !there.is_dirty {
                self.write_to_frame(register, here);
            }
            for form in Form::ALL.into_iter().filter(|&form| there.has(form) && !here.has(form)) {
                let value = self.in_form(register, self.state[register], form);
                self.hold(register, form, value);
            }
        }
    }

    fn in_form(&mut self, register: Register, slot: Slot, form: Form) -> Value {
        let variables = self.variables[usize::from(register.0)];
        match (form, slot.constant) {
            (Form::Bits, Some(bits)) => self.constant(bits),
            (Form::Float, Some(bits)) => self.b.ins().f64const(f64::from_bits(bits)),
            (Form::Unboxed, Some(bits)) => self.constant(unboxed_constant(bits) as u64),
            _ if slot.has(form) => self.b.use_var(variables[form as usize]),
            (Form::Bits | Form::Float, _) => {
                let (ty, other) =
                    if form == Form::Float { (types::F64, Form::Bits) } else { (types::I64, Form::Float) };
                let value = if slot.has(other) {
                    self.b.use_var(variables[other as usize])
                } else if slot.has(Form::Unboxed) {
                    let number = self.b.use_var(variables[Form::Unboxed as usize]);
                    self.box_number(number, slot.kind)
                } else {
                    self.load(ty, self.frame, offset(register))
                };
                self.reinterpret(ty, value)
            }
            (Form::Unboxed, _) if slot.kind.is_real() => {
                let number = self.in_form(register, slot, Form::Float);
                self.unbox_real(number)
            }
            (Form::Unboxed, _) => {
                let bits = self.in_form(register, slot, Form::Bits);
                self.payload(bits)
            }
            (Form::Cell, _) => {
                let bits = self.in_form(register, slot, Form::Bits);
                self.untagged(bits)
            }
            (Form::Start | Form::Length, _) => {
                let cell = self.in_form(register, slot, Form::Cell);
                if form == Form::Start {
                    self.load(types::I64, cell, cell::START)
                } else {
                    self.load_wide(types::I32, cell, cell::LENGTH)
                }
            }
        }
    }

    /// The number of a real that is whole and within `Range::WHOLE`. It is much quicker than a conversion.
    pub(super) fn unbox_real(&mut self, number: Value) -> Value {
        let unboxer = self.b.ins().f64const(UNBOXER);
        let sum = self.b.ins().fadd(number, unboxer);
        let bits = self.reinterpret(types::I64, sum);
        self.b.ins().iadd_imm_s(bits, -(UNBOXER.to_bits() as i64))
    }

    fn box_number(&mut self, number: Value, kind: Kind) -> Value {
        match kind {
            Kind::Bool => self.b.ins().bor_imm_u(number, FALSE as i64),
            Kind::Int64(range) => {
                let payload = if range.low < 0 { self.untagged(number) } else { number };
                self.tagged(payload, INT64_TAG)
            }
            _ => self.b.ins().fcvt_from_sint(types::F64, number),
        }
    }

    fn is_next_used_as_number(&self, register: Register) -> bool {
        use Instruction::*;
        const LOOK_AHEAD: usize = 12;
        let reader = self.body.code[self.at + 1..].iter().take(LOOK_AHEAD).find_map(|&instruction| {
            let mut read_as = None;
            { instruction }.for_each_operand(|field, operand| {
                if field != "dst" && matches!(operand, Operand::Register(found) if *found == register) {
                    read_as = Some((instruction, field));
                }
            });
            read_as
        });
        match reader {
            Some((BitAndNumber { .. } | ShiftLeftNumber { .. } | ShiftRightNumber { .. }, _)) => false,
            Some((JumpIfEqualConstant { .. } | BitAnd { .. } | BitOr { .. } | BitXor { .. }, _)) | None => false,
            Some((instruction, "src")) => {
                matches!(instruction, Abs { .. } | Sign { .. } | Floor { .. } | Negate { .. } | Clamp { .. })
            }
            Some((_, field)) => matches!(field, "left" | "right" | "index" | "x" | "y" | "limit" | "low" | "high"),
        }
    }
}

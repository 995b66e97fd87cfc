//! Calls of built-in functions: in place, directly with the arguments in machine registers, or through the frame.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{NativeId, Register};

use super::Translator;
use super::loans::result_kind;
use super::operands::Input;
use super::range::Range;
use super::registers::offset;
use super::state::{Form, Kind};
use crate::layout::{
    ARRAY_TAG, DIRECT_ARGUMENTS, EXIT, FALSE, METHOD_TAG, NUMERIC_ARGUMENTS, STRING_TAG, STRUCT_TAG, TAG_SHIFT,
    UNDEFINED, cell, directory,
};
use crate::{Convention, DirectCall, NumericCall, Primitive, liveness};

impl Translator<'_> {
    pub(super) fn call_native(&mut self, dst: Register, (first, count): (Register, u16), native: NativeId) {
        let arguments: Vec<_> = (0..count).map(|index| first.plus(index)).collect();
        let call = |this: &mut Self| match this.site().direct {
            Some(DirectCall { convention: Convention::InRegisters, .. }) => this.call_with(&arguments, Some(dst)),
            Some(direct) => {
                this.save(this.live[this.at]);
                let run = this.b.ins().iadd_imm_u(this.frame, i64::from(offset(first)) | i64::from(count) << TAG_SHIFT);
                this.call_directly(direct, &[run], Some(dst));
            }
            None => {
                let start = this.b.ins().iadd_imm_u(this.frame, i64::from(offset(first)));
                let arguments = [start, this.constant(count.into()), this.constant(native.0.into())];
                this.call_out(this.abi.helpers.call_native, &arguments, Some(dst));
            }
        };
        match (self.site().primitive, self.site().numeric) {
            (Some(primitive), _) if primitive.uses_buffer() && self.data_type(primitive, first).is_none() => call(self),
            (Some(primitive), _) if primitive.reads_loans() => {
                let call = |this: &mut Self| {
                    call(this);
                    this.refine(dst, result_kind(primitive));
                };
                self.attempt_or(|this| this.primitive(primitive, dst, first), call)
            }
            (Some(primitive), _) if primitive.often_fails() => {
                self.attempt_or(|this| this.primitive(primitive, dst, first), call)
            }
            (Some(primitive), _) => self.attempt_else(|this| this.primitive(primitive, dst, first), call),
            (None, Some(numeric)) if !self.site().is_varied => self.call_on_numbers(numeric, &arguments, dst),
            (None, _) => call(self),
        }
    }

    /// Calls this instruction's built-in with arguments that may be in any registers.
    pub(super) fn call_with(&mut self, arguments: &[Register], dst: Option<Register>) {
        let Some(direct @ DirectCall { convention: Convention::InRegisters, .. }) = self.site().direct else {
            return self.interpret();
        };
        let mut values: Vec<_> = arguments.iter().map(|&register| self.bits(register)).collect();
        values.resize(DIRECT_ARGUMENTS, self.constant(UNDEFINED));
        values.push(self.constant(arguments.len() as u64));
        self.call_directly(direct, &values, dst);
    }

    pub(super) fn call_directly(&mut self, direct: DirectCall, arguments: &[Value], dst: Option<Register>) {
        self.save(liveness::surviving(self.body, self.live, self.at).union(self.shown[self.at]));
        self.forget_variables_but_self();
        if !direct.only_reads {
            self.state.forget_heap();
        }
        let [pc, frame] = self.position();
        self.store(pc, self.vm, self.abi.fields.saved_pc);
        self.store(frame, self.vm, self.abi.fields.saved_frame);
        let result = self.call_helper(direct.address, arguments);
        self.leave_if_exited(result);
        if let Some(dst) = dst {
            self.set(dst, result, Kind::Any);
        }
    }

    /// Sets `dst` from a helper that runs no script and changes no struct, and so need not be told the position. If that
    /// gives `EXIT`, `slowly` does the whole instruction, or without it, native code exits.
    pub(super) fn call_leaf(
        &mut self,
        helper: usize,
        arguments: &[Value],
        dst: Register,
        slowly: Option<impl FnOnce(&mut Self)>,
    ) {
        self.save(self.live[self.at]);
        self.forget_variables_but_self();
        let result = self.call_helper(helper, arguments);
        let take = |this: &mut Self| {
            this.guard_that(IntCC::NotEqual, result, EXIT as i64);
            this.set(dst, result, Kind::Any);
        };
        match slowly {
            Some(slowly) => self.attempt_or(take, slowly),
            None => self.attempt_or_exit(take),
        }
    }

    fn call_on_numbers(&mut self, numeric: NumericCall, arguments: &[Register], dst: Register) {
        let mut numbers = Vec::new();
        self.attempt_or_exit(|this| numbers.extend(arguments.iter().map(|&register| this.real(register))));
        numbers.resize(NUMERIC_ARGUMENTS, self.b.ins().f64const(0.0));
        self.save(self.live[self.at]);
        self.forget_variables_but_self();
        let address = self.constant(numeric.address as u64);
        let result = self.call_address(address, &numbers);
        self.attempt_or_exit(|this| this.guard_that(IntCC::NotEqual, result, EXIT as i64));
        self.set(dst, result, if numeric.gives_bool { Kind::Bool } else { Kind::Real });
    }

    /// Comes before a call. `self` is used so often that it is worth one of the few machine registers that survive one.
    fn forget_variables_but_self(&mut self) {
        let (register, is_held) = (self.this(), self.state[self.this()].has(Form::Cell));
        self.store_fuel();
        self.state.forget_variables();
        self.state[register].held[Form::Cell as usize] = is_held;
    }

    fn primitive(&mut self, primitive: Primitive, dst: Register, first: Register) {
        match primitive {
            Primitive::IsUndefined => {
                self.test(dst, first, |this, bits| this.compare_with(IntCC::Equal, bits, UNDEFINED as i64))
            }
            Primitive::IsReal => {
                self.test(dst, first, |this, bits| this.compare_with(IntCC::UnsignedLessThan, bits, FALSE as i64))
            }
            Primitive::IsString => self.test(dst, first, |this, bits| this.has_tag(bits, STRING_TAG)),
            Primitive::IsArray => self.test(dst, first, |this, bits| this.has_tag(bits, ARRAY_TAG)),
            Primitive::IsMethod => self.test(dst, first, |this, bits| this.has_tag(bits, METHOD_TAG)),
            Primitive::IsStruct => {
                let bits = self.bits(first);
                let has_members = self.has_tag(bits, STRUCT_TAG);
                self.decide_with(has_members, |this| {
                    let holder = this.untagged(bits);
                    let is_instance = this.flags(holder, cell::IS_INSTANCE);
                    let is_plain = this.compare_with(IntCC::Equal, is_instance, 0);
                    this.set_bool(dst, is_plain);
                });
                self.test(dst, first, |this, bits| this.has_tag(bits, METHOD_TAG));
            }
            Primitive::Real => {
                let number = self.real(first);
                self.set(dst, number, Kind::Real);
            }
            Primitive::Lerp => {
                let inputs = [0, 1, 2].map(|index| Input::Register(first.plus(index)));
                let [from, to, amount] = inputs.map(|input| self.number(input));
                let distance = self.b.ins().fsub(to, from);
                let part = self.b.ins().fmul(distance, amount);
                let result = self.b.ins().fadd(from, part);
                self.guard_number(result, &inputs);
                self.set(dst, result, Kind::Real);
            }
            Primitive::Sqr => {
                let number = self.number(Input::Register(first));
                let result = self.b.ins().fmul(number, number);
                self.guard_number(result, &[Input::Register(first)]);
                self.set(dst, result, Kind::Real);
            }
            Primitive::Ord => {
                let (string, length) = self.ascii_string_in(first);
                self.guard(length);
                let bytes = self.load(types::I64, string, cell::START);
                let byte = self.load_wide(types::I8, bytes, 0);
                self.set_unboxed(dst, byte, Kind::Whole(Range::unsigned(7)));
            }
            Primitive::StringLength => {
                let (_, length) = self.ascii_string_in(first);
                self.set_unboxed(dst, length, Kind::Whole(Range::LENGTH));
            }
            Primitive::ArrayPush => {
                self.guard_array(first);
                let length = self.view(first, Form::Length);
                self.append(first, length, first.plus(1));
                self.load_constant(dst, UNDEFINED);
            }
            Primitive::GridWidth => self.grid_side(dst, first, directory::WIDTH),
            Primitive::GridHeight => self.grid_side(dst, first, directory::HEIGHT),
            Primitive::BufferRead | Primitive::BufferWrite | Primitive::BufferPeek | Primitive::BufferPoke => {
                let data = self.data_type(primitive, first).expect("a buffer's other types of data are calls");
                self.access_buffer(primitive, data, dst, first);
            }
            Primitive::StructGet => self.struct_get(dst, first, first.plus(1)),
            Primitive::StructSet => self.struct_set(dst, first, first.plus(1), first.plus(2)),
            Primitive::StructExists => self.struct_exists(dst, first, first.plus(1)),
            Primitive::TileInCell => self.tile_in_cell(dst, first),
            Primitive::TileAtPixel => self.tile_at_pixel(dst, first),
            Primitive::PlaceMeeting => self.place_meeting(dst, first, true),
            Primitive::PlaceEmpty => self.place_meeting(dst, first, false),
            Primitive::InstancePlace => self.instance_place(dst, first),
        }
    }

    fn test(&mut self, dst: Register, src: Register, test: impl FnOnce(&mut Self, Value) -> Value) {
        let bits = self.bits(src);
        let holds = test(self, bits);
        self.set_bool(dst, holds);
    }
}

//! Entering and leaving inlined functions, and writing out their frames.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{CalleeForm, FunctionId, Instruction, Register};

use super::Translator;
use super::calls::{Call, Scope};
use super::members::Holder;
use super::registers::offset;
use super::state::{Form, Kind};
use crate::body::InlinedCall;
use crate::layout::{FIRST_SCRIPT, METHOD_TAG, STRUCT_TAG, UNDEFINED, cell};
use crate::{Dispatch, Inlined};

fn handle_of(function: FunctionId) -> u64 {
    FIRST_SCRIPT + u64::from(function.0)
}

impl Translator<'_> {
    /// Guards that this call reaches the function that follows it, and gives that its scope and its parameters.
    pub(super) fn enter_inlined(&mut self, inlined: &Inlined) {
        let callee = *self.body.frame_of(self.at + 1);
        self.attempt_or_exit(|this| {
            if std::mem::take(&mut this.state.may_be_stale) {
                let generation = this.load_wide(types::I32, this.vm, this.abi.fields.generation);
                this.guard_that(IntCC::Equal, generation, this.job.generation.into());
            }
            let scope = this.guard_callee(inlined);
            this.state.forget(callee.base, Register::FIRST_PARAMETER.0);
            if let Some(([own, other], kind)) = scope {
                this.set(callee.scope[0], own, kind);
                this.set(callee.scope[1], other, Kind::Struct);
            }
        });
        for missing in callee.call.map_or(0, |call| call.count)..inlined.function.parameters {
            self.load_constant(callee.base.plus(Register::FIRST_PARAMETER.0 + missing), UNDEFINED);
        }
    }

    /// Gives the callee's scope and the kind of its `self`, unless they are the caller's.
    fn guard_callee(&mut self, Inlined { function, dispatch }: &Inlined) -> Option<(Scope, Kind)> {
        match (self.body.code[self.at], dispatch) {
            (
                Instruction::CallValue { callee, .. } | Instruction::ExecuteScript { callee, .. },
                &Dispatch::Value(form),
            ) => {
                let callee = self.bits(callee);
                let (target, outer) = (self.guard_function(callee, function.id, form)?, self.scope());
                Some((self.entering(outer, target), Kind::Struct))
            }
            (Instruction::CallMember { dotted, object, .. }, Dispatch::Member { form, shape, statics, slot }) => {
                let members = self.guard_owner(object, *shape, statics);
                let callee = self.load(types::I64, members, *slot as i32 * 8);
                let target = self.guard_function(callee, function.id, *form);
                if !dotted && target.is_none() {
                    return None;
                }
                let (outer, object) = (self.scope(), self.bits(object));
                let scope = if dotted { [object, outer[0]] } else { outer };
                Some(
                    target.map_or((scope, Kind::Shaped(*shape)), |target| (self.entering(scope, target), Kind::Struct)),
                )
            }
            (Instruction::New { callee, .. }, &Dispatch::Constructor { shape, members }) => {
                self.guard_script(callee, function.id);
                let arguments = [self.constant(shape.into()), self.constant(members.into())];
                let made = self.allocate_struct(arguments);
                Some(([made, self.bits(self.this())], Kind::Shaped(shape)))
            }
            (Instruction::CallParent { callee, .. }, &Dispatch::Parent(adoption)) => {
                self.guard_script(callee, function.id);
                self.adopt_statics(adoption);
                None
            }
            _ => None,
        }
    }

    fn guard_script(&mut self, callee: Register, function: FunctionId) {
        if self.state[callee].constant != Some(handle_of(function)) {
            let bits = self.bits(callee);
            self.guard_function(bits, function, CalleeForm::Handle);
        }
    }

    /// Guards the shapes that a look-up passes through, and gives the members of the last.
    fn guard_owner(&mut self, object: Register, shape: u32, statics: &[(usize, u32)]) -> Value {
        self.guard_shape(Holder::In(object), shape);
        let mut owner = None;
        for &(address, shape) in statics {
            let link = *owner.insert(self.constant(address as u64));
            self.guard_word(link, shape);
        }
        match owner {
            Some(owner) => self.load(types::I64, owner, cell::START),
            None => self.view(object, Form::Start),
        }
    }

    /// Gives the `self` of a bound method.
    fn guard_function(&mut self, value: Value, function: FunctionId, form: CalleeForm) -> Option<Value> {
        if form == CalleeForm::Handle {
            self.guard_that(IntCC::Equal, value, handle_of(function) as i64);
            return None;
        }
        let is_bound = form == CalleeForm::BoundMethod;
        let method = self.cell_of(value, METHOD_TAG);
        self.guard_word(method, function.0 + FunctionId::FIRST_NUMBER);
        let target = self.load(types::I64, method, cell::METHOD_TARGET);
        self.guard_that(if is_bound { IntCC::NotEqual } else { IntCC::Equal }, target, 0);
        is_bound.then(|| self.tagged(target, STRUCT_TAG))
    }

    /// Returns a register, or `undefined`.
    pub(super) fn leave_inlined(&mut self, call: InlinedCall, src: Option<Register>) {
        let frame = *self.body.frame_of(self.at);
        let result = src.map(|src| self.contents(src, call.dst));
        self.state.forget(frame.base, u16::MAX);
        match result {
            Some(result) => self.assign(call.dst, result),
            None => self.load_constant(call.dst, UNDEFINED),
        }
        self.state.open_depth = self.state.open_depth.min(frame.depth - 1);
        self.goto(call.resume);
    }

    /// This instruction's address and its frame, as the VM knows them. Every `self` and `other` must have been saved.
    pub(super) fn position(&mut self) -> [Value; 2] {
        self.open_frames();
        let base = offset(self.body.frame_of(self.at).base);
        [self.pc(self.at), self.b.ins().iadd_imm_u(self.frame, i64::from(base))]
    }

    /// Writes the words that start each inlined frame around this instruction, as a real call would have.
    pub(super) fn open_frames(&mut self) {
        let body = self.body;
        let open_depth = std::mem::replace(&mut self.state.open_depth, body.frame_of(self.at).depth);
        for frame in body.frames_around(self.at).take_while(|frame| frame.depth > open_depth) {
            let Some(InlinedCall { at, dst, count, .. }) = frame.call else { continue };
            let link = Call { dst, window: frame.base, count }.link(body.frame_of(at).base);
            let words = [self.pc(at), self.constant(link | u64::from(frame.function.registers))];
            (0..).zip(words).for_each(|(index, word)| self.store(word, self.frame, offset(frame.base.plus(index))));
            for (own, shared) in frame.own_scope().into_iter().zip(frame.scope).filter(|(own, shared)| own != shared) {
                let value = self.load(types::I64, self.frame, offset(shared));
                self.store(value, self.frame, offset(own));
            }
        }
    }
}

//! Calls from native code straight to native code. The frames are laid out just as the interpreter would.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{FunctionId, Name, Register};

use super::Translator;
use super::members::Holder;
use super::registers::offset;
use super::state::Kind;
use crate::layout::{FIRST_SCRIPT, METHOD_TAG, STRUCT_TAG, UNDEFINED, cell, prototype};

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) dst: Register,
    pub(super) window: Register,
    pub(super) count: u16,
}

impl Call {
    /// The second word of the callee's frame, without its size. The caller's own frame starts at `base`.
    pub(super) fn link(self, base: Register) -> u64 {
        u64::from(self.dst.0 - base.0) << 16 | u64::from(self.window.0 - base.0) << 32 | u64::from(self.count) << 48
    }
}

/// `self` and `other`, as values.
pub(super) type Scope = [Value; 2];

/// A callee that can be entered.
struct Ready {
    prototype: Value,
    code: Value,
    frame: Value,
}

impl Translator<'_> {
    pub(super) fn call_function(&mut self, call: Call, function: FunctionId) {
        self.attempt_or_interpret(|this| {
            let (prototype, scope) = (this.prototype(function), this.scope());
            let ready = this.ready(call, prototype);
            this.enter(call, ready, scope);
        });
    }

    pub(super) fn call_value(&mut self, call: Call, callee: Register) {
        self.attempt_or_interpret(|this| {
            let (function, scope) = (this.bits(callee), this.scope());
            this.call_any(call, function, scope);
        });
    }

    pub(super) fn execute_script(&mut self, call: Call, callee: Register) {
        self.attempt_or_interpret(|this| {
            let (function, scope) = (this.bits(callee), this.scope());
            let is_method = this.has_tag(function, METHOD_TAG);
            this.decide_with(is_method, |this| {
                let method = this.untagged(function);
                let prototype = this.method_prototype(method);
                this.call_prototype(call, prototype, scope);
            });
            let prototype = this.script_prototype(function);
            this.call_prototype(call, prototype, scope);
        });
    }

    pub(super) fn call_member(&mut self, call: Call, dotted: bool, object: Register, name: Name) {
        self.attempt_or_interpret(|this| {
            let holder = this.resolved(Holder::In(object), false);
            let name = this.constant(name.0.into());
            let address = this.look_up(holder, name);
            let function = this.load(types::I64, address, 0);
            let (outer, object) = (this.scope(), this.tagged(holder, STRUCT_TAG));
            let scope = if dotted { [object, outer[0]] } else { outer };
            this.call_any(call, function, scope);
        });
    }

    pub(super) fn construct(&mut self, call: Call, callee: Register) {
        self.attempt_or_interpret(|this| {
            let function = this.bits(callee);
            let prototype = this.script_prototype(function);
            this.guard_constructor(prototype, true);
            let shape = this.load_wide(types::I32, prototype, prototype::SHAPE);
            this.guard(shape);
            let (ready, members) =
                (this.ready(call, prototype), this.load_wide(types::I16, prototype, prototype::MEMBERS));
            let made = this.allocate_struct([shape, members]);
            let other = this.bits(this.this());
            this.enter(call, ready, [made, other]);
        });
    }

    /// Returns a register, or `undefined`.
    pub(super) fn return_from_function(&mut self, src: Option<Register>) {
        if let Some(call) = self.body.left_by(self.at) {
            return self.leave_inlined(call, src);
        }
        let result = if let Some(src) = src { self.bits(src) } else { self.constant(UNDEFINED) };
        self.store_fuel();
        self.b.ins().return_(&[result]);
        self.is_reachable = false;
    }

    pub(super) fn return_struct(&mut self, src: Register, function: FunctionId) {
        self.attempt_or_exit(|this| {
            if this.body.left_by(this.at).is_none() {
                let (made, prototype) = (this.struct_in(src), this.prototype(function));
                let members = this.load(types::I32, made, cell::LENGTH);
                let members = this.b.ins().ireduce(types::I16, members);
                this.store(members, prototype, prototype::MEMBERS);
            }
            this.return_from_function(Some(src));
        });
    }

    pub(super) fn load_statics(&mut self, dst: Register, function: FunctionId) {
        self.attempt_or_interpret(|this| {
            let prototype = this.prototype(function);
            let statics = this.load(types::I64, prototype, prototype::STATICS);
            this.guard(statics);
            let statics = this.tagged(statics, STRUCT_TAG);
            this.set(dst, statics, Kind::Struct);
        });
    }

    /// Statics are set once, so the code that sets them is left to the interpreter.
    pub(super) fn skip_statics(&mut self, function: FunctionId) {
        self.attempt_or_exit(|this| {
            let prototype = this.prototype(function);
            let are_set = this.load(types::I8, prototype, prototype::HAS_SET_STATICS);
            this.guard(are_set);
            this.goto(this.target());
        });
    }

    /// Calls a method, or a script function's handle.
    fn call_any(&mut self, call: Call, function: Value, scope: Scope) {
        let is_method = self.has_tag(function, METHOD_TAG);
        self.decide_with(is_method, |this| this.call_method(call, function, scope));
        let prototype = self.script_prototype(function);
        self.call_prototype(call, prototype, scope);
    }

    fn call_prototype(&mut self, call: Call, prototype: Value, scope: Scope) {
        self.guard_constructor(prototype, false);
        let ready = self.ready(call, prototype);
        self.enter(call, ready, scope);
    }

    fn call_method(&mut self, call: Call, method: Value, outer: Scope) {
        let method = self.untagged(method);
        let prototype = self.method_prototype(method);
        self.guard_constructor(prototype, false);
        let ready = self.ready(call, prototype);

        let target = self.load(types::I64, method, cell::METHOD_TARGET);
        let this = self.tagged(target, STRUCT_TAG);
        let bound = self.entering(outer, this);
        let scope = [0, 1].map(|index| self.b.ins().select(target, bound[index], outer[index]));
        self.enter(call, ready, scope);
    }

    pub(super) fn scope(&mut self) -> Scope {
        self.body.frame_of(self.at).scope.map(|register| self.bits(register))
    }

    /// The scope after a method's binding has entered `this`.
    pub(super) fn entering(&self, [outer_self, outer_other]: Scope, this: Value) -> Scope {
        [this, if self.job.legacy_other { outer_other } else { outer_self }]
    }

    fn prototype(&mut self, function: FunctionId) -> Value {
        let table = self.load(types::I64, self.vm, self.abi.fields.prototypes);
        self.b.ins().iadd_imm_u(table, i64::from(function.0) * prototype::SIZE as i64)
    }

    /// The prototype that a script function's handle stands for.
    fn script_prototype(&mut self, handle: Value) -> Value {
        let id = self.b.ins().iadd_imm_s(handle, FIRST_SCRIPT.wrapping_neg() as i64);
        let count = self.load(types::I64, self.vm, self.abi.fields.prototype_count);
        let exists = self.b.ins().icmp(IntCC::UnsignedLessThan, id, count);
        self.guard(exists);
        self.prototype_at(id)
    }

    /// Guards that a method's cell has a script's function, and gives its prototype.
    fn method_prototype(&mut self, method: Value) -> Value {
        let number = self.load_wide(types::I32, method, cell::WORD);
        let id = self.b.ins().iadd_imm_s(number, -i64::from(FunctionId::FIRST_NUMBER));
        self.guard_that(IntCC::SignedGreaterThanOrEqual, id, 0);
        self.prototype_at(id)
    }

    fn prototype_at(&mut self, id: Value) -> Value {
        let table = self.load(types::I64, self.vm, self.abi.fields.prototypes);
        self.entry_address(table, id, prototype::SIZE)
    }

    fn guard_constructor(&mut self, prototype: Value, wanted: bool) {
        let is_constructor = self.load_wide(types::I8, prototype, prototype::IS_CONSTRUCTOR);
        self.guard_that(IntCC::Equal, is_constructor, wanted.into());
    }

    /// Guards that the callee has native code, and that there is room to call it.
    fn ready(&mut self, call: Call, prototype: Value) -> Ready {
        let code = self.load(types::I64, prototype, prototype::NATIVE);
        self.guard(code);
        let frame = self.b.ins().iadd_imm_u(self.frame, i64::from(offset(call.window)));
        let limit = self.load(types::I64, self.vm, self.abi.fields.frame_limit);
        let has_room = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, frame, limit);
        self.guard(has_room);
        Ready { prototype, code, frame }
    }

    fn enter(&mut self, call: Call, Ready { prototype, code, frame }: Ready, scope: Scope) {
        let Call { dst, window, count } = call;
        self.spill(self.live[self.at]);
        self.open_frames();
        let (pc, registers) = (self.pc(self.at), self.load_wide(types::I16, prototype, prototype::REGISTERS));
        let link = call.link(self.body.frame_of(self.at).base);
        let link = self.b.ins().bor_imm_u(registers, link as i64);
        for (index, word) in (0..).zip([pc, link, scope[0], scope[1]]) {
            self.store(word, self.frame, offset(window.plus(index)));
        }
        let parameters = self.load_wide(types::I16, prototype, prototype::PARAMETERS);
        let is_short = self.compare_with(IntCC::UnsignedGreaterThan, parameters, count.into());
        self.rarely(is_short, |this| this.pad_arguments(frame, count, parameters));

        let start = self.constant(0);
        let result = self.call_address(code, &[self.vm, frame, start]);
        self.state.forget_heap();
        self.state.forget(window, u16::MAX);
        self.leave_if_exited(result);
        self.set(dst, result, Kind::Any);
    }

    /// Makes the parameters from `given` on `undefined`. There is at least one.
    fn pad_arguments(&mut self, frame: Value, given: u16, parameters: Value) {
        let (again, done) = (self.cold_block(), self.cold_block());
        let (first, index) = (self.constant(given.into()), self.b.append_block_param(again, types::I64));
        self.b.ins().jump(again, &[first.into()]);
        self.b.switch_to_block(again);
        let (bytes, undefined) = (self.b.ins().ishl_imm_u(index, 3), self.constant(UNDEFINED));
        let address = self.b.ins().iadd(frame, bytes);
        self.store(undefined, address, offset(Register::FIRST_PARAMETER));
        let next = self.b.ins().iadd_imm_u(index, 1);
        let has_more = self.b.ins().icmp(IntCC::UnsignedLessThan, next, parameters);
        self.b.ins().brif(has_more, again, &[next.into()], done, &[]);
        self.b.switch_to_block(done);
    }
}

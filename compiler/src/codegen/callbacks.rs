//! `array_map` and its kin as loops in their caller. Each then has a call of its own, which the native tier can inline.

use gimlet_bytecode::{Constant, Instruction, NativeId, Predefined, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::ExprId;

use super::Generator;
use super::assembler::Label;
use crate::Audience;

/// What a built-in does with the result of each call.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Walk {
    Foreach,
    Map,
    Filter,
    Reduce,
    /// `array_any` looks for true, and `array_all` for false.
    Until(bool),
}

/// The built-ins that such a loop calls.
#[derive(Clone, Copy)]
struct Helpers {
    is_array: NativeId,
    is_method: NativeId,
    array_length: NativeId,
    array_push: NativeId,
}

impl Walk {
    /// With an offset or a length, the call is left to the built-in.
    fn of(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("array_foreach", 2) => Self::Foreach,
            ("array_map", 2) => Self::Map,
            ("array_filter", 2) => Self::Filter,
            ("array_reduce", 3) => Self::Reduce,
            ("array_any", 2) => Self::Until(true),
            ("array_all", 2) => Self::Until(false),
            _ => return None,
        })
    }
}

impl Generator<'_, '_> {
    /// Generates a call of a built-in if it is one of these, and says whether it was. Any arguments but an array and a
    /// method go to the built-in itself, so it reports every mistake in them.
    pub(super) fn call_as_loop(
        &mut self,
        name: &str,
        native: NativeId,
        arguments: &[ExprId],
        dst: Register,
        span: Span,
    ) -> bool {
        let Some((walk, helpers)) = Walk::of(name, arguments.len()).and_then(|walk| Some((walk, self.helpers()?)))
        else {
            return false;
        };
        let (first, count) = self.evaluate_run(arguments, 0);
        let [unusual, end] = [(); 2].map(|()| self.asm.label());
        let test = self.asm.temporary();
        for (first, native) in [(first, helpers.is_array), (first.plus(1), helpers.is_method)] {
            self.asm.emit(Instruction::CallNative { dst: test, first, count: 1, native }, span);
            self.asm.jump(unusual, span, |offset| Instruction::JumpIf { when: false, src: test, offset });
        }
        if walk == Walk::Reduce {
            let src = first.plus(2);
            self.asm.jump(unusual, span, |offset| Instruction::JumpIfNullish { when: true, src, offset });
        }
        self.walk(walk, helpers, first, (dst, end), span);
        self.asm.define_label(unusual);
        self.asm.emit(Instruction::CallNative { dst, first, count, native }, span);
        self.asm.define_label(end);
        true
    }

    /// The array, the method and any first value are in a run. It sets `dst` and goes to `end`.
    fn walk(&mut self, walk: Walk, helpers: Helpers, array: Register, (dst, end): (Register, Label), span: Span) {
        let (callee, so_far) = (array.plus(1), array.plus(2));
        // The last two are the arguments of `array_push`.
        let [counter, index, returned, results, element] = [(); 5].map(|()| self.asm.temporary());
        let passed: &[Register] = if walk == Walk::Reduce { &[so_far, element, index] } else { &[element, index] };
        let window = self.asm.reserve(usize::from(Register::FIRST_PARAMETER.0) + passed.len());
        let [next, done, found] = [(); 3].map(|()| self.asm.label());
        let length = |dst| Instruction::ArrayLength { dst, src: array, native: helpers.array_length };
        if matches!(walk, Walk::Map | Walk::Filter) {
            self.asm.emit(Instruction::NewArray { dst: results, first: results, count: 0, at: 0 }, span);
        }
        self.load_constant(index, Constant::Real(0.0), span);
        self.asm.emit(length(counter), span);
        self.asm.jump(done, span, |offset| Instruction::RepeatStart { counter, offset });

        // The array may have lost this element by now. A test of truth takes no account of the epsilon, as `<` would.
        let top = self.asm.label_here();
        self.asm.emit(length(returned), span);
        self.asm.emit(Instruction::Subtract { dst: returned, left: returned, right: index }, span);
        self.asm.jump(next, span, |offset| Instruction::JumpIf { when: false, src: returned, offset });
        self.asm.emit(Instruction::GetIndex { dst: element, array, index }, span);
        (Register::FIRST_PARAMETER.0..).zip(passed).for_each(|(place, &src)| self.copy(window.plus(place), src, span));
        let result = match walk {
            Walk::Map => element,
            Walk::Reduce => so_far,
            _ => returned,
        };
        self.asm.emit(Instruction::CallValue { dst: result, window, count: passed.len() as u16, callee }, span);
        match walk {
            Walk::Filter => {
                self.asm.jump(next, span, |offset| Instruction::JumpIf { when: false, src: result, offset })
            }
            Walk::Until(when) => self.asm.jump(found, span, |offset| Instruction::JumpIf { when, src: result, offset }),
            _ => {}
        }
        if matches!(walk, Walk::Map | Walk::Filter) {
            let push = Instruction::CallNative { dst: returned, first: results, count: 2, native: helpers.array_push };
            self.asm.emit(push, span);
        }
        self.asm.define_label(next);
        self.asm.emit(Instruction::AddNumber { swapped: false, dst: index, left: index, number: 1.0 }, span);
        self.asm.jump(top, span, |offset| Instruction::RepeatNext { counter, offset });

        self.asm.define_label(done);
        match walk {
            Walk::Foreach => self.load_constant(dst, Constant::Undefined, span),
            Walk::Map | Walk::Filter => self.copy(dst, results, span),
            Walk::Reduce => self.copy(dst, so_far, span),
            Walk::Until(answer) => {
                self.load_constant(dst, Constant::Bool(!answer), span);
                self.asm.goto(end, span);
                self.asm.define_label(found);
                self.load_constant(dst, Constant::Bool(answer), span);
            }
        }
        self.asm.goto(end, span);
    }

    /// There are none if the host has replaced or removed one, or if the built-in itself would be quicker.
    fn helpers(&self) -> Option<Helpers> {
        let environment =
            Some(self.context.environment).filter(|_| self.context.options.audience == Audience::NativeTier)?;
        let standard = |name| match environment.resolve(name)? {
            Predefined::Function(native, _) if environment.is_standard(native) => Some(native),
            _ => None,
        };
        Some(Helpers {
            is_array: standard("is_array")?,
            is_method: standard("is_method")?,
            array_length: standard("array_length")?,
            array_push: standard("array_push")?,
        })
    }
}

//! Calls. Arguments are evaluated last to first, and then whatever is called.

use gimlet_bytecode::{Arity, Instruction, NativeId, Predefined, Register};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{ExprId, ExprKind, Parent};

use super::Generator;
use crate::globals::{GlobalFunction, Meaning};

/// The registers at the start of a frame, before the arguments.
const FRAME_HEADER: u16 = Register::FIRST_PARAMETER.0;

impl Generator<'_, '_> {
    /// Evaluates expressions into a new run of registers, after `gap` others. Gives the run's start and their number.
    pub(super) fn evaluate_run(&mut self, values: &[ExprId], gap: u16) -> (Register, u16) {
        let start = self.asm.reserve(usize::from(gap) + values.len());
        let slot = |index: usize| start.plus(gap).plus(index.try_into().unwrap_or(u16::MAX));
        values.iter().enumerate().rev().for_each(|(index, &value)| self.evaluate_into(value, slot(index)));
        (start, values.len() as u16)
    }

    pub(super) fn call(&mut self, callee: ExprId, arguments: &[ExprId], dst: Register, span: Span) {
        let name = match self.ast[callee].kind {
            ExprKind::Name(name) if !self.is_hidden(name) => Some((name, self.context.globals.meaning(name).clone())),
            _ => None,
        };
        if let Some((name, Meaning::Predefined(Predefined::Function(native, arity)))) = name
            && (arity.allows(arguments.len()) || !self.is_member(name))
        {
            self.check_arity(name, native, arity, arguments.len(), span);
            return self.call_native(name, native, arguments, dst, span);
        }
        let (window, count) = self.evaluate_run(arguments, FRAME_HEADER);
        let instruction = match (name, &self.ast[callee].kind) {
            (Some((_, Meaning::Function(GlobalFunction { id, is_constructor: false }))), _) => {
                Instruction::Call { dst, window, count, function: id }
            }
            (Some((name, Meaning::Predefined(Predefined::Lacking(_)))), _) => {
                self.lacking(self.text(name), self.ast[callee].span);
                return;
            }
            (Some((name, Meaning::Member | Meaning::Predefined(Predefined::Function(..)))), _) => {
                self.context.check_known(name, self.ast[callee].span, "function", self.locals.keys().copied());
                self.called.insert(name);
                let name = self.context.tables.name(name);
                Instruction::CallMember { dotted: false, dst, window, count, object: Register::SELF, name }
            }
            (_, &ExprKind::Member { object, name }) if self.fold(callee).is_none() => {
                let (object, name) = (self.operand_in(object, window), self.context.tables.name(name.symbol));
                Instruction::CallMember { dotted: true, dst, window, count, object, name }
            }
            _ => Instruction::CallValue { dst, window, count, callee: self.operand_in(callee, window) },
        };
        self.asm.emit(instruction, self.name_span(callee).to(span));
    }

    pub(super) fn construct(&mut self, constructor: ExprId, arguments: &[ExprId], dst: Register, span: Span) {
        let (window, count) = self.evaluate_run(arguments, FRAME_HEADER);
        let callee = self.constructor(constructor, window);
        self.asm.emit(Instruction::New { dst, window, count, callee }, span);
    }

    pub(super) fn call_parent(&mut self, parent: &Parent) {
        let (window, count) = self.evaluate_run(&self.ast[parent.arguments], FRAME_HEADER);
        let callee = self.constructor(parent.callee, window);
        self.asm.emit(Instruction::CallParent { dst: window, window, count, callee, child: self.id }, parent.span);
        self.asm.emit(Instruction::AdoptStatics { function: self.id }, parent.span);
        self.asm.release(window);
    }

    /// A constructor that an event declares belongs to the instance, but all code in that event may name it.
    fn constructor(&mut self, constructor: ExprId, spare: Register) -> Register {
        if let ExprKind::Name(name) = self.ast[constructor].kind
            && !self.is_hidden(name)
            && let Some(id) =
                self.tree.survey.constructors.get(&name).and_then(|declared| self.tree.constructors.get(declared))
        {
            self.load_constant(spare, id.handle().into(), self.ast[constructor].span);
            return spare;
        }
        self.operand_in(constructor, spare)
    }

    fn call_native(&mut self, name: Symbol, native: NativeId, arguments: &[ExprId], dst: Register, span: Span) {
        let name = if self.context.globals.is_standard_function(name) { self.text(name) } else { "" };
        let instruction = match (name, arguments) {
            (name, &[value]) => {
                let src = self.operand_in(value, dst);
                match name {
                    "abs" => Instruction::Abs { dst, src, native },
                    "sign" => Instruction::Sign { dst, src, native },
                    "floor" => Instruction::Floor { dst, src, native },
                    "ceil" => Instruction::Ceil { dst, src, native },
                    "round" => Instruction::Round { dst, src, native },
                    "sqrt" => Instruction::Sqrt { dst, src, native },
                    "array_length" => Instruction::ArrayLength { dst, src, native },
                    _ => Instruction::CallNative { dst, first: src, count: 1, native },
                }
            }
            (name @ ("min" | "max" | "string_char_at"), &[first, second]) => {
                let (right, left) = (self.operand(second), self.operand(first));
                match name {
                    "min" => Instruction::Min { dst, left, right, native },
                    "max" => Instruction::Max { dst, left, right, native },
                    _ => Instruction::StringCharAt { dst, string: left, index: right, native },
                }
            }
            ("clamp", &[value, low, high]) => {
                let (high, low, src) = (self.operand(high), self.operand(low), self.operand(value));
                Instruction::Clamp { dst, src, low, high, native }
            }
            _ => {
                let (first, count) = self.evaluate_run(arguments, 0);
                Instruction::CallNative { dst, first, count, native }
            }
        };
        self.asm.emit(instruction, span);
    }

    fn check_arity(&mut self, name: Symbol, native: NativeId, arity: Arity, count: usize, span: Span) {
        if !arity.allows(count) {
            let error = Diagnostic::error(format!("`{}` takes {arity}, but is given {count}", self.text(name)));
            self.report(
                error.at(span).help(format!("it is called as `{}`", self.context.environment.signature(native))),
            );
        }
    }
}

//! Arrays, structs, functions and template strings that are written out.

use gimlet_bytecode::{Instruction, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, Expr, ExprId, ExprKind, Field};

use super::Generator;
use super::lvalue::Receiver;
use crate::names::{Keyword, Meaning};

/// A long array is filled this many elements at a time, so that it needs few registers.
const ELEMENTS_AT_ONCE: usize = 64;

impl Generator<'_, '_> {
    pub(super) fn template(&mut self, parts: &[ExprId], dst: Register, span: Span) {
        let (first, count) = self.evaluate_run(parts, 0);
        self.asm.emit(Instruction::Join { dst, first, count }, span);
    }

    /// `within` is the struct literal that this is a member of.
    pub(super) fn array_literal(&mut self, elements: &[ExprId], dst: Register, within: Option<Register>, span: Span) {
        let array = if elements.len() > ELEMENTS_AT_ONCE { self.scratch(dst) } else { dst };
        let last = elements.len().saturating_sub(1) / ELEMENTS_AT_ONCE * ELEMENTS_AT_ONCE;
        for start in (0..=last).rev().step_by(ELEMENTS_AT_ONCE) {
            let part = &elements[start..elements.len().min(start + ELEMENTS_AT_ONCE)];
            let (first, count, at) = (self.asm.reserve(part.len()), part.len() as u16, start as u32);
            for (index, &element) in (0..count).zip(part).rev() {
                self.member_value(element, first.plus(index), within, None);
            }
            let fill = Instruction::FillArray { array, first, count, at };
            self.asm
                .emit(if start == last { Instruction::NewArray { dst: array, first, count, at } } else { fill }, span);
            self.asm.release(first);
        }
        self.copy(dst, array, span);
    }

    pub(super) fn struct_literal(&mut self, fields: &[Field], dst: Register, span: Span) {
        let (made, value) = (self.scratch(dst), self.asm.temporary());
        self.asm
            .emit(Instruction::NewStruct { dst: made, capacity: fields.len().try_into().unwrap_or(u16::MAX) }, span);
        for field in fields {
            let variable = self.own_register(field.value).filter(|&register| register >= Register::FIRST_PARAMETER);
            if variable.is_none() {
                self.member_value(field.value, value, Some(made), Some(field.name.symbol));
            }
            let store = self.store_member(Receiver::Register(made), field.name.symbol, variable.unwrap_or(value));
            self.asm.emit(store, field.name.span);
        }
        self.copy(dst, made, span);
    }

    pub(super) fn function_literal(
        &mut self,
        function: ast::FunctionId,
        dst: Register,
        target: Option<Register>,
        name: Option<Symbol>,
        span: Span,
    ) {
        let function = self.method(function, name);
        self.asm.emit(
            target.map_or(Instruction::LoadUnbound { dst, function }, |target| Instruction::Bind {
                dst,
                target,
                function,
            }),
            span,
        );
    }

    /// Values in a struct literal are evaluated in the outer scope. Only a function, a lone `self` and a lone `other`
    /// are taken as being inside the new struct.
    fn member_value(&mut self, value: ExprId, dst: Register, within: Option<Register>, name: Option<Symbol>) {
        let Expr { ref kind, span } = self.ast[value];
        let Some(made) = within else { return self.evaluate_into(value, dst) };
        match *kind {
            ExprKind::Function(function) => {
                self.descend(|this| this.function_literal(function, dst, within, name, span))
            }
            ExprKind::Array(elements) => {
                self.descend(|this| this.array_literal(&self.ast[elements], dst, within, span))
            }
            ExprKind::Name(_) => match self.meaning(value) {
                Meaning::Keyword(Keyword::This) => self.copy(dst, made, span),
                Meaning::Keyword(Keyword::Other) => self.copy(dst, Register::SELF, span),
                _ => self.evaluate_into(value, dst),
            },
            _ => self.evaluate_into(value, dst),
        }
    }
}

//! Calls. Arguments are evaluated last to first, and then whatever is called.

use gimlet_bytecode::{Constant, Instruction, NativeId, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::{ExprId, ExprKind, Parent};

use super::Generator;
use super::containers::Entry;
use crate::names::{GlobalFunction, Meaning};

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
        let (kind, meaning) = (self.ast[callee].kind, self.meaning(callee));
        if let (ExprKind::Name(name), Meaning::BuiltinFunction { id, is_standard }) = (kind, meaning)
            // A call with a wrong number of arguments is made through a value, which checks them when it runs.
            && self.context.analysis.globals.violated_arity(name, arguments.len()).is_none()
        {
            let standard_name = if is_standard { self.text(name) } else { "" };
            if !self.call_as_loop(standard_name, id, arguments, dst, span) {
                self.call_native(standard_name, id, arguments, dst, span);
            }
            return;
        }
        let (window, count) = self.evaluate_run(arguments, FRAME_HEADER);
        let instruction = match (kind, meaning) {
            (_, Meaning::Function(GlobalFunction { id, is_constructor: false })) => {
                Instruction::Call { dst, window, count, function: id }
            }
            (_, Meaning::EventFunction(function)) => {
                Instruction::Call { dst, window, count, function: self.event_functions[&function] }
            }
            (ExprKind::Name(name), Meaning::Lacking(_)) => {
                self.fail_as_lacking(name, self.ast[callee].span);
                return;
            }
            (ExprKind::Name(name), Meaning::Member) => {
                self.called.insert(name);
                let name = self.context.tables.name(name);
                Instruction::CallMember { dotted: false, dst, window, count, object: Register::SELF, name }
            }
            (ExprKind::Member { object, name }, _) if meaning != Meaning::EnumMember => {
                let (object, name) = (self.operand_in(object, window), self.context.tables.name(name.symbol));
                Instruction::CallMember { dotted: true, dst, window, count, object, name }
            }
            _ => Instruction::CallValue { dst, window, count, callee: self.operand_in(callee, window) },
        };
        self.asm.emit(instruction, self.name_span(callee).to(span));
    }

    pub(super) fn construct(&mut self, constructor: ExprId, arguments: &[ExprId], dst: Register, span: Span) {
        let (window, count) = self.evaluate_run(arguments, FRAME_HEADER);
        let callee = self.operand_in(constructor, window);
        self.asm.emit(Instruction::New { dst, window, count, callee }, span);
    }

    pub(super) fn call_parent(&mut self, parent: &Parent) {
        if let ExprKind::Name(name) = self.ast[parent.callee].kind {
            self.parent = Some(name);
        }
        let (window, count) = self.evaluate_run(&self.ast[parent.arguments], FRAME_HEADER);
        let callee = self.operand_in(parent.callee, window);
        self.asm.emit(Instruction::CallParent { dst: window, window, count, callee, child: self.id }, parent.span);
        self.asm.emit(Instruction::AdoptStatics { function: self.id }, parent.span);
        self.asm.release(window);
    }

    /// Evaluates a built-in's arguments into a run. One array literal that it only borrows, as in
    /// `place_meeting(x, y, [obj_wall, obj_door])`, is not allocated.
    fn evaluate_arguments(&mut self, native: NativeId, arguments: &[ExprId]) -> (Register, u16) {
        let short_literal = |(position, &argument): (usize, &ExprId)| match self.ast[argument].kind {
            ExprKind::Array(elements) if self.ast[elements].len() <= Instruction::MOST_LENT.into() => {
                Some((position, elements))
            }
            _ => None,
        };
        let lent = arguments.iter().enumerate().find_map(short_literal);
        let Some((lent, elements)) = lent.filter(|_| self.context.environment.borrows_arrays(native)) else {
            return self.evaluate_run(arguments, 0);
        };
        let start = self.asm.reserve(arguments.len());
        let (mut first, mut count) = (start, 0);
        for (position, &argument) in arguments.iter().enumerate().rev() {
            if position == lent {
                (first, count) = self.evaluate_run(&self.ast[elements], 0);
            } else {
                self.evaluate_into(argument, start.plus(position as u16));
            }
        }
        let lend = Instruction::LendArray { dst: start.plus(lent as u16), first, count };
        self.asm.emit(lend, self.ast[arguments[lent]].span);
        (start, arguments.len() as u16)
    }

    /// The most used built-ins have instructions of their own. `name` is empty if a host has replaced this one.
    fn call_native(&mut self, name: &str, native: NativeId, arguments: &[ExprId], dst: Register, span: Span) {
        let instruction = match (name, arguments) {
            ("script_execute", &[callee, ref arguments @ ..]) => {
                let (window, count) = self.evaluate_run(arguments, FRAME_HEADER);
                Instruction::ExecuteScript { dst, window, count, callee: self.operand_in(callee, window), native }
            }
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
                    "ds_list_size" => Instruction::ListSize { dst, src, native },
                    _ => Instruction::CallNative { dst, first: src, count: 1, native },
                }
            }
            (
                name @ ("min" | "max" | "string_char_at" | "ds_list_find_value" | "ds_map_find_value"),
                &[first, second],
            ) => {
                let (right, left) = (self.operand(second), self.operand(first));
                match name {
                    "min" => Instruction::Min { dst, left, right, native },
                    "max" => Instruction::Max { dst, left, right, native },
                    "ds_list_find_value" => {
                        self.read_entry(Entry::ListItem { list: left, index: right }, native, dst, span)
                    }
                    "ds_map_find_value" => {
                        self.read_entry(Entry::MapValue { map: left, key: right }, native, dst, span)
                    }
                    _ => Instruction::StringCharAt { dst, string: left, index: right, native },
                }
            }
            ("clamp", &[value, low, high]) => {
                let (high, low, src) = (self.operand(high), self.operand(low), self.operand(value));
                Instruction::Clamp { dst, src, low, high, native }
            }
            ("ds_grid_get", &[grid, x, y]) => {
                let (y, x, grid) = (self.operand(y), self.operand(x), self.operand(grid));
                self.read_entry(Entry::GridCell { grid, x, y }, native, dst, span)
            }
            ("ds_grid_set", &[grid, x, y, value]) => {
                let (src, y, x, grid) = (self.operand(value), self.operand(y), self.operand(x), self.operand(grid));
                let write = self.write_entry(Entry::GridCell { grid, x, y }, native, src, span);
                self.asm.emit(write, span);
                return self.load_constant(dst, Constant::Undefined, span);
            }
            _ => {
                let (first, count) = self.evaluate_arguments(native, arguments);
                Instruction::CallNative { dst, first, count, native }
            }
        };
        self.asm.emit(instruction, span);
    }
}

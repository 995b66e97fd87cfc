//! Reading and writing places.

use gimlet_bytecode::{Axis, Instruction, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;

use super::Generator;
use super::place::{Holder, Place};

impl Generator<'_, '_> {
    /// A register that holds a place's value, and may be changed and stored back.
    pub(super) fn current_value(&mut self, place: &Place, span: Span) -> Register {
        let dst = if let Place::Local(_, register) = *place { register } else { self.asm.temporary() };
        self.load(place, dst, span);
        dst
    }

    pub(super) fn load(&mut self, place: &Place, dst: Register, span: Span) {
        let instruction = match *place {
            Place::Local(name, src) => {
                if let Some(name) = name {
                    self.require_assigned(name, src, span);
                }
                return self.copy(dst, src, span);
            }
            Place::Member(holder, name) => {
                let (name, slot, shape) = (self.context.tables.name(name), Default::default(), Default::default());
                match holder {
                    Holder::This => Instruction::GetSelf { dst, slot, shape, name },
                    Holder::Global => Instruction::GetGlobal { dst, slot, shape, name },
                    Holder::Register(object) => Instruction::GetMember { dst, object, slot, shape, name },
                }
            }
            Place::Key { object, key } => Instruction::GetKey { dst, object, key },
            Place::Element { array, index, .. } => Instruction::GetIndex { dst, array, index },
            Place::Variable(variable) => Instruction::GetVariable { dst, variable },
            Place::VariableAt { object, index, variable } => {
                Instruction::GetVariableAt { dst, object, index, variable }
            }
            Place::Argument { extras, index } => {
                Instruction::GetArgument { dst, extras, index, parameters: self.parameters }
            }
            Place::Entry { get, first, count, .. } => Instruction::CallNative { dst, first, count, native: get },
            Place::Constant(ref constant) => return self.load_constant(dst, constant.clone(), span),
            Place::ArgumentCount => Instruction::ArgumentCount { dst },
            Place::Nowhere => return,
        };
        self.asm.emit(instruction, span);
    }

    pub(super) fn store(&mut self, place: &Place, src: Register, span: Span) {
        let instruction = match *place {
            Place::Local(_, dst) => {
                self.asm.note_assigned(dst);
                return self.copy(dst, src, span);
            }
            Place::Member(holder, name) => self.store_member(holder, name, src),
            Place::Key { object, key } => Instruction::SetKey { object, key, src },
            Place::Element { array, index, create } => {
                self.asm.note_assigned(array);
                Instruction::SetIndex { create, array, index, src }
            }
            Place::Variable(variable) => Instruction::SetVariable { src, variable },
            Place::VariableAt { object, index, variable } => {
                Instruction::SetVariableAt { object, index, src, variable }
            }
            Place::Argument { extras, index } => {
                Instruction::SetArgument { extras, index, src, parameters: self.parameters }
            }
            Place::Entry { set, first, count, .. } => {
                self.copy(first.plus(count), src, span);
                Instruction::CallNative { dst: first, first, count: count + 1, native: set }
            }
            Place::Constant(_) | Place::ArgumentCount | Place::Nowhere => return,
        };
        self.asm.emit(instruction, span);
    }

    pub(super) fn store_member(&mut self, holder: Holder, name: Symbol, src: Register) -> Instruction {
        let axis = match self.text(name) {
            "x" => Some(Axis::X),
            "y" => Some(Axis::Y),
            _ => None,
        };
        let (name, slot, shape) = (self.context.tables.name(name), Default::default(), Default::default());
        match (holder, axis) {
            (Holder::Global, _) => Instruction::SetGlobal { src, slot, shape, name },
            (Holder::This, None) => Instruction::SetSelf { src, slot, shape, name },
            (Holder::This, Some(axis)) => {
                Instruction::SetCoordinate { axis, object: Register::SELF, src, slot, shape, name }
            }
            (Holder::Register(object), None) => Instruction::SetMember { object, src, slot, shape, name },
            (Holder::Register(object), Some(axis)) => {
                Instruction::SetCoordinate { axis, object, src, slot, shape, name }
            }
        }
    }

    /// Checks at run time that a local variable has a value, unless it has on every path here.
    pub(super) fn require_assigned(&mut self, name: Symbol, src: Register, span: Span) {
        if !self.asm.is_assigned(src) {
            self.clear_at_entry(name, span);
            let name = self.context.tables.name(name);
            self.asm.emit(Instruction::CheckSet { src, name }, span);
            self.asm.note_assigned(src);
        }
    }

    pub(super) fn clear_at_entry(&mut self, name: Symbol, span: Span) {
        if let Some(local) = self.locals.get_mut(&name).filter(|local| !local.is_cleared) {
            local.is_cleared = true;
            self.asm.emit_first(Instruction::LoadUnset { dst: local.register }, span);
        }
    }
}

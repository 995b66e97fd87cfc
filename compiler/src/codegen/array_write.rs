//! Getting an array ready to be written to: making it if it is missing, and copying it under copy-on-write.

use gimlet_bytecode::{Constant, Instruction, Register};
use gimlet_diagnostics::Span;
use gimlet_syntax::ast::{self, ExprId, ExprKind};

use super::Generator;
use super::lvalue::{Lvalue, Receiver};
use crate::names::{Access, Keyword, Meaning};
use crate::walk::indexed_root;

impl Generator<'_, '_> {
    /// The register of an array whose element is about to be written, and whether a new array may be put there.
    pub(super) fn array_to_write(&mut self, object: ExprId, access: Access, may_copy: bool) -> (Register, bool) {
        let (span, copies) = (self.name_span(object), may_copy && self.context.options.copy_on_write);
        let is_variable = match self.meaning(object) {
            Meaning::Keyword(keyword) => matches!(keyword, Keyword::Argument(_)),
            _ => matches!(self.ast[object].kind, ExprKind::Name(_) | ExprKind::Member { .. } | ExprKind::Index { .. }),
        };
        if !is_variable || self.fold(object).is_some() || access == Access::Change && !copies {
            return (self.copied_operand(object), false);
        }
        let lvalue = self.descend_keeping(|this| this.lvalue(object, access));
        let (array, create) = match lvalue {
            Lvalue::Local(name, register) => {
                if name.is_some() && !self.asm.is_assigned(register) {
                    self.clear_at_entry(register, span);
                }
                (register, true)
            }
            Lvalue::Member(receiver, name) => {
                let (object, dst) = (self.receiver_register(receiver, span), self.asm.temporary());
                let (name, slot, shape) = (self.context.tables.name(name), Default::default(), Default::default());
                self.asm.emit(Instruction::MemberArray { dst, object, slot, shape, name }, span);
                (dst, false)
            }
            Lvalue::Element { array, index, create } => {
                let dst = self.asm.temporary();
                self.asm.emit(Instruction::ElementArray { create, dst, array, index }, span);
                (dst, false)
            }
            _ => return (self.current_value(&lvalue, span), false),
        };
        if copies {
            self.asm.emit(Instruction::OwnArray { array, owner: self.array_owner(object) }, span);
            self.store(&lvalue, array, span);
        }
        (array, create)
    }

    /// An operand that is not `self` or `other`, which no instruction may name as an array to write to.
    fn copied_operand(&mut self, expression: ExprId) -> Register {
        let register = self.operand(expression);
        let dst = if register < Register::FIRST_PARAMETER { self.asm.temporary() } else { register };
        self.copy(dst, register, self.ast[expression].span);
        dst
    }

    fn receiver_register(&mut self, receiver: Receiver, span: Span) -> Register {
        match receiver {
            Receiver::This => Register::SELF,
            Receiver::Global => self.constant_operand(Constant::Global, span),
            Receiver::Register(register) => register,
        }
    }

    /// Under copy-on-write, an array that was just made belongs to the first variable that holds it.
    pub(super) fn claim_new_array(&mut self, value: ExprId, array: Register, owner: u32) {
        if self.context.options.copy_on_write
            && matches!(self.ast[value].kind, ExprKind::Array(_) | ExprKind::Call { .. })
        {
            self.asm.emit(Instruction::ClaimArray { array, owner }, self.ast[value].span);
        }
    }

    /// A number for the variable that an element is reached through. Members of one name share theirs.
    pub(super) fn array_owner(&self, target: ExprId) -> u32 {
        let root = indexed_root(self.ast, target);
        match self.ast[root].kind {
            _ if let Some(register) = self.local(root) => self.local_owner(register),
            ExprKind::Name(symbol) | ExprKind::Member { name: ast::Name { symbol, .. }, .. } => {
                symbol.index() as u32 + 2
            }
            _ => 1,
        }
    }

    pub(super) fn local_owner(&self, register: Register) -> u32 {
        1 << 31 | self.id.0 << 12 ^ u32::from(register.0)
    }
}

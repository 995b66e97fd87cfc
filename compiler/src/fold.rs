//! Evaluating expressions whose value is known before the game runs.

use gimlet_bytecode::{Constant, Predefined, shift_left, shift_right};
use gimlet_syntax::ast::{Ast, BinaryOp, ExprId, ExprKind, UnaryOp};
use gimlet_syntax::{Interner, Symbol};

use crate::enums::EnumMembers;
use crate::globals::{Globals, Keyword, Meaning};

/// The generator tries to fold at every node, so looking deeper would make long chains slow to compile.
const DEEPEST: u32 = 48;

pub(crate) struct Folder<'a> {
    pub(crate) ast: &'a Ast,
    pub(crate) globals: &'a Globals,
    pub(crate) interner: &'a Interner,
    /// Whether a local or static variable has this name.
    pub(crate) is_hidden: &'a dyn Fn(Symbol) -> bool,
}

impl<'a> Folder<'a> {
    pub(crate) fn fold(&self, expression: ExprId) -> Option<Constant> {
        self.fold_within(expression, DEEPEST)
    }

    /// The enum that an expression names.
    pub(crate) fn enumeration(&self, expression: ExprId) -> Option<&'a EnumMembers> {
        let ExprKind::Name(name) = self.ast[expression].kind else { return None };
        self.globals.declared.enums.get(&name)
    }

    /// The enum and the name of the first member in an expression that has no value yet.
    pub(crate) fn first_unknown_member(&self, expression: ExprId) -> Option<(Symbol, Symbol)> {
        let mut pending = vec![expression];
        loop {
            match self.ast[pending.pop()?].kind {
                ExprKind::Member { object, name }
                    if let ExprKind::Name(enumeration) = self.ast[object].kind
                        && !self.enumeration(object)?.contains_key(&name.symbol) =>
                {
                    return Some((enumeration, name.symbol));
                }
                ExprKind::Unary { operand, .. } => pending.push(operand),
                ExprKind::Binary { left, right, .. } => pending.extend([right, left]),
                _ => {}
            }
        }
    }

    /// The one argument, if an expression calls Gimlet's own built-in of this name with one.
    pub(crate) fn argument_of(&self, builtin: &str, expression: ExprId) -> Option<ExprId> {
        let ExprKind::Call { callee, arguments } = self.ast[expression].kind else { return None };
        let (ExprKind::Name(name), &[argument]) = (self.ast[callee].kind, &self.ast[arguments]) else { return None };
        (self.interner.text(name) == builtin && self.globals.is_standard_function(name) && !(self.is_hidden)(name))
            .then_some(argument)
    }

    fn fold_within(&self, expression: ExprId, depth: u32) -> Option<Constant> {
        let inner = |operand| self.fold_within(operand, depth.checked_sub(1)?);
        match self.ast[expression].kind {
            ExprKind::Real(number) => Some(Constant::Real(number)),
            ExprKind::Int64(number) => Some(Constant::Int64(number)),
            ExprKind::String(text) => Some(self.interner.text(text).to_owned().into()),
            ExprKind::Skipped => Some(Constant::Undefined),
            ExprKind::Name(name) => match self.globals.meaning(name) {
                Meaning::Predefined(Predefined::Constant(constant)) => Some(constant.clone()),
                Meaning::Function(function) => Some(function.id.handle().into()),
                Meaning::Keyword(Keyword::Global) => Some(Constant::Global),
                _ => None,
            }
            .filter(|_| !(self.is_hidden)(name)),
            ExprKind::Member { object, name } => {
                self.enumeration(object)?.get(&name.symbol).copied().map(Constant::Int64)
            }
            ExprKind::Unary { op, operand } => unary(op, inner(operand)?),
            ExprKind::Binary { op, left, right } => {
                let right = inner(right)?;
                binary(op, inner(left)?, right)
            }
            ExprKind::Call { .. } => self.character_code(expression),
            _ => None,
        }
    }

    /// `ord("A")`, which is how GML spells a key.
    fn character_code(&self, call: ExprId) -> Option<Constant> {
        let ExprKind::String(text) = self.ast[self.argument_of("ord", call)?].kind else { return None };
        self.interner.text(text).chars().next().map(|first| u32::from(first).into())
    }
}

/// What `if` makes of a constant.
pub(crate) fn truth(constant: &Constant) -> Option<bool> {
    real(constant).map(|number| number > 0.5)
}

fn real(constant: &Constant) -> Option<f64> {
    match *constant {
        Constant::Real(number) => Some(number),
        Constant::Int64(number) => Some(number as f64),
        Constant::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

fn integer(constant: &Constant) -> Option<i64> {
    if let Constant::Int64(number) = *constant { Some(number) } else { real(constant).map(|number| number as i64) }
}

fn unary(op: UnaryOp, operand: Constant) -> Option<Constant> {
    Some(match (op, &operand) {
        (UnaryOp::Plus, _) => operand,
        (UnaryOp::Not, _) => Constant::Bool(!truth(&operand)?),
        (UnaryOp::Negate, Constant::Int64(number)) => Constant::Int64(number.wrapping_neg()),
        (UnaryOp::Negate, _) => Constant::Real(-real(&operand)?),
        (UnaryOp::BitNot, _) => Constant::Int64(!integer(&operand)?),
    })
}

/// Comparisons depend on an epsilon that the game may change, and errors belong to run time, so neither is folded.
fn binary(op: BinaryOp, left: Constant, right: Constant) -> Option<Constant> {
    let (a, b) = (integer(&left)?, integer(&right)?);
    let (x, y) = (real(&left)?, real(&right)?);
    let are_integers = matches!((left, right), (Constant::Int64(_), Constant::Int64(_)));
    let either =
        |integer: Option<i64>, real: f64| if are_integers { integer.map(Constant::Int64) } else { Some(real.into()) };
    match op {
        BinaryOp::Add => either(Some(a.wrapping_add(b)), x + y),
        BinaryOp::Subtract => either(Some(a.wrapping_sub(b)), x - y),
        BinaryOp::Multiply => either(Some(a.wrapping_mul(b)), x * y),
        BinaryOp::Divide => either(a.checked_div(b), x / y),
        BinaryOp::IntDivide if !x.is_nan() => either(a.checked_div(b), a.checked_div(b)? as f64),
        BinaryOp::Modulo if y != 0.0 => either(a.checked_rem(b), x % y),
        BinaryOp::ShiftLeft => Some(Constant::Int64(shift_left(a, b))),
        BinaryOp::ShiftRight => Some(Constant::Int64(shift_right(a, b))),
        BinaryOp::BitAnd => Some(Constant::Int64(a & b)),
        BinaryOp::BitOr => Some(Constant::Int64(a | b)),
        BinaryOp::BitXor => Some(Constant::Int64(a ^ b)),
        _ => None,
    }
}

//! Evaluating expressions whose value is known before the game runs.

use gimlet_bytecode::{Constant, shift_left, shift_right};
use gimlet_syntax::Interner;
use gimlet_syntax::ast::{BinaryOp, ExprId, ExprKind, UnaryOp};

use crate::names::{AnalysedUnit, Globals, Keyword, Meaning, name_before_dot};

/// The generator tries to fold at every node, so looking deeper would make long chains slow to compile.
const MAX_DEPTH: u32 = 48;

pub(crate) struct ConstantFolder<'a> {
    pub(crate) unit: &'a AnalysedUnit,
    pub(crate) globals: &'a Globals,
    pub(crate) interner: &'a Interner,
}

impl ConstantFolder<'_> {
    pub(crate) fn fold(&self, expression: ExprId) -> Option<Constant> {
        self.fold_within(expression, MAX_DEPTH)
    }

    /// The truth of a constant condition. Unlike [`Self::fold`] this takes logic and comparisons, with no epsilon, so it
    /// is for choosing among declarations and not for generating code.
    pub(crate) fn condition(&self, condition: ExprId) -> Option<bool> {
        self.condition_within(condition, MAX_DEPTH)
    }

    /// The one argument, if an expression calls Gimlet's own built-in of this name with one.
    pub(crate) fn argument_of(&self, builtin: &str, expression: ExprId) -> Option<ExprId> {
        let AnalysedUnit { ast, names, .. } = self.unit;
        let ExprKind::Call { callee, arguments } = ast[expression].kind else { return None };
        let (ExprKind::Name(name), &[argument]) = (ast[callee].kind, &ast[arguments]) else { return None };
        let is_standard = matches!(names.meaning(callee), Meaning::BuiltinFunction { is_standard: true, .. });
        (is_standard && self.interner.text(name) == builtin).then_some(argument)
    }

    fn condition_within(&self, condition: ExprId, depth: u32) -> Option<bool> {
        let inner = |operand| self.condition_within(operand, depth.checked_sub(1)?);
        let order = |left, right| match (self.fold(left)?, self.fold(right)?) {
            (Constant::String(left), Constant::String(right)) => Some(left.cmp(&right)),
            (left, right) => real(&left)?.partial_cmp(&real(&right)?),
        };
        match self.unit.ast[condition].kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => Some(!inner(operand)?),
            ExprKind::Binary { op, left, right } => match op {
                BinaryOp::And => Some(inner(left)? && inner(right)?),
                BinaryOp::Or => Some(inner(left)? || inner(right)?),
                BinaryOp::Xor => Some(inner(left)? != inner(right)?),
                BinaryOp::Equal => Some(order(left, right)?.is_eq()),
                BinaryOp::NotEqual => Some(order(left, right)?.is_ne()),
                BinaryOp::Less => Some(order(left, right)?.is_lt()),
                BinaryOp::LessEqual => Some(order(left, right)?.is_le()),
                BinaryOp::Greater => Some(order(left, right)?.is_gt()),
                BinaryOp::GreaterEqual => Some(order(left, right)?.is_ge()),
                _ => truth(&self.fold(condition)?),
            },
            _ => truth(&self.fold(condition)?),
        }
    }

    fn fold_within(&self, expression: ExprId, depth: u32) -> Option<Constant> {
        let inner = |operand| self.fold_within(operand, depth.checked_sub(1)?);
        match self.unit.ast[expression].kind {
            ExprKind::Real(number) => Some(Constant::Real(number)),
            ExprKind::Int64(number) => Some(Constant::Int64(number)),
            ExprKind::String(text) => Some(self.interner.text(text).to_owned().into()),
            ExprKind::Skipped => Some(Constant::Undefined),
            ExprKind::Name(name) => match self.unit.names.meaning(expression) {
                Meaning::Constant => self.globals.constant(name).cloned(),
                Meaning::Function(function) => Some(function.id.handle().into()),
                Meaning::Keyword(Keyword::Global) => Some(Constant::Global),
                _ => None,
            },
            ExprKind::Member { name, .. } if self.unit.names.meaning(expression) == Meaning::EnumMember => {
                self.globals.enum_value(name_before_dot(self.unit, expression)?, name.symbol).map(Constant::Int64)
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
        let ExprKind::String(text) = self.unit.ast[self.argument_of("ord", call)?].kind else { return None };
        self.interner.text(text).chars().next().map(|first| u32::from(first).into())
    }
}

/// Whether `if` takes a constant as true.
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

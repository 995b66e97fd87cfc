//! Arithmetic on anything but two ordinary reals.

use crate::{Error, Heap, Result, Unpacked, Value, Vm};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Modulo,
}

impl Operator {
    fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Quotient => "div",
            Self::Modulo => "mod",
        }
    }

    fn on_integers(self, left: i64, right: i64) -> Result<i64> {
        Ok(match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            _ if right == 0 => return Err(self.by_zero()),
            Self::Divide | Self::Quotient => left.wrapping_div(right),
            Self::Modulo => left.wrapping_rem(right),
        })
    }

    fn on_reals(self, left: f64, right: f64) -> Result<f64> {
        Ok(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Quotient if left.is_nan() || right.is_nan() => f64::NAN,
            Self::Quotient => self.on_integers(left as i64, right as i64)? as f64,
            Self::Modulo if right == 0.0 => return Err(self.by_zero()),
            Self::Modulo => whole_modulo(left, right).unwrap_or_else(|| remainder(left, right)),
        })
    }

    fn by_zero(self) -> Error {
        Error::new(format!("division by zero in `{}`", self.symbol()))
    }

    #[cold]
    fn mismatch(self, left: Value, right: Value) -> Error {
        let error = Error::new(format!("cannot use `{}` on {} and {}", self.symbol(), left.brief(), right.brief()));
        if self == Self::Add && (left.as_string().is_some() || right.as_string().is_some()) {
            return error.help("turn the other value into text first, with `string(value)`");
        }
        error
    }
}

impl Vm {
    /// Applies an operator for the running instruction, and notes what it has met.
    #[inline(never)]
    pub(super) fn apply(&mut self, operator: Operator, left: Value, right: Value) -> Result<Value> {
        if let Some((left, right)) = left.as_small_int64().zip(right.as_small_int64()) {
            self.tier.seen.note_int64_pair(self.stack.current.pc);
            return Ok(self.heap.int64(operator.on_integers(left, right)?));
        }
        self.tier.seen.note_varied(self.stack.current.pc);
        apply(&mut self.heap, operator, left, right)
    }

    #[inline(never)]
    pub(super) fn negate(&mut self, value: Value) -> Result<Value> {
        if value.as_small_int64().is_some() {
            self.tier.seen.note_int64_pair(self.stack.current.pc);
        } else {
            self.tier.seen.note_varied(self.stack.current.pc);
        }
        match value.unpack() {
            Unpacked::Int64(number) => Ok(self.heap.int64(number.wrapping_neg())),
            Unpacked::Int32(number) => Ok(Value::int32(number.wrapping_neg())),
            _ => value.to_real().map(|number| Value::real(-number)),
        }
    }
}

#[inline(never)]
pub(super) fn apply(heap: &mut Heap, operator: Operator, left: Value, right: Value) -> Result<Value> {
    use Unpacked::{Int32, Int64, String};
    if let (Some(left), Some(right), Operator::Add) = (left.as_string(), right.as_string(), operator) {
        return heap.concatenate(left, right).map(Value::from);
    }
    let mismatch = || operator.mismatch(left, right);
    let mut as_int64 = |left, right| Ok(heap.int64(operator.on_integers(left, right)?));
    match (left.unpack(), right.unpack()) {
        (Int64(left), Int64(right)) => as_int64(left, right),
        (Int64(left), Int32(right)) => as_int64(left, right.into()),
        (Int32(left), Int64(right)) => as_int64(left.into(), right),
        (Int32(left), Int32(right)) => Ok(Value::int32(operator.on_integers(left.into(), right.into())? as i32)),
        (String(_), _) if matches!(operator, Operator::Add | Operator::Multiply) => Err(mismatch()),
        (_, String(text)) if operator == Operator::Multiply => {
            let times = left.as_number().ok_or_else(mismatch)? as usize;
            heap.check_size(text.len().saturating_mul(times))?;
            heap.string(&text.repeat(times)).map(Value::from)
        }
        _ => match (left.to_real(), right.to_real()) {
            (Ok(left), Ok(right)) => operator.on_reals(left, right).map(Value::real),
            _ => Err(mismatch()),
        },
    }
}

/// `left mod right` where that is quick to find: for whole numbers, the left not negative and the right positive.
#[inline(always)]
pub(super) fn whole_modulo(left: f64, right: f64) -> Option<f64> {
    let (dividend, divisor) = (truncate(left), truncate(right));
    let is_quick = dividend >= 0 && divisor > 0 && dividend as f64 == left && divisor as f64 == right;
    is_quick.then(|| (dividend as u64 % divisor as u64) as i64 as f64)
}

/// `left % right`, which the library takes long over. With a whole divisor, the fraction can be set aside exactly.
fn remainder(left: f64, right: f64) -> f64 {
    let (dividend, divisor) = (truncate(left.abs()), truncate(right));
    if dividend < 0 || divisor <= 0 || divisor as f64 != right {
        return left % right;
    }
    ((dividend % divisor) as f64 + (left.abs() - dividend as f64)).copysign(left)
}

/// `left div right` for reals that are not huge, the left not negative and the right at least 1.
#[inline(always)]
pub(super) fn positive_quotient(left: f64, right: f64) -> Option<f64> {
    let (dividend, divisor) = (truncate(left), truncate(right));
    (dividend >= 0 && divisor > 0).then(|| (dividend as u64 / divisor as u64) as i64 as f64)
}

/// Cuts off the fraction. A NaN, and so any value that is not a real, gives `i64::MIN`, as does anything out of range.
#[inline(always)]
pub(crate) fn truncate(number: f64) -> i64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe { std::arch::x86_64::_mm_cvttsd_si64(std::arch::x86_64::_mm_set_sd(number)) };
    #[cfg(not(target_arch = "x86_64"))]
    if number.abs() < i64::MAX as f64 { number as i64 } else { i64::MIN }
}

/// The number of a real or a [small integer](Value::as_small_integer). Anything else gives a NaN.
#[inline(always)]
pub(super) fn converted(value: Value) -> f64 {
    value.as_small_integer().map_or(value.as_float(), |integer| integer as f64)
}

/// The same for the operands of arithmetic, unless both have integer types, when the result is not a real.
#[inline(always)]
pub(super) fn converted_operands(left: Value, right: Value) -> (f64, f64) {
    let is_pair = left.has_integer_type() && right.has_integer_type();
    (if is_pair { f64::NAN } else { converted(left) }, converted(right))
}

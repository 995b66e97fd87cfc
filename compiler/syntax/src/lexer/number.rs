//! The values of number literals.

use std::borrow::Cow;

use gimlet_diagnostics::Diagnostic;

use crate::token::Value;

/// Up to here a real holds every whole number.
const LARGEST_EXACT_REAL: i64 = 1 << f64::MANTISSA_DIGITS;

pub(super) fn decode(literal: &str) -> Result<Value, Diagnostic> {
    let text = if literal.contains('_') { Cow::Owned(literal.replace('_', "")) } else { Cow::Borrowed(literal) };
    let value = match text.as_bytes() {
        [b'$', ..] => bits(&text[1..], 16),
        [b'0', b'x' | b'X', ..] => bits(&text[2..], 16),
        [b'0', b'b' | b'B', ..] => bits(&text[2..], 2),
        _ => decimal(&text),
    };
    value.ok_or_else(|| Diagnostic::error("this number needs at least one digit, and must fit in 64 bits"))
}

/// `#RRGGBB`, given without its `#`. Colours keep red in the low byte.
pub(super) fn colour(digits: &str) -> Result<Value, Diagnostic> {
    match u32::from_str_radix(digits, 16) {
        Ok(rgb) if digits.len() == "RRGGBB".len() => Ok(Value::Real(f64::from(rgb.swap_bytes() >> 8))),
        _ => Err(Diagnostic::error("a colour needs exactly six hexadecimal digits").help("orange is `#FF8000`")),
    }
}

fn bits(digits: &str, radix: u32) -> Option<Value> {
    let bits = u64::from_str_radix(digits, radix).ok()?;
    Some(i32::try_from(bits).map_or(Value::Int64(bits.cast_signed()), |small| Value::Real(f64::from(small))))
}

fn decimal(text: &str) -> Option<Value> {
    match text.parse::<i64>() {
        Ok(whole) if whole > LARGEST_EXACT_REAL => Some(Value::Int64(whole)),
        Ok(whole) => Some(Value::Real(whole as f64)),
        Err(_) => text.parse().ok().map(Value::Real),
    }
}

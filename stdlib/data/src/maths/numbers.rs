//! Rounding, comparing, powers and logarithms.

use gimlet_vm::{Context, Error, Result, Value, builtin, constants};

/// An epsilon of zero is stored as this.
const SMALLEST_EPSILON: f64 = 1e-11;

constants! { pi = std::f64::consts::PI, NaN = f64::NAN, infinity = f64::INFINITY }

/// A number without its sign.
#[builtin]
fn abs(number: f64) -> f64 {
    number.abs()
}

/// 1 for a positive number, 0 for zero, and otherwise -1.
#[builtin]
fn sign(number: f64) -> f64 {
    if number >= 0.0 { f64::from(number > 0.0) } else { -1.0 }
}

/// A number rounded down.
#[builtin]
fn floor(number: f64) -> f64 {
    number.floor()
}

/// A number rounded up.
#[builtin]
fn ceil(number: f64) -> f64 {
    number.ceil()
}

/// The nearest whole number. A half goes to the even one.
#[builtin]
fn round(number: f64) -> f64 {
    number.round_ties_even()
}

/// The part of a number after the point, with its sign.
#[builtin]
fn frac(number: f64) -> f64 {
    number.fract()
}

/// A number kept between two others.
#[builtin]
fn clamp(number: f64, low: f64, high: f64) -> f64 {
    let raised = if low > number { low } else { number };
    if high < raised { high } else { raised }
}

/// The number that is `amount` of the way from one to another.
#[builtin]
fn lerp(from: f64, to: f64, amount: f64) -> f64 {
    from + (to - from) * amount
}

/// A number times itself.
#[builtin]
fn sqr(number: f64) -> f64 {
    number * number
}

/// A number raised to a power.
#[builtin]
fn power(number: f64, exponent: f64) -> f64 {
    libm::pow(number, exponent)
}

/// The number e raised to a power.
#[builtin]
fn exp(exponent: f64) -> f64 {
    libm::exp(exponent)
}

/// The natural logarithm.
#[builtin]
fn ln(number: f64) -> f64 {
    libm::log(number)
}

/// The logarithm to base 2.
#[builtin]
fn log2(number: f64) -> f64 {
    libm::log2(number)
}

/// The logarithm to base 10.
#[builtin]
fn log10(number: f64) -> f64 {
    libm::log10(number)
}

/// The logarithm to any base.
#[builtin]
fn logn(base: f64, number: f64) -> f64 {
    libm::log2(number) / libm::log2(base)
}

/// The square root of a number that is not negative.
#[builtin]
fn sqrt(vm: &Context, number: f64) -> Result<f64> {
    if number < -vm.settings.epsilon {
        return Err(Error::new(format!("{number} has no square root, because it is negative")));
    }
    Ok(if number < 0.0 { 0.0 } else { number.sqrt() })
}

/// The smallest of some numbers.
#[builtin]
fn min(numbers: &[Value]) -> Result<f64> {
    reduce(numbers, |least, number| if number < least { number } else { least })
}

/// The largest of some numbers.
#[builtin]
fn max(numbers: &[Value]) -> Result<f64> {
    reduce(numbers, |most, number| if number > most { number } else { most })
}

/// The average of some numbers.
#[builtin]
fn mean(numbers: &[Value]) -> Result<f64> {
    Ok(reduce(numbers, |sum, number| sum + number)? / numbers.len().max(1) as f64)
}

/// The middle one of some numbers, or the larger of the middle two.
#[builtin]
fn median(numbers: &[Value]) -> Result<f64> {
    let mut sorted = numbers.iter().map(|number| number.to_real()).collect::<Result<Vec<_>>>()?;
    sorted.sort_by(f64::total_cmp);
    Ok(sorted.get(sorted.len() / 2).copied().unwrap_or(0.0))
}

/// How far apart two numbers may be and still compare as equal.
#[builtin]
fn math_get_epsilon(vm: &Context) -> f64 {
    vm.settings.epsilon
}

/// Sets how far apart two numbers may be and still compare as equal, from 0 up to but not including 1.
#[builtin]
fn math_set_epsilon(vm: &mut Context, epsilon: f64) {
    if (0.0..1.0).contains(&epsilon) {
        vm.settings.epsilon = if epsilon == 0.0 { SMALLEST_EPSILON } else { epsilon };
    } else {
        vm.warn(|_| Error::new(format!("an epsilon must be at least 0 and less than 1, so {epsilon} is ignored")));
    }
}

/// No numbers give 0.
fn reduce(numbers: &[Value], combine: impl Fn(f64, f64) -> f64) -> Result<f64> {
    let Some((first, rest)) = numbers.split_first() else { return Ok(0.0) };
    rest.iter().try_fold(first.to_real()?, |so_far, number| Ok(combine(so_far, number.to_real()?)))
}

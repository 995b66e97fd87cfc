//! Which values are the same key, and their hashes.

use crate::interpreter::truncate;
use crate::{Unpacked, Value};

/// Whole numbers that differ in no more than these low bits are spread evenly, and others at random.
const RUN_BITS: u32 = 12;

/// The number that a key is, if that is whole and can be an index.
#[inline(always)]
pub(super) fn as_index(key: Value) -> Option<usize> {
    let number = key.as_number()?;
    let whole = truncate(number) as u32;
    (f64::from(whole) == number).then_some(whole as usize)
}

#[inline(always)]
pub(super) fn hash(key: Value) -> u32 {
    spread(match key.as_string() {
        Some(string) => string.hash_code().into(),
        None => match key.as_number() {
            // Keys such as `x << 16 | y` are runs of numbers, each of which is moved to a place of its own.
            Some(number) if f64::from(truncate(number) as i32) == number => {
                let whole = u64::from(truncate(number) as u32);
                whole.wrapping_add(scramble(whole >> RUN_BITS))
            }
            // The bits of a NaN depend on how it was worked out, and `Value::real` makes them all the same.
            number => scramble(number.map_or(key, Value::real).bits()),
        },
    })
}

/// Fibonacci hashing, which gives the numbers in a run buckets that are evenly apart.
#[inline(always)]
pub(super) fn spread(bits: u64) -> u32 {
    (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Breaks up regular patterns, some of which Fibonacci hashing would bunch together.
#[inline(always)]
fn scramble(bits: u64) -> u64 {
    let product = u128::from(bits) * 0xF135_7AEA_2E62_A9C5;
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
pub(super) fn is_same_key(left: Value, right: Value) -> bool {
    left.is(right) || are_alike(left, right)
}

#[inline(never)]
pub(super) fn are_alike(left: Value, right: Value) -> bool {
    if let Some(text) = left.as_string() {
        return right.as_string() == Some(text);
    }
    match (left.unpack(), right.unpack()) {
        (Unpacked::Int64(a), Unpacked::Int64(b)) => a == b,
        (Unpacked::Handle(_), Unpacked::Handle(_)) => false,
        _ => left.as_number().zip(right.as_number()).is_some_and(|(a, b)| a == b || (a.is_nan() && b.is_nan())),
    }
}

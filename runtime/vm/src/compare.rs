//! Equality and order.

use std::cmp::Ordering;

use crate::{Context, Error, Result, Unpacked, Value, number_prefix};

impl Context {
    /// GML's `==`.
    #[inline]
    pub fn equal(&self, left: Value, right: Value) -> bool {
        left.equals(right, self.settings.epsilon)
    }

    /// What GML's `<` and its kin go by.
    pub fn compare(&self, left: Value, right: Value) -> Result<Option<Ordering>> {
        left.compare(right, self.settings.epsilon)
    }
}

impl Value {
    /// GML's `==`, with reals within `epsilon` of each other being equal.
    #[inline]
    pub fn equals(self, other: Self, epsilon: f64) -> bool {
        let difference = self.as_float() - other.as_float();
        if difference.is_nan() { self.equals_by_type(other, epsilon) } else { difference.abs() <= epsilon }
    }

    /// The same against one value, for a search of many. What does not depend on the others is worked out once.
    #[inline(always)]
    pub fn equality_test(self, epsilon: f64) -> impl Fn(Self) -> bool {
        let number = self.as_small_integer().map_or(self.as_float(), |integer| integer as f64);
        move |other| {
            let difference = other.as_float() - number;
            if difference.is_nan() { other.equals_by_type(self, epsilon) } else { difference.abs() <= epsilon }
        }
    }

    /// The order of two values. It is `None` if either is NaN or `undefined`, and an error if they have none.
    #[inline(never)]
    pub fn compare(self, other: Self, epsilon: f64) -> Result<Option<Ordering>> {
        match (self.unpack(), other.unpack()) {
            (Unpacked::String(left), Unpacked::String(right)) => Ok(Some(left.cmp(&right))),
            (Unpacked::Int64(left), Unpacked::Int64(right)) => Ok(Some(left.cmp(&right))),
            (Unpacked::Undefined, Unpacked::Undefined) => Ok(Some(Ordering::Equal)),
            (Unpacked::Undefined, _) | (_, Unpacked::Undefined) => Ok(None),
            (Unpacked::String(_) | Unpacked::Array(_), _) | (_, Unpacked::String(_) | Unpacked::Array(_))
                if self.comparable().is_none() || other.comparable().is_none() =>
            {
                Err(Error::new(format!("cannot compare {} with {}", self.brief(), other.brief())))
            }
            _ => Ok(self.comparable().zip(other.comparable()).and_then(|(left, right)| order(left, right, epsilon))),
        }
    }

    #[inline(never)]
    fn equals_by_type(self, other: Self, epsilon: f64) -> bool {
        if let Some((left, right)) = self.as_string().zip(other.as_string()) {
            return left == right;
        }
        if self.compares_by_identity_with(other) {
            return self.is(other);
        }
        match (self.as_real().zip(other.as_small_integer())).or(other.as_real().zip(self.as_small_integer())) {
            Some((real, integer)) => (real - integer as f64).abs() <= epsilon,
            None => self.equals_in_rare_cases(other, epsilon),
        }
    }

    #[inline(never)]
    fn equals_in_rare_cases(self, other: Self, epsilon: f64) -> bool {
        match (self.unpack(), other.unpack()) {
            (Unpacked::Int64(left), Unpacked::Int64(right)) => left == right,
            (Unpacked::Real(left), Unpacked::Real(right)) => left == right,
            _ if self.is(other) => true,
            (Unpacked::Handle(_), Unpacked::Handle(_)) => false,
            (Unpacked::Handle(_), Unpacked::Pointer(_)) | (Unpacked::Pointer(_), Unpacked::Handle(_)) => false,
            _ => (self.comparable().zip(other.comparable()))
                .is_some_and(|(left, right)| order(left, right, epsilon) == Some(Ordering::Equal)),
        }
    }

    /// The number that this is compared as, beside a value of another type.
    #[inline]
    fn comparable(self) -> Option<f64> {
        self.as_number().or_else(|| match self.unpack() {
            Unpacked::String(text) => number_prefix(&text).map(|(number, _)| number),
            Unpacked::Pointer(address) => Some(address as f64),
            Unpacked::Struct(instance) => instance.instance_id()?.as_number(),
            _ => None,
        })
    }
}

fn order(left: f64, right: f64, epsilon: f64) -> Option<Ordering> {
    if (left - right).abs() <= epsilon { Some(Ordering::Equal) } else { left.partial_cmp(&right) }
}

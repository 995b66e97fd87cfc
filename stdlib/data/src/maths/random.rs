//! Random numbers.

use gimlet_system::Random;
use gimlet_vm::{Value, builtin};

/// A random number between 0 and a limit.
#[builtin]
fn random(generator: &mut Random, limit: f64) -> f64 {
    generator.unit() * limit
}

/// A random number between two others.
#[builtin]
fn random_range(generator: &mut Random, low: f64, high: f64) -> f64 {
    generator.between(low, high)
}

/// A random whole number from 0 to a limit, which is included.
#[builtin]
fn irandom(generator: &mut Random, limit: i64) -> f64 {
    generator.integer_to(limit) as f64
}

/// A random whole number from one to another, both included.
#[builtin]
fn irandom_range(generator: &mut Random, low: i64, high: i64) -> f64 {
    generator.integer_between(low, high) as f64
}

/// One of the values, at random.
#[builtin]
fn choose(generator: &mut Random, values: &[Value]) -> Value {
    values.get(generator.index(values.len())).copied().unwrap_or(Value::ZERO)
}

/// Picks a new seed, so that the random numbers differ from run to run, and gives it.
#[builtin(alias = "randomize")]
fn randomise(generator: &mut Random) -> u32 {
    generator.randomize()
}

/// The seed that the random numbers last started from.
#[builtin]
fn random_get_seed(generator: &Random) -> u32 {
    generator.seed()
}

/// Starts the random numbers again from a seed. The same seed gives the same numbers.
#[builtin]
fn random_set_seed(generator: &mut Random, seed: u32) {
    generator.set_seed(seed);
}

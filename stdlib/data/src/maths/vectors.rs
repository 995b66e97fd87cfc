//! Distances and dot products.

use gimlet_vm::builtin;

gimlet_vm::topic!("Angles and distance");

/// The distance between two points.
#[builtin]
fn point_distance(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    length([x2 - x1, y2 - y1])
}

/// The distance between two points in space.
#[builtin]
fn point_distance_3d(x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64) -> f64 {
    length([x2 - x1, y2 - y1, z2 - z1])
}

/// The dot product of two vectors.
#[builtin]
fn dot_product(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    dot([x1, y1], [x2, y2])
}

/// The dot product of two vectors in space.
#[builtin]
fn dot_product_3d(x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64) -> f64 {
    dot([x1, y1, z1], [x2, y2, z2])
}

/// The cosine of the angle between two vectors.
#[builtin(alias = "dot_product_normalized")]
fn dot_product_normalised(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    dot(unit([x1, y1]), unit([x2, y2]))
}

/// The cosine of the angle between two vectors in space.
#[builtin(alias = "dot_product_3d_normalized")]
fn dot_product_3d_normalised(x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64) -> f64 {
    dot(unit([x1, y1, z1]), unit([x2, y2, z2]))
}

pub(super) fn dot<const N: usize>(one: [f64; N], other: [f64; N]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

pub(super) fn length<const N: usize>(vector: [f64; N]) -> f64 {
    dot(vector, vector).sqrt()
}

pub(super) fn unit<const N: usize>(vector: [f64; N]) -> [f64; N] {
    let length = length(vector);
    vector.map(|part| part / length)
}

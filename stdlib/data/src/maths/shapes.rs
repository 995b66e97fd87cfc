//! Whether points and rectangles lie in simple shapes. An edge counts as inside.

use gimlet_vm::builtin;

use super::vectors::{dot, length};

gimlet_vm::topic!("Collisions");

type Point = [f64; 2];

/// Whether a point is in a rectangle.
#[builtin]
fn point_in_rectangle(x: f64, y: f64, left: f64, top: f64, right: f64, bottom: f64) -> bool {
    (left..=right).contains(&x) && (top..=bottom).contains(&y)
}

/// Whether a point is in a circle.
#[builtin]
fn point_in_circle(x: f64, y: f64, centre_x: f64, centre_y: f64, radius: f64) -> bool {
    length([x - centre_x, y - centre_y]) <= radius.abs()
}

/// Whether a point is in a triangle.
#[builtin]
fn point_in_triangle(x: f64, y: f64, x1: f64, y1: f64, x2: f64, y2: f64, x3: f64, y3: f64) -> bool {
    touch(&[[x, y]], &[[x1, y1], [x2, y2], [x3, y3]])
}

/// 1 if the first rectangle is wholly in the second, 2 if they overlap in another way, and 0 if they are apart.
#[builtin]
fn rectangle_in_rectangle(x1: f64, y1: f64, x2: f64, y2: f64, left: f64, top: f64, right: f64, bottom: f64) -> u8 {
    in_polygon(corners(x1, y1, x2, y2), &corners(left, top, right, bottom))
}

/// 1 if a rectangle is wholly in a triangle, 2 if they overlap in another way, and 0 if they are apart.
#[builtin]
fn rectangle_in_triangle(
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
    x1: f64,
    y1: f64,
    x2: f64,
    y2: f64,
    x3: f64,
    y3: f64,
) -> u8 {
    in_polygon(corners(left, top, right, bottom), &[[x1, y1], [x2, y2], [x3, y3]])
}

/// 1 if a rectangle is wholly in a circle, 2 if they overlap in another way, and 0 if they are apart.
#[builtin]
fn rectangle_in_circle(x1: f64, y1: f64, x2: f64, y2: f64, centre_x: f64, centre_y: f64, radius: f64) -> u8 {
    let holds = |[x, y]: Point| point_in_circle(x, y, centre_x, centre_y, radius);
    let nearest = [centre_x.max(x1.min(x2)).min(x1.max(x2)), centre_y.max(y1.min(y2)).min(y1.max(y2))];
    overlap(holds(nearest), || corners(x1, y1, x2, y2).into_iter().all(holds))
}

fn in_polygon(rectangle: [Point; 4], polygon: &[Point]) -> u8 {
    overlap(touch(&rectangle, polygon), || rectangle.iter().all(|&corner| touch(&[corner], polygon)))
}

fn overlap(touches: bool, is_inside: impl FnOnce() -> bool) -> u8 {
    if touches { 2 - u8::from(is_inside()) } else { 0 }
}

fn corners(x1: f64, y1: f64, x2: f64, y2: f64) -> [Point; 4] {
    [[x1, y1], [x2, y1], [x2, y2], [x1, y2]]
}

/// Whether no line parts an upright rectangle, or a point, from a convex polygon.
fn touch(upright: &[Point], polygon: &[Point]) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let normals = edges.map(|([x1, y1], [x2, y2])| [y2 - y1, x1 - x2]);
    [[1.0, 0.0], [0.0, 1.0]].into_iter().chain(normals).all(|axis| {
        let ((low, high), (other_low, other_high)) = (shadow(upright, axis), shadow(polygon, axis));
        low <= other_high && other_low <= high
    })
}

fn shadow(points: &[Point], axis: Point) -> (f64, f64) {
    let places = points.iter().map(|&point| dot(point, axis));
    places.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), place| (low.min(place), high.max(place)))
}

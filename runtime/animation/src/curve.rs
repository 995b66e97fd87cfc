//! The value of an animation curve's channel.

use gimlet_project::{CurveChannel, CurveKind, CurvePoint};
use glam::{DVec2, Vec2};

use crate::ConstantEnum;

const MOST_ITERATIONS: u32 = 1024;

impl ConstantEnum for CurveKind {
    const NOUN: &'static str = "a kind of curve";
    const MEMBERS: &'static [(&'static str, Self)] = &[
        ("animcurvetype_linear", Self::Linear),
        ("animcurvetype_catmullrom", Self::CatmullRom),
        ("animcurvetype_bezier", Self::Bezier),
    ];
}

/// A channel's value at an x from 0 to 1. Between two points the curve is a chain of straight pieces.
pub fn evaluate(channel: &CurveChannel, x: f64) -> f64 {
    let (points, x) = (&channel.points[..], x.clamp(0.0, 1.0));
    let next = points.partition_point(|point| f64::from(point.x) <= x);
    let (Some(from), Some(to)) = (points.get(next.wrapping_sub(1)), points.get(next)) else {
        return points.get(next.saturating_sub(1)).map_or(0.0, |point| point.value.into());
    };
    let (start, end, iterations) = (place(from), place(to), channel.iterations.clamp(1, MOST_ITERATIONS));
    match channel.kind {
        CurveKind::Linear => along(x, 1, |amount| start.lerp(end, amount)),
        CurveKind::Bezier => {
            let [early, late] = [from.handle_after, to.handle_before].map(|handle| Vec2::from(handle).as_dvec2());
            along(x, iterations * 2, |amount| bezier([start, start + early, end + late, end], amount))
        }
        CurveKind::CatmullRom => {
            // The shape depends on distances, so values are squeezed to no more than the range of x.
            let values = points.iter().map(|point| f64::from(point.value));
            let range = values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min);
            let squeeze = DVec2::new(1.0, range.max(1.0));
            let [before, after] =
                [next.saturating_sub(2), (next + 1).min(points.len() - 1)].map(|at| place(&points[at]));
            let controls = centripetal([before, start, end, after].map(|point| point / squeeze));
            along(x, iterations, |amount| bezier(controls, amount) * squeeze)
        }
    }
}

fn place(point: &CurvePoint) -> DVec2 {
    DVec2::new(point.x.into(), point.value.into())
}

/// The y at an x of a curve that is cut into straight pieces.
fn along(x: f64, pieces: u32, curve: impl Fn(f64) -> DVec2) -> f64 {
    let mut from = curve(0.0);
    for to in (1..=pieces).map(|piece| curve(f64::from(piece) / f64::from(pieces))) {
        if to.x > x && to.x > from.x {
            return from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
        }
        from = to;
    }
    from.y
}

fn bezier([a, b, c, d]: [DVec2; 4], amount: f64) -> DVec2 {
    let middle = b.lerp(c, amount);
    a.lerp(b, amount).lerp(middle, amount).lerp(middle.lerp(c.lerp(d, amount), amount), amount)
}

/// The Bézier controls of the centripetal Catmull-Rom spline between the middle two of four points.
fn centripetal([a, b, c, d]: [DVec2; 4]) -> [DVec2; 4] {
    let span = |from: DVec2, to: DVec2| from.distance(to).max(0.01).sqrt();
    let (early, middle, late) = (span(a, b), span(b, c), span(c, d));
    let leaving = (b - a) / early - (c - a) / (early + middle) + (c - b) / middle;
    let arriving = (c - b) / middle - (d - b) / (middle + late) + (d - c) / late;
    [b, b + leaving * middle / 3.0, c - arriving * middle / 3.0, c]
}

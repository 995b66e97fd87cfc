//! Animation curves.

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub name: String,
    pub channels: Vec<CurveChannel>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CurveChannel {
    pub name: String,
    pub kind: CurveKind,
    /// How many pieces stand for the curve between two points.
    pub iterations: u32,
    /// In the order of `x`.
    pub points: Vec<CurvePoint>,
}

impl CurveChannel {
    /// What GameMaker gives the channels of a curve asset.
    pub const USUAL_ITERATIONS: u32 = 16;
}

/// In the order of the `animcurvetype_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CurveKind {
    Linear,
    CatmullRom,
    Bezier,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// From 0 to 1.
    pub x: f32,
    pub value: f32,
    /// The Bézier handles, as offsets from the point.
    pub handle_before: [f32; 2],
    pub handle_after: [f32; 2],
}

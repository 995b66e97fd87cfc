//! Paths for instances to follow.

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub name: String,
    pub smooth: bool,
    pub closed: bool,
    /// How finely a smooth path is divided: 1 to 8.
    pub precision: u32,
    pub points: Vec<PathPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathPoint {
    pub x: f32,
    pub y: f32,
    /// A percentage of the follower's speed.
    pub speed: f32,
}

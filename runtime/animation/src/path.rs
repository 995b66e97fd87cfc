//! Paths: lines or curves through points, measured by how far along them a place is.

use std::cell::OnceCell;

use gimlet_ids::id;
use gimlet_project as project;
use glam::{DVec2, DVec3, Vec3Swizzles};

id!(PathId: "path");

/// A smooth path is not divided into pieces much shorter than this, in pixels.
const FINEST_PIECE: f64 = 4.0;

/// An x, a y, and in z the percentage of a follower's speed.
pub type Waypoint = DVec3;

#[derive(Clone, Debug)]
pub struct Path {
    pub name: String,
    definition: PathDefinition,
    /// Worked out when it is first needed after a change, so that adding points one by one stays cheap.
    course: OnceCell<Vec<Milestone>>,
}

/// What a path is defined by.
#[derive(Clone, Debug)]
pub struct PathDefinition {
    pub points: Vec<Waypoint>,
    pub smooth: bool,
    pub closed: bool,
    /// How many times each bend of a smooth path is halved.
    pub precision: u32,
}

#[derive(Clone, Copy, Debug)]
struct Milestone {
    point: Waypoint,
    /// From the start.
    distance: f64,
}

impl Path {
    pub const MOST_POINTS: usize = 250_000;
    pub const MOST_PRECISION: u32 = 8;

    /// The bytes that it holds outside itself.
    pub fn footprint(&self) -> usize {
        size_of_val(&self.definition.points[..]) + self.course.get().map_or(0, |course| size_of_val(&course[..]))
    }

    /// An empty, straight and closed path.
    pub fn new(name: String) -> Self {
        Self {
            name,
            definition: PathDefinition { points: Vec::new(), smooth: false, closed: true, precision: 4 },
            course: OnceCell::new(),
        }
    }

    pub fn load(source: &project::Path) -> Self {
        let points =
            source.points.iter().map(|point| Waypoint::new(point.x.into(), point.y.into(), point.speed.into()));
        let project::Path { smooth, closed, precision, .. } = *source;
        Self {
            definition: PathDefinition { points: points.collect(), smooth, closed, precision },
            ..Self::new(source.name.clone())
        }
    }

    pub fn definition(&self) -> &PathDefinition {
        &self.definition
    }

    pub fn definition_mut(&mut self) -> &mut PathDefinition {
        self.course.take();
        &mut self.definition
    }

    pub fn length(&self) -> f64 {
        self.course().last().map_or(0.0, |last| last.distance)
    }

    /// The place that is some fraction of the way along.
    pub fn at(&self, fraction: f64) -> Waypoint {
        let (course, distance) = (self.course(), self.length() * fraction.max(0.0));
        let next = course.partition_point(|milestone| milestone.distance <= distance);
        match (course.get(next.wrapping_sub(1)), course.get(next)) {
            (Some(from), Some(to)) => {
                from.point + (to.point - from.point) * (distance - from.distance) / (to.distance - from.distance)
            }
            (Some(only), None) | (None, Some(only)) => only.point,
            (None, None) => Waypoint::ZERO,
        }
    }

    /// The corners of the straight pieces that it is followed by.
    pub fn corners(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.course().iter().map(|milestone| milestone.point.xy())
    }

    fn course(&self) -> &[Milestone] {
        self.course.get_or_init(|| {
            let corners = self.definition.corners();
            let mut last = Milestone { point: corners.first().copied().unwrap_or_default(), distance: 0.0 };
            let measure = |point: Waypoint| {
                last = Milestone { point, distance: last.distance + last.point.xy().distance(point.xy()) };
                last
            };
            corners.into_iter().map(measure).collect()
        })
    }
}

impl PathDefinition {
    /// Becomes straight and open, through these places at full speed.
    pub fn set_route(&mut self, route: impl IntoIterator<Item = DVec2>) {
        (self.smooth, self.closed) = (false, false);
        self.points = route.into_iter().map(|place| place.extend(100.0)).collect();
    }

    /// Moves each point, as measured from the middle of the box round them all.
    pub fn transform(&mut self, change: impl Fn(DVec2) -> DVec2) {
        let bound = |pick: fn(DVec2, DVec2) -> DVec2| self.points.iter().map(|point| point.xy()).reduce(pick);
        let middle = bound(DVec2::min).zip(bound(DVec2::max)).map_or(DVec2::ZERO, |(min, max)| min.midpoint(max));
        self.points.iter_mut().for_each(|point| *point = (middle + change(point.xy() - middle)).extend(point.z));
    }

    fn corners(&self) -> Vec<Waypoint> {
        let mut corners = if self.smooth && self.points.len() > 1 { self.smoothed() } else { self.points.clone() };
        corners.extend(corners.first().copied().filter(|_| self.closed));
        corners
    }

    /// Each point pulls a parabola towards it, which runs between the middles of the sides that meet there.
    fn smoothed(&self) -> Vec<Waypoint> {
        let (points, count) = (&self.points, self.points.len());
        let bends = if self.closed { count } else { count - 2 };
        let precision =
            self.precision.clamp(1, Path::MOST_PRECISION).min((Path::MOST_POINTS * 16 / count).max(2).ilog2());
        let mut corners = Vec::from_iter((!self.closed).then_some(points[0]));
        for first in 0..bends {
            let [before, pull, after] = [0, 1, 2].map(|offset| points[(first + offset) % count]);
            divide([before.midpoint(pull), pull, pull.midpoint(after)], precision, &mut corners);
        }
        corners.extend((!self.closed).then_some(points[count - 1]));
        corners
    }
}

/// Adds points from the inside of a quadratic Bézier curve, by halving it.
fn divide([start, pull, end]: [Waypoint; 3], depth: u32, corners: &mut Vec<Waypoint>) {
    let (early, late) = (start.midpoint(pull), pull.midpoint(end));
    let is_coarse = |tip: Waypoint| depth > 1 && tip.xy().distance(pull.xy()) > FINEST_PIECE;
    if is_coarse(start) {
        divide([start, early, early.midpoint(late)], depth - 1, corners);
    }
    corners.push(early.midpoint(late));
    if is_coarse(end) {
        divide([early.midpoint(late), late, end], depth - 1, corners);
    }
}

/// The vector of length 1 in a direction, where 90 is up. It also turns other vectors by that much.
pub fn heading(degrees: f64) -> DVec2 {
    let (sin, cos) = gimlet_collision::sin_cos_degrees(degrees);
    DVec2::new(cos, -sin)
}

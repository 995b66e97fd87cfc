//! The lines of a debugging view.

use std::f32::consts::TAU;

use box2d_rs::b2_collision::B2AABB;
use box2d_rs::b2_math::{B2Rot, B2Transform, B2vec2, b2_mul_transform_by_vec2};
use box2d_rs::b2_shape::B2shapeDynTrait;
use box2d_rs::shapes::b2rs_to_derived_shape::ShapeAsDerived;

use crate::{Body, JointKind, Point, Simulation};

const CIRCLE_SIDES: u8 = 24;
/// Half the width of the cross on a centre of mass, in pixels.
const CROSS: f32 = 4.0;

pub type Line = [Point; 2];

/// Something to show of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Shapes,
    Joints,
    CentreOfMass,
    /// Each fixture's bounding box, along the room's axes.
    Bounds,
    /// The same along the body's axes.
    TurnedBounds,
    /// A line to each body that it touches.
    Contacts,
}

impl Simulation {
    pub fn outline(&self, body: &Body, overlay: Overlay) -> Vec<Line> {
        let (inner, mut lines) = (body.inner.borrow(), Vec::new());
        let (place, origin) = (inner.get_transform(), B2Transform::new(B2vec2::zero(), B2Rot::new(0.0)));
        let shapes = body.fixtures.iter().filter_map(|parts| parts.first()).map(|part| part.borrow().get_shape());
        let mut join = |points: &[B2vec2], place: B2Transform| {
            let pixels = |point| self.scale.pixels(b2_mul_transform_by_vec2(place, point));
            lines.extend(points.windows(2).map(|ends| [pixels(ends[0]), pixels(ends[1])]));
        };
        match overlay {
            Overlay::Shapes => shapes.for_each(|shape| join(&path(&*shape), place)),
            Overlay::Bounds => shapes.for_each(|shape| join(&bounds(&*shape, place), origin)),
            Overlay::TurnedBounds => shapes.for_each(|shape| join(&bounds(&*shape, origin), place)),
            Overlay::CentreOfMass => {
                let centre = inner.get_local_center();
                let arms = [[CROSS, 0.0], [0.0, CROSS]].map(|arm| self.scale.metres(arm));
                arms.into_iter().for_each(|arm| join(&[centre - arm, centre + arm], place));
            }
            Overlay::Joints => {
                for joint in body.joints.iter().filter_map(|id| self.joints.get(id)) {
                    let [from, to] = joint.bodies.map(|id| self.bodies[&id].inner.borrow().get_position());
                    let (first, second) = (joint.inner.borrow().get_anchor_a(), joint.inner.borrow().get_anchor_b());
                    match joint.kind {
                        JointKind::Distance { .. } | JointKind::Rope { .. } => join(&[first, second], origin),
                        JointKind::Pulley { wheels: [a, b], .. } => {
                            join(&[first, self.scale.metres(a), self.scale.metres(b), second], origin);
                        }
                        _ => join(&[from, first, second, to], origin),
                    }
                }
            }
            Overlay::Contacts => {
                for edge in inner.get_contact_list().iter() {
                    let edge = edge.borrow();
                    let is_touching = edge.contact.upgrade().is_some_and(|it| it.borrow().get_base().is_touching());
                    if let Some(other) = edge.other.upgrade().filter(|_| is_touching) {
                        join(&[inner.get_world_center(), other.borrow().get_world_center()], origin);
                    }
                }
            }
        }
        lines
    }
}

/// A circle starts with a spoke, which shows it turning.
fn path(shape: &dyn B2shapeDynTrait) -> Vec<B2vec2> {
    match shape.as_derived() {
        ShapeAsDerived::AsCircle(circle) => {
            let turns = (0..=CIRCLE_SIDES).map(|side| B2Rot::new(TAU * f32::from(side) / f32::from(CIRCLE_SIDES)));
            let rim = turns.map(|turn| circle.m_p + circle.base.m_radius * B2vec2::new(turn.c, turn.s));
            [circle.m_p].into_iter().chain(rim).collect()
        }
        ShapeAsDerived::AsPolygon(polygon) => {
            [&polygon.m_vertices[..polygon.m_count], &polygon.m_vertices[..1]].concat()
        }
        ShapeAsDerived::AsEdge(edge) => vec![edge.m_vertex1, edge.m_vertex2],
        ShapeAsDerived::AsChain(chain) => chain.m_vertices.clone(),
    }
}

fn bounds(shape: &dyn B2shapeDynTrait, place: B2Transform) -> [B2vec2; 5] {
    let (mut whole, mut part) = (B2AABB::default(), B2AABB::default());
    shape.compute_aabb(&mut whole, place, 0);
    for child in 1..shape.get_child_count() {
        shape.compute_aabb(&mut part, place, child);
        whole.combine(part);
    }
    let (low, high) = (whole.lower_bound, whole.upper_bound);
    [low, B2vec2::new(high.x, low.y), high, B2vec2::new(low.x, high.y), low]
}

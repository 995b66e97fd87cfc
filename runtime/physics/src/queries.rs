//! Ray casts and overlap tests. They find only active bodies.

use box2d_rs::b2_collision::{B2AABB, b2_test_overlap_shapes};
use box2d_rs::b2_fixture::FixturePtr;
use box2d_rs::b2_math::{B2Rot, B2Transform, B2vec2};

use crate::contacts::Label;
use crate::units::radians;
use crate::{BodyId, Point, Simulation, UserData};

#[derive(Clone, Copy, Debug)]
pub struct RayHit {
    pub body: BodyId,
    pub point: Point,
    pub normal: Point,
    /// How far along the ray it is, from 0 to 1.
    pub fraction: f32,
}

impl Simulation {
    /// Where a ray enters each fixture of the wanted bodies, nearest first.
    pub fn cast_ray(&self, from: Point, to: Point, is_wanted: impl Fn(BodyId) -> bool) -> Vec<RayHit> {
        let (from, to, mut hits) = (self.scale.metres(from), self.scale.metres(to), Vec::new());
        let note = |fixture: FixturePtr<UserData>, point: B2vec2, normal: B2vec2, fraction: f32| {
            let Label { body, is_reverse, .. } = Label::of(&fixture);
            if !is_reverse && is_wanted(body) {
                hits.push(RayHit { body, point: self.scale.pixels(point), normal: [normal.x, normal.y], fraction });
            }
            // The whole ray goes on.
            1.0
        };
        if (to - from).length_squared() > 1e-12 {
            self.world.borrow().ray_cast(note, from, to);
        }
        hits.sort_by(|a, b| a.fraction.total_cmp(&b.fraction).then(a.body.cmp(&b.body)));
        hits
    }

    /// Whether a body would overlap another that is wanted, if it had this position and rotation.
    pub fn would_overlap(
        &self,
        id: BodyId,
        position: Point,
        rotation: f32,
        is_wanted: impl Fn(BodyId) -> bool,
    ) -> bool {
        let place = B2Transform::new(self.scale.metres(position), B2Rot::new(radians(rotation)));
        let mut is_found = false;
        for part in self.body(id).into_iter().flat_map(|body| body.fixtures.iter().filter_map(|parts| parts.first())) {
            let shape = part.borrow().get_shape();
            for child in 0..shape.get_child_count() {
                let mut bounds = B2AABB::default();
                shape.compute_aabb(&mut bounds, place, child);
                let test = |other: FixturePtr<UserData>| {
                    let (body, other) = (Label::of(&other).body, other.borrow());
                    let (other_shape, other_place) = (other.get_shape(), other.get_body().borrow().get_transform());
                    let overlaps = |index| {
                        b2_test_overlap_shapes(shape.clone(), child, other_shape.clone(), index, place, other_place)
                    };
                    is_found |= body != id && is_wanted(body) && (0..other_shape.get_child_count()).any(overlaps);
                    !is_found
                };
                self.world.borrow().query_aabb(test, bounds);
            }
        }
        is_found
    }
}

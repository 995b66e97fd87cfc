//! Which fixtures collide, and the record of those that have.

use std::rc::Rc;

use box2d_rs::b2_collision::B2worldManifold;
use box2d_rs::b2_contact::{B2contact, B2contactDynTrait};
use box2d_rs::b2_fixture::FixturePtr;
use box2d_rs::b2_shape::B2ShapeType;
use box2d_rs::b2_world_callbacks::{B2contactFilter, B2contactImpulse, B2contactListener};
use rustc_hash::FxHashSet;

use crate::units::Scale;
use crate::{BodyId, FixtureId, Point, UserData};

/// Two bodies collide if one of them seeks a kind that the other is. The kinds are objects, and seeking one is having a
/// collision event for it.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct CollisionClass {
    pub is: Vec<u32>,
    pub seeks: Vec<u32>,
}

impl CollisionClass {
    fn meets(&self, other: &Self) -> bool {
        let seeks = |a: &Self, b: &Self| a.seeks.iter().any(|kind| b.is.contains(kind));
        seeks(self, other) || seeks(other, self)
    }
}

/// Two fixtures that have touched in this frame, of bodies of which one seeks the other.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub bodies: [BodyId; 2],
    /// From the first body towards the second.
    pub normal: Point,
    points: [Point; 2],
    point_count: usize,
}

impl Contact {
    /// A sensor has none.
    pub fn points(&self) -> &[Point] {
        &self.points[..self.point_count]
    }
}

/// What each of the library's fixtures is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    pub body: BodyId,
    pub fixture: FixtureId,
    pub group: i16,
    pub class: Rc<CollisionClass>,
    /// It is the second side of a chain.
    pub is_reverse: bool,
}

impl Label {
    pub fn of(fixture: &FixturePtr<UserData>) -> Self {
        fixture.borrow().get_user_data().unwrap_or_default()
    }
}

pub(crate) struct Filter;

impl B2contactFilter<UserData> for Filter {
    fn should_collide(&self, a: FixturePtr<UserData>, b: FixturePtr<UserData>) -> bool {
        // Two lines never collide, and the library panics if it is asked to make them.
        let is_line =
            |it: &FixturePtr<UserData>| matches!(it.borrow().get_type(), B2ShapeType::EEdge | B2ShapeType::EChain);
        if is_line(&a) && is_line(&b) {
            return false;
        }
        let (a, b) = (Label::of(&a), Label::of(&b));
        if a.group == b.group && a.group != 0 { a.group > 0 } else { a.class.meets(&b.class) }
    }
}

/// Notes each pair of fixtures once, however many steps the frame has.
pub(crate) struct Recorder {
    scale: Scale,
    contacts: Vec<Contact>,
    seen: FxHashSet<[(BodyId, FixtureId); 2]>,
}

impl Recorder {
    pub fn new(scale: Scale) -> Self {
        Self { scale, contacts: Vec::new(), seen: FxHashSet::default() }
    }

    pub fn begin_frame(&mut self, scale: Scale) {
        self.scale = scale;
        self.contacts.clear();
        self.seen.clear();
    }

    pub fn take(&mut self) -> Vec<Contact> {
        std::mem::take(&mut self.contacts)
    }

    fn note(&mut self, contact: &B2contact<UserData>) {
        let (a, b) = (Label::of(&contact.get_fixture_a()), Label::of(&contact.get_fixture_b()));
        let (first, second) = ((a.body, a.fixture), (b.body, b.fixture));
        if !a.class.meets(&b.class) || !self.seen.insert([first.min(second), first.max(second)]) {
            return;
        }
        let mut manifold = B2worldManifold::default();
        contact.get_world_manifold(&mut manifold);
        self.contacts.push(Contact {
            bodies: [a.body, b.body],
            normal: [manifold.normal.x, manifold.normal.y],
            points: manifold.points.map(|point| self.scale.pixels(point)),
            point_count: contact.get_manifold().point_count,
        });
    }
}

impl B2contactListener<UserData> for Recorder {
    /// A sensor is never solved, so it is noted only as the overlap begins.
    fn begin_contact(&mut self, contact: &mut dyn B2contactDynTrait<UserData>) {
        let contact = contact.get_base();
        if contact.get_fixture_a().borrow().is_sensor() || contact.get_fixture_b().borrow().is_sensor() {
            self.note(contact);
        }
    }

    fn post_solve(&mut self, contact: &mut dyn B2contactDynTrait<UserData>, _: &B2contactImpulse) {
        self.note(contact.get_base());
    }
}

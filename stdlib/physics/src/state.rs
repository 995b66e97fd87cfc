//! The physics worlds of a game, and finding an instance's body in them.

use std::collections::BTreeMap;
use std::rc::Rc;

use gimlet_ids::IdTable;
use gimlet_physics::{Body, BodyId, CollisionClass, Contact, Fixture, FixtureId, Point, Shape, Simulation};
use gimlet_project::{Event, ObjectId, RoomId};
use gimlet_stdlib_engine::arguments::caller;
use gimlet_vm::{Context, Error, Result, This};
use gimlet_world::World;
use gimlet_world::instances::{InstanceId, Slot, State};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Physics {
    /// The current room's.
    pub simulation: Option<Simulation>,
    /// Those of the persistent rooms that the game has left.
    pub kept: BTreeMap<RoomId, Simulation>,
    /// The persistent room that is being left, and the bodies of the instances that leave it too.
    pub leaving: Option<(RoomId, Vec<BodyId>)>,
    pub fixtures: IdTable<Fixture>,
    pub next_joint: u32,
    /// The one whose collision event is running.
    pub contact: Option<Contact>,
    pub classes: Classes,
    /// Whether calls that have no effect are reported.
    pub is_debugging: bool,
}

/// Each object's class, made when it is first wanted.
#[derive(Default)]
pub(crate) struct Classes(FxHashMap<ObjectId, Rc<CollisionClass>>);

impl Classes {
    pub fn of(&mut self, world: &World, object: ObjectId) -> Rc<CollisionClass> {
        let class = self.0.entry(object).or_insert_with(|| {
            let sought = world.objects.events().filter_map(|event| match event {
                Event::Collision(target) => world.handler(object, event).map(|_| target.0),
                _ => None,
            });
            let is = world.instances.hierarchy().lineage(object).map(|kind| kind.0).collect();
            Rc::new(CollisionClass { is, seeks: sought.collect() })
        });
        Rc::clone(class)
    }
}

impl Physics {
    pub fn footprint(&self) -> usize {
        let points = |fixture: &Fixture| match &fixture.shape {
            Shape::Polygon(points) | Shape::Chain { points, .. } => size_of_val(&points[..]),
            _ => 0,
        };
        let fixtures: usize = self.fixtures.values().map(|fixture| size_of::<Fixture>() + points(fixture)).sum();
        fixtures + self.simulation.iter().chain(self.kept.values()).map(Simulation::footprint).sum::<usize>()
    }

    pub fn running(&mut self) -> Result<&mut Simulation> {
        self.simulation.as_mut().ok_or_else(no_world)
    }

    /// The body of `self`, if it has one.
    pub fn body(&self, world: &World, This(this): This) -> Option<&Body> {
        self.simulation.as_ref()?.body(body_id(world, world.instances.owning(this)?))
    }

    /// The body of `self`, which must have one.
    pub fn own_body(&mut self, world: &World, this: This) -> Result<&mut Body> {
        let id = body_id(world, caller(world, this)?);
        self.running()?.body_mut(id).ok_or_else(no_body)
    }

    /// Makes the instance's body too, if this is its first fixture.
    pub fn bind(&mut self, world: &World, slot: Slot, fixture: &Fixture, offset: Point) -> Result<FixtureId> {
        let class = self.classes.of(world, world.instances.object(slot));
        let place = (world.instances.position(slot), -world.instances[slot].look().angle);
        self.running()?.bind(body_id(world, slot), place, class, fixture, offset).map_err(failure)
    }
}

/// A body has the id of its instance.
pub(crate) fn body_id(world: &World, slot: Slot) -> BodyId {
    BodyId(world.instances[slot].id().0)
}

/// The instance of a body, unless it has been destroyed.
pub(crate) fn owner(world: &World, body: BodyId) -> Option<Slot> {
    world.instances.with_id(InstanceId(body.0)).filter(|&slot| world.instances.state(slot) != State::Gone)
}

/// The object that its instance had when the body was made.
pub(crate) fn object_of(body: &Body) -> ObjectId {
    ObjectId(body.class().is[0])
}

/// Puts an instance where its body is.
pub(crate) fn follow(world: &mut World, slot: Slot, body: &Body) {
    // Subtracting from 0 never gives -0.
    let (position, angle) = (body.position(), 0.0 - body.rotation());
    if world.instances.position(slot) != position {
        world.instances.move_to(slot, position);
    }
    if world.instances[slot].look().angle != angle {
        world.instances.edit_look(slot, |look| look.angle = angle);
    }
}

pub(crate) fn failure(error: gimlet_physics::Error) -> Error {
    match error {
        gimlet_physics::Error::NoBody => no_body(),
        gimlet_physics::Error::NoShape => {
            Error::new(error.to_string()).help("give it one first, as with `physics_fixture_set_box_shape`")
        }
        gimlet_physics::Error::Unstable => Error::new(error.to_string())
            .help("look for joints that contradict each other, or a size or a force that is far too large"),
        _ => Error::new(error.to_string()),
    }
}

pub(crate) fn no_world() -> Error {
    Error::new("this room has no physics world")
        .help("turn physics on in the room's settings, or call `physics_world_create` first")
}

pub(crate) fn no_body() -> Error {
    Error::new(gimlet_physics::Error::NoBody.to_string())
        .help("give its object physics settings and a sprite, in a physics room, or call `physics_fixture_bind` first")
}

/// GameMaker lets such a call pass, so it is a warning only after `physics_debug(true)`.
pub(crate) fn report_unless(has_effect: bool, vm: &mut Context, problem: &'static str) {
    if !has_effect && vm.state.get::<Physics>().is_debugging {
        vm.warn(|_| Error::new(problem));
    }
}

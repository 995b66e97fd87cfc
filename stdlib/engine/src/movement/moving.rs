//! The functions that move an instance or set its speed.

use gimlet_collision::Point;
use gimlet_collision::movement::{self, Slide};
use gimlet_system::Random;
use gimlet_vm::{Context, FromValue, Result, This, Value, builtin};
use gimlet_world::instances::{Slot, point, position};
use gimlet_world::objects::Family;
use gimlet_world::{CollisionTarget, Collisions, Wanted, World};

use crate::arguments::{Targets, caller, edit_caller, hit_value};

gimlet_vm::topic!("Movement");

const DEFAULT_STEPS: f64 = 4.0;
/// How many places `move_random` tries before it gives up.
const RANDOM_TRIES: usize = 100;
const EVERYTHING: CollisionTarget = CollisionTarget::Family(Family::All);

/// Moves this instance by a distance, sliding past what is in the way, and gives an array of what it ran into.
#[builtin]
fn move_and_collide(
    vm: &mut Context,
    this: This,
    dx: f64,
    dy: f64,
    target: Value,
    num_iterations: Option<f64>,
    xoff: Option<f64>,
    yoff: Option<f64>,
    max_x_move: Option<f64>,
    max_y_move: Option<f64>,
) -> Result<Vec<Value>> {
    // With `noone` to collide with, GameMaker does not move the instance at all.
    if target.as_number() == Value::NOONE.as_number() {
        return Ok(Vec::new());
    }
    let Targets(target) = Targets::from_value(vm, &target)?;
    let slide = Slide {
        by: Point::new(dx, dy),
        steps: num_iterations.unwrap_or(DEFAULT_STEPS).ceil() as u32,
        detour: xoff.zip(yoff).map_or(Point::default(), |(x, y)| Point::new(x, y)),
        limit: Point::new(max_x_move.unwrap_or(-1.0), max_y_move.unwrap_or(-1.0)),
    };
    let mover = Mover::new(vm, this, &target)?;
    let (slot, room) = (mover.slot, mover.room);
    let (end, hits) = slide.run(mover.position(), |spot| room.find_at(slot, position(spot), Wanted::Oldest));
    let world = World::of_mut(vm);
    world.instances.move_to(slot, position(end));
    Ok(hits.into_iter().map(|hit| hit_value(world, hit)).collect())
}

macro_rules! searches {
    ($(#[doc = $doc:tt] $name:ident: $search:ident, $target:expr;)*) => {$(
        #[doc = $doc]
        #[builtin]
        fn $name(vm: &mut Context, this: This, direction: f64, max_distance: f64) -> Result<()> {
            let mover = Mover::new(vm, this, &[$target])?;
            let (slot, end) = (mover.slot, movement::$search(mover.position(), direction, max_distance, |spot| mover.fits(spot)));
            World::of_mut(vm).instances.move_to(slot, position(end));
            Ok(())
        }
    )*};
}

searches! {
    /// Moves this instance in a direction until it is about to touch any other.
    move_contact_all: contact, EVERYTHING;
    /// Moves this instance in a direction until it is about to touch a solid one.
    move_contact_solid: contact, CollisionTarget::Solids;
    /// Moves this instance in a direction until it touches no other.
    move_outside_all: escape, EVERYTHING;
    /// Moves this instance in a direction until it touches no solid one.
    move_outside_solid: escape, CollisionTarget::Solids;
}

/// Bounces this instance off any other. The advanced way allows for slopes.
#[builtin]
fn move_bounce_all(vm: &mut Context, this: This, advanced: bool) -> Result<()> {
    bounce(vm, this, EVERYTHING, advanced)
}

/// Bounces this instance off solid ones. The advanced way allows for slopes.
#[builtin]
fn move_bounce_solid(vm: &mut Context, this: This, advanced: bool) -> Result<()> {
    bounce(vm, this, CollisionTarget::Solids, advanced)
}

/// Sets this instance's direction and speed.
#[builtin]
fn motion_set(vm: &mut Context, this: This, direction: f64, speed: f64) -> Result<()> {
    edit_caller(vm, this)?.motion(|motion| motion.set_heading(direction, speed));
    Ok(())
}

/// Adds a speed in some direction to this instance's own.
#[builtin]
fn motion_add(vm: &mut Context, this: This, direction: f64, speed: f64) -> Result<()> {
    edit_caller(vm, this)?.motion(|motion| motion.accelerate(direction, speed));
    Ok(())
}

/// Sets this instance's speed, and its direction to that of a point.
#[builtin]
fn move_towards_point(vm: &mut Context, this: This, x: f64, y: f64, speed: f64) -> Result<()> {
    motion_set(vm, this, (Point::new(x, y) - point(this.0.position())).direction(), speed)
}

/// Moves this instance to the nearest corner of a grid.
#[builtin]
fn move_snap(world: &mut World, this: This, hsnap: f32, vsnap: f32) -> Result<()> {
    world.instances.move_to(caller(world, this)?, snapped(this.0.position(), [hsnap, vsnap]));
    Ok(())
}

/// Tells whether this instance is on a corner of a grid.
#[builtin]
fn place_snapped(world: &World, this: This, hsnap: f32, vsnap: f32) -> Result<bool> {
    let at = world.instances.position(caller(world, this)?);
    Ok(at.into_iter().zip(snapped(at, [hsnap, vsnap])).all(|(at, corner)| (at - corner).abs() < 0.001))
}

/// Moves this instance to the other side of the room once it is a margin outside it.
#[builtin]
fn move_wrap(world: &mut World, this: This, horizontally: bool, vertically: bool, margin: f32) -> Result<()> {
    let wrapped = [0, 1].map(|axis| {
        let (at, size) = (this.0.position()[axis], world.room.size[axis] as f32);
        match [horizontally, vertically][axis] {
            true if at < -margin => at + size + 2.0 * margin,
            true if at > size + margin => at - size - 2.0 * margin,
            _ => at,
        }
    });
    world.instances.move_to(caller(world, this)?, wrapped);
    Ok(())
}

/// Moves this instance to a random corner of a grid where it is inside the room and touches nothing solid.
#[builtin]
fn move_random(vm: &mut Context, this: This, hsnap: f64, vsnap: f64) -> Result<()> {
    for _ in 0..RANDOM_TRIES {
        let fractions = [(); 2].map(|()| vm.state.get_mut::<Random>().unit());
        let mover = Mover::new(vm, this, &[CollisionTarget::Solids])?;
        let (slot, at) = (mover.slot, mover.position());
        let (bounds, room) = (mover.room.bounds(slot), mover.room.world().room.size);
        let choose = |axis: usize, at: f64, [from, to]: [f32; 2], grid: f64| {
            let spot = at - f64::from(from) + fractions[axis] * (f64::from(room[axis]) - f64::from(to - from));
            if grid > 0.0 { (spot / grid).floor() * grid } else { spot.round() }
        };
        let spot = Point::new(
            choose(0, at.x, [bounds.left, bounds.right], hsnap),
            choose(1, at.y, [bounds.top, bounds.bottom], vsnap),
        );
        if mover.fits(spot) {
            World::of_mut(vm).instances.move_to(slot, position(spot));
            break;
        }
    }
    Ok(())
}

/// The calling instance among obstacles.
struct Mover<'a> {
    room: Collisions<'a>,
    slot: Slot,
}

impl<'a> Mover<'a> {
    fn new(vm: &'a mut Context, this: This, obstacles: &'a [CollisionTarget]) -> Result<Self> {
        let room = World::collisions(vm, obstacles);
        Ok(Self { room, slot: caller(room.world(), this)? })
    }

    fn position(&self) -> Point {
        point(self.room.world().instances.position(self.slot))
    }

    fn fits(&self, spot: Point) -> bool {
        self.room.find_at(self.slot, position(spot), Wanted::Any).is_none()
    }
}

fn bounce(vm: &mut Context, this: This, obstacles: CollisionTarget, advanced: bool) -> Result<()> {
    let obstacles = [obstacles];
    let mover = Mover::new(vm, this, &obstacles)?;
    let (slot, is_stuck) = (mover.slot, !mover.fits(mover.position()));
    let instances = &mover.room.world().instances;
    let (start, mut motion) =
        (if is_stuck { point(instances.previous(slot)) } else { mover.position() }, *instances[slot].motion());
    if advanced {
        let (direction, has_hit) =
            movement::bounce_off_slope(start, motion.speed(), motion.direction(), |spot| mover.fits(spot));
        if has_hit || is_stuck {
            motion.set_direction(direction);
        }
    } else {
        let velocity = movement::bounce_off_walls(start, motion.velocity(), |spot| mover.fits(spot));
        if velocity != motion.velocity() {
            motion.set_velocity(velocity);
        }
    }
    let instances = &mut World::of_mut(vm).instances;
    instances.move_to(slot, position(start));
    instances.edit_motion(slot, |own| *own = motion);
    Ok(())
}

/// An axis whose grid is not above 0 is left alone.
fn snapped(at: [f32; 2], grid: [f32; 2]) -> [f32; 2] {
    [0, 1].map(|axis| if grid[axis] > 0.0 { (at[axis] / grid[axis]).round_ties_even() * grid[axis] } else { at[axis] })
}

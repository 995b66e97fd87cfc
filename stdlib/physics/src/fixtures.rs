//! Describing fixtures, binding them to instances, and changing the bound ones.

use gimlet_physics::{Fixture, FixtureId, Material, Shape};
use gimlet_stdlib_engine::arguments::Who;
use gimlet_vm::{Context, Error, Result, This, builtin};
use gimlet_world::World;

use crate::arguments::Real;
use crate::state::{Physics, body_id, failure, report_unless};

const NO_SUCH_BOUND_FIXTURE: &str =
    "this instance has no such fixture: use the number that `physics_fixture_bind` gave";

/// Makes a fixture, which describes a shape and what it is made of.
#[builtin]
fn physics_fixture_create(physics: &mut Physics) -> usize {
    physics.fixtures.insert(Fixture::default())
}

/// Deletes a fixture. Instances that it has been bound to keep their copies.
#[builtin]
fn physics_fixture_delete(vm: &mut Context, fixture: i32) {
    let removed = usize::try_from(fixture).ok().and_then(|id| vm.state.get_mut::<Physics>().fixtures.remove(id));
    report_unless(removed.is_some(), vm, "there is no such fixture to delete");
}

/// Makes a fixture a circle.
#[builtin]
fn physics_fixture_set_circle_shape(physics: &mut Physics, fixture: i32, radius: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.shape = Shape::Circle { radius: radius.0 })
}

/// Makes a fixture a box, given half its width and half its height.
#[builtin]
fn physics_fixture_set_box_shape(
    physics: &mut Physics,
    fixture: i32,
    half_width: Real,
    half_height: Real,
) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.shape = Shape::Box { half_size: [half_width.0, half_height.0] })
}

/// Makes a fixture a line.
#[builtin]
fn physics_fixture_set_edge_shape(
    physics: &mut Physics,
    fixture: i32,
    x1: Real,
    y1: Real,
    x2: Real,
    y2: Real,
) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.shape = Shape::Edge([[x1.0, y1.0], [x2.0, y2.0]]))
}

/// Makes a fixture a convex polygon, of the 3 to 8 points that are added next.
#[builtin]
fn physics_fixture_set_polygon_shape(physics: &mut Physics, fixture: i32) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.shape = Shape::Polygon(Vec::new()))
}

/// Makes a fixture a chain of lines, through the points that are added next.
#[builtin]
fn physics_fixture_set_chain_shape(physics: &mut Physics, fixture: i32, is_loop: bool) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.shape = Shape::Chain { points: Vec::new(), is_loop })
}

/// Adds a point to a polygon or a chain.
#[builtin]
fn physics_fixture_add_point(physics: &mut Physics, fixture: i32, x: Real, y: Real) -> Result<()> {
    let (Shape::Polygon(points) | Shape::Chain { points, .. }) = &mut described(physics, fixture)?.shape else {
        return Err(Error::new("only a polygon or a chain has points")
            .help("call `physics_fixture_set_polygon_shape` or `physics_fixture_set_chain_shape` first"));
    };
    points.push([x.0, y.0]);
    Ok(())
}

/// Sets a fixture's mass for each square metre. With 0 its body is static.
#[builtin]
fn physics_fixture_set_density(physics: &mut Physics, fixture: i32, density: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.material.density = density.0)
}

/// Sets how much a fixture resists sliding.
#[builtin]
fn physics_fixture_set_friction(physics: &mut Physics, fixture: i32, friction: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.material.friction = friction.0)
}

/// Sets how much a fixture bounces, from 0 to 1.
#[builtin]
fn physics_fixture_set_restitution(physics: &mut Physics, fixture: i32, restitution: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.material.restitution = restitution.0)
}

/// Sets how quickly a fixture's body slows down.
#[builtin]
fn physics_fixture_set_linear_damping(physics: &mut Physics, fixture: i32, damping: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.linear_damping = damping.0)
}

/// Sets how quickly a fixture's body stops turning.
#[builtin]
fn physics_fixture_set_angular_damping(physics: &mut Physics, fixture: i32, damping: Real) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.angular_damping = damping.0)
}

/// Puts a fixture in a group. Those in one positive group always collide, and those in a negative one never do.
#[builtin]
fn physics_fixture_set_collision_group(physics: &mut Physics, fixture: i32, group: i32) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.group = group as i16)
}

/// Makes a fixture a sensor, which stops nothing and gives one collision event as an overlap begins.
#[builtin]
fn physics_fixture_set_sensor(physics: &mut Physics, fixture: i32, is_sensor: bool) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.is_sensor = is_sensor)
}

/// Sets whether a fixture's body starts awake.
#[builtin]
fn physics_fixture_set_awake(physics: &mut Physics, fixture: i32, is_awake: bool) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.is_awake = is_awake)
}

/// Makes the body of a fixture with no density kinematic: it moves, and nothing pushes it.
#[builtin]
fn physics_fixture_set_kinematic(physics: &mut Physics, fixture: i32) -> Result<()> {
    described(physics, fixture).map(|fixture| fixture.is_kinematic = true)
}

/// Adds a copy of a fixture to the bodies of instances, and gives the number of the bound fixture.
#[builtin]
fn physics_fixture_bind(physics: &mut Physics, world: &World, fixture: i32, target: Who) -> Result<isize> {
    physics_fixture_bind_ext(physics, world, fixture, target, Real(0.0), Real(0.0))
}

/// Binds a fixture at an offset from each instance's position.
#[builtin]
fn physics_fixture_bind_ext(
    physics: &mut Physics,
    world: &World,
    fixture: i32,
    target: Who,
    x_offset: Real,
    y_offset: Real,
) -> Result<isize> {
    let fixture = described(physics, fixture)?.clone();
    physics.running()?;
    target.active(world).try_fold(-1, |_, slot| {
        physics.bind(world, slot, &fixture, [x_offset.0, y_offset.0]).map(|bound| bound.0.cast_signed())
    })
}

/// Removes a bound fixture from instances.
#[builtin]
fn physics_remove_fixture(vm: &mut Context, target: Who, fixture: i32) -> Result<()> {
    let (physics, world) = vm.state.many::<(Physics, World)>();
    let (simulation, mut is_removed) = (physics.running()?, false);
    for slot in target.active(world) {
        is_removed |= simulation.body_mut(body_id(world, slot)).is_some_and(|body| body.remove_fixture(bound(fixture)));
    }
    report_unless(is_removed, vm, NO_SUCH_BOUND_FIXTURE);
    Ok(())
}

/// Gives the density of one of the instance's bound fixtures.
#[builtin]
fn physics_get_density(physics: &Physics, world: &World, this: This, fixture: i32) -> f32 {
    material(physics, world, this, fixture).map_or(0.0, |material| material.density)
}

/// Sets the density of one of the instance's bound fixtures.
#[builtin]
fn physics_set_density(vm: &mut Context, this: This, fixture: i32, density: Real) -> Result<()> {
    change_material(vm, this, fixture, |old| Material { density: density.0, ..old })
}

/// Gives the friction of one of the instance's bound fixtures.
#[builtin]
fn physics_get_friction(physics: &Physics, world: &World, this: This, fixture: i32) -> f32 {
    material(physics, world, this, fixture).map_or(0.0, |material| material.friction)
}

/// Sets the friction of one of the instance's bound fixtures.
#[builtin]
fn physics_set_friction(vm: &mut Context, this: This, fixture: i32, friction: Real) -> Result<()> {
    change_material(vm, this, fixture, |old| Material { friction: friction.0, ..old })
}

/// Gives the restitution of one of the instance's bound fixtures.
#[builtin]
fn physics_get_restitution(physics: &Physics, world: &World, this: This, fixture: i32) -> f32 {
    material(physics, world, this, fixture).map_or(0.0, |material| material.restitution)
}

/// Sets the restitution of one of the instance's bound fixtures.
#[builtin]
fn physics_set_restitution(vm: &mut Context, this: This, fixture: i32, restitution: Real) -> Result<()> {
    change_material(vm, this, fixture, |old| Material { restitution: restitution.0, ..old })
}

fn described(physics: &mut Physics, fixture: i32) -> Result<&mut Fixture> {
    let found = usize::try_from(fixture).ok().and_then(|id| physics.fixtures.get_mut(id));
    found.ok_or_else(|| {
        Error::new(format!("there is no fixture {fixture}"))
            .help("use one from `physics_fixture_create` that has not been deleted")
    })
}

/// A negative number stands for no fixture.
fn bound(fixture: i32) -> FixtureId {
    FixtureId(fixture.try_into().unwrap_or(usize::MAX))
}

fn material(physics: &Physics, world: &World, this: This, fixture: i32) -> Option<Material> {
    physics.body(world, this)?.material(bound(fixture))
}

fn change_material(vm: &mut Context, this: This, fixture: i32, change: impl Fn(Material) -> Material) -> Result<()> {
    let (physics, world) = vm.state.many::<(Physics, World)>();
    let old = material(physics, world, this, fixture);
    if let Some(old) = old {
        physics.own_body(world, this)?.set_material(bound(fixture), change(old)).map_err(failure)?;
    }
    report_unless(old.is_some(), vm, NO_SUCH_BOUND_FIXTURE);
    Ok(())
}

//! Particle emitters.

use gimlet_animation::ConstantEnum;
use gimlet_animation::particles::{
    Distribution, Emitter, EmitterId, Mode, Outline, Region, Spawner, System, SystemId, TimeUnit, TypeId, Wait,
};
use gimlet_stdlib_engine::arguments::handle;
use gimlet_vm::{Context, HandleKind, Result, Value, builtin, constants};
use glam::{Affine2, Vec2};

use super::systems::with_nursery;
use crate::arguments::{Choice, Kept, Known, Maybe, report_missing};

constants! { ..Outline::constants().chain(Distribution::constants()).chain(Mode::constants()) }

type Ps = Known<SystemId>;

fn find(system: &mut System, emitter: Value) -> Option<EmitterId> {
    let id = EmitterId(emitter.as_index_of(HandleKind::ParticleEmitter)?.try_into().ok()?);
    system.emitter_mut(id).map(|_| id)
}

fn known(vm: &mut Context, system: Ps, emitter: Value) -> Result<Option<EmitterId>> {
    match system.get(vm).map(|system| find(system, emitter)) {
        Some(None) => report_missing(vm, "particle emitter", emitter).map(|()| None),
        found => Ok(found.flatten()),
    }
}

fn edit(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    act: impl FnOnce(&mut Emitter, &mut Spawner, Affine2),
) -> Result<()> {
    let id = known(vm, system, emitter)?;
    with_nursery(vm, system, |system, spawner| {
        let space = system.spawn_transform();
        if let Some(emitter) = id.and_then(|id| system.emitter_mut(id)) {
            act(emitter, spawner, space);
        }
    });
    Ok(())
}

/// Makes an emitter in a particle system.
#[builtin]
fn part_emitter_create(vm: &mut Context, system: Ps) -> Value {
    handle(HandleKind::ParticleEmitter, system.get(vm).map(|system| system.add_emitter(Emitter::default()).0))
}

/// Whether a system has an emitter.
#[builtin]
fn part_emitter_exists(vm: &mut Context, system: Value, emitter: Value) -> bool {
    Known(SystemId::find(vm, system)).read(vm, |system| find(system, emitter)).is_some()
}

/// Destroys an emitter. Its particles live on.
#[builtin]
fn part_emitter_destroy(vm: &mut Context, system: Ps, emitter: Value) -> Result<()> {
    if let Some(id) = known(vm, system, emitter)? {
        system.edit(vm, |system| system.remove_emitter(id));
    }
    Ok(())
}

/// Destroys all of a system's emitters. Their particles live on.
#[builtin]
fn part_emitter_destroy_all(vm: &mut Context, system: Ps) {
    system.edit(vm, System::remove_emitters);
}

/// Restores an emitter's settings, which stops its stream.
#[builtin]
fn part_emitter_clear(vm: &mut Context, system: Ps, emitter: Value) -> Result<()> {
    edit(vm, system, emitter, |emitter, _, _| emitter.reset())
}

/// Sets where an emitter's particles appear.
#[builtin]
fn part_emitter_region(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    xmin: f32,
    xmax: f32,
    ymin: f32,
    ymax: f32,
    Choice(shape): Choice<Outline>,
    Choice(distribution): Choice<Distribution>,
) -> Result<()> {
    let region = Region { min: Vec2::new(xmin, ymin), max: Vec2::new(xmax, ymax), outline: shape, distribution };
    edit(vm, system, emitter, |emitter, _, _| emitter.region = region)
}

/// Makes particles once. A negative number is a chance of one in so many.
#[builtin]
fn part_emitter_burst(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    Known(r#type): Known<TypeId>,
    number: f32,
) -> Result<()> {
    let Some(kind) = r#type else { return Ok(()) };
    edit(vm, system, emitter, |emitter, spawner, space| emitter.burst(spawner, kind, number, space))
}

/// Makes particles in every frame. A negative number is a chance of one in so many.
#[builtin]
fn part_emitter_stream(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    Maybe(r#type): Maybe<TypeId>,
    number: f32,
) -> Result<()> {
    edit(vm, system, emitter, |emitter, _, _| {
        (emitter.mode, emitter.kind, emitter.count) = (Mode::Stream, r#type, number)
    })
}

/// Turns an emitter on or off. While it is off, its particles are frozen and hidden.
#[builtin]
fn part_emitter_enable(vm: &mut Context, system: Ps, emitter: Value, enable: bool) -> Result<()> {
    edit(vm, system, emitter, |emitter, _, _| emitter.enabled = enable)
}

/// Sets whether the number of an emitter's particles grows with the area of its region.
#[builtin]
fn part_emitter_relative(vm: &mut Context, system: Ps, emitter: Value, enable: bool) -> Result<()> {
    edit(vm, system, emitter, |emitter, _, _| emitter.relative = enable)
}

/// Sets how long an emitter waits before it begins to stream.
#[builtin]
fn part_emitter_delay(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    min: f32,
    max: f32,
    unit: Choice<TimeUnit>,
) -> Result<()> {
    edit(vm, system, emitter, |emitter, spawner, _| emitter.delay = begun(Wait::new(min, max, unit.0), spawner))
}

/// Sets how long an emitter waits between the bursts of its stream.
#[builtin]
fn part_emitter_interval(
    vm: &mut Context,
    system: Ps,
    emitter: Value,
    min: f32,
    max: f32,
    unit: Choice<TimeUnit>,
) -> Result<()> {
    edit(vm, system, emitter, |emitter, spawner, _| emitter.interval = begun(Wait::new(min, max, unit.0), spawner))
}

fn begun(mut wait: Wait, spawner: &mut Spawner) -> Wait {
    wait.restart(spawner);
    wait
}

//! Particle systems, and making particles in them with no emitter.

use gimlet_animation::Shade;
use gimlet_animation::particles::{AssetId, Particles, SpawnRequest, Spawner, System, SystemId, TypeId};
use gimlet_graphics::{Colour, Graphics};
use gimlet_stdlib_engine::arguments::Layer;
use gimlet_vm::{Context, Result, Value, builtin};
use gimlet_world::{World, drawn};
use glam::Vec2;

use super::homes::{self, Address, Homes};
use super::{frame_seconds, particles};
use crate::arguments::{Kept, Known, Maybe};

type Ps = Known<SystemId>;

pub(super) fn with_nursery(vm: &mut Context, Known(id): Ps, act: impl FnOnce(&mut System, &mut Spawner)) {
    let Particles { systems, spawner, .. } = particles(vm);
    if let Some(system) = id.and_then(|id| systems.get_mut(id).ok()) {
        act(system, spawner);
    }
}

/// Makes a particle system at depth 0, which lasts until it is destroyed. It is empty unless an asset is given.
#[builtin]
fn part_system_create(vm: &mut Context, asset: Option<Maybe<AssetId>>) -> Ps {
    Known(Some(homes::create(vm, Address::Depth(0), true, asset.and_then(|asset| asset.0))))
}

/// Makes a particle system on a layer. Unless it is persistent, it ends with the room.
#[builtin]
fn part_system_create_layer(
    vm: &mut Context,
    Layer(layer): Layer,
    persistent: bool,
    asset: Option<Maybe<AssetId>>,
) -> Ps {
    Known(layer.map(|layer| homes::create(vm, Address::Layer(layer), persistent, asset.and_then(|asset| asset.0))))
}

/// Destroys a particle system, with its emitters and particles.
#[builtin]
fn part_system_destroy(vm: &mut Context, Known(system): Ps) {
    if let Some(system) = system {
        homes::destroy(vm, system);
    }
}

/// Whether a particle system exists.
#[builtin]
fn part_system_exists(vm: &mut Context, system: Value) -> bool {
    SystemId::find(vm, system).is_some()
}

/// Removes a system's emitters and particles, and restores its settings.
#[builtin]
fn part_system_clear(vm: &mut Context, system: Ps) {
    system.edit(vm, |system| *system = System::default());
    part_system_depth(vm, system, 0);
}

/// Sets the depth that a system is drawn at.
#[builtin]
fn part_system_depth(vm: &mut Context, Known(system): Ps, depth: i32) {
    if let Some(system) = system {
        homes::move_to(vm, system, Address::Depth(depth));
    }
}

/// Moves a system to a layer.
#[builtin]
fn part_system_layer(vm: &mut Context, Known(system): Ps, Layer(layer): Layer) {
    if let (Some(system), Some(layer)) = (system, layer) {
        homes::move_to(vm, system, Address::Layer(layer));
    }
}

/// The layer that a system is on, or 0 if it has only a depth.
#[builtin]
fn part_system_get_layer(homes: &Homes, world: &World, Known(system): Ps) -> Value {
    system.and_then(|system| homes.layer(world, system)).map_or(Value::ZERO, |layer| Layer::value(Some(layer)))
}

/// Sets the position that a system's particles are drawn relative to.
#[builtin]
fn part_system_position(vm: &mut Context, system: Ps, x: f32, y: f32) {
    system.edit(vm, |system| system.pose.position = Vec2::new(x, y));
}

/// Turns a system about its position.
#[builtin]
fn part_system_angle(vm: &mut Context, system: Ps, angle: f32) {
    system.edit(vm, |system| system.pose.angle = angle);
}

/// Tints all of a system's particles.
#[builtin(alias = "part_system_color")]
fn part_system_colour(vm: &mut Context, system: Ps, colour: u32, alpha: f32) {
    system.edit(vm, |system| system.pose.shade = Shade { blend: colour, alpha });
}

/// Sets whether particles stay where they are when their system moves.
#[builtin]
fn part_system_global_space(vm: &mut Context, system: Ps, enable: bool) {
    system.edit(vm, |system| system.global_space = enable);
}

/// Sets whether new particles are drawn over old ones.
#[builtin]
fn part_system_draw_order(vm: &mut Context, system: Ps, old_to_new: bool) {
    system.edit(vm, |system| system.oldest_first = old_to_new);
}

/// Sets whether a system advances in each frame.
#[builtin]
fn part_system_automatic_update(vm: &mut Context, system: Ps, automatic: bool) {
    system.edit(vm, |system| system.updates_itself = automatic);
}

/// Sets whether a system is drawn with its layer.
#[builtin]
fn part_system_automatic_draw(vm: &mut Context, system: Ps, automatic: bool) {
    system.edit(vm, |system| system.draws_itself = automatic);
}

/// Advances a system by one frame.
#[builtin]
fn part_system_update(vm: &mut Context, system: Ps) {
    let seconds = frame_seconds(vm);
    with_nursery(vm, system, |system, spawner| system.update(spawner, seconds));
}

/// Draws a system now.
#[builtin]
fn part_system_drawit(particles: &Particles, graphics: &mut Graphics, Known(system): Ps) -> Result<()> {
    system.map_or(Ok(()), |system| drawn(particles.draw(system, graphics)))
}

/// Makes particles at a point.
#[builtin]
fn part_particles_create(vm: &mut Context, system: Ps, x: f32, y: f32, r#type: Known<TypeId>, number: f32) {
    create(vm, system, Vec2::new(x, y), r#type, None, number);
}

/// Makes particles of one colour at a point.
#[builtin(alias = "part_particles_create_color")]
fn part_particles_create_colour(
    vm: &mut Context,
    system: Ps,
    x: f32,
    y: f32,
    r#type: Known<TypeId>,
    colour: u32,
    number: f32,
) {
    create(vm, system, Vec2::new(x, y), r#type, Some(Colour::new(colour, 1.0)), number);
}

fn create(
    vm: &mut Context,
    system: Ps,
    position: Vec2,
    Known(kind): Known<TypeId>,
    colour: Option<Colour>,
    count: f32,
) {
    if let Some(kind) = kind {
        let request = SpawnRequest { kind, count: count.trunc(), colour };
        with_nursery(vm, system, |system, spawner| system.create(spawner, request, position));
    }
}

/// Bursts each emitter of a particle system asset once, around a point.
#[builtin]
fn part_particles_burst(vm: &mut Context, system: Ps, x: f32, y: f32, asset: Known<AssetId>) {
    if let Some(asset) = asset.get(vm).cloned() {
        with_nursery(vm, system, |system, spawner| system.burst(spawner, &asset, Vec2::new(x, y)));
    }
}

/// Removes all of a system's particles.
#[builtin]
fn part_particles_clear(vm: &mut Context, system: Ps) {
    system.edit(vm, System::clear_particles);
}

/// How many particles a system has.
#[builtin]
fn part_particles_count(vm: &mut Context, system: Ps) -> usize {
    system.read(vm, |system| system.count())
}

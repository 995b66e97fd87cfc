//! Ready-made effects, which need no system or type of the game's.

use gimlet_animation::ConstantEnum;
use gimlet_animation::particles::{Effect, EffectKind, Particles, SystemId, TypeId};
use gimlet_graphics::Colour;
use gimlet_stdlib_engine::arguments::Layer;
use gimlet_system::Clock;
use gimlet_vm::{Context, Vm, builtin, constants};
use gimlet_world::World;
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::homes::{self, Address};
use crate::arguments::{Choice, Known};

const ABOVE: Address = Address::Depth(-15_000);
const BELOW: Address = Address::Depth(50);

constants! { ..EffectKind::constants() }

#[derive(Default)]
pub struct Presets {
    /// One for each place where an effect is playing.
    systems: FxHashMap<Address, SystemId>,
    types: FxHashMap<(EffectKind, usize), Vec<TypeId>>,
}

/// Destroys the systems that have run out of particles, since a game may use a new depth for each effect.
pub fn drop_finished(vm: &mut Vm) {
    let (presets, particles) = vm.state.many::<(Presets, Particles)>();
    let finished =
        presets.systems.extract_if(|_, &mut id| !particles.systems.get(id).is_ok_and(|system| system.count() > 0));
    for (_, id) in finished.collect::<Vec<_>>() {
        homes::destroy(vm, id);
    }
}

fn play(
    vm: &mut Context,
    address: Address,
    Choice(kind): Choice<EffectKind>,
    position: [f32; 2],
    size: i32,
    colour: u32,
) {
    let (presets, particles) = vm.state.many::<(Presets, Particles)>();
    let known = presets.systems.get(&address).copied().filter(|&id| particles.systems.contains(id));
    let id = known.unwrap_or_else(|| homes::create(vm, address, matches!(address, Address::Depth(_)), None));
    let effect = Effect { kind, size, position: position.into(), colour: Colour::new(colour, 1.0) };
    let (presets, particles, world, clock) = vm.state.many::<(Presets, Particles, World, Clock)>();
    presets.systems.insert(address, id);
    let (types, room) =
        (presets.types.entry((kind, effect.grade())).or_default(), world.room.size.map(|side| side as f32));
    if let Ok(system) = particles.systems.get_mut(id) {
        effect.play(system, &mut particles.spawner, types, Vec2::from(room), clock.speed() as f32);
    }
}

/// Plays an effect in front of everything. The size is 0, 1 or 2.
#[builtin]
fn effect_create_above(vm: &mut Context, kind: Choice<EffectKind>, x: f32, y: f32, size: i32, colour: u32) {
    play(vm, ABOVE, kind, [x, y], size, colour);
}

/// Plays an effect at depth 50. The size is 0, 1 or 2.
#[builtin]
fn effect_create_below(vm: &mut Context, kind: Choice<EffectKind>, x: f32, y: f32, size: i32, colour: u32) {
    play(vm, BELOW, kind, [x, y], size, colour);
}

/// Plays an effect at a depth. The size is 0, 1 or 2.
#[builtin]
fn effect_create_depth(vm: &mut Context, depth: i32, kind: Choice<EffectKind>, x: f32, y: f32, size: i32, colour: u32) {
    play(vm, Address::Depth(depth), kind, [x, y], size, colour);
}

/// Plays an effect on a layer. The size is 0, 1 or 2.
#[builtin]
fn effect_create_layer(
    vm: &mut Context,
    Layer(layer): Layer,
    kind: Choice<EffectKind>,
    x: f32,
    y: f32,
    size: i32,
    colour: u32,
) {
    if let Some(layer) = layer {
        play(vm, Address::Layer(layer), kind, [x, y], size, colour);
    }
}

/// Removes the particles of all ready-made effects.
#[builtin]
fn effect_clear(vm: &mut Context) {
    for id in vm.state.get::<Presets>().systems.values().copied().collect::<Vec<_>>() {
        Known(Some(id)).edit(vm, |system| system.clear_particles());
    }
}

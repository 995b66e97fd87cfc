//! The built-ins for particles.

mod assets;
mod elements;
mod emitters;
mod homes;
mod presets;
mod systems;
mod types;

use gimlet_effects::particles::{Asset, AssetId, MOST_PARTICLES, ParticleType, Particles, System, SystemId, TypeId};
use gimlet_project::Project;
use gimlet_system::Clock;
use gimlet_vm::{Error, HandleKind, Result, Vm};
use gimlet_world::layers::ElementKind;
use gimlet_world::{Hooks, Phase};

use crate::arguments::kept;

kept!(TypeId => ParticleType, Some(HandleKind::ParticleType), |vm| &mut particles(vm).nursery.types);
kept!(SystemId => System, Some(HandleKind::ParticleSystem), |vm| &mut particles(vm).systems);
kept!(AssetId => Asset, Some(HandleKind::ParticleAsset), |vm| &mut particles(vm).assets);

pub fn install(vm: &mut Vm, game: &Project, hooks: &mut Hooks) {
    vm.state.insert(Particles::new(game));
    vm.heap.add_gauge(|state| state.get::<Particles>().footprint());
    homes::install(vm, game);
    vm.state.insert(presets::Presets::default());
    hooks.on(Phase::Effects, update);
    hooks.on(Phase::RoomEnded, homes::leave_room);
    hooks.on(Phase::RoomLoaded, homes::enter_room);
    hooks.paint(ElementKind::Particles, homes::paint);
}

pub fn particles(vm: &mut Vm) -> &mut Particles {
    vm.state.get_mut()
}

/// How many seconds one update stands for.
pub fn frame_seconds(vm: &Vm) -> f32 {
    vm.state.get::<Clock>().frame_length().as_secs_f32()
}

fn update(vm: &mut Vm) -> Result<()> {
    let seconds = frame_seconds(vm);
    particles(vm).update(seconds);
    presets::drop_finished(vm);
    if particles(vm).nursery.take_crowding() {
        vm.warn(|_| {
            Error::new(format!("there are {MOST_PARTICLES} particles, so no more are made until some die"))
                .help("look for a particle type that gives off its own kind")
        });
    }
    Ok(())
}

//! One frame of the game, phase by phase.

mod animation;
mod boundaries;
mod contacts;
mod drawing;
mod input;
mod outlines;
mod painting;

use gimlet_project::Event;
use gimlet_vm::{Result, Vm};

pub use self::animation::Broadcast;
pub(crate) use self::contacts::Seeker;
pub use self::input::{mouse_on_screen, mouse_position};
pub use self::painting::{draw_instance, draw_text_element, show_instance};
use crate::hooks::{Hooks, Phase};
use crate::instances::Instance;
use crate::{World, events};

/// A frame in GameMaker's order. Once a script asks for another room, the rest is skipped.
const STAGES: &[fn(&mut Vm) -> Result<()>] = &[
    remember_positions,
    |vm| Hooks::run(vm, Phase::FrameStart),
    animation::advance,
    |vm| Hooks::run(vm, Phase::Animated),
    |vm| events::broadcast(vm, Event::BeginStep),
    |vm| Hooks::run(vm, Phase::Async),
    |vm| Hooks::run(vm, Phase::Timelines),
    |vm| Hooks::run(vm, Phase::TimeSources),
    count_down_alarms,
    input::run_events,
    |vm| Hooks::run(vm, Phase::BeforeStep),
    |vm| events::broadcast(vm, Event::Step),
    apply_motion,
    boundaries::run_events,
    contacts::run_events,
    |vm| Hooks::run(vm, Phase::BeforeEndStep),
    |vm| events::broadcast(vm, Event::EndStep),
    |vm| Hooks::run(vm, Phase::Effects),
    drawing::update_cameras,
    drawing::draw,
];

pub(crate) fn run(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).half_made.clear();
    for stage in STAGES {
        if World::of(vm).pending.is_some() {
            break;
        }
        vm.scoped(stage)?;
    }
    vm.scoped(|vm| Hooks::run(vm, Phase::FrameEnd))?;
    World::of_mut(vm).instances.free_gone();
    Ok(())
}

fn remember_positions(vm: &mut Vm) -> Result<()> {
    vm.state.get_mut::<World>().instances.remember_positions(&mut vm.heap);
    Ok(())
}

/// An alarm fires on reaching 0, and stops at -1. It counts only if the object has its event.
fn count_down_alarms(vm: &mut Vm) -> Result<()> {
    (0..Instance::ALARMS).try_for_each(|number| {
        events::broadcast_if(vm, Event::Alarm(number as u8), |vm, slot| {
            let Some(alarms) = &mut World::of_mut(vm).instances[slot].alarms else { return false };
            let alarm = &mut alarms[number];
            *alarm -= i32::from(*alarm >= 0);
            *alarm == 0
        })
    })
}

fn apply_motion(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).instances.apply_forces();
    Hooks::run(vm, Phase::Paths)?;
    World::of_mut(vm).instances.apply_speeds();
    Ok(())
}

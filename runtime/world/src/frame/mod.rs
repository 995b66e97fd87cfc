//! The world's own work in a frame. The session's table puts it in order, among that of other subsystems.

mod animation;
mod boundaries;
mod contacts;
mod draw_order;
mod drawing;
mod input;
mod outlines;
mod painting;

use gimlet_project::Event;
use gimlet_vm::{Result, Vm};

pub use self::animation::{Broadcast, animate};
pub use self::boundaries::run_boundary_events;
pub(crate) use self::contacts::Seeker;
pub use self::contacts::run_collision_events;
pub(crate) use self::draw_order::DrawOrder;
pub use self::drawing::{draw, update_cameras};
pub use self::input::{mouse_in, mouse_on_gui, mouse_on_screen, mouse_position, run_input_events};
pub use self::painting::{
    draw_instance, draw_text_element, paint_one, paint_ui_layer, show_instance, text_element_wrap,
};
use crate::instances::Instance;
use crate::{World, events};

/// Forgets which Create events failed in the frame before.
pub fn begin(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).half_made.clear();
    Ok(())
}

/// Frees the places of the instances that this frame has destroyed.
pub fn end(vm: &mut Vm) -> Result<()> {
    vm.state.get_mut::<World>().instances.free_gone(&mut vm.heap);
    Ok(())
}

/// Sets `xprevious` and `yprevious`.
pub fn remember_positions(vm: &mut Vm) -> Result<()> {
    vm.state.get_mut::<World>().instances.remember_positions(&mut vm.heap);
    Ok(())
}

/// An alarm fires on reaching 0, and stops at -1. It counts only if the object has its event.
pub fn count_down_alarms(vm: &mut Vm) -> Result<()> {
    (0..Instance::ALARMS).try_for_each(|number| {
        events::broadcast_if(vm, Event::Alarm(number as u8), |vm, slot| {
            World::edit(&mut vm.state, slot).fields(|instance| {
                let Some(alarm) = instance.alarms.as_mut().map(|alarms| &mut alarms[number]) else { return false };
                *alarm -= i32::from(*alarm >= 0);
                *alarm == 0
            })
        })
    })
}

/// Applies friction and gravity.
pub fn apply_forces(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).instances.apply_forces();
    Ok(())
}

/// Moves instances by their speeds.
pub fn apply_speeds(vm: &mut Vm) -> Result<()> {
    World::of_mut(vm).instances.apply_speeds();
    Ok(())
}

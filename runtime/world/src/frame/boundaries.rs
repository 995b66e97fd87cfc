//! The events for leaving the room or a view, and for touching their edges.

use gimlet_collision::Rect;
use gimlet_project::Event;
use gimlet_vm::{Result, Vm};

use crate::instances::{Instance, Slot};
use crate::rooms::Views;
use crate::{World, events};

pub fn run_boundary_events(vm: &mut Vm) -> Result<()> {
    events::broadcast_if(vm, Event::OutsideRoom, |vm, slot| {
        let is_outside = is_outside(bounds(vm, slot), room(vm));
        let note = |instance: &mut Instance| std::mem::replace(&mut instance.was_outside_room, is_outside);
        !World::edit(&mut vm.state, slot).fields(note) && is_outside
    })?;
    events::broadcast_if(vm, Event::IntersectBoundary, |vm, slot| sticks_out(bounds(vm, slot), room(vm)))?;
    for number in 0..Views::COUNT as u8 {
        let Some(view) = view(World::of(vm), number.into()) else { continue };
        events::broadcast_if(vm, Event::OutsideView(number), |vm, slot| is_outside(bounds(vm, slot), view))?;
        events::broadcast_if(vm, Event::IntersectViewBoundary(number), |vm, slot| {
            let bounds = bounds(vm, slot);
            sticks_out(bounds, view) && !is_outside(bounds, view)
        })?;
    }
    Ok(())
}

fn bounds(vm: &mut Vm, slot: Slot) -> Rect {
    World::collisions(vm, &[]).reported_bounds(slot)
}

fn room(vm: &Vm) -> Rect {
    let [width, height] = World::of(vm).room.size;
    Rect::new(0.0, 0.0, width as f32, height as f32)
}

fn view(world: &World, number: usize) -> Option<Rect> {
    let (_, view) = world.room.views.shown().find(|&(shown, _)| shown == number)?;
    Some(world.cameras.get(view.camera?)?.framing().rect())
}

fn is_outside(bounds: Rect, area: Rect) -> bool {
    bounds.right < area.left || bounds.left > area.right || bounds.bottom < area.top || bounds.top > area.bottom
}

fn sticks_out(bounds: Rect, area: Rect) -> bool {
    bounds.left < area.left || bounds.right > area.right || bounds.top < area.top || bounds.bottom > area.bottom
}

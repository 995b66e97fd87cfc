//! Keyboard and mouse events, and where the mouse is in the room.

use gimlet_collision::{Point, Shape};
use gimlet_graphics::{Graphics, Rect};
use gimlet_input::{self as input, Edge, Input, Key, Wheel, Window};
use gimlet_project::{ButtonAction, Event, MouseButton, Space};
use gimlet_vm::{Context, Result, Vm};

use crate::events;
use crate::instances::Slot;
use crate::turns::Turns;
use crate::{CollisionTarget, Probe, World};

/// How far across and down the game's picture the mouse is, as fractions.
pub fn mouse_on_screen(vm: &Context) -> [f64; 2] {
    let (position, resolution) = (vm.state.get::<Input>().mouse.position(), vm.state.get::<Window>().resolution);
    // The nudge keeps a whole pixel whole when the fraction is scaled up again and rounded down.
    [0, 1].map(|axis| (position[axis] + 1e-6) / f64::from(resolution[axis].max(1)))
}

/// `mouse_x` and `mouse_y`.
pub fn mouse_position(vm: &Context) -> [f64; 2] {
    World::of(vm).point_on_screen(mouse_on_screen(vm)).map(f64::floor)
}

pub fn mouse_on_gui(vm: &Context) -> [f32; 2] {
    let (graphics, [across, down]) = (vm.state.get::<Graphics>(), mouse_on_screen(vm));
    let picture = Rect::from(graphics.application_area());
    let pixel = |start: f32, size: f32, fraction: f64| (f64::from(start) + f64::from(size) * fraction) as f32;
    graphics
        .gui()
        .from_window([pixel(picture.left, picture.width(), across), pixel(picture.top, picture.height(), down)])
}

/// Where the mouse is, in the coordinates of the room or of a kind of UI layer.
pub fn mouse_in(vm: &Context, space: Space) -> [f64; 2] {
    match space {
        Space::Room => mouse_position(vm),
        Space::Display => mouse_on_gui(vm).map(|at| at.floor().into()),
        Space::Viewports => {
            let in_port = World::of(vm).point_in_port(mouse_on_screen(vm));
            in_port.unwrap_or_else(|| vm.state.get::<Input>().mouse.position()).map(f64::floor)
        }
    }
}

pub fn run_input_events(vm: &mut Vm) -> Result<()> {
    let world = World::of(vm);
    let input_events = Event::Keyboard(0)..=Event::MouseWheelDown;
    let events: Vec<_> = world.objects.events().filter(|event| input_events.contains(event)).collect();
    for event in events {
        let is_local = matches!(event, Event::Mouse(..) | Event::MouseNoButton);
        // Asked again for each instance, since `keyboard_clear` in one event spares the rest.
        let is_happening = |vm: &Vm| is_happening(vm.state.get::<Input>(), event);
        if is_happening(vm) {
            events::broadcast_if(vm, event, |vm, slot| is_happening(vm) && (!is_local || is_under_mouse(vm, slot)))?;
        }
    }
    run_hover_events(vm)
}

fn is_happening(input: &Input, event: Event) -> bool {
    let is_of_keyboard = matches!(event, Event::Keyboard(_) | Event::KeyPress(_) | Event::KeyRelease(_));
    let is_captured = if is_of_keyboard { input.is_keyboard_captured } else { input.is_mouse_captured };
    if is_captured {
        return false;
    }
    match event {
        Event::Keyboard(key) => input.keyboard.is(Edge::Held, Key(key)),
        Event::KeyPress(key) => input.keyboard.is(Edge::Pressed, Key(key)),
        Event::KeyRelease(key) => input.keyboard.is(Edge::Released, Key(key)),
        Event::Mouse(button, action) | Event::GlobalMouse(button, action) => {
            let edge = match action {
                ButtonAction::Held => Edge::Held,
                ButtonAction::Pressed => Edge::Pressed,
                ButtonAction::Released => Edge::Released,
            };
            let button = match button {
                MouseButton::Left => input::MouseButton::Left,
                MouseButton::Right => input::MouseButton::Right,
                MouseButton::Middle => input::MouseButton::Middle,
            };
            input.mouse.is(edge, button)
        }
        Event::MouseNoButton => !input.mouse.is_any(Edge::Held),
        Event::MouseWheelUp => input.mouse.wheel_turned(Wheel::Up),
        Event::MouseWheelDown => input.mouse.wheel_turned(Wheel::Down),
        _ => false,
    }
}

fn run_hover_events(vm: &mut Vm) -> Result<()> {
    let world = World::of(vm);
    let mut objects: Vec<_> =
        world.objects.having(Event::MouseEnter).chain(world.objects.having(Event::MouseLeave)).collect();
    objects.sort_unstable();
    objects.dedup();
    let mut turns = Turns::new(world);
    for object in objects {
        let mut queue = turns.queue(vm, object);
        while let Some((slot, _)) = queue.next(vm, Event::MouseEnter) {
            let is_under = !vm.state.get::<Input>().is_mouse_captured && is_under_mouse(vm, slot);
            if std::mem::replace(&mut World::of_mut(vm).instances[slot].was_under_mouse, is_under) != is_under {
                events::perform(vm, slot, if is_under { Event::MouseEnter } else { Event::MouseLeave }, None)?;
            }
        }
    }
    Ok(())
}

fn is_under_mouse(vm: &mut Vm, slot: Slot) -> bool {
    let [x, y] = mouse_in(vm, World::of(vm).space(slot));
    let probe = Probe { shape: Shape::Point(Point::new(x, y)), is_precise: true, except: None };
    World::collisions(vm, &[CollisionTarget::Instance(slot)]).any(&probe)
}

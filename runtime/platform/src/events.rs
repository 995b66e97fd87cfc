//! SDL's keyboard, mouse and window events as [`InputEvent`]s.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gimlet_input::{InputEvent, Key, MouseButton, Wheel, Window};
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};

use crate::{Polled, keys};

/// SDL's events, which a prompt reads while the game waits for it.
pub(crate) struct EventQueue {
    pump: RefCell<EventPump>,
    /// Those that a prompt has left for the game.
    deferred: RefCell<VecDeque<Event>>,
}

impl EventQueue {
    pub fn wait(&self, milliseconds: u32) -> Option<Event> {
        self.pump.borrow_mut().wait_event_timeout(milliseconds)
    }

    pub fn defer(&self, event: Event) {
        self.deferred.borrow_mut().push_back(event);
    }
}

pub(crate) struct Events {
    queue: Rc<EventQueue>,
    /// In pixels of the window.
    pointer: Option<[f64; 2]>,
    /// Where the game last heard that the pointer was, in its own pixels.
    reported: Option<[f64; 2]>,
}

impl Events {
    pub fn new(pump: EventPump) -> Self {
        let queue = Rc::new(EventQueue { pump: pump.into(), deferred: RefCell::default() });
        Self { queue, pointer: None, reported: None }
    }

    pub fn queue(&self) -> Rc<EventQueue> {
        self.queue.clone()
    }

    pub fn next(&mut self) -> Option<Event> {
        self.queue.deferred.borrow_mut().pop_front().or_else(|| self.queue.pump.borrow_mut().poll_event())
    }

    pub fn keep_alive(&self) -> impl FnMut() + use<> {
        let queue = self.queue();
        move || queue.pump.borrow_mut().pump_events()
    }

    pub fn translate(&mut self, event: Event, window: &Window, polled: &mut Polled) {
        let events = &mut polled.events;
        match event {
            Event::Quit { .. } => polled.quit = true,
            Event::KeyDown { keycode, scancode, repeat, .. } => {
                let key = keys::translate(keycode, scancode);
                events.extend(key.filter(|_| !repeat).map(|key| InputEvent::Key { key, down: true }));
                events.extend(key.and_then(Key::control_character).map(|typed| InputEvent::Text(typed.into())));
            }
            Event::KeyUp { keycode, scancode, .. } => {
                events.extend(keys::translate(keycode, scancode).map(|key| InputEvent::Key { key, down: false }));
            }
            Event::TextInput { text, .. } => events.push(InputEvent::Text(text)),
            Event::MouseMotion { xrel, yrel, .. } if window.mouse_locked => {
                let [across, down] = window.picture().scale.map(|scale| scale * f64::from(window.zoom));
                events.push(InputEvent::MouseNudged { x: f64::from(xrel) / across, y: f64::from(yrel) / down });
            }
            Event::MouseMotion { x, y, .. } => self.pointer = Some([x.into(), y.into()]),
            Event::MouseButtonDown { mouse_btn, .. } => events.extend(button(mouse_btn, true)),
            Event::MouseButtonUp { mouse_btn, .. } => events.extend(button(mouse_btn, false)),
            Event::MouseWheel { y: 1.., .. } => events.push(InputEvent::Wheel(Wheel::Up)),
            Event::MouseWheel { y: ..=-1, .. } => events.push(InputEvent::Wheel(Wheel::Down)),
            Event::Window { win_event: WindowEvent::FocusGained, .. } => events.push(InputEvent::Focus(true)),
            Event::Window { win_event: WindowEvent::FocusLost, .. } => events.push(InputEvent::Focus(false)),
            _ => {}
        }
    }

    /// The pointer's place in the game's picture, if that has changed. It does when the picture moves under it, too.
    pub fn pointer_move(&mut self, window: &Window, outside: Option<[f64; 2]>) -> Option<InputEvent> {
        self.pointer = outside.filter(|_| !window.mouse_locked).or(self.pointer);
        let [x, y] = window.picture().to_game(self.pointer?.map(|real| real / f64::from(window.zoom)));
        (self.reported.replace([x, y]) != Some([x, y])).then_some(InputEvent::MouseMoved { x, y })
    }
}

fn button(button: sdl2::mouse::MouseButton, down: bool) -> Option<InputEvent> {
    use sdl2::mouse::MouseButton as Sdl;
    let button = match button {
        Sdl::Left => MouseButton::Left,
        Sdl::Right => MouseButton::Right,
        Sdl::Middle => MouseButton::Middle,
        Sdl::X1 => MouseButton::Side1,
        Sdl::X2 => MouseButton::Side2,
        Sdl::Unknown => return None,
    };
    Some(InputEvent::MouseButton { button, down })
}

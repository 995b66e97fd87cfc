//! What the page reports of the keyboard, the pointer and gamepads, as [`InputEvent`]s.

use gimlet_input::{Control, GamepadIdentity, InputEvent, Key, MouseButton, Picture, Slot, Wheel, Window};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::player::Player;

/// In the order of `MouseEvent.button`.
const BUTTONS: [MouseButton; 5] =
    [MouseButton::Left, MouseButton::Middle, MouseButton::Right, MouseButton::Side1, MouseButton::Side2];

#[wasm_bindgen]
impl Player {
    /// Takes one of GameMaker's key codes.
    pub fn key(&mut self, code: u8, down: bool, is_repeat: bool) {
        let key = Key(code);
        if !is_repeat {
            self.session.apply(&InputEvent::Key { key, down });
        }
        if let Some(typed) = key.control_character().filter(|_| down) {
            self.text(typed.into());
        }
    }

    pub fn text(&mut self, typed: String) {
        self.session.apply(&InputEvent::Text(typed));
    }

    pub fn button(&mut self, number: usize, down: bool) {
        if let Some(&button) = BUTTONS.get(number) {
            self.session.apply(&InputEvent::MouseButton { button, down });
        }
    }

    /// The pointer's place, in real pixels of the canvas.
    pub fn point(&mut self, x: f64, y: f64) {
        let [x, y] = self.picture().to_game([x, y]);
        self.session.apply(&InputEvent::MouseMoved { x, y });
    }

    /// How far a locked mouse has moved, in real pixels of the canvas.
    pub fn nudge(&mut self, x: f64, y: f64) {
        let [across, down] = self.picture().scale;
        self.session.apply(&InputEvent::MouseNudged { x: x / across, y: y / down });
    }

    pub fn wheel(&mut self, is_up: bool) {
        self.session.apply(&InputEvent::Wheel(if is_up { Wheel::Up } else { Wheel::Down }));
    }

    pub fn focus(&mut self, has_focus: bool) {
        self.session.apply(&InputEvent::Focus(has_focus));
    }

    /// With no description, the gamepad has been unplugged.
    #[wasm_bindgen(js_name = plugGamepad)]
    pub fn plug_gamepad(&mut self, slot: usize, description: Option<String>) {
        let Some(slot) = Slot::new(slot) else { return };
        self.session.apply(&description.map_or(InputEvent::GamepadDisconnected { slot }, |description| {
            let identity = GamepadIdentity { description, guid: String::new(), mapping: String::new() };
            InputEvent::GamepadConnected { slot, identity }
        }));
    }

    /// Takes the name of a `gp_` constant.
    #[wasm_bindgen(js_name = moveGamepad)]
    pub fn move_gamepad(&mut self, slot: usize, control: &str, value: f32) {
        if let Some((slot, control)) = Slot::new(slot).zip(Control::named(control)) {
            self.session.apply(&InputEvent::GamepadControl { slot, control, value });
        }
    }
}

impl Player {
    /// Where the game's picture lies on the canvas.
    fn picture(&mut self) -> Picture {
        let window = self.session.devices().window;
        let mut canvas = Window::new("", window.resolution);
        (canvas.windowed_size, canvas.keeps_aspect_ratio) = (self.canvas_size, window.keeps_aspect_ratio);
        canvas.picture()
    }
}

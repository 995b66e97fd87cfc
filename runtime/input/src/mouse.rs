//! The pointer, its buttons and its wheel.

use crate::Edge;
use crate::switch::Switch;

/// A button, numbered as its `mb_` constant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left = 1,
    Right = 2,
    Middle = 3,
    Side1 = 4,
    Side2 = 5,
}

impl MouseButton {
    pub const ALL: [MouseButton; 5] = [Self::Left, Self::Right, Self::Middle, Self::Side1, Self::Side2];

    /// The name of the button's constant.
    pub fn name(self) -> &'static str {
        ["mb_left", "mb_right", "mb_middle", "mb_side1", "mb_side2"][self.index()]
    }

    fn index(self) -> usize {
        self as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wheel {
    Up,
    Down,
}

#[derive(Debug, Default)]
pub struct Mouse {
    /// `mouse_button`: the latest button pressed, while it is down.
    pub current_button: Option<MouseButton>,
    /// `mouse_lastbutton`.
    pub last_button: Option<MouseButton>,
    buttons: [Switch; MouseButton::ALL.len()],
    /// Which buttons are really down, whatever has been cleared.
    down: [bool; MouseButton::ALL.len()],
    /// Absent until the pointer is first seen, which is not a movement.
    position: Option<[f64; 2]>,
    coming: Changes,
    current: Changes,
}

/// What happens between one frame and the next.
#[derive(Clone, Copy, Debug, Default)]
struct Changes {
    movement: [f64; 2],
    wheel: [bool; 2],
    pressed: Option<MouseButton>,
}

impl Mouse {
    /// The pointer's place in pixels of the game's resolution.
    pub fn position(&self) -> [f64; 2] {
        self.position.unwrap_or_default()
    }

    /// How far the mouse moved since the frame before, in pixels of the game's resolution.
    pub fn movement(&self) -> [f64; 2] {
        self.current.movement
    }

    pub fn is(&self, edge: Edge, button: MouseButton) -> bool {
        self.buttons[button.index()].is(edge)
    }

    pub fn is_any(&self, edge: Edge) -> bool {
        self.buttons.iter().any(|button| button.is(edge))
    }

    pub fn wheel_turned(&self, direction: Wheel) -> bool {
        self.current.wheel[direction as usize]
    }

    /// Makes a button look untouched until it is pressed again. Its release is still reported.
    pub fn clear(&mut self, button: MouseButton) {
        self.buttons[button.index()].clear();
        self.current_button.take_if(|current| *current == button);
    }

    pub fn clear_all(&mut self) {
        MouseButton::ALL.into_iter().for_each(|button| self.clear(button));
        self.last_button = None;
        self.current.wheel = [false; 2];
    }

    /// Puts the pointer somewhere without that counting as movement.
    pub fn warp(&mut self, position: [f64; 2]) {
        self.position = Some(position);
    }

    pub(crate) fn move_to(&mut self, x: f64, y: f64) {
        if let Some([old_x, old_y]) = self.position.replace([x, y]) {
            self.nudge(x - old_x, y - old_y);
        }
    }

    pub(crate) fn nudge(&mut self, x: f64, y: f64) {
        self.coming.movement[0] += x;
        self.coming.movement[1] += y;
    }

    pub(crate) fn set_button(&mut self, button: MouseButton, down: bool) {
        if std::mem::replace(&mut self.down[button.index()], down) == down {
            return;
        }
        if down {
            self.buttons[button.index()].set(true);
            self.coming.pressed = Some(button);
        } else {
            self.buttons[button.index()].force_release();
        }
    }

    pub(crate) fn release_all(&mut self) {
        MouseButton::ALL.into_iter().for_each(|button| self.set_button(button, false));
    }

    pub(crate) fn turn_wheel(&mut self, direction: Wheel) {
        self.coming.wheel[direction as usize] = true;
    }

    pub(crate) fn latch(&mut self) {
        self.buttons.iter_mut().for_each(Switch::latch);
        self.current = std::mem::take(&mut self.coming);
        self.last_button = self.current.pressed.or(self.last_button);
        let mut candidates = self.current.pressed.into_iter().chain(self.current_button).chain(MouseButton::ALL);
        self.current_button = candidates.find(|&button| self.is(Edge::Held, button));
    }
}

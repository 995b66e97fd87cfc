//! The mouse's buttons and wheel.

use gimlet_input::{Edge, Input, MouseButton, Wheel};
use gimlet_vm::{Context, EffectClass, FromValue, ParameterType, Result, Value, builtin, constants, setter, variable};

use super::MOUSE;

const ANY: i64 = -1;
const NONE: i64 = 0;

constants! {
    mb_any = ANY as i32,
    mb_none = NONE as i32,
    mb_left = MouseButton::Left as i32,
    mb_right = MouseButton::Right as i32,
    mb_middle = MouseButton::Middle as i32,
    mb_side1 = MouseButton::Side1 as i32,
    mb_side2 = MouseButton::Side2 as i32,
}

/// What an `mb_` constant asks about.
#[derive(Clone, Copy)]
enum Buttons {
    Any,
    None,
    One(MouseButton),
    /// A number that no button has, which is never down.
    Unknown,
}

impl FromValue<'_> for Buttons {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        Ok(match value.to_int64()? {
            ANY => Self::Any,
            NONE => Self::None,
            number => {
                MouseButton::ALL.into_iter().find(|&button| button as i64 == number).map_or(Self::Unknown, Self::One)
            }
        })
    }
}

impl Buttons {
    fn are(self, edge: Edge, input: &Input) -> bool {
        match self {
            Self::Any => input.mouse.is_any(edge),
            Self::None => !input.mouse.is_any(edge),
            Self::One(button) => input.mouse.is(edge, button),
            Self::Unknown => false,
        }
    }

    fn single(self) -> Option<MouseButton> {
        if let Self::One(button) = self { Some(button) } else { None }
    }
}

fn number_of(button: Option<MouseButton>) -> i32 {
    button.map_or(NONE as i32, |button| button as i32)
}

/// Whether a mouse button is down.
#[builtin]
fn mouse_check_button(input: &Input, button: Buttons) -> bool {
    button.are(Edge::Held, input)
}

/// Whether a mouse button went down in this frame.
#[builtin]
fn mouse_check_button_pressed(input: &Input, button: Buttons) -> bool {
    button.are(Edge::Pressed, input)
}

/// Whether a mouse button came up in this frame.
#[builtin]
fn mouse_check_button_released(input: &Input, button: Buttons) -> bool {
    button.are(Edge::Released, input)
}

/// Whether a button of a pointing device is down. The mouse is device 0.
#[builtin]
fn device_mouse_check_button(input: &Input, device: i32, button: Buttons) -> bool {
    device == MOUSE && button.are(Edge::Held, input)
}

/// Whether a button of a pointing device went down in this frame.
#[builtin]
fn device_mouse_check_button_pressed(input: &Input, device: i32, button: Buttons) -> bool {
    device == MOUSE && button.are(Edge::Pressed, input)
}

/// Whether a button of a pointing device came up in this frame.
#[builtin]
fn device_mouse_check_button_released(input: &Input, device: i32, button: Buttons) -> bool {
    device == MOUSE && button.are(Edge::Released, input)
}

/// Makes a mouse button look untouched until it is pressed again, and says whether it is a button.
#[builtin]
fn mouse_clear(input: &mut Input, button: Buttons) -> bool {
    match button {
        Buttons::Any => MouseButton::ALL.into_iter().for_each(|button| input.mouse.clear(button)),
        Buttons::One(button) => input.mouse.clear(button),
        Buttons::None | Buttons::Unknown => return false,
    }
    true
}

/// Whether the wheel turned up in this frame.
#[builtin]
fn mouse_wheel_up(input: &Input) -> bool {
    input.mouse.wheel_turned(Wheel::Up)
}

/// Whether the wheel turned down in this frame.
#[builtin]
fn mouse_wheel_down(input: &Input) -> bool {
    input.mouse.wheel_turned(Wheel::Down)
}

/// The mouse button that is down, or `mb_none`.
#[variable]
fn mouse_button(input: &Input) -> i32 {
    number_of(input.mouse.current_button)
}

#[setter(mouse_button)]
fn set_mouse_button(input: &mut Input, button: Buttons) {
    input.mouse.current_button = button.single();
}

/// The mouse button that was pressed last.
#[variable]
fn mouse_lastbutton(input: &Input) -> i32 {
    number_of(input.mouse.last_button)
}

#[setter(mouse_lastbutton)]
fn set_mouse_lastbutton(input: &mut Input, button: Buttons) {
    input.mouse.last_button = button.single();
}

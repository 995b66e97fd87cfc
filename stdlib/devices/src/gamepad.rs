//! Gamepad input. An empty slot, or a number that is no slot, is a pad that nobody touches.

use gimlet_input::{Control, Edge, Gamepad, GamepadIdentity, Input, Slot};
use gimlet_vm::{Context, EffectClass, FromValue, ParameterType, Result, Value, builtin, constants};

gimlet_vm::topic!("Gamepad input");

constants! { ..Control::all().map(|control| (control.name(), control.constant() as i32)) }

#[derive(Clone, Copy)]
struct Device(Option<Slot>);

impl FromValue<'_> for Device {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        // Games keep `undefined` for "no pad yet" as often as -1.
        let number = if value.is_undefined() { -1 } else { value.to_int64()? };
        Ok(Self(usize::try_from(number).ok().and_then(Slot::new)))
    }
}

impl Device {
    fn read<T: Default>(self, input: &Input, read: impl FnOnce(&Gamepad) -> Option<T>) -> T {
        self.0.and_then(|slot| read(input.gamepads.get(slot))).unwrap_or_default()
    }

    fn change(self, input: &mut Input, change: impl FnOnce(&mut Gamepad)) {
        if let Some(slot) = self.0 {
            change(input.gamepads.get_mut(slot));
        }
    }

    fn check(self, input: &Input, edge: Edge, button: i64) -> bool {
        self.read(input, |pad| Some(pad.is(edge, Control::button(button)?)))
    }

    /// A number that holds for every pad that is plugged in.
    fn count(self, input: &Input, count: u8) -> u8 {
        self.read(input, |pad| pad.identity().map(|_| count))
    }

    fn describe(self, input: &Input, part: fn(&GamepadIdentity) -> &String, if_none: &str) -> String {
        let Some(slot) = self.0 else { return "device index out of range".into() };
        let text = input.gamepads.get(slot).identity().map(part).filter(|text| !text.is_empty());
        text.map_or(if_none, String::as_str).into()
    }
}

/// From 0 to 1, whatever it was.
fn share(number: f32) -> f32 {
    if number > 0.0 { number.min(1.0) } else { 0.0 }
}

/// Whether gamepads work here, which they do.
#[builtin]
fn gamepad_is_supported() -> bool {
    true
}

/// How many slots there are for gamepads.
#[builtin]
fn gamepad_get_device_count() -> usize {
    Slot::COUNT
}

/// Whether a gamepad is in a slot.
#[builtin]
fn gamepad_is_connected(input: &Input, device: Device) -> bool {
    device.read(input, |pad| Some(pad.identity().is_some()))
}

/// A gamepad's name.
#[builtin]
fn gamepad_get_description(input: &Input, device: Device) -> String {
    device.read(input, |pad| Some(pad.identity()?.description.clone()))
}

/// The text that identifies a gamepad's model.
#[builtin]
fn gamepad_get_guid(input: &Input, device: Device) -> String {
    device.describe(input, |identity| &identity.guid, "none")
}

/// How a gamepad's own controls become the standard ones, in SDL's notation.
#[builtin]
fn gamepad_get_mapping(input: &Input, device: Device) -> String {
    device.describe(input, |identity| &identity.mapping, "no mapping")
}

/// Gives a gamepad another mapping, in SDL's notation.
#[builtin]
fn gamepad_test_mapping(input: &mut Input, device: Device, mapping: &str) {
    device.change(input, |pad| pad.remap(mapping));
}

/// Whether a gamepad's button is down.
#[builtin]
fn gamepad_button_check(input: &Input, device: Device, button: i64) -> bool {
    device.check(input, Edge::Held, button)
}

/// Whether a gamepad's button went down in this frame.
#[builtin]
fn gamepad_button_check_pressed(input: &Input, device: Device, button: i64) -> bool {
    device.check(input, Edge::Pressed, button)
}

/// Whether a gamepad's button came up in this frame.
#[builtin]
fn gamepad_button_check_released(input: &Input, device: Device, button: i64) -> bool {
    device.check(input, Edge::Released, button)
}

/// How far a gamepad's button is pushed, from 0 to 1.
#[builtin]
fn gamepad_button_value(input: &Input, device: Device, button: i64) -> f32 {
    device.read(input, |pad| Some(pad.raw_value(Control::button(button)?)))
}

/// How far a stick is pushed beyond its dead zone, from -1 to 1.
#[builtin]
fn gamepad_axis_value(input: &Input, device: Device, axis: i64) -> f32 {
    device.read(input, |pad| Some(pad.axis_value(Control::axis(axis)?)))
}

/// The direction pad as bits: 1 up, 2 right, 4 down and 8 left.
#[builtin]
fn gamepad_hat_value(input: &Input, device: Device, hat: i32) -> u8 {
    device.read(input, |pad| (hat == 0).then(|| pad.hat()))
}

/// How many of a gamepad's buttons can be asked for by number.
#[builtin]
fn gamepad_button_count(input: &Input, device: Device) -> u8 {
    device.count(input, Control::NUMBERED_BUTTONS)
}

/// How many of a gamepad's axes can be asked for by number.
#[builtin]
fn gamepad_axis_count(input: &Input, device: Device) -> u8 {
    device.count(input, Control::NUMBERED_AXES)
}

/// How many direction pads a gamepad has.
#[builtin]
fn gamepad_hat_count(input: &Input, device: Device) -> u8 {
    device.count(input, 1)
}

/// How far a slot's sticks must move before they count.
#[builtin]
fn gamepad_get_axis_deadzone(input: &Input, device: Device) -> f32 {
    device.read(input, |pad| Some(pad.deadzone))
}

/// Sets how far a slot's sticks must move before they count, from 0 to 1.
#[builtin]
fn gamepad_set_axis_deadzone(input: &mut Input, device: Device, deadzone: f32) {
    device.change(input, |pad| pad.deadzone = share(deadzone));
}

/// How far a slot's triggers must go to be down.
#[builtin]
fn gamepad_get_button_threshold(input: &Input, device: Device) -> f32 {
    device.read(input, |pad| Some(pad.threshold))
}

/// Sets how far a slot's triggers must go to be down, from 0 to 1.
#[builtin]
fn gamepad_set_button_threshold(input: &mut Input, device: Device, threshold: f32) {
    device.change(input, |pad| pad.threshold = share(threshold));
}

/// Runs a gamepad's two motors, each from 0 to 1, until they are set again.
#[builtin]
fn gamepad_set_vibration(input: &mut Input, device: Device, left: f32, right: f32) {
    device.change(input, |pad| pad.request.vibration = Some([left, right].map(share)));
}

/// Colours a gamepad's light.
#[builtin(alias = "gamepad_set_color")]
fn gamepad_set_colour(input: &mut Input, device: Device, colour: u32) {
    let [red, green, blue, _] = colour.to_le_bytes();
    device.change(input, |pad| pad.request.light = Some([red, green, blue]));
}

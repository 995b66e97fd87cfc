//! Gamepads in their numbered slots, all with the standard layout.

use crate::Edge;
use crate::switch::Switch;

/// The place that a gamepad is plugged into, as games number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    pub const COUNT: usize = 12;

    pub fn new(index: usize) -> Option<Slot> {
        (index < Self::COUNT).then_some(Slot(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Slot> {
        (0..Self::COUNT).filter_map(Slot::new)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A button or an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control(u8);

/// The names of the `gp_` constants, in the order of their values.
#[rustfmt::skip]
const CONTROL_NAMES: [&str; 42] = [
    "gp_face1", "gp_face2", "gp_face3", "gp_face4", "gp_shoulderl", "gp_shoulderr", "gp_shoulderlb", "gp_shoulderrb",
    "gp_select", "gp_start", "gp_stickl", "gp_stickr", "gp_padu", "gp_padd", "gp_padl", "gp_padr",
    "gp_axislh", "gp_axislv", "gp_axisrh", "gp_axisrv",
    "gp_axis_acceleration_x", "gp_axis_acceleration_y", "gp_axis_acceleration_z",
    "gp_axis_angular_velocity_x", "gp_axis_angular_velocity_y", "gp_axis_angular_velocity_z",
    "gp_axis_orientation_x", "gp_axis_orientation_y", "gp_axis_orientation_z", "gp_axis_orientation_w",
    "gp_home", "gp_extra1", "gp_extra2", "gp_extra3", "gp_extra4",
    "gp_paddler", "gp_paddlel", "gp_paddlerb", "gp_paddlelb", "gp_touchpadbutton", "gp_extra5", "gp_extra6",
];

impl Control {
    /// The buttons that a game can also reach by counting from 0.
    pub const NUMBERED_BUTTONS: u8 = 16;
    /// The axes that a game can also reach by counting from 0.
    pub const NUMBERED_AXES: u8 = 4;
    /// The value of `gp_face1`.
    const FIRST_CONSTANT: i64 = 0x8001;
    /// Up, right, down and left, in the order of a hat's bits.
    const DIRECTION_PAD: [Control; 4] = [Control(12), Control(15), Control(13), Control(14)];

    pub fn all() -> impl Iterator<Item = Control> {
        (0..CONTROL_NAMES.len() as u8).map(Control)
    }

    /// The control whose constant has this name.
    pub fn named(name: &str) -> Option<Control> {
        Self::all().find(|control| control.name() == name)
    }

    /// The control for a `gp_` constant, or for a button's number.
    pub fn button(number: i64) -> Option<Control> {
        Self::numbered(number, 0, Self::NUMBERED_BUTTONS)
    }

    /// The control for a `gp_` constant, or for an axis's number.
    pub fn axis(number: i64) -> Option<Control> {
        Self::numbered(number, Self::NUMBERED_BUTTONS, Self::NUMBERED_AXES)
    }

    pub fn name(self) -> &'static str {
        CONTROL_NAMES[self.index()]
    }

    pub(crate) fn short_name(self) -> &'static str {
        self.name().trim_start_matches("gp_")
    }

    /// The value of the control's `gp_` constant.
    pub fn constant(self) -> i64 {
        Self::FIRST_CONSTANT + i64::from(self.0)
    }

    fn numbered(number: i64, first: u8, count: u8) -> Option<Control> {
        if (0..i64::from(count)).contains(&number) {
            return Some(Control(first + number as u8));
        }
        let index = u8::try_from(number.checked_sub(Self::FIRST_CONSTANT)?).ok()?;
        (usize::from(index) < CONTROL_NAMES.len()).then_some(Control(index))
    }

    fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GamepadIdentity {
    pub description: String,
    pub guid: String,
    /// How the device's own controls become the standard ones, in SDL's notation.
    pub mapping: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamepadChange {
    Discovered(Slot),
    Lost(Slot),
}

/// What a game wants of the device in a slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GamepadRequest {
    /// The left and right motors, from 0 to 1.
    pub vibration: Option<[f32; 2]>,
    /// Red, green and blue for the pad's light.
    pub light: Option<[u8; 3]>,
    pub mapping: Option<String>,
}

/// One slot. Its settings outlast whatever is plugged into it.
#[derive(Debug)]
pub struct Gamepad {
    /// How far a stick must move before it counts, from 0 to 1.
    pub deadzone: f32,
    /// How far an analogue button must go to be down, from 0 to 1.
    pub threshold: f32,
    /// Waits here until the platform takes it.
    pub request: GamepadRequest,
    identity: Option<GamepadIdentity>,
    values: [f32; CONTROL_NAMES.len()],
    switches: [Switch; CONTROL_NAMES.len()],
}

impl Default for Gamepad {
    fn default() -> Self {
        Self {
            deadzone: 0.15,
            threshold: 0.5,
            request: GamepadRequest::default(),
            identity: None,
            values: [0.0; CONTROL_NAMES.len()],
            switches: [Switch::default(); CONTROL_NAMES.len()],
        }
    }
}

impl Gamepad {
    /// Absent while nothing is plugged in.
    pub fn identity(&self) -> Option<&GamepadIdentity> {
        self.identity.as_ref()
    }

    pub fn is(&self, edge: Edge, control: Control) -> bool {
        self.switches[control.index()].is(edge)
    }

    /// The value as the device gives it.
    pub fn raw_value(&self, control: Control) -> f32 {
        self.values[control.index()]
    }

    /// The value with the dead zone cut out and the rest stretched to fill the range.
    pub fn axis_value(&self, control: Control) -> f32 {
        let value = self.raw_value(control);
        let beyond = value.abs() - self.deadzone;
        if beyond > 0.0 { (beyond / (1.0 - self.deadzone)).copysign(value) } else { 0.0 }
    }

    /// The direction pad as bits: 1 up, 2 right, 4 down, 8 left.
    pub fn hat(&self) -> u8 {
        Control::DIRECTION_PAD.iter().rev().fold(0, |bits, &control| bits << 1 | u8::from(self.is(Edge::Held, control)))
    }

    /// Asks for another mapping of the pad that is plugged in.
    pub fn remap(&mut self, mapping: &str) {
        if let Some(identity) = &mut self.identity {
            mapping.clone_into(&mut identity.mapping);
            self.request.mapping = Some(mapping.into());
        }
    }

    fn set(&mut self, control: Control, value: f32) {
        self.values[control.index()] = value;
        self.switches[control.index()].set(value != 0.0 && value.abs() >= self.threshold);
    }
}

#[derive(Debug, Default)]
pub struct Gamepads {
    slots: [Gamepad; Slot::COUNT],
    coming_changes: Vec<GamepadChange>,
    changes: Vec<GamepadChange>,
}

impl Gamepads {
    pub fn get(&self, slot: Slot) -> &Gamepad {
        &self.slots[slot.index()]
    }

    pub fn get_mut(&mut self, slot: Slot) -> &mut Gamepad {
        &mut self.slots[slot.index()]
    }

    /// The pads that came or went just before this frame. Each causes an Async System event.
    pub fn changes(&self) -> &[GamepadChange] {
        &self.changes
    }

    pub(crate) fn connect(&mut self, slot: Slot, identity: GamepadIdentity) {
        if self.get_mut(slot).identity.replace(identity).is_none() {
            self.coming_changes.push(GamepadChange::Discovered(slot));
        }
    }

    pub(crate) fn disconnect(&mut self, slot: Slot) {
        let pad = self.get_mut(slot);
        Control::all().for_each(|control| pad.set(control, 0.0));
        if pad.identity.take().is_some() {
            self.coming_changes.push(GamepadChange::Lost(slot));
        }
    }

    /// Using a control of an empty slot plugs a pad into it, so that scripted input need not.
    pub(crate) fn set_control(&mut self, slot: Slot, control: Control, value: f32) {
        if self.get(slot).identity.is_none() {
            self.connect(slot, GamepadIdentity::scripted());
        }
        self.get_mut(slot).set(control, value.clamp(-1.0, 1.0));
    }

    pub(crate) fn latch(&mut self) {
        self.changes = std::mem::take(&mut self.coming_changes);
        self.slots.iter_mut().flat_map(|pad| &mut pad.switches).for_each(Switch::latch);
    }
}

impl GamepadIdentity {
    /// The pad of an input file that does not describe its own.
    pub(crate) fn scripted() -> Self {
        Self { description: "Gamepad".into(), ..Self::default() }
    }
}

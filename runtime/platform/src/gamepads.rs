//! Real gamepads, each in the first slot that was free when it was plugged in.

use std::ffi::{CStr, c_char};

use gimlet_input::{Control, GamepadIdentity, Gamepads, InputEvent, Slot};
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::{GameControllerSubsystem, JoystickSubsystem};

/// As a rumble's duration: until it is changed.
const WITHOUT_END: u32 = 0;

pub(crate) struct Devices {
    slots: [Option<GameController>; Slot::COUNT],
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Devices {
    pub fn new(sdl: &sdl2::Sdl) -> Option<Self> {
        // `gp_face1` is the bottom button, whichever letter is printed on it.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        Some(Self {
            slots: Default::default(),
            controllers: sdl.game_controller().ok()?,
            joysticks: sdl.joystick().ok()?,
        })
    }

    pub fn translate(&mut self, event: &Event) -> Option<InputEvent> {
        match *event {
            Event::ControllerDeviceAdded { which, .. } => self.connect(which),
            Event::ControllerDeviceRemoved { which, .. } => {
                let slot = self.slot_of(which)?;
                self.slots[slot.index()] = None;
                Some(InputEvent::GamepadDisconnected { slot })
            }
            Event::ControllerButtonDown { which, button, .. } => self.control(which, button_name(button), 1.0),
            Event::ControllerButtonUp { which, button, .. } => self.control(which, button_name(button), 0.0),
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                self.control(which, axis_name(axis), (f32::from(value) / f32::from(i16::MAX)).max(-1.0))
            }
            _ => None,
        }
    }

    /// A pad without motors or a light refuses those, and that is no fault.
    pub fn carry_out(&mut self, gamepads: &mut Gamepads) {
        for (slot, device) in Slot::all().zip(&mut self.slots) {
            let request = std::mem::take(&mut gamepads.get_mut(slot).request);
            let Some(device) = device else { continue };
            if let Some([left, right]) = request.vibration {
                let strength = |share: f32| (share * f32::from(u16::MAX)) as u16;
                device.set_rumble(strength(left), strength(right), WITHOUT_END).ok();
            }
            if let Some([red, green, blue]) = request.light {
                device.set_led(red, green, blue).ok();
            }
            if let Some(mapping) = request.mapping {
                self.controllers.add_mapping(&mapping).ok();
            }
        }
    }

    fn connect(&mut self, device_index: u32) -> Option<InputEvent> {
        let device = self.controllers.open(device_index).ok()?;
        // SDL may announce a pad twice: once as present at the start, and once as plugged in.
        if self.slot_of(device.instance_id()).is_some() {
            return None;
        }
        let slot = Slot::all().find(|slot| self.slots[slot.index()].is_none())?;
        let guid = self.joysticks.device_guid(device_index).map(|guid| guid.string()).unwrap_or_default();
        let (description, mapping) = name_and_mapping(device_index.cast_signed());
        let identity = GamepadIdentity { description, guid, mapping };
        self.slots[slot.index()] = Some(device);
        Some(InputEvent::GamepadConnected { slot, identity })
    }

    fn control(&self, instance: u32, name: &str, value: f32) -> Option<InputEvent> {
        Some(InputEvent::GamepadControl { slot: self.slot_of(instance)?, control: Control::named(name)?, value })
    }

    fn slot_of(&self, instance: u32) -> Option<Slot> {
        Slot::all().find(|slot| self.slots[slot.index()].as_ref().is_some_and(|pad| pad.instance_id() == instance))
    }
}

/// The `sdl2` crate's own functions for these panic if a pad's name is not UTF-8.
#[allow(unsafe_code)]
fn name_and_mapping(device_index: i32) -> (String, String) {
    // SAFETY: SDL checks the index, and gives null or a C string. The name is SDL's, and the mapping is ours to free.
    unsafe {
        let text = |start: *const c_char| {
            if start.is_null() { String::new() } else { CStr::from_ptr(start).to_string_lossy().into_owned() }
        };
        let name = text(sdl2::sys::SDL_GameControllerNameForIndex(device_index));
        let owned = sdl2::sys::SDL_GameControllerMappingForDeviceIndex(device_index);
        let mapping = text(owned);
        sdl2::sys::SDL_free(owned.cast());
        (name, mapping)
    }
}

fn button_name(button: Button) -> &'static str {
    match button {
        Button::A => "gp_face1",
        Button::B => "gp_face2",
        Button::X => "gp_face3",
        Button::Y => "gp_face4",
        Button::Back => "gp_select",
        Button::Guide => "gp_home",
        Button::Start => "gp_start",
        Button::LeftStick => "gp_stickl",
        Button::RightStick => "gp_stickr",
        Button::LeftShoulder => "gp_shoulderl",
        Button::RightShoulder => "gp_shoulderr",
        Button::DPadUp => "gp_padu",
        Button::DPadDown => "gp_padd",
        Button::DPadLeft => "gp_padl",
        Button::DPadRight => "gp_padr",
        Button::Misc1 => "gp_extra1",
        Button::Paddle1 => "gp_paddler",
        Button::Paddle2 => "gp_paddlel",
        Button::Paddle3 => "gp_paddlerb",
        Button::Paddle4 => "gp_paddlelb",
        Button::Touchpad => "gp_touchpadbutton",
    }
}

fn axis_name(axis: Axis) -> &'static str {
    match axis {
        Axis::LeftX => "gp_axislh",
        Axis::LeftY => "gp_axislv",
        Axis::RightX => "gp_axisrh",
        Axis::RightY => "gp_axisrv",
        Axis::TriggerLeft => "gp_shoulderlb",
        Axis::TriggerRight => "gp_shoulderrb",
    }
}

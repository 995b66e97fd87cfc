//! Plugs one of SDL's virtual gamepads into a real platform. That has to happen inside the process, so GML cannot do it.

// SDL's virtual devices have no safe wrapper.
#![allow(unsafe_code)]

use gimlet_input::{Control, Edge, GamepadChange, Input, Window};
use gimlet_platform::Platform;
use sdl2::hint::{self, Hint};
use sdl2::sys::{self, SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER};

#[test]
fn a_gamepad_is_found_read_and_lost() {
    hint::set_with_priority("SDL_VIDEODRIVER", "offscreen", &Hint::Override);
    hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let mut window = Window::new("Gamepad", [320, 180]);
    let (mut platform, _renderer) = Platform::open(&mut window).unwrap();
    let mut next_frame = |input: &mut Input| {
        platform.poll(&mut window).events.iter().for_each(|event| input.apply(event));
        input.latch();
    };
    let control = |name| Control::named(name).unwrap();
    let mut input = Input::default();
    // Any real pads take their slots first.
    next_frame(&mut input);

    // SAFETY: the platform has started SDL's joystick subsystem, and outlives every use of the device.
    let (index, device) = unsafe {
        let index = sys::SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        (index, sys::SDL_JoystickOpen(index))
    };
    assert!(!device.is_null());
    next_frame(&mut input);
    let slot = match input.gamepads.changes() {
        &[GamepadChange::Discovered(slot)] => slot,
        other => panic!("expected one new pad, got {other:?}"),
    };
    assert_eq!(input.gamepads.get(slot).identity().unwrap().guid.len(), 32);

    // SAFETY: the device is open.
    unsafe {
        sys::SDL_JoystickSetVirtualButton(device, 0, 1);
        sys::SDL_JoystickSetVirtualButton(device, 13, 1);
        sys::SDL_JoystickSetVirtualAxis(device, 0, i16::MIN);
        sys::SDL_JoystickSetVirtualAxis(device, 1, 1000);
        sys::SDL_JoystickSetVirtualAxis(device, 5, i16::MAX);
    }
    next_frame(&mut input);
    let pad = input.gamepads.get(slot);
    assert!(pad.is(Edge::Pressed, control("gp_face1")) && pad.is(Edge::Pressed, control("gp_shoulderrb")));
    assert_eq!(["gp_axislh", "gp_axislv"].map(|axis| pad.axis_value(control(axis))), [-1.0, 0.0]);
    assert_eq!(pad.hat(), 8);

    // SAFETY: the device is not used again.
    unsafe { sys::SDL_JoystickDetachVirtual(index) };
    next_frame(&mut input);
    assert_eq!(input.gamepads.changes(), [GamepadChange::Lost(slot)]);
    assert!(input.gamepads.get(slot).is(Edge::Released, control("gp_face1")));
}

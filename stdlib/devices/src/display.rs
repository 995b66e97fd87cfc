//! The display that the window is on.

use gimlet_input::{Input, Window, WindowRequest};
use gimlet_vm::{Context, Error, builtin, constants, variable};

use crate::window;

gimlet_vm::topic!("Cameras and display");

const LANDSCAPE: i32 = 0;
const PORTRAIT: i32 = 1;
const SLEEP: i32 = 0;
const COUNT_VSYNCS: i32 = 1;

constants! {
    display_landscape = LANDSCAPE,
    display_portrait = PORTRAIT,
    display_landscape_flipped = 2,
    display_portrait_flipped = 3,
    tm_sleep = SLEEP,
    tm_countvsyncs = COUNT_VSYNCS,
    tm_systemtiming = 2,
    tm_countvsyncs_winalt = 3,
}

/// The display's width in pixels.
#[builtin]
fn display_get_width(window: &Window) -> u32 {
    window.display.size[0]
}

/// The display's height in pixels.
#[builtin]
fn display_get_height(window: &Window) -> u32 {
    window.display.size[1]
}

/// How many of the display's pixels go across an inch.
#[builtin]
fn display_get_dpi_x(window: &Window) -> f32 {
    window.display.dots_per_inch[0]
}

/// How many of the display's pixels go down an inch.
#[builtin]
fn display_get_dpi_y(window: &Window) -> f32 {
    window.display.dots_per_inch[1]
}

/// How often the display is refreshed in a second.
#[builtin]
fn display_get_frequency(window: &Window) -> u32 {
    window.display.frequency
}

/// `display_portrait` if the display is higher than it is wide, and otherwise `display_landscape`.
#[builtin]
fn display_get_orientation(window: &Window) -> i32 {
    let [width, height] = window.display.size;
    if height > width { PORTRAIT } else { LANDSCAPE }
}

/// How far the pointer is from the display's left edge.
#[builtin]
fn display_mouse_get_x(input: &Input, window: &Window) -> f64 {
    window.display_pixel_at(input.mouse.position())[0]
}

/// How far the pointer is from the display's top edge.
#[builtin]
fn display_mouse_get_y(input: &Input, window: &Window) -> f64 {
    window.display_pixel_at(input.mouse.position())[1]
}

/// Moves the pointer to a place on the display.
#[builtin]
fn display_mouse_set(input: &mut Input, window: &mut Window, x: i32, y: i32) {
    let ([left, top], zoom) = (window.position(), window.zoom.cast_signed());
    window::window_mouse_set(input, window, x.saturating_sub(left) / zoom, y.saturating_sub(top) / zoom);
}

/// The levels of anti-aliasing that `display_reset` can give, as bits. There are none.
#[variable]
fn display_aa() -> i32 {
    0
}

/// Turns vertical synchronisation on or off.
#[builtin]
fn display_reset(vm: &mut Context, anti_aliasing: i32, vsync: bool) -> i32 {
    if anti_aliasing > 0 {
        vm.warn(|_| Error::new("Gimlet has no anti-aliasing, so `display_reset` only sets vsync"));
    }
    vm.state.get_mut::<Window>().request(WindowRequest::Vsync(vsync));
    0
}

/// Chooses whether frames are timed by sleeping alone, or wait for the display too.
#[builtin]
fn display_set_timing_method(window: &mut Window, method: i32) {
    window.request(WindowRequest::Vsync(method != SLEEP));
}

/// `tm_countvsyncs` if frames wait for the display, and otherwise `tm_sleep`.
#[builtin]
fn display_get_timing_method(window: &Window) -> i32 {
    if window.vsync { COUNT_VSYNCS } else { SLEEP }
}

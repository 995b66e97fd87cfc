//! Where the mouse is in the room, on the GUI and in the window.

use gimlet_input::{Input, Window};
use gimlet_vm::{Context, builtin, variable};
use gimlet_world::frame::{mouse_in, mouse_on_gui};
use gimlet_world::{World, mouse_on_screen, mouse_position};

use super::MOUSE;
use crate::cameras::ViewNumber;

macro_rules! axes {
    ($($axis:literal: $room:ident, $views:ident, $view:ident, $device:ident, $gui:ident;)*) => {$(
        /// Where the mouse is in the room on this axis, or for an instance on a UI layer, where it is on that layer.
        #[variable]
        fn $room(vm: &Context) -> f64 {
            mouse_in(vm, World::of(vm).space_of(vm.scope().this))[$axis]
        }

        /// Gives where the mouse is in the room on this axis, through whichever view it is over.
        #[builtin]
        fn $views(vm: &Context) -> f64 {
            mouse_position(vm)[$axis]
        }

        /// Gives where the mouse is in the room on this axis, through one view.
        #[builtin]
        fn $view(vm: &Context, ViewNumber(view): ViewNumber) -> f64 {
            World::of(vm).point_in_view(view, mouse_on_screen(vm))[$axis].floor()
        }

        /// Gives where a pointing device is in the room, on this axis. The mouse is device 0.
        #[builtin]
        fn $device(vm: &Context, device: i32) -> f64 {
            if device == MOUSE { $room(vm) } else { 0.0 }
        }

        /// Gives where a pointing device is on the GUI, on this axis. The mouse is device 0.
        #[builtin]
        fn $gui(vm: &Context, device: i32) -> f32 {
            if device == MOUSE { mouse_on_gui(vm)[$axis].floor() } else { 0.0 }
        }
    )*};
}

axes! {
    0: mouse_x, window_views_mouse_get_x, window_view_mouse_get_x, device_mouse_x, device_mouse_x_to_gui;
    1: mouse_y, window_views_mouse_get_y, window_view_mouse_get_y, device_mouse_y, device_mouse_y_to_gui;
}

/// How far a pointing device is from the window's left edge.
#[builtin]
fn device_mouse_raw_x(input: &Input, window: &Window, device: i32) -> f64 {
    if device == MOUSE { window.pixel_at(input.mouse.position())[0] } else { 0.0 }
}

/// How far a pointing device is from the window's top edge.
#[builtin]
fn device_mouse_raw_y(input: &Input, window: &Window, device: i32) -> f64 {
    if device == MOUSE { window.pixel_at(input.mouse.position())[1] } else { 0.0 }
}

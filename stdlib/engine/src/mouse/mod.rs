//! Mouse input.

mod buttons;
mod position;

gimlet_vm::topic!("Mouse input");

/// The mouse is device 0. The others would be further fingers on a touch screen, and are never down or away from 0.
const MOUSE: i32 = 0;

//! The world of a running game: instances, events, rooms, layers and cameras, and their work in each frame.
//!
//! It has no window, no GL and no wall clock. [`Game`] loads a project into a VM and runs it a frame at a time. The
//! [`World`] is part of the VM's state, beside the `Graphics`, `Input`, `Window` and `Clock` that it works with.
//!
//! Scripts can do anything to the world, so no borrow of it is held while one runs. Whatever may run a script is a free
//! function that takes the VM, as in [`events`] and [`life`], and whatever cannot is a method.
//!
//! Subsystems that the world does not know of, such as sequences and particles, are called through [`Hooks`].

pub mod cameras;
mod code;
mod collisions;
mod edits;
pub mod events;
pub mod frame;
mod game;
mod hooks;
mod host;
pub mod instances;
pub mod layers;
pub mod life;
pub mod objects;
mod reload;
pub mod rooms;
mod turns;
mod ui;
mod world;

pub use code::Code;
pub use collisions::{CollisionTarget, Collisions, Hit, Placed, Probe, Wanted};
pub use edits::InstanceEdit;
pub use frame::{Broadcast, draw_instance, draw_text_element, mouse_on_screen, mouse_position, show_instance};
pub use game::{Game, Status};
pub use hooks::{Hook, Hooks, UiHooks};
pub use host::{asset_handle, asset_of};
pub use reload::{WorldReload, lacks};
pub use ui::Ui;
pub use world::World;

/// Turns a failure to draw into an error of the running script.
pub fn drawn<T>(outcome: gimlet_graphics::Result<T>) -> gimlet_vm::Result<T> {
    outcome.map_err(|error| gimlet_vm::Error::new(error.to_string()))
}

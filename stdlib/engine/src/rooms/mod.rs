//! Rooms: the current one, and the plans of the others.

mod current;
pub(crate) mod info;
mod plans;

gimlet_vm::topic!("Rooms");

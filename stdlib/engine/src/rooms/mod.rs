//! Rooms: the current one, and the plans of the others.

mod current;
mod plans;

gimlet_vm::topic!("Rooms");

//! Movement and collisions.

mod collisions;
mod lists;
mod moving;
mod queries;

gimlet_vm::topic!("Collisions");

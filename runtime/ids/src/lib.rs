//! The things that scripts know by number.
//!
//! GameMaker numbers them in two ways, and games come to rely on which. An [`IdTable`] gives out the lowest free number,
//! and a [`Registry`] never gives out the same one twice.

mod registry;
mod table;

pub use registry::{Id, Missing, Registry};
pub use table::IdTable;

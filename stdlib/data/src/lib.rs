//! The built-ins that need no screen and no world, one module for each topic of GameMaker's manual.

pub mod structures;
pub mod table;

use gimlet_vm::Library;

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

//! The whole standard library: the built-ins of each crate below this one.

pub mod overlay;
pub mod saved_games;

use gimlet_vm::{Lack, Library};

/// The name of every built-in that GameMaker has, one a line, with a tab and its kind.
const GAMEMAKER_NAMES: &str = include_str!("gamemaker_names.txt");

/// A little more than there are built-ins, old and new.
const ROOM_FOR_NAMES: usize = 6000;

/// Every built-in, and the names of those that Gimlet lacks.
pub fn library() -> Library {
    let mut library = Library::default();
    library.reserve(ROOM_FOR_NAMES);
    gimlet_stdlib_data::declare(&mut library);
    gimlet_stdlib_devices::declare(&mut library);
    gimlet_stdlib_draw::declare(&mut library);
    gimlet_stdlib_engine::declare(&mut library);
    gimlet_stdlib_animation::declare(&mut library);
    gimlet_stdlib_network::declare(&mut library);
    gimlet_stdlib_pathfinding::declare(&mut library);
    #[cfg(feature = "physics")]
    gimlet_stdlib_physics::declare(&mut library);
    #[cfg(feature = "ui")]
    gimlet_stdlib_ui::declare(&mut library);
    library.add_crate(module_path!());
    gimlet_stdlib_obsolete::declare(&mut library);
    for (name, kind) in GAMEMAKER_NAMES.lines().filter_map(|line| line.split_once('\t')) {
        match kind {
            "function" => library.add_known_function(name),
            "constant" => library.add_known_name(name, Lack::Constant),
            _ => library.add_known_name(name, Lack::Variable),
        }
    }
    library
}

//! Joining a game to the prebuilt player of a target.

mod players;
mod server;
mod site;
mod target;
mod windows;

pub use players::{native_player, web_player};
pub use server::serve;
pub use site::Site;
pub use target::Target;
pub use windows::with_resources;

/// The licences of Gimlet and of all that it is built from, which every packed game must carry.
pub const NOTICES: &str = include_str!("../../../NOTICES.txt");

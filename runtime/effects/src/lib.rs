//! The things in a game that move by themselves, as plain simulations that know no scripts and no rooms.

mod constants;
pub mod curve;
mod follower;
pub mod particles;
mod path;
pub mod planning;
mod pose;
pub mod sequences;
mod timeline;

pub use constants::ConstantEnum;
pub use follower::{EndAction, Follower};
pub use path::{Path, PathId, Plan, Waypoint, heading};
pub use pose::{Pose, Shade, transformed};
pub use timeline::{Cursor, Timeline, TimelineId};

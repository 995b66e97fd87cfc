//! Particles, paths, timelines, animation curves and sequences, as plain simulations that know no scripts and no rooms.

mod constants;
pub mod curve;
mod follower;
pub mod particles;
mod path;
mod pose;
pub mod sequences;
mod timeline;

pub use constants::ConstantEnum;
pub use follower::{EndAction, Follower};
pub use path::{Path, PathDefinition, PathId, Waypoint, heading};
pub use pose::{Pose, Shade, transformed};
pub use timeline::{Timeline, TimelineId, TimelineState};

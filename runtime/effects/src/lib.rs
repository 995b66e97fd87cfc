//! The things in a game that move by themselves, as plain simulations that know no scripts and no rooms.

pub mod curve;
mod family;
mod follower;
pub mod particles;
mod path;
pub mod planning;
mod pose;
pub mod sequences;
mod timeline;

pub use family::Family;
pub use follower::{EndAction, Follower};
pub use path::{Path, PathId, Plan, Waypoint, heading};
pub use pose::{Pose, Shade, transformed};
pub use timeline::{Cursor, Timeline, TimelineId};

/// Declares the number of a kind of thing that is kept in a [`Registry`](gimlet_graphics::Registry).
macro_rules! id {
    ($name:ident: $kind:literal) => {
        #[doc = concat!("The number of one ", $kind, ".")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl gimlet_graphics::Id for $name {
            const KIND: &'static str = $kind;

            fn from_index(index: u32) -> Self {
                Self(index)
            }

            fn index(self) -> u32 {
                self.0
            }
        }
    };
}
pub(crate) use id;

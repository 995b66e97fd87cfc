//! GameMaker's collision geometry, with no knowledge of instances, sprites or scripts.
//!
//! A [`Mask`] put in a [`Pose`] is a [`Body`], and so is a cell of a [`TileGrid`]. [`Shape::overlaps`] is the one test
//! of whether something touches a body. A [`SpatialIndex`] or a [`Snapshot`] finds the bodies worth testing, an
//! [`Occupancy`] grid spares most tests against walls, and [`movement`] holds the algorithms that only need to ask what
//! blocks a spot.

mod body;
mod geometry;
mod index;
mod mask;
pub mod movement;
mod occupancy;
mod shape;
mod snapshot;
mod tiles;

pub use body::{Body, Pose, Rules};
pub use geometry::{Point, Rect, sin_cos_degrees};
pub use index::{List, SpatialIndex};
pub use mask::{Bitmap, Mask, MaskKind, PixelBox};
pub use occupancy::{Occupancy, Occupant};
pub use shape::Shape;
pub use snapshot::Snapshot;
pub use tiles::{TileGrid, TileShape, WholePixelGrid};

//! Motion planning: finding a way round obstacles.

mod grid;
mod steering;

pub use self::grid::{Cell, Grid, GridId};
pub use self::steering::{Journey, Steering, Walker};

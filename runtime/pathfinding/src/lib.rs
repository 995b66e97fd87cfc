//! Finding a way round obstacles, which GameMaker calls motion planning: by searching a [`Grid`], or by [`Steering`].

mod grid;
mod steering;

pub use self::grid::{Cell, Grid};
pub use self::steering::{Agent, Navigator, Steering};

//! Trees of flex panels, laid out by taffy with the defaults of Yoga, which GameMaker uses.

mod layout;
mod style;
mod tree;

pub use layout::{Constraint, Layout, Pass};
pub use tree::{Forest, Node, NodeId, TreeError};

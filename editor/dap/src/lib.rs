//! The debug adapter: the Debug Adapter Protocol over a [`Session`](gimlet_session::Session).
//!
//! It has no loop of its own. A front end waits for a [`Launch`], builds the session for debugging, attaches the
//! [`Adapter`] and plays the game as usual. The VM then calls the adapter before each statement, at errors and between
//! frames, and the game is stopped for as long as such a call does not return.

mod adapter;
mod breakpoints;
mod client;
mod evaluation;
mod stop;
mod variables;

pub use adapter::{Adapter, FrontEnd, Launch};
pub use client::{Client, OutputKind};

//! Running bytecode. `dispatch` is the loop, and holds only what is quick; the other modules are its slow paths.
#![allow(unsafe_code)]

mod access;
mod arithmetic;
mod call;
mod debug;
mod dispatch;
mod entry;
mod index;
mod intrinsics;
mod stack;
mod statistics;
#[cfg_attr(not(feature = "jit"), path = "no_tier.rs")]
mod tier;
mod unwind;
mod watchdog;
mod with;

pub(crate) use arithmetic::truncate;
pub use debug::{CallFrame, Debugger};
pub use entry::Callback;
pub use stack::Scope;
pub(crate) use stack::{Frame, Stack};
pub use statistics::TierStatistics;
pub(crate) use tier::Tier;
pub(crate) use watchdog::Watchdog;

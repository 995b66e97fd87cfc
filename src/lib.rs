//! A fast GameMaker-style scripting runtime.

#![deny(missing_docs)]

// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod session;

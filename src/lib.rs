//! Gimlet runs GML, the language of GameMaker, inside a Rust program: as scripts for game logic and mods, or as a whole
//! game that the program steps.
//!
//! ```
//! fn main() -> gimlet::Result<()> {
//!     let engine = gimlet::Engine::new();
//!     engine.register("greet", |name: String| format!("Hello, {name}!"))?;
//!     engine.run(r#"show_debug_message(greet("world"));"#)
//! }
//! ```
//!
//! | To | See |
//! |---|---|
//! | Run code, call its functions, and give it the host's | [`Engine`], [`Script`], [`HostFunction`] |
//! | Pass and hold values | [`FromGml`], [`IntoGml`], [`Value`], [`Serde`] |
//! | Give scripts a Rust type with fields and methods | [`HostType`], [`Object`] |
//! | Capture output, grant a folder and set limits | [`Builder`], [`Limits`] |
//! | Step a game with the host's input | [`Game`] |
//! | Report what went wrong | [`Error`] |
//!
//! # Features
//!
//! All are on by default. A program that embeds Gimlet sets `default-features = false`, and adds those that it wants.
//!
//! - `jit` compiles hot functions to machine code, with Cranelift.
//! - `archives` has GML's `zip_` functions.
//! - `cli` is the `gimlet` command. Only it links SDL2 and OpenGL.

#![deny(missing_docs)]

mod api;
// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use api::{
    Arguments, Array, Builder, Engine, Error, ErrorKind, FromGml, Function, Game, Handle, HostFunction, HostMethod,
    HostType, IntoGml, Limits, Location, Members, Object, Rest, Result, Script, Serde, StackFrame, Status, Struct,
    Value,
};

/// Tests the listings in the documentation.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/embedding.md"))]
struct Guides;

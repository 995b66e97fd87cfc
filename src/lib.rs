//! Gimlet runs GML, the language of GameMaker, inside a Rust program: as scripts for game logic and mods, or as a whole
//! game that the program steps, shows and plays.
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
//! | Show it in the host's window, or read its pixels | [`Renderer`], [`Game::draw`], [`Game::pixels`] |
//! | Play its sound | [`Game::mixer`] |
//! | Put changed files into it as it runs | [`Game::reload`] |
//! | Report what went wrong | [`Error`] |
//!
//! # Features
//!
//! All are on by default. A program that embeds Gimlet sets `default-features = false`, and adds those that it wants.
//!
//! - `jit` compiles hot functions to machine code, with Cranelift.
//! - `archives` has GML's `zip_` functions.
//! - `opengl` lets a game draw in the host's GL context.
//! - `offscreen` lets a game draw with no window, through EGL. Like `opengl`, it finds its functions at run time.
//! - `cli` is the `gimlet` command. Only it links SDL2.

#![deny(missing_docs)]

mod api;
// The binary's way in, and no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use api::{
    Arguments, Array, Builder, Engine, Error, ErrorKind, FromGml, Function, Game, Handle, HostFunction, HostMethod,
    HostType, IntoGml, Limits, Location, Members, Mixer, Object, Pixels, Reload, Renderer, Rest, Result, Script, Serde,
    StackFrame, Status, Struct, Value, Viewport,
};

/// Tests the listings in the documentation, one of which needs EGL.
#[cfg(all(doctest, feature = "offscreen", target_os = "linux"))]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/embedding.md"))]
struct Guides;

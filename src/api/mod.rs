//! The API for programs that embed Gimlet.
//!
//! The VM's own values are bare pointers that nothing keeps alive. They are used only inside `Engine::with`, and all that
//! the host sees is either a copy or a `Held`, which is rooted and knows its engine.

mod builder;
mod callback;
mod convert;
mod engine;
mod error;
mod game;
mod held;
mod host_type;
mod limits;
mod object;
mod output;
mod picture;
mod references;
mod reload;
mod renderer;
mod sandbox;
mod script;
mod serde;
mod signature;
mod sound;
mod value;

pub use self::serde::Serde;
pub use builder::Builder;
pub use convert::{FromGml, IntoGml};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Location, Result, StackFrame};
pub use game::{Game, Status};
pub use host_type::{HostType, Members};
pub use limits::Limits;
pub use object::Object;
pub use picture::{Pixels, Viewport};
pub use references::{Array, Function, Struct};
pub use reload::Reload;
pub use renderer::Renderer;
pub use script::Script;
pub use signature::{Arguments, HostFunction, HostMethod, Rest};
pub use sound::Mixer;
pub use value::{Handle, Value};

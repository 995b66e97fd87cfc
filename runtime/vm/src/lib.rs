//! Gimlet's virtual machine. It knows no rooms: instances reach it through a [`Host`], and everything else through
//! built-ins.
//!
//! # Declaring built-ins
//!
//! A built-in is a plain function with an attribute. Its first paragraph of documentation is its line of help, and its
//! signature gives its arity, its conversions and its error messages.
//!
//! ```ignore
//! /// Draws a line of text.
//! #[builtin(alias = "draw_string")]
//! fn draw_text(graphics: &mut Graphics, x: f32, y: f32, text: &str, scale: Option<f32>) -> Result<()> { ... }
//!
//! /// The instance's speed, in pixels a frame.
//! #[variable]
//! fn speed(world: &World, this: This) -> Result<f32> { ... }
//!
//! #[setter(speed)]
//! fn set_speed(world: &mut World, this: This, value: f32) -> Result<()> { ... }
//!
//! constants! { vk_left = 37, bm_add = BlendMode::Add as i32 }
//! ```
//!
//! | Parameter | Receives |
//! |---|---|
//! | `&Heap`, `&mut Heap` | The heap, to make or change strings, arrays and structs. |
//! | `&T` or `&mut T`, for a type that no other row has | The `T` in [`Vm::state`]. There may be several. |
//! | `&Context`, `&mut Context` | In place of those two rows: the heap, all the state, and [`warn`](Context::warn). |
//! | `&mut Vm` | In place of a [`Context`], only to run scripts. A variable's reader cannot take it. |
//! | [`This`] | The caller's `self`. It makes a variable an instance's, and is then the instance in question. |
//! | An [`Argument`] type | The next argument. In a variable or its setter, `index: usize` makes it an array. |
//! | `Option<T>` | An argument that may be left out or be `undefined`. |
//! | `&[Value]` | The remaining arguments. |
//!
//! The result is any [`IntoValue`] type, or a [`Result`] of one. The VM adds the built-in's name and the place of the
//! call to an error. Options: `name = "typeof"` where Rust cannot spell the name, any number of `alias = "..."`,
//! `needs(game, files)` for what it needs beyond its module, and `absent` for a call to a service that is not there,
//! which fails as it would in GameMaker and is not listed.
//!
//! A new kind of argument implements [`FromValue`], which is given a [`Context`]. Only a conversion that can run a
//! script implements [`Argument`] itself, as `&str` does: the text of a struct comes from its `toString`. All arguments
//! are converted before the function starts. [`record!`] and [`fields!`] convert between GML's structs and Rust's.
//!
//! # Topics, needs and effects
//!
//! A module names its topic in the manual with [`topic!`], which heads its built-ins in the reference. It lists what they
//! need from the host with [`needs!`], which decides what a script may call when there is no game. Both hold for the
//! modules inside it.
//!
//! Each [`Entry`] of the [`Library`] has those, its parameters' names and types, and an [`EffectClass`]. The class is the
//! highest that its parameters allow:
//!
//! | Class | Allowed by |
//! |---|---|
//! | Pure | Numbers, truth values and handles |
//! | Reads state | `&Context`, `&Heap`, `&T`, [`This`], or a [`Value`] |
//! | Changes state | `&mut Context`, `&mut Heap`, `&mut T`, an [`Array`], or a conversion that may warn |
//! | Runs scripts | `&mut Vm`, or a conversion that can run a script |
//!
//! # Limits
//!
//! Before a built-in makes anything whose size a script chose, it calls [`Heap::check_size`]. State that scripts can
//! add to has a [`Gauge`]. A loop that can run for longer than it takes to pass over its arguments once calls
//! [`Heap::check_time`], and a recursion goes through [`recurse`].
//!
//! # Speed
//!
//! Native code calls each built-in, and each variable's reader, through an entry that its declaration makes. Mark a
//! short function `#[inline]` to have it inlined there. Up to four arguments are passed in machine registers, unless it
//! takes `&mut Vm`. A function from `f64`s alone to an `f64` or a `bool` is given them unboxed. One that calls a script
//! for each of many values does so through [`Vm::with_callback`]. The option `borrows_arrays` promises that a built-in
//! neither keeps, changes nor returns an array that it is given, so a short literal need not be allocated for it.
//!
//! Native code reads bounding boxes, tile maps and grids of obstacles in place, once a built-in has lent them: see
//! [`State::lend_extent`] and its kin.
//!
//! # How long values live
//!
//! Collection happens only while a script runs, so a built-in that does not take `&mut Vm` need not think about it. One
//! that does run scripts can rely on its arguments, on all that it has made, and on what its calls returned. A value
//! that it merely read out of an array or a struct may be taken out by the script and collected, so it must first
//! [`Heap::pin`] the value or take an [`Array::snapshot`]. Host state holds values through [`Root`]s, and host code that
//! is not a built-in runs inside [`Vm::scoped`]. No value may be used with another VM, or after its own is dropped.

mod code;
mod compare;
mod convert;
mod describe;
mod error;
mod heap;
mod host;
mod interpreter;
mod limits;
mod loans;
mod members;
mod native;
mod output;
mod panic;
mod prefetch;
mod profiler;
mod shared;
mod state;
mod text;
mod time;
mod value;
mod vm;

pub use gimlet_bytecode::{Arity, Constant, FunctionId, Handle, HandleKind, Lack, Name, NativeId};
pub use gimlet_vm_macros::{builtin, setter, variable};

pub use code::FunctionInfo;
pub use convert::{number_prefix, parse_number};
pub use error::{Error, ErrorKind, ErrorObserver, Result, TraceLine};
pub use heap::{
    Array, Bytes, Callee, Collector, Cursor, Gauge, Heap, HeapStatistics, HolderCache, Map, Method, Registration, Root,
    Str, Struct,
};
pub use host::{Host, Target};
pub use interpreter::{CallFrame, Callback, Debugger, Scope, TierStatistics};
pub use limits::{Limits, recurse};
pub use loans::{CellGrid, Extent, LargeGrid, Obstacles};
pub use native::{
    Argument, Callable, Class, ClassId, Closure, Context, EffectClass, Entry, EntryKind, Field, Fields, FromValue,
    IntoValue, Library, MemberRules, Needs, Parameter, ParameterType, Parameters, Presence, Record, RecordField, This,
};
pub use output::Output;
pub use panic::{InternalPanic, panic_message};
pub use prefetch::prefetch;
pub use profiler::{Profile, Times};
pub use shared::SharedVm;
pub use state::{State, StateSet};
pub use text::write_real;
pub use time::{CoarseClock, SystemTime, TimeSource};
pub use value::{Unpacked, Value};
pub use vm::{Jit, Settings, Vm};

/// What the declaring macros expand to.
#[doc(hidden)]
pub mod declare {
    pub use inventory::submit;

    pub use crate::native::declaration::*;
}

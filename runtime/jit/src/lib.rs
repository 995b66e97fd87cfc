//! The native tier: one function's bytecode to machine code.
//!
//! Native code uses the interpreter's own frames, so either tier can take over from the other at any instruction.
//! Each instruction becomes its common case, behind guards. What happens when a guard fails depends on what the
//! interpreter saw there:
//!
//! - At a [`Site`] that has only met the common case, native code *exits*, or deoptimises: it saves its place and returns
//!   [`layout::EXIT`], as do its native callers, and the interpreter carries on. Code after such a guard may rely on it.
//! - At any other, it has the interpreter run that one instruction, and goes on. Instructions that have no common case
//!   worth translating always do that.
//!
//! The interpreter is therefore the only definition of what is rare, and of every error. The frames of [`Inlined`] calls
//! are written out before anything can look at the stack. This crate knows the VM only as the offsets and addresses of
//! [`layout`] and [`Abi`].

mod backend;
mod body;
mod budget;
mod job;
pub mod layout;
mod liveness;
mod translate;

pub use backend::{Backend, CompileError};
pub use budget::{MOST_INSTRUCTIONS, MOST_REGISTERS};
pub use job::{
    Adoption, BoxEdge, Convention, DirectCall, Dispatch, Function, Inlined, Job, LentVariable, NumericCall, Primitive,
    Site,
};
pub use layout::Abi;
pub use liveness::kept_for_reports;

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
//! The interpreter is therefore the only definition of what is rare, and of every error. This crate knows the VM only
//! as the offsets and addresses of [`layout`] and [`Abi`].

mod backend;
mod budget;
pub mod layout;
mod liveness;
mod translate;

use gimlet_bytecode::{Handler, Instruction, VariableId};

pub use backend::{Backend, CompileError};
pub use budget::{MOST_INSTRUCTIONS, MOST_REGISTERS};
pub use layout::Abi;

/// A copy of a linked function, with its inline caches as they are now.
pub struct Job {
    pub code: Vec<Instruction>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    /// Where the interpreter's own copy of the code is.
    pub address: usize,
    pub parameters: u16,
    pub registers: u16,
    pub handlers: Vec<Handler>,
}

/// What the interpreter has seen at one instruction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site {
    /// It has met something other than its common case.
    pub is_varied: bool,
    /// If the cached member is its shape's last, the shape that storing it may start from.
    pub shape_before: Option<u32>,
    /// The built-in variable that its member's name means on an instance.
    pub variable: Option<VariableId>,
    /// The address of a function that runs no script and changes no struct, and gives the result or `EXIT`. For a call
    /// it takes `(vm, self's cell, two arguments as floats, a third)`, and for reading a built-in variable
    /// `(vm, holder's cell)`.
    pub shortcut: Option<usize>,
}

//! What passes between the compiler and the VM.
//!
//! The VM describes its built-ins as an [`Environment`], and the compiler answers with a [`Program`]. Neither crate
//! depends on the other.

mod disassemble;
mod environment;
mod handle;
mod instruction;
mod operand;
mod program;
mod unit;
mod verify;

pub use disassemble::Disassembly;
pub use environment::{Arity, Environment, Lack, Predefined, VariableInfo, VariableScope};
pub use handle::{Handle, HandleKind};
pub use instruction::{Instruction, shift_left, shift_right};
pub use operand::*;
pub use program::{Constant, Function, FunctionKind, Handler, Local, Program};
pub use unit::{Unit, UnitKind};
pub use verify::{InvalidBytecode, verify};

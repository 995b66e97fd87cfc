//! The compiler's output.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gimlet_diagnostics::Span;

use crate::{FunctionId, Handle, Instruction, Register};

/// Functions, and the tables that their instructions index.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub functions: Vec<Function>,
    pub names: Vec<String>,
    pub constants: Vec<Constant>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub id: FunctionId,
    /// What a stack trace calls it.
    pub name: String,
    pub kind: FunctionKind,
    pub is_constructor: bool,
    /// The name of the constructor that it inherits from.
    pub parent: Option<String>,
    pub parameters: u16,
    /// The size of the frame.
    pub registers: u16,
    pub code: Vec<Instruction>,
    /// The source of each instruction.
    pub spans: Vec<Span>,
    /// The `try` blocks, innermost first.
    pub handlers: Vec<Handler>,
    /// In the order of their registers.
    pub locals: Vec<Local>,
}

/// The name of a parameter or a local variable, for debuggers and reports.
#[derive(Clone, Debug)]
pub struct Local {
    pub name: Arc<str>,
    pub register: Register,
    pub is_parameter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    /// The top level of a script, an event, or other code that the host runs.
    Unit,
    /// Declared at the top level of a script, and so callable by name from anywhere.
    Global,
    /// Any other function.
    Method,
}

/// An error among the instructions of `covers` puts its value in `exception` and goes on at `target`.
#[derive(Clone, Debug)]
pub struct Handler {
    pub covers: Range<u32>,
    pub target: u32,
    pub exception: Register,
}

/// A value that is known before the program runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Undefined,
    Bool(bool),
    Real(f64),
    Int64(i64),
    Pointer(i64),
    String(Cow<'static, str>),
    Handle(Handle),
    /// The struct that holds the global variables.
    Global,
}

macro_rules! constants_from {
    ($($type:ty => $make:expr,)*) => {$(
        impl From<$type> for Constant {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

constants_from! {
    bool => Self::Bool,
    f64 => Self::Real,
    i32 => |number| Self::Real(f64::from(number)),
    u32 => |number| Self::Real(f64::from(number)),
    u8 => |number| Self::Real(f64::from(number)),
    &'static str => |text| Self::String(Cow::Borrowed(text)),
    String => |text| Self::String(Cow::Owned(text)),
    Handle => Self::Handle,
}

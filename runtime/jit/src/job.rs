//! What the VM asks to have compiled: a copy of the bytecode, and what the interpreter has seen it do.

use gimlet_bytecode::{FunctionId, Handler, Instruction, Register, VariableId};

pub struct Job {
    pub function: Function,
    /// The VM's count of times that an inlined function has been replaced. Inlined code runs only while it is the same.
    pub generation: u32,
    /// Calling a method leaves `other` alone.
    pub legacy_other: bool,
}

/// A copy of a linked function, with its inline caches as they are now.
pub struct Function {
    pub id: FunctionId,
    pub code: Vec<Instruction>,
    /// One for each instruction.
    pub sites: Vec<Site>,
    /// Where the interpreter's own copy of the code is.
    pub address: usize,
    pub parameters: u16,
    pub registers: u16,
    pub handlers: Vec<Handler>,
}

impl Function {
    /// An inlined function has no safe point, no `catch`, and one `self` throughout.
    pub fn can_be_inlined(&self) -> bool {
        use Instruction::*;
        let needs_own_frame = |instruction: &Instruction| {
            instruction.is_loop()
                || instruction.run().is_some_and(|(first, _)| first < Register::FIRST_PARAMETER)
                || matches!(instruction, WithStart { .. } | SaveScope { .. } | RestoreScope { .. })
                || matches!(instruction, CollectExtras { .. } | GetArgument { .. } | SetArgument { .. })
        };
        self.handlers.is_empty() && !self.code.iter().any(needs_own_frame)
    }
}

/// What is known of one instruction.
#[derive(Default)]
pub struct Site {
    /// It has met something that the other fields do not describe, or a guard has failed here.
    pub is_varied: bool,
    /// It has met an int64 or a bool in place of a real, or an id in place of a struct.
    pub has_converted: bool,
    /// It has done arithmetic on two int64s, which gives an int64.
    pub has_int64_pair: bool,
    /// If the cached member is its shape's last, the shape that storing it may start from.
    pub shape_before: Option<u32>,
    /// The built-in variable that its member's name means on an instance.
    pub variable: Option<VariableId>,
    /// The address of a function that runs no script and changes no struct, and gives the result or `EXIT`. For a call
    /// it takes `(vm, self's cell, two arguments as floats, a third)`, and for reading a built-in variable
    /// `(vm, holder's cell)`.
    pub shortcut: Option<usize>,
    pub direct: Option<DirectCall>,
    pub primitive: Option<Primitive>,
    pub inlined: Option<Box<Inlined>>,
}

/// A built-in that never collects garbage, so its arguments need not be in the frame.
#[derive(Clone, Copy)]
pub struct DirectCall {
    /// It takes the VM, [`DIRECT_ARGUMENTS`](crate::layout::DIRECT_ARGUMENTS) values and how many of them were given.
    /// It gives the result or `EXIT`.
    pub address: usize,
    /// It changes no struct and runs no script, even to convert an argument.
    pub only_reads: bool,
}

/// A built-in whose common case is done in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    IsUndefined,
    IsReal,
    IsString,
    IsArray,
    IsMethod,
    Lerp,
    Sqr,
    Ord,
    StringLength,
    ArrayPush,
}

impl Primitive {
    /// The one that stands for a call of this built-in with this many arguments.
    pub fn of(name: &str, arguments: u16) -> Option<Self> {
        Some(match (name, arguments) {
            ("is_undefined", 1) => Self::IsUndefined,
            ("is_real", 1) => Self::IsReal,
            ("is_string", 1) => Self::IsString,
            ("is_array", 1) => Self::IsArray,
            ("is_method", 1) => Self::IsMethod,
            ("lerp", 3) => Self::Lerp,
            ("sqr", 1) => Self::Sqr,
            ("ord", 1) => Self::Ord,
            ("string_length", 1) => Self::StringLength,
            ("array_push", 2) => Self::ArrayPush,
            _ => return None,
        })
    }
}

/// The only function that a call has reached, to be compiled in its place.
pub struct Inlined {
    pub function: Function,
    pub dispatch: Dispatch,
}

/// How a call finds its function, and so what must be guarded.
pub enum Dispatch {
    /// The instruction names it.
    Named,
    /// A register holds a method.
    Value { is_bound: bool },
    /// A member of a struct of this shape holds a method.
    Member {
        is_bound: bool,
        shape: u32,
        /// The cell and the shape of each struct in the static chain, up to the one that has the member.
        statics: Vec<(usize, u32)>,
        slot: u32,
    },
    /// `new`, which makes a struct of this shape with room for this many members.
    Constructor { shape: u32, members: u16 },
}

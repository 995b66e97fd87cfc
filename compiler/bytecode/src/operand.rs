//! The operands of instructions. Each kind of index is a type of its own.

use crate::{Handle, HandleKind};

/// A slot in the running function's frame.
///
/// A frame starts with two words of the VM's own, then `self`, `other`, the parameters, the local variables and the
/// temporaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Register(pub u16);

impl Register {
    pub const SELF: Self = Self(2);
    pub const OTHER: Self = Self(3);
    pub const FIRST_PARAMETER: Self = Self(4);
    /// The most registers in a frame. Staying below 0xFFF9 lets the VM keep sizes in a word that reads as a number.
    pub const LIMIT: u16 = 0xFF00;
    /// How many registers a `with` statement keeps its state in.
    pub const WITH_STATE: u16 = 4;

    #[inline]
    pub const fn plus(self, count: u16) -> Self {
        Self(self.0.saturating_add(count))
    }
}

/// A distance in instructions, from the instruction that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Offset(pub i32);

/// An index into [`Program::constants`](crate::Program::constants). Linking replaces it with the value itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Immediate(pub u64);

/// An index into [`Program::names`](crate::Program::names). Linking replaces it with the VM's own id of the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Name(pub u32);

/// A script function, event or other unit of code. It stays the same when the code is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct FunctionId(pub u32);

impl FunctionId {
    /// GML numbers script functions from here, and built-in ones below.
    pub const FIRST_NUMBER: u32 = 100_000;

    pub const fn handle(self) -> Handle {
        HandleKind::Script.handle((self.0 + Self::FIRST_NUMBER) as i32)
    }
}

/// How a value that is called holds its function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalleeForm {
    Handle,
    Method,
    BoundMethod,
}

/// A built-in function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct NativeId(pub u32);

/// A built-in variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct VariableId(pub u32);

/// Half of an inline cache: where the member was last found. The compiler leaves it zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct CachedSlot(pub u16);

/// The other half: the shape that it was found in. No struct has shape zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct CachedShape(pub u32);

/// `x` or `y`. The discriminant is the slot that an instance keeps it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Axis {
    X = 0,
    Y = 1,
}

/// An operand of any type, for code that treats all instructions alike.
#[derive(Debug)]
pub enum Operand<'a> {
    Register(&'a mut Register),
    Offset(&'a mut Offset),
    Immediate(&'a mut Immediate),
    Name(&'a mut Name),
    Function(&'a mut FunctionId),
    Native(&'a mut NativeId),
    Variable(&'a mut VariableId),
    CachedSlot(&'a mut CachedSlot),
    CachedShape(&'a mut CachedShape),
    Axis(&'a mut Axis),
    Number(&'a mut f64),
    Step(&'a mut i32),
    Count(&'a mut u16),
    Position(&'a mut u32),
    Flag(&'a mut bool),
}

macro_rules! operands {
    ($($variant:ident($type:ty),)*) => {$(
        impl<'a> From<&'a mut $type> for Operand<'a> {
            fn from(operand: &'a mut $type) -> Self {
                Self::$variant(operand)
            }
        }
    )*};
}

operands! {
    Register(Register), Offset(Offset), Immediate(Immediate), Name(Name), Function(FunctionId), Native(NativeId),
    Variable(VariableId), CachedSlot(CachedSlot), CachedShape(CachedShape), Axis(Axis), Number(f64), Step(i32),
    Count(u16), Position(u32), Flag(bool),
}

//! The instruction set. Each instruction is declared once, here; linking, verifying and printing follow from that.
//!
//! An instruction takes 16 bytes, which leaves room for a constant or an inline cache inside it, so the interpreter
//! follows no pointer but the one to its code and the one to its frame. Fields are laid out in the order written.
//!
//! Only the instructions under "Loops" may jump backwards. They and calls are the safe points, where the collector and
//! the watchdog run.

use crate::operand::*;

macro_rules! instructions {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* },)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(u8)]
        pub enum Instruction {
            $($(#[$doc])* $name { $($field: $type),* },)*
        }

        impl Instruction {
            pub fn mnemonic(&self) -> &'static str {
                match self { $(Self::$name { .. } => stringify!($name),)* }
            }

            /// Visits each operand with its field's name.
            #[inline]
            pub fn for_each_operand(&mut self, mut visit: impl FnMut(&'static str, Operand<'_>)) {
                match self {
                    $(Self::$name { $($field),* } => { $(visit(stringify!($field), $field.into());)* })*
                }
            }
        }
    };
}

const _: () = assert!(size_of::<Instruction>() == 16);

instructions! {
    // Registers

    Move { dst: Register, src: Register },
    Load { dst: Register, value: Immediate },
    /// Marks a local variable as having no value yet.
    LoadUnset { dst: Register },
    /// Fails if the local variable `name` has no value yet.
    CheckSet { src: Register, name: Name },

    // Arithmetic. Where an instruction is `swapped`, the number was the left operand in the source.

    Add { dst: Register, left: Register, right: Register },
    Subtract { dst: Register, left: Register, right: Register },
    Multiply { dst: Register, left: Register, right: Register },
    Divide { dst: Register, left: Register, right: Register },
    /// GML's `div`.
    Quotient { dst: Register, left: Register, right: Register },
    Modulo { dst: Register, left: Register, right: Register },
    AddNumber { swapped: bool, dst: Register, left: Register, number: f64 },
    SubtractNumber { dst: Register, left: Register, number: f64 },
    MultiplyNumber { swapped: bool, dst: Register, left: Register, number: f64 },
    DivideNumber { dst: Register, left: Register, number: f64 },
    ModuloNumber { dst: Register, left: Register, number: f64 },
    Negate { dst: Register, src: Register },
    BitAnd { dst: Register, left: Register, right: Register },
    BitOr { dst: Register, left: Register, right: Register },
    BitXor { dst: Register, left: Register, right: Register },
    ShiftLeft { dst: Register, left: Register, right: Register },
    ShiftRight { dst: Register, left: Register, right: Register },
    BitAndNumber { dst: Register, left: Register, mask: u32 },
    ShiftLeftNumber { dst: Register, left: Register, by: u32 },
    ShiftRightNumber { dst: Register, left: Register, by: u32 },
    BitNot { dst: Register, src: Register },
    /// Joins the text of `count` values: a template string.
    Join { dst: Register, first: Register, count: u16 },

    // The hottest built-ins. Each calls `native` for any argument that it does not handle itself.

    Abs { dst: Register, src: Register, native: NativeId },
    Sign { dst: Register, src: Register, native: NativeId },
    Floor { dst: Register, src: Register, native: NativeId },
    Ceil { dst: Register, src: Register, native: NativeId },
    Round { dst: Register, src: Register, native: NativeId },
    Sqrt { dst: Register, src: Register, native: NativeId },
    Min { dst: Register, left: Register, right: Register, native: NativeId },
    Max { dst: Register, left: Register, right: Register, native: NativeId },
    Clamp { dst: Register, src: Register, low: Register, high: Register, native: NativeId },
    ArrayLength { dst: Register, src: Register, native: NativeId },
    StringCharAt { dst: Register, string: Register, index: Register, native: NativeId },

    // The accessors of lists, grids and maps. They stand for built-ins in the same way.

    ListSize { dst: Register, src: Register, native: NativeId },
    GetListItem { dst: Register, list: Register, index: Register, native: NativeId },
    SetListItem { list: Register, index: Register, src: Register, native: NativeId },
    GetGridCell { dst: Register, grid: Register, x: Register, y: Register, native: NativeId },
    SetGridCell { grid: Register, x: Register, y: Register, src: Register, native: NativeId },
    GetMapValue { dst: Register, map: Register, key: Register, native: NativeId },
    SetMapValue { map: Register, key: Register, src: Register, native: NativeId },

    // Branches. Each jumps if its test gives `when`. Numbers compare within GML's epsilon.

    Jump { offset: Offset },
    JumpIf { when: bool, src: Register, offset: Offset },
    /// Tests for `undefined` or `pointer_null`.
    JumpIfNullish { when: bool, src: Register, offset: Offset },
    JumpIfEqual { when: bool, left: Register, right: Register, offset: Offset },
    JumpIfLess { when: bool, left: Register, right: Register, offset: Offset },
    JumpIfAtMost { when: bool, left: Register, right: Register, offset: Offset },
    /// Compares with a string or `undefined`.
    JumpIfEqualConstant { when: bool, left: Register, offset: Offset, value: Immediate },
    JumpIfEqualNumber { when: bool, left: Register, offset: Offset, number: f64 },
    JumpIfLessNumber { when: bool, left: Register, offset: Offset, number: f64 },
    JumpIfAtMostNumber { when: bool, left: Register, offset: Offset, number: f64 },
    JumpIfGreaterNumber { when: bool, left: Register, offset: Offset, number: f64 },
    JumpIfAtLeastNumber { when: bool, left: Register, offset: Offset, number: f64 },
    /// Is followed by `count` jumps, for the whole numbers from `low`. Any other value goes on after them.
    Switch { src: Register, count: u16, low: i32 },

    // Loops

    Loop { offset: Offset },
    LoopIfLess { or_equal: bool, left: Register, right: Register, offset: Offset },
    /// Adds `step` to the counter, then loops while it is below the limit.
    StepIfLess { or_equal: bool, counter: Register, limit: Register, offset: Offset, step: i32 },
    /// Counts down, and loops while the counter is above zero.
    RepeatNext { counter: Register, offset: Offset },
    /// Makes the next instance of a `with` the `self` and loops, if there is one.
    WithNext { state: Register, offset: Offset },

    // Entering and leaving loops

    /// Makes the counter a whole number, and jumps if it is not above zero.
    RepeatStart { counter: Register, offset: Offset },
    /// Saves `self` and `other` from `state` on, and enters the first instance of `target`. Jumps if there is none.
    WithStart { state: Register, target: Register, offset: Offset },
    /// Copies `self` and `other` to two registers.
    SaveScope { state: Register },
    RestoreScope { state: Register },

    // Members of structs and instances

    NewStruct { dst: Register, capacity: u16 },
    GetSelf { dst: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    GetGlobal { dst: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    GetMember { dst: Register, object: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    SetSelf { src: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    SetGlobal { src: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    SetMember { object: Register, src: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    /// Sets `x` or `y`, which moves an instance and is a plain member of a struct.
    SetCoordinate { axis: Axis, object: Register, src: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    /// `object[$ key]`.
    GetKey { dst: Register, object: Register, key: Register },
    /// `object[$ "name"]`.
    GetNamedKey { dst: Register, object: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    SetKey { object: Register, key: Register, src: Register },
    /// Reads a global built-in variable.
    GetVariable { dst: Register, variable: VariableId },
    SetVariable { src: Register, variable: VariableId },
    /// Reads an element of a built-in array, such as `alarm[0]`.
    GetVariableAt { dst: Register, object: Register, index: Register, variable: VariableId },
    SetVariableAt { object: Register, index: Register, src: Register, variable: VariableId },

    // Arrays. With `create`, an `array` register that holds anything else is given a new array.

    /// Makes an array of `at` zeros followed by `count` values.
    NewArray { dst: Register, first: Register, count: u16, at: u32 },
    /// Puts `count` values in the VM's one spare array, for a built-in that will not keep it. The call comes next.
    LendArray { dst: Register, first: Register, count: u16 },
    /// Stores `count` values from position `at`: the rest of a long literal.
    FillArray { array: Register, first: Register, count: u16, at: u32 },
    GetIndex { dst: Register, array: Register, index: Register },
    GetAt { dst: Register, array: Register, at: u32 },
    SetIndex { create: bool, array: Register, index: Register, src: Register },
    /// Reads a member that is about to be indexed for writing, making it an array if it is not one.
    MemberArray { dst: Register, object: Register, slot: CachedSlot, shape: CachedShape, name: Name },
    /// The same for an element of an array.
    ElementArray { create: bool, dst: Register, array: Register, index: Register },
    /// Copy-on-write: replaces an array that belongs to another variable with a copy that belongs to `owner`.
    OwnArray { array: Register, owner: u32 },
    /// Copy-on-write: gives an array that belongs to no variable to `owner`.
    ClaimArray { array: Register, owner: u32 },

    // Functions. The callee's frame starts at `window`, so its `count` arguments start four registers on.

    Call { dst: Register, window: Register, count: u16, function: FunctionId },
    CallValue { dst: Register, window: Register, count: u16, callee: Register },
    /// `script_execute`, which ignores a method's binding. It calls `native` for anything but a script's plain function.
    ExecuteScript { dst: Register, window: Register, count: u16, callee: Register, native: NativeId },
    /// `object.name(...)`, or without `dotted`, a bare `name(...)` that is looked up on `self`.
    CallMember { dotted: bool, dst: Register, window: Register, count: u16, object: Register, name: Name },
    New { dst: Register, window: Register, count: u16, callee: Register },
    /// Runs the parent constructor of `child` on `self`.
    CallParent { dst: Register, window: Register, count: u16, callee: Register, child: FunctionId },
    /// Gives `self` the statics of `function`, once its parent constructor has returned.
    AdoptStatics { function: FunctionId },
    /// Calls a built-in, which needs no frame.
    CallNative { dst: Register, first: Register, count: u16, native: NativeId },
    Return { src: Register },
    ReturnUndefined {},
    /// Ends a constructor, and notes how many members its structs need room for.
    ReturnStruct { src: Register, function: FunctionId },
    /// Makes a method that is bound to `target`.
    Bind { dst: Register, target: Register, function: FunctionId },
    LoadUnbound { dst: Register, function: FunctionId },
    LoadStatics { dst: Register, function: FunctionId },
    /// Jumps if the function's statics have been set. With `mark`, they count as set from now on.
    SkipStatics { mark: bool, offset: Offset, function: FunctionId },
    /// Gathers the arguments beyond the parameters, whose registers the local variables are about to take.
    CollectExtras { dst: Register, parameters: u16 },
    /// `argument[index]`.
    GetArgument { dst: Register, extras: Register, index: Register, parameters: u16 },
    SetArgument { extras: Register, index: Register, src: Register, parameters: u16 },
    ArgumentCount { dst: Register },

    // Debugging

    /// Lets a debugger stop here. Only code that is compiled for one has it.
    Statement {},

    // Errors

    /// With `again`, this passes on what a `finally` held back.
    Throw { again: bool, src: Register },
    /// Fails with a message: the code has reached something that Gimlet lacks.
    Fail { message: Immediate },
    /// Hands control back to Rust. Only the VM writes it.
    Halt {},
}

impl Instruction {
    /// The most values that `LendArray` takes.
    pub const MOST_LENT: u16 = 8;

    /// The jump operand, if there is one.
    pub fn offset(mut self) -> Option<Offset> {
        let mut found = None;
        self.for_each_operand(|_, operand| {
            if let Operand::Offset(offset) = operand {
                found = Some(*offset);
            }
        });
        found
    }

    /// The built-in that this calls or stands for.
    pub fn native(mut self) -> Option<NativeId> {
        let mut found = None;
        self.for_each_operand(|_, operand| {
            if let Operand::Native(native) = operand {
                found = Some(*native);
            }
        });
        found
    }

    /// The inline cache, if there is one.
    #[inline]
    pub fn cache(&mut self) -> Option<(&mut CachedShape, &mut CachedSlot)> {
        use Instruction::*;
        match self {
            GetSelf { slot, shape, .. }
            | GetGlobal { slot, shape, .. }
            | GetMember { slot, shape, .. }
            | GetNamedKey { slot, shape, .. }
            | SetSelf { slot, shape, .. }
            | SetGlobal { slot, shape, .. }
            | SetMember { slot, shape, .. }
            | SetCoordinate { slot, shape, .. }
            | MemberArray { slot, shape, .. } => Some((shape, slot)),
            _ => None,
        }
    }

    /// The `dst`, `window` and `count` of any instruction that calls a script's function.
    pub fn call(&self) -> Option<(Register, Register, u16)> {
        use Instruction::*;
        match *self {
            Call { dst, window, count, .. }
            | CallValue { dst, window, count, .. }
            | ExecuteScript { dst, window, count, .. }
            | CallMember { dst, window, count, .. }
            | New { dst, window, count, .. }
            | CallParent { dst, window, count, .. } => Some((dst, window, count)),
            _ => None,
        }
    }

    /// The first of the run of registers that this uses, and their number.
    pub fn run(&self) -> Option<(Register, u16)> {
        use Instruction::*;
        match *self {
            Join { first, count, .. }
            | NewArray { first, count, .. }
            | LendArray { first, count, .. }
            | FillArray { first, count, .. }
            | CallNative { first, count, .. } => Some((first, count)),
            WithStart { state, .. } | WithNext { state, .. } => Some((state, Register::WITH_STATE)),
            SaveScope { state } | RestoreScope { state } => Some((state, 2)),
            _ => self.call().map(|(_, window, count)| (window.plus(Register::FIRST_PARAMETER.0), count)),
        }
    }

    /// Whether this may jump backwards.
    pub fn is_loop(&self) -> bool {
        use Instruction::*;
        matches!(self, Loop { .. } | LoopIfLess { .. } | StepIfLess { .. } | RepeatNext { .. } | WithNext { .. })
    }

    /// Whether control never reaches the next instruction from this one.
    pub fn is_terminator(&self) -> bool {
        use Instruction::*;
        matches!(
            self,
            Jump { .. }
                | Loop { .. }
                | Return { .. }
                | ReturnUndefined {}
                | ReturnStruct { .. }
                | Throw { .. }
                | Fail { .. }
        )
    }
}

/// What `ShiftLeft` computes. Shifting by 64 or more leaves nothing.
#[inline]
pub fn shift_left(bits: i64, by: i64) -> i64 {
    if by >= 64 { 0 } else { bits.wrapping_shl(by as u32) }
}

/// What `ShiftRight` computes. The sign is kept.
#[inline]
pub fn shift_right(bits: i64, by: i64) -> i64 {
    bits.wrapping_shr(by.min(63) as u32)
}

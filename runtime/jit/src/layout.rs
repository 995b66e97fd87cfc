//! How the VM lays out what native code touches. The VM asserts each of these when it is compiled.

use gimlet_bytecode::{FunctionId, HandleKind};

/// What native code returns when the interpreter must take over. No script can get hold of this value.
pub const EXIT: u64 = UNSET;

pub const TAG_SHIFT: i64 = 48;
pub const PAYLOAD: u64 = (1 << TAG_SHIFT) - 1;
pub const INT64_TAG: u64 = 0xFFFA;
pub const STRING_TAG: u64 = 0xFFFB;
pub const ARRAY_TAG: u64 = 0xFFFC;
pub const STRUCT_TAG: u64 = 0xFFFD;
pub const METHOD_TAG: u64 = 0xFFFE;

pub const FALSE: u64 = 0xFFF9_0000_0000_0000;
pub const TRUE: u64 = FALSE + 1;
pub const FIRST_INT32: u64 = 0xFFF9_0001_0000_0000;
/// The values from `FALSE` up to this one stand for the number in their low 32 bits.
pub const POINTER_NULL: u64 = 0xFFF9_FFFD_0000_0000;
pub const UNSET: u64 = 0xFFF9_FFFE_0000_0000;
pub const UNDEFINED: u64 = 0xFFF9_FFFF_0000_0000;
pub const NOONE: u64 = (-4f64).to_bits();
/// The handle of script function 0. The others follow it.
pub const FIRST_SCRIPT: u64 = first_handle(HandleKind::Script) + FunctionId::FIRST_NUMBER as u64;

/// The handle of a kind whose index is 0.
pub const fn first_handle(kind: HandleKind) -> u64 {
    0xFFF9_0002_0000_0000 + ((kind as u64) << 32)
}

/// The most arguments that a built-in is given in machine registers.
pub const DIRECT_ARGUMENTS: usize = 4;
/// The same for a function of numbers alone.
pub const NUMERIC_ARGUMENTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Modulo,
}

/// A cell in the heap.
pub mod cell {
    pub const FLAGS: i32 = 3;
    /// A struct's shape, or a method's function.
    pub const WORD: i32 = 4;
    /// The pointer to the elements, members or bytes.
    pub const START: i32 = 8;
    pub const LENGTH: i32 = 16;
    pub const CAPACITY: i32 = 20;
    pub const METHOD_TARGET: i32 = 8;
    /// One more than a string's id as a member name, if it is positive.
    pub const STRING_NAME: i32 = 20;

    pub const IS_ASCII: u8 = 2;
    pub const IS_INSTANCE: u8 = 4;
    pub const HAS_MOVED: u8 = 16;
    pub const IS_STATICS: u8 = 128;
    /// The slots of an instance that are not ordinary members.
    pub const INSTANCE_SLOTS: usize = 4;
    /// The one of those whose low 32 bits tell the host where it keeps the instance.
    pub const HOST_SLOT: usize = 3;
}

/// The registers of a `with`, from its first.
pub mod with {
    /// An array, or `undefined` if there is only one.
    pub const INSTANCES: u16 = 2;
    /// The index of the next, in the low 32 bits.
    pub const POSITION: u16 = 3;
    /// The position once the first instance has been entered.
    pub const FIRST_POSITION: u64 = super::FIRST_INT32 + 1;
}

/// An entry in the table of functions.
pub mod prototype {
    pub const SIZE: usize = 40;
    pub const NATIVE: i32 = 8;
    pub const PARAMETERS: i32 = 16;
    pub const REGISTERS: i32 = 18;
    pub const MEMBERS: i32 = 20;
    pub const IS_CONSTRUCTOR: i32 = 22;
    pub const HAS_SET_STATICS: i32 = 23;
    pub const SHAPE: i32 = 24;
    pub const STATICS: i32 = 32;
}

/// The table of recent look-ups by shape and name.
pub mod recent {
    pub const COUNT: usize = 4096;
    pub const SHAPE_FACTOR: u32 = 613;
    pub const SIZE: usize = 24;
    pub const KEY: i32 = 0;
    pub const KIND: i32 = 8;
    pub const SLOT: i32 = 12;
    pub const HOLDER: i32 = 16;

    pub const OWN: i64 = 0;
    pub const STATIC: i64 = 1;
    pub const ABSENT: i64 = 3;
}

/// The cache of the structs that handles stand for, by the low bits of the handle.
pub mod holders {
    pub const COUNT: usize = 2048;
    pub const ENTRY_SIZE: usize = 24;
    pub const HANDLE: i32 = 0;
    pub const HOLDER: i32 = 8;
    pub const ONLY_HOLDER: i32 = 16;
}

/// The lists, the grids or the buffers, by the indices of their handles.
pub mod directory {
    pub const START: i32 = 0;
    pub const COUNT: i32 = 8;

    pub const ENTRY_SIZE: usize = 16;
    /// The cell of an array or a buffer's cursor, or 0.
    pub const CONTENTS: i32 = 0;
    pub const WIDTH: i32 = 8;
    pub const HEIGHT: i32 = 12;
    /// A power of two.
    pub const ALIGNMENT: i32 = WIDTH;
}

/// What the host has lent: one instance's extent, the obstacles that it meets, and one tile map's cells.
pub mod loans {
    /// An instance's cell, plus 1 if its box is rounded, and a tile map's value. Each is `UNSET` if there is no such loan.
    pub const INSTANCE: i32 = 0;
    pub const TILEMAP: i32 = 8;
    /// An `f32` for each edge.
    pub const EXTENT: i32 = 16;
    pub const TILES: i32 = 32;
    /// Each of these is two `f64`s.
    pub const POSITION: i32 = 40;
    pub const SCALE: i32 = 56;
    pub const OFFSET: i32 = 72;
    /// The columns and the rows, as `u64`s.
    pub const SIZE: i32 = 88;
    /// An `f64` for each edge.
    pub const WIDE_EXTENT: i32 = 104;
    /// A table of two `f32`s for each host slot, and its length, which counts only while an extent is on loan.
    pub const SPRITE_SIZES: i32 = 136;
    pub const SPRITE_SIZE_COUNT: i32 = 144;
    /// A value and an entry of [`obstacles`](super::obstacles) for each of some targets, by the low bits of that value.
    pub const TARGETS: i32 = 152;
    pub const OBSTACLES: i32 = 216;
    pub const TARGET_COUNT: usize = 8;
    /// Each offset includes this, which leaves a number of cells with its fraction in the low 32 bits.
    pub const FIXED_POINT: f64 = (3 << 19) as f64;
}

/// The loan of one target's grid.
pub mod obstacles {
    pub const ENTRY_SIZE: usize = 104;
    pub const CELLS: i32 = 0;
    pub const RANKS: i32 = 8;
    pub const COLUMNS: i32 = 16;
    /// These four are for the first axis. Those for the second follow.
    pub const SCALE: i32 = 24;
    pub const OFFSET: i32 = 32;
    pub const LENGTH: i32 = 40;
    pub const LIMIT: i32 = 48;
    pub const AXIS_SIZE: i32 = 32;
    /// These are `u32`s.
    pub const LEAST_FRACTION: i32 = 88;
    pub const DOUBTFUL: i32 = 92;
    pub const SOLID: i32 = 96;
    pub const IS_LARGE: i32 = 100;
}

/// A buffer's cursor.
pub mod buffer {
    pub const START: i32 = 0;
    pub const SIZE: i32 = 8;
    pub const POSITION: i32 = 16;
    pub const USED: i32 = 24;
}

/// Native code is `extern "C" fn(vm, frame, entry) -> value`. `entry` is 0 for the start of the function, or one more
/// than the index of the instruction at the top of a loop.
#[derive(Clone, Copy, Debug)]
pub struct Abi {
    pub fields: Fields,
    pub helpers: Helpers,
    /// The global struct, as a value.
    pub global: u64,
    /// The array that `LendArray` fills, as a value. It has room.
    pub spare_array: u64,
    pub recent: usize,
    pub holders: usize,
    pub lists: usize,
    pub grids: usize,
    pub buffers: usize,
    /// The address of a pointer to each one-character string, in the order of ASCII.
    pub characters: usize,
}

/// Offsets into the VM.
#[derive(Clone, Copy, Debug)]
pub struct Fields {
    pub fuel: i32,
    pub epsilon: i32,
    pub is_marking: i32,
    pub saved_pc: i32,
    pub saved_frame: i32,
    /// One more than the id of the function in whose native code a guard has failed.
    pub failed_function: i32,
    pub generation: i32,
    /// Native code calls no function whose frame would start past this pointer.
    pub frame_limit: i32,
    pub loans: i32,
    /// No instance but this one has moved since the host last looked. It is a cell, or 0.
    pub sole_mover: i32,
    pub has_sole_moved: i32,
    pub prototypes: i32,
    pub prototype_count: i32,
}

/// The addresses of `extern "C"` functions. Each takes the VM first, and its arguments and result are 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Helpers {
    /// `(pc, frame)`: runs one instruction, and any call that it makes. Gives the next `pc`, or 0 to exit.
    pub step: usize,
    /// `(pc, frame)`: gives 0 to exit.
    pub safe_point: usize,
    /// `(pc, frame, arguments, count, native)`: calls a built-in. Gives its result, or `EXIT`.
    pub call_native: usize,
    /// `(pc, frame, object, key)`, and to set, the value. Each gives a result, or `EXIT`.
    pub get_key: usize,
    pub set_key: usize,
    /// `(pc, frame, object, name)`: the same for a key that is a literal.
    pub get_named_key: usize,
    /// `(pc, frame, name, object)`, and to set, the value. Each gives a result, or `EXIT`.
    pub get_member: usize,
    pub set_member: usize,
    /// `(object, key)`: gives `object[$ key]`, or `EXIT` unless that is a plain look-up.
    pub find_key: usize,
    /// `(value, is_write)`: gives the cell of the one struct that an id, an object or a function stands for, or 0.
    pub find_holder: usize,
    /// `(map, key)`: gives `map[? key]`, or `EXIT` to leave it to the built-in.
    pub map_value: usize,
    /// `(operator, left, right)`: applies an [`Operator`] to any two values, or gives `EXIT` if that is an error.
    pub arithmetic: usize,
    /// `(first, count)`: gives a new array of the values at this address, or `EXIT`.
    pub new_array: usize,
    /// `(left, right)`: gives 1 if they are equal.
    pub equal: usize,
    /// `(shape, capacity)`: gives a new struct, as a value.
    pub new_struct: usize,
    /// `(value)`: the write barrier.
    pub barrier: usize,
    /// `(cell)`: notes that an instance has moved.
    pub moved: usize,
}

/// The shape of a struct with no members and no statics.
pub const EMPTY_SHAPE: u32 = 1;

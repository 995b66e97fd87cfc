//! What the VM asks to have compiled: a copy of the bytecode, and what the interpreter has seen it do.

use std::collections::BTreeSet;

use gimlet_bytecode::{Axis, CalleeForm, FunctionId, Handler, Instruction, Register, VariableId};

pub struct Job {
    pub function: Function,
    /// The VM's count of times that an inlined function has been replaced. Inlined code runs only while it is the same.
    pub generation: u32,
    /// A method's binding leaves `other` alone.
    pub legacy_other: bool,
    /// The bounding boxes that it looks for on loan are those that are rounded to whole pixels.
    pub rounds_boxes: bool,
    /// A collision function may be given an array of targets where the code does not show one.
    pub has_arrays_of_targets: bool,
    /// Those of the shapes in its caches that only instances have.
    pub instance_shapes: BTreeSet<u32>,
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
    /// The registers of the named parameters and the local variables are below this one.
    pub first_temporary: Register,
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
    /// It has met a small integer (an int64, a bool, an int32 or a handle) in place of a real, or a handle in place of
    /// a struct.
    pub has_converted: bool,
    /// It has done arithmetic on two int64s, which gives an int64.
    pub has_int64_pair: bool,
    /// If the cached member is its shape's last, the shape that storing it may start from.
    pub shape_before: Option<u32>,
    /// The built-in variable that its member's name means on an instance.
    pub variable: Option<VariableId>,
    /// The instruction before it is on another line of the source.
    pub starts_line: bool,
    /// The entry of the built-in that it calls, or of the variable that it reads or sets.
    pub direct: Option<DirectCall>,
    pub numeric: Option<NumericCall>,
    pub primitive: Option<Primitive>,
    /// The variable that it reads is this one.
    pub lent: Option<LentVariable>,
    pub adoption: Option<Adoption>,
    pub inlined: Option<Box<Inlined>>,
}

/// How `self` changes shape as it is given a constructor's statics.
#[derive(Clone, Copy)]
pub struct Adoption {
    pub function: FunctionId,
    pub before: u32,
    pub after: u32,
}

/// A built-in variable of instances that is read from what is on loan.
#[derive(Clone, Copy)]
pub enum LentVariable {
    Edge(BoxEdge),
    /// `sprite_width` or `sprite_height`.
    SpriteSize(Axis),
}

impl LentVariable {
    pub fn of(variable: &str) -> Option<Self> {
        Some(match variable {
            "bbox_left" => Self::Edge(BoxEdge::Left),
            "bbox_top" => Self::Edge(BoxEdge::Top),
            "bbox_right" => Self::Edge(BoxEdge::Right),
            "bbox_bottom" => Self::Edge(BoxEdge::Bottom),
            "sprite_width" => Self::SpriteSize(Axis::X),
            "sprite_height" => Self::SpriteSize(Axis::Y),
            _ => return None,
        })
    }
}

/// One of the `bbox_` variables.
#[derive(Clone, Copy)]
pub enum BoxEdge {
    Left,
    Top,
    Right,
    Bottom,
}

impl BoxEdge {
    pub(crate) fn axis(self) -> usize {
        self as usize % 2
    }

    pub(crate) fn is_last(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }
}

/// It takes the VM and then its arguments, with the position saved. It gives the result or `EXIT`.
#[derive(Clone, Copy)]
pub struct DirectCall {
    pub address: usize,
    pub convention: Convention,
    /// It changes no struct and runs no script, even to convert an argument.
    pub only_reads: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    /// [`DIRECT_ARGUMENTS`](crate::layout::DIRECT_ARGUMENTS) values, and how many of them were given. It never collects
    /// garbage, so they need not be in the frame.
    InRegisters,
    /// The address of the first argument, with their number in the top sixteen bits.
    InFrame,
    /// The cell of a variable's holder, the index, the variable's id, and for a setter the value.
    Variable,
}

/// A pure function of [`NUMERIC_ARGUMENTS`](crate::layout::NUMERIC_ARGUMENTS) floats. It gives a value, or `EXIT` to have
/// the built-in called in another way.
#[derive(Clone, Copy)]
pub struct NumericCall {
    pub address: usize,
    /// Otherwise it gives a real.
    pub gives_bool: bool,
}

/// A built-in whose common case is done in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    IsUndefined,
    IsReal,
    IsString,
    IsArray,
    IsMethod,
    IsStruct,
    Real,
    Lerp,
    Sqr,
    Ord,
    StringLength,
    ArrayPush,
    GridWidth,
    GridHeight,
    BufferRead,
    BufferWrite,
    BufferPeek,
    BufferPoke,
    StructGet,
    StructSet,
    StructExists,
    TileInCell,
    TileAtPixel,
    PlaceMeeting,
    PlaceEmpty,
    InstancePlace,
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
            ("is_struct", 1) => Self::IsStruct,
            ("real", 1) => Self::Real,
            ("lerp", 3) => Self::Lerp,
            ("sqr", 1) => Self::Sqr,
            ("ord", 1) => Self::Ord,
            ("string_length", 1) => Self::StringLength,
            ("array_push", 2) => Self::ArrayPush,
            ("ds_grid_width", 1) => Self::GridWidth,
            ("ds_grid_height", 1) => Self::GridHeight,
            ("buffer_read", 2) => Self::BufferRead,
            ("buffer_write", 3) => Self::BufferWrite,
            ("buffer_peek", 3) => Self::BufferPeek,
            ("buffer_poke", 4) => Self::BufferPoke,
            ("struct_get" | "variable_struct_get", 2) => Self::StructGet,
            ("struct_set" | "variable_struct_set", 3) => Self::StructSet,
            ("struct_exists" | "variable_struct_exists", 2) => Self::StructExists,
            ("tilemap_get", 3) => Self::TileInCell,
            ("tilemap_get_at_pixel", 3) => Self::TileAtPixel,
            ("place_meeting", 3) => Self::PlaceMeeting,
            ("place_empty", 3) => Self::PlaceEmpty,
            ("instance_place", 3) => Self::InstancePlace,
            _ => return None,
        })
    }

    pub fn reads_loans(self) -> bool {
        matches!(self, Self::TileInCell | Self::TileAtPixel) || self.reads_obstacles()
    }

    pub fn reads_obstacles(self) -> bool {
        matches!(self, Self::PlaceMeeting | Self::PlaceEmpty | Self::InstancePlace)
    }

    pub(crate) fn uses_buffer(self) -> bool {
        matches!(self, Self::BufferRead | Self::BufferWrite | Self::BufferPeek | Self::BufferPoke)
    }

    /// An array or a buffer that is full, or a look-up that is not recent, is too common to deoptimise for.
    pub(crate) fn often_fails(self) -> bool {
        self.uses_buffer() || matches!(self, Self::ArrayPush | Self::StructGet | Self::StructSet | Self::StructExists)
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
    /// A register holds it.
    Value(CalleeForm),
    /// A member of a struct of this shape holds it.
    Member {
        form: CalleeForm,
        shape: u32,
        /// The cell and the shape of each struct in the static chain, up to the one that has the member.
        statics: Vec<(usize, u32)>,
        slot: u32,
    },
    /// `new`, which makes a struct of this shape with room for this many members.
    Constructor { shape: u32, members: u16 },
    /// A constructor's call of its parent.
    Parent(Adoption),
}

//! References to assets and to things that a game creates and frees by hand.

/// A kind and an index. GML's `typeof` calls it a `ref`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub kind: HandleKind,
    pub index: i32,
}

macro_rules! handle_kinds {
    ($($kind:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        pub enum HandleKind { $($kind,)* }

        impl HandleKind {
            /// Every kind, in the order of its discriminant.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// The words after `ref` when a handle is printed.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }
    };
}

handle_kinds! {
    Instance = "instance",
    Object = "object",
    Sprite = "sprite",
    Sound = "sound",
    Room = "room",
    Path = "path",
    Script = "script",
    Font = "font",
    Timeline = "timeline",
    Shader = "shader",
    Sequence = "sequence",
    AnimCurve = "animcurve",
    ParticleAsset = "particle system resource",
    Tileset = "tileset",
    Tilemap = "tilemap",
    Layer = "layer",
    List = "ds_list",
    Map = "ds_map",
    Grid = "ds_grid",
    Queue = "ds_queue",
    Stack = "ds_stack",
    Priority = "ds_priority",
    Buffer = "buffer",
    VertexBuffer = "vertex buffer",
    VertexFormat = "vertex format",
    Surface = "surface",
    TimeSource = "time source",
    ParticleSystem = "particle system instance",
    ParticleEmitter = "particle emitter",
    ParticleType = "particle type",
    FlexPanel = "flexpanel node",
}

impl HandleKind {
    #[inline]
    pub const fn handle(self, index: i32) -> Handle {
        Handle { kind: self, index }
    }
}

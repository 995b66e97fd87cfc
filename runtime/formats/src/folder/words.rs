//! The folder format's vocabulary, which reading and writing share.

use gimlet_project::{
    AssetKind, CurveKind, Legacy, MaskKind, Object, Options, Playback, SequenceEvent, SliceMode, Space, Tilemap,
    TrackKind,
};

pub const FOLDERS: &[(&str, AssetKind)] = &[
    ("scripts", AssetKind::Script),
    ("objects", AssetKind::Object),
    ("sprites", AssetKind::Sprite),
    ("tilesets", AssetKind::Tileset),
    ("rooms", AssetKind::Room),
    ("fonts", AssetKind::Font),
    ("sounds", AssetKind::Sound),
    ("shaders", AssetKind::Shader),
    ("paths", AssetKind::Path),
    ("timelines", AssetKind::Timeline),
    ("animcurves", AssetKind::Curve),
    ("sequences", AssetKind::Sequence),
    ("particles", AssetKind::ParticleSystem),
];

/// Ends the name of a folder that holds a sprite's frames, one to a file.
pub const FRAMES_SUFFIX: &str = ".frames";

pub const MASKS: &[(&str, MaskKind)] = &[
    ("rectangle", MaskKind::Rectangle),
    ("rotated_rectangle", MaskKind::RotatedRectangle),
    ("ellipse", MaskKind::Ellipse),
    ("diamond", MaskKind::Diamond),
    ("precise", MaskKind::Precise),
    ("precise_per_frame", MaskKind::PrecisePerFrame),
];

pub const SLICE_MODES: &[(&str, SliceMode)] = &[
    ("stretch", SliceMode::Stretch),
    ("repeat", SliceMode::Repeat),
    ("mirror", SliceMode::Mirror),
    ("blank_repeat", SliceMode::BlankRepeat),
    ("hide", SliceMode::Hide),
];

pub const HORIZONTAL_ALIGNMENTS: &[(&str, u8)] = &[("left", 0), ("center", 1), ("right", 2), ("justify", 3)];
pub const VERTICAL_ALIGNMENTS: &[(&str, u8)] = &[("top", 0), ("middle", 1), ("bottom", 2)];

/// The letters that may follow a tile's number.
pub const TILE_FLAGS: &[(char, u32)] = &[('m', Tilemap::MIRROR), ('f', Tilemap::FLIP), ('r', Tilemap::ROTATE)];

/// The keys of `game.toml` that are true or false.
pub fn game_switches(options: &mut Options) -> [(&'static str, &mut bool); 8] {
    [
        ("interpolate_pixels", &mut options.interpolate_pixels),
        ("fullscreen", &mut options.start_fullscreen),
        ("resizable", &mut options.resizable_window),
        ("borderless", &mut options.borderless_window),
        ("show_cursor", &mut options.show_cursor),
        ("vsync", &mut options.vsync),
        ("fullscreen_key", &mut options.fullscreen_key),
        ("keep_aspect_ratio", &mut options.keep_aspect_ratio),
    ]
}

/// The keys of `game.toml` that turn an older rule on or off.
pub const LEGACY_SWITCHES: &[(&str, Legacy)] = &[
    ("legacy_scripts", Legacy::ScriptIsFunction),
    ("legacy_reserved_words", Legacy::FewerReservedWords),
    ("collision_compatibility", Legacy::CollisionCompatibility),
    ("copy_on_write_arrays", Legacy::CopyOnWriteArrays),
    ("legacy_other_behaviour", Legacy::OtherBehaviour),
    ("legacy_number_conversion", Legacy::NumberConversion),
    ("legacy_json_parsing", Legacy::JsonParsing),
    ("legacy_audio_errors", Legacy::AudioErrors),
    ("legacy_with_before_create", Legacy::WithBeforeCreate),
    ("legacy_primitive_drawing", Legacy::PrimitiveDrawing),
    ("legacy_instance_change", Legacy::InstanceChange),
];

/// The property of an object that `object_get_depth` gives. A plain `depth` is a variable of its instances.
pub const OBJECT_DEPTH: &str = "object_depth";

/// The properties of an object that are true or false.
pub fn object_switches(object: &mut Object) -> [(&'static str, &mut bool); 4] {
    [
        ("solid", &mut object.solid),
        ("visible", &mut object.visible),
        ("persistent", &mut object.persistent),
        ("uses_physics", &mut object.uses_physics),
    ]
}

pub const UI_FOLDER: &str = "ui";

pub const UI_SPACES: &[(&str, Space)] = &[("display", Space::Display), ("viewports", Space::Viewports)];

/// With the index of each `Anchor`.
pub const ANCHORS: &[(&str, usize)] = &[
    ("top_left", 0),
    ("top_centre", 1),
    ("top_right", 2),
    ("middle_left", 3),
    ("middle_centre", 4),
    ("middle_right", 5),
    ("bottom_left", 6),
    ("bottom_centre", 7),
    ("bottom_right", 8),
];

pub const CURVE_KINDS: &[(&str, CurveKind)] =
    &[("linear", CurveKind::Linear), ("smooth", CurveKind::CatmullRom), ("bezier", CurveKind::Bezier)];

/// In the order of the `pt_shape_` constants.
pub const PARTICLE_SHAPES: &[&str] = &[
    "pixel",
    "disk",
    "square",
    "line",
    "star",
    "circle",
    "ring",
    "sphere",
    "flare",
    "spark",
    "explosion",
    "cloud",
    "smoke",
    "snow",
];
/// In the order of the `ps_shape_` constants.
pub const REGION_SHAPES: &[&str] = &["rectangle", "ellipse", "diamond", "line"];
/// In the order of the `ps_distr_` constants.
pub const DISTRIBUTIONS: &[&str] = &["linear", "gaussian", "invgaussian"];

pub const PLAYBACKS: &[(&str, Playback)] =
    &[("once", Playback::Once), ("loop", Playback::Loop), ("pingpong", Playback::PingPong)];

pub const SEQUENCE_EVENTS: &[(&str, SequenceEvent)] = &[
    ("create", SequenceEvent::Create),
    ("destroy", SequenceEvent::Destroy),
    ("cleanup", SequenceEvent::CleanUp),
    ("step", SequenceEvent::Step),
    ("step_begin", SequenceEvent::BeginStep),
    ("step_end", SequenceEvent::EndStep),
    ("async_system", SequenceEvent::AsyncSystem),
    ("broadcast_message", SequenceEvent::BroadcastMessage),
];

pub const TRACK_KINDS: &[(&str, TrackKind)] = &[
    ("sprite", TrackKind::Sprite),
    ("object", TrackKind::Instance),
    ("sound", TrackKind::Sound),
    ("sequence", TrackKind::Sequence),
    ("particles", TrackKind::Particles),
    ("text", TrackKind::Text),
    ("group", TrackKind::Group),
    ("clipping_mask", TrackKind::ClipMask),
    ("mask", TrackKind::ClipMaskMask),
    ("subject", TrackKind::ClipMaskSubject),
    ("real", TrackKind::Real),
    ("color", TrackKind::Color),
    ("bool", TrackKind::Bool),
    ("string", TrackKind::String),
];

/// The kinds of track that show something, whose words are also the keys that name it.
pub const ASSET_TRACK_KINDS: &[(&str, TrackKind)] = TRACK_KINDS.split_at(6).0;

/// A parameter that a key of its parent's track can give.
pub struct Parameter {
    pub key: &'static str,
    /// The name of the track that the key stands for.
    pub track: &'static str,
    pub kind: TrackKind,
    pub channels: u32,
}

pub const PARAMETERS: &[Parameter] = &[
    Parameter { key: "position", track: "position", kind: TrackKind::Real, channels: 2 },
    Parameter { key: "scale", track: "scale", kind: TrackKind::Real, channels: 2 },
    Parameter { key: "origin", track: "origin", kind: TrackKind::Real, channels: 2 },
    Parameter { key: "rotation", track: "rotation", kind: TrackKind::Real, channels: 1 },
    Parameter { key: "color", track: "blend_multiply", kind: TrackKind::Color, channels: 1 },
    Parameter { key: "alpha", track: "blend_multiply", kind: TrackKind::Color, channels: 1 },
    Parameter { key: "image_index", track: "image_index", kind: TrackKind::Real, channels: 1 },
    Parameter { key: "image_speed", track: "image_speed", kind: TrackKind::Real, channels: 1 },
    Parameter { key: "volume", track: "gain", kind: TrackKind::Real, channels: 1 },
    Parameter { key: "pitch", track: "pitch", kind: TrackKind::Real, channels: 1 },
];

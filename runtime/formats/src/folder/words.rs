//! The folder format's vocabulary, which reading and writing share.

use gimlet_project::{AssetKind, Legacy, MaskKind, Object, Options, SliceMode, Space, Tilemap};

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
    ("top_center", 1),
    ("middle_center", 4),
    ("bottom_center", 7),
];

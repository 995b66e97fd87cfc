//! Settings of the whole game.

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The window's caption.
    pub title: String,
    /// Frames per second; above 0.
    pub speed: f32,
    /// What `GM_version` gives.
    pub version: String,
    /// Textures are filtered when they are scaled.
    pub interpolate_pixels: bool,
    pub start_fullscreen: bool,
    pub resizable_window: bool,
    pub borderless_window: bool,
    pub show_cursor: bool,
    /// The picture keeps its proportions in the window, instead of being stretched to fill it.
    pub keep_aspect_ratio: bool,
    pub legacy: Legacy,
}

/// Switches that bring back the behaviour of older versions of GameMaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Legacy {
    /// Whole-pixel bounding boxes, as before 2022.
    pub collision_compatibility: bool,
    /// Writing to an array that was passed or assigned copies it first.
    pub copy_on_write_arrays: bool,
    /// `other` is not changed by calling a bound method or a constructor.
    pub other_behaviour: bool,
    /// A string converts to a number even if other characters follow the number.
    pub number_conversion: bool,
    /// JSON may have extra characters at its end.
    pub json_parsing: bool,
    /// Misuse of an audio function is logged instead of thrown.
    pub audio_errors: bool,
    /// A shape's coordinates name pixels and not edges, so it includes its right and bottom ones.
    pub primitive_drawing: bool,
    /// `instance_change` and `position_change` may be called.
    pub instance_change: bool,
}

impl Default for Legacy {
    /// All off but the two that nearly every tutorial was written for.
    fn default() -> Self {
        Self {
            collision_compatibility: false,
            copy_on_write_arrays: false,
            other_behaviour: false,
            number_conversion: false,
            json_parsing: false,
            audio_errors: false,
            primitive_drawing: true,
            instance_change: true,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            title: String::new(),
            speed: 60.0,
            version: "1.0.0.0".to_owned(),
            interpolate_pixels: false,
            start_fullscreen: false,
            resizable_window: true,
            borderless_window: false,
            show_cursor: true,
            keep_aspect_ratio: true,
            legacy: Legacy::default(),
        }
    }
}

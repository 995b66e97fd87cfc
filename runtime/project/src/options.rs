//! Settings of the whole game.

use crate::Color;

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
    /// Frames wait for the display, where that does not slow the game.
    pub vsync: bool,
    /// Alt+Enter switches to full screen and back.
    pub fullscreen_key: bool,
    /// That of the bars beside the picture.
    pub window_color: Color,
    /// The picture keeps its proportions in the window, instead of being stretched to fill it.
    pub keep_aspect_ratio: bool,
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
            vsync: true,
            fullscreen_key: false,
            window_color: Color::BLACK,
            keep_aspect_ratio: true,
        }
    }
}

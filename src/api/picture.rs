//! Showing a game's frames in the host's framebuffer, and reading their pixels.

use std::fmt;

use gimlet_graphics::{Area, GraphicsError, RgbaImage, Size};

use super::{Error, ErrorKind, Game, Result};

/// A rectangle of a framebuffer, in pixels, as `glViewport` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// From the framebuffer's left edge to the rectangle's.
    pub x: i32,
    /// From the framebuffer's bottom edge up to the rectangle's.
    pub y: i32,
    /// It may be 0, and then nothing is drawn.
    pub width: u32,
    /// It may be 0, and then nothing is drawn.
    pub height: u32,
}

impl Viewport {
    fn area(self) -> Area {
        Area::new(self.x, self.y, Size::new(self.width, self.height))
    }
}

/// A copy of one frame, from [`Game::pixels`].
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels(RgbaImage);

impl Pixels {
    /// How many pixels are in a row.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// How many rows there are.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    /// The red, green, blue and alpha of a pixel, counted from the top left, if it is in the picture.
    pub fn get(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.0.get_pixel_checked(x, y).map(|pixel| pixel.0)
    }

    /// Red, green, blue and alpha for each pixel, with the top row first and no padding. Alpha is always 255.
    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_raw()
    }

    /// The same bytes, without a copy.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_raw()
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pixels").field("width", &self.width()).field("height", &self.height()).finish_non_exhaustive()
    }
}

/// The picture.
impl Game {
    /// The width and height of the game's own picture. A change of room may change them.
    pub fn resolution(&self) -> Result<(u32, u32)> {
        let size = self.with_session(|session| session.devices().graphics.room_surface().size)?;
        Ok((size.width, size.height))
    }

    /// Draws the last frame in a viewport of the framebuffer that the host has bound for drawing. It runs no events, so
    /// it may be called any number of times between steps.
    ///
    /// The picture is scaled to fit, with black bars unless the game's options stretch it. It is opaque. Nothing changes
    /// outside the viewport, or in the depth and stencil buffers. The game needs a [`Renderer`](crate::Renderer) that uses
    /// the host's context.
    pub fn draw(&mut self, viewport: Viewport) -> Result<()> {
        if !self.uses_host_context {
            return Err(Error::usage(
                "only a game that was given `Renderer::opengl` can draw in the host's framebuffer",
            ));
        }
        self.with_session(|session| session.devices().graphics.present(viewport.area()))
    }

    /// Copies the last frame, with its GUI, at the game's [resolution](Self::resolution). The game needs a
    /// [`Renderer`](crate::Renderer).
    pub fn pixels(&mut self) -> Result<Pixels> {
        let picture = self.with_session(|session| session.devices().graphics.screenshot())?;
        picture.map(Pixels).map_err(|error| match error {
            GraphicsError::NotRendering => {
                Error::usage("the game has no pixels, as its builder was given no `Renderer`")
            }
            _ => Error::of_kind(ErrorKind::Graphics, error.to_string()),
        })
    }

    /// Puts the mouse over whatever [`draw`](Self::draw) shows at a point of this viewport. As window systems report the
    /// mouse, `x` and `y` run right and down, from the viewport's top left corner.
    pub fn move_mouse_in(&mut self, viewport: Viewport, x: f64, y: f64) -> Result<()> {
        let size = viewport.area().size;
        if size.is_empty() {
            return Ok(());
        }
        let [x, y] = self.with_session(|session| {
            let devices = session.devices();
            devices.window.picture().to_game(devices.graphics.viewport_to_window(size, [x, y]))
        })?;
        self.move_mouse(x, y)
    }
}

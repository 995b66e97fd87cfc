//! The display buffer, and where the application surface and the GUI lie on it.

use gimlet_project::Options;

use crate::Graphics;
use crate::colour::Colour;
use crate::device::{Canvas, Stats, TextureFormat};
use crate::error::Result;
use crate::geometry::{Area, Point, Rect, Size};
use crate::registry::SurfaceId;
use crate::surfaces::Surface;

pub struct Screen {
    /// The display buffer, of the window's size as the game sees it.
    pub(crate) buffer: Surface,
    /// The window's size, which the buffer takes when the next frame begins.
    pub window: Size,
    /// The colour of the bars beside the picture.
    pub colour: Colour,
    /// If not, the picture is stretched over the whole window.
    keeps_aspect_ratio: bool,
    pub(crate) gui: GuiLayout,
    /// If not, the room is drawn straight to the display buffer.
    pub application_surface_enabled: bool,
    /// If not, the game draws the application surface itself.
    pub application_surface_drawn: bool,
    /// If not, the world is to skip all drawing, and the last frame stays.
    pub draw_events_enabled: bool,
    /// The work of the last whole frame.
    pub stats: Stats,
    pub(crate) in_gui: bool,
    /// What [`Graphics::cover`] draws on, and whether it has since the window was last shown anything.
    pub(crate) cover: Option<Surface>,
    pub(crate) is_covered: bool,
}

/// How the GUI's coordinates relate to the window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GuiLayout {
    /// Those of the application surface.
    #[default]
    Application,
    /// This many units across and down the application surface.
    Fixed(Size),
    /// Over the whole window, with `scale` pixels to the unit and the origin `offset` pixels in.
    Maximised { scale: Point, offset: Point },
}

/// Where the GUI lies in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gui {
    /// Its width and height in its own units.
    pub size: Point,
    /// The window's pixel at its origin.
    pub origin: Point,
    /// The window's pixels to each unit.
    pub scale: Point,
    /// The part of the window that it can draw on.
    pub(crate) area: Area,
}

impl Gui {
    /// A point of the window in the GUI's coordinates.
    pub fn from_window(&self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.scale[axis])
    }
}

impl Screen {
    pub(crate) fn new(window: Size, options: &Options, canvas: &mut Canvas) -> Result<Self> {
        let buffer = Surface::new(window, TextureFormat::Rgba8, true, canvas)?;
        buffer.set_as_target(canvas);
        Ok(Self {
            buffer,
            window,
            colour: Colour::new(options.window_color.bgr(), 1.0),
            keeps_aspect_ratio: options.keep_aspect_ratio,
            gui: GuiLayout::default(),
            application_surface_enabled: true,
            application_surface_drawn: true,
            draw_events_enabled: true,
            stats: Stats::default(),
            in_gui: false,
            cover: None,
            is_covered: false,
        })
    }

    pub fn buffer(&self) -> &Surface {
        &self.buffer
    }

    /// Where a picture is shown in a frame: as large as fits, and in the middle.
    pub(crate) fn fit(&self, picture: Size, frame: Size) -> Area {
        if self.keeps_aspect_ratio { picture.letterboxed(frame) } else { frame.into() }
    }
}

impl Graphics {
    /// What the room is drawn to: the application surface, or the display buffer if that is disabled.
    pub fn room_surface(&self) -> Surface {
        let application = self.surfaces.get(SurfaceId::APPLICATION).ok();
        *application.filter(|_| self.screen.application_surface_enabled).unwrap_or(&self.screen.buffer)
    }

    /// What is being drawn to.
    pub fn target_surface(&self) -> Surface {
        let owner = self.canvas.state().target.colour[0].and_then(|texture| self.surfaces.owner(texture));
        *owner.and_then(|id| self.surfaces.get(id).ok()).unwrap_or(&self.screen.buffer)
    }

    /// Where the room's picture lies in the window.
    pub fn application_area(&self) -> Area {
        self.screen.fit(self.room_surface().size, self.screen.window)
    }

    pub fn gui(&self) -> Gui {
        let size = match self.screen.gui {
            GuiLayout::Application => self.room_surface().size,
            GuiLayout::Fixed(size) => size,
            GuiLayout::Maximised { scale, offset } => {
                let window = Rect::from(self.screen.window);
                let size = [window.width() / scale[0], window.height() / scale[1]];
                return Gui { size, origin: offset, scale, area: self.screen.window.into() };
            }
        };
        let (area, size) = (self.application_area(), [size.width as f32, size.height as f32]);
        let rect = Rect::from(area);
        Gui { size, origin: [rect.left, rect.top], scale: [rect.width() / size[0], rect.height() / size[1]], area }
    }
}

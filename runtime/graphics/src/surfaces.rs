//! Surfaces, and the stack of targets that drawing goes to.

use image::RgbaImage;

use crate::device::{Canvas, MAX_TEXTURE_SIDE, Region, RenderTarget, TARGET_SLOTS, TextureFormat, check_size_within};
use crate::error::{GraphicsError, Missing, Result};
use crate::geometry::{Area, Rect, Size};
use crate::matrix::Camera;
use crate::registry::{Registry, SurfaceId, TextureId};

/// Targets nest a few deep in any real game; this many means that they are never reset.
const MAX_NESTING: usize = 64;

impl SurfaceId {
    /// The surface that the room is drawn to.
    pub const APPLICATION: SurfaceId = SurfaceId(0);
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub size: Size,
    pub format: TextureFormat,
    pub has_depth: bool,
    texture: TextureId,
}

impl Surface {
    pub(crate) fn new(size: Size, format: TextureFormat, has_depth: bool, canvas: &mut Canvas) -> Result<Self> {
        Ok(Self { size, format, has_depth, texture: canvas.create_texture(size, format)? })
    }

    pub fn region(&self) -> Region {
        Region::whole(self.texture, self.size)
    }

    /// The pixels of an area in the surface's format, row by row. Those outside the surface are zero.
    pub fn read(&self, area: Area, canvas: &mut Canvas) -> Result<Vec<u8>> {
        canvas.read_texture(self.texture, area)
    }

    /// An area as a picture.
    pub fn picture(&self, area: Area, canvas: &mut Canvas) -> Result<RgbaImage> {
        let (Size { width, height }, pixels) = (area.size, self.format.to_rgba8(self.read(area, canvas)?));
        RgbaImage::from_raw(width, height, pixels).ok_or(GraphicsError::BadSize {
            width,
            height,
            largest: MAX_TEXTURE_SIDE,
        })
    }

    /// The bytes that all its pixels take.
    pub fn byte_count(&self) -> usize {
        self.size.pixels() * self.format.bytes_per_pixel()
    }

    /// Replaces all the pixels, if there are enough, and says whether there were.
    pub fn write(&self, pixels: &[u8], canvas: &mut Canvas) -> bool {
        let Some(pixels) = pixels.get(..self.byte_count()) else { return false };
        canvas.flush();
        canvas.write_texture(self.texture, self.size.into(), pixels);
        true
    }

    /// Empties the surface and gives it another size, keeping it as the target if it is that.
    pub(crate) fn resize(&mut self, size: Size, canvas: &mut Canvas) -> Result<()> {
        let old = std::mem::replace(self, Self::new(size, self.format, self.has_depth, canvas)?);
        canvas.delete_texture(old.texture);
        if canvas.state().target.colour[0] == Some(old.texture) {
            self.set_as_target(canvas);
        }
        Ok(())
    }

    /// Draws to the whole surface from now on, pixel for pixel.
    pub(crate) fn set_as_target(&self, canvas: &mut Canvas) {
        let state = canvas.state_mut();
        state.target = RenderTarget { depth: self.depth(), ..RenderTarget::whole(self.texture, self.size) };
        state.matrices.camera = Camera::showing(Rect::from(self.size), 0.0);
    }

    fn depth(&self) -> Option<TextureId> {
        self.has_depth.then_some(self.texture)
    }
}

pub struct Surfaces {
    all: Registry<SurfaceId, Surface>,
    /// What each `push_target` replaced.
    stack: Vec<(RenderTarget, Camera)>,
    /// The size that the application surface takes when the next frame begins.
    next_application_size: Option<Size>,
    /// Whether new surfaces get a depth and stencil buffer.
    pub with_depth: bool,
    pub(crate) largest_side: u32,
}

impl Surfaces {
    /// How many exist, the application surface included.
    pub fn count(&self) -> usize {
        self.all.ids().len()
    }

    pub(crate) fn new(resolution: Size, largest_side: u32, canvas: &mut Canvas) -> Result<Self> {
        let application = Surface::new(resolution, TextureFormat::Rgba8, true, canvas)?;
        Ok(Self {
            all: Registry::from_iter([application]),
            stack: Vec::new(),
            next_application_size: None,
            with_depth: true,
            largest_side,
        })
    }

    pub fn get(&self, id: SurfaceId) -> Result<&Surface> {
        Ok(self.all.get(id)?)
    }

    /// The bytes of those that the game has made.
    pub(crate) fn footprint(&self) -> usize {
        self.all.footprint(Surface::byte_count) - self.get(SurfaceId::APPLICATION).map_or(0, Surface::byte_count)
    }

    /// The surface that has this texture.
    pub fn owner(&self, texture: TextureId) -> Option<SurfaceId> {
        self.all.ids().into_iter().find(|&id| self.get(id).is_ok_and(|surface| surface.texture == texture))
    }

    pub fn create(&mut self, size: Size, format: TextureFormat, canvas: &mut Canvas) -> Result<SurfaceId> {
        check_size_within(size, self.largest_side)?;
        Ok(self.all.add(Surface::new(size, format, self.with_depth, canvas)?))
    }

    pub fn free(&mut self, id: SurfaceId, canvas: &mut Canvas) -> Result<()> {
        if id == SurfaceId::APPLICATION {
            canvas.warn("the application surface cannot be freed");
            return Ok(());
        }
        self.check_unused(id, canvas)?;
        canvas.delete_texture(self.all.remove(id)?.texture);
        Ok(())
    }

    /// Empties a surface and gives it another size. The application surface waits for the next frame.
    pub fn resize(&mut self, id: SurfaceId, size: Size, canvas: &mut Canvas) -> Result<()> {
        check_size_within(size, self.largest_side)?;
        if id == SurfaceId::APPLICATION {
            self.next_application_size = Some(size);
            return Ok(());
        }
        self.check_unused(id, canvas)?;
        self.all.get_mut(id)?.resize(size, canvas)
    }

    /// Replaces the pixels of `to` at `x`, `y` with an area of `from`.
    pub fn copy(
        &self,
        from: SurfaceId,
        area: Area,
        to: SurfaceId,
        [x, y]: [i32; 2],
        canvas: &mut Canvas,
    ) -> Result<()> {
        if from == to {
            canvas.warn("a surface cannot be copied onto itself, so it was left as it is");
            return Ok(());
        }
        canvas.copy_texture(self.get(from)?.texture, area, self.get(to)?.texture, x, y)
    }

    /// Draws to a surface until [`Surfaces::pop_target`], with its own depth buffer or that of another.
    pub fn push_target(&mut self, id: SurfaceId, depth: Option<SurfaceId>, canvas: &mut Canvas) -> Result<()> {
        let (surface, depth) = (*self.get(id)?, *self.get(depth.unwrap_or(id))?);
        if depth.size != surface.size {
            return Err(GraphicsError::DepthSizeDiffers);
        }
        if self.stack.len() == MAX_NESTING {
            return Err(GraphicsError::StackOverflow("the stack of surface targets"));
        }
        self.stack.push((canvas.state().target, canvas.state().matrices.camera));
        surface.set_as_target(canvas);
        canvas.state_mut().target.depth = depth.depth();
        Ok(())
    }

    /// Sends a shader's further outputs to other surfaces. Slot 0 pushes a target.
    pub fn set_target_slot(&mut self, slot: usize, id: SurfaceId, canvas: &mut Canvas) -> Result<()> {
        if slot == 0 {
            return self.push_target(id, None, canvas);
        }
        let surface = self.get(id)?;
        let missing = GraphicsError::Missing(Missing { kind: "target slot", id: slot.min(TARGET_SLOTS) as u32 });
        *canvas.state_mut().target.colour.get_mut(slot).ok_or(missing)? = Some(surface.texture);
        Ok(())
    }

    /// Goes back to the target and camera from before the last push, and says whether there was one.
    pub fn pop_target(&mut self, canvas: &mut Canvas) -> bool {
        let Some((target, camera)) = self.stack.pop() else { return false };
        let state = canvas.state_mut();
        (state.target, state.matrices.camera) = (target, camera);
        true
    }

    /// Forgets targets that the game set and never reset.
    pub(crate) fn unwind(&mut self, canvas: &mut Canvas) {
        if !std::mem::take(&mut self.stack).is_empty() {
            canvas.warn("`surface_set_target` was called with no `surface_reset_target` to match");
        }
    }

    pub(crate) fn apply_application_size(&mut self, canvas: &mut Canvas) -> Result<()> {
        let application = self.all.get_mut(SurfaceId::APPLICATION)?;
        match self.next_application_size.take() {
            Some(size) if size != application.size => application.resize(size, canvas),
            _ => Ok(()),
        }
    }

    fn check_unused(&self, id: SurfaceId, canvas: &Canvas) -> Result<()> {
        let texture = Some(self.get(id)?.texture);
        let mut targets = self.stack.iter().map(|(target, _)| target).chain([&canvas.state().target]);
        if targets.any(|target| target.colour[0] == texture) { Err(GraphicsError::SurfaceInUse) } else { Ok(()) }
    }
}

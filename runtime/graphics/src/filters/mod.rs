//! Filters: shaders that redraw a layer, or all that has been drawn so far.

mod kinds;

pub use self::kinds::FilterKind;
use self::kinds::KINDS;
use crate::Graphics;
use crate::colour::Colour;
use crate::device::{Blend, BlendEquation, BlendFactor, Clear, DrawState, Program, RenderTarget, TextureFormat};
use crate::error::{GraphicsError, Result};
use crate::geometry::{Rect, Size};
use crate::matrix::Camera;
use crate::registry::{ShaderId, TextureId};
use crate::surfaces::Surface;

const PREMULTIPLIED: Blend = Blend::new(BlendFactor::One, BlendFactor::InverseSourceAlpha, BlendEquation::Add);

/// A filter as it is in one frame.
pub struct Filter {
    pub kind: &'static FilterKind,
    /// The numbers for each of its kind's parameters.
    pub values: Vec<Vec<f64>>,
    /// How long the game has run, for the filters that move.
    pub seconds: f64,
}

#[derive(Default)]
pub(crate) struct Filters {
    /// Holds the picture that a filter reads.
    scratch: Option<Surface>,
    /// The target to go back to, while a layer is drawn to the scratch surface.
    replaced: Option<RenderTarget>,
    compiled: Vec<ShaderId>,
}

impl Graphics {
    /// Draws what follows to a scratch surface, so that [`end_filtered`](Self::end_filtered) filters nothing else.
    pub fn begin_apart(&mut self) -> Result<()> {
        let target = self.canvas.state().target;
        let scratch = Some(self.scratch(target.size)?);
        self.filters.replaced = Some(target);
        self.canvas.state_mut().target = RenderTarget { colour: [scratch, None, None, None], depth: scratch, ..target };
        self.canvas.clear(Clear::all(Colour::CLEAR));
        Ok(())
    }

    /// Filters the scratch surface if a layer was drawn to it, or else all that is in the view.
    pub fn end_filtered(&mut self, filter: &Filter) -> Result<()> {
        let (current, shader) = (self.canvas.state().target, self.filter_shader(filter.kind)?);
        let Some(picture) = current.colour[0] else { return Ok(()) };
        let scratch = self.scratch(current.size)?;
        let replaced = self.filters.replaced.take().filter(|_| picture == scratch);
        if replaced.is_none() {
            self.canvas.copy_texture(picture, current.size.into(), scratch, 0, 0)?;
        }
        let target = replaced.unwrap_or(current);
        let (view, whole) = (Rect::from(target.viewport), Rect::from(target.size));
        if let Some(renderer) = self.canvas.flushed_renderer() {
            renderer.set_uniform(shader, "view", &[view.left, view.top, view.width(), view.height()].map(f64::from));
            renderer.set_uniform(shader, "size", &[whole.right, whole.bottom].map(f64::from));
            renderer.set_uniform(shader, "seconds", &[filter.seconds]);
            for ((name, _), parts) in filter.kind.parameters.iter().zip(&filter.values) {
                renderer.set_uniform(shader, name, parts);
            }
        }
        let mut state = DrawState { program: Program::Custom(shader), ..DrawState::new(target) };
        state.matrices.camera = Camera::showing(view, 0.0);
        (state.gpu.blend_enabled, state.gpu.blend, state.gpu.samplers[0].linear) =
            (replaced.is_some(), PREMULTIPLIED, true);
        let saved = std::mem::replace(self.canvas.state_mut(), state);
        let uv = view.corners().map(|[x, y]| [x / whole.right, y / whole.bottom]);
        self.canvas.quad(scratch, view.corners(), uv, Colour::WHITE.into());
        *self.canvas.state_mut() = DrawState { target, ..saved };
        Ok(())
    }

    fn scratch(&mut self, size: Size) -> Result<TextureId> {
        let scratch = match &mut self.filters.scratch {
            Some(scratch) => scratch,
            none => none.insert(Surface::new(size, TextureFormat::Rgba8, true, &mut self.canvas)?),
        };
        if scratch.size != size {
            scratch.resize(size, &mut self.canvas)?;
        }
        Ok(scratch.region().texture)
    }

    /// The shader is compiled the first time. These take the highest ids, which no game reaches.
    fn filter_shader(&mut self, kind: &FilterKind) -> Result<ShaderId> {
        let id = ShaderId(u32::MAX - KINDS.iter().take_while(|other| other.name != kind.name).count() as u32);
        if !self.filters.compiled.contains(&id)
            && let Some(renderer) = self.canvas.flushed_renderer()
        {
            let outcome = renderer.create_shader(id, None, &kind.fragment_shader());
            outcome.map_err(|errors| GraphicsError::Driver(format!("the shader of `{}`: {errors:?}", kind.name)))?;
            self.filters.compiled.push(id);
        }
        Ok(id)
    }
}

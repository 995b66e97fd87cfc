//! The interface to a graphics API.

use super::{DrawState, Mesh, RenderTarget, TextureFormat};
use crate::colour::Colour;
use crate::geometry::{Area, Size};
use crate::registry::{ShaderId, TextureId, VertexBufferId};

/// Carries out drawing, in the order of the calls.
///
/// The caller picks the ids, so they are the same with and without a renderer. It also clips: an area always lies
/// within its texture and is not empty. Pixels are packed rows, top first. Any texture can be a target.
pub trait Renderer {
    /// Makes a texture whose pixels are all zero.
    fn create_texture(&mut self, id: TextureId, size: Size, format: TextureFormat) -> Result<(), String>;
    fn delete_texture(&mut self, id: TextureId);
    fn write_texture(&mut self, id: TextureId, area: Area, pixels: &[u8]);
    /// Waits for all drawing so far, and fills `pixels`.
    fn read_texture(&mut self, id: TextureId, area: Area, pixels: &mut [u8]) -> Result<(), String>;
    /// Replaces `to_area` of one texture with the equally large `from_area` of another.
    fn copy_texture(&mut self, from: TextureId, from_area: Area, to: TextureId, to_area: Area);

    /// Compiles GameMaker's GLSL ES. Without a vertex shader, one that passes everything through is used.
    fn create_shader(&mut self, id: ShaderId, vertex: Option<&str>, fragment: &str) -> Result<(), Vec<ShaderError>>;
    /// Sets as much of a uniform as `values` fill, converting them to its type. An unused name is ignored.
    fn set_uniform(&mut self, id: ShaderId, name: &str, values: &[f64]);

    fn clear(&mut self, target: &RenderTarget, clear: Clear);
    fn draw(&mut self, state: &DrawState, texture: TextureId, mesh: &Mesh<'_>);
    /// Drops what was kept of a frozen vertex buffer.
    fn forget_vertices(&mut self, id: VertexBufferId);

    /// Draws a texture over `area` of a viewport of the output framebuffer, and makes the rest of that viewport black.
    ///
    /// `viewport` is measured from the framebuffer's bottom left corner, and `area` from the viewport's top left.
    fn present(&mut self, id: TextureId, viewport: Area, area: Area);
}

/// A graphics context that must be set up before each use of its renderer, because other code uses it or its thread too.
pub trait RenderContext {
    /// Sets the context up, runs `work`, and restores what was there before. If that is impossible, `work` does not run.
    fn with_renderer<R: Send>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R + Send) -> Result<R, String>;
}

/// A renderer that has its context to itself needs no setting up.
impl RenderContext for Box<dyn Renderer> {
    fn with_renderer<R: Send>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R + Send) -> Result<R, String> {
        Ok(work(&mut **self))
    }
}

/// Which buffers of a target to clear, and to what.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clear {
    pub colour: Option<Colour>,
    pub depth: Option<f32>,
    pub stencil: Option<u8>,
}

impl Clear {
    /// Clears to a colour, with the depth at its farthest and the stencil at 0.
    pub fn all(colour: Colour) -> Self {
        Self { colour: Some(colour), depth: Some(1.0), stencil: Some(0) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShaderStage {
    Vertex,
    Fragment,
}

/// One complaint of the shader compiler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderError {
    pub stage: ShaderStage,
    /// The line of the user's own text, from 1.
    pub line: Option<usize>,
    pub message: String,
}

//! A renderer for games that nobody watches, which draws only what is ever read.
//!
//! Without a graphics card nearly all of a headless run's time would go on frames that the next one wipes out. So calls
//! wait in a queue, and those whose pixels are cleared before anything reads them are dropped.

mod call;
mod liveness;

use self::call::{Call, Drawing};
use super::{Clear, DrawState, Mesh, Renderer, ShaderError, Target, TextureFormat};
use crate::geometry::{Area, Size};
use crate::registry::{ShaderId, TextureId, VertexBufferId};

/// The queue is thinned when it holds this many bytes, and carried out if that does not halve it.
const MOST_BYTES: usize = 32 << 20;
/// How many kinds of texture are remembered as possible.
const MOST_KINDS: usize = 64;

/// Gives the same pixels as the renderer inside it.
pub struct Deferred {
    inner: Box<dyn Renderer>,
    queue: Vec<Call>,
    bytes: usize,
    /// Kinds of texture that the driver has made, so that making another need not wait for its answer.
    possible: Vec<(Size, TextureFormat)>,
}

impl Deferred {
    pub fn new(inner: Box<dyn Renderer>) -> Self {
        Self { inner, queue: Vec::new(), bytes: 0, possible: Vec::new() }
    }

    fn push(&mut self, call: Call) {
        self.bytes += call.bytes();
        self.queue.push(call);
        if self.bytes > MOST_BYTES {
            liveness::drop_unseen(&mut self.queue);
            self.bytes = self.queue.iter().map(Call::bytes).sum();
            if self.bytes > MOST_BYTES / 2 {
                self.caught_up();
            }
        }
    }

    /// The real renderer, once it has had every call that matters.
    fn caught_up(&mut self) -> &mut dyn Renderer {
        liveness::drop_unseen(&mut self.queue);
        self.queue.drain(..).for_each(|call| call.make(&mut *self.inner));
        self.bytes = 0;
        &mut *self.inner
    }
}

impl Renderer for Deferred {
    fn create_texture(&mut self, id: TextureId, size: Size, format: TextureFormat) -> Result<(), String> {
        if self.possible.contains(&(size, format)) {
            self.push(Call::Create(id, size, format));
            return Ok(());
        }
        self.caught_up().create_texture(id, size, format)?;
        if self.possible.len() < MOST_KINDS {
            self.possible.push((size, format));
        }
        Ok(())
    }

    fn delete_texture(&mut self, id: TextureId) {
        self.push(Call::Delete(id));
    }

    fn write_texture(&mut self, id: TextureId, area: Area, pixels: &[u8]) {
        self.push(Call::Write(id, area, pixels.into()));
    }

    fn read_texture(&mut self, id: TextureId, area: Area, pixels: &mut [u8]) {
        self.caught_up().read_texture(id, area, pixels);
    }

    fn copy_texture(&mut self, from: TextureId, from_area: Area, to: TextureId, to_area: Area) {
        self.push(Call::Copy { from, from_area, to, to_area });
    }

    fn create_shader(&mut self, id: ShaderId, vertex: Option<&str>, fragment: &str) -> Result<(), Vec<ShaderError>> {
        self.caught_up().create_shader(id, vertex, fragment)
    }

    fn set_uniform(&mut self, id: ShaderId, name: &str, values: &[f64]) {
        self.push(Call::Uniform(id, name.into(), values.into()));
    }

    fn clear(&mut self, target: &Target, clear: Clear) {
        self.push(Call::Clear(*target, clear));
    }

    fn draw(&mut self, state: &DrawState, texture: TextureId, mesh: &Mesh<'_>) {
        self.push(Call::Draw(Box::new(Drawing::new(state, texture, mesh))));
    }

    fn forget_vertices(&mut self, id: VertexBufferId) {
        self.push(Call::Forget(id));
    }

    fn present(&mut self, id: TextureId, window: Size, area: Area) {
        self.caught_up().present(id, window, area);
    }
}

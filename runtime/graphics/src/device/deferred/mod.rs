//! A renderer that queues its calls, and makes them in one batch when a result is needed.
//!
//! That has two uses. Calls whose pixels are cleared before anything reads them are dropped, which saves nearly all of a
//! headless run's time where there is no graphics card. And a [`RenderContext`] that is shared with a host program is set
//! up once for each batch, so no script or host code ever runs while it holds the renderer's state.

mod call;
mod liveness;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::call::{Call, DrawCall};
use super::{
    Clear, DrawState, Mesh, MeshData, RenderContext, RenderTarget, Renderer, ShaderError, ShaderStage, TextureFormat,
};
use crate::geometry::{Area, Size};
use crate::registry::{ShaderId, TextureId, VertexBufferId};

/// At this size the queue's dead calls are dropped, and it is flushed if that does not halve it.
const MAX_QUEUE_BYTES: usize = 32 << 20;
const MAX_SUPPORTED_KINDS: usize = 64;

/// Gives the same pixels as the renderer of its context.
pub struct Deferred<C> {
    context: C,
    queue: Vec<Call>,
    bytes: usize,
    /// Kinds of texture that the driver has made, so that making another need not wait for its answer.
    supported: Vec<(Size, TextureFormat)>,
    /// One copy of each frozen vertex buffer, which all its draw calls share.
    frozen: FxHashMap<VertexBufferId, Arc<[u8]>>,
}

impl<C: RenderContext> Deferred<C> {
    pub fn new(context: C) -> Self {
        Self { context, queue: Vec::new(), bytes: 0, supported: Vec::new(), frozen: FxHashMap::default() }
    }

    fn push(&mut self, call: Call) {
        self.bytes += call.bytes();
        self.queue.push(call);
        if self.bytes > MAX_QUEUE_BYTES {
            liveness::drop_dead_calls(&mut self.queue);
            self.bytes = self.queue.iter().map(Call::bytes).sum();
            if self.bytes > MAX_QUEUE_BYTES / 2 {
                // A context that has failed stays so, and the next read reports it.
                _ = self.flush_then(|_| ());
            }
        }
    }

    /// Makes every queued call that matters, and then gives the real renderer to `work`.
    fn flush_then<R: Send>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R + Send) -> Result<R, String> {
        liveness::drop_dead_calls(&mut self.queue);
        self.bytes = 0;
        let calls = self.queue.drain(..);
        self.context.with_renderer(|renderer| {
            calls.for_each(|call| call.make(renderer));
            work(renderer)
        })
    }
}

impl<C: RenderContext> Renderer for Deferred<C> {
    fn create_texture(&mut self, id: TextureId, size: Size, format: TextureFormat) -> Result<(), String> {
        if self.supported.contains(&(size, format)) {
            self.push(Call::Create(id, size, format));
            return Ok(());
        }
        self.flush_then(|renderer| renderer.create_texture(id, size, format))??;
        if self.supported.len() < MAX_SUPPORTED_KINDS {
            self.supported.push((size, format));
        }
        Ok(())
    }

    fn delete_texture(&mut self, id: TextureId) {
        self.push(Call::Delete(id));
    }

    fn write_texture(&mut self, id: TextureId, area: Area, pixels: &[u8]) {
        self.push(Call::Write(id, area, pixels.into()));
    }

    fn read_texture(&mut self, id: TextureId, area: Area, pixels: &mut [u8]) -> Result<(), String> {
        self.flush_then(|renderer| renderer.read_texture(id, area, pixels))?
    }

    fn copy_texture(&mut self, from: TextureId, from_area: Area, to: TextureId, to_area: Area) {
        self.push(Call::Copy { from, from_area, to, to_area });
    }

    fn create_shader(&mut self, id: ShaderId, vertex: Option<&str>, fragment: &str) -> Result<(), Vec<ShaderError>> {
        self.flush_then(|renderer| renderer.create_shader(id, vertex, fragment))
            .map_err(|message| vec![ShaderError { stage: ShaderStage::Fragment, line: None, message }])?
    }

    fn set_uniform(&mut self, id: ShaderId, name: &str, values: &[f64]) {
        self.push(Call::Uniform(id, name.into(), values.into()));
    }

    fn clear(&mut self, target: &RenderTarget, clear: Clear) {
        self.push(Call::Clear(*target, clear));
    }

    fn draw(&mut self, state: &DrawState, texture: TextureId, mesh: &Mesh<'_>) {
        let bytes = match mesh.data {
            MeshData::Frozen(id, _) => self.frozen.entry(id).or_insert_with(|| mesh.bytes.into()).clone(),
            MeshData::Indexed(_) | MeshData::Run(_) => mesh.bytes.into(),
        };
        self.push(Call::Draw(Box::new(DrawCall::new(state, texture, mesh, bytes))));
    }

    fn forget_vertices(&mut self, id: VertexBufferId) {
        self.frozen.remove(&id);
        self.push(Call::Forget(id));
    }

    fn present(&mut self, id: TextureId, viewport: Area, area: Area) {
        // Only an off-screen context can fail, and that has nothing to present to.
        _ = self.flush_then(|renderer| renderer.present(id, viewport, area));
    }
}

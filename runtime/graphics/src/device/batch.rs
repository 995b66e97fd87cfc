//! Triangles that wait to go out in one draw call.

use super::{DrawState, Vertex};
use crate::registry::TextureId;

/// A batch goes out when it holds this many vertices: 65,536 sprites, in 6 MB.
const FULL: usize = 1 << 18;

pub(super) struct Batch {
    /// The state that the waiting triangles were drawn under.
    pub state: DrawState,
    pub texture: TextureId,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Batch {
    pub fn new(state: DrawState, texture: TextureId) -> Self {
        Self { state, texture, vertices: Vec::new(), indices: Vec::new() }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.vertices.len() >= FULL
    }

    #[inline]
    pub fn push_quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&corners);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first + 2, first + 3, first]);
    }

    /// Adds vertices, and triangles that count from the first of them.
    pub fn push(&mut self, vertices: impl Iterator<Item = Vertex>, triangles: impl Iterator<Item = [u32; 3]>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices.extend(triangles.flatten().map(|index| first + index));
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }
}

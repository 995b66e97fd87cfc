//! A call to a renderer, kept for later.

use std::ops::Range;
use std::sync::Arc;

use crate::device::{Clear, DrawState, Element, Mesh, MeshData, RenderTarget, Renderer, TextureFormat, Topology};
use crate::geometry::{Area, Size};
use crate::registry::{ShaderId, TextureId, VertexBufferId};

pub(super) enum Call {
    Create(TextureId, Size, TextureFormat),
    Delete(TextureId),
    Write(TextureId, Area, Box<[u8]>),
    Copy { from: TextureId, from_area: Area, to: TextureId, to_area: Area },
    Uniform(ShaderId, Box<str>, Box<[f64]>),
    Clear(RenderTarget, Clear),
    Draw(Box<DrawCall>),
    Forget(VertexBufferId),
}

/// A draw call with its own copy of the mesh.
pub(super) struct DrawCall {
    pub state: DrawState,
    pub texture: TextureId,
    topology: Topology,
    elements: Box<[Element]>,
    stride: usize,
    bytes: Arc<[u8]>,
    vertices: Vertices,
}

enum Vertices {
    Indexed(Box<[u32]>),
    Run(Range<usize>),
    Frozen(VertexBufferId, Range<usize>),
}

impl Call {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Write(_, _, pixels) => pixels.len(),
                Self::Uniform(_, name, values) => name.len() + size_of_val(&**values),
                Self::Draw(drawing) => size_of::<DrawCall>() + drawing.bytes.len(),
                _ => 0,
            }
    }

    pub fn make(self, renderer: &mut dyn Renderer) {
        match self {
            // Should the driver now refuse a kind that it has made before, what is drawn there is lost.
            Self::Create(id, size, format) => _ = renderer.create_texture(id, size, format),
            Self::Delete(id) => renderer.delete_texture(id),
            Self::Write(id, area, pixels) => renderer.write_texture(id, area, &pixels),
            Self::Copy { from, from_area, to, to_area } => renderer.copy_texture(from, from_area, to, to_area),
            Self::Uniform(id, name, values) => renderer.set_uniform(id, &name, &values),
            Self::Clear(target, clear) => renderer.clear(&target, clear),
            Self::Draw(drawing) => renderer.draw(&drawing.state, drawing.texture, &drawing.mesh()),
            Self::Forget(id) => renderer.forget_vertices(id),
        }
    }
}

impl DrawCall {
    /// `bytes` is a copy of the mesh's.
    pub fn new(state: &DrawState, texture: TextureId, mesh: &Mesh<'_>, bytes: Arc<[u8]>) -> Self {
        let &Mesh { topology, elements, stride, ref data, .. } = mesh;
        let vertices = match data {
            &MeshData::Indexed(indices) => Vertices::Indexed(indices.into()),
            MeshData::Run(run) => Vertices::Run(run.clone()),
            MeshData::Frozen(id, run) => Vertices::Frozen(*id, run.clone()),
        };
        Self { state: state.clone(), texture, topology, elements: elements.into(), stride, bytes, vertices }
    }

    fn mesh(&self) -> Mesh<'_> {
        let data = match &self.vertices {
            Vertices::Indexed(indices) => MeshData::Indexed(indices),
            Vertices::Run(run) => MeshData::Run(run.clone()),
            Vertices::Frozen(id, run) => MeshData::Frozen(*id, run.clone()),
        };
        Mesh { topology: self.topology, elements: &self.elements, stride: self.stride, bytes: &self.bytes, data }
    }
}

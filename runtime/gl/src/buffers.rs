//! Getting vertices to the graphics card, and the draw call itself.

use gimlet_graphics::VertexBufferId;
use gimlet_graphics::device::{ElementType, Mesh, MeshData, Topology};
use glow::{Context, HasContext};
use rustc_hash::FxHashMap;

use crate::attributes::{self, Attribute};

pub struct Buffers {
    vertex_array: glow::VertexArray,
    indices: glow::Buffer,
    /// Filled anew for each draw call.
    stream: glow::Buffer,
    frozen: FxHashMap<VertexBufferId, glow::Buffer>,
}

impl Buffers {
    pub fn new(gl: &Context) -> Result<Self, String> {
        // SAFETY: the context is current. The index buffer stays bound to the vertex array.
        unsafe {
            let (vertex_array, indices) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(vertex_array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            Ok(Self { vertex_array, indices, stream: gl.create_buffer()?, frozen: FxHashMap::default() })
        }
    }

    /// Binds its vertex array again, after other code has used the context.
    pub fn bind(&self, gl: &Context) {
        // SAFETY: the context is current, and the vertex array is its own.
        unsafe { gl.bind_vertex_array(Some(self.vertex_array)) };
    }

    pub fn delete_all(&self, gl: &Context) {
        // SAFETY: the context is current, and the objects are its own.
        unsafe {
            gl.delete_vertex_array(self.vertex_array);
            self.frozen.values().chain([&self.indices, &self.stream]).for_each(|&buffer| gl.delete_buffer(buffer));
        }
    }

    pub fn forget(&mut self, gl: &Context, id: VertexBufferId) {
        if let Some(buffer) = self.frozen.remove(&id) {
            // SAFETY: the context is current, and the buffer is forgotten.
            unsafe { gl.delete_buffer(buffer) };
        }
    }

    /// Draws with the bound program, whose attributes these are. A mesh that reaches past its bytes is not drawn.
    pub fn draw(&mut self, gl: &Context, attributes: &[Attribute], mesh: &Mesh<'_>) {
        let count = mesh.bytes.len().checked_div(mesh.stride).unwrap_or(0);
        let fits = match &mesh.data {
            MeshData::Indexed(indices) => indices.iter().copied().max().is_some_and(|last| (last as usize) < count),
            MeshData::Run(run) | MeshData::Frozen(_, run) => !run.is_empty() && run.end <= count,
        };
        if !fits {
            return;
        }
        self.upload(gl, mesh);
        let topology = topology(mesh.topology);
        // SAFETY: the context is current, and every vertex that is drawn lies within the bound buffer.
        unsafe {
            for (attribute, element) in attributes::pair(attributes, mesh.elements) {
                let (at, [x, y, z, w]) = (attribute.location, attribute.fallback());
                let Some(element) = element else {
                    gl.vertex_attrib_4_f32(at, x, y, z, w);
                    continue;
                };
                let (width, kind) = match element.kind {
                    ElementType::Colour | ElementType::Bytes4 => (4, glow::UNSIGNED_BYTE),
                    floats => (floats.bytes() as i32 / 4, glow::FLOAT),
                };
                let normalised = element.kind == ElementType::Colour;
                gl.vertex_attrib_pointer_f32(at, width, kind, normalised, mesh.stride as i32, element.offset as i32);
                gl.enable_vertex_attrib_array(at);
            }
            match &mesh.data {
                MeshData::Indexed(indices) => {
                    gl.buffer_data_u8_slice(
                        glow::ELEMENT_ARRAY_BUFFER,
                        bytemuck::cast_slice(indices),
                        glow::STREAM_DRAW,
                    );
                    gl.draw_elements(topology, indices.len() as i32, glow::UNSIGNED_INT, 0);
                }
                MeshData::Run(run) => gl.draw_arrays(topology, 0, run.len() as i32),
                MeshData::Frozen(_, run) => gl.draw_arrays(topology, run.start as i32, run.len() as i32),
            }
            attributes.iter().for_each(|attribute| gl.disable_vertex_attrib_array(attribute.location));
        }
    }

    /// Binds a buffer that holds the mesh's vertices. Of a run that is not frozen, it holds only the run.
    fn upload(&mut self, gl: &Context, mesh: &Mesh<'_>) {
        // SAFETY: the context is current, the buffers are its own, and the bytes are copied during the call.
        unsafe {
            let fill = |buffer, bytes, usage| {
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, usage);
            };
            match &mesh.data {
                MeshData::Indexed(_) => fill(self.stream, mesh.bytes, glow::STREAM_DRAW),
                MeshData::Run(run) => {
                    fill(self.stream, &mesh.bytes[run.start * mesh.stride..run.end * mesh.stride], glow::STREAM_DRAW);
                }
                MeshData::Frozen(id, _) => match self.frozen.get(id) {
                    Some(&buffer) => gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer)),
                    None => {
                        let own = gl.create_buffer().ok();
                        self.frozen.extend(own.map(|buffer| (*id, buffer)));
                        fill(own.unwrap_or(self.stream), mesh.bytes, glow::STATIC_DRAW);
                    }
                },
            }
        }
    }
}

fn topology(topology: Topology) -> u32 {
    match topology {
        Topology::Points => glow::POINTS,
        Topology::Lines => glow::LINES,
        Topology::LineStrip => glow::LINE_STRIP,
        Topology::Triangles => glow::TRIANGLES,
        Topology::TriangleStrip => glow::TRIANGLE_STRIP,
        Topology::TriangleFan => glow::TRIANGLE_FAN,
    }
}

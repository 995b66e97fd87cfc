//! Lists of vertices in three dimensions, and drawing them.

use gimlet_graphics::device::{Element, ElementType, Mesh, MeshData, Topology, Usage};
use gimlet_graphics::{Colour, Graphics};
use gimlet_stdlib_draw::Texture;
use gimlet_vm::Result;

/// The normal is last, so that a primitive with none can leave it out, and then is not lit.
const ELEMENTS: [Element; 4] = [
    Element { usage: Usage::Position, kind: ElementType::Float3, offset: 0 },
    Element { usage: Usage::Colour, kind: ElementType::Colour, offset: 12 },
    Element { usage: Usage::TexCoord, kind: ElementType::Float2, offset: 16 },
    Element { usage: Usage::Normal, kind: ElementType::Float3, offset: 24 },
];
const STRIDE: usize = 36;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: Option<[f32; 3]>,
    /// From 0 to 1 over the texture.
    pub uv: [f32; 2],
    /// Absent for the drawing colour.
    pub colour: Option<Colour>,
}

impl Vertex {
    pub fn at(position: [f32; 3]) -> Self {
        Self { position, ..Self::default() }
    }
}

pub struct Primitive {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
}

impl Primitive {
    pub fn draw(&self, graphics: &mut Graphics, texture: Texture, offset: [f32; 3]) -> Result<()> {
        let region = texture.region(graphics)?;
        if !graphics.canvas.is_rendering() || self.vertices.is_empty() {
            return Ok(());
        }
        let mut bytes = Vec::with_capacity(self.vertices.len() * STRIDE);
        for vertex in &self.vertices {
            bytes.extend(bytemuck::bytes_of(&[0, 1, 2].map(|axis| vertex.position[axis] + offset[axis])));
            bytes.extend(vertex.colour.unwrap_or(graphics.pen.paint()).0);
            bytes.extend(bytemuck::bytes_of(&region.map_or(vertex.uv, |region| region.uv.at(vertex.uv))));
            bytes.extend(bytemuck::bytes_of(&vertex.normal.unwrap_or_default()));
        }
        let elements =
            if self.vertices.iter().any(|vertex| vertex.normal.is_some()) { &ELEMENTS[..] } else { &ELEMENTS[..3] };
        let data = MeshData::Run(0..self.vertices.len());
        let mesh = Mesh { topology: self.topology, elements, stride: STRIDE, bytes: &bytes, data };
        graphics.canvas.submit(region.map(|region| region.texture), &mesh);
        Ok(())
    }
}

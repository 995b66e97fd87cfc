//! Vertices, how they are laid out, and how they join up.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::numbered;
use crate::colour::Colour;
use crate::geometry::Point;
use crate::registry::VertexBufferId;

/// The vertex of everything but a game's own vertex buffers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Point,
    pub depth: f32,
    pub colour: Colour,
    pub uv: Point,
}

impl Vertex {
    pub const ELEMENTS: &[Element] = &[
        Element { usage: Usage::Position, kind: ElementType::Float3, offset: 0 },
        Element { usage: Usage::Colour, kind: ElementType::Colour, offset: 12 },
        Element { usage: Usage::TexCoord, kind: ElementType::Float2, offset: 16 },
    ];
}

numbered! {
    Topology { Points = 1, Lines = 2, LineStrip = 3, Triangles = 4, TriangleStrip = 5, TriangleFan = 6 }
}

numbered! {
    /// What a part of a vertex means, which decides the shader attribute that receives it.
    Usage {
        Position = 1,
        Colour = 2,
        Normal = 3,
        TexCoord = 4,
        BlendWeight = 5,
        BlendIndices = 6,
        PointSize = 7,
        Tangent = 8,
        Binormal = 9,
        Fog = 12,
        Depth = 13,
        Sample = 14,
    }
}

numbered! {
    ElementType {
        Float1 = 1,
        Float2 = 2,
        Float3 = 3,
        Float4 = 4,
        /// Four bytes that a shader reads as 0 to 1.
        Colour = 5,
        /// Four bytes that a shader reads as 0 to 255.
        Bytes4 = 6,
    }
}

impl ElementType {
    pub fn bytes(self) -> usize {
        match self {
            Self::Float1 | Self::Colour | Self::Bytes4 => 4,
            Self::Float2 => 8,
            Self::Float3 => 12,
            Self::Float4 => 16,
        }
    }
}

/// One part of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub usage: Usage,
    pub kind: ElementType,
    pub offset: usize,
}

/// The parts of a vertex, packed in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VertexFormat {
    elements: Vec<Element>,
}

impl VertexFormat {
    pub fn push(&mut self, usage: Usage, kind: ElementType) {
        self.elements.push(Element { usage, kind, offset: self.stride() });
    }

    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    /// The bytes in one vertex.
    pub fn stride(&self) -> usize {
        self.elements.last().map_or(0, |last| last.offset + last.kind.bytes())
    }
}

/// What one draw call draws.
pub struct Mesh<'a> {
    pub topology: Topology,
    pub elements: &'a [Element],
    pub stride: usize,
    pub bytes: &'a [u8],
    pub data: MeshData<'a>,
}

/// Which of a mesh's vertices are drawn. All of them lie within its bytes.
pub enum MeshData<'a> {
    Indexed(&'a [u32]),
    Run(Range<usize>),
    /// A run of a buffer whose bytes never change, so the renderer may keep them.
    Frozen(VertexBufferId, Range<usize>),
}

impl<'a> Mesh<'a> {
    pub fn of(topology: Topology, vertices: &'a [Vertex], data: MeshData<'a>) -> Self {
        let bytes = bytemuck::cast_slice(vertices);
        Self { topology, elements: Vertex::ELEMENTS, stride: size_of::<Vertex>(), bytes, data }
    }
}

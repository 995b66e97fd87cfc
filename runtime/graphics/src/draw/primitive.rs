//! Primitives that a game gives one vertex at a time.

use crate::Graphics;
use crate::colour::Colour;
use crate::device::{Region, Topology, Vertex};
use crate::error::{GraphicsError, Result};
use crate::geometry::Point;

/// Only an endless loop would give a primitive more vertices than this.
const MAX_VERTICES: usize = 1 << 24;

/// The primitive that is being built.
#[derive(Default)]
pub struct Primitive {
    open: Option<(Topology, Option<Region>)>,
    vertices: Vec<Vertex>,
}

impl Primitive {
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.vertices[..])
    }
}

impl Graphics {
    /// Starts a primitive. Its texture coordinates run from 0 to 1 over the region.
    pub fn begin_primitive(&mut self, topology: Topology, texture: Option<Region>) {
        self.primitive.open = Some((topology, texture));
        self.primitive.vertices.clear();
    }

    pub fn add_vertex(&mut self, [x, y]: Point, uv: Point, colour: Colour) -> Result<()> {
        let Primitive { open: Some((topology, texture)), vertices } = &mut self.primitive else {
            self.canvas.warn("a vertex was left out, because `draw_primitive_begin` had not been called");
            return Ok(());
        };
        if vertices.len() == MAX_VERTICES {
            return Err(GraphicsError::Vertex(format!("a primitive can have at most {MAX_VERTICES} vertices")));
        }
        if self.canvas.is_rendering() {
            // Points and lines go through the centres of the pixels that they name.
            let thin = matches!(topology, Topology::Points | Topology::Lines | Topology::LineStrip);
            let position = if thin { [x + 0.5, y + 0.5] } else { [x, y] };
            let uv = texture.map_or(uv, |region| region.uv.at(uv));
            vertices.push(Vertex { position, depth: self.canvas.depth, colour, uv });
        }
        Ok(())
    }

    pub fn end_primitive(&mut self) {
        if let Some((topology, texture)) = self.primitive.open.take() {
            self.canvas.primitive(topology, texture.map(|region| region.texture), &self.primitive.vertices);
        }
    }
}

//! A game's own vertex formats and vertex buffers.

use std::ops::Range;

use crate::device::{Canvas, ElementType, Mesh, MeshData, Topology, VertexFormat};
use crate::error::{GraphicsError, Result};
use crate::registry::{Registry, TextureId, VertexBufferId, VertexFormatId};

/// The most bytes in one vertex buffer: over 20 million ordinary vertices.
const MAX_BYTES: usize = 1 << 29;

#[derive(Default)]
pub struct Vertices {
    pub formats: Registry<VertexFormatId, VertexFormat>,
    pub buffers: Registry<VertexBufferId, VertexBuffer>,
    /// The format that is being defined.
    pub unfinished_format: Option<VertexFormat>,
}

impl Vertices {
    pub(crate) fn footprint(&self) -> usize {
        self.formats.footprint(|format| size_of_val(format.elements()))
            + self.buffers.footprint(|buffer| buffer.bytes.len())
    }

    pub fn delete_format(&mut self, id: VertexFormatId) -> Result<()> {
        self.formats.remove(id)?;
        Ok(())
    }

    pub fn delete_buffer(&mut self, id: VertexBufferId, canvas: &mut Canvas) -> Result<()> {
        if self.buffers.remove(id)?.state == WriteState::Frozen
            && let Some(renderer) = canvas.flushed_renderer()
        {
            renderer.forget_vertices(id);
        }
        Ok(())
    }

    /// Draws as much of a run of a buffer's vertices as it has.
    pub fn submit(
        &self,
        id: VertexBufferId,
        topology: Topology,
        texture: Option<TextureId>,
        run: Range<usize>,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let buffer = self.buffers.get(id)?;
        let run = run.start..run.end.min(buffer.count());
        let data = match buffer.state {
            WriteState::Writing(_) => return Err(mistake("call `vertex_end` before this vertex buffer is drawn")),
            _ if run.is_empty() => return Ok(()),
            WriteState::Ended => MeshData::Run(run),
            WriteState::Frozen => MeshData::Frozen(id, run),
        };
        let (elements, stride) = (buffer.format.elements(), buffer.format.stride());
        canvas.submit(texture, &Mesh { topology, elements, stride, bytes: &buffer.bytes, data });
        Ok(())
    }
}

#[derive(Default)]
pub struct VertexBuffer {
    format: VertexFormat,
    bytes: Vec<u8>,
    state: WriteState,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum WriteState {
    /// With the element that comes next.
    Writing(usize),
    #[default]
    Ended,
    Frozen,
}

impl VertexBuffer {
    /// An empty buffer that is ready for [`VertexBuffer::overwrite`].
    pub fn with_format(format: VertexFormat) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn format(&self) -> &VertexFormat {
        &self.format
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many whole vertices it holds.
    pub fn count(&self) -> usize {
        self.bytes.len().checked_div(self.format.stride()).unwrap_or(0)
    }

    /// The bytes of as many as it has of `count` vertices from `first` on, or of all the rest.
    pub fn run(&self, first: usize, count: Option<usize>) -> &[u8] {
        let end = count.map_or(usize::MAX, |count| first.saturating_add(count)).min(self.count());
        &self.bytes[first.min(end) * self.format.stride()..end * self.format.stride()]
    }

    /// Empties the buffer, for vertices of this format.
    pub fn begin(&mut self, format: VertexFormat) -> Result<()> {
        self.check_not_frozen()?;
        self.bytes.clear();
        (self.format, self.state) = (format, WriteState::Writing(0));
        Ok(())
    }

    /// Adds the next element of a vertex.
    pub fn write(&mut self, kind: ElementType, bytes: &[u8]) -> Result<()> {
        let WriteState::Writing(next) = self.state else {
            return Err(mistake("call `vertex_begin` before adding to this vertex buffer"));
        };
        let elements = self.format.elements();
        let expected = elements.get(next).ok_or_else(|| mistake("this buffer's vertex format is empty"))?;
        if expected.kind.bytes() != kind.bytes() {
            let (usage, kind) = (expected.usage, expected.kind);
            return Err(mistake(format!("this does not fit the vertex format, which has {usage:?} ({kind:?}) next")));
        }
        self.state = WriteState::Writing((next + 1) % elements.len());
        self.overwrite(self.bytes.len(), bytes)
    }

    pub fn end(&mut self) -> Result<()> {
        match self.state {
            WriteState::Writing(0) => self.state = WriteState::Ended,
            WriteState::Writing(_) => return Err(mistake("the last vertex lacks some of what its format asks for")),
            WriteState::Ended | WriteState::Frozen => {}
        }
        Ok(())
    }

    /// Makes the buffer read-only, so that it can stay on the graphics card.
    pub fn freeze(&mut self) -> Result<()> {
        self.end()?;
        self.state = WriteState::Frozen;
        Ok(())
    }

    /// Replaces bytes from `offset` on, growing if need be.
    pub fn overwrite(&mut self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.check_not_frozen()?;
        let end = offset.saturating_add(bytes.len());
        if end > MAX_BYTES {
            return Err(mistake(format!("a vertex buffer can hold at most {MAX_BYTES} bytes")));
        }
        self.bytes.resize(self.bytes.len().max(end), 0);
        self.bytes[offset..end].copy_from_slice(bytes);
        Ok(())
    }

    fn check_not_frozen(&self) -> Result<()> {
        if self.state == WriteState::Frozen {
            Err(mistake("this vertex buffer is frozen, and cannot change"))
        } else {
            Ok(())
        }
    }
}

fn mistake(message: impl Into<String>) -> GraphicsError {
    GraphicsError::Vertex(message.into())
}

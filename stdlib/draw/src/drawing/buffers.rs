//! Moving pixels, vertices and uniforms to and from buffers.

use std::borrow::Cow;

use gimlet_graphics::{Graphics, SurfaceId, VertexBuffer, VertexBufferId, VertexFormatId};
use gimlet_stdlib_data::buffers::{BufferId, BufferKind, Buffers};
use gimlet_vm::{Context, Error, Heap, Value, builtin};

use crate::arguments::{Handled, Ref, Result};
use crate::gpu::shaders::set_uniform;

gimlet_vm::topic!("Buffers");

// The only mode that the older form of `buffer_get_surface` had.
gimlet_vm::constants! { buffer_surface_copy = 0 }

/// Where pixels are in a buffer, and in which order their colours come.
struct PixelLayout {
    offset: usize,
    is_blue_first: bool,
}

impl PixelLayout {
    /// Until GameMaker 2.3.1 a mode came before the offset and a modulo after it, and on Windows blue came first.
    fn of(third: usize, older_offset: Option<usize>, older_modulo: Option<usize>) -> Result<Self> {
        match (older_offset, older_modulo) {
            (None, _) => Ok(Self { offset: third, is_blue_first: false }),
            (Some(offset), Some(0)) => Ok(Self { offset, is_blue_first: true }),
            _ => Err(Error::new(
                "it takes a buffer, a surface and an offset, or the older five arguments with a modulo of 0",
            )
            .into()),
        }
    }

    /// Converts either way between the buffer's order and the surface's.
    fn reorder(&self, pixels: &mut Cow<'_, [u8]>) {
        if self.is_blue_first {
            pixels.to_mut().chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
    }
}

/// Copies a surface's pixels into a buffer, row by row, from an offset on.
#[builtin]
fn buffer_get_surface(
    heap: &Heap,
    graphics: &mut Graphics,
    buffers: &mut Buffers,
    buffer: BufferId,
    Ref(surface): Ref<SurfaceId>,
    offset: usize,
    older_offset: Option<usize>,
    older_modulo: Option<usize>,
) -> Result {
    let layout = PixelLayout::of(offset, older_offset, older_modulo)?;
    let surface = graphics.surfaces.get(surface)?;
    let mut pixels = Cow::Owned(surface.read(surface.size.into(), &mut graphics.canvas)?);
    layout.reorder(&mut pixels);
    Ok(buffers.get_mut(buffer)?.store(heap, layout.offset, &pixels)?)
}

/// Replaces a surface's pixels with the bytes of a buffer, from an offset on.
#[builtin]
fn buffer_set_surface(
    vm: &mut Context,
    buffer: BufferId,
    Ref(surface): Ref<SurfaceId>,
    offset: usize,
    older_offset: Option<usize>,
    older_modulo: Option<usize>,
) -> Result {
    let layout = PixelLayout::of(offset, older_offset, older_modulo)?;
    let (graphics, buffers) = vm.state.many::<(Graphics, Buffers)>();
    let (surface, pixels) = (*graphics.surfaces.get(surface)?, buffers.get(buffer)?.bytes());
    let mut pixels = Cow::Borrowed(pixels.get(layout.offset..).unwrap_or_default());
    layout.reorder(&mut pixels);
    if !surface.write(&pixels, &mut graphics.canvas) {
        vm.warn(|_| {
            Error::new(format!(
                "the surface is unchanged: it needs {} bytes, and the buffer has fewer",
                surface.byte_count()
            ))
        });
    }
    Ok(())
}

/// Makes a vertex buffer of the bytes of a buffer, which are vertices of a format.
#[builtin]
fn vertex_create_buffer_from_buffer(
    graphics: &mut Graphics,
    buffers: &Buffers,
    buffer: BufferId,
    format: Ref<VertexFormatId>,
) -> Result<Value> {
    create(graphics, format, buffers.get(buffer)?.contents(), usize::MAX)
}

/// Makes a vertex buffer of some vertices in a buffer, starting at an offset in bytes.
#[builtin]
fn vertex_create_buffer_from_buffer_ext(
    graphics: &mut Graphics,
    buffers: &Buffers,
    buffer: BufferId,
    format: Ref<VertexFormatId>,
    offset: usize,
    count: usize,
) -> Result<Value> {
    create(graphics, format, buffers.get(buffer)?.bytes().get(offset..).unwrap_or_default(), count)
}

/// Copies bytes of a buffer over those of a vertex buffer, which grows if need be.
#[builtin]
fn vertex_update_buffer_from_buffer(
    graphics: &mut Graphics,
    buffers: &Buffers,
    Ref(destination): Ref<VertexBufferId>,
    at: usize,
    source: BufferId,
    offset: Option<i64>,
    size: Option<i64>,
) -> Result {
    let bytes = buffers.get(source)?.range(offset.unwrap_or(0), size.unwrap_or(-1));
    Ok(graphics.vertices.buffers.get_mut(destination)?.overwrite(at, &bytes)?)
}

/// Makes a buffer of the bytes of a vertex buffer.
#[builtin]
fn buffer_create_from_vertex_buffer(
    heap: &Heap,
    graphics: &Graphics,
    buffers: &mut Buffers,
    source: Ref<VertexBufferId>,
    kind: BufferKind,
    alignment: usize,
) -> Result<BufferId> {
    buffer_create_from_vertex_buffer_ext(heap, graphics, buffers, source, kind, alignment, 0, -1)
}

/// Makes a buffer of the bytes of some vertices of a vertex buffer.
#[builtin]
fn buffer_create_from_vertex_buffer_ext(
    heap: &Heap,
    graphics: &Graphics,
    buffers: &mut Buffers,
    Ref(source): Ref<VertexBufferId>,
    kind: BufferKind,
    alignment: usize,
    first: usize,
    count: i64,
) -> Result<BufferId> {
    let bytes = graphics.vertices.buffers.get(source)?.run(first, count.try_into().ok());
    let buffer = buffers.create(heap, bytes.len(), kind, alignment)?;
    buffers.get_mut(buffer)?.store(heap, 0, bytes)?;
    Ok(buffer)
}

/// Copies the bytes of some vertices of a vertex buffer into a buffer.
#[builtin]
fn buffer_copy_from_vertex_buffer(
    heap: &Heap,
    graphics: &Graphics,
    buffers: &mut Buffers,
    Ref(source): Ref<VertexBufferId>,
    first: usize,
    count: i64,
    destination: BufferId,
    offset: usize,
) -> Result {
    let bytes = graphics.vertices.buffers.get(source)?.run(first, count.try_into().ok());
    Ok(buffers.get_mut(destination)?.store(heap, offset, bytes)?)
}

/// Sets a uniform from `count` values of `buffer_f32` in a buffer.
#[builtin]
fn shader_set_uniform_f_buffer(
    graphics: &mut Graphics,
    buffers: &Buffers,
    uniform: i32,
    buffer: BufferId,
    offset: usize,
    count: usize,
) -> Result {
    let (words, _) = buffers.get(buffer)?.bytes().get(offset..).unwrap_or_default().as_chunks();
    let values: Vec<f64> = words.iter().take(count).map(|word| f32::from_le_bytes(*word).into()).collect();
    set_uniform(graphics, uniform, &values)
}

/// Makes a vertex buffer of up to `count` whole vertices.
fn create(graphics: &mut Graphics, Ref(format): Ref<VertexFormatId>, bytes: &[u8], count: usize) -> Result<Value> {
    let format = graphics.vertices.formats.get(format)?.clone();
    let length = bytes.len().checked_div(format.stride()).unwrap_or(0).min(count) * format.stride();
    let mut buffer = VertexBuffer::with_format(format);
    buffer.overwrite(0, &bytes[..length])?;
    Ok(graphics.vertices.buffers.add(buffer).handle())
}

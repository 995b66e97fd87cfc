//! Moving pixels, vertices and uniforms to and from buffers.

use gimlet_graphics::{Graphics, SurfaceId, VertexBuffer, VertexBufferId, VertexFormatId};
use gimlet_stdlib_data::buffers::{BufferId, BufferKind, Buffers};
use gimlet_vm::{Context, Error, Heap, Value, builtin};

use crate::arguments::{Handled, Ref, Result};
use crate::gpu::shaders::set_uniform;

gimlet_vm::topic!("Buffers");

/// Copies a surface's pixels into a buffer, row by row, from an offset on. Before 2.3.1 the arguments ended with `mode, offset, modulo`.
#[builtin]
fn buffer_get_surface(
    heap: &Heap,
    graphics: &mut Graphics,
    buffers: &mut Buffers,
    buffer: BufferId,
    Ref(surface): Ref<SurfaceId>,
    offset: usize,
    older_offset: Option<usize>,
    _modulo: Option<usize>,
) -> Result {
    let offset = older_offset.unwrap_or(offset);
    let surface = graphics.surfaces.get(surface)?;
    let pixels = surface.read(surface.size.into(), &mut graphics.canvas)?;
    Ok(buffers.get_mut(buffer)?.store(heap, offset, &pixels)?)
}

/// Replaces a surface's pixels with the bytes of a buffer, from an offset on. Before 2.3.1 the arguments ended with `mode, offset, modulo`.
#[builtin]
fn buffer_set_surface(
    vm: &mut Context,
    buffer: BufferId,
    Ref(surface): Ref<SurfaceId>,
    offset: usize,
    older_offset: Option<usize>,
    _modulo: Option<usize>,
) -> Result {
    let offset = older_offset.unwrap_or(offset);
    let (graphics, buffers) = vm.state.many::<(Graphics, Buffers)>();
    let (surface, pixels) = (*graphics.surfaces.get(surface)?, buffers.get(buffer)?.bytes());
    if !surface.write(pixels.get(offset..).unwrap_or_default(), &mut graphics.canvas) {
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

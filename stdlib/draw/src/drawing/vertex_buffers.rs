//! Vertex buffers.

use gimlet_graphics::device::{ElementType, Topology};
use gimlet_graphics::{Colour, Graphics, VertexBuffer, VertexBufferId, VertexFormatId};
use gimlet_vm::{Error, Value, builtin};

use crate::arguments::{Choice, Handled, Ref, Result};
use crate::assets::textures::Texture;

gimlet_vm::topic!("Primitives and vertex formats");

type Buffer = Ref<VertexBufferId>;

/// Makes an empty vertex buffer.
#[builtin]
fn vertex_create_buffer(graphics: &mut Graphics) -> Value {
    graphics.vertices.buffers.add(VertexBuffer::default()).handle()
}

/// Makes an empty vertex buffer. It grows as needed, whatever size is given.
#[builtin]
fn vertex_create_buffer_ext(graphics: &mut Graphics, _size: usize) -> Value {
    vertex_create_buffer(graphics)
}

/// Whether a value is a vertex buffer that has not been deleted.
#[builtin]
fn vertex_buffer_exists(graphics: &Graphics, buffer: Value) -> bool {
    VertexBufferId::of(buffer).is_some_and(|id| graphics.vertices.buffers.contains(id))
}

/// Deletes a vertex buffer.
#[builtin]
fn vertex_delete_buffer(graphics: &mut Graphics, Ref(buffer): Buffer) -> Result {
    Ok(graphics.vertices.delete_buffer(buffer, &mut graphics.canvas)?)
}

/// Empties a vertex buffer, to be filled with vertices of a format.
#[builtin]
fn vertex_begin(graphics: &mut Graphics, Ref(buffer): Buffer, Ref(format): Ref<VertexFormatId>) -> Result {
    let format = graphics.vertices.formats.get(format)?.clone();
    Ok(graphics.vertices.buffers.get_mut(buffer)?.begin(format)?)
}

/// Finishes filling a vertex buffer.
#[builtin]
fn vertex_end(graphics: &mut Graphics, Ref(buffer): Buffer) -> Result {
    Ok(graphics.vertices.buffers.get_mut(buffer)?.end()?)
}

/// Makes a vertex buffer read-only and quicker to draw. Returns 0.
#[builtin]
fn vertex_freeze(graphics: &mut Graphics, Ref(buffer): Buffer) -> Result<i32> {
    graphics.vertices.buffers.get_mut(buffer)?.freeze()?;
    Ok(0)
}

/// How many vertices a buffer holds.
#[builtin]
fn vertex_get_number(graphics: &Graphics, Ref(buffer): Buffer) -> Result<usize> {
    Ok(graphics.vertices.buffers.get(buffer)?.count())
}

/// How many bytes a vertex buffer holds.
#[builtin]
fn vertex_get_buffer_size(graphics: &Graphics, Ref(buffer): Buffer) -> Result<usize> {
    Ok(graphics.vertices.buffers.get(buffer)?.bytes().len())
}

/// Draws a vertex buffer with a texture, or with -1 for none.
#[builtin]
fn vertex_submit(graphics: &mut Graphics, buffer: Buffer, kind: Choice<Topology>, texture: Texture) -> Result {
    vertex_submit_ext(graphics, buffer, kind, texture, 0, -1)
}

/// Draws `count` vertices of a buffer from `first` on, or with -1 all the rest.
#[builtin]
fn vertex_submit_ext(
    graphics: &mut Graphics,
    Ref(buffer): Buffer,
    Choice(kind): Choice<Topology>,
    texture: Texture,
    first: usize,
    count: i64,
) -> Result {
    let texture = texture.region(graphics)?.map(|region| region.texture);
    let run = first..first.saturating_add(count.try_into().unwrap_or(usize::MAX));
    Ok(graphics.vertices.submit(buffer, kind, texture, run, &mut graphics.canvas)?)
}

/// Copies vertices from one vertex buffer over those of another, which grows if need be.
#[builtin]
fn vertex_update_buffer_from_vertex(
    graphics: &mut Graphics,
    Ref(destination): Buffer,
    at: usize,
    Ref(source): Buffer,
    first: Option<usize>,
    count: Option<i64>,
) -> Result {
    let source = graphics.vertices.buffers.get(source)?;
    let (format, stride) = (source.format().clone(), source.format().stride());
    let bytes = source.run(first.unwrap_or(0), count.and_then(|count| count.try_into().ok())).to_vec();
    let destination = graphics.vertices.buffers.get_mut(destination)?;
    if destination.format().stride() == 0 {
        destination.begin(format)?;
        destination.end()?;
    } else if *destination.format() != format {
        return Err(Error::new("the two vertex buffers have different formats").into());
    }
    Ok(destination.overwrite(at.saturating_mul(stride), &bytes)?)
}

/// Gives the current vertex its x and y.
#[builtin]
fn vertex_position(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32) -> Result {
    vertex_float2(graphics, buffer, x, y)
}

/// Gives the current vertex its x, y and z.
#[builtin]
fn vertex_position_3d(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32, z: f32) -> Result {
    vertex_float3(graphics, buffer, x, y, z)
}

/// Gives the current vertex its normal.
#[builtin]
fn vertex_normal(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32, z: f32) -> Result {
    vertex_float3(graphics, buffer, x, y, z)
}

/// Gives the current vertex its texture coordinates.
#[builtin]
fn vertex_texcoord(graphics: &mut Graphics, buffer: Buffer, u: f32, v: f32) -> Result {
    vertex_float2(graphics, buffer, u, v)
}

/// Gives the current vertex its colour and alpha.
#[builtin(alias = "vertex_color")]
fn vertex_colour(graphics: &mut Graphics, buffer: Buffer, colour: u32, alpha: f32) -> Result {
    write(graphics, buffer, ElementType::Colour, &[Colour::new(colour, alpha).0])
}

/// Gives the current vertex its colour as one number, `0xAARRGGBB`.
#[builtin]
fn vertex_argb(graphics: &mut Graphics, buffer: Buffer, argb: u32) -> Result {
    write(graphics, buffer, ElementType::Colour, &[argb.rotate_left(8).to_be_bytes()])
}

/// Gives the current vertex four numbers from 0 to 255.
#[builtin]
fn vertex_ubyte4(graphics: &mut Graphics, buffer: Buffer, x: u32, y: u32, z: u32, w: u32) -> Result {
    write(graphics, buffer, ElementType::Bytes4, &[[x, y, z, w].map(|number| number as u8)])
}

/// Gives the current vertex one number.
#[builtin]
fn vertex_float1(graphics: &mut Graphics, buffer: Buffer, x: f32) -> Result {
    write(graphics, buffer, ElementType::Float1, &[x.to_le_bytes()])
}

/// Gives the current vertex two numbers.
#[builtin]
fn vertex_float2(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32) -> Result {
    write(graphics, buffer, ElementType::Float2, &[x, y].map(f32::to_le_bytes))
}

/// Gives the current vertex three numbers.
#[builtin]
fn vertex_float3(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32, z: f32) -> Result {
    write(graphics, buffer, ElementType::Float3, &[x, y, z].map(f32::to_le_bytes))
}

/// Gives the current vertex four numbers.
#[builtin]
fn vertex_float4(graphics: &mut Graphics, buffer: Buffer, x: f32, y: f32, z: f32, w: f32) -> Result {
    write(graphics, buffer, ElementType::Float4, &[x, y, z, w].map(f32::to_le_bytes))
}

fn write(graphics: &mut Graphics, Ref(buffer): Buffer, kind: ElementType, words: &[[u8; 4]]) -> Result {
    Ok(graphics.vertices.buffers.get_mut(buffer)?.write(kind, words.as_flattened())?)
}

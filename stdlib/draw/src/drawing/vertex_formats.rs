//! Vertex formats.

use gimlet_graphics::device::{ElementType, Usage, VertexFormat};
use gimlet_graphics::{Graphics, VertexFormatId};
use gimlet_vm::{Context, Error, Heap, Record, Value, builtin, constants, record};

use crate::arguments::{Choice, Handled, Lenient, Ref, Result, or_warn};

gimlet_vm::topic!("Primitives and vertex formats");

/// Graphics cards take no more attributes than this.
const MAX_ELEMENTS: usize = 16;

constants! {
    vertex_type_float1 = ElementType::Float1 as i32, vertex_type_float2 = ElementType::Float2 as i32,
    vertex_type_float3 = ElementType::Float3 as i32, vertex_type_float4 = ElementType::Float4 as i32,
    vertex_type_colour = ElementType::Colour as i32, vertex_type_color = ElementType::Colour as i32,
    vertex_type_ubyte4 = ElementType::Bytes4 as i32,
    vertex_usage_position = Usage::Position as i32, vertex_usage_normal = Usage::Normal as i32,
    vertex_usage_colour = Usage::Colour as i32, vertex_usage_color = Usage::Colour as i32,
    vertex_usage_texcoord = Usage::TexCoord as i32, vertex_usage_textcoord = Usage::TexCoord as i32,
    vertex_usage_blendweight = Usage::BlendWeight as i32, vertex_usage_blendindices = Usage::BlendIndices as i32,
    vertex_usage_psize = Usage::PointSize as i32, vertex_usage_tangent = Usage::Tangent as i32,
    vertex_usage_binormal = Usage::Binormal as i32, vertex_usage_fog = Usage::Fog as i32,
    vertex_usage_depth = Usage::Depth as i32, vertex_usage_sample = Usage::Sample as i32,
}

/// Starts to define a vertex format.
#[builtin]
fn vertex_format_begin(graphics: &mut Graphics) {
    graphics.vertices.unfinished_format = Some(VertexFormat::default());
}

/// Finishes the vertex format, and returns it.
#[builtin]
fn vertex_format_end(graphics: &mut Graphics) -> Result<Value> {
    let format = graphics.vertices.unfinished_format.take().ok_or_else(not_begun)?;
    Ok(graphics.vertices.formats.add(format).handle())
}

/// Adds an x and a y to the format.
#[builtin]
fn vertex_format_add_position(graphics: &mut Graphics) -> Result {
    add(graphics, ElementType::Float2, Usage::Position)
}

/// Adds an x, a y and a z to the format.
#[builtin]
fn vertex_format_add_position_3d(graphics: &mut Graphics) -> Result {
    add(graphics, ElementType::Float3, Usage::Position)
}

/// Adds a colour with its alpha to the format.
#[builtin(alias = "vertex_format_add_color")]
fn vertex_format_add_colour(graphics: &mut Graphics) -> Result {
    add(graphics, ElementType::Colour, Usage::Colour)
}

/// Adds a normal to the format.
#[builtin]
fn vertex_format_add_normal(graphics: &mut Graphics) -> Result {
    add(graphics, ElementType::Float3, Usage::Normal)
}

/// Adds texture coordinates to the format.
#[builtin(alias = "vertex_format_add_textcoord")]
fn vertex_format_add_texcoord(graphics: &mut Graphics) -> Result {
    add(graphics, ElementType::Float2, Usage::TexCoord)
}

/// Adds an element of any type and usage to the format.
#[builtin]
fn vertex_format_add_custom(
    graphics: &mut Graphics,
    Choice(kind): Choice<ElementType>,
    Choice(usage): Choice<Usage>,
) -> Result {
    add(graphics, kind, usage)
}

/// Whether a value is a vertex format that has not been deleted.
#[builtin]
fn vertex_format_exists(graphics: &Graphics, format: Value) -> bool {
    VertexFormatId::of(format).is_some_and(|id| graphics.vertices.formats.contains(id))
}

/// Deletes a vertex format. Buffers that were made with it go on working.
#[builtin]
fn vertex_format_delete(vm: &mut Context, format: Lenient<VertexFormatId>) {
    or_warn(vm, |graphics| Ok(graphics.vertices.delete_format(format.id()?)?));
}

/// A struct with a format's `stride`, `num_elements` and `elements`.
#[builtin]
fn vertex_format_get_info(heap: &mut Heap, graphics: &Graphics, Ref(format): Ref<VertexFormatId>) -> Result<Record> {
    let (format, mut elements) = (graphics.vertices.formats.get(format)?, Vec::new());
    for element in format.elements() {
        let (usage, kind) = (Choice(element.usage), Choice(element.kind));
        elements.push(
            record!(heap, { "usage": usage, "type": kind, "size": element.kind.bytes(), "offset": element.offset }),
        );
    }
    Ok(record!(heap, { "stride": format.stride(), "num_elements": elements.len(), "elements": elements }))
}

fn add(graphics: &mut Graphics, kind: ElementType, usage: Usage) -> Result {
    let format = graphics.vertices.unfinished_format.as_mut().ok_or_else(not_begun)?;
    if format.elements().len() == MAX_ELEMENTS {
        return Err(Error::new(format!("a vertex format can have at most {MAX_ELEMENTS} elements")).into());
    }
    format.push(usage, kind);
    Ok(())
}

fn not_begun() -> Error {
    Error::new("no vertex format is being defined: call `vertex_format_begin` first")
}

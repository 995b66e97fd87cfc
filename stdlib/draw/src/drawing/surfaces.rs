//! Surfaces: making them, drawing to them, drawing them and reading their pixels.

use gimlet_graphics::device::TextureFormat;
use gimlet_graphics::{Area, Colour, Graphics, Image, Placement, Rect, Repeat, Size, Surface, SurfaceId, TextureId};
use gimlet_vm::{Context, Error, Heap, Value, builtin, constants};

use crate::arguments::{Choice, Handled, Lenient, Ref, Result, or_warn, size, tint};
use crate::assets::textures::Texture;

gimlet_vm::topic!("Surfaces");

constants! {
    surface_rgba8unorm = TextureFormat::Rgba8 as i32, surface_rgba4unorm = TextureFormat::Rgba4 as i32,
    surface_r8unorm = TextureFormat::R8 as i32, surface_rg8unorm = TextureFormat::Rg8 as i32,
    surface_r16float = TextureFormat::R16Float as i32, surface_rgba16float = TextureFormat::Rgba16Float as i32,
    surface_r32float = TextureFormat::R32Float as i32, surface_rgba32float = TextureFormat::Rgba32Float as i32,
}

/// Makes a transparent surface.
#[builtin]
fn surface_create(graphics: &mut Graphics, w: f64, h: f64, format: Option<Choice<TextureFormat>>) -> Result<Value> {
    let format = format.map_or(TextureFormat::Rgba8, |Choice(format)| format);
    Ok(graphics.surfaces.create(size(w, h), format, &mut graphics.canvas)?.handle())
}

/// Whether a value is a surface that has not been freed.
#[builtin]
fn surface_exists(graphics: &Graphics, surface: Value) -> bool {
    find(graphics, surface).is_some()
}

/// Frees a surface, if it exists.
#[builtin]
fn surface_free(graphics: &mut Graphics, surface: Value) -> Result {
    match SurfaceId::of(surface).filter(|_| surface_exists(graphics, surface)) {
        Some(id) => Ok(graphics.surfaces.free(id, &mut graphics.canvas)?),
        None => Ok(()),
    }
}

/// Empties a surface and gives it another size. The application surface changes when the next frame is drawn.
#[builtin]
fn surface_resize(graphics: &mut Graphics, Ref(surface): Ref<SurfaceId>, w: f64, h: f64) -> Result {
    Ok(graphics.surfaces.resize(surface, size(w, h), &mut graphics.canvas)?)
}

/// A surface's width in pixels.
#[builtin]
fn surface_get_width(vm: &mut Context, surface: Value) -> u32 {
    size_or_nothing(vm, surface).width
}

/// A surface's height in pixels.
#[builtin]
fn surface_get_height(vm: &mut Context, surface: Value) -> u32 {
    size_or_nothing(vm, surface).height
}

/// A surface's format, such as `surface_rgba8unorm`.
#[builtin]
fn surface_get_format(graphics: &Graphics, Ref(surface): Ref<SurfaceId>) -> Result<Choice<TextureFormat>> {
    Ok(Choice(graphics.surfaces.get(surface)?.format))
}

/// Whether surfaces of a format can be made.
#[builtin]
fn surface_format_is_supported(graphics: &mut Graphics, format: i64) -> bool {
    TextureFormat::from_number(format).is_some_and(|format| graphics.canvas.supports(format))
}

/// A surface as a texture for primitives and shaders, or -1 if there is no such surface.
#[builtin]
fn surface_get_texture(graphics: &Graphics, surface: Value) -> Texture {
    SurfaceId::of(surface).filter(|_| surface_exists(graphics, surface)).map_or(Texture::None, Texture::Surface)
}

/// Sets whether surfaces made from now on go without a depth and stencil buffer.
#[builtin]
fn surface_depth_disable(graphics: &mut Graphics, disable: bool) {
    graphics.surfaces.with_depth = !disable;
}

/// Whether new surfaces go without a depth and stencil buffer.
#[builtin]
fn surface_get_depth_disable(graphics: &Graphics) -> bool {
    !graphics.surfaces.with_depth
}

/// Whether a surface has a depth and stencil buffer.
#[builtin]
fn surface_has_depth(graphics: &Graphics, Ref(surface): Ref<SurfaceId>) -> Result<bool> {
    Ok(graphics.surfaces.get(surface)?.has_depth)
}

/// Draws to a surface until `surface_reset_target`, with its own depth buffer or that of another surface.
#[builtin]
fn surface_set_target(graphics: &mut Graphics, Ref(surface): Ref<SurfaceId>, depth: Option<Value>) -> Result<bool> {
    graphics.surfaces.push_target(surface, depth.and_then(SurfaceId::of), &mut graphics.canvas)?;
    Ok(true)
}

/// Sends a shader's `gl_FragData[index]` to a surface.
#[builtin]
fn surface_set_target_ext(graphics: &mut Graphics, index: usize, Ref(surface): Ref<SurfaceId>) -> Result<bool> {
    graphics.surfaces.set_target_slot(index, surface, &mut graphics.canvas)?;
    Ok(true)
}

/// Goes back to drawing where things were drawn before the last `surface_set_target`.
#[builtin]
fn surface_reset_target(vm: &mut Context) -> bool {
    let graphics = vm.state.get_mut::<Graphics>();
    let was_set = graphics.surfaces.pop_target(&mut graphics.canvas);
    if !was_set {
        vm.warn(|_| Error::new("there is no `surface_set_target` for this `surface_reset_target` to undo"));
    }
    was_set
}

/// The surface that is being drawn to, or -1 for the window.
#[builtin]
fn surface_get_target(graphics: &Graphics) -> Value {
    surface_get_target_ext(graphics, 0)
}

/// The surface that receives a shader's `gl_FragData[index]`, or -1.
#[builtin]
fn surface_get_target_ext(graphics: &Graphics, index: usize) -> Value {
    owner(graphics, graphics.canvas.state().target.colour.get(index).copied().flatten())
}

/// The surface whose depth buffer is in use, or -1.
#[builtin]
fn surface_get_target_depth(graphics: &Graphics) -> Value {
    owner(graphics, graphics.canvas.state().target.depth)
}

/// Replaces pixels of one surface with all those of another.
#[builtin]
fn surface_copy(vm: &mut Context, destination: Lenient<SurfaceId>, x: i32, y: i32, source: Lenient<SurfaceId>) {
    or_warn(vm, |graphics| {
        let whole = graphics.surfaces.get(source.id()?)?.size.into();
        Ok(graphics.surfaces.copy(source.id()?, whole, destination.id()?, [x, y], &mut graphics.canvas)?)
    });
}

/// Replaces pixels of one surface with a rectangle of another.
#[builtin]
fn surface_copy_part(
    vm: &mut Context,
    destination: Lenient<SurfaceId>,
    x: i32,
    y: i32,
    source: Lenient<SurfaceId>,
    left: i32,
    top: i32,
    w: f64,
    h: f64,
) {
    let area = Area::new(left, top, size(w, h));
    or_warn(vm, |graphics| {
        Ok(graphics.surfaces.copy(source.id()?, area, destination.id()?, [x, y], &mut graphics.canvas)?)
    });
}

/// The colour of a surface's pixel. For a floating-point surface it is an array of red, green and blue.
#[builtin]
fn surface_getpixel(
    heap: &mut Heap,
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: i32,
    y: i32,
) -> Result<Value> {
    pixel(heap, graphics, *graphics.surfaces.get(surface)?, [x, y], 3)
}

/// The colour of a surface's pixel, with its alpha in the top byte or as a fourth element.
#[builtin]
fn surface_getpixel_ext(
    heap: &mut Heap,
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: i32,
    y: i32,
) -> Result<Value> {
    pixel(heap, graphics, *graphics.surfaces.get(surface)?, [x, y], 4)
}

/// The colour of a pixel of what is being drawn to.
#[builtin]
fn draw_getpixel(heap: &mut Heap, graphics: &mut Graphics, x: i32, y: i32) -> Result<Value> {
    pixel(heap, graphics, graphics.target_surface(), [x, y], 3)
}

/// The colour of a pixel of what is being drawn to, with its alpha in the top byte.
#[builtin]
fn draw_getpixel_ext(heap: &mut Heap, graphics: &mut Graphics, x: i32, y: i32) -> Result<Value> {
    pixel(heap, graphics, graphics.target_surface(), [x, y], 4)
}

/// Draws a surface with its top left corner at a point.
#[builtin]
fn draw_surface(graphics: &mut Graphics, Ref(surface): Ref<SurfaceId>, x: f32, y: f32) -> Result {
    Ok(graphics.draw(Image::Surface(surface), Placement::at(x, y), graphics.pen.untinted())?)
}

/// Draws a surface scaled, turned, tinted and faded.
#[builtin]
fn draw_surface_ext(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    angle: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    Ok(graphics.draw(Image::Surface(surface), Placement { x, y, xscale, yscale, angle }, Colour::new(colour, alpha))?)
}

/// Draws a surface to fill a rectangle.
#[builtin]
fn draw_surface_stretched(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
) -> Result {
    Ok(graphics.draw_stretched(Image::Surface(surface), Rect::sized(x, y, w, h), graphics.pen.untinted())?)
}

/// Draws a surface to fill a rectangle, tinted and faded.
#[builtin]
fn draw_surface_stretched_ext(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    Ok(graphics.draw_stretched(Image::Surface(surface), Rect::sized(x, y, w, h), Colour::new(colour, alpha))?)
}

/// Draws a rectangle cut from a surface.
#[builtin]
fn draw_surface_part(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    left: f32,
    top: f32,
    w: f32,
    h: f32,
    x: f32,
    y: f32,
) -> Result {
    let part = Rect::sized(left, top, w, h);
    Ok(graphics.draw_part(Image::Surface(surface), part, Placement::at(x, y), graphics.pen.untinted().into())?)
}

/// Draws part of a surface scaled, tinted and faded.
#[builtin]
fn draw_surface_part_ext(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    left: f32,
    top: f32,
    w: f32,
    h: f32,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    let (part, at) = (Rect::sized(left, top, w, h), Placement::at(x, y).scaled(xscale, yscale));
    Ok(graphics.draw_part(Image::Surface(surface), part, at, Colour::new(colour, alpha).into())?)
}

/// Draws part of a surface scaled and turned, with a tint at each corner.
#[builtin]
fn draw_surface_general(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    left: f32,
    top: f32,
    w: f32,
    h: f32,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    angle: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    alpha: f32,
) -> Result {
    let (part, at) = (Rect::sized(left, top, w, h), Placement { x, y, xscale, yscale, angle });
    Ok(graphics.draw_part(Image::Surface(surface), part, at, tint([c1, c2, c3, c4], alpha))?)
}

/// Repeats a surface over the whole view.
#[builtin]
fn draw_surface_tiled(graphics: &mut Graphics, Ref(surface): Ref<SurfaceId>, x: f32, y: f32) -> Result {
    Ok(graphics.draw_tiled(Image::Surface(surface), Placement::at(x, y), Repeat::BOTH, graphics.pen.untinted())?)
}

/// Repeats a surface over the whole view, scaled, tinted and faded.
#[builtin]
fn draw_surface_tiled_ext(
    graphics: &mut Graphics,
    Ref(surface): Ref<SurfaceId>,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    let at = Placement::at(x, y).scaled(xscale, yscale);
    Ok(graphics.draw_tiled(Image::Surface(surface), at, Repeat::BOTH, Colour::new(colour, alpha))?)
}

/// A disabled application surface does not exist.
fn find(graphics: &Graphics, surface: Value) -> Option<&Surface> {
    let id = SurfaceId::of(surface)?;
    graphics
        .surfaces
        .get(id)
        .ok()
        .filter(|_| id != SurfaceId::APPLICATION || graphics.screen.application_surface_enabled)
}

fn size_or_nothing(vm: &mut Context, surface: Value) -> Size {
    let found = SurfaceId::of(surface).and_then(|id| vm.state.get::<Graphics>().surfaces.get(id).ok());
    found.map(|surface| surface.size).unwrap_or_else(|| {
        vm.warn(|_| Error::expected("a surface that exists", surface).help("its size is taken to be 0"));
        Size::default()
    })
}

fn owner(graphics: &Graphics, texture: Option<TextureId>) -> Value {
    SurfaceId::handle_or_invalid(texture.and_then(|texture| graphics.surfaces.owner(texture)))
}

/// The first `channels` of a pixel.
fn pixel(
    heap: &mut Heap,
    graphics: &mut Graphics,
    surface: Surface,
    [x, y]: [i32; 2],
    channels: usize,
) -> Result<Value> {
    let bytes = surface.read(Area::new(x, y, Size::new(1, 1)), &mut graphics.canvas)?;
    if surface.format.is_float() {
        return Ok(heap.collect_array(surface.format.decode(&bytes).into_iter().take(channels))?.into());
    }
    let bytes = surface.format.to_rgba8(bytes).into_iter().take(channels);
    Ok(bytes.rfold(0, |colour: u32, channel| colour << 8 | u32::from(channel)).into())
}

//! Primitives that are given one vertex at a time.

use gimlet_graphics::device::Topology;
use gimlet_graphics::{Colour, Graphics};
use gimlet_vm::{builtin, constants};

use crate::arguments::{Choice, Result};
use crate::assets::textures::Texture;

gimlet_vm::topic!("Primitives and vertex formats");

constants! {
    pr_pointlist = Topology::Points as i32, pr_linelist = Topology::Lines as i32,
    pr_linestrip = Topology::LineStrip as i32, pr_trianglelist = Topology::Triangles as i32,
    pr_trianglestrip = Topology::TriangleStrip as i32, pr_trianglefan = Topology::TriangleFan as i32,
}

/// Starts a primitive with no texture.
#[builtin]
fn draw_primitive_begin(graphics: &mut Graphics, Choice(kind): Choice<Topology>) {
    graphics.begin_primitive(kind, None);
}

/// Starts a primitive whose texture coordinates run from 0 to 1 over a sprite's frame or a surface.
#[builtin]
fn draw_primitive_begin_texture(graphics: &mut Graphics, Choice(kind): Choice<Topology>, texture: Texture) -> Result {
    let region = texture.region(graphics)?;
    graphics.begin_primitive(kind, region);
    Ok(())
}

/// Draws the primitive.
#[builtin]
fn draw_primitive_end(graphics: &mut Graphics) {
    graphics.end_primitive();
}

/// Adds a vertex to the primitive.
#[builtin]
fn draw_vertex(graphics: &mut Graphics, x: f32, y: f32) -> Result {
    draw_vertex_texture(graphics, x, y, 0.0, 0.0)
}

/// Adds a vertex with its own colour and alpha.
#[builtin(alias = "draw_vertex_color")]
fn draw_vertex_colour(graphics: &mut Graphics, x: f32, y: f32, colour: u32, alpha: f32) -> Result {
    draw_vertex_texture_colour(graphics, x, y, 0.0, 0.0, colour, alpha)
}

/// Adds a vertex with texture coordinates.
#[builtin]
fn draw_vertex_texture(graphics: &mut Graphics, x: f32, y: f32, u: f32, v: f32) -> Result {
    Ok(graphics.add_vertex([x, y], [u, v], graphics.pen.paint())?)
}

/// Adds a vertex with texture coordinates, a colour and an alpha.
#[builtin(alias = "draw_vertex_texture_color")]
fn draw_vertex_texture_colour(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    u: f32,
    v: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    Ok(graphics.add_vertex([x, y], [u, v], Colour::new(colour, alpha))?)
}

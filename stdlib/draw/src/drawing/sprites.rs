//! Drawing sprites and tiles.

use gimlet_graphics::{Colour, Graphics, Image, Placement, Rect, Repeat, SpriteId, Tile, TilesetId};
use gimlet_vm::builtin;

use crate::arguments::{Ref, Result, Subimage, tint};

gimlet_vm::topic!("Drawing sprites and tiles");

fn image(Ref(sprite): Ref<SpriteId>, Subimage(index): Subimage) -> Image {
    Image::Sprite(sprite, index)
}

/// Draws a frame of a sprite with its origin at a point.
#[builtin]
fn draw_sprite(graphics: &mut Graphics, sprite: Ref<SpriteId>, subimg: Subimage, x: f32, y: f32) -> Result {
    Ok(graphics.draw(image(sprite, subimg), Placement::at(x, y), graphics.pen.untinted())?)
}

/// Draws a frame of a sprite scaled, turned, tinted and faded.
#[builtin]
fn draw_sprite_ext(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    angle: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    Ok(graphics.draw(image(sprite, subimg), Placement { x, y, xscale, yscale, angle }, Colour::new(colour, alpha))?)
}

/// Draws a frame of a sprite to fill a rectangle.
#[builtin]
fn draw_sprite_stretched(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
) -> Result {
    Ok(graphics.draw_stretched(image(sprite, subimg), Rect::sized(x, y, w, h), graphics.pen.untinted())?)
}

/// Draws a frame of a sprite to fill a rectangle, tinted and faded.
#[builtin]
fn draw_sprite_stretched_ext(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    Ok(graphics.draw_stretched(image(sprite, subimg), Rect::sized(x, y, w, h), Colour::new(colour, alpha))?)
}

/// Draws a rectangle cut from a frame of a sprite, with its top left corner at a point.
#[builtin]
fn draw_sprite_part(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    left: f32,
    top: f32,
    width: f32,
    height: f32,
    x: f32,
    y: f32,
) -> Result {
    let part = Rect::sized(left, top, width, height);
    Ok(graphics.draw_part(image(sprite, subimg), part, Placement::at(x, y), graphics.pen.untinted().into())?)
}

/// Draws part of a frame of a sprite scaled, tinted and faded.
#[builtin]
fn draw_sprite_part_ext(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    left: f32,
    top: f32,
    width: f32,
    height: f32,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    let (part, at) = (Rect::sized(left, top, width, height), Placement::at(x, y).scaled(xscale, yscale));
    Ok(graphics.draw_part(image(sprite, subimg), part, at, Colour::new(colour, alpha).into())?)
}

/// Draws part of a frame of a sprite scaled and turned, with a tint at each corner.
#[builtin]
fn draw_sprite_general(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    left: f32,
    top: f32,
    width: f32,
    height: f32,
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
    let (part, at) = (Rect::sized(left, top, width, height), Placement { x, y, xscale, yscale, angle });
    Ok(graphics.draw_part(image(sprite, subimg), part, at, tint([c1, c2, c3, c4], alpha))?)
}

/// Draws a frame of a sprite between four corners, clockwise from its top left.
#[builtin]
fn draw_sprite_pos(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    x3: f32,
    y3: f32,
    x4: f32,
    y4: f32,
    alpha: f32,
) -> Result {
    let corners = [[x1, y1], [x2, y2], [x3, y3], [x4, y4]];
    Ok(graphics.draw_between(image(sprite, subimg), corners, Colour::WHITE.with_alpha(alpha).into())?)
}

/// Repeats a frame of a sprite over the whole view.
#[builtin]
fn draw_sprite_tiled(graphics: &mut Graphics, sprite: Ref<SpriteId>, subimg: Subimage, x: f32, y: f32) -> Result {
    Ok(graphics.draw_tiled(image(sprite, subimg), Placement::at(x, y), Repeat::BOTH, graphics.pen.untinted())?)
}

/// Repeats a frame of a sprite over the whole view, scaled, tinted and faded.
#[builtin]
fn draw_sprite_tiled_ext(
    graphics: &mut Graphics,
    sprite: Ref<SpriteId>,
    subimg: Subimage,
    x: f32,
    y: f32,
    xscale: f32,
    yscale: f32,
    colour: u32,
    alpha: f32,
) -> Result {
    let at = Placement::at(x, y).scaled(xscale, yscale);
    Ok(graphics.draw_tiled(image(sprite, subimg), at, Repeat::BOTH, Colour::new(colour, alpha))?)
}

/// Draws one tile of a tile set, on a frame of its animation.
#[builtin]
fn draw_tile(graphics: &mut Graphics, Ref(tileset): Ref<TilesetId>, data: u32, frame: f64, x: f32, y: f32) -> Result {
    Ok(graphics.draw_tile(tileset, Tile(data), frame as usize, [x, y], graphics.pen.untinted())?)
}

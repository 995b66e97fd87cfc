//! Making and changing sprites while the game runs.

use std::sync::Arc;

use gimlet_collision::{MaskKind, PixelBox};
use gimlet_graphics::{Area, Graphics, MaskSettings, RgbaImage, Sprite, SpriteId, SurfaceId, retouch};
use gimlet_project::{BoundingBoxMode, Speed};
use gimlet_vm::{Array, Context, Error, Value, builtin, constants};

use super::sprite_info::BBOX_MODES;
use crate::arguments::{Handled, Lenient, Ref, Result, or_warn, size};

constants! { bboxkind_precise = 0, bboxkind_rectangular = 1, bboxkind_ellipse = 2, bboxkind_diamond = 3, bboxkind_spine = 4 }

/// Makes a sprite of a rectangle of a surface.
#[builtin]
fn sprite_create_from_surface(
    graphics: &mut Graphics,
    surface: Ref<SurfaceId>,
    x: i32,
    y: i32,
    w: f64,
    h: f64,
    removeback: bool,
    smooth: bool,
    xorigin: i32,
    yorigin: i32,
) -> Result<Value> {
    let frame = cut_out(capture(graphics, surface, Area::new(x, y, size(w, h)))?, removeback, smooth);
    Ok(graphics.sprites.add(Sprite::from_frames([frame], [xorigin, yorigin])?)?.handle())
}

/// Adds a rectangle of a surface to a sprite, as its last frame.
#[builtin]
fn sprite_add_from_surface(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    surface: Ref<SurfaceId>,
    x: i32,
    y: i32,
    w: f64,
    h: f64,
    removeback: bool,
    smooth: bool,
) -> Result<Value> {
    let frame = cut_out(capture(graphics, surface, Area::new(x, y, size(w, h)))?, removeback, smooth);
    graphics.sprites.append(sprite, vec![frame])?;
    Ok(sprite.handle())
}

/// Makes a copy of a sprite.
#[builtin]
fn sprite_duplicate(graphics: &mut Graphics, Ref(sprite): Ref<SpriteId>) -> Result<Value> {
    Ok(graphics.sprites.add(graphics.sprites.get(sprite)?.duplicate()?)?.handle())
}

/// Turns a sprite into a copy of another.
#[builtin]
fn sprite_assign(graphics: &mut Graphics, Ref(sprite): Ref<SpriteId>, Ref(source): Ref<SpriteId>) -> Result {
    Ok(graphics.sprites.replace(sprite, graphics.sprites.get(source)?.duplicate()?, &mut graphics.canvas)?)
}

/// Adds the frames of another sprite to the end of a sprite, stretched to its size.
#[builtin]
fn sprite_merge(graphics: &mut Graphics, Ref(sprite): Ref<SpriteId>, Ref(source): Ref<SpriteId>) -> Result {
    Ok(graphics.sprites.append(sprite, graphics.sprites.get(source)?.pixels())?)
}

/// Fades a sprite's pixels where those of another sprite are dark.
#[builtin]
fn sprite_set_alpha_from_sprite(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    Ref(source): Ref<SpriteId>,
) -> Result {
    let (original, masks) = (graphics.sprites.get(sprite)?, graphics.sprites.get(source)?.pixels());
    let mut frames = original.pixels();
    for (frame, mask) in frames.iter_mut().zip(masks.iter().cycle()) {
        retouch::multiply_alpha(Arc::make_mut(frame), mask);
    }
    Ok(graphics.sprites.replace(sprite, original.with_frames(frames)?, &mut graphics.canvas)?)
}

/// Deletes a sprite, and says whether there was one.
#[builtin]
fn sprite_delete(graphics: &mut Graphics, sprite: Value) -> bool {
    SpriteId::of(sprite).is_some_and(|id| graphics.sprites.delete(id, &mut graphics.canvas).is_ok())
}

/// Moves a sprite's origin.
#[builtin]
fn sprite_set_offset(vm: &mut Context, sprite: Lenient<SpriteId>, x: i32, y: i32) {
    or_warn(vm, |graphics| Ok(graphics.sprites.get_mut(sprite.id()?).map(|sprite| sprite.origin = [x, y])?));
}

/// Sets a sprite's own animation speed, in the unit that a `spritespeed_` constant names.
#[builtin]
fn sprite_set_speed(vm: &mut Context, sprite: Lenient<SpriteId>, speed: f32, kind: i32) {
    let unit = if kind == 0 { Speed::FramesPerSecond } else { Speed::FramesPerGameFrame };
    or_warn(vm, |graphics| Ok(graphics.sprites.get_mut(sprite.id()?).map(|sprite| sprite.speed = unit(speed))?));
}

/// Sets a sprite's bounding box. All four edges are included in it.
#[builtin]
fn sprite_set_bbox(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
) -> Result {
    let (sprite, bbox) = (graphics.sprites.get_mut(sprite)?, PixelBox { left, top, right, bottom });
    sprite.set_mask(MaskSettings { bbox_mode: BoundingBoxMode::Manual, bbox, ..sprite.mask_settings() });
    Ok(())
}

/// Sets how a sprite's bounding box is arrived at, such as `bboxmode_automatic`.
#[builtin]
fn sprite_set_bbox_mode(graphics: &mut Graphics, Ref(sprite): Ref<SpriteId>, mode: usize) -> Result {
    let sprite = graphics.sprites.get_mut(sprite)?;
    sprite.set_mask(MaskSettings { bbox_mode: bbox_mode(mode)?, ..sprite.mask_settings() });
    Ok(())
}

/// Sets a sprite's bounding box and the shape of its collision mask.
#[builtin]
fn sprite_collision_mask(
    graphics: &mut Graphics,
    Ref(sprite): Ref<SpriteId>,
    per_frame: bool,
    mode: usize,
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
    kind: usize,
    tolerance: f64,
) -> Result {
    let precise = if per_frame { MaskKind::PrecisePerFrame } else { MaskKind::Precise };
    let kind = *[precise, MaskKind::Rectangle, MaskKind::Ellipse, MaskKind::Diamond]
        .get(kind)
        .ok_or_else(|| Error::expected("a kind of mask such as `bboxkind_precise`", kind.into()))?;
    let (bbox_mode, bbox) = (bbox_mode(mode)?, PixelBox { left, top, right, bottom });
    graphics.sprites.get_mut(sprite)?.set_mask(MaskSettings { kind, bbox_mode, bbox, tolerance: tolerance as u8 });
    Ok(())
}

/// Puts a sprite on the graphics card now, rather than when it is first drawn. Returns 0, or -1 if there is none.
#[builtin]
fn sprite_prefetch(graphics: &mut Graphics, sprite: Value) -> Result<i32> {
    let Some(Ok(sprite)) = SpriteId::of(sprite).map(|id| graphics.sprites.get(id)) else { return Ok(-1) };
    sprite.prefetch(&mut graphics.canvas)?;
    Ok(0)
}

/// Prefetches each sprite of an array. Returns 0, or -1 if one does not exist.
#[builtin]
fn sprite_prefetch_multi(graphics: &mut Graphics, sprites: Array) -> Result<i32> {
    sprites.iter().try_fold(0, |worst, sprite| Ok(sprite_prefetch(graphics, sprite)?.min(worst)))
}

/// Takes a sprite off the graphics card until it is next drawn, if it has textures of its own. Returns 0, or -1 if
/// there is no such sprite.
#[builtin]
fn sprite_flush(graphics: &mut Graphics, sprite: Value) -> i32 {
    let Some(Ok(sprite)) = SpriteId::of(sprite).map(|id| graphics.sprites.get(id)) else { return -1 };
    sprite.release(&mut graphics.canvas);
    0
}

/// Flushes each sprite of an array. Returns 0, or -1 if one does not exist.
#[builtin]
fn sprite_flush_multi(graphics: &mut Graphics, sprites: Array) -> i32 {
    sprites.iter().map(|sprite| sprite_flush(graphics, sprite)).fold(0, i32::min)
}

/// A picture as a frame, with the colour of its bottom left pixel made transparent if that is asked for.
pub fn cut_out(mut picture: RgbaImage, removeback: bool, smooth: bool) -> Arc<RgbaImage> {
    if removeback {
        retouch::remove_background(&mut picture, smooth);
    }
    Arc::new(picture)
}

pub fn capture(graphics: &mut Graphics, Ref(surface): Ref<SurfaceId>, area: Area) -> Result<RgbaImage> {
    Ok(graphics.surfaces.get(surface)?.picture(area, &mut graphics.canvas)?)
}

fn bbox_mode(mode: usize) -> Result<BoundingBoxMode> {
    Ok(*BBOX_MODES.get(mode).ok_or_else(|| Error::expected("a mode such as `bboxmode_automatic`", mode.into()))?)
}

//! What there is to know about a sprite.

use gimlet_collision::MaskKind;
use gimlet_graphics::{Graphics, Sprite, SpriteId};
use gimlet_project::{BoundingBoxMode, Speed};
use gimlet_vm::{Context, Error, Heap, Record, Value, builtin, constants, record};

use super::nine_slice;
use super::textures::Texture;
use crate::arguments::{Handled, Ref, Result, Subimage};

constants! {
    spritespeed_framespersecond = 0, spritespeed_framespergameframe = 1,
    bboxmode_automatic = 0, bboxmode_fullimage = 1, bboxmode_manual = 2,
}

/// Indexed by the `bboxmode_` constants.
pub const BBOX_MODES: [BoundingBoxMode; 3] =
    [BoundingBoxMode::Automatic, BoundingBoxMode::FullImage, BoundingBoxMode::Manual];

fn find(graphics: &Graphics, sprite: Value) -> Option<&Sprite> {
    graphics.sprites.get(SpriteId::of(sprite)?).ok()
}

/// Games ask about the sprite of an instance that has none, so that is only worth a warning.
#[inline]
fn ask<T: Default>(vm: &mut Context, sprite: Value, question: impl FnOnce(&Sprite) -> T) -> T {
    find(vm.state.get(), sprite).map(question).unwrap_or_else(|| {
        vm.warn(|_| Error::expected("a sprite that exists", sprite).help("the answer is taken to be 0"));
        T::default()
    })
}

/// The speed, and its `spritespeed_` constant.
fn speed(sprite: &Sprite) -> (f32, i32) {
    match sprite.speed {
        Speed::FramesPerSecond(speed) => (speed, 0),
        Speed::FramesPerGameFrame(speed) => (speed, 1),
    }
}

/// Whether a value is a sprite that has not been deleted.
#[builtin]
fn sprite_exists(graphics: &Graphics, sprite: Value) -> bool {
    find(graphics, sprite).is_some()
}

/// A sprite's name, or `<undefined>` if there is no such sprite.
#[builtin]
fn sprite_get_name(graphics: &Graphics, sprite: Value) -> String {
    find(graphics, sprite).map_or("<undefined>", |sprite| &sprite.name).to_owned()
}

/// How many frames a sprite has.
#[builtin]
fn sprite_get_number(vm: &mut Context, sprite: Value) -> usize {
    ask(vm, sprite, |sprite| sprite.frames().len())
}

/// A sprite's width in pixels.
#[builtin]
fn sprite_get_width(vm: &mut Context, sprite: Value) -> u32 {
    ask(vm, sprite, |sprite| sprite.size().width)
}

/// A sprite's height in pixels.
#[builtin]
fn sprite_get_height(vm: &mut Context, sprite: Value) -> u32 {
    ask(vm, sprite, |sprite| sprite.size().height)
}

/// The x of a sprite's origin.
#[builtin]
fn sprite_get_xoffset(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.origin[0])
}

/// The y of a sprite's origin.
#[builtin]
fn sprite_get_yoffset(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.origin[1])
}

/// The first column of a sprite's bounding box.
#[builtin]
fn sprite_get_bbox_left(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.mask_settings().bbox.left)
}

/// The first row of a sprite's bounding box.
#[builtin]
fn sprite_get_bbox_top(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.mask_settings().bbox.top)
}

/// The last column of a sprite's bounding box.
#[builtin]
fn sprite_get_bbox_right(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.mask_settings().bbox.right)
}

/// The last row of a sprite's bounding box.
#[builtin]
fn sprite_get_bbox_bottom(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, |sprite| sprite.mask_settings().bbox.bottom)
}

/// How a sprite's bounding box is arrived at, such as `bboxmode_automatic`.
#[builtin]
fn sprite_get_bbox_mode(vm: &mut Context, sprite: Value) -> usize {
    ask(vm, sprite, |sprite| BBOX_MODES.iter().position(|&mode| mode == sprite.mask_settings().bbox_mode).unwrap_or(0))
}

/// A sprite's own animation speed.
#[builtin]
fn sprite_get_speed(vm: &mut Context, sprite: Value) -> f32 {
    ask(vm, sprite, speed).0
}

/// Whether a sprite's speed is per second or per game frame, as a `spritespeed_` constant.
#[builtin]
fn sprite_get_speed_type(vm: &mut Context, sprite: Value) -> i32 {
    ask(vm, sprite, speed).1
}

/// A frame of a sprite as a texture for primitives and shaders.
#[builtin]
fn sprite_get_texture(graphics: &Graphics, Ref(sprite): Ref<SpriteId>, Subimage(subimg): Subimage) -> Result<Texture> {
    Ok(Texture::Frame(sprite, graphics.sprites.get(sprite)?.frame_index(subimg)))
}

/// A frame's left, top, right and bottom on its texture page, then four numbers on its cropping.
#[builtin]
fn sprite_get_uvs(graphics: &mut Graphics, sprite: Ref<SpriteId>, subimg: Subimage) -> Result<Vec<f32>> {
    sprite_get_texture(graphics, sprite, subimg)?.edges_and_cropping(graphics)
}

/// A struct that describes a sprite, or `undefined` if there is no such sprite.
#[builtin]
fn sprite_get_info(heap: &mut Heap, graphics: &mut Graphics, sprite: Value) -> Result<Option<Record>> {
    let Some(Ok(sprite)) = SpriteId::of(sprite).map(|id| graphics.sprites.get(id)) else { return Ok(None) };
    let (size, mask, (frame_speed, frame_type)) = (sprite.size(), sprite.mask_settings(), speed(sprite));
    let (mut messages, mut frames) = (Vec::new(), Vec::new());
    for broadcast in &sprite.broadcasts {
        messages.push(record!(heap, { "frame": broadcast.frame, "message": broadcast.message.as_str() }));
    }
    for frame in sprite.frames() {
        let part = sprite.textured_part(frame);
        let region = frame.region(&mut graphics.canvas)?.cropped(part);
        let [x, y] = graphics.canvas.corner_of(&region)?;
        frames.push(record!(heap, {
            "x": x, "y": y, "w": part.width(), "h": part.height(), "texture": Texture::Page(region.texture),
            "original_width": size.width, "original_height": size.height,
            "crop_width": part.width(), "crop_height": part.height(), "x_offset": part.left, "y_offset": part.top,
        }));
    }
    let masks = match mask.kind {
        MaskKind::Rectangle | MaskKind::RotatedRectangle => 0,
        MaskKind::Ellipse | MaskKind::Diamond | MaskKind::Precise => 1,
        MaskKind::PrecisePerFrame => frames.len(),
    };
    let nine_slice = sprite.nine_slice.map(|slices| nine_slice::to_struct(heap, Some(slices))).transpose()?;
    Ok(Some(record!(heap, {
        "name": sprite.name.as_str(), "type": 0, "width": size.width, "height": size.height,
        "xoffset": sprite.origin[0], "yoffset": sprite.origin[1], "transparent": false, "smooth": false,
        "bbox_left": mask.bbox.left, "bbox_top": mask.bbox.top,
        "bbox_right": mask.bbox.right, "bbox_bottom": mask.bbox.bottom,
        "use_mask": masks > 0, "num_masks": masks, "rotated_bounds": mask.kind == MaskKind::RotatedRectangle,
        "num_subimages": frames.len(), "frame_speed": frame_speed, "frame_type": frame_type,
        "frame_info": timings(heap, sprite)?, "nineslice": nine_slice, "messages": messages, "frames": frames,
    })))
}

/// When each frame shows, if any is stretched.
fn timings(heap: &mut Heap, sprite: &Sprite) -> Result<Option<Vec<Record>>> {
    let lengths = (0..sprite.frames().len()).map(|frame| sprite.frame_length(frame));
    if lengths.clone().all(|length| length == 1.0) {
        return Ok(None);
    }
    let (mut timings, mut start) = (Vec::new(), 0.0_f32);
    for (index, length) in lengths.enumerate() {
        timings.push(record!(heap, { "frame": start, "duration": length, "image_index": index }));
        start += length;
    }
    Ok(Some(timings))
}

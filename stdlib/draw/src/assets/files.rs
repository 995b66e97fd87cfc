//! Sprites and fonts from files, and pictures to files.

use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use gimlet_graphics::{Area, Font, FontId, Graphics, RgbaImage, Sprite, SpriteId, SurfaceId, retouch};
use gimlet_project::{AsyncEvent, File, Picture};
use gimlet_stdlib_data::asynchronous::AsyncEvents;
use gimlet_system::Files;
use gimlet_vm::{Context, Error, Value, builtin, constants};

use super::sprite_editing::{capture, cut_out};
use crate::arguments::{Failure, Handled, Ref, Result, Subimage, size};

gimlet_vm::needs!(game, files);

const LOAD_FAILED: i32 = -4;

constants! {
    sprite_add_ext_error_unknown = -1, sprite_add_ext_error_cancelled = -2, sprite_add_ext_error_spritenotfound = -3,
    sprite_add_ext_error_loadfailed = LOAD_FAILED, sprite_add_ext_error_decompressfailed = -5,
    sprite_add_ext_error_setupfailed = -6,
}

/// Makes a sprite of a PNG, JPEG or GIF file or a `data:` URL, cut into frames from left to right. Returns -1 if the
/// picture cannot be read.
#[builtin]
fn sprite_add(
    vm: &mut Context,
    path: &str,
    frames: i32,
    removeback: bool,
    smooth: bool,
    xorigin: i32,
    yorigin: i32,
) -> Result<Value> {
    let sprite = load_sprite(vm, path, frames, removeback, smooth, [xorigin, yorigin])?;
    let id = sprite.map(|sprite| vm.state.get_mut::<Graphics>().sprites.add(sprite)).transpose()?;
    Ok(SpriteId::handle_or_invalid(id))
}

/// Makes a sprite as `sprite_add` does. An Async Image Loaded event follows, with a `status` below 0 if that failed.
#[builtin]
fn sprite_add_ext(
    vm: &mut Context,
    path: &str,
    frames: i32,
    xorigin: i32,
    yorigin: i32,
    _prefetch: Value,
) -> Result<Value> {
    let sprite = sprite_add(vm, path, frames, false, false, xorigin, yorigin)?;
    let status = if SpriteId::of(sprite).is_some() { 0 } else { LOAD_FAILED };
    let path = vm.heap.string(path)?.into();
    let load = [("filename", path), ("id", sprite), ("http_status", 200.into()), ("status", status.into())];
    AsyncEvents::post(vm, AsyncEvent::ImageLoaded, &load)?;
    Ok(sprite)
}

/// Replaces a sprite with one made as `sprite_add` does. Returns the sprite, or -1 if the picture cannot be read.
#[builtin]
fn sprite_replace(
    vm: &mut Context,
    Ref(sprite): Ref<SpriteId>,
    path: &str,
    frames: i32,
    removeback: bool,
    smooth: bool,
    xorigin: i32,
    yorigin: i32,
) -> Result<Value> {
    let Some(new) = load_sprite(vm, path, frames, removeback, smooth, [xorigin, yorigin])? else {
        return Ok(SpriteId::handle_or_invalid(None));
    };
    let graphics = vm.state.get_mut::<Graphics>();
    graphics.sprites.replace(sprite, new, &mut graphics.canvas)?;
    Ok(sprite.handle())
}

/// Makes a font of a TrueType or OpenType file, `size` pixels to the em, with all of its characters. Returns -1 if the
/// file cannot be read.
#[builtin]
fn font_add(vm: &mut Context, path: &str, size: f32, bold: bool, italic: bool, _first: Value, _last: Value) -> Value {
    let file = vm.state.get::<Files>().read(path).map_err(failure);
    let font = if file.is_err() && !path.contains('.') {
        vm.warn(|_| Error::new(format!("Gimlet does not use installed fonts, so its own stands in for `{path}`")));
        Font::built_in(size).map_err(Failure::from)
    } else {
        file.and_then(|file| Ok(Font::from_outlines(&file, size, vm.state.get::<Graphics>().fonts.antialias)?))
    };
    FontId::handle_or_invalid(or_warn(vm, font).map(|mut font| {
        (font.bold, font.italic) = (bold, italic);
        vm.state.get_mut::<Graphics>().fonts.add(font)
    }))
}

/// Saves a frame of a sprite as a PNG file.
#[builtin]
fn sprite_save(
    graphics: &Graphics,
    files: &Files,
    Ref(sprite): Ref<SpriteId>,
    Subimage(subimg): Subimage,
    path: &str,
) -> Result {
    let frame = graphics.sprites.get(sprite)?.frame(subimg).ok_or_else(|| Error::new("this sprite has no frames"))?;
    save(files, path, frame.pixels())
}

/// Saves all the frames of a sprite side by side, as a PNG file.
#[builtin]
fn sprite_save_strip(graphics: &Graphics, files: &Files, Ref(sprite): Ref<SpriteId>, path: &str) -> Result {
    save(files, path, &graphics.sprites.get(sprite)?.strip()?)
}

/// Saves a surface as a PNG file.
#[builtin]
fn surface_save(graphics: &mut Graphics, files: &Files, surface: Ref<SurfaceId>, path: &str) -> Result {
    let whole = graphics.surfaces.get(surface.0)?.size.into();
    save(files, path, &capture(graphics, surface, whole)?)
}

/// Saves a rectangle of a surface as a PNG file.
#[builtin]
fn surface_save_part(
    graphics: &mut Graphics,
    files: &Files,
    surface: Ref<SurfaceId>,
    path: &str,
    x: i32,
    y: i32,
    w: f64,
    h: f64,
) -> Result {
    save(files, path, &capture(graphics, surface, Area::new(x, y, size(w, h)))?)
}

/// Saves what is in the window as a PNG file.
#[builtin]
fn screen_save(graphics: &mut Graphics, files: &Files, path: &str) -> Result {
    save(files, path, &graphics.screen_picture(graphics.screen.buffer().size.into())?)
}

/// Saves a rectangle of the window as a PNG file.
#[builtin]
fn screen_save_part(graphics: &mut Graphics, files: &Files, path: &str, x: i32, y: i32, w: f64, h: f64) -> Result {
    save(files, path, &graphics.screen_picture(Area::new(x, y, size(w, h)))?)
}

fn load_sprite(
    vm: &mut Context,
    path: &str,
    frames: i32,
    removeback: bool,
    smooth: bool,
    origin: [i32; 2],
) -> Result<Option<Sprite>> {
    let strip = read_picture(vm.state.get(), path);
    let Some(strip) = or_warn(vm, strip) else { return Ok(None) };
    let frames = retouch::split_strip(&strip, frames.max(1).unsigned_abs());
    Ok(Some(Sprite::from_frames(frames.into_iter().map(|frame| cut_out(frame, removeback, smooth)), origin)?))
}

fn read_picture(files: &Files, path: &str) -> Result<Arc<RgbaImage>> {
    let file = match path.strip_prefix("data:").and_then(|url| url.split_once("base64,")) {
        Some((_, digits)) => File::in_memory("data URL", BASE64_STANDARD.decode(digits.trim()).map_err(failure)?),
        None => File::in_memory(path, files.read(path).map_err(failure)?),
    };
    Picture::File(file).decode().map_err(failure)
}

fn save(files: &Files, path: &str, picture: &RgbaImage) -> Result {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).map_err(failure)?;
    Ok(files.write(path, png.get_ref()).map_err(gimlet_stdlib_data::files::to_error)?)
}

fn or_warn<T>(vm: &mut Context, outcome: Result<T>) -> Option<T> {
    outcome.map_err(|failure| vm.warn(|_| failure.into())).ok()
}

fn failure(cause: impl std::error::Error) -> Failure {
    Error::new(cause.to_string()).into()
}

//! Backgrounds: a colour that fills the room, or a sprite that may be repeated or stretched over it.

use gimlet_graphics::Graphics;
use gimlet_project::Speed;
use gimlet_vm::{Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::layers::{Background, Content, ElementKind};

use super::{add, element_kind, element_properties, find};
use crate::arguments::{Layer, MaybeSprite};

gimlet_vm::topic!("Background layers");

element_kind!(BackgroundId(Background: Background), "a background", layer_background_exists, layer_background_destroy);

/// Gives the background on a layer, or -1.
#[builtin]
fn layer_background_get_id(world: &World, layer: Layer) -> Value {
    find(world, layer, ElementKind::Background, None)
}

/// Puts a background on a layer, and gives it.
#[builtin]
fn layer_background_create(
    world: &mut World,
    graphics: &Graphics,
    layer: Layer,
    MaybeSprite(sprite): MaybeSprite,
) -> Result<Value> {
    let mut background = Background::new(sprite);
    set_speed(graphics, &mut background, 1.0);
    add(world, layer, Content::Background(background))
}

element_properties! {
    BackgroundId;
    /// a background's sprite, or -1 for a plain colour.
    layer_background_get_sprite, layer_background_sprite or "layer_background_change":
        MaybeSprite = |background| background.look.sprite, as MaybeSprite;
    /// whether a background is drawn.
    layer_background_get_visible, layer_background_visible: bool = |background| background.visible;
    /// whether a background is repeated across.
    layer_background_get_htiled, layer_background_htiled: bool = |background| background.tiled[0];
    /// whether a background is repeated down.
    layer_background_get_vtiled, layer_background_vtiled: bool = |background| background.tiled[1];
    /// whether a background is stretched to the room's size.
    layer_background_get_stretch, layer_background_stretch: bool = |background| background.stretch;
    /// how much a background is scaled across.
    layer_background_get_xscale, layer_background_xscale: f32 = |background| background.look.scale[0];
    /// how much a background is scaled down.
    layer_background_get_yscale, layer_background_yscale: f32 = |background| background.look.scale[1];
    /// a background's colour.
    layer_background_get_blend, layer_background_blend: u32 = |background| background.look.blend;
    /// how opaque a background is.
    layer_background_get_alpha, layer_background_alpha: f32 = |background| background.look.alpha;
}

/// Gives the frame of its sprite that a background shows.
#[builtin]
fn layer_background_get_index(world: &World, background: BackgroundId) -> f32 {
    background.get(world).map_or(-1.0, |background| background.look.image_index)
}

/// Sets the frame of its sprite that a background shows. One past the last is the first.
#[builtin]
fn layer_background_index(world: &mut World, graphics: &Graphics, background: BackgroundId, index: f32) {
    if let Some(background) = background.get_mut(world) {
        let sprite = background.look.sprite.and_then(|sprite| graphics.sprites.get(sprite).ok());
        background.look.image_index =
            sprite.map_or(index, |sprite| index.rem_euclid(sprite.frames().len().max(1) as f32));
    }
}

/// Gives how fast a background animates, in the unit of its sprite's speed.
#[builtin]
fn layer_background_get_speed(world: &World, graphics: &Graphics, background: BackgroundId) -> f32 {
    background.get(world).map_or(-1.0, |background| {
        let (Speed::FramesPerSecond(speed) | Speed::FramesPerGameFrame(speed)) = pace(graphics, background);
        speed
    })
}

/// Sets how fast a background animates, in the unit of its sprite's speed.
#[builtin]
fn layer_background_speed(world: &mut World, graphics: &Graphics, background: BackgroundId, speed: f32) {
    if let Some(background) = background.get_mut(world) {
        set_speed(graphics, background, speed);
    }
}

fn set_speed(graphics: &Graphics, background: &mut Background, speed: f32) {
    background.pace = Some(match pace(graphics, background) {
        Speed::FramesPerSecond(_) => Speed::FramesPerSecond(speed),
        Speed::FramesPerGameFrame(_) => Speed::FramesPerGameFrame(speed),
    });
}

fn pace(graphics: &Graphics, background: &Background) -> Speed {
    let of_sprite = || Some(graphics.sprites.get(background.look.sprite?).ok()?.speed);
    background.pace.or_else(of_sprite).unwrap_or(Speed::FramesPerGameFrame(1.0))
}

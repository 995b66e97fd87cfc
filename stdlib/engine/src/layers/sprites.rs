//! Sprites that stand on a layer without being instances.

use gimlet_vm::{Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::instances::Look;
use gimlet_world::layers::{Content, ElementKind, SpriteElement};

use super::{add, element_kind, element_properties, find};
use crate::arguments::{Layer, MaybeSprite};

gimlet_vm::topic!("Sprite layers");

element_kind!(SpriteElementId(Sprite: SpriteElement), "a sprite element", layer_sprite_exists, layer_sprite_destroy);

/// Gives the sprite element on a layer that has a name in the room editor, or -1.
#[builtin]
fn layer_sprite_get_id(world: &World, layer: Layer, name: &str) -> Value {
    find(world, layer, ElementKind::Sprite, Some(name))
}

/// Puts a sprite on a layer, and gives the element.
#[builtin]
fn layer_sprite_create(
    world: &mut World,
    layer: Layer,
    x: f32,
    y: f32,
    MaybeSprite(sprite): MaybeSprite,
) -> Result<Value> {
    add(world, layer, Content::Sprite(SpriteElement { name: String::new(), position: [x, y], look: Look::of(sprite) }))
}

element_properties! {
    SpriteElementId;
    /// the sprite that an element shows.
    layer_sprite_get_sprite, layer_sprite_change: MaybeSprite = |element| element.look.sprite, as MaybeSprite;
    /// the x of a sprite element.
    layer_sprite_get_x, layer_sprite_x: f32 = |element| element.position[0];
    /// the y of a sprite element.
    layer_sprite_get_y, layer_sprite_y: f32 = |element| element.position[1];
    /// the frame that a sprite element shows.
    layer_sprite_get_index, layer_sprite_index: f32 = |element| element.look.image_index;
    /// how fast a sprite element animates, as a multiple of its sprite's speed.
    layer_sprite_get_speed, layer_sprite_speed: f32 = |element| element.look.image_speed;
    /// how much a sprite element is scaled across.
    layer_sprite_get_xscale, layer_sprite_xscale: f32 = |element| element.look.scale[0];
    /// how much a sprite element is scaled down.
    layer_sprite_get_yscale, layer_sprite_yscale: f32 = |element| element.look.scale[1];
    /// how far a sprite element is turned, in degrees.
    layer_sprite_get_angle, layer_sprite_angle: f32 = |element| element.look.angle;
    /// the colour that a sprite element is tinted with.
    layer_sprite_get_blend, layer_sprite_blend: u32 = |element| element.look.blend;
    /// how opaque a sprite element is.
    layer_sprite_get_alpha, layer_sprite_alpha: f32 = |element| element.look.alpha;
}

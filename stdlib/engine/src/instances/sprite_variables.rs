//! The built-in variables of an instance that are about its sprite and its bounding box.

use gimlet_collision::Rect;
use gimlet_graphics::{Graphics, Sprite, SpriteId};
use gimlet_vm::{Context, Error, HandleKind, Result, This, Value, builtin, setter, variable};
use gimlet_world::World;
use gimlet_world::instances::Look;

use super::instance_variables;
use crate::arguments::{MaybeSprite, caller, not_an_instance};

instance_variables! {
    /// The sprite that the instance shows, or -1.
    sprite_index: MaybeSprite = |world, slot| MaybeSprite(world.instances[slot].look().sprite);
    /// The sprite that the instance collides with, or -1 to use its own.
    mask_index: MaybeSprite = |world, slot| MaybeSprite(world.instances[slot].look().mask),
        set |edit, MaybeSprite(mask)| edit.look(|look| look.mask = mask);
    /// The frame of its sprite that the instance shows. It has a fraction while it animates.
    image_index: f32 = |world, slot| world.instances.image_index(slot),
        set |edit, index| edit.look(|look| look.image_index = index);
    /// How fast the instance animates, as a multiple of its sprite's speed.
    image_speed: f32 = |world, slot| world.instances[slot].look().image_speed,
        set |edit, speed| edit.look(|look| look.image_speed = speed);
    /// The frame that the instance is held at, or -1 if it animates. It is an old way to set `image_index` and `image_speed`.
    image_single: f32 =
        |world, slot| if world.instances[slot].look().image_speed == 0.0 { world.instances.image_index(slot) } else { -1.0 },
        set |edit, frame| edit.look(|look| match frame.trunc() {
            ..0.0 => look.image_speed = 1.0,
            frame => (look.image_index, look.image_speed) = (frame, 0.0),
        });
    /// How much the instance is stretched across. A negative scale mirrors it.
    image_xscale: f32 = |world, slot| world.instances[slot].look().scale[0],
        set |edit, scale| edit.look(|look| look.scale[0] = scale);
    /// How much the instance is stretched down. A negative scale flips it.
    image_yscale: f32 = |world, slot| world.instances[slot].look().scale[1],
        set |edit, scale| edit.look(|look| look.scale[1] = scale);
    /// How far the instance is turned, in degrees anticlockwise.
    image_angle: f32 = |world, slot| world.instances[slot].look().angle,
        set |edit, angle| edit.look(|look| look.angle = angle);
    /// How opaque the instance is, from 0 to 1.
    image_alpha: f32 = |world, slot| world.instances[slot].look().alpha,
        set |edit, alpha| edit.look(|look| look.alpha = alpha);
    /// The colour that the instance is tinted with.
    image_blend: u32 = |world, slot| world.instances[slot].look().blend,
        set |edit, blend| edit.look(|look| look.blend = blend & 0xff_ffff);
}

#[setter(sprite_index)]
fn set_sprite_index(vm: &mut Context, this: This, value: Value) -> Result<()> {
    let slot = caller(World::of(vm), this)?;
    let index = value.as_index_of(HandleKind::Sprite).ok_or_else(|| Error::expected("a sprite", value))?;
    // Any other number that is no sprite, such as `noone`, is kept so that it reads back.
    let sprite = (index != -1).then_some(SpriteId(index.cast_unsigned()));
    if sprite != World::of(vm).instances[slot].look().sprite {
        let sprites = &vm.state.get::<Graphics>().sprites;
        let frames = sprite.and_then(|sprite| sprites.get(sprite).ok()).map(|sprite| sprite.frames().len());
        World::edit(&mut vm.state, slot).look(|look| {
            look.sprite = sprite;
            if frames.is_some_and(|frames| look.image_index >= frames as f32) {
                look.image_index = 0.0;
            }
        });
    }
    Ok(())
}

/// How many frames the instance's sprite has.
#[variable]
fn image_number(world: &World, graphics: &Graphics, this: This) -> Result<f32> {
    measure(world, graphics, this, |sprite, _| sprite.frames().len() as f32)
}

/// The width of the instance's sprite, times `image_xscale`.
#[variable]
fn sprite_width(vm: &Context, this: This) -> Result<f32> {
    Ok(World::sprite_size(&vm.state, caller(World::of(vm), this)?)[0])
}

/// The height of the instance's sprite, times `image_yscale`.
#[variable]
fn sprite_height(vm: &Context, this: This) -> Result<f32> {
    Ok(World::sprite_size(&vm.state, caller(World::of(vm), this)?)[1])
}

/// The x of the origin of the instance's sprite, times `image_xscale`.
#[variable]
fn sprite_xoffset(world: &World, graphics: &Graphics, this: This) -> Result<f32> {
    measure(world, graphics, this, |sprite, look| sprite.origin[0] as f32 * look.scale[0])
}

/// The y of the origin of the instance's sprite, times `image_yscale`.
#[variable]
fn sprite_yoffset(world: &World, graphics: &Graphics, this: This) -> Result<f32> {
    measure(world, graphics, this, |sprite, look| sprite.origin[1] as f32 * look.scale[1])
}

/// The left edge of the instance's bounding box.
#[variable]
#[inline(always)]
fn bbox_left(vm: &mut Context, this: This) -> Result<f32> {
    Ok(bounds(vm, this)?.left)
}

/// The top edge of the instance's bounding box.
#[variable]
#[inline(always)]
fn bbox_top(vm: &mut Context, this: This) -> Result<f32> {
    Ok(bounds(vm, this)?.top)
}

/// The right edge of the instance's bounding box.
#[variable]
#[inline(always)]
fn bbox_right(vm: &mut Context, this: This) -> Result<f32> {
    Ok(bounds(vm, this)?.right)
}

/// The bottom edge of the instance's bounding box.
#[variable]
#[inline(always)]
fn bbox_bottom(vm: &mut Context, this: This) -> Result<f32> {
    Ok(bounds(vm, this)?.bottom)
}

/// Draws the instance's sprite as it would be drawn with no Draw event.
#[builtin]
fn draw_self(vm: &mut Context, this: This) -> Result<()> {
    let slot = caller(World::of(vm), this)?;
    gimlet_world::draw_instance(vm, slot)
}

/// Something about the instance's sprite, or 0 if it has none.
fn measure(world: &World, graphics: &Graphics, this: This, measure: impl FnOnce(&Sprite, &Look) -> f32) -> Result<f32> {
    let look = world.instances[caller(world, this)?].look();
    Ok(look.sprite.and_then(|sprite| graphics.sprites.get(sprite).ok()).map_or(0.0, |sprite| measure(sprite, look)))
}

#[inline(always)]
fn bounds(vm: &mut Context, this: This) -> Result<Rect> {
    World::reported_bounds(vm, this.0).ok_or_else(|| not_an_instance(this))
}

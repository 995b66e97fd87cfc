//! Tiles that lie anywhere on a layer, outside any tile map. Projects that began in Studio 1.4 have them.

use gimlet_vm::{Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::instances::Look;
use gimlet_world::layers::{Content, TileElement};

use super::{add, element_id, element_kind, element_properties};
use crate::arguments::{Layer, MaybeSprite};

gimlet_vm::topic!("Free tiles");

element_kind!(TileElementId(Tile: TileElement), "a tile element", layer_tile_destroy);

/// Tells whether a tile is on a layer or, given only the tile, whether it is in the room.
#[builtin]
fn layer_tile_exists(world: &World, layer: Value, element: Option<Value>) -> bool {
    let id = element_id(element.unwrap_or(layer));
    let found = TileElementId(id).get(world).and(world.target_layers().element(id));
    found.is_some_and(|tile| element.is_none() || Some(tile.layer) == Layer::find(world, layer))
}

/// Puts a part of a sprite on a layer, and gives the element.
#[builtin]
fn layer_tile_create(
    world: &mut World,
    layer: Layer,
    x: f32,
    y: f32,
    MaybeSprite(sprite): MaybeSprite,
    left: f32,
    top: f32,
    width: f32,
    height: f32,
) -> Result<Value> {
    let (region, look) = ([left, top, width, height], Look::of(sprite));
    add(world, layer, Content::Tile(TileElement { position: [x, y], region, look, visible: true }))
}

/// Gives the part of its sprite that a tile shows, as an array of left, top, width and height.
#[builtin]
fn layer_tile_get_region(world: &World, element: TileElementId) -> Vec<Value> {
    element.get(world).into_iter().flat_map(|tile| tile.region).map(|number| f64::from(number).into()).collect()
}

/// Sets the part of its sprite that a tile shows.
#[builtin]
fn layer_tile_region(world: &mut World, element: TileElementId, left: f32, top: f32, width: f32, height: f32) {
    if let Some(tile) = element.get_mut(world) {
        tile.region = [left, top, width, height];
    }
}

element_properties! {
    TileElementId;
    /// the sprite that a tile is cut from.
    layer_tile_get_sprite, layer_tile_change: MaybeSprite = |element| element.look.sprite, as MaybeSprite;
    /// the x of a tile's left side.
    layer_tile_get_x, layer_tile_x: f32 = |element| element.position[0];
    /// the y of a tile's top.
    layer_tile_get_y, layer_tile_y: f32 = |element| element.position[1];
    /// how much a tile is scaled across.
    layer_tile_get_xscale, layer_tile_xscale: f32 = |element| element.look.scale[0];
    /// how much a tile is scaled down.
    layer_tile_get_yscale, layer_tile_yscale: f32 = |element| element.look.scale[1];
    /// the colour that a tile is tinted with.
    layer_tile_get_blend, layer_tile_blend: u32 = |element| element.look.blend;
    /// how opaque a tile is.
    layer_tile_get_alpha, layer_tile_alpha: f32 = |element| element.look.alpha;
    /// whether a tile is drawn.
    layer_tile_get_visible, layer_tile_visible: bool = |element| element.visible;
}

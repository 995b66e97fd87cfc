//! Tile maps. Asking about a cell that is off the map gives -1.

use std::rc::Rc;

use gimlet_collision::Point;
use gimlet_graphics::{Graphics, TilesetId};
use gimlet_vm::{Context, EffectClass, FromValue, HandleKind, Heap, IntoValue, ParameterType, Result, Value, builtin};
use gimlet_world::layers::{Content, ElementId, ElementKind, Tilemap, Tiles};
use gimlet_world::{World, drawn};

use super::{add, element_kind, element_properties, find};
use crate::arguments::{Layer, MaybeSprite, NOTHING, handle, index_of};

gimlet_vm::topic!("Tile map layers");

element_kind!(TilemapId(Tilemap: Tilemap), "a tile map", layer_tilemap_exists, layer_tilemap_destroy);

impl TilemapId {
    #[inline]
    fn tiles(self, world: &World) -> Option<Tiles<'_>> {
        world.tiles(world.target_layers(), self.0)
    }

    #[inline]
    fn cell_at(self, world: &World, x: f64, y: f64) -> Option<(u32, u32)> {
        self.tiles(world)?.grid.cell_at(Point::new(x, y))
    }
}

/// A [`TilemapId`] that is checked as it is read, which saves the commonest questions a look-up.
#[derive(Clone, Copy)]
struct Unchecked(Value);

impl FromValue<'_> for Unchecked {
    const TYPE: ParameterType = TilemapId::TYPE;
    const EFFECT: EffectClass = EffectClass::Pure;

    #[inline(always)]
    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        Ok(Self(value))
    }
}

impl Unchecked {
    #[inline(always)]
    fn read(self, vm: &mut Context, read: impl FnOnce(Tiles) -> Option<u32>) -> Value {
        let Some(tiles) = self.resolved(World::of(vm)) else { return self.check_and_read(vm, read) };
        vm.state.lend_tiles(self.0, |world| Some(self.resolved(world)?.cells()));
        read(tiles).map_or(NOTHING, Value::from)
    }

    #[inline(always)]
    fn resolved(self, world: &World) -> Option<Tiles<'_>> {
        let world = Some(world).filter(|world| world.other_target().is_none())?;
        world.resolved_tiles(&world.room.layers, ElementId(self.0.as_handle_of(HandleKind::Tilemap)?))
    }

    #[cold]
    fn check_and_read(self, vm: &mut Context, read: impl FnOnce(Tiles) -> Option<u32>) -> Value {
        let tilemap = TilemapId::from_value(vm, &self.0).ok();
        tilemap.and_then(|tilemap| read(tilemap.tiles(World::of(vm))?)).map_or(NOTHING, Value::from)
    }
}

/// Gives the tile map on a layer, or -1.
#[builtin]
fn layer_tilemap_get_id(world: &World, layer: Layer) -> Value {
    find(world, layer, ElementKind::Tilemap, None)
}

/// Puts an empty tile map of some columns and rows on a layer, and gives it.
#[builtin]
fn layer_tilemap_create(
    world: &mut World,
    layer: Layer,
    x: f32,
    y: f32,
    MaybeTileset(tileset): MaybeTileset,
    columns: f64,
    rows: f64,
) -> Result<Value> {
    let mut map = Tilemap::empty(tileset, columns as u32, rows as u32)?;
    map.position = [x, y];
    add(world, layer, Content::Tilemap(map))
}

/// Gives the tile data in a cell.
#[builtin]
#[inline(always)]
fn tilemap_get(vm: &mut Context, tilemap: Unchecked, column: i32, row: i32) -> Value {
    tilemap.read(vm, move |tiles| tiles.map.get(column.cast_unsigned(), row.cast_unsigned()))
}

/// Gives the tile data at a point of the room.
#[builtin]
#[inline(always)]
fn tilemap_get_at_pixel(vm: &mut Context, tilemap: Unchecked, x: f64, y: f64) -> Value {
    tilemap.read(vm, move |tiles| tiles.data_at(Point::new(x, y)))
}

/// Sets the tile data in a cell, and tells whether there is such a cell.
#[builtin]
fn tilemap_set(world: &mut World, tilemap: TilemapId, data: u32, column: i32, row: i32) -> bool {
    tilemap.get_mut(world).is_some_and(|map| map.set(column.cast_unsigned(), row.cast_unsigned(), data))
}

/// Sets the tile data at a point of the room, and tells whether that is on the map.
#[builtin]
fn tilemap_set_at_pixel(world: &mut World, tilemap: TilemapId, data: u32, x: f64, y: f64) -> bool {
    tilemap
        .cell_at(world, x, y)
        .zip(tilemap.get_mut(world))
        .is_some_and(|((column, row), map)| map.set(column, row, data))
}

/// Sets every cell to the same tile data.
#[builtin]
fn tilemap_clear(world: &mut World, tilemap: TilemapId, data: u32) {
    tilemap.get_mut(world).into_iter().for_each(|map| map.fill(data));
}

/// Gives the column at a point of the room.
#[builtin]
fn tilemap_get_cell_x_at_pixel(world: &World, tilemap: TilemapId, x: f64, y: f64) -> f64 {
    or_nothing(tilemap.cell_at(world, x, y).map(|(column, _)| column))
}

/// Gives the row at a point of the room.
#[builtin]
fn tilemap_get_cell_y_at_pixel(world: &World, tilemap: TilemapId, x: f64, y: f64) -> f64 {
    or_nothing(tilemap.cell_at(world, x, y).map(|(_, row)| row))
}

/// Gives how many columns a tile map has.
#[builtin]
fn tilemap_get_width(world: &World, tilemap: TilemapId) -> f64 {
    or_nothing(tilemap.get(world).map(Tilemap::columns))
}

/// Gives how many rows a tile map has.
#[builtin]
fn tilemap_get_height(world: &World, tilemap: TilemapId) -> f64 {
    or_nothing(tilemap.get(world).map(Tilemap::rows))
}

/// Sets how many columns a tile map has.
#[builtin]
fn tilemap_set_width(world: &mut World, tilemap: TilemapId, columns: f64) -> Result<()> {
    tilemap.get_mut(world).map_or(Ok(()), |map| map.resize(columns as u32, map.rows()))
}

/// Sets how many rows a tile map has.
#[builtin]
fn tilemap_set_height(world: &mut World, tilemap: TilemapId, rows: f64) -> Result<()> {
    tilemap.get_mut(world).map_or(Ok(()), |map| map.resize(map.columns(), rows as u32))
}

/// Gives the width of a tile map's cells.
#[builtin]
fn tilemap_get_tile_width(world: &World, tilemap: TilemapId) -> f64 {
    tilemap.tiles(world).map_or(-1.0, |tiles| tiles.grid.cell_size.x)
}

/// Gives the height of a tile map's cells.
#[builtin]
fn tilemap_get_tile_height(world: &World, tilemap: TilemapId) -> f64 {
    tilemap.tiles(world).map_or(-1.0, |tiles| tiles.grid.cell_size.y)
}

/// Gives the frame of its tile set's animation that a tile map shows.
#[builtin]
fn tilemap_get_frame(world: &World, tilemap: TilemapId) -> f64 {
    or_nothing(tilemap.tiles(world).map(|tiles| tiles.frame() as u32))
}

element_properties! {
    TilemapId;
    /// the x of a tile map's left edge.
    tilemap_get_x, tilemap_x: f32 = |map| map.position[0];
    /// the y of a tile map's top edge.
    tilemap_get_y, tilemap_y: f32 = |map| map.position[1];
    /// the tile set of a tile map.
    tilemap_get_tileset, tilemap_tileset: MaybeTileset = |map| map.tileset, as MaybeTileset;
    /// the bits of a tile map's data that count in drawing and collisions.
    tilemap_get_mask, tilemap_set_mask: u32 = |map| map.bit_mask;
}

/// Gives the bits of all tile data that count in drawing and collisions.
#[builtin]
fn tilemap_get_global_mask(world: &World) -> u32 {
    world.tile_bit_mask
}

/// Sets the bits of all tile data that count in drawing and collisions.
#[builtin]
fn tilemap_set_global_mask(world: &mut World, mask: u32) {
    world.tile_bit_mask = mask;
}

/// Gives the sprite whose mask shapes a tile map's tiles in collisions, or -1.
#[builtin]
fn layer_tilemap_get_colmask(world: &World, tilemap: TilemapId) -> MaybeSprite {
    MaybeSprite(tilemap.get(world).and_then(|map| Some(map.collision_sprite.as_ref()?.0)))
}

/// Sets a sprite, laid out like the tile set, whose mask shapes a tile map's tiles in collisions.
#[builtin]
fn layer_tilemap_set_colmask(
    world: &mut World,
    graphics: &Graphics,
    tilemap: TilemapId,
    MaybeSprite(sprite): MaybeSprite,
) -> Result<()> {
    let mask = drawn(sprite.map(|id| graphics.sprites.get(id).map(|sprite| Rc::clone(sprite.mask()))).transpose())?;
    if let Some(map) = tilemap.get_mut(world) {
        map.collision_sprite = sprite.zip(mask);
    }
    Ok(())
}

/// Draws a tile map with its top-left corner at a point.
#[builtin]
fn draw_tilemap(world: &World, graphics: &mut Graphics, tilemap: TilemapId, x: f64, y: f64) -> Result<()> {
    tilemap.tiles(world).map_or(Ok(()), |mut tiles| {
        tiles.grid.position = Point::new(x, y);
        drawn(tiles.draw(graphics))
    })
}

#[inline]
fn or_nothing(number: Option<u32>) -> f64 {
    number.map_or(-1.0, f64::from)
}

struct MaybeTileset(Option<TilesetId>);

impl FromValue<'_> for MaybeTileset {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Tileset);
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        Ok(Self(index_of(value, HandleKind::Tileset)?.map(TilesetId)))
    }
}

impl IntoValue for MaybeTileset {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(handle(HandleKind::Tileset, self.0.map(|tileset| tileset.0)))
    }
}

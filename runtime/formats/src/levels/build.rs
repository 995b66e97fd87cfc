//! From a level's layers to a room's.

use std::collections::HashMap;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{
    Background, Color, Element, Instance, Layer, ObjectId, Project, SpriteElement, SpriteId, Tilemap,
};

use super::cutout::CutoutId;
use super::tiles::TileLayer;
use super::{Content, Decoration, Level, LevelLayer, Levels, Thing, leave_out};
use crate::context::Context;
use crate::limits;

struct Builder<'a> {
    context: &'a Context,
    levels: &'a Levels,
    project: &'a Project,
    /// The object for each of the editor's names so far, so that a missing one is reported once.
    objects: HashMap<&'a str, Option<ObjectId>>,
}

impl Levels {
    /// Each layer with its instances, front to back. Depths and the instances' layers are left for the caller to set.
    pub fn build(&self, context: &Context, level: &Level, project: &Project) -> Vec<(Layer, Vec<Instance>)> {
        let mut builder = Builder { context, levels: self, project, objects: HashMap::new() };
        level.layers.iter().map(|layer| builder.layer(layer)).collect()
    }
}

impl<'a> Builder<'a> {
    fn layer(&mut self, source: &'a LevelLayer) -> (Layer, Vec<Instance>) {
        let mut layer = Layer::new(&source.name, 0);
        (layer.visible, layer.offset, layer.parallax) = (source.visible, source.offset, source.parallax);
        let mut instances = Vec::new();
        let background = |sprite, color, tiled| {
            Element::Background(Background { sprite, color, tiled, stretch: false, animation_speed: None })
        };
        match source.content {
            Content::Tiles(ref tiles) => {
                layer.tile_tint = source.tint;
                layer.elements.extend(self.tilemaps(source, tiles).into_iter().map(Element::Tilemap));
                layer.elements.extend(tiles.loose.iter().filter_map(|loose| self.decoration(loose, source.tint)));
            }
            Content::Things(ref things) => {
                let mut pictures = Vec::new();
                for thing in things {
                    match self.object(thing) {
                        Some(object) => instances.push(self.instance(thing, object, source)),
                        None => pictures.push(thing),
                    }
                }
                pictures.sort_by_key(|thing| thing.draw_order);
                let decorations =
                    pictures.iter().filter_map(|it| Some(Decoration { cutout: it.picture?, pose: it.pose }));
                layer.elements.extend(decorations.filter_map(|decoration| self.decoration(&decoration, source.tint)));
            }
            Content::Color(color) => layer.elements.push(background(None, color, [false; 2])),
            Content::Image { cutout, tiled } => {
                layer.elements.extend(self.sprite(cutout).map(|id| background(Some(id), source.tint, tiled)));
            }
            Content::Decoration(ref decoration) => layer.elements.extend(self.decoration(decoration, source.tint)),
        }
        (layer, instances)
    }

    /// A tile map has one tile set and one tile in a cell, so a layer may need several.
    fn tilemaps(&self, layer: &LevelLayer, &TileLayer { size, ref tiles, .. }: &TileLayer) -> Vec<Tilemap> {
        let (area, mut tilemaps, mut loss) = (limits::area(size), Vec::<Tilemap>::new(), None);
        for tile in tiles.iter().filter(|tile| (tile.cell as u64) < area) {
            let sheet = &self.levels.sheets[tile.sheet.0];
            let Some(tileset) = self.context.id(&sheet.name) else { continue };
            let index = sheet.index_of(tile.number, &self.project.tilesets[tileset]);
            if index == 0 {
                loss = Some(format!("the first tile of `{}`, because tile 0 is always empty", sheet.name));
                continue;
            }
            if index >= self.project.tilesets[tileset].tile_count.min(Tilemap::INDEX_MASK) {
                loss = Some(format!("the tiles of this layer that `{}` does not have", sheet.name));
                continue;
            }
            let lowest_free = tilemaps.iter().rposition(|map| map.cells[tile.cell] != 0).map_or(0, |top| top + 1);
            if let Some(map) = tilemaps[lowest_free..].iter_mut().find(|map| map.tileset == Some(tileset)) {
                map.cells[tile.cell] = index | tile.turns;
            } else if area.saturating_mul(tilemaps.len() as u64 + 1) <= limits::MOST_TILES {
                let mut cells = vec![0; area as usize];
                cells[tile.cell] = index | tile.turns;
                tilemaps.push(Tilemap { tileset: Some(tileset), size, cells });
            } else {
                loss = Some("some tiles of this layer, which is too large".to_owned());
            }
        }
        loss.inspect(|loss| leave_out(self.context, loss, layer.place));
        tilemaps
    }

    fn sprite(&self, cutout: CutoutId) -> Option<SpriteId> {
        self.context.id(&self.levels.cutouts.all[cutout.0].name)
    }

    fn decoration(&self, decoration: &Decoration, tint: Color) -> Option<Element> {
        let sprite = self.sprite(decoration.cutout)?;
        let placement = decoration.pose.place(Some(&self.project.sprites[sprite]), tint);
        Some(Element::Sprite(SpriteElement {
            name: String::new(),
            sprite,
            placement,
            image_index: 0.0,
            image_speed: 1.0,
        }))
    }

    fn instance(&self, thing: &Thing, id: ObjectId, layer: &LevelLayer) -> Instance {
        let object = &self.project.objects[id];
        let sprite = object.sprite.or(object.mask).map(|id| &self.project.sprites[id]);
        if sprite.is_none() && thing.pose.stretched_to.is_some() {
            leave_out(self.context, &format!("the size of this `{}`, which has no sprite", object.name), thing.place);
        }
        let mut placement = thing.pose.place(sprite, layer.tint);
        // A layer's offset moves its elements, but not its instances.
        placement.position = [0, 1].map(|axis| placement.position[axis] + layer.offset[axis]);
        Instance { draw_order: thing.draw_order, variables: thing.variables.clone(), ..Instance::new(id, 0, placement) }
    }

    /// The object with a thing's name. Failing that, `PlayerStart` stands for `obj_player_start` and the like.
    fn object(&mut self, thing: &'a Thing) -> Option<ObjectId> {
        let (kind, context, objects) = (thing.kind.as_deref()?, self.context, &self.project.objects);
        *self.objects.entry(kind).or_insert_with(|| {
            let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "");
            let found = context.id(kind).or_else(|| {
                let spellings = ["", "obj", "o"].map(|prefix| format!("{prefix}{}", plain(kind)));
                let find = |spelling: &String| objects.with_ids().find(|(_, it)| plain(&it.name) == *spelling);
                spellings.iter().find_map(find).map(|(id, _)| id)
            });
            if found.is_none() {
                let outcome = if thing.picture.is_some() { "only draws this" } else { "leaves this out" };
                let warning = Diagnostic::warning(format!("Gimlet {outcome}: there is no object called `{kind}`"));
                context.report_unknown(warning.at(thing.place), kind, objects.iter().map(|it| it.name.as_str()));
            }
            found
        })
    }
}

//! From a level's layers to a room's.

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Background, Element, Instance, Layer, ObjectId, Placement, Project, Sprite, Tilemap};

use super::{Content, Level, LevelLayer, Levels, Thing, Tile, leave_out};
use crate::context::Context;
use crate::limits;

impl Levels {
    /// Each layer with its instances, front to back. Depths and the instances' layers are left for the caller to set.
    pub fn build(&self, context: &Context, level: &Level, project: &Project) -> Vec<(Layer, Vec<Instance>)> {
        let build_layer = |source: &LevelLayer| {
            let mut layer = Layer { visible: source.visible, offset: source.offset, ..Layer::new(&source.name, 0) };
            let mut instances = Vec::new();
            match source.content {
                Content::Tiles { size, ref tiles } => {
                    let tilemaps = self.tilemaps(context, project, source, size, tiles);
                    layer.elements.extend(tilemaps.into_iter().map(Element::Tilemap));
                }
                Content::Things(ref things) => {
                    instances.extend(things.iter().filter_map(|thing| thing.build(context, project, source.offset)));
                }
                Content::Color(color) => layer.elements.push(Element::Background(Background {
                    sprite: None,
                    color,
                    tiled: [false; 2],
                    stretch: false,
                    animation_speed: None,
                })),
            }
            (layer, instances)
        };
        level.layers.iter().map(build_layer).collect()
    }

    /// A tile map has one tile set and one tile in a cell, so a layer may need several.
    fn tilemaps(
        &self,
        context: &Context,
        project: &Project,
        layer: &LevelLayer,
        size: [u32; 2],
        tiles: &[Tile],
    ) -> Vec<Tilemap> {
        let (area, mut tilemaps, mut loss) = (limits::area(size), Vec::<Tilemap>::new(), None);
        for tile in tiles.iter().filter(|tile| (tile.cell as u64) < area) {
            let sheet = &self.sheets[tile.sheet.0];
            let Some(tileset) = context.id(&sheet.name) else { continue };
            let index = tile.number.saturating_add(u32::from(!sheet.is_replaced));
            if index == 0 {
                loss = Some(format!("the first tile of `{}`, because tile 0 is always empty", sheet.name));
                continue;
            }
            if index >= project.tilesets[tileset].tile_count.min(Tilemap::INDEX_MASK) {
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
        loss.inspect(|loss| leave_out(context, loss, layer.place));
        tilemaps
    }
}

impl Thing {
    fn build(&self, context: &Context, project: &Project, offset: [f32; 2]) -> Option<Instance> {
        let object = self.object(context, project)?;
        let mut placement = Placement::at([0, 1].map(|axis| self.position[axis] + offset[axis]));
        placement.angle = self.angle;
        let sprite = project.objects[object].sprite.or(project.objects[object].mask).map(|id| &project.sprites[id]);
        match sprite.zip(self.pivot) {
            Some((sprite, pivot)) => self.fit(sprite, pivot, &mut placement),
            None if self.stretched_to.is_some() => {
                leave_out(context, &format!("the size of this `{}`, which has no sprite", self.kind), self.place);
            }
            None => {}
        }
        Some(Instance { variables: self.variables.clone(), ..Instance::new(object, 0, placement) })
    }

    /// Moves and scales a sprite to where the editor showed its box.
    fn fit(&self, sprite: &Sprite, pivot: [f32; 2], placement: &mut Placement) {
        let [across, down] = [0, 1].map(|axis| {
            let (side, origin) = (sprite.size[axis].max(1) as f32, sprite.origin[axis] as f32);
            let scale = self.stretched_to.map_or(1.0, |size| size[axis] / side);
            placement.scale[axis] = if self.flipped[axis] { -scale } else { scale };
            (if self.flipped[axis] { side - origin } else { origin } - pivot[axis] * side) * scale
        });
        // In f64, so that rotating by a right angle adds no rounding error to whole-pixel positions.
        let (sine, cosine) = libm::sincos(f64::from(self.angle).to_radians());
        let [sine, cosine] = [sine, cosine].map(|ratio| ratio as f32);
        placement.position[0] += across * cosine + down * sine;
        placement.position[1] += down * cosine - across * sine;
    }

    /// The object with its name. Failing that, `PlayerStart` stands for `obj_player_start` and the like.
    fn object(&self, context: &Context, project: &Project) -> Option<ObjectId> {
        let plain = |name: &str| name.to_lowercase().replace(['_', ' '], "");
        let found = context.id(&self.kind).or_else(|| {
            let spellings = ["", "obj", "o"].map(|prefix| format!("{prefix}{}", plain(&self.kind)));
            let find = |spelling: &String| project.objects.with_ids().find(|(_, it)| plain(&it.name) == *spelling);
            spellings.iter().find_map(find).map(|(id, _)| id)
        });
        if found.is_none() {
            let warning =
                Diagnostic::warning(format!("Gimlet leaves this out: there is no object called `{}`", self.kind));
            let names = project.objects.iter().map(|object| object.name.as_str());
            context.report_unknown(warning.at(self.place), &self.kind, names);
        }
        found
    }
}

//! The objects in a layer of a Tiled map, and their templates.

use std::collections::HashMap;

use gimlet_project::Color;

use super::Reader;
use super::palette::{GlobalId, Palette};
use super::part::{self, Part};
use super::properties::Class;
use crate::levels::cutout::{CutoutId, Cutouts};
use crate::levels::pose::Pose;
use crate::levels::{Thing, find_beside_or_leave_out, variable};

/// Each template so far, by its path. One that cannot be read is absent.
pub(super) type Templates = HashMap<String, Option<Settings>>;

/// What an object or a template says. What an object leaves unsaid comes from its template.
#[derive(Clone, Default)]
pub(super) struct Settings {
    name: Option<String>,
    class: Class,
    size: [Option<f32>; 2],
    rotation: Option<f32>,
    opacity: Option<f32>,
    visible: Option<bool>,
    tile: Option<ObjectTile>,
}

#[derive(Clone)]
struct ObjectTile {
    cutout: Option<CutoutId>,
    class: Class,
    size: [f32; 2],
    alignment: [f32; 2],
    offset: [f32; 2],
    flipped: [bool; 2],
}

impl Settings {
    fn read(object: Part, palette: &Palette, cutouts: &mut Cutouts) -> Self {
        for shape in ["polygon", "polyline", "text"] {
            object.child(shape).inspect(|child| child.leave_out(&format!("the {shape} of an object")));
        }
        let tile = object.whole("gid", 0..=u32::MAX).map(GlobalId).and_then(|id| {
            let (set, number) = palette.find(id)?;
            Some(ObjectTile {
                cutout: set.cutout(number, cutouts),
                class: set.class(number).cloned().unwrap_or_default(),
                size: set.size_of(number),
                alignment: set.alignment,
                offset: set.offset,
                flipped: id.flipped(),
            })
        });
        Self {
            name: object.text("name").map(str::to_owned),
            class: Class::read(object),
            size: ["width", "height"].map(|side| object.number(side)),
            rotation: object.number("rotation"),
            opacity: object.number("opacity"),
            visible: object.flag("visible"),
            tile,
        }
    }

    fn over(self, template: Self) -> Self {
        Self {
            name: self.name.or(template.name),
            class: self.class.over(&template.class),
            size: [0, 1].map(|axis| self.size[axis].or(template.size[axis])),
            rotation: self.rotation.or(template.rotation),
            opacity: self.opacity.or(template.opacity),
            visible: self.visible.or(template.visible),
            tile: self.tile.or(template.tile),
        }
    }

    fn pose(&self, position: [f32; 2]) -> Pose {
        let size = self.size[0].zip(self.size[1]).map(<[f32; 2]>::from).filter(|size| !size.contains(&0.0));
        let pose = Pose {
            pivot: size.map(|_| [0.0; 2]),
            stretched_to: size,
            angle: 0.0 - self.rotation.unwrap_or(0.0),
            color: Color::faded(self.opacity.unwrap_or(1.0)),
            ..Pose::at(position)
        };
        let Some(tile) = &self.tile else { return pose };
        // The tile set's offset turns and stretches with the object, as a move of the pivot does.
        let pivot = [0, 1].map(|axis| tile.alignment[axis] - tile.offset[axis] / tile.size[axis]);
        Pose { pivot: Some(pivot), flipped: tile.flipped, ..pose }
    }
}

impl Reader<'_> {
    pub(super) fn read_objects(&mut self, layer: Part) -> Vec<Thing> {
        let mut things: Vec<_> =
            layer.list("object", "objects").into_iter().filter_map(|it| self.read_object(it)).collect();
        if layer.text("draworder") != Some("index") {
            let mut from_top: Vec<_> = things.iter_mut().collect();
            from_top.sort_by(|one, other| one.pose.position[1].total_cmp(&other.pose.position[1]));
            from_top.into_iter().zip(0..).for_each(|(thing, rank)| thing.draw_order = rank);
        }
        things
    }

    fn read_object(&mut self, object: Part) -> Option<Thing> {
        let mut settings = Settings::read(object, &self.palette, &mut self.levels.cutouts);
        if let Some(path) = object.text("template") {
            settings = settings.over(self.template(object, path)?);
        }
        let pose = settings.pose(self.in_room(object.point(["x", "y"], 0.0)));
        let Settings { name, mut class, visible, tile, .. } = settings;
        if let Some(tile) = &tile {
            class = class.over(&tile.class);
        }
        let (kind, picture, is_hidden) =
            (class.name.or(name), tile.and_then(|tile| tile.cutout), visible == Some(false));
        if kind.is_none() && picture.is_none() {
            object.leave_out("an object that has no class, name or picture");
            return None;
        }
        let hiding = is_hidden.then(|| variable(object.context(), "visible", "false", object.span())).flatten();
        let variables = hiding.into_iter().chain(class.variables).collect();
        Some(Thing {
            kind,
            place: object.span(),
            pose,
            picture: picture.filter(|_| !is_hidden),
            draw_order: 0,
            variables,
        })
    }

    fn template(&mut self, object: Part, path: &str) -> Option<Settings> {
        let levels = &mut *self.levels;
        let read = || {
            let file = find_beside_or_leave_out(object.context(), object.file(), path, object.span())?;
            part::read(object.context(), &file, |template| {
                let palette = Palette::read(template.child("tileset").into_iter().collect(), None, levels);
                let object = template.child("object").or_else(|| template.fail("this template has no object"))?;
                Some(Settings::read(object, &palette, &mut levels.cutouts))
            })
        };
        self.templates.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

//! GameMaker's project format, from version 2.3 on: a `.yyp` file that lists one `.yy` file for each asset.

mod extension;
mod font;
pub(crate) mod json;
mod layer;
mod manifest;
mod object;
mod options;
mod particles;
mod room;
mod sequence;
mod simple;
mod sprite;
mod variables;

use gimlet_project::{Asset, AssetKind, AudioGroup, File, Project};

use self::json::Node;
use self::manifest::Manifest;
use crate::LoadOptions;
use crate::context::Context;

/// An asset's name and its `.yy` file.
pub(crate) type Resource = (String, File);

pub(crate) fn read(context: &mut Context, file: &File, load_options: &LoadOptions) -> Project {
    let mut project = Project::new(file.stem());
    let Some(manifest) = json::read(context, file, |root| Manifest::read(root, load_options)) else { return project };
    context.names = manifest.names();
    let context = &*context;
    let resources = |kind| manifest.resources(kind);
    let mut reader = Reader { context, project: &mut project };

    reader.project.scripts = reader.read_all(resources(AssetKind::Script), simple::read_script);
    reader.project.sprites =
        reader.read_all(resources(AssetKind::Sprite), |name, root| sprite::read(name, root, &manifest.cropping_groups));
    let sprites = std::mem::take(&mut reader.project.sprites);
    reader.project.tilesets =
        reader.read_all(resources(AssetKind::Tileset), |name, root| sprite::read_tileset(name, root, &sprites));
    reader.project.sprites = sprites;
    let objects = reader.read_all(resources(AssetKind::Object), object::read);
    let definitions = object::link(context, objects, reader.project);
    let rooms = reader.read_all(resources(AssetKind::Room), |name, root| room::read(name, root, &definitions));
    reader.project.rooms = room::inherit_code(rooms);
    reader.project.fonts = reader.read_all(resources(AssetKind::Font), font::read);
    reader.project.sounds = reader.read_all(resources(AssetKind::Sound), simple::read_sound);
    reader.project.shaders = reader.read_all(resources(AssetKind::Shader), simple::read_shader);
    reader.project.paths = reader.read_all(resources(AssetKind::Path), simple::read_path);
    reader.project.timelines = reader.read_all(resources(AssetKind::Timeline), simple::read_timeline);
    read_shared_kinds(context, &mut project, resources);
    for (name, file) in &manifest.extensions {
        json::read(context, file, |root| extension::read(name, root, &mut project));
    }

    project.room_order = manifest.room_order.iter().filter_map(|name| context.id(name)).collect();
    project.audio_groups = manifest.audio_groups.into_iter().map(|name| AudioGroup { name }).collect();
    project.included_files = manifest.included_files;
    project.configurations = manifest.configurations;
    options::read(context, manifest.saved_by, &mut project);
    project
}

/// Reads the kinds of asset that a plain folder holds as `.yy` files too.
pub(crate) fn read_shared_kinds(
    context: &Context,
    project: &mut Project,
    resources: impl Fn(AssetKind) -> Vec<Resource>,
) {
    let [curves, sequences, systems] = [AssetKind::Curve, AssetKind::Sequence, AssetKind::ParticleSystem].map(|kind| {
        let found = resources(kind);
        project.yy_files.extend(found.iter().zip(0..).map(|((_, file), index)| (Asset { kind, index }, file.clone())));
        found
    });
    let mut reader = Reader { context, project };
    reader.project.curves = reader.read_all(curves, sequence::read_curve);
    reader.project.sequences = reader.read_all(sequences, sequence::read);
    reader.project.particle_systems = reader.read_all(systems, particles::read);
}

struct Reader<'a> {
    context: &'a Context,
    project: &'a mut Project,
}

impl Reader<'_> {
    /// Reads assets of one kind, and notes what any asset may have: tags and a texture group.
    fn read_all<T, All: FromIterator<T>>(&mut self, resources: Vec<Resource>, read: impl Fn(String, Node) -> T) -> All {
        let context = self.context;
        let mut read_one = |(name, file): Resource| {
            json::read(self.context, &file, |root| {
                if let Some(&asset) = self.context.names.get(&name) {
                    for tag in root.get("tags").items() {
                        self.project.tags.entry(asset).or_default().push(tag.text().to_owned());
                    }
                    let group = root.get("textureGroupId").name();
                    if !group.is_empty() {
                        self.project.texture_groups.entry(group.to_owned()).or_default().push(asset);
                    }
                }
                read(name, root)
            })
        };
        resources.into_iter().map(|resource| context.read_asset(&resource.0.clone(), || read_one(resource))).collect()
    }
}

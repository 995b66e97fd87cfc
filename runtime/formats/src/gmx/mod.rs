//! The project format of GameMaker: Studio 1.4: a `.project.gmx` file that lists one XML file for each asset.

mod actions;
mod config;
mod field;
mod manifest;
mod media;
mod object;
mod physics;
mod room;
mod scripts;

use gimlet_project::{AudioGroup, Dialect, File, GameMakerVersion, IncludedFile, Project, RoomId};

use self::config::Config;
use self::manifest::{Category, Listed, Manifest};
use crate::LoadOptions;
use crate::context::Context;
use crate::xml::{self, Tag};

/// How the name of the project's own file ends.
const ENDING: &str = ".project.gmx";

pub(crate) fn is_project_file(file: &File) -> bool {
    file.name().to_ascii_lowercase().ends_with(ENDING)
}

pub(crate) fn read(context: &mut Context, file: &File, options: &LoadOptions) -> Project {
    let mut project = Project::new(&file.name()[..file.name().len() - ENDING.len()]);
    project.dialect = Dialect::of(GameMakerVersion::new(1, 4));
    let read_root = |root: Tag| {
        let config = Config::read(root, options, &mut project);
        (Manifest::read(root, &config, &mut project), config)
    };
    let Some((manifest, config)) = xml::read(context, file, read_root) else { return project };
    context.names = manifest.names(&project);
    let context = &*context;

    project.sprites = read_all(context, manifest.of(&[Category::Sprite, Category::Background]), |listed, root| {
        match listed.category {
            Category::Background => media::read_background(listed.name.clone(), root),
            _ => media::read_sprite(listed.name.clone(), root, &config),
        }
    });
    project.audio_groups = manifest.audio_groups.iter().map(|name| AudioGroup { name: name.clone() }).collect();
    project.sounds = read_all(context, manifest.of(&[Category::Sound]), |listed, root| {
        media::read_sound(listed.name.clone(), root, manifest.audio_groups.len())
    });
    project.fonts = read_named(context, &manifest, Category::Font, media::read_font);
    project.paths = read_named(context, &manifest, Category::Path, media::read_path);
    project.objects = read_named(context, &manifest, Category::Object, object::read);
    project.timelines = read_named(context, &manifest, Category::Timeline, object::read_timeline);
    project.rooms = read_named(context, &manifest, Category::Room, room::read);
    project.shaders = manifest.of(&[Category::Shader]).map(|listed| scripts::read_shader(context, listed)).collect();

    project.room_order = manifest.room_order.iter().filter_map(|name| context.id::<RoomId>(name)).collect();
    let first_room = project.room_order.first().and_then(|room| project.rooms.get(*room));
    project.options.speed = first_room.and_then(|room| room.speed).unwrap_or(project.options.speed);
    project.included_files = IncludedFile::all_in(&context.files);
    project
}

fn read_named<T, All: FromIterator<T>>(
    context: &Context,
    manifest: &Manifest,
    category: Category,
    read: impl Fn(String, Tag) -> T,
) -> All {
    read_all(context, manifest.of(&[category]), |listed, root| read(listed.name.clone(), root))
}

/// An asset whose file is damaged is reported, and keeps its id as an empty one.
fn read_all<'a, T, All: FromIterator<T>>(
    context: &Context,
    assets: impl Iterator<Item = &'a Listed>,
    read: impl Fn(&Listed, Tag) -> T,
) -> All {
    let read_one = |listed: &Listed| {
        let read_file = |file: &File| xml::read(context, file, |root| read(listed, root));
        context.read_asset(&listed.name, || read_file(&listed.file).or_else(|| read_file(&manifest::blank_file())))
    };
    assets.filter_map(read_one).collect()
}

//! Writing `game.toml`.

use std::collections::HashMap;

use gimlet_project::{AssetKind, Dialect, Options, Project};

use super::FolderContents;
use super::toml::Document;
use crate::folder::{FORMAT, SETTINGS_FILE, words};

pub(super) fn write(project: &Project, contents: &mut FolderContents) {
    let (mut options, mut defaults) = (project.options.clone(), Options::default());
    let mut file = Document::default();
    file.set("format", FORMAT);
    file.set_some("id", project.identity.id.as_ref());
    file.set_some("former_name", project.identity.former_name.as_ref());
    file.set("title", &options.title);
    file.set("speed", options.speed);
    file.set_unless("version", &options.version, &defaults.version);
    file.set_unless("window_color", options.window_color, defaults.window_color);
    for ((key, value), (_, default)) in
        words::game_switches(&mut options).into_iter().zip(words::game_switches(&mut defaults))
    {
        file.set_unless(key, *value, *default);
    }
    write_dialect(project.dialect, &mut file);
    file.set_list(
        "configurations",
        project.configurations.iter().filter(|name| *name != Project::DEFAULT_CONFIGURATION),
    );
    file.set_list("rooms", project.room_order.iter().map(|&room| &project.rooms[room].name));
    file.set_list("audio_groups", project.audio_groups.iter().skip(1).map(|group| &group.name));
    let ordered = project.names.iter().filter(|(_, asset)| asset.kind != AssetKind::AudioGroup);
    file.set_list("asset_order", ordered.map(|(name, _)| name));

    let names: HashMap<_, _> = project.names.iter().map(|(name, asset)| (asset, name)).collect();
    if !project.tags.is_empty() {
        file.table("[tags]");
    }
    for (name, tags) in project.tags.iter().filter_map(|(asset, tags)| Some((names.get(asset)?, tags))) {
        file.set(name, &tags[..]);
    }
    if !project.texture_groups.is_empty() {
        file.table("[texture_groups]");
    }
    for (group, members) in &project.texture_groups {
        file.set_list(group, members.iter().filter_map(|asset| names.get(asset)));
    }
    contents.add(SETTINGS_FILE.to_owned(), &file);
}

/// The text of a `game.toml` that had no `id`, with one added at its top. Nothing else in it changes.
pub fn settings_with_id(settings: &str, id: &str, former_name: Option<&str>) -> String {
    let mut keys = Document::default();
    keys.set("id", id);
    keys.set_some("former_name", former_name);
    let added =
        format!("# Players' saves are filed under this id. Keep it for as long as this is the same game.\n{}", &*keys);
    let line_end = if settings.contains("\r\n") { "\r\n" } else { "\n" };
    let gap = if settings.is_empty() { "" } else { line_end };
    format!("{}{gap}{settings}", added.replace('\n', line_end))
}

fn write_dialect(dialect: Dialect, file: &mut Document) {
    if let Some(version) = dialect.version() {
        file.set("gamemaker_version", version.to_string());
    }
    let implied = dialect.version().map(Dialect::of).unwrap_or_default();
    for &(key, rule) in words::LEGACY_SWITCHES {
        file.set_unless(key, dialect.has(rule), implied.has(rule));
    }
}

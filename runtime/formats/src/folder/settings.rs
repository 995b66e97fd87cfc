//! `game.toml`.

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Asset, Dialect, Project, RoomId, UnknownVersion};

use super::toml::{self, Table, Value};
use super::words;
use crate::context::Context;
use crate::{LoadOptions, limits};

/// The name of the file that holds a folder's settings.
pub const FILE: &str = "game.toml";
/// The version of the folder format. Version 1, Gimlet 0.1's, had no `format` key and numbered rooms by the alphabet.
pub(crate) const FORMAT: u32 = 2;

/// What must be known before the assets can be numbered.
pub(super) struct Declarations {
    pub audio_groups: Vec<String>,
    pub asset_order: Vec<String>,
    pub rooms: Vec<String>,
}

/// A first look at the file, which leaves every problem for [`read`] to report.
pub(super) fn declarations(context: &Context, file: Option<Span>) -> Declarations {
    let text = file.map(|file| toml::with_plain_spaces(&context.text(file))).unwrap_or_default();
    let table = ::toml::de::DeTable::parse_recoverable(&text).0.into_inner();
    let names = |key| {
        let items = table.get(key).and_then(|value| value.get_ref().as_array()).into_iter().flatten();
        items.filter_map(|item| item.get_ref().as_str().map(str::to_owned)).collect()
    };
    Declarations { audio_groups: names("audio_groups"), asset_order: names("asset_order"), rooms: names("rooms") }
}

pub(super) fn read(context: &Context, file: Option<Span>, load_options: &LoadOptions, project: &mut Project) {
    toml::read(context, file, |table| {
        let (identity, options) = (&mut project.identity, &mut project.options);
        if table.get("format", read_format).is_some() {
            identity.former_room_order = None;
        }
        identity.id = table.get("id", read_name);
        identity.former_name = table.get("former_name", read_name);
        identity.title = table.get("title", Value::string);
        options.title = identity.title.clone().unwrap_or_else(|| options.title.clone());
        table.set("speed", &mut options.speed, |value| value.number_in(limits::GAME_SPEED));
        table.set("rooms", &mut project.room_order, read_room_order);
        table.set("version", &mut options.version, Value::string);
        table.set("window_color", &mut options.window_color, Value::color);
        for (key, switch) in words::game_switches(options) {
            table.set(key, switch, Value::bool);
        }
        project.dialect = read_dialect(table);
        let inherited = table.list("configurations", Value::string);
        project.configurations.splice(..0, load_options.configuration.iter().cloned().chain(inherited));
        project.configurations.dedup();
        table.list("audio_groups", Value::text);
        table.list("asset_order", any_asset);
        for (name, place, tags) in table.value("tags").map(Value::entries).unwrap_or_default() {
            project.tags.extend(find_asset(context, name, place).zip(tags.list(Value::string)));
        }
        for (name, _, members) in table.value("texture_groups").map(Value::entries).unwrap_or_default() {
            project.texture_groups.insert(name.to_owned(), members.list(any_asset).unwrap_or_default());
        }
    });
}

fn read_format(value: Value) -> Option<u32> {
    if value.as_number().is_some_and(|format| format > f64::from(FORMAT)) {
        return value.reject(format!("this game needs a newer Gimlet: this one reads formats up to {FORMAT}"));
    }
    Some(FORMAT).filter(|&format| value.as_number() == Some(format.into())).or_else(|| value.expected(FORMAT))
}

fn read_name(value: Value) -> Option<String> {
    Some(value.string()?).filter(|name| !name.trim().is_empty()).or_else(|| value.expected("text that is not empty"))
}

fn read_dialect(table: &Table) -> Dialect {
    let version = table.get("gamemaker_version", |value| {
        value.text()?.parse().map_or_else(|error: UnknownVersion| value.reject(error.to_string()), Some)
    });
    let mut dialect = version.map(Dialect::of).unwrap_or_default();
    for &(key, rule) in words::LEGACY_SWITCHES {
        dialect.set(rule, table.get(key, Value::bool).unwrap_or(dialect.has(rule)));
    }
    dialect
}

fn read_room_order(value: Value) -> Option<Vec<RoomId>> {
    let mut rooms = Vec::new();
    let listed = value.list(|item| {
        match item.asset() {
            Some(room) if rooms.contains(&room) => _ = item.reject::<()>("this room is already in the list"),
            room => rooms.extend(room),
        }
        Some(())
    })?;
    if listed.is_empty() { value.expected("at least one room") } else { Some(rooms) }
}

fn any_asset(value: Value) -> Option<Asset> {
    find_asset(value.context, value.text()?, value.span)
}

fn find_asset(context: &Context, name: &str, place: Span) -> Option<Asset> {
    let asset = context.names.get(name).copied();
    if asset.is_none() {
        let problem = Diagnostic::error(format!("there is no asset called `{name}`")).at(place);
        context.report_unknown(problem, name, context.names.keys().map(String::as_str));
    }
    asset
}

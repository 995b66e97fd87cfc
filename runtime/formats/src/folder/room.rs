//! `rooms/NAME.toml`, and `NAME.gml` for its creation code.

use std::collections::HashMap;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{AssetId, AssetKind, Assets, Instance, Project, Room, RoomId, View};

use super::index::{Entry, Index, Role};
use super::instance::Placed;
use super::layer::LayerReader;
use super::toml::{self, Table, Value};
use crate::context::Context;
use crate::levels::Levels;
use crate::limits::{COORDINATE, GAME_SPEED, PICTURE_OFFSET, PICTURE_SIDE, ROOM_SIDE};

const DEFAULT_CELL: [u32; 2] = [16, 16];

/// How many rooms a room may inherit from, through its parent and theirs.
const MOST_ANCESTORS: usize = 32;

/// Reads each room once, a parent before its children.
struct RoomReader<'a> {
    context: &'a Context,
    levels: &'a Levels,
    project: &'a Project,
    entries: Vec<&'a Entry>,
    finished: HashMap<RoomId, Room>,
    /// The room that is being read, after its descendants that wait for it.
    waiting: Vec<RoomId>,
}

pub(super) fn read_all(context: &Context, index: &Index, levels: &Levels, project: &Project) -> Assets<RoomId, Room> {
    let entries: Vec<_> = index.of_kind(AssetKind::Room).collect();
    let ids = (0..entries.len()).map(RoomId::from_index);
    let mut reader = RoomReader { context, levels, project, entries, finished: HashMap::new(), waiting: Vec::new() };
    ids.clone().for_each(|id| _ = reader.room(id));
    ids.filter_map(|id| reader.finished.remove(&id)).collect()
}

impl RoomReader<'_> {
    fn room(&mut self, id: RoomId) -> &Room {
        if !self.finished.contains_key(&id) {
            let (context, entry, levels, project) = (self.context, self.entries[id.index()], self.levels, self.project);
            self.waiting.push(id);
            let room = context.read_asset(&entry.name, || read(context, entry, levels, project, |it| self.parent(it)));
            self.waiting.pop();
            self.finished.insert(id, room);
        }
        &self.finished[&id]
    }

    fn parent(&mut self, name: Value) -> Option<Room> {
        match name.asset::<RoomId>()? {
            id if self.waiting.contains(&id) => name.reject("a room cannot inherit from itself or its own children"),
            _ if self.waiting.len() > MOST_ANCESTORS => {
                name.reject(format!("a room can have up to {MOST_ANCESTORS} ancestors"))
            }
            id => Some(self.room(id).clone()),
        }
    }
}

fn read(
    context: &Context,
    entry: &Entry,
    levels: &Levels,
    project: &Project,
    read_parent: impl FnOnce(Value) -> Option<Room>,
) -> Room {
    let level = levels.rooms.iter().find(|level| level.name == entry.name);
    let settings = entry.source(context, Role::Settings);
    if settings.is_none() && level.is_none() {
        entry.report_missing(context, Role::Settings);
    }
    toml::read(context, settings, |table| {
        let cell = table.get("cell", |value| value.wholes(PICTURE_SIDE)).unwrap_or(DEFAULT_CELL);
        let mut reader = LayerReader::new(project, cell);
        let mut parent = table.value("parent").and_then(read_parent);
        if let Some(parent) = &mut parent {
            reader.inherit(parent);
        }
        table.tables("layer", |layer| {
            reader.read(layer);
            Some(())
        });
        if let Some(level) = level {
            reader.add_level(level.size, levels.build(context, level, project));
        }

        let read_size = |value: Value| value.wholes(context.limits.room_sides());
        let size = match reader.covered {
            Some(covered) => {
                table.get("size", read_size).unwrap_or(covered.map(|side| side.clamp(1, *ROOM_SIDE.end())))
            }
            None => table.require("size", "[320, 180]", read_size).unwrap_or([1, 1]),
        };
        let largest = *context.limits.room_sides().end();
        if size.iter().any(|&side| side > largest) {
            context.report(entry.problem(context, &format!("is too large: it can be up to {largest} pixels each way")));
        }
        let mut room = match parent {
            Some(parent) => Room { name: entry.name.clone(), size, ..parent },
            None => Room::new(&entry.name, size),
        };
        room.layers = reader.layers;
        room.instances = in_creation_order(context, reader.instances);
        room.creation_code = entry.source(context, Role::Code).or(room.creation_code);
        table.set("persistent", &mut room.persistent, Value::bool);
        table.set("uses_physics", &mut room.uses_physics, Value::bool);
        room.speed = table.get("speed", |value| value.number_in(GAME_SPEED)).or(room.speed);
        super::physics::read_room(table, &mut room);
        read_views(table, &mut room);
        room
    })
}

fn in_creation_order(context: &Context, mut placed: Vec<Placed>) -> Vec<Instance> {
    let mut seen = HashMap::new();
    for (name, place) in placed.iter().filter_map(|placed| placed.instance.name.as_deref().zip(placed.name_place)) {
        if seen.insert(name, place).is_some_and(|first| first != place) || context.names.contains_key(name) {
            context.report(Diagnostic::error(format!("the name `{name}` is already taken")).at(place));
        }
    }
    placed.sort_by_key(|placed| placed.order);
    placed.into_iter().map(|placed| placed.instance).collect()
}

fn read_views(table: &Table, room: &mut Room) {
    let views = table.tables("view", |view| Some(read_view(view, room.size)));
    if let Some(value) = table.value("view").filter(|_| views.len() > Room::VIEW_COUNT) {
        value.reject::<()>(format!("a room can have up to {} views", Room::VIEW_COUNT));
    }
    room.views_enabled = table.get("views_enabled", Value::bool).unwrap_or(room.views_enabled || !views.is_empty());
    room.views.iter_mut().zip(views).for_each(|(slot, view)| *slot = view);
    table.set("clear_views", &mut room.clear_views, Value::bool);
    table.set("clear_display", &mut room.clear_display, Value::bool);
}

fn read_view(table: &Table, room_size: [u32; 2]) -> View {
    let size = table.get("size", |value| value.array(|side| side.number_in(0.0..=*ROOM_SIDE.end() as f32)));
    let mut view = View { visible: true, ..View::hidden(room_size) };
    if let Some(size) = size {
        (view.size, view.port_size) = (size, size.map(|side| side.ceil() as u32));
    }
    table.set("position", &mut view.position, Value::point);
    table.set("port_position", &mut view.port_position, |value| value.wholes(COORDINATE));
    table.set("port_size", &mut view.port_size, |value| value.wholes(PICTURE_OFFSET));
    view.follow = table.get("follow", Value::asset);
    table.set("border", &mut view.border, Value::point);
    table.set("speed", &mut view.speed, Value::point);
    table.set("visible", &mut view.visible, Value::bool);
    view
}

//! The current room, and going to another.

use gimlet_project::RoomId;
use gimlet_vm::{Error, HandleKind, Result, Value, builtin, setter, variable};
use gimlet_world::World;
use gimlet_world::rooms::Transition;

use crate::arguments::{Room, handle};

/// The current room. Setting it goes to another.
#[variable]
fn room(world: &World) -> Value {
    room_value(world.rooms.current())
}

#[setter(room)]
fn set_room(world: &mut World, room: Room) {
    room_goto(world, room);
}

/// The room that the game starts in.
#[variable]
fn room_first(world: &World) -> Value {
    room_value(world.rooms.order.first().copied())
}

/// The last room in the game's order.
#[variable]
fn room_last(world: &World) -> Value {
    room_value(world.rooms.order.last().copied())
}

/// The width of the current room.
#[variable]
fn room_width(world: &World) -> u32 {
    world.room.size[0]
}

#[setter(room_width)]
fn set_room_width(world: &mut World, width: f64) {
    world.room.size[0] = side(width);
}

/// The height of the current room.
#[variable]
fn room_height(world: &World) -> u32 {
    world.room.size[1]
}

#[setter(room_height)]
fn set_room_height(world: &mut World, height: f64) {
    world.room.size[1] = side(height);
}

/// Whether the current room will be found as it is left.
#[variable]
fn room_persistent(world: &World) -> bool {
    world.room.persistent
}

#[setter(room_persistent)]
fn set_room_persistent(world: &mut World, persistent: bool) {
    world.room.persistent = persistent;
}

/// Goes to a room once the current event is over.
#[builtin]
fn room_goto(world: &mut World, Room(room): Room) {
    world.request(Transition::Room(room));
}

/// Goes to the next room in the game's order once the current event is over.
#[builtin]
fn room_goto_next(world: &mut World) -> Result<()> {
    go_along(world, 1, "after", "room != room_last")
}

/// Goes to the previous room in the game's order once the current event is over.
#[builtin]
fn room_goto_previous(world: &mut World) -> Result<()> {
    go_along(world, -1, "before", "room != room_first")
}

/// Leaves the current room and enters it again, once the current event is over.
#[builtin]
fn room_restart(world: &mut World) -> Result<()> {
    let room = current(world)?;
    room_goto(world, Room(room));
    Ok(())
}

/// Gives the room after another in the game's order, or -1.
#[builtin]
fn room_next(world: &World, room: Value) -> Value {
    room_value(Room::of(world, room).and_then(|room| world.rooms.after(room, 1)))
}

/// Gives the room before another in the game's order, or -1.
#[builtin]
fn room_previous(world: &World, room: Value) -> Value {
    room_value(Room::of(world, room).and_then(|room| world.rooms.after(room, -1)))
}

pub(super) fn room_value(room: Option<RoomId>) -> Value {
    handle(HandleKind::Room, room.map(|room| room.0))
}

/// A room is at least a pixel each way.
pub(super) fn side(pixels: f64) -> u32 {
    (pixels as i32).max(1).cast_unsigned()
}

fn current(world: &World) -> Result<RoomId> {
    world.rooms.current().ok_or_else(|| Error::new("this game has no rooms"))
}

fn go_along(world: &mut World, places: isize, way: &str, check: &str) -> Result<()> {
    let from = current(world)?;
    let missing = || {
        Error::new(format!("there is no room {way} {}", world.rooms.all[from].name))
            .help(format!("check `{check}` first"))
    };
    let room = world.rooms.after(from, places).ok_or_else(missing)?;
    room_goto(world, Room(room));
    Ok(())
}

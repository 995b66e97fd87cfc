//! Parts of the GUI that act as keys while the left mouse button is held over them.

use gimlet_input::{Edge, Input, Key, MouseButton};
use gimlet_project::RoomId;
use gimlet_vm::{Context, Error, Result, Vm, builtin};
use gimlet_world::World;
use gimlet_world::frame::mouse_on_gui;

gimlet_vm::topic!("Virtual keys and keyboards");

/// More than these means that a game is making them without end.
const MOST_KEYS: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct VirtualKeys {
    all: Vec<VirtualKey>,
    last_id: u32,
    held: Vec<Key>,
}

struct VirtualKey {
    id: u32,
    room: Option<RoomId>,
    corner: [f32; 2],
    size: [f32; 2],
    key: Key,
}

/// Presses and releases the keys that the mouse has reached and left.
pub fn press_virtual_keys(vm: &mut Vm) -> Result<()> {
    let keys = vm.state.get::<VirtualKeys>();
    if keys.all.is_empty() && keys.held.is_empty() {
        return Ok(());
    }
    let (mouse, room) = (mouse_on_gui(vm), World::of(vm).rooms.current());
    let (keys, input) = vm.state.many::<(VirtualKeys, Input)>();
    keys.all.retain(|key| key.room == room);
    let is_down = [Edge::Pressed, Edge::Held].into_iter().any(|edge| input.mouse.is(edge, MouseButton::Left));
    let is_under_mouse =
        |key: &&VirtualKey| (0..2).all(|axis| (0.0..key.size[axis]).contains(&(mouse[axis] - key.corner[axis])));
    let held: Vec<_> = keys.all.iter().filter(|_| is_down).filter(is_under_mouse).map(|key| key.key).collect();
    keys.held.iter().filter(|key| !held.contains(key)).for_each(|&key| input.keyboard.set_virtual(key, false));
    held.iter().filter(|key| !keys.held.contains(key)).for_each(|&key| input.keyboard.set_virtual(key, true));
    keys.held = held;
    Ok(())
}

/// Makes a rectangle of the GUI act as a key until the room ends, and gives its id.
#[builtin]
fn virtual_key_add(vm: &mut Context, x: f32, y: f32, width: f32, height: f32, key: i32) -> Result<u32> {
    let (keys, world) = vm.state.many::<(VirtualKeys, World)>();
    if keys.all.len() >= MOST_KEYS {
        return Err(Error::new("there are too many virtual keys").help("add each one once, in a Create event"));
    }
    keys.last_id = keys.last_id.wrapping_add(1);
    let (id, room) = (keys.last_id, world.rooms.current());
    let key = u8::try_from(key).ok().map(Key);
    keys.all.extend(key.map(|key| VirtualKey { id, room, corner: [x, y], size: [width, height], key }));
    Ok(id)
}

/// Removes a virtual key.
#[builtin]
fn virtual_key_delete(keys: &mut VirtualKeys, id: i64) {
    keys.all.retain(|key| i64::from(key.id) != id);
}

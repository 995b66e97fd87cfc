//! Saving and loading buffers.

use gimlet_system::Files;
use gimlet_vm::{Context, Result, builtin};

use super::requests::{OpenGroup, finish_transfer};
use super::{attempt, attempt_write};
use crate::buffers::{BufferId, Buffers, NO_BUFFER};

fn save(vm: &mut Context, path: &str, bytes: &[u8]) -> Result<bool> {
    Ok(attempt_write(vm, |files| files.write(path, bytes))?.is_some())
}

/// Saves a buffer to a file. Of a grow buffer, only as much as has been written is saved.
#[builtin]
fn buffer_save(vm: &mut Context, buffer: BufferId, path: &str) -> Result<bool> {
    let bytes = vm.state.get::<Buffers>().get(buffer)?.contents().to_vec();
    save(vm, path, &bytes)
}

/// Saves part of a buffer to a file.
#[builtin]
fn buffer_save_ext(vm: &mut Context, buffer: BufferId, path: &str, offset: i64, size: i64) -> Result<bool> {
    let bytes = vm.state.get::<Buffers>().get(buffer)?.range(offset, size).into_owned();
    save(vm, path, &bytes)
}

/// Creates a grow buffer from a file, or gives -1.
#[builtin]
fn buffer_load(vm: &mut Context, path: &str) -> Result<BufferId> {
    let Some(bytes) = attempt(vm, |files| files.read(path)) else { return Ok(NO_BUFFER) };
    vm.state.get_mut::<Buffers>().create_from(&vm.heap, &bytes)
}

/// Loads a file into a buffer, from an offset on.
#[builtin]
fn buffer_load_ext(vm: &mut Context, buffer: BufferId, path: &str, offset: usize) -> Result<bool> {
    buffer_load_partial(vm, buffer, path, 0, -1, offset)
}

/// Loads part of a file into a buffer, from an offset on. A negative size means the rest of the file.
#[builtin]
fn buffer_load_partial(
    vm: &mut Context,
    buffer: BufferId,
    path: &str,
    file_offset: usize,
    size: i64,
    offset: usize,
) -> Result<bool> {
    let bytes = attempt(vm, |files| files.read(path));
    let buffer = vm.state.get_mut::<Buffers>().get_mut(buffer)?;
    let Some(bytes) = bytes else { return Ok(false) };
    let rest = bytes.get(file_offset..).unwrap_or_default();
    let part = usize::try_from(size).ok().and_then(|size| rest.get(..size));
    buffer.store(&vm.heap, offset, part.unwrap_or(rest)).map(|()| true)
}

/// Saves part of a buffer in the folder "default", or the group's, and gives the id of the Save/Load event to come.
#[builtin(needs(game))]
fn buffer_save_async(vm: &mut Context, buffer: BufferId, path: &str, offset: i64, size: i64) -> Result<i32> {
    let path = vm.state.get::<OpenGroup>().in_folder(path);
    let succeeded = buffer_save_ext(vm, buffer, &path, offset, size)?;
    finish_transfer(vm, succeeded)
}

/// Loads a file into a buffer, trying the folder "default" or the group's first, and gives the id of the event to come.
#[builtin(needs(game))]
fn buffer_load_async(vm: &mut Context, buffer: BufferId, path: &str, offset: usize, size: i64) -> Result<i32> {
    let in_group = vm.state.get::<OpenGroup>().in_folder(path);
    let path = if vm.state.get::<Files>().is_file(&in_group) { &in_group } else { path };
    let succeeded = buffer_load_partial(vm, buffer, path, 0, size, offset)?;
    finish_transfer(vm, succeeded)
}

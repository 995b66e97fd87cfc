//! Asynchronous saves and loads. The work is done at once, so that runs repeat exactly, and only the event comes later.

use gimlet_project::AsyncEvent;
use gimlet_system::is_absolute;
use gimlet_vm::{Context, Error, Result, Value, builtin};

use crate::asynchronous::AsyncEvents;

#[derive(Default)]
pub(super) struct OpenGroup(Option<Group>);

/// Saves or loads that share a folder and one event.
struct Group {
    folder: String,
    succeeded: bool,
}

/// What a request in a group gives, since only the group has an id.
const IN_GROUP: i32 = -1;

impl OpenGroup {
    pub(super) fn in_folder(&self, path: &str) -> String {
        match self.0.as_ref().map_or("default", |group| &group.folder) {
            folder if folder.is_empty() || is_absolute(path) => path.to_owned(),
            folder => format!("{folder}/{path}"),
        }
    }

    pub(super) fn check_none(&self) -> Result<()> {
        match self.0 {
            Some(_) => Err(Error::new("a group of buffers is still open").help("call `buffer_async_group_end` first")),
            None => Ok(()),
        }
    }
}

/// Posts a Save/Load event, and gives its id.
pub(super) fn announce(vm: &mut Context, status: Value) -> Result<i32> {
    let id = AsyncEvents::request_id(vm);
    AsyncEvents::post(vm, AsyncEvent::SaveLoad, &[("id", id.into()), ("status", status)]).map(|()| id)
}

/// Announces that a buffer was saved or loaded, or leaves that to the open group.
pub(super) fn finish_transfer(vm: &mut Context, succeeded: bool) -> Result<i32> {
    let Some(group) = &mut vm.state.get_mut::<OpenGroup>().0 else { return announce(vm, succeeded.into()) };
    group.succeeded &= succeeded;
    Ok(IN_GROUP)
}

/// Starts a group of asynchronous saves or loads, in the folder of its name.
#[builtin]
fn buffer_async_group_begin(open: &mut OpenGroup, name: &str) -> Result<()> {
    open.check_none()?;
    open.0 = Some(Group { folder: name.to_owned(), succeeded: true });
    Ok(())
}

/// Sets an option for the save dialogs of consoles. As in GameMaker, it has no effect on a computer.
#[builtin]
fn buffer_async_group_option(_option: &str, _value: Value) {}

/// Ends a group of saves or loads, and gives the id of the Save/Load event to come.
#[builtin]
fn buffer_async_group_end(vm: &mut Context) -> Result<i32> {
    let no_group = || Error::new("no group of buffers is open").help("call `buffer_async_group_begin` first");
    let group = vm.state.get_mut::<OpenGroup>().0.take().ok_or_else(no_group)?;
    announce(vm, group.succeeded.into())
}

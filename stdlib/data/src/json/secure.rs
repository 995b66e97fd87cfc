//! Maps saved so that a player cannot easily read or edit them: a checksum, then JSON in base64. It is not encryption.

use gimlet_vm::{Argument, Context, Error, ParameterType, Result, Value, Vm, builtin};
use rustc_hash::FxHashSet;
use sha1::Sha1;

use super::{NO_MAP, json_decode, json_encode};
use crate::buffers::{BufferId, Buffers};
use crate::encoding::{digest, from_base64, to_base64};
use crate::files::{attempt, attempt_write};
use crate::structures::{Entry, ListId, MapId, Structures};

const CHECKSUM_LENGTH: usize = 40;

fn seal(vm: &mut Vm, map: MapId) -> Result<String> {
    let json = json_encode(vm, map, None)?;
    if let Some(change) = first_change(vm.state.get(), map) {
        vm.warn(|_| Error::new(format!("this map is saved as JSON, so {change}")));
    }
    Ok(digest::<Sha1>(json.as_bytes()) + &to_base64(json.as_bytes()))
}

/// Something in a map, or in the lists and maps that it owns, that would not be read back as it is.
fn first_change(all: &Structures, map: MapId) -> Option<&'static str> {
    let (mut entries, mut seen) = (vec![Entry::owning(map)], FxHashSet::default());
    while let Some(entry) = entries.pop() {
        let value = entry.value();
        if value.as_method().is_some() {
            return Some("a method in it is left out");
        } else if value.as_struct().is_some() {
            return Some("a struct in it will be read back as a map");
        } else if value.as_array().is_some() {
            return Some("an array in it will be read back as a list");
        } else if !entry.owned().is_some_and(|handle| seen.insert((handle.kind, handle.index))) {
            continue;
        }
        if let Some(list) = ListId::of(value).and_then(|id| all.lists.get(id).ok()) {
            entries.extend(list.entries());
        } else if let Some(map) = MapId::of(value).and_then(|id| all.maps.get(id).ok()) {
            if map.entries().any(|(key, _)| key.as_string().is_none()) {
                return Some("a key that is not a string will be read back as one");
            }
            entries.extend(map.entries().map(|(_, entry)| entry));
        }
    }
    None
}

/// A map in its saved form. A key that is a struct is written with its `toString`.
struct Sealed(String);

impl Argument<'_> for Sealed {
    const TYPE: ParameterType = <MapId as Argument>::TYPE;

    fn from_argument(vm: &mut Vm, value: &Value) -> Result<Self> {
        let map = MapId::from_argument(vm, value)?;
        seal(vm, map).map(Self)
    }
}

fn unseal(vm: &mut Context, sealed: &[u8]) -> Result<MapId> {
    let Some((checksum, body)) = sealed.split_at_checked(CHECKSUM_LENGTH) else { return Ok(NO_MAP) };
    let json = from_base64(&String::from_utf8_lossy(body));
    if digest::<Sha1>(&json).as_bytes() == checksum {
        json_decode(vm, &String::from_utf8_lossy(&json))
    } else {
        Ok(NO_MAP)
    }
}

/// Saves a map to a file in a form that is hard to edit, and says whether it could.
#[builtin(needs(files))]
fn ds_map_secure_save(vm: &mut Context, Sealed(map): Sealed, path: &str) -> Result<bool> {
    Ok(attempt_write(vm, |files| files.write(path, map.as_bytes()))?.is_some())
}

/// Creates a map from a file that `ds_map_secure_save` wrote, or gives -1.
#[builtin(needs(files))]
fn ds_map_secure_load(vm: &mut Context, path: &str) -> Result<MapId> {
    attempt(vm, |files| files.read(path)).map_or(Ok(NO_MAP), |sealed| unseal(vm, &sealed))
}

/// Writes a map at a buffer's position in a form that is hard to edit, and says whether there was room.
#[builtin]
fn ds_map_secure_save_buffer(vm: &mut Context, Sealed(map): Sealed, buffer: BufferId) -> Result<bool> {
    let sealed = map + "\0";
    vm.state.get_mut::<Buffers>().get_mut(buffer)?.write(&vm.heap, sealed.as_bytes())
}

/// Creates a map from what `ds_map_secure_save_buffer` wrote at a buffer's position, or gives -1.
#[builtin]
fn ds_map_secure_load_buffer(vm: &mut Context, buffer: BufferId) -> Result<MapId> {
    let sealed = vm.state.get_mut::<Buffers>().get_mut(buffer)?.read_text().into_owned();
    unseal(vm, &sealed)
}

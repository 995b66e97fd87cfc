//! Zip files.

use std::io::{Cursor, Write};

use gimlet_system::{Files, is_absolute};
use gimlet_vm::{Array, Context, Error, ErrorKind, Heap, Result, Str, Struct, Value, builtin};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::requests::{OpenGroup, announce};
use super::to_error;
use crate::encoding::read_within_limit;

/// A zip file in the making is a struct, so that it is collected. This member has a name and a path for each file.
const CONTENTS: &str = "zip_contents";

fn contents(heap: &Heap, zip: Value) -> Result<Array> {
    let found = zip.as_struct().and_then(|zip| zip.get(heap, CONTENTS)?.as_array());
    found.ok_or_else(|| Error::expected("a zip file from `zip_create`", zip))
}

fn failure(error: impl ToString) -> Error {
    Error::new(error.to_string())
}

fn pack(files: &Files, heap: &Heap, contents: Array, path: &str) -> Result<()> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut size = 0;
    for [name, source] in contents.to_vec().as_chunks().0 {
        heap.check_time()?;
        let bytes = files.read(source.as_str().unwrap_or_default()).map_err(failure)?;
        size += bytes.len();
        heap.check_size(size)?;
        let name = name.as_str().unwrap_or_default().replace('\\', "/");
        zip.start_file(name, SimpleFileOptions::default()).map_err(failure)?;
        zip.write_all(&bytes).map_err(failure)?;
    }
    files.write(path, zip.finish().map_err(failure)?.get_ref()).map_err(to_error)
}

/// Gives the number of files.
fn unpack(files: &Files, heap: &Heap, path: &str, folder: &str) -> Result<i32> {
    let damaged = || Error::new(format!("`{path}` is not a zip file, or is damaged"));
    let mut zip = ZipArchive::new(Cursor::new(files.read(path).map_err(failure)?)).map_err(|_| damaged())?;
    let (mut count, mut size) = (0, 0);
    for index in 0..zip.len() {
        heap.check_time()?;
        let entry = zip.by_index(index).map_err(failure)?;
        let name = entry.name().map_err(failure)?.into_owned();
        if is_absolute(&name) || name.split(['/', '\\']).any(|part| part == "..") {
            return Err(Error::new(format!("`{path}` holds `{name}`, which would land outside the folder")));
        }
        let target = if folder.is_empty() { name } else { format!("{folder}/{name}") };
        if entry.is_dir() {
            files.create_folder(&target).map_err(to_error)?;
            continue;
        }
        let bytes = read_within_limit(heap, entry)?.ok_or_else(damaged)?;
        size += bytes.len();
        heap.check_size(size)?;
        files.write(&target, &bytes).map_err(to_error)?;
        count += 1;
    }
    Ok(count)
}

/// Turns a failure into a warning and -1, unless a limit was passed.
fn or_minus_one(vm: &mut Context, result: Result<i32>) -> Result<i32> {
    result.or_else(|error| {
        if matches!(error.kind(), ErrorKind::Fatal) {
            return Err(error);
        }
        vm.warn(|_| error);
        Ok(-1)
    })
}

/// Starts a zip file in memory.
#[builtin]
fn zip_create(heap: &mut Heap) -> Result<Struct> {
    let contents = heap.array(&[])?;
    heap.struct_of(&[(CONTENTS, contents.into())])
}

/// Notes a file to go into a zip file under a name, and gives 0. It is read when the zip file is saved.
#[builtin]
fn zip_add_file(heap: &mut Heap, zip: Value, name: Str, path: Str) -> Result<i32> {
    contents(heap, zip)?.extend(heap, &[name.into(), path.into()]).map(|()| 0)
}

/// Saves a zip file, and gives the id of the Save/Load event to come, whose status is 0 or -1.
#[builtin]
fn zip_save(vm: &mut Context, zip: Value, path: &str) -> Result<i32> {
    let result = pack(vm.state.get(), &vm.heap, contents(&vm.heap, zip)?, path);
    let status = or_minus_one(vm, result.map(|()| 0))?;
    announce(vm, status.into())
}

/// Unpacks a zip file into a folder, and gives the number of files or -1.
#[builtin]
fn zip_unzip(vm: &mut Context, path: &str, folder: &str) -> Result<i32> {
    let result = vm.coarse_clock().while_saving(|| unpack(vm.state.get(), &vm.heap, path, folder));
    or_minus_one(vm, result)
}

/// Unpacks a zip file into a folder, and gives the id of the Save/Load event to come, whose status is 0 or -1.
#[builtin(needs(game))]
fn zip_unzip_async(vm: &mut Context, path: &str, folder: &str) -> Result<i32> {
    vm.state.get::<OpenGroup>().check_none()?;
    let status = zip_unzip(vm, path, folder)?.min(0);
    announce(vm, status.into())
}

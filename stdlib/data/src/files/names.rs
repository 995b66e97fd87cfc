//! The parts of a path. These only look at the text.

use gimlet_vm::builtin;

gimlet_vm::needs!();

/// A path up to and with its last separator, and the name after it.
pub(super) fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(['/', '\\']).map_or(0, |separator| separator + 1))
}

fn split_extension(path: &str) -> (&str, &str) {
    let (folder, name) = split_name(path);
    path.split_at(folder.len() + name.rfind('.').unwrap_or(name.len()))
}

/// The name at the end of a path, with its extension.
#[builtin]
fn filename_name(path: &str) -> &str {
    split_name(path).1
}

/// A path without the name at its end, but with the separator before that.
#[builtin]
fn filename_path(path: &str) -> &str {
    split_name(path).0
}

/// A path without the name at its end or the separator before that.
#[builtin]
fn filename_dir(path: &str) -> &str {
    split_name(path).0.strip_suffix(['/', '\\']).unwrap_or_default()
}

/// The drive that a path starts with, such as "C:", or an empty string.
#[builtin]
fn filename_drive(path: &str) -> &str {
    path.get(..2).filter(|drive| drive.ends_with(':')).unwrap_or_default()
}

/// The extension of a path, with its dot, or an empty string.
#[builtin]
fn filename_ext(path: &str) -> &str {
    split_extension(path).1
}

/// A path with another extension, which is given with its dot.
#[builtin]
fn filename_change_ext(path: &str, extension: &str) -> String {
    [split_extension(path).0, extension].concat()
}

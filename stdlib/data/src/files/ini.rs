//! INI files, of which one is open at a time.

use gimlet_project::decode_text;
use gimlet_system::{FileError, Files, Interruption, Problem, Unsaved};
use gimlet_vm::{Context, Error, Heap, Result, Value, Vm, builtin};

use super::ini_format::{Comments, Ini};
use super::text::real_prefix;
use super::{attempt, attempt_write, ending};

#[derive(Default)]
pub(super) struct OpenIni(Option<IniFile>);

struct IniFile {
    ini: Ini,
    source: Source,
    is_changed: bool,
    /// What has cut the game short since it last changed something.
    interruption: Option<Interruption>,
    /// About how much memory the game's writes have taken.
    size: usize,
}

enum Source {
    String,
    /// A file, which need not exist yet.
    File(String),
    /// A file whose keys are unknown, so that replacing it would lose them.
    Unreadable(String),
}

impl IniFile {
    fn note_change(&mut self) {
        (self.is_changed, self.interruption) = (true, None);
    }

    /// Saves any changes. If they had to go beside the file, it gives a warning that says so.
    fn save(&self, files: &Files, interruption: Option<Interruption>) -> Result<Option<Error>, FileError> {
        let text = || self.ini.text(Comments::Kept).into_bytes();
        match (&self.source, interruption) {
            _ if !self.is_changed => Ok(None),
            (Source::String, _) => Ok(None),
            (Source::File(path), None) => files.write(path, &text()).map(|()| None),
            (Source::File(path), Some(cause)) => {
                let kept_at = Some(files.write_beside(path, &text())?);
                Ok(Some(ending::describe(&Unsaved { path: path.clone(), cause, kept_at })))
            }
            (Source::Unreadable(path), _) => {
                let help = format!("what had been written is in `{}`", files.write_beside(path, &text())?);
                Ok(Some(Error::new(format!("`{path}` was left as it was, since it could not be read")).help(help)))
            }
        }
    }
}

impl OpenIni {
    pub(super) fn interrupt(&mut self, files: &Files, cause: Interruption) {
        if let Some(IniFile { source: Source::File(path), is_changed: true, interruption, .. }) = &mut self.0
            && interruption.is_none()
            && files.holds_back(path, cause)
        {
            *interruption = Some(cause);
        }
    }

    /// Closes a file that the game has not closed itself, and gives any warning.
    pub(super) fn abandon(&mut self, files: &Files) -> Result<Option<Error>, FileError> {
        self.0.take().map_or(Ok(None), |file| file.save(files, file.interruption))
    }

    fn file(&mut self) -> Result<&mut IniFile> {
        self.0.as_mut().ok_or_else(|| Error::new("no INI file is open").help("call `ini_open` first"))
    }

    fn write(&mut self, heap: &Heap, section: &str, key: &str, value: String) -> Result<()> {
        const ENTRY_SIZE: usize = 200;
        let file = self.file()?;
        let old = file.ini.get(section, key);
        let size_with = |value: &str| ENTRY_SIZE + section.len() + key.len() + value.len();
        let size = (file.size + size_with(&value)).saturating_sub(old.map_or(0, size_with));
        heap.check_size(size)?;
        file.size = size;
        file.ini.set(section, key, value);
        file.note_change();
        Ok(())
    }
}

/// Saves a file, and passes on any warning that it gives.
fn save(vm: &mut Context, how: impl FnOnce(&Files) -> Result<Option<Error>, FileError>) -> Result<()> {
    if let Some(warning) = attempt_write(vm, |files| how(files))?.flatten() {
        vm.warn(|_| warning);
    }
    Ok(())
}

fn abandon(vm: &mut Context) -> Result<()> {
    let mut open = std::mem::take(vm.state.get_mut::<OpenIni>());
    save(vm, |files| open.abandon(files))
}

fn open(vm: &mut Context, text: &str, source: Source) {
    let file = IniFile { ini: Ini::parse(text), source, is_changed: false, interruption: None, size: 0 };
    *vm.state.get_mut() = OpenIni(Some(file));
}

/// Opens an INI file, which need not exist, after closing any other.
#[builtin]
fn ini_open(vm: &mut Context, path: &str) -> Result<()> {
    abandon(vm)?;
    let text = attempt(vm, |files| match files.read(path) {
        Err(error) if matches!(error.problem, Problem::Missing) => Ok(String::new()),
        bytes => bytes.map(|bytes| decode_text(&bytes)),
    });
    match text {
        Some(text) => open(vm, &text, Source::File(path.to_owned())),
        None => open(vm, "", Source::Unreadable(path.to_owned())),
    }
    Ok(())
}

/// Opens a string as if it were an INI file, after closing any other.
#[builtin]
fn ini_open_from_string(vm: &mut Context, text: &str) -> Result<()> {
    abandon(vm).map(|()| open(vm, text, Source::String))
}

/// Closes the INI file, saves it if it was changed, and gives its text without comments.
#[builtin]
fn ini_close(vm: &mut Context) -> Result<String> {
    let Some(file) = vm.state.get_mut::<OpenIni>().0.take() else { return Ok(String::new()) };
    save(vm, |files| file.save(files, None))?;
    Ok(file.ini.text(Comments::LeftOut))
}

/// The text of a key, or the default if there is no such key.
#[builtin]
fn ini_read_string(vm: &mut Vm, section: &str, key: &str, default: Value) -> Result<Value> {
    match vm.state.get_mut::<OpenIni>().file()?.ini.get(section, key) {
        Some(text) => vm.heap.string(text),
        None if default.is_undefined() => return Ok(default),
        None => vm.to_gml_string(default),
    }
    .map(Value::from)
}

/// The number that a key's text starts with, or else 0. If there is no such key, the default.
#[builtin]
fn ini_read_real(open: &mut OpenIni, section: &str, key: &str, default: Value) -> Result<Value> {
    Ok(match open.file()?.ini.get(section, key) {
        Some(text) => real_prefix(text).map_or(0.0, |(number, _)| number).into(),
        None => default.to_real().map_or(default, Value::from),
    })
}

/// Sets a key to a string.
#[builtin]
fn ini_write_string(open: &mut OpenIni, heap: &Heap, section: &str, key: &str, text: &str) -> Result<()> {
    open.write(heap, section, key, text.to_owned())
}

/// Sets a key to a number, with six decimals unless it needs more.
#[builtin]
fn ini_write_real(open: &mut OpenIni, heap: &Heap, section: &str, key: &str, number: f64) -> Result<()> {
    let usual = format!("{number:.6}");
    open.write(heap, section, key, if usual.parse() == Ok(number) { usual } else { number.to_string() })
}

/// Whether a section has a key.
#[builtin]
fn ini_key_exists(open: &mut OpenIni, section: &str, key: &str) -> Result<bool> {
    Ok(open.file()?.ini.get(section, key).is_some())
}

/// Whether the INI file has a section.
#[builtin]
fn ini_section_exists(open: &mut OpenIni, section: &str) -> Result<bool> {
    Ok(open.file()?.ini.has_section(section))
}

/// Removes a key, if it is there.
#[builtin]
fn ini_key_delete(open: &mut OpenIni, section: &str, key: &str) -> Result<()> {
    let file = open.file()?;
    if file.ini.remove_key(section, key) {
        file.note_change();
    }
    Ok(())
}

/// Removes a section and its keys, if it is there.
#[builtin]
fn ini_section_delete(open: &mut OpenIni, section: &str) -> Result<()> {
    let file = open.file()?;
    if file.ini.remove_section(section) {
        file.note_change();
    }
    Ok(())
}

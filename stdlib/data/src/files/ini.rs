//! INI files, of which one is open at a time.

use gimlet_system::{Files, Problem, unify_line_ends};
use gimlet_vm::{Error, Heap, Result, Value, Vm, builtin, number_prefix};

use super::attempt;
use super::ini_format::Ini;

#[derive(Default)]
pub(super) struct OpenIni(Option<IniFile>);

struct IniFile {
    ini: Ini,
    /// Where it is saved, unless it came from a string.
    home: Option<(Files, String)>,
    is_changed: bool,
    /// About how much memory the game's writes have taken.
    size: usize,
}

impl IniFile {
    fn save(&mut self) -> Result<(), gimlet_system::FileError> {
        match self.home.take().filter(|_| self.is_changed) {
            Some((files, path)) => files.write(&path, self.ini.to_string().as_bytes()),
            None => Ok(()),
        }
    }
}

impl Drop for IniFile {
    fn drop(&mut self) {
        // Only a game that closes its file can learn of a failure.
        let _ = self.save();
    }
}

impl OpenIni {
    fn file(&mut self) -> Result<&mut IniFile> {
        self.0.as_mut().ok_or_else(|| Error::new("no INI file is open").help("call `ini_open` first"))
    }

    fn write(&mut self, heap: &Heap, section: &str, key: &str, value: String) -> Result<()> {
        const ENTRY_SIZE: usize = 100;
        let file = self.file()?;
        let size_with = |value: &str| ENTRY_SIZE + section.len() + key.len() + value.len();
        file.size += size_with(&value);
        heap.check_size(file.size)?;
        file.is_changed = true;
        file.size = file.size.saturating_sub(file.ini.set(section, key, value).map_or(0, |old| size_with(&old)));
        Ok(())
    }
}

fn open(vm: &mut Vm, text: &str, home: Option<(Files, String)>) {
    vm.state.insert(OpenIni(Some(IniFile { ini: Ini::parse(text), home, is_changed: false, size: 0 })));
}

/// Opens an INI file, which need not exist, after closing any other.
#[builtin]
fn ini_open(vm: &mut Vm, path: &str) {
    ini_close(vm);
    let text = attempt(vm, |files| match files.read_text(path) {
        Err(error) if matches!(error.problem, Problem::Missing) => Ok(String::new()),
        text => text,
    });
    let home = (vm.state.get::<Files>().for_writing(), path.to_owned());
    open(vm, &text.unwrap_or_default(), Some(home));
}

/// Opens a string as if it were an INI file, after closing any other.
#[builtin]
fn ini_open_from_string(vm: &mut Vm, text: &str) {
    ini_close(vm);
    open(vm, &unify_line_ends(text.to_owned()), None);
}

/// Closes the INI file, saves it if it was changed, and gives its text.
#[builtin]
fn ini_close(vm: &mut Vm) -> String {
    let Some(mut file) = vm.state.get_mut::<OpenIni>().0.take() else { return String::new() };
    attempt(vm, |_| file.save());
    file.ini.to_string()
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
        Some(text) => number_prefix(text).map(|(number, _)| number).or_else(|| text.parse().ok()).unwrap_or(0.0).into(),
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
    Ok(open.file()?.ini.0.contains_key(section))
}

/// Removes a key, if it is there.
#[builtin]
fn ini_key_delete(open: &mut OpenIni, section: &str, key: &str) -> Result<()> {
    let file = open.file()?;
    file.is_changed |= file.ini.0.get_mut(section).and_then(|values| values.shift_remove(key)).is_some();
    Ok(())
}

/// Removes a section and its keys, if it is there.
#[builtin]
fn ini_section_delete(open: &mut OpenIni, section: &str) -> Result<()> {
    let file = open.file()?;
    file.is_changed |= file.ini.0.shift_remove(section).is_some();
    Ok(())
}

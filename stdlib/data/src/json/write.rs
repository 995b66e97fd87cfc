//! From values to JSON.

use std::fmt::Write;

use gimlet_vm::{Callable, Error, Result, Unpacked, Value, Vm, recurse};

use super::tags;
use crate::structures::{Entry, ListId, MapId, Structures};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Tight,
    Spaced,
    Lines,
}

pub(super) fn stringify(vm: &mut Vm, entry: Entry, layout: Layout, filter: Option<Callable>) -> Result<String> {
    let no_key = vm.heap.string("")?.into();
    let mut writer = Writer { vm, layout, filter, out: String::new(), open: Vec::new() };
    let entry = writer.filtered(no_key, entry)?;
    writer.entry(entry)?;
    Ok(writer.out)
}

struct Writer<'a> {
    vm: &'a mut Vm,
    layout: Layout,
    filter: Option<Callable>,
    out: String,
    /// The containers that are being written around this place.
    open: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Array,
    Object,
}

impl Writer<'_> {
    fn filtered(&mut self, key: Value, entry: Entry) -> Result<Entry> {
        self.filter.map_or(Ok(entry), |filter| self.vm.call(filter, &[key, entry.value()]).map(Entry::plain))
    }

    fn entry(&mut self, entry: Entry) -> Result<()> {
        self.vm.heap.check_size(self.out.len())?;
        self.vm.heap.check_time()?;
        let value = if entry.owned().is_some() { entry.value() } else { self.vm.as_in_dialect(entry.value()) };
        let _ = match value.unpack() {
            Unpacked::Real(number) if number.is_finite() => write!(self.out, "{number:?}"),
            Unpacked::Real(number) => self.string(tags::of_non_finite(number)),
            Unpacked::Int32(number) => write!(self.out, "{number}"),
            Unpacked::Int64(number) if i32::try_from(number).is_ok() => write!(self.out, "{number}"),
            Unpacked::Int64(number) if number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => {
                write!(self.out, "{number}.0")
            }
            Unpacked::Int64(number) => self.string(&tags::of_int64(number)),
            Unpacked::Bool(truth) => write!(self.out, "{truth}"),
            Unpacked::String(text) => self.string(&text),
            Unpacked::Undefined | Unpacked::Pointer(0) | Unpacked::Method(_) => self.out.write_str("null"),
            Unpacked::Pointer(address) => write!(self.out, "\"{address:016X}\""),
            Unpacked::Handle(_) if entry.owned().is_some() => return self.structure(value),
            Unpacked::Handle(handle) => {
                let text = tags::of_handle(self.vm, handle)?;
                self.string(&text)
            }
            Unpacked::Array(array) => {
                return self.container(value, Container::Array, numbered(array.iter().map(Entry::plain)));
            }
            Unpacked::Struct(holder) => {
                let members = holder.members(&self.vm.heap).into_iter();
                let members = members.map(|(name, member)| (name.into(), Entry::plain(member)));
                return self.container(value, Container::Object, members.collect());
            }
        };
        Ok(())
    }

    fn string(&mut self, text: &str) -> std::fmt::Result {
        self.out.write_str(&serde_json_lenient::to_string(text).unwrap_or_default())
    }

    /// An owned list or map, or `null` if it has been destroyed.
    fn structure(&mut self, handle: Value) -> Result<()> {
        let all = self.vm.state.get::<Structures>();
        if let Some(list) = ListId::of(handle).and_then(|id| all.lists.get(id).ok()) {
            self.container(handle, Container::Array, numbered(list.entries()))
        } else if let Some(map) = MapId::of(handle).and_then(|id| all.maps.get(id).ok()) {
            self.container(handle, Container::Object, map.entries().collect())
        } else {
            self.entry(Entry::plain(Value::UNDEFINED))
        }
    }

    fn container(&mut self, identity: Value, kind: Container, items: Vec<(Value, Entry)>) -> Result<()> {
        if self.open.iter().any(|outer| outer.is(identity)) {
            self.vm.warn(|_| Error::new(format!("{} holds itself, and is written there as null", identity.brief())));
            return self.entry(Entry::plain(Value::UNDEFINED));
        }
        if self.open.len() >= self.vm.limits().nesting {
            return Err(Error::new("this value is nested too deeply to be written as JSON"));
        }
        // A filter could drop what is still to be written.
        for &(key, entry) in &items {
            self.vm.heap.pin(key);
            self.vm.heap.pin(entry.value());
        }
        self.open.push(identity);
        self.out.push(if kind == Container::Array { '[' } else { '{' });
        let start = self.out.len();
        items.into_iter().try_for_each(|(key, entry)| self.item(kind, self.out.len() == start, key, entry))?;
        self.open.pop();
        if self.out.len() > start || self.layout == Layout::Spaced {
            self.gap();
        }
        self.out.push(if kind == Container::Array { ']' } else { '}' });
        Ok(())
    }

    fn item(&mut self, kind: Container, is_first: bool, key: Value, entry: Entry) -> Result<()> {
        let entry = self.filtered(key, entry)?;
        if kind == Container::Object && entry.value().as_method().is_some() {
            return Ok(());
        }
        if !is_first {
            self.out.push(',');
        }
        self.gap();
        if kind == Container::Object {
            let name = self.vm.to_gml_string(key)?;
            let _ = self.string(&name);
            self.out.push_str(if self.layout == Layout::Spaced { ": " } else { ":" });
        }
        recurse(|| self.entry(entry))
    }

    fn gap(&mut self) {
        match self.layout {
            Layout::Tight => {}
            Layout::Spaced => self.out.push(' '),
            Layout::Lines => {
                self.out.push('\n');
                self.out.extend(self.open.iter().map(|_| "  "));
            }
        }
    }
}

fn numbered(entries: impl Iterator<Item = Entry>) -> Vec<(Value, Entry)> {
    entries.enumerate().map(|(index, entry)| (index.into(), entry)).collect()
}

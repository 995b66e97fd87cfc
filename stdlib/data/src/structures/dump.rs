//! GameMaker's format for a data structure in a string: little-endian numbers and tagged values, in hexadecimal.

use gimlet_vm::{Context, Error, HandleKind, Heap, Result, Unpacked, Value, recurse};

use super::Entry;

mod tag {
    pub const REAL: u32 = 0;
    pub const STRING: u32 = 1;
    pub const ARRAY: u32 = 2;
    pub const POINTER: u32 = 3;
    pub const UNDEFINED: u32 = 5;
    pub const INT32: u32 = 7;
    pub const INT64: u32 = 10;
    pub const BOOL: u32 = 13;
    pub const HANDLE: u32 = 15;
    /// The bits above these are flags.
    pub const MASK: u32 = 0x00FF_FFFF;
}

/// A dump starts with the number of its structure's format plus a version.
const VERSION: u32 = 3;

/// GameMaker's number for a kind of handle, if it has one.
fn kind_code(kind: HandleKind) -> Option<u32> {
    use HandleKind::*;
    let assets = [Object, Sprite, Sound, Room, Path, Script, Font, Timeline, Shader, Sequence, AnimCurve];
    let place = |kinds: &[HandleKind]| kinds.iter().position(|&other| other == kind).map(|place| place as u32);
    (place(&assets).map(|place| 0x0100_0000 + place))
        .or(place(&[ParticleAsset, Tilemap, Tileset]).map(|place| 0x0100_000B + place))
        .or(place(&[List, Map, Grid, Queue, Stack, Priority]).map(|place| 0x0200_0000 + (1 << place)))
        .or(place(&[Instance]).map(|_| 0x0400_0001))
        .or(place(&[ParticleSystem, ParticleEmitter, ParticleType]).map(|place| 0x0400_0000 + (4 << place)))
        .or(place(&[Buffer, VertexBuffer, VertexFormat, Surface, TimeSource]).map(|place| 0x0800_0001 + place))
}

/// Writes a dump of some counts and then some entries, with a warning if the format cannot hold them all.
pub(super) fn write(vm: &mut Context, format: u32, counts: &[usize], entries: Vec<Entry>) -> Result<String> {
    let mut writer = Writer { heap: &vm.heap, bytes: Vec::new(), loss: None };
    writer.word(format + VERSION);
    counts.iter().for_each(|&count| writer.word(count as u32));
    for entry in entries {
        if entry.owned().is_some() {
            writer.loss.get_or_insert(Loss::Nested);
        }
        writer.value(entry.value(), vm.limits().nesting)?;
    }
    let Writer { bytes, loss, .. } = writer;
    if let Some(loss) = loss {
        vm.warn(|_| loss.warning());
    }
    Ok(hex::encode_upper(bytes))
}

/// What the format has no way to hold.
#[derive(Clone, Copy)]
enum Loss {
    Struct,
    Method,
    /// A list or a map that the written one owns.
    Nested,
}

impl Loss {
    fn warning(self) -> Error {
        match self {
            Self::Struct => {
                Error::new("a struct cannot be written in this format, and will be read back as `undefined`")
                    .help("keep the values in an array or a struct, and save that with `json_stringify`")
            }
            Self::Method => Error::new("a method cannot be written, and will be read back as `undefined`"),
            Self::Nested => Error::new("a list or a map inside this one is written as its id, without what it holds")
                .help("`json_encode` writes a map with all the lists and maps that it owns"),
        }
    }
}

struct Writer<'a> {
    heap: &'a Heap,
    bytes: Vec<u8>,
    /// The first thing that was left out.
    loss: Option<Loss>,
}

impl Writer<'_> {
    fn word(&mut self, word: u32) {
        self.bytes.extend(word.to_le_bytes());
    }

    fn tagged(&mut self, tag: u32, bytes: &[u8]) {
        self.word(tag);
        self.bytes.extend(bytes);
    }

    fn value(&mut self, value: Value, nesting: usize) -> Result<()> {
        self.heap.check_size(self.bytes.len() * 2)?;
        self.heap.check_time()?;
        match value.unpack() {
            Unpacked::Real(number) => self.tagged(tag::REAL, &number.to_le_bytes()),
            Unpacked::Bool(truth) => self.tagged(tag::BOOL, &f64::from(truth).to_le_bytes()),
            Unpacked::Int32(number) => self.tagged(tag::INT32, &number.to_le_bytes()),
            Unpacked::Int64(number) => self.tagged(tag::INT64, &number.to_le_bytes()),
            Unpacked::Pointer(address) => self.tagged(tag::POINTER, &address.to_le_bytes()),
            Unpacked::Handle(handle) => match kind_code(handle.kind) {
                Some(code) => {
                    self.tagged(tag::HANDLE, [handle.index as u32, code].map(u32::to_le_bytes).as_flattened())
                }
                None => self.value(handle.index.into(), nesting)?,
            },
            Unpacked::String(text) => {
                self.tagged(tag::STRING, &(text.len() as u32).to_le_bytes());
                self.bytes.extend(text.as_bytes());
            }
            Unpacked::Array(array) => {
                let nesting = nesting.checked_sub(1);
                let nesting = nesting.ok_or_else(|| Error::new("an array holds itself, or is nested too deeply"))?;
                self.tagged(tag::ARRAY, &(array.len() as u32).to_le_bytes());
                recurse(|| array.iter().try_for_each(|element| self.value(element, nesting)))?;
            }
            Unpacked::Undefined => self.word(tag::UNDEFINED),
            Unpacked::Struct(_) => self.leave_out(Loss::Struct),
            Unpacked::Method(_) => self.leave_out(Loss::Method),
        }
        Ok(())
    }

    fn leave_out(&mut self, loss: Loss) {
        self.loss.get_or_insert(loss);
        self.word(tag::UNDEFINED);
    }
}

/// Reads a dump of `N` counts and then some values, or gives `None` if the text is not one.
pub(super) fn read<const N: usize>(vm: &mut Context, format: u32, text: &str) -> Option<([usize; N], Vec<Value>)> {
    let bytes = hex::decode(text.trim()).ok()?;
    let nesting = vm.limits().nesting;
    let mut reader = Reader { heap: &mut vm.heap, rest: &bytes, has_array_rows: false };
    let version = reader.word()?.checked_sub(format).filter(|version| (1..=VERSION).contains(version))?;
    reader.has_array_rows = version < VERSION;
    let mut counts = [0; N];
    for count in &mut counts {
        *count = reader.word()? as usize;
    }
    let mut values = Vec::new();
    while !reader.rest.is_empty() {
        values.push(reader.value(nesting)?);
    }
    Some((counts, values))
}

struct Reader<'a> {
    heap: &'a mut Heap,
    rest: &'a [u8],
    /// Before GameMaker 2.3, every array had two dimensions.
    has_array_rows: bool,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn value(&mut self, nesting: usize) -> Option<Value> {
        Some(match self.word()? & tag::MASK {
            tag::REAL => f64::from_le_bytes(self.take()?).into(),
            tag::BOOL => (f64::from_le_bytes(self.take()?) != 0.0).into(),
            tag::INT32 => Value::int32(self.word()? as i32),
            tag::INT64 => self.take().map(|bytes| self.heap.int64(i64::from_le_bytes(bytes)))?,
            tag::POINTER => self.take().map(|bytes| self.heap.pointer(i64::from_le_bytes(bytes)))?,
            tag::HANDLE => {
                let (index, code) = (self.word()? as i32, self.word()?);
                let kind = HandleKind::ALL.iter().find(|&&kind| kind_code(kind) == Some(code));
                kind.map_or(index.into(), |kind| kind.handle(index).into())
            }
            tag::STRING => {
                let length = self.word()? as usize;
                self.heap.string(&String::from_utf8_lossy(self.rest.split_off(..length)?)).ok()?.into()
            }
            tag::ARRAY => recurse(|| self.array(nesting.checked_sub(1)?))?,
            _ => Value::UNDEFINED,
        })
    }

    fn array(&mut self, nesting: usize) -> Option<Value> {
        let row = |reader: &mut Self| reader.sequence(|reader| reader.value(nesting));
        if !self.has_array_rows {
            return row(self);
        }
        let rows = self.sequence(row)?.as_array()?;
        if rows.len() == 1 { rows.get(0) } else { Some(rows.into()) }
    }

    /// A count, and that many items.
    fn sequence(&mut self, item: impl Fn(&mut Self) -> Option<Value>) -> Option<Value> {
        let items: Option<Vec<_>> = (0..self.word()?).map(|_| item(self)).collect();
        self.heap.array(&items?).ok().map(Value::from)
    }
}

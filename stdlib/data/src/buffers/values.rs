//! Numbers and text in buffers.

use gimlet_vm::{Context, EffectClass, Error, FromValue, Heap, ParameterType, Result, Value, Vm, builtin, constants};
use half::f16;

use super::{Buffer, BufferId, BufferKind, Buffers};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DataType {
    U8 = 1,
    S8,
    U16,
    S16,
    U32,
    S32,
    F16,
    F32,
    F64,
    Bool,
    /// Text and a zero byte.
    String,
    U64,
    Text,
}

use DataType::*;

const OUT_OF_SPACE: i32 = -2;
const INVALID_TYPE: i32 = -4;

constants! {
    buffer_u8 = U8 as i32,
    buffer_s8 = S8 as i32,
    buffer_u16 = U16 as i32,
    buffer_s16 = S16 as i32,
    buffer_u32 = U32 as i32,
    buffer_s32 = S32 as i32,
    buffer_f16 = F16 as i32,
    buffer_f32 = F32 as i32,
    buffer_f64 = F64 as i32,
    buffer_bool = Bool as i32,
    buffer_string = String as i32,
    buffer_u64 = U64 as i32,
    buffer_text = Text as i32,
    buffer_error_general = -1,
    buffer_error_out_of_space = OUT_OF_SPACE,
    buffer_error_invalid_type = INVALID_TYPE,
}

impl FromValue<'_> for DataType {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    #[inline]
    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        const ALL: [DataType; 13] = [U8, S8, U16, S16, U32, S32, F16, F32, F64, Bool, String, U64, Text];
        let found = ALL.get((value.to_real()? as usize).wrapping_sub(1)).copied();
        found.ok_or_else(|| Error::expected("a type of data such as `buffer_u8` or `buffer_string`", value))
    }
}

impl DataType {
    /// The size in bytes. Text has none.
    #[inline]
    fn size(self) -> usize {
        match self {
            String | Text => 0,
            U8 | S8 | Bool => 1,
            U16 | S16 | F16 => 2,
            U32 | S32 | F32 => 4,
            U64 | F64 => 8,
        }
    }

    /// A value's bits as this type of number. An integer is cut to size later.
    #[inline]
    fn encode(self, value: Value) -> Result<u64> {
        // The sign of a NaN depends on how it was worked out, which must not show in a file. `Value::real` evens that out.
        let real = || Value::real(value.to_real()?).to_real();
        Ok(match self {
            Bool => value.to_bool()?.into(),
            F16 => f16::from_f64(real()?).to_bits().into(),
            F32 => (real()? as f32).to_bits().into(),
            F64 => real()?.to_bits(),
            _ => value.to_int64()? as u64,
        })
    }

    #[inline]
    fn decode(self, heap: &mut Heap, bits: u64) -> Value {
        match self {
            Bool => (bits != 0).into(),
            S8 => (bits as i8).into(),
            S16 => (bits as i16).into(),
            S32 => Value::int32(bits as i32),
            F16 => f16::from_bits(bits as u16).to_f64().into(),
            F32 => f32::from_bits(bits as u32).into(),
            F64 => f64::from_bits(bits).into(),
            U64 => heap.int64(bits as i64),
            _ => (bits as u32).into(),
        }
    }

    /// The number at an offset, if the buffer reaches that far.
    #[inline]
    fn number_at(self, heap: &mut Heap, buffer: &Buffer, offset: usize) -> Option<Value> {
        let bits = |bytes: &[u8]| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        let bits = match buffer.bytes().get(offset..offset.saturating_add(self.size())) {
            Some(bytes) => bits(bytes),
            None if buffer.has_room(offset, self.size()) => bits(&buffer.range(offset as i64, self.size() as i64)),
            None => return None,
        };
        Some(self.decode(heap, bits))
    }
}

/// Hands `store` a buffer and the bytes of a value.
#[inline]
fn with_bytes<R>(
    vm: &mut Vm,
    buffer: BufferId,
    data_type: DataType,
    value: Value,
    store: impl FnOnce(&mut Buffer, &Heap, &[u8]) -> Result<R>,
) -> Result<R> {
    let (number, text);
    let bytes = if matches!(data_type, String | Text) {
        text = [vm.to_gml_string(value)?.as_bytes(), if data_type == String { &[0] } else { &[] }].concat();
        &text[..]
    } else {
        number = data_type.encode(value)?.to_le_bytes();
        &number[..data_type.size()]
    };
    store(vm.state.get_mut::<Buffers>().get_mut(buffer)?, &vm.heap, bytes)
}

fn text_value(heap: &mut Heap, bytes: &[u8]) -> Result<Value> {
    heap.string(&std::string::String::from_utf8_lossy(bytes)).map(Value::from)
}

/// The size of a type of data in bytes, or 0 for text.
#[builtin]
fn buffer_sizeof(data_type: DataType) -> usize {
    data_type.size()
}

/// Writes a value at the position and moves past it. Gives 0, or a `buffer_error_` constant with a warning.
#[builtin]
fn buffer_write(vm: &mut Vm, buffer: BufferId, data_type: DataType, value: Value) -> Result<i32> {
    let (code, problem) = if data_type.size() > 0 && value.as_string().is_some() {
        (INVALID_TYPE, "a string needs `buffer_string` or `buffer_text`")
    } else if data_type.size() != 1 && vm.state.get::<Buffers>().get(buffer)?.kind == BufferKind::Fast {
        (INVALID_TYPE, "a fast buffer takes only single bytes")
    } else if with_bytes(vm, buffer, data_type, value, Buffer::write)? {
        return Ok(0);
    } else {
        (OUT_OF_SPACE, "the buffer is full, and only a `buffer_grow` buffer makes room")
    };
    vm.warn(|_| Error::new(format!("nothing was written: {problem}")));
    Ok(code)
}

/// Reads the value at the position and moves past it.
#[builtin]
fn buffer_read(all: &mut Buffers, heap: &mut Heap, buffer: BufferId, data_type: DataType) -> Result<Value> {
    let buffer = all.get_mut(buffer)?;
    let (start, size) = (buffer.aligned_position(), buffer.size());
    let past_end = || Error::new(format!("cannot read at position {start}: the buffer's size is {size}"));
    if data_type.size() == 0 {
        // An empty file holds an empty text.
        return if size == 0 || buffer.has_room(start, 1) {
            text_value(heap, &buffer.read_text())
        } else {
            Err(past_end())
        };
    }
    let value = data_type.number_at(heap, buffer, start).ok_or_else(past_end)?;
    buffer.advance_to(start + data_type.size());
    Ok(value)
}

/// The value at an offset, or `undefined` outside the buffer.
#[builtin]
fn buffer_peek(
    all: &Buffers,
    heap: &mut Heap,
    buffer: BufferId,
    offset: i32,
    data_type: DataType,
) -> Result<Option<Value>> {
    let buffer = all.get(buffer)?;
    let Ok(offset) = usize::try_from(offset) else { return Ok(None) };
    if data_type.size() == 0 {
        return buffer.has_room(offset, 0).then(|| text_value(heap, &buffer.text_at(offset))).transpose();
    }
    Ok(data_type.number_at(heap, buffer, offset))
}

/// Writes a value at an offset. If it does not fit, it only warns.
#[builtin]
fn buffer_poke(vm: &mut Vm, buffer: BufferId, offset: i32, data_type: DataType, value: Value) -> Result<()> {
    // Code that peeks past the end gets `undefined`, and may well put that back.
    let is_missing = value.is_undefined() && data_type.size() > 0;
    let poked = with_bytes(vm, buffer, data_type, if is_missing { Value::ZERO } else { value }, |buffer, _, bytes| {
        let offset = usize::try_from(offset).ok().filter(|&offset| buffer.has_room(offset, bytes.len()));
        if is_missing && offset.is_some() {
            return Err(Error::expected("a number", value));
        }
        Ok(offset.map(|offset| buffer.overwrite(offset, bytes)))
    })?;
    if poked.is_none() {
        vm.warn(|_| {
            Error::new(format!("nothing was written: the value does not fit in the buffer at offset {offset}"))
        });
    }
    Ok(())
}

/// Repeats a value over a range of bytes, keeping to the buffer's alignment and size.
#[builtin]
fn buffer_fill(vm: &mut Vm, buffer: BufferId, offset: i64, data_type: DataType, value: Value, size: i64) -> Result<()> {
    with_bytes(vm, buffer, data_type, value, |buffer, _, bytes| {
        let start = buffer.place(offset);
        let end = start + buffer.range(offset, size).len();
        let step = bytes.len().max(1).next_multiple_of(buffer.alignment);
        let places = (start.next_multiple_of(buffer.alignment)..end).step_by(step);
        places.take_while(|place| place + bytes.len() <= end).for_each(|place| buffer.overwrite(place, bytes));
        Ok(())
    })
}

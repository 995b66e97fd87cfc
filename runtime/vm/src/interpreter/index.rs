//! Indexing arrays and `argument`, when it is not simply a real within the bounds.

use gimlet_bytecode::Register;

use super::stack::Frame;
use crate::convert::to_size;
use crate::{Array, Error, Heap, Result, Value};

pub(super) fn position(index: Value) -> Result<usize> {
    let number = index.to_real().ok().filter(|number| !number.is_nan());
    let number = number.ok_or_else(|| Error::expected("a number for the index", index))?;
    to_size(number as i64).ok_or_else(|| Error::new(format!("array index {number} is negative")))
}

#[inline(never)]
pub(super) fn get(array: Value, index: Value) -> Result<Value> {
    let array = require_array(array)?;
    let index = position(index)?;
    array.get(index).ok_or_else(|| {
        let error = Error::new(format!("array index {index} is out of range: the length is {}", array.len()));
        if index == array.len() && index > 0 {
            error.help("the first index is 0, so the last is the length minus 1")
        } else {
            error
        }
    })
}

/// Stores an element, and gives the array, which is a new one if `create` allowed that.
#[inline(never)]
pub(super) fn set(heap: &mut Heap, array: Value, create: bool, index: Value, value: Value) -> Result<Array> {
    let array = array_to_write(heap, array, create)?;
    array.set(heap, position(index)?, value)?;
    Ok(array)
}

/// Gives the array, and the array that is its element, which is made if it is anything else.
#[inline(never)]
pub(super) fn element_array(heap: &mut Heap, array: Value, create: bool, index: Value) -> Result<(Array, Array)> {
    let (outer, index) = (array_to_write(heap, array, create)?, position(index)?);
    if let Some(inner) = outer.get(index).and_then(Value::as_array) {
        return Ok((outer, inner));
    }
    let inner = heap.array(&[])?;
    outer.set(heap, index, inner.into())?;
    Ok((outer, inner))
}

/// Makes the array for a literal, or for the last part of a long one.
#[inline(never)]
pub(super) fn literal(heap: &mut Heap, at: u32, values: &[Value]) -> Result<Array> {
    if at == 0 {
        return heap.unpinned_array(values);
    }
    let array = heap.filled_array(at as usize, Value::ZERO)?;
    array.extend(heap, values)?;
    Ok(array)
}

#[inline(never)]
pub(super) fn fill(heap: &mut Heap, array: Value, at: u32, values: &[Value]) -> Result<()> {
    let array = require_array(array)?;
    (at as usize..).zip(values).try_for_each(|(index, &value)| array.set(heap, index, value))
}

/// The arguments after the parameters, as an array, or `undefined` if there are none.
#[inline(never)]
pub(super) fn collect_extras(heap: &mut Heap, frame: Frame, parameters: u16) -> Result<Value> {
    match frame.link().count.saturating_sub(parameters) {
        0 => Ok(Value::UNDEFINED),
        extra => heap.unpinned_array(frame.run(Register::FIRST_PARAMETER.plus(parameters), extra)).map(Value::from),
    }
}

#[inline(never)]
pub(super) fn get_argument(frame: Frame, extras: Value, index: Value, parameters: u16) -> Result<Value> {
    let index = position(index)?;
    Ok(match index.checked_sub(usize::from(parameters)) {
        None => frame.get(Register::FIRST_PARAMETER.plus(index as u16)),
        Some(extra) => extras.as_array().and_then(|extras| extras.get(extra)).unwrap_or_default(),
    })
}

/// Sets an argument, and gives the array of extra ones.
#[inline(never)]
pub(super) fn set_argument(
    heap: &mut Heap,
    frame: Frame,
    extras: Value,
    index: Value,
    value: Value,
    parameters: u16,
) -> Result<Value> {
    let index = position(index)?;
    let Some(extra) = index.checked_sub(usize::from(parameters)) else {
        frame.set(Register::FIRST_PARAMETER.plus(index as u16), value);
        return Ok(extras);
    };
    let extras = array_to_write(heap, extras, true)?;
    extras.resize(heap, extras.len().max(extra), Value::UNDEFINED)?;
    extras.set(heap, extra, value)?;
    Ok(extras.into())
}

fn array_to_write(heap: &mut Heap, value: Value, create: bool) -> Result<Array> {
    if create && value.as_array().is_none() { heap.array(&[]) } else { require_array(value) }
}

fn require_array(value: Value) -> Result<Array> {
    use gimlet_bytecode::HandleKind::{Grid, List, Map};
    value.as_array().ok_or_else(|| {
        let error = Error::new(format!("cannot index {}, which is not an array", value.brief()));
        match value.as_handle().map(|handle| handle.kind) {
            Some(List) => error.help("a ds_list is indexed with `list[| index]`"),
            Some(Map) => error.help("a ds_map is indexed with `map[? key]`"),
            Some(Grid) => error.help("a ds_grid is indexed with `grid[# x, y]`"),
            _ if value.as_struct().is_some() => error.help("a struct is indexed with `struct[$ name]`"),
            _ if value.as_string().is_some() => error.help("use `string_char_at` for one character of a string"),
            _ => error,
        }
    })
}

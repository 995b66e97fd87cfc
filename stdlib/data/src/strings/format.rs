//! Values as text.

use gimlet_vm::{Array, Heap, Result, Str, Value, Vm, builtin};

use crate::walk::Walk;

/// Past this, every decimal of every real is zero.
const MOST_DECIMALS: i32 = 1074;

/// A value as text. Given more values, it puts them in place of `{0}`, `{1}` and so on in the first.
#[builtin]
pub(crate) fn string(vm: &mut Vm, value: Value, values: &[Value]) -> Result<Str> {
    let template = vm.to_gml_string(value)?;
    if values.is_empty() {
        return Ok(template);
    }
    let mut text = String::with_capacity(template.len() + 8 * values.len());
    let mut rest = template.as_str();
    while let Some(start) = memchr::memchr2(b'{', b'}', rest.as_bytes()) {
        text.push_str(&rest[..start]);
        let (brace, after) = rest[start..].split_at(1);
        rest = match placeholder(after, values).filter(|_| brace == "{") {
            Some((value, after)) => {
                vm.write_text(&mut text, value)?;
                after
            }
            None => {
                text.push_str(brace);
                after.strip_prefix(brace).unwrap_or(after)
            }
        };
    }
    text.push_str(rest);
    vm.heap.string(&text)
}

/// Text with an array's elements in place of `{0}`, `{1}` and so on.
#[builtin]
pub(crate) fn string_ext(vm: &mut Vm, template: Value, values: Array) -> Result<Str> {
    let values = values.snapshot(&mut vm.heap);
    string(vm, template, &values)
}

/// A number with spaces to fill `digits` places before the point, and exactly `decimals` after it.
#[builtin]
fn string_format(heap: &mut Heap, number: f64, digits: i32, decimals: i32) -> Result<Str> {
    let decimals = decimals.clamp(0, MOST_DECIMALS) as usize;
    // Adding zero takes the sign off a negative zero.
    let text = format!("{:.decimals$}", number + 0.0);
    let spaces = (digits.max(0) as usize).saturating_sub(text.find('.').unwrap_or(text.len()));
    heap.check_size(spaces)?;
    heap.string(&(" ".repeat(spaces) + &text))
}

/// Values as text, one after another.
#[builtin]
fn string_concat(vm: &mut Vm, values: &[Value]) -> Result<String> {
    string_join(vm, "", values)
}

/// An array's elements as text, one after another.
#[builtin]
fn string_concat_ext(vm: &mut Vm, values: Array, offset: Option<i64>, length: Option<i64>) -> Result<String> {
    string_join_ext(vm, "", values, offset, length)
}

/// Values as text, with a delimiter between each and the next.
#[builtin]
fn string_join(vm: &mut Vm, delimiter: &str, values: &[Value]) -> Result<String> {
    join(vm, delimiter, values.iter().copied())
}

/// An array's elements as text, with a delimiter between each and the next.
#[builtin]
fn string_join_ext(
    vm: &mut Vm,
    delimiter: &str,
    values: Array,
    offset: Option<i64>,
    length: Option<i64>,
) -> Result<String> {
    join(vm, delimiter, Walk::clamped(values.len(), offset, length).values(values))
}

fn join(vm: &mut Vm, delimiter: &str, values: impl Iterator<Item = Value>) -> Result<String> {
    let mut text = String::new();
    for (index, value) in values.enumerate() {
        text.push_str(if index > 0 { delimiter } else { "" });
        vm.write_text(&mut text, value)?;
    }
    Ok(text)
}

/// Reads what follows a `{`. Gives the value that it names, and the text after its `}`.
fn placeholder<'a>(text: &'a str, values: &[Value]) -> Option<(Value, &'a str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((*values.get(digits.parse::<usize>().ok()?)?, rest.strip_prefix('}')?))
}

//! The strings that stand for values that JSON has no way to write.

use gimlet_vm::{Context, Handle, Result, Value, Vm};

use crate::variables::handle_parse;

pub(super) fn of_non_finite(number: f64) -> &'static str {
    match number {
        f64::INFINITY => "@@infinity$$",
        f64::NEG_INFINITY => "@@-infinity$$",
        _ => "@@nan$$",
    }
}

pub(super) fn of_int64(number: i64) -> String {
    format!("@i64@{number:x}$i64$")
}

/// An asset goes by its name, so that a saved game outlasts changes to the project.
pub(super) fn of_handle(vm: &mut Vm, handle: Handle) -> Result<String> {
    let text = vm.text(handle.into())?;
    Ok(format!("@ref {}({})", handle.kind.name(), text.rsplit(' ').next().unwrap_or_default()))
}

/// The value that a string stands for, if it is one of these.
pub(super) fn parse(vm: &mut Context, text: &str) -> Option<Value> {
    if !text.starts_with('@') {
        return handle_parse(vm, text);
    }
    if let Some(rest) = text.strip_prefix("@i64@") {
        return u64::from_str_radix(rest.strip_suffix("$i64$")?, 16).ok().map(|bits| vm.heap.int64(bits as i64));
    }
    if let Some(rest) = text.strip_prefix("@ref ") {
        let (kind, label) = rest.strip_suffix(')')?.split_once('(')?;
        return handle_parse(vm, &format!("ref {kind} {label}"));
    }
    let non_finite = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    non_finite.into_iter().find(|&number| of_non_finite(number) == text).map(Value::from)
}

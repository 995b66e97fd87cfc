//! The built-ins with which a test says what must be so. Their errors are fatal, so that no `catch` can hide one.

use std::collections::HashSet;

use gimlet_vm::{Error, ErrorKind, Result, Value, Vm, builtin};

/// Fails the test unless a value is true.
#[builtin]
fn assert_true(vm: &mut Vm, condition: Value, message: Option<&str>) -> Result<()> {
    if condition.to_bool()? { Ok(()) } else { fail(vm, "true", condition, message) }
}

/// Fails the test unless a value is false.
#[builtin]
fn assert_false(vm: &mut Vm, condition: Value, message: Option<&str>) -> Result<()> {
    if condition.to_bool()? { fail(vm, "false", condition, message) } else { Ok(()) }
}

/// Fails the test unless two values are equal. Arrays and structs are compared by what they hold.
#[builtin]
fn assert_equal(vm: &mut Vm, got: Value, wanted: Value, message: Option<&str>) -> Result<()> {
    if are_alike(vm, got, wanted) {
        return Ok(());
    }
    let wanted = show(vm, wanted)?;
    fail(vm, &wanted, got, message)
}

/// Fails the test unless a number is within a distance of another.
#[builtin]
fn assert_near(vm: &mut Vm, got: f64, wanted: f64, within: f64, message: Option<&str>) -> Result<()> {
    if (got - wanted).abs() <= within {
        return Ok(());
    }
    fail(vm, &format!("{wanted}, give or take {within}"), got.into(), message)
}

/// Calls a function, fails the test unless that throws, and gives what `catch` would receive.
#[builtin]
fn assert_throws(vm: &mut Vm, function: Value, message: Option<&str>) -> Result<Value> {
    if vm.callee(function).is_none() {
        return Err(Error::expected("a function", function));
    }
    match vm.call(function, &[]) {
        Ok(returned) => fail(vm, "an error", returned, message),
        Err(error) if matches!(error.kind(), ErrorKind::Fatal) => Err(error),
        Err(error) => vm.exception_value(&error),
    }
}

fn fail<T>(vm: &mut Vm, wanted: &str, got: Value, message: Option<&str>) -> Result<T> {
    let about = message.map(|message| format!("{message}: ")).unwrap_or_default();
    Err(Error::fatal(format!("{about}expected {wanted}, but got {}", show(vm, got)?)))
}

/// Like `string`, but with quotes and every decimal, so that values which differ look different.
fn show(vm: &mut Vm, value: Value) -> Result<String> {
    match (value.as_str(), value.as_real()) {
        (Some(text), _) => Ok(format!("{text:?}")),
        (_, Some(number)) => Ok(number.to_string()),
        _ => vm.text(value),
    }
}

fn are_alike(vm: &Vm, one: Value, other: Value) -> bool {
    // Each pair is opened once, so values that hold themselves come to an end.
    let (mut pending, mut opened) = (vec![(one, other)], HashSet::new());
    while let Some((one, other)) = pending.pop() {
        if vm.equal(one, other) {
            continue;
        }
        let Some(inner) = pair_contents(vm, one, other) else { return false };
        if opened.insert((one.address(), other.address())) {
            pending.extend(inner);
        }
    }
    true
}

/// The matching parts of two arrays of one length, or of two structs with the same members.
fn pair_contents(vm: &Vm, one: Value, other: Value) -> Option<Vec<(Value, Value)>> {
    if let Some((one, other)) = one.as_array().zip(other.as_array()) {
        return (one.len() == other.len()).then(|| one.iter().zip(other.iter()).collect());
    }
    let (one, other) = one.as_struct().zip(other.as_struct())?;
    if one.is_instance() || other.is_instance() || one.member_count() != other.member_count() {
        return None;
    }
    one.members(&vm.heap).into_iter().map(|(name, value)| Some((value, other.get_key(&vm.heap, name)?))).collect()
}

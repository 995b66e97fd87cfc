//! The variables of structs, instances and the game, by name.

use gimlet_vm::{
    Array, Callable, Callee, Context, EffectClass, Error, FromValue, Heap, Name, ParameterType, Result, Str, Struct,
    Target, Value, Vm, builtin,
};

/// A struct or an instance, or an id that may turn out to be nobody's.
struct Holder(Option<Struct>);

impl FromValue<'_> for Holder {
    const TYPE: ParameterType = ParameterType::Struct;

    #[inline]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        match vm.holder(value) {
            None if value.as_number().is_none() => Err(Error::expected("a struct or an instance", value)),
            holder => Ok(Self(holder)),
        }
    }
}

/// Where the hashes of names start: far from the character codes and grid cells that games use as hashes of their own.
pub const FIRST_HASH: u32 = 0x6b00_0000;

/// A name, as the number that `variable_get_hash` gave for it. Any other number stands for a name of its own.
struct Hashed(Str);

impl FromValue<'_> for Hashed {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::ReadsState;

    #[inline]
    fn from_value(vm: &mut Context, &value: &Value) -> Result<Self> {
        let hash = value.to_int64()?;
        let number = u32::try_from(hash).ok().and_then(|hash| hash.checked_sub(FIRST_HASH));
        match number.and_then(|number| vm.heap.name_text(Name(number))) {
            Some(name) => Ok(Self(name)),
            None => vm.heap.string(&format!("<hash {hash}>")).map(Self),
        }
    }
}

/// A variable of a struct or an instance, or `undefined`.
#[builtin(alias = "variable_struct_get", alias = "variable_instance_get")]
fn struct_get(vm: &mut Vm, Holder(holder): Holder, name: Str) -> Result<Option<Value>> {
    let Some(holder) = holder else { return Ok(None) };
    Ok(vm.member(holder, name)?.or_else(|| global_function(vm, holder, name)))
}

/// Whether a struct or an instance has a variable.
#[builtin(alias = "variable_struct_exists", alias = "variable_instance_exists")]
fn struct_exists(vm: &mut Context, Holder(holder): Holder, name: Str) -> Result<bool> {
    let Some(holder) = holder else { return Ok(false) };
    Ok(vm.has_member(holder, name)? || global_function(vm, holder, name).is_some())
}

/// Sets a variable of a struct, of an instance, or of every instance of an object.
#[builtin(alias = "variable_struct_set", alias = "variable_instance_set")]
fn struct_set(vm: &mut Vm, holder: Value, name: Str, value: Value) -> Result<()> {
    if let Some(target @ (Target::Object(_) | Target::All)) = Target::of(holder) {
        let mut instances = Vec::new();
        vm.host.collect(vm, target, &mut instances);
        return instances.into_iter().try_for_each(|instance| vm.set_member(instance, name, value));
    }
    match Holder::from_value(vm, &holder)?.0 {
        Some(holder) => vm.set_member(holder, name, value)?,
        None => vm.warn(|_| Error::new(format!("`{name}` was not set, because that instance does not exist"))),
    }
    Ok(())
}

/// Takes a variable out of a struct.
#[builtin(alias = "variable_struct_remove")]
fn struct_remove(heap: &mut Heap, Holder(holder): Holder, name: Str) -> Result<()> {
    holder.map_or(Ok(()), |holder| holder.remove(heap, name))
}

/// The names of the variables of a struct or an instance, oldest first, without static or built-in ones.
#[builtin(alias = "variable_struct_get_names", alias = "variable_instance_get_names")]
fn struct_get_names(heap: &mut Heap, Holder(holder): Holder) -> Result<Array> {
    let members = holder.map(|holder| holder.members(heap)).unwrap_or_default();
    heap.collect_array(members.into_iter().map(|(name, _)| name))
}

/// How many variables a struct or an instance has, or -1 if it does not exist.
#[builtin(alias = "variable_struct_names_count", alias = "variable_instance_names_count")]
fn struct_names_count(Holder(holder): Holder) -> isize {
    holder.map_or(-1, |holder| holder.member_count() as isize)
}

/// Calls `function(name, value)` for each variable of a struct.
#[builtin]
fn struct_foreach(vm: &mut Vm, holder: Struct, function: Callable) -> Result<()> {
    let names: Vec<Str> = holder.members(&vm.heap).into_iter().map(|(name, _)| vm.heap.pin(name)).collect();
    names.into_iter().try_for_each(|name| match holder.get_key(&vm.heap, name) {
        Some(value) => vm.call(function, &[name.into(), value]).map(drop),
        None => Ok(()),
    })
}

/// A number that stands for a variable's name until the game ends.
#[builtin]
fn variable_get_hash(heap: &mut Heap, name: &str) -> u32 {
    FIRST_HASH + heap.name(name).0
}

/// A variable of a struct by the hash of its name, or `undefined`.
#[builtin]
fn struct_get_from_hash(vm: &mut Vm, holder: Holder, Hashed(hash): Hashed) -> Result<Option<Value>> {
    struct_get(vm, holder, hash)
}

/// Whether a struct has a variable, by the hash of its name.
#[builtin]
fn struct_exists_from_hash(vm: &mut Context, holder: Holder, Hashed(hash): Hashed) -> Result<bool> {
    struct_exists(vm, holder, hash)
}

/// Sets a variable of a struct by the hash of its name.
#[builtin]
fn struct_set_from_hash(vm: &mut Vm, holder: Value, Hashed(hash): Hashed, value: Value) -> Result<()> {
    struct_set(vm, holder, hash, value)
}

/// Takes a variable out of a struct by the hash of its name.
#[builtin]
fn struct_remove_from_hash(heap: &mut Heap, holder: Holder, Hashed(hash): Hashed) -> Result<()> {
    struct_remove(heap, holder, hash)
}

/// A global variable, or `undefined`.
#[builtin]
fn variable_global_get(vm: &mut Context, name: Str) -> Option<Value> {
    let global = vm.heap.global();
    global.get_key(&vm.heap, name).or_else(|| global_function(vm, global, name))
}

/// Whether there is a global variable of this name.
#[builtin]
fn variable_global_exists(vm: &mut Context, name: Str) -> bool {
    variable_global_get(vm, name).is_some()
}

/// Sets a global variable.
#[builtin]
fn variable_global_set(heap: &mut Heap, name: Str, value: Value) -> Result<()> {
    heap.global().set_key(heap, name, value)
}

/// The functions of scripts are also global variables.
fn global_function(vm: &mut Context, holder: Struct, name: Str) -> Option<Value> {
    let function = if holder == vm.heap.global() { vm.function_named(&name)? } else { return None };
    Some(vm.heap.method(Callee::Script(function), None).into())
}

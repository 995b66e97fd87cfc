//! Time sources and `call_later`.

use gimlet_vm::{
    Array, Callable, Context, EffectClass, Error, FromValue, Handle, HandleKind, Heap, ParameterType, Result, Value,
    builtin, constants,
};

use super::schedule::{Expiry, Schedule, Source, SourceId, State, Task, Units};

gimlet_vm::topic!("Time sources");
gimlet_vm::needs!(game);

constants! {
    time_source_global = SourceId::GLOBAL.0,
    time_source_game = SourceId::GAME.0,
    time_source_units_seconds = Units::Seconds as u8,
    time_source_units_frames = Units::Frames as u8,
    time_source_expire_nearest = Expiry::Nearest as u8,
    time_source_expire_after = Expiry::After as u8,
    time_source_state_initial = State::Initial as u8,
    time_source_state_active = State::Active as u8,
    time_source_state_paused = State::Paused as u8,
    time_source_state_stopped = State::Stopped as u8,
}

impl FromValue<'_> for Units {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let units = [Self::Seconds, Self::Frames].get(value.to_int64()? as usize).copied();
        units.ok_or_else(|| Error::expected("`time_source_units_seconds` or `time_source_units_frames`", value))
    }
}

impl FromValue<'_> for Expiry {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let expiry = [Self::Nearest, Self::After].get(value.to_int64()? as usize).copied();
        expiry.ok_or_else(|| Error::expected("`time_source_expire_nearest` or `time_source_expire_after`", value))
    }
}

/// Makes a timer that calls a function after a period, once it is started. A `repetitions` of -1 repeats for ever.
#[builtin]
fn time_source_create(
    heap: &mut Heap,
    schedule: &mut Schedule,
    parent: Value,
    period: f64,
    units: Units,
    callback: Callable,
    arguments: Option<Array>,
    repetitions: Option<i32>,
    expiry: Option<Expiry>,
) -> Result<Handle> {
    let (parent, _) = find(schedule, parent).ok_or_else(|| Error::expected("a time source for the parent", parent))?;
    Ok(handle(schedule.add(
        parent,
        State::Initial,
        task(heap, period, units, callback, arguments, repetitions, expiry),
    )))
}

/// Gives a time source new settings. It must then be started again.
#[builtin]
fn time_source_reconfigure(
    vm: &mut Context,
    source: Value,
    period: f64,
    units: Units,
    callback: Callable,
    arguments: Option<Array>,
    repetitions: Option<i32>,
    expiry: Option<Expiry>,
) {
    let Some(id) = find_or_warn(vm, source) else { return };
    match vm.state.get_mut::<Schedule>().get_mut(id).and_then(|source| source.task.as_mut()) {
        Some(old) => {
            *old = task(&mut vm.heap, period, units, callback, arguments, repetitions, expiry);
            time_source_reset(vm, source);
        }
        None => vm.warn(|_| Error::new("a built-in time source cannot be reconfigured")),
    }
}

/// Frees a time source. One that has children is freed, with them, only if `destroy_tree` is true.
#[builtin]
fn time_source_destroy(vm: &mut Context, source: Value, destroy_tree: Option<bool>) {
    let Some(id) = find_or_warn(vm, source) else { return };
    let schedule = vm.state.get_mut::<Schedule>();
    let is_leaf = schedule.get(id).is_some_and(|source| source.children.is_empty() && source.parent.is_some());
    if is_leaf || destroy_tree == Some(true) {
        schedule.remove(id);
    } else {
        vm.warn(|_| {
            Error::new("this time source was not destroyed, because it has children or is built in")
                .help("pass `true` as the second argument to destroy its children")
        });
    }
}

/// Starts a time source and its children from the beginning.
#[builtin]
fn time_source_start(vm: &mut Context, source: Value) {
    change(vm, source, |source| source.rewind(State::Active));
}

/// Puts a time source and its children back as they were before they started.
#[builtin]
fn time_source_reset(vm: &mut Context, source: Value) {
    change(vm, source, |source| source.rewind(State::Initial));
}

/// Stops a time source and its children.
#[builtin]
fn time_source_stop(vm: &mut Context, source: Value) {
    change(vm, source, |source| {
        if source.task.is_some() && matches!(source.state, State::Active | State::Paused) {
            (source.state, source.elapsed) = (State::Stopped, 0.0);
        }
    });
}

/// Pauses a time source and its children.
#[builtin]
fn time_source_pause(vm: &mut Context, source: Value) {
    if source.as_index_of(HandleKind::TimeSource) == Some(SourceId::GLOBAL.0) {
        return vm.warn(|_| Error::new("`time_source_global` cannot be paused").help("`time_source_game` can"));
    }
    switch(vm, source, State::Active, State::Paused);
}

/// Lets a paused time source and its children go on.
#[builtin]
fn time_source_resume(vm: &mut Context, source: Value) {
    switch(vm, source, State::Paused, State::Active);
}

/// Whether a value is a time source that has not been destroyed.
#[builtin]
fn time_source_exists(schedule: &Schedule, source: Value) -> bool {
    find(schedule, source).is_some()
}

/// One of the `time_source_state_` constants, or `undefined`.
#[builtin]
fn time_source_get_state(schedule: &Schedule, source: Value) -> Option<u8> {
    Some(find(schedule, source)?.1.state as u8)
}

/// A time source's parent, or `undefined`.
#[builtin]
fn time_source_get_parent(schedule: &Schedule, source: Value) -> Option<Handle> {
    find(schedule, source)?.1.parent.map(handle)
}

/// An array of a time source's children, or `undefined`.
#[builtin]
fn time_source_get_children(schedule: &Schedule, source: Value) -> Option<Vec<Handle>> {
    Some(find(schedule, source)?.1.children.iter().copied().map(handle).collect())
}

/// A time source's period in its own units, or `undefined`.
#[builtin]
fn time_source_get_period(schedule: &Schedule, source: Value) -> Option<f64> {
    read(schedule, source, |_, task| task.period)
}

/// One of the `time_source_units_` constants, or `undefined`.
#[builtin]
fn time_source_get_units(schedule: &Schedule, source: Value) -> Option<u8> {
    read(schedule, source, |_, task| task.units as u8)
}

/// What is left of a time source's period, or `undefined`.
#[builtin]
fn time_source_get_time_remaining(schedule: &Schedule, source: Value) -> Option<f64> {
    read(schedule, source, |source, task| (task.period - source.elapsed).max(0.0))
}

/// How many times a time source has expired since it started, or `undefined`.
#[builtin]
fn time_source_get_reps_completed(schedule: &Schedule, source: Value) -> Option<u32> {
    read(schedule, source, |source, _| source.completed)
}

/// How many more times a time source will expire, or `undefined` if there is no end to them.
#[builtin]
fn time_source_get_reps_remaining(schedule: &Schedule, source: Value) -> Option<u32> {
    read(schedule, source, |source, task| Some(task.repetitions?.saturating_sub(source.completed)))?
}

/// Calls a function after a period, or after every period. The result is for `call_cancel`.
#[builtin]
fn call_later(
    heap: &mut Heap,
    schedule: &mut Schedule,
    period: f64,
    units: Units,
    callback: Callable,
    repeat: Option<bool>,
) -> Handle {
    let repetitions = (repeat == Some(true)).then_some(-1);
    handle(schedule.add(SourceId::LATER, State::Active, task(heap, period, units, callback, None, repetitions, None)))
}

/// Cancels what `call_later` arranged, if it has not happened yet.
#[builtin]
fn call_cancel(schedule: &mut Schedule, call: Value) {
    let id = call.as_index_of(HandleKind::TimeSource).map(SourceId);
    if let Some(id) = id.filter(|&id| schedule.get(id).is_some_and(|source| source.parent == Some(SourceId::LATER))) {
        schedule.remove(id);
    }
}

/// The seconds that a beat takes.
#[builtin]
fn time_bpm_to_seconds(beats_per_minute: f64) -> f64 {
    60.0 / beats_per_minute
}

/// The beats in a minute.
#[builtin]
fn time_seconds_to_bpm(seconds_per_beat: f64) -> f64 {
    60.0 / seconds_per_beat
}

fn task(
    heap: &mut Heap,
    period: f64,
    units: Units,
    callback: Callable,
    arguments: Option<Array>,
    repetitions: Option<i32>,
    expiry: Option<Expiry>,
) -> Task {
    Task {
        period: if units == Units::Frames { period.floor().max(1.0) } else { period.max(0.0) },
        units,
        callback: heap.root(callback.value),
        arguments: arguments.map(|array| heap.root(array)),
        repetitions: repetitions.unwrap_or(1).try_into().ok(),
        expiry: expiry.unwrap_or(Expiry::After),
    }
}

fn handle(id: SourceId) -> Handle {
    HandleKind::TimeSource.handle(id.0)
}

/// A source that scripts can see.
fn find(schedule: &Schedule, value: Value) -> Option<(SourceId, &Source)> {
    let id = SourceId(value.as_index_of(HandleKind::TimeSource)?);
    let source = schedule.get(id)?;
    (source.parent.unwrap_or(id) != SourceId::LATER).then_some((id, source))
}

fn find_or_warn(vm: &mut Context, value: Value) -> Option<SourceId> {
    let id = find(vm.state.get(), value).map(|(id, _)| id);
    if id.is_none() {
        vm.warn(|_| Error::expected("a time source that exists", value));
    }
    id
}

fn read<T>(schedule: &Schedule, value: Value, part: impl FnOnce(&Source, &Task) -> T) -> Option<T> {
    let (_, source) = find(schedule, value)?;
    Some(part(source, source.task.as_ref()?))
}

fn change(vm: &mut Context, value: Value, change: impl Fn(&mut Source)) {
    if let Some(id) = find_or_warn(vm, value) {
        vm.state.get_mut::<Schedule>().change_family(id, change);
    }
}

fn switch(vm: &mut Context, value: Value, from: State, to: State) {
    change(vm, value, |source| source.state = if source.state == from { to } else { source.state });
}

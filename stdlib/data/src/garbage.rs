//! The garbage collector and weak references.

use gimlet_vm::{Array, Context, FromValue, Heap, Result, Struct, Value, Vm, builtin};

gimlet_vm::topic!("Garbage collection");

/// What the game has asked of the collector.
pub(crate) struct CollectorRequests {
    microseconds_a_frame: f64,
    is_collection_due: bool,
}

impl Default for CollectorRequests {
    fn default() -> Self {
        Self { microseconds_a_frame: 100.0, is_collection_due: false }
    }
}

/// Finishes any `gc_collect`, or else collects a little. It belongs at the end of a frame, when no script's leftovers keep
/// anything alive.
pub fn collect_between_frames(vm: &mut Vm) -> Result<()> {
    if std::mem::take(&mut vm.state.get_mut::<CollectorRequests>().is_collection_due) {
        vm.collect_garbage();
    } else {
        vm.continue_collecting();
    }
    Ok(())
}

/// Frees everything that the game can no longer reach. What running code has just let go of may last until the frame ends.
#[builtin]
fn gc_collect(vm: &mut Vm) {
    vm.state.get_mut::<CollectorRequests>().is_collection_due = true;
    vm.collect_garbage();
}

/// Turns automatic garbage collection on or off.
#[builtin]
fn gc_enable(heap: &mut Heap, enable: bool) {
    heap.collector.is_enabled = enable;
}

/// Whether garbage is collected automatically.
#[builtin]
fn gc_is_enabled(heap: &Heap) -> bool {
    heap.collector.is_enabled
}

/// Notes a target in microseconds a frame. Gimlet's collector sets its own pace, by how much the game allocates.
#[builtin]
fn gc_target_frame_time(requests: &mut CollectorRequests, microseconds: f64) {
    requests.microseconds_a_frame = microseconds;
}

/// What `gc_target_frame_time` was last given.
#[builtin]
fn gc_get_target_frame_time(requests: &CollectorRequests) -> f64 {
    requests.microseconds_a_frame
}

/// A struct of figures on the last collection. Gimlet's heap has one generation.
#[builtin]
fn gc_get_stats(heap: &mut Heap) -> Result<Struct> {
    let statistics = heap.collector.statistics;
    let generations = heap.array(&[statistics.live_objects.into()])?;
    let average_time = statistics.time.as_micros() as f64 / statistics.collections.max(1) as f64;
    heap.struct_of(&[
        ("objects_touched", statistics.live_objects.into()),
        ("objects_collected", statistics.freed_objects.into()),
        ("traversal_time", average_time.round().into()),
        // Dead objects are reused where they lie, so freeing them takes no time of its own.
        ("collection_time", Value::ZERO),
        ("gc_frame", (statistics.collections as f64).into()),
        ("generation_collected", Value::ZERO),
        ("num_generations", 1.into()),
        ("num_objects_in_generation", generations.into()),
        // Gimlet's own: microseconds of collecting since the game started, and bytes.
        ("total_time", (statistics.time.as_micros() as f64).into()),
        ("live_bytes", statistics.live_bytes.into()),
    ])
}

/// A struct whose `ref` is the target until nothing else keeps the target alive, and `undefined` from then on.
#[builtin]
fn weak_ref_create(vm: &mut Context, target: Value) -> Result<Struct> {
    let target = if target.as_method().is_some() { target } else { Struct::from_value(vm, &target)?.into() };
    vm.heap.weak_reference(target)
}

/// Whether a weak reference's target is still alive. It is `undefined` for any other value.
#[builtin]
fn weak_ref_alive(heap: &Heap, reference: Value) -> Option<bool> {
    let reference = reference.as_struct().filter(|holder| holder.is_weak_reference())?;
    Some(reference.get(heap, "ref").is_some_and(|target| !target.is_undefined()))
}

/// Whether any of an array of weak references is alive. It is `undefined` if there are none, or other values too.
#[builtin]
fn weak_ref_any_alive(heap: &Heap, references: Array, index: Option<i32>, length: Option<i32>) -> Option<bool> {
    let start = index.unwrap_or(0);
    let end = start.saturating_add(length.unwrap_or(i32::MAX));
    let chosen = references.iter().take(end.max(0) as usize).skip(start.max(0) as usize);
    chosen.map(|reference| weak_ref_alive(heap, reference)).reduce(|any, alive| Some(any? | alive?))?
}

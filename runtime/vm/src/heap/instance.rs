//! The struct of an instance, and the slots that it starts with.

use gimlet_bytecode::Axis;

use super::cell::Kind;
use super::shape::Family;
use super::structure::{IS_INACTIVE, IS_INSTANCE};
use super::{Array, Heap, Struct};
use crate::{Error, Result, Value};

/// The slots that every instance starts with. No script can spell the last name.
pub(super) const INSTANCE_SLOTS: [&str; 4] = ["x", "y", "id", "\0host"];
const ID_SLOT: usize = 2;
const HOST_SLOT: usize = 3;
#[cfg(feature = "jit")]
const _: () = assert!(HOST_SLOT == gimlet_jit::layout::cell::HOST_SLOT);

impl Heap {
    /// Makes the struct of an instance, with room for `variables` of its own. `host_slot` is for the host to find it by.
    pub fn new_instance(&mut self, id: Value, host_slot: u32, position: [f32; 2], variables: usize) -> Struct {
        let capacity = INSTANCE_SLOTS.len() + variables.min(40);
        let made = Struct(self.allocate_slots(Kind::Struct, capacity, IS_INSTANCE, self.shapes.new_instance.0));
        self.collector.barrier(id);
        for value in [position[0].into(), position[1].into(), id, Value::int32(host_slot as i32)] {
            // SAFETY: that many values fit in a cell, so the capacity was granted.
            unsafe { made.cell().push_within_capacity(value) };
        }
        self.pin(made)
    }

    pub(super) fn define_instance_shape(&mut self) {
        let empty = self.shapes.empty(Family::Instance, None);
        let names = INSTANCE_SLOTS.map(|text| self.name(text));
        self.shapes.new_instance = names.into_iter().fold(empty, |shape, name| self.shapes.successor(shape, name));
    }
}

impl Struct {
    #[inline]
    pub fn is_instance(self) -> bool {
        self.header_has(IS_INSTANCE)
    }

    /// Starts to fetch its first variables, which a script is about to use.
    #[inline]
    pub fn prefetch(self) {
        [0, 64].into_iter().for_each(|bytes| crate::prefetch(self.0.as_ptr().wrapping_byte_add(bytes)));
    }

    #[inline]
    pub fn instance_id(self) -> Option<Value> {
        self.instance_slot(ID_SLOT)
    }

    /// For an instance that has left the host, it is larger than any `u32`.
    #[inline]
    pub fn host_slot(self) -> Option<u64> {
        self.instance_slot(HOST_SLOT).map(|slot| slot.bits() ^ Value::int32(0).bits())
    }

    /// Takes an instance's host slot away, and keeps some values in its place if there is memory for them.
    pub fn leave_host(self, heap: &mut Heap, remains: &[Value]) {
        if self.is_instance() {
            let remains = heap.unpinned_array(remains).map_or(Value::UNDEFINED, Value::from);
            heap.collector.barrier(remains);
            self.cell().values()[HOST_SLOT].set(remains);
        }
    }

    pub fn remains(self) -> Option<Array> {
        self.instance_slot(HOST_SLOT)?.as_array()
    }

    pub fn set_host_slot(self, slot: u32) {
        if self.is_instance() {
            self.cell().values()[HOST_SLOT].set(Value::int32(slot as i32));
        }
    }

    /// `x` and `y`, which are always exact as `f32`. Zeros for a plain struct.
    #[inline]
    pub fn position(self) -> [f32; 2] {
        [Axis::X, Axis::Y].map(|axis| self.instance_slot(axis as usize).map_or(0.0, |value| value.as_float() as f32))
    }

    /// Sets `x` and `y` as a script would, so [`Heap::next_moved`] will give the instance.
    #[inline]
    pub fn set_position(self, heap: &mut Heap, [x, y]: [f32; 2]) {
        self.set_coordinate(heap, Axis::X, x.into());
        self.set_coordinate(heap, Axis::Y, y.into());
    }

    /// Sets `x` and `y` without noting the move, for a host that does its own bookkeeping.
    #[inline]
    pub fn set_position_quietly(self, [x, y]: [f32; 2]) {
        if let (true, [slot_x, slot_y, ..]) = (self.is_instance(), self.cell().values()) {
            slot_x.set(x.into());
            slot_y.set(y.into());
        }
    }

    /// Whether `with` visits it. The host clears this when it destroys or deactivates an instance, and may before one is created.
    #[inline]
    pub fn is_active(self) -> bool {
        !self.header_has(IS_INACTIVE)
    }

    #[inline]
    pub fn set_active(self, active: bool) {
        self.header_set(IS_INACTIVE, !active);
    }

    #[inline]
    pub(crate) fn set_coordinate(self, heap: &mut Heap, axis: Axis, number: f64) {
        if self.is_instance() {
            // SAFETY: an instance always has its built-in slots.
            unsafe { self.cell().start.get().add(axis as usize).write((number as f32).into()) };
            heap.note_move(self);
        }
    }

    #[inline]
    fn instance_slot(self, slot: usize) -> Option<Value> {
        // SAFETY: an instance always has its built-in slots.
        self.is_instance().then(|| unsafe { self.slot(slot) })
    }

    pub(super) fn set_builtin_slot(self, heap: &mut Heap, slot: usize, value: Value) -> Result<()> {
        let name = INSTANCE_SLOTS[slot];
        let Some(&axis) = [Axis::X, Axis::Y].get(slot) else { return Err(Error::read_only(name)) };
        let number =
            value.to_real().map_err(|_| Error::new(format!("`{name}` must be a number, not {}", value.brief())))?;
        self.set_coordinate(heap, axis, number);
        Ok(())
    }
}

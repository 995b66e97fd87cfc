//! Structs, and the variables of instances.
//!
//! A struct keeps its members in slots that its shape describes, until it is used as a dictionary: it loses a member, or
//! gains one under a computed key that no code names. The global struct, static structs and instances always keep
//! their slots.

use std::fmt;

use gimlet_bytecode::{Axis, CachedShape, CachedSlot, Name};

use super::cell::{Kind, cell_pointer};
use super::shape::Family;
use super::slots::Slots;
use super::{Heap, Location, Map, ShapeId, Str};
use crate::{Error, Result, Value};

cell_pointer! {
    /// A GML struct, or an instance as scripts see it. Copies of it are the same struct.
    #[derive(PartialEq, Eq, Hash)]
    pub struct Struct(Slots);
}

pub(super) const IS_DICTIONARY: u8 = 2;
const IS_INSTANCE: u8 = 4;
/// The struct is the global one or is used for statics. It is never collected, and never becomes a dictionary.
const IS_PERMANENT: u8 = 8;
/// The instance is in the list of those that have moved.
const HAS_MOVED: u8 = 16;
const IS_INACTIVE: u8 = 32;
/// The first member does not keep its value alive.
pub(super) const IS_WEAK: u8 = 64;
/// Some shape has this struct for its statics.
const IS_STATICS: u8 = 128;

/// The slots that every instance starts with. No script can spell the last name.
const INSTANCE_SLOTS: [&str; 4] = ["x", "y", "id", "\0host"];
const ID_SLOT: usize = 2;
const HOST_SLOT: usize = 3;

/// Computed keys make no new shapes beyond this many members, nor once there are this many shapes, since shapes are
/// never freed.
const MOST_COMPUTED_MEMBERS: usize = 48;
const MOST_COMPUTED_SHAPES: usize = 50_000;

impl Heap {
    pub fn new_struct(&mut self) -> Struct {
        let made = self.unpinned_struct(ShapeId::EMPTY, 5);
        self.pin(made)
    }

    /// Makes a struct with these members.
    pub fn struct_of(&mut self, members: &[(&str, Value)]) -> Result<Struct> {
        let made = self.unpinned_struct(ShapeId::EMPTY, members.len());
        members.iter().try_for_each(|&(name, value)| made.set(self, name, value))?;
        Ok(self.pin(made))
    }

    /// Makes a struct whose member `ref` becomes `undefined` once nothing else keeps `target` alive.
    pub fn weak_reference(&mut self, target: Value) -> Result<Struct> {
        let holder = self.struct_of(&[("ref", Value::UNDEFINED)])?;
        holder.header_set(IS_WEAK, true);
        holder.cell().values()[0].set(target);
        self.collector.note_weak(holder);
        Ok(holder)
    }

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

    /// Makes a struct that stands for a value of the host's. `methods` has been prepared to be statics.
    pub(crate) fn new_object(&mut self, methods: Struct) -> Struct {
        let shape = self.shapes.empty(Family::Object, Some(methods));
        let made = self.unpinned_struct(shape, 0);
        self.pin(made)
    }

    /// Takes an instance whose `x` or `y` has been set since it was last taken.
    #[inline]
    pub fn next_moved(&mut self) -> Option<Struct> {
        self.moved.pop().inspect(|instance| instance.header_set(HAS_MOVED, false))
    }

    #[inline(always)]
    pub(crate) fn unpinned_struct(&mut self, shape: ShapeId, capacity: usize) -> Struct {
        Struct(self.allocate_slots(Kind::Struct, capacity, 0, shape.0))
    }

    pub(crate) fn new_permanent_struct(&mut self) -> Struct {
        let made = self.unpinned_struct(ShapeId::EMPTY, 0);
        made.header_set(IS_PERMANENT, true);
        self.make_permanent(made.into());
        made
    }

    /// The shape of a new struct that has these statics.
    pub(crate) fn empty_shape(&mut self, statics: Struct) -> Result<ShapeId> {
        statics.prepare_as_statics(self)?;
        Ok(self.shapes.empty(Family::Plain, Some(statics)))
    }

    pub(super) fn define_instance_shape(&mut self) {
        let empty = self.shapes.empty(Family::Instance, None);
        let names = INSTANCE_SLOTS.map(|text| self.name(text));
        self.shapes.new_instance = names.into_iter().fold(empty, |shape, name| self.shapes.successor(shape, name));
    }
}

/// Members by their text. These see the struct's own members and its statics, but not the built-in variables of an
/// instance: [`Vm::member`](crate::Vm::member) sees those too.
impl Struct {
    pub fn get(self, heap: &Heap, name: &str) -> Option<Value> {
        match (heap.names.find(name), self.as_map()) {
            (Some(name), _) => self.get_named(heap, name),
            (None, Some(map)) => map.iter().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value),
            (None, None) => None,
        }
    }

    /// Sets a member whose name is written in Rust. For a name that a script computed, use [`set_key`](Self::set_key).
    pub fn set(self, heap: &mut Heap, name: &str, value: Value) -> Result<()> {
        let name = heap.name(name);
        self.set_named(heap, name, value)
    }

    #[inline]
    pub fn get_key(self, heap: &Heap, key: Str) -> Option<Value> {
        self.as_map().and_then(|map| map.get(key.into())).or_else(|| {
            let is_done = self.is_dictionary() && self.statics(heap).is_none();
            if is_done { None } else { self.get_named(heap, heap.names.find_string(key)?) }
        })
    }

    #[inline]
    pub fn set_key(self, heap: &mut Heap, key: Str, value: Value) -> Result<()> {
        let map = match self.as_map() {
            Some(map) => map,
            None => match self.name_for_key(heap, key) {
                Some(name) => return self.set_named(heap, name, value),
                None => self.become_dictionary(heap)?,
            },
        };
        map.insert(heap, key.into(), value).map(drop)
    }

    /// Whether the struct itself has the member, leaving its statics aside.
    pub fn has_own(self, heap: &Heap, key: Str) -> bool {
        match self.as_map() {
            Some(map) => map.get(key.into()).is_some(),
            None => heap.names.find_string(key).is_some_and(|name| heap.shapes.slot(self.shape(), name).is_some()),
        }
    }

    /// Removes a member, if the struct has it.
    pub fn remove(self, heap: &mut Heap, key: Str) -> Result<()> {
        if let Some(map) = self.as_map() {
            map.remove(heap, key.into());
        } else if self.has_own(heap, key) && self.keeps_slots() {
            let mut members = self.members(heap);
            members.retain(|&(name, _)| name != key);
            self.rebuild(heap, self.statics(heap), members)?;
        } else if self.has_own(heap, key) {
            self.become_dictionary(heap)?.remove(heap, key.into());
        }
        Ok(())
    }

    /// The struct's own members in the order that they were added, without the built-in ones of an instance.
    pub fn members(self, heap: &Heap) -> Vec<(Str, Value)> {
        match self.as_map() {
            Some(map) => map.iter().filter_map(|(key, value)| Some((key.as_string()?, value))).collect(),
            None => (heap.shapes.names(self.shape()).zip(self.cell().values()))
                .skip(self.builtin_slots())
                .map(|(name, value)| (heap.names.string(name), value.get()))
                .collect(),
        }
    }

    pub fn member_count(self) -> usize {
        self.as_map().map_or_else(|| self.cell().len() - self.builtin_slots(), Map::len)
    }

    /// The next struct in the static chain.
    pub fn statics(self, heap: &Heap) -> Option<Struct> {
        heap.shapes.statics(self.shape())
    }

    /// Replaces the static chain. A struct that is used for statics is never collected.
    pub fn set_statics(self, heap: &mut Heap, statics: Option<Struct>) -> Result<()> {
        let mut chain = std::iter::successors(statics, |link| link.statics(heap));
        if statics == Some(self) || self.header_has(IS_STATICS) && chain.any(|link| link == self) {
            return Err(Error::new("a struct cannot be in its own static chain"));
        }
        if statics != self.statics(heap) {
            statics.map_or(Ok(()), |statics| statics.prepare_as_statics(heap))?;
            self.set_shape(heap.shapes.with_statics(self.shape(), statics));
            self.shape_changed(heap);
        }
        Ok(())
    }

    /// Whether it stands for a value of the host's.
    #[inline]
    pub(crate) fn is_object(self, heap: &Heap) -> bool {
        !self.header_has(IS_DICTIONARY | IS_INSTANCE) && heap.shapes.family(self.shape()) == Family::Object
    }

    pub fn is_weak_reference(self) -> bool {
        self.header_has(IS_WEAK)
    }
}

/// What only instances have.
impl Struct {
    #[inline]
    pub fn is_instance(self) -> bool {
        self.header_has(IS_INSTANCE)
    }

    #[inline]
    pub fn instance_id(self) -> Option<Value> {
        self.instance_slot(ID_SLOT)
    }

    #[inline]
    pub fn host_slot(self) -> Option<u32> {
        self.instance_slot(HOST_SLOT).map(|slot| slot.bits() as u32)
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

    /// Whether `with` visits it. The host clears this when it destroys or deactivates an instance.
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
            self.note_moved(heap);
        }
    }

    #[inline]
    pub(crate) fn note_moved(self, heap: &mut Heap) {
        if !self.header_has(HAS_MOVED) {
            self.header_set(HAS_MOVED, true);
            heap.moved.push(self);
        }
    }

    #[inline]
    fn instance_slot(self, slot: usize) -> Option<Value> {
        // SAFETY: an instance always has its built-in slots.
        self.is_instance().then(|| unsafe { self.slot(slot) })
    }
}

/// Members by name and by slot, for the interpreter.
impl Struct {
    #[inline]
    pub(crate) fn shape(self) -> ShapeId {
        ShapeId(self.cell().header.word.get())
    }

    /// # Safety
    /// The struct's shape must have this slot.
    #[inline]
    pub(crate) unsafe fn slot(self, slot: usize) -> Value {
        // SAFETY: a struct has as many values as its shape has members.
        unsafe { self.cell().start.get().add(slot).read() }
    }

    /// Stores a member if an inline cache says where, which may mean adding it.
    ///
    /// # Safety
    /// The cache must be empty, or name a slot of its shape that scripts may write.
    #[inline(always)]
    pub(crate) unsafe fn store_cached(
        self,
        heap: &mut Heap,
        shape: CachedShape,
        slot: CachedSlot,
        value: Value,
    ) -> bool {
        let (cached, slot, slots) = (ShapeId(shape.0), usize::from(slot.0), self.cell());
        // SAFETY: either the struct has the cached shape, or it has the one before and room for the last member.
        unsafe {
            if self.shape() == cached {
                slots.start.get().add(slot).write(value);
            } else if slot == slots.len()
                && heap.shapes.previous(cached) == self.shape()
                && slots.has_room()
                && !self.header_has(IS_STATICS)
            {
                slots.push_within_capacity(value);
                self.set_shape(cached);
            } else {
                return false;
            }
        }
        heap.collector.barrier(value);
        true
    }

    /// Whether a slot is an ordinary one, rather than the position or the id of an instance.
    #[inline]
    pub(crate) fn is_plain_slot(self, slot: u32) -> bool {
        slot as usize >= self.builtin_slots()
    }

    pub(crate) fn get_named(self, heap: &Heap, name: Name) -> Option<Value> {
        let location = match self.as_map() {
            Some(map) => match map.get(heap.names.string(name).into()) {
                Some(value) => return Some(value),
                None => heap.shapes.search_statics(self.shape(), name),
            },
            None => heap.shapes.search(self.shape(), name),
        };
        match location {
            Location::Own(slot) => self.slot_checked(slot),
            Location::Static(slot, holder) => holder.slot_checked(slot),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn slot_count(self) -> usize {
        self.cell().len()
    }

    #[inline]
    pub(crate) fn slot_checked(self, slot: u32) -> Option<Value> {
        self.cell().values().get(slot as usize).map(std::cell::Cell::get)
    }

    pub(crate) fn set_named(self, heap: &mut Heap, name: Name, value: Value) -> Result<()> {
        if let Some(map) = self.as_map() {
            return map.insert(heap, heap.names.string(name).into(), value).map(drop);
        }
        match heap.shapes.locate(self.shape(), name) {
            Location::Own(slot) if self.is_plain_slot(slot) => {
                self.cell().values()[slot as usize].set(value);
                heap.collector.barrier(value);
                Ok(())
            }
            Location::Own(slot) => self.set_builtin_slot(heap, slot as usize, value),
            _ => {
                heap.push_slot(self.cell(), value)?;
                self.set_shape(heap.shapes.successor(self.shape(), name));
                self.shape_changed(heap);
                Ok(())
            }
        }
    }

    fn set_builtin_slot(self, heap: &mut Heap, slot: usize, value: Value) -> Result<()> {
        let name = INSTANCE_SLOTS[slot];
        let Some(&axis) = [Axis::X, Axis::Y].get(slot) else { return Err(Error::read_only(name)) };
        let number =
            value.to_real().map_err(|_| Error::new(format!("`{name}` must be a number, not {}", value.brief())))?;
        self.set_coordinate(heap, axis, number);
        Ok(())
    }

    /// The name to keep a computed key under, or `None` if the struct would be better as a dictionary.
    fn name_for_key(self, heap: &mut Heap, key: Str) -> Option<Name> {
        let name = heap.names.find_string(key);
        if self.keeps_slots() {
            return name.or_else(|| Some(heap.name(&key)));
        }
        let may_branch = self.cell().len() < MOST_COMPUTED_MEMBERS && heap.shapes.count() < MOST_COMPUTED_SHAPES;
        name.filter(|&name| {
            may_branch
                || heap.shapes.slot(self.shape(), name).is_some()
                || heap.shapes.known_successor(self.shape(), name).is_some()
        })
    }

    fn become_dictionary(self, heap: &mut Heap) -> Result<Map> {
        let members = self.members(heap);
        self.set_shape(heap.shapes.empty(Family::Dictionary, self.statics(heap)));
        let map = heap.attach_table(self);
        members.into_iter().try_for_each(|(name, value)| map.insert(heap, name.into(), value).map(drop))?;
        Ok(map)
    }

    /// Lays the struct out in slots afresh.
    fn rebuild(self, heap: &mut Heap, statics: Option<Struct>, members: Vec<(Str, Value)>) -> Result<()> {
        Map(self.0).release();
        let family = if self.is_instance() { Family::Instance } else { Family::Plain };
        let mut shape = heap.shapes.empty(family, statics);
        for text in &INSTANCE_SLOTS[..self.builtin_slots()] {
            let name = heap.name(text);
            shape = heap.shapes.successor(shape, name);
        }
        self.cell().length.set(self.builtin_slots() as u32);
        self.set_shape(shape);
        self.shape_changed(heap);
        members.into_iter().try_for_each(|(name, value)| self.set(heap, &name, value))
    }

    fn prepare_as_statics(self, heap: &mut Heap) -> Result<()> {
        if !self.header_has(IS_PERMANENT) {
            heap.make_permanent(self.into());
        }
        self.header_set(IS_PERMANENT | IS_STATICS, true);
        if self.is_dictionary() { self.rebuild(heap, self.statics(heap), self.members(heap)) } else { Ok(()) }
    }

    fn shape_changed(self, heap: &mut Heap) {
        if self.header_has(IS_STATICS) {
            heap.shapes.statics_changed();
        }
    }

    /// Empties a dead struct, and frees its buffer or its table.
    pub(super) fn release(self) {
        Map(self.0).release();
        self.cell().release();
        self.cell().header.flags.set(0);
        self.set_shape(ShapeId::EMPTY);
    }

    #[inline]
    pub(super) fn as_map(self) -> Option<Map> {
        self.is_dictionary().then_some(Map(self.0))
    }

    #[inline]
    pub(crate) fn is_dictionary(self) -> bool {
        self.header_has(IS_DICTIONARY)
    }

    fn keeps_slots(self) -> bool {
        self.header_has(IS_INSTANCE | IS_PERMANENT | IS_WEAK)
    }

    #[inline]
    fn builtin_slots(self) -> usize {
        if self.is_instance() { INSTANCE_SLOTS.len() } else { 0 }
    }

    #[inline]
    fn set_shape(self, shape: ShapeId) {
        self.cell().header.word.set(shape.0);
    }

    #[inline]
    fn header_has(self, flags: u8) -> bool {
        self.cell().header.has(flags)
    }

    #[inline]
    fn header_set(self, flags: u8, on: bool) {
        self.cell().header.set(flags, on);
    }
}

impl fmt::Debug for Struct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Struct({} members)", self.member_count())
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use gimlet_jit::layout::cell;
    assert!(IS_INSTANCE == cell::IS_INSTANCE && HAS_MOVED == cell::HAS_MOVED && IS_STATICS == cell::IS_STATICS);
    assert!(INSTANCE_SLOTS.len() == cell::INSTANCE_SLOTS);
};

//! Structs.
//!
//! A struct keeps its members in slots that its shape describes, until it is used as a dictionary: it loses a member, or
//! gains one under a computed key that no code names. The global struct, static structs and instances always keep
//! their slots.

use std::fmt;

use gimlet_bytecode::{CachedShape, CachedSlot, Name};

use super::cell::{Kind, cell_pointer};
use super::instance::INSTANCE_SLOTS;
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
pub(super) const IS_INSTANCE: u8 = 4;
/// The struct is the global one or is used for statics. It is never collected, and never becomes a dictionary.
const IS_PERMANENT: u8 = 8;
/// The instance is in the list of those that have moved.
pub(super) const HAS_MOVED: u8 = 16;
pub(super) const IS_INACTIVE: u8 = 32;
/// The first member is `ref`, and does not keep its value alive. The flag goes when that member does.
pub(super) const IS_WEAK: u8 = 64;
/// Some shape has this struct for its statics.
const IS_STATICS: u8 = 128;

const WEAK_MEMBER: &str = "ref";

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
        let holder = self.struct_of(&[(WEAK_MEMBER, Value::UNDEFINED)])?;
        holder.header_set(IS_WEAK, true);
        holder.cell().values()[0].set(target);
        self.collector.note_weak(holder);
        Ok(holder)
    }

    /// Makes a struct that stands for a value of the host's. `methods` has been prepared to be statics.
    pub(crate) fn new_object(&mut self, methods: Struct) -> Struct {
        let shape = self.shapes.empty(Family::Object, Some(methods));
        let made = self.unpinned_struct(shape, 0);
        self.pin(made)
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
}

/// Members by their text. These see the struct's own members and its statics, but not the built-in variables of an
/// instance: [`Vm::member`](crate::Vm::member) sees those too.
impl Struct {
    pub fn get(self, heap: &Heap, name: &str) -> Option<Value> {
        match (heap.names.find(name), self.as_map()) {
            (Some(name), _) => self.get_named(heap, name),
            (None, Some(map)) => map.get_text(name),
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

    /// The answer to `self[$ key]`, if a table or the recent look-ups have it. The inner `None` is a missing member.
    #[inline(always)]
    pub(crate) fn get_key_quickly(self, heap: &mut Heap, key: Str) -> Option<Option<Value>> {
        if let Some(map) = self.as_map() {
            return Some(map.get(key.into())).filter(|found| found.is_some() || self.statics(heap).is_none());
        }
        match heap.shapes.locate(self.shape(), key.remembered_name()?) {
            Location::Own(slot) => Some(self.slot_checked(slot)),
            Location::Static(slot, statics) => Some(statics.slot_checked(slot)),
            Location::Absent if !self.is_object(heap) => Some(None),
            _ => None,
        }
    }

    /// Does `self[$ key] = value` if this is a dictionary that has the key, and says whether it did.
    #[cfg(feature = "jit")]
    #[inline(always)]
    pub(crate) fn replace_in_dictionary(self, heap: &mut Heap, key: Value, value: Value) -> bool {
        self.as_map().is_some_and(|map| map.replace(heap, key, value))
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

    /// Removes a member, if the struct has it. A weak reference that loses `ref` becomes an ordinary struct.
    pub fn remove(self, heap: &mut Heap, key: Str) -> Result<()> {
        if let Some(map) = self.as_map() {
            map.remove(heap, key.into());
        } else if self.has_own(heap, key) && self.keeps_slots() {
            if key.as_str() == WEAK_MEMBER {
                self.header_set(IS_WEAK, false);
            }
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
    pub(super) fn header_has(self, flags: u8) -> bool {
        self.cell().header.has(flags)
    }

    #[inline]
    pub(super) fn header_set(self, flags: u8, on: bool) {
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

//! Shapes: which member is in which slot.
//!
//! Structs that gained the same members in the same order, and have the same static struct, share a shape. An
//! instruction remembers the last shape that it saw. Behind that is one table of recent look-ups, which serves
//! instructions that see several shapes, and finds statics and the built-in variables of instances.

use gimlet_bytecode::{Name, VariableId};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Struct;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub(crate) struct ShapeId(pub(crate) u32);

impl ShapeId {
    /// What an empty inline cache holds. No struct has it.
    pub(crate) const NONE: Self = Self(0);
    /// No members and no static struct.
    pub(crate) const EMPTY: Self = Self(1);
}

/// Where a shape's structs have a member. Native code reads `Own`, `Static` and `Absent`.
#[derive(Clone, Copy)]
#[repr(u32)]
pub(crate) enum Location {
    Own(u32),
    Static(u32, Struct),
    Builtin(VariableId),
    Absent,
    /// The struct is a dictionary, so its shape does not say.
    Unknown,
}

/// How a family of shapes keeps its members.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Plain,
    Instance,
    Dictionary,
    /// It stands for a value of the host's, which has its fields.
    Object,
}

#[derive(Clone, Copy)]
struct Shape {
    /// The shape that this one adds a member to.
    previous: ShapeId,
    /// The members are the first `length` of this table, which is shared along a line of shapes.
    table: u32,
    length: u32,
    family: Family,
    statics: Option<Struct>,
}

const RECENT: usize = 4096;
/// Spreads the names of one shape away from those of the next.
const SHAPE_FACTOR: u32 = 613;

#[derive(Clone, Copy)]
#[repr(C)]
struct Recent {
    key: u64,
    location: Location,
}

const NOT_RECENT: Recent = Recent { key: 0, location: Location::Unknown };

pub(crate) struct Shapes {
    shapes: Vec<Shape>,
    tables: Vec<IndexSet<Name, FxBuildHasher>>,
    empty: FxHashMap<(Family, Option<Struct>), ShapeId>,
    successors: FxHashMap<(ShapeId, Name), ShapeId>,
    relinked: FxHashMap<(ShapeId, Option<Struct>), ShapeId>,
    recent: Box<[Recent; RECENT]>,
    /// The entries of `recent` that a change to a static struct would outdate.
    recent_through_statics: Vec<u16>,
    pub(crate) instance_variables: FxHashMap<Name, VariableId>,
    pub(super) new_instance: ShapeId,
}

impl Shapes {
    pub(super) fn new() -> Self {
        let none = Shape { previous: ShapeId::NONE, table: 0, length: 0, family: Family::Plain, statics: None };
        let mut shapes = Self {
            shapes: vec![none],
            tables: vec![IndexSet::default()],
            empty: FxHashMap::default(),
            successors: FxHashMap::default(),
            relinked: FxHashMap::default(),
            recent: Box::new([NOT_RECENT; RECENT]),
            recent_through_statics: Vec::new(),
            instance_variables: FxHashMap::default(),
            new_instance: ShapeId::NONE,
        };
        shapes.empty(Family::Plain, None);
        shapes
    }

    /// About how many bytes they take, with their names.
    pub(super) fn footprint(&self) -> usize {
        const SHAPE: usize = 128;
        const TABLE_ENTRY: usize = 32;
        self.shapes.len() * SHAPE + self.tables.iter().map(|table| table.len() * TABLE_ENTRY).sum::<usize>()
    }

    pub(super) fn count(&self) -> usize {
        self.shapes.len()
    }

    /// The shape with no members. The caller has made `statics` permanent.
    pub(super) fn empty(&mut self, family: Family, statics: Option<Struct>) -> ShapeId {
        *self.empty.entry((family, statics)).or_insert_with(|| {
            self.tables.push(IndexSet::default());
            let table = self.tables.len() as u32 - 1;
            self.shapes.push(Shape { previous: ShapeId::NONE, table, length: 0, family, statics });
            ShapeId(self.shapes.len() as u32 - 1)
        })
    }

    #[cfg(feature = "jit")]
    pub(crate) fn is_of_instance(&self, shape: ShapeId) -> bool {
        self.family(shape) == Family::Instance
    }

    pub(super) fn known_successor(&self, shape: ShapeId, name: Name) -> Option<ShapeId> {
        self.successors.get(&(shape, name)).copied()
    }

    /// The shape with one more member.
    pub(super) fn successor(&mut self, previous: ShapeId, name: Name) -> ShapeId {
        if let Some(known) = self.known_successor(previous, name) {
            return known;
        }
        let mut shape = *self.get(previous);
        if self.tables[shape.table as usize].len() > shape.length as usize {
            self.tables.push(self.names(previous).collect());
            shape.table = self.tables.len() as u32 - 1;
        }
        self.tables[shape.table as usize].insert(name);
        self.shapes.push(Shape { previous, length: shape.length + 1, ..shape });
        let id = ShapeId(self.shapes.len() as u32 - 1);
        self.successors.insert((previous, name), id);
        id
    }

    /// The shape with the same members in the same slots, and other statics. The caller has made them permanent.
    pub(super) fn with_statics(&mut self, shape: ShapeId, statics: Option<Struct>) -> ShapeId {
        if let Some(&known) = self.relinked.get(&(shape, statics)) {
            return known;
        }
        let names: Vec<_> = self.names(shape).collect();
        let empty = self.empty(self.get(shape).family, statics);
        let relinked = names.into_iter().fold(empty, |shape, name| self.successor(shape, name));
        self.relinked.insert((shape, statics), relinked);
        relinked
    }

    /// The same, if a struct has already gone from the one to the other.
    #[cfg(feature = "jit")]
    pub(crate) fn known_with_statics(&self, shape: ShapeId, statics: Struct) -> Option<ShapeId> {
        self.relinked.get(&(shape, Some(statics))).copied()
    }

    /// # Safety
    /// The shape must be one of this table's, as all in inline caches are.
    #[inline]
    pub(super) unsafe fn previous(&self, shape: ShapeId) -> ShapeId {
        // SAFETY: the caller vouches for the index.
        unsafe { self.shapes.get_unchecked(shape.0 as usize).previous }
    }

    /// The shape before a cached one, if the cached slot is the member that it added.
    #[cfg(feature = "jit")]
    pub(crate) fn before_last(
        &self,
        shape: gimlet_bytecode::CachedShape,
        slot: gimlet_bytecode::CachedSlot,
    ) -> Option<u32> {
        let shape = self.get(ShapeId(shape.0));
        (shape.length == u32::from(slot.0) + 1).then_some(shape.previous.0)
    }

    /// What an inline cache would hold for a member, if it may hold anything.
    #[cfg(feature = "jit")]
    pub(crate) fn cacheable_slot(&self, shape: ShapeId, name: Name, for_writing: bool) -> Option<u16> {
        let is_builtin = self.family(shape) == Family::Instance && self.slot(self.new_instance, name).is_some();
        let is_guarded = is_builtin || self.family(shape) == Family::Object;
        self.slot(shape, name).filter(|_| !(for_writing && is_guarded))?.try_into().ok()
    }

    /// The built-in variable that a name means on every instance. Those that are slots do not count.
    #[cfg(feature = "jit")]
    pub(crate) fn instance_variable(&self, name: Name) -> Option<VariableId> {
        if let Location::Builtin(variable) = self.search(self.new_instance, name) { Some(variable) } else { None }
    }

    #[cfg(feature = "jit")]
    pub(crate) fn recent_address(&self) -> usize {
        self.recent.as_ptr() as usize
    }

    pub(super) fn names(&self, shape: ShapeId) -> impl Iterator<Item = Name> {
        let shape = self.get(shape);
        self.tables[shape.table as usize].iter().copied().take(shape.length as usize)
    }

    pub(crate) fn statics(&self, shape: ShapeId) -> Option<Struct> {
        self.get(shape).statics
    }

    pub(super) fn family(&self, shape: ShapeId) -> Family {
        self.get(shape).family
    }

    pub(super) fn slot(&self, shape: ShapeId, name: Name) -> Option<u32> {
        let shape = self.get(shape);
        self.tables[shape.table as usize]
            .get_index_of(&name)
            .map(|slot| slot as u32)
            .filter(|&slot| slot < shape.length)
    }

    #[inline]
    pub(crate) fn locate(&mut self, shape: ShapeId, name: Name) -> Location {
        let key = u64::from(shape.0) << 32 | u64::from(name.0);
        let index = (shape.0.wrapping_mul(SHAPE_FACTOR).wrapping_add(name.0)) as usize % RECENT;
        if self.recent[index].key != key {
            self.remember(index, key, shape, name);
        }
        self.recent[index].location
    }

    #[cold]
    #[inline(never)]
    fn remember(&mut self, index: usize, key: u64, shape: ShapeId, name: Name) {
        let location = self.search(shape, name);
        if self.statics(shape).is_some() && matches!(location, Location::Static(..) | Location::Absent) {
            if self.recent_through_statics.len() >= RECENT {
                self.statics_changed();
            }
            self.recent_through_statics.push(index as u16);
        }
        // Native code writes to any own member that it finds here, which would pass a checked struct's rules by. It takes
        // an absent one for missing, though the host may have a field of that name.
        let is_checked =
            self.family(shape) == Family::Object && matches!(location, Location::Own(_) | Location::Absent);
        self.recent[index] = Recent { key: if is_checked { NOT_RECENT.key } else { key }, location };
    }

    pub(crate) fn search(&self, shape: ShapeId, name: Name) -> Location {
        if let Some(slot) = self.slot(shape, name) {
            return Location::Own(slot);
        }
        match (self.get(shape).family, self.instance_variables.get(&name)) {
            (Family::Dictionary, _) => Location::Unknown,
            (Family::Instance, Some(&variable)) => Location::Builtin(variable),
            _ => self.search_statics(shape, name),
        }
    }

    pub(super) fn search_statics(&self, shape: ShapeId, name: Name) -> Location {
        std::iter::successors(self.statics(shape), |holder| self.statics(holder.shape()))
            .find_map(|holder| self.slot(holder.shape(), name).map(|slot| Location::Static(slot, holder)))
            .unwrap_or(Location::Absent)
    }

    /// Forgets whatever was looked up through a static struct, because one has changed its shape.
    pub(super) fn statics_changed(&mut self) {
        for index in self.recent_through_statics.drain(..) {
            self.recent[usize::from(index)] = NOT_RECENT;
        }
    }

    fn get(&self, shape: ShapeId) -> &Shape {
        &self.shapes[shape.0 as usize]
    }
}

#[cfg(feature = "jit")]
const _: () = {
    use std::mem::offset_of;

    use gimlet_jit::layout::{EMPTY_SHAPE, recent};
    assert!(RECENT == recent::COUNT && SHAPE_FACTOR == recent::SHAPE_FACTOR && size_of::<Recent>() == recent::SIZE);
    assert!(offset_of!(Recent, key) == recent::KEY as usize && offset_of!(Recent, location) == recent::KIND as usize);
    assert!(ShapeId::EMPTY.0 == EMPTY_SHAPE);
};

//! Every instance in the game, and the lists that keep an idle one from costing any time.
//!
//! An instance lives in a [`Slot`]. What loops and collision tests read is packed in a dense `Core`, and the rest of its
//! built-in variables are an [`Instance`]. Nothing loops over all of them in a frame: events walk the rosters of the objects
//! that have them, and motion and animation walk lists of those that are doing so.

mod activity;
mod by_layer;
mod culling;
mod ids;
mod indexes;
mod instance;
mod look_ahead;
mod motion;
mod pose;
mod ranks;
mod remains;
mod roster;
mod shapes;
mod snapshots;

use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use gimlet_collision::Rect;
use gimlet_project::{AssetId, ObjectId};
use gimlet_vm::HandleKind;
use gimlet_vm::{Error, Heap, HolderCache, Result, Struct, Value};

pub(crate) use self::activity::Activity;
use self::by_layer::LayerLists;
pub use self::ids::InstanceId;
use self::ids::SlotsById;
use self::indexes::Indexes;
pub(crate) use self::indexes::{Candidate, IndexId, InstanceIndex};
pub use self::instance::{Instance, LayerOrDepth, Look, point, position};
pub use self::motion::Motion;
use self::roster::Roster;
pub use self::roster::Ticket;
use self::snapshots::Snapshots;
use crate::objects::{Family, Hierarchy};

/// More than this at once means that a game is making them without end.
const MOST_INSTANCES: usize = 2_000_000;

/// Where an instance is kept. It passes to another only between frames, so it can be held while a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u32);

impl Slot {
    /// The one that a snapshot has under this key.
    #[inline]
    pub(crate) fn of_key(key: u32) -> Self {
        Self(key)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Active,
    /// Deactivated: only its id finds it.
    Inactive,
    /// Waiting in a persistent room that the game has left.
    Stored,
    /// Destroyed. It keeps its slot until the end of the frame.
    Gone,
}

/// What loops and collision tests read of an instance, in one line of the cache.
#[derive(Debug)]
#[repr(align(64))]
struct Core {
    /// The bounding box, relative to the position. Empty with no mask.
    extent: Rect,
    /// A copy of the struct's, as of the last time that moves were noted.
    position: Cell<[f32; 2]>,
    /// Where it began the frame `moved_in`. In any later frame it has not moved, and began where it is.
    previous: Cell<[f32; 2]>,
    moved_in: Cell<u32>,
    variables: Struct,
    serial: u32,
    object: ObjectId,
    state: State,
    /// How far its sprite can reach from its position.
    picture_radius: f32,
    has_mask: bool,
    /// Whether the mask is solid throughout the bounding box.
    is_filled: bool,
    /// Whether it is also so large that it holds the centre of a pixel wherever it is.
    is_block: bool,
    /// A copy of `solid`, as of the last time that shapes were brought up to date.
    is_solid: bool,
    /// Whether it was left out of the Draw event, when it was last active for one.
    is_culled: bool,
    /// A bit for each activity whose list has this slot.
    activities: u8,
}

const _: () = assert!(size_of::<Core>() == 64);

#[derive(Debug)]
pub struct Instances {
    cores: Vec<Core>,
    records: Vec<Instance>,
    ids: SlotsById,
    /// The VM's cache of what ids and objects stand for, once there has been an instance for it to hold.
    holders: Option<HolderCache>,
    /// By slot. It is a copy of each record's, which takes far less of the cache.
    id_of_slot: Vec<InstanceId>,
    /// By slot, and for the same reason: `sprite_width` and `sprite_height`, as of when shapes were brought up to date.
    sprite_sizes: Vec<[f32; 2]>,
    hierarchy: Hierarchy,
    /// By family number.
    families: Vec<Roster>,
    /// By object, without descendants.
    objects: Vec<Roster>,
    activities: [Vec<Slot>; Activity::COUNT],
    indexes: Indexes,
    snapshots: Snapshots,
    by_layer: Option<LayerLists>,
    /// The revision of the sprites that masks were last read from.
    sprite_revision: u64,
    has_culled_changed: Cell<bool>,
    /// Whether the event that is going round has read or written any of the `records`.
    has_used_records: Cell<bool>,
    /// Counts frames, for `Core::previous`.
    frame: u32,
    gone: Vec<Slot>,
    free: Vec<Slot>,
    next_id: InstanceId,
    next_serial: u32,
    last_stacking: i64,
}

impl Instances {
    /// About how many bytes they take, apart from their variables. Lists and indexes take as much again as the records.
    pub(crate) fn footprint(&self) -> usize {
        (self.records.len() - self.free.len()) * 2 * size_of::<Instance>()
    }

    /// Ids below `first_free_id` belong to the instances that are placed in rooms.
    pub(crate) fn new(hierarchy: Hierarchy, first_free_id: InstanceId) -> Self {
        Self {
            cores: Vec::new(),
            records: Vec::new(),
            ids: SlotsById::default(),
            holders: None,
            id_of_slot: Vec::new(),
            sprite_sizes: Vec::new(),
            families: vec![Roster::default(); hierarchy.len() + 1],
            objects: vec![Roster::default(); hierarchy.len()],
            activities: Default::default(),
            indexes: Indexes::new(hierarchy.len()),
            snapshots: Snapshots::default(),
            by_layer: None,
            sprite_revision: 0,
            has_culled_changed: Cell::new(false),
            has_used_records: Cell::new(false),
            frame: 0,
            hierarchy,
            gone: Vec::new(),
            free: Vec::new(),
            next_id: first_free_id,
            next_serial: 0,
            last_stacking: 0,
        }
    }

    #[inline]
    pub fn hierarchy(&self) -> &Hierarchy {
        &self.hierarchy
    }

    /// The instance with this id, in whatever state.
    #[inline]
    pub fn with_id(&self, id: InstanceId) -> Option<Slot> {
        self.ids.get(id)
    }

    /// The instance whose variables these are, in whatever state.
    #[inline]
    pub fn owning(&self, variables: Struct) -> Option<Slot> {
        let slot = variables.host_slot()?;
        (slot < self.cores.len() as u64).then_some(Slot(slot as u32))
    }

    #[inline]
    pub fn variables(&self, slot: Slot) -> Struct {
        self.cores[slot.index()].variables
    }

    /// The value of its `id`.
    #[inline]
    pub fn handle(&self, slot: Slot) -> Value {
        HandleKind::Instance.handle(self.id_of_slot[slot.index()].0).into()
    }

    #[inline]
    pub fn object(&self, slot: Slot) -> ObjectId {
        self.cores[slot.index()].object
    }

    #[inline]
    pub fn state(&self, slot: Slot) -> State {
        self.cores[slot.index()].state
    }

    #[inline]
    pub fn position(&self, slot: Slot) -> [f32; 2] {
        self.variables(slot).position()
    }

    #[inline]
    pub fn ticket(&self, slot: Slot) -> Ticket {
        Ticket { serial: self.cores[slot.index()].serial, slot }
    }

    #[inline]
    pub fn is_active(&self, ticket: Ticket) -> bool {
        ticket.is_active(&self.cores)
    }

    /// How many are active.
    #[inline]
    pub fn count(&self, family: Family) -> usize {
        self.families[family.number()].active_count()
    }

    /// The active ones, oldest first.
    #[inline]
    pub fn active(&self, family: Family) -> impl Iterator<Item = Ticket> {
        self.families[family.number()].active(&self.cores)
    }

    /// Those in the room, active or not, oldest first.
    pub fn present(&self, family: Family) -> impl Iterator<Item = Ticket> {
        self.families[family.number()].tickets().iter().copied().filter(|ticket| ticket.is_valid(&self.cores))
    }

    pub fn nth_active(&mut self, family: Family, n: usize) -> Option<Slot> {
        self.families[family.number()].nth_active(n, &self.cores).map(Ticket::slot)
    }

    /// The tickets of an object's own instances, some of which may be void or inactive.
    #[inline]
    pub(crate) fn tickets_of(&self, object: ObjectId) -> &[Ticket] {
        self.objects[object.index()].tickets()
    }

    /// The same, to keep while scripts run.
    #[inline]
    pub(crate) fn shared_tickets_of(&self, object: ObjectId) -> Rc<Vec<Ticket>> {
        self.objects[object.index()].shared_tickets()
    }

    /// Every instance that arrives from now on has at least this serial.
    pub(crate) fn next_serial(&self) -> u32 {
        self.next_serial
    }

    /// No instance has had this id, or a higher one.
    pub fn free_id(&self) -> InstanceId {
        self.next_id
    }

    /// Every instance, in whatever state but gone.
    pub(crate) fn existing(&self) -> Vec<Slot> {
        (0..self.cores.len() as u32).map(Slot).filter(|&slot| self.state(slot) != State::Gone).collect()
    }

    /// Sorts the instances into the families of a new hierarchy, which has at least the objects of the old one.
    pub(crate) fn reload(&mut self, hierarchy: Hierarchy, free_id: InstanceId) {
        let mut families = vec![Roster::default(); hierarchy.len() + 1];
        for ticket in self.present(Family::All) {
            for family in hierarchy.families(self.object(ticket.slot)) {
                families[family.number()].join(ticket, self.is_active(ticket));
            }
        }
        self.holders.iter().for_each(HolderCache::clear);
        self.objects.resize(hierarchy.len(), Roster::default());
        (self.families, self.indexes) = (families, Indexes::new(hierarchy.len()));
        (self.hierarchy, self.next_id) = (hierarchy, self.next_id.max(free_id));
    }

    pub fn new_id(&mut self) -> Result<InstanceId> {
        let next =
            self.next_id.0.checked_add(1).ok_or_else(|| Error::fatal("this game has used up every instance id"))?;
        Ok(std::mem::replace(&mut self.next_id, InstanceId(next)))
    }

    /// Keeps new instances from getting this id, or a lower one.
    pub(crate) fn reserve_id(&mut self, id: InstanceId) {
        self.next_id = self.next_id.max(InstanceId(id.0.saturating_add(1)));
    }

    /// Gives an instance the place in the order of drawing that it had when it was saved.
    pub(crate) fn restore_stacking(&mut self, slot: Slot, stacking: i64) {
        self[slot].stacking = stacking;
        self.last_stacking = self.last_stacking.min(stacking.max(i64::MIN / 2));
    }

    /// Adds an active instance at its starting position, with room for some variables of its own. It runs no event.
    pub(crate) fn add(&mut self, heap: &mut Heap, object: ObjectId, record: Instance, capacity: usize) -> Result<Slot> {
        let (slot, id) = (self.vacant_slot()?, record.id);
        let variables = heap.new_instance(HandleKind::Instance.handle(id.0).into(), slot.0, record.start, capacity);
        self.occupy(heap, slot, variables, object, record);
        self.ids.insert(id, slot);
        self.holders.get_or_insert_with(|| heap.holders.clone());
        self.set_layer_or_depth(slot, self[slot].place);
        self.set_state(slot, State::Active);
        Ok(slot)
    }

    fn vacant_slot(&mut self) -> Result<Slot> {
        let slot = self.free.pop().unwrap_or(Slot(self.cores.len() as u32));
        if slot.index() >= MOST_INSTANCES {
            return Err(Error::fatal(format!("there are {MOST_INSTANCES} instances, which is the limit"))
                .help("look for a loop or an event that creates instances without end"));
        }
        Ok(slot)
    }

    /// Fills a vacant slot with an instance that is not in the room.
    fn occupy(&mut self, heap: &mut Heap, slot: Slot, variables: Struct, object: ObjectId, mut record: Instance) {
        record.root = heap.root(variables.into());
        let (extent, position, state) = (Rect::default(), variables.position(), State::Gone);
        let core = Core {
            extent,
            position: position.into(),
            previous: position.into(),
            moved_in: self.frame.into(),
            variables,
            serial: 0,
            object,
            state,
            picture_radius: 0.0,
            has_mask: false,
            is_filled: true,
            is_block: false,
            is_solid: false,
            is_culled: false,
            activities: 0,
        };
        if let Some(old) = self.cores.get_mut(slot.index()) {
            *old = Core { activities: old.activities, ..core };
            self.id_of_slot[slot.index()] = record.id;
            self.records[slot.index()] = record;
        } else {
            self.cores.push(core);
            self.id_of_slot.push(record.id);
            self.sprite_sizes.push([0.0; 2]);
            self.records.push(record);
        }
    }

    /// Activates or deactivates an instance that is in the room.
    pub fn set_active(&mut self, slot: Slot, active: bool) {
        if matches!(self.state(slot), State::Active | State::Inactive) {
            self.set_state(slot, if active { State::Active } else { State::Inactive });
        }
    }

    /// Has `with` pass over an instance, even if it is active, or ends that.
    pub(crate) fn hide_from_with(&self, slot: Slot, is_hidden: bool) {
        self.variables(slot).set_active(!is_hidden && self.state(slot) == State::Active);
        if is_hidden {
            self.forget_as_holder(slot);
        }
    }

    /// Has the VM forget which instance this one's id and objects stand for.
    fn forget_as_holder(&self, slot: Slot) {
        if let Some(holders) = &self.holders {
            holders.forget(HandleKind::Instance.handle(self[slot].id.0));
            let lineage = self.hierarchy.lineage(self.object(slot));
            lineage.for_each(|object| holders.forget(HandleKind::Object.handle(object.0 as i32)));
        }
    }

    /// Takes an instance out of the game, with no event.
    pub(crate) fn remove(&mut self, slot: Slot) {
        if self.state(slot) != State::Gone {
            self.set_state(slot, State::Gone);
            self.gone.push(slot);
        }
    }

    /// Changes an instance's object. It goes to the end of the lists, as a new instance would.
    pub(crate) fn set_object(&mut self, slot: Slot, object: ObjectId) {
        let state = self.state(slot);
        self.set_state(slot, State::Gone);
        self.cores[slot.index()].object = object;
        self.set_state(slot, state);
    }

    /// Keeps the rosters, their counts and the indexes in step with a change of state.
    pub(crate) fn set_state(&mut self, slot: Slot, new: State) {
        if new != State::Active {
            self.settle_animation(slot);
        }
        let core = &mut self.cores[slot.index()];
        let (old, object) = (std::mem::replace(&mut core.state, new), core.object);
        if old == new {
            return;
        }
        core.variables.set_active(new == State::Active);
        let [was_present, is_present] = [old, new].map(|state| matches!(state, State::Active | State::Inactive));
        if is_present && !was_present {
            core.serial = self.next_serial;
            self.next_serial = self.next_serial.wrapping_add(1);
        }
        let (ticket, cores) = (self.ticket(slot), &self.cores);
        let [was_active, is_active] = [old, new].map(|state| state == State::Active);
        let update = |roster: &mut Roster| {
            if is_present && !was_present {
                roster.join(ticket, is_active);
            } else if is_active != was_active {
                roster.note_activity(ticket, is_active);
            }
            if was_present && !is_present {
                roster.note_departure(cores);
            }
        };
        update(&mut self.objects[object.index()]);
        self.hierarchy.families(object).for_each(|family| update(&mut self.families[family.number()]));
        self.forget_as_holder(slot);
        self.indexes.note_change(slot, &self.cores[slot.index()]);
        if new == State::Active {
            self.add_to_lists(slot);
        }
    }

    /// Moves an instance to a layer or a depth, under whatever is there already.
    #[inline]
    pub fn set_layer_or_depth(&mut self, slot: Slot, place: LayerOrDepth) {
        self.last_stacking -= 1;
        (self[slot].place, self[slot].stacking) = (place, self.last_stacking);
        if let LayerOrDepth::Layer(layer) = place {
            self.note_arrival_on_layer(slot, layer);
        }
    }
}

impl Drop for Instances {
    fn drop(&mut self) {
        self.holders.iter().for_each(HolderCache::clear);
    }
}

impl Index<Slot> for Instances {
    type Output = Instance;

    #[inline]
    fn index(&self, slot: Slot) -> &Instance {
        self.has_used_records.set(true);
        &self.records[slot.index()]
    }
}

impl IndexMut<Slot> for Instances {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Instance {
        self.has_used_records.set(true);
        &mut self.records[slot.index()]
    }
}

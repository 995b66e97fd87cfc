//! Instances as bodies, and the indexes that find them by place.
//!
//! A family gets an index when it is first searched, so instances that nobody looks for are never indexed. A change only
//! puts the instance on a list, and the index catches up at its next search.

use std::ops::ControlFlow;
use std::rc::Rc;

use gimlet_collision::{Body, Point, Pose, Rect, Rules, SpatialIndex};
use gimlet_graphics::Sprites;
use gimlet_project::{AssetId, ObjectId};
use smallvec::SmallVec;

use super::{Activity, Instances, Look, Slot, State, point};
use crate::objects::Family;

#[derive(Debug)]
pub(super) struct Indexes {
    all: Vec<FamilyIndex>,
    /// For each family number, its place in `all`.
    of_family: Vec<Option<u32>>,
    /// For each object, the places in `all` of the indexes that hold its instances.
    watching: Vec<SmallVec<[u32; 4]>>,
    /// The revision of the sprites that masks were last read from.
    sprite_revision: u64,
}

#[derive(Debug, Default)]
struct FamilyIndex {
    boxes: SpatialIndex,
    stale: Vec<Slot>,
    is_stale: Vec<bool>,
}

impl Indexes {
    pub fn new(objects: usize) -> Self {
        Self {
            all: Vec::new(),
            of_family: vec![None; objects + 1],
            watching: vec![SmallVec::new(); objects],
            sprite_revision: 0,
        }
    }

    #[inline]
    pub fn note_change(&mut self, slot: Slot, object: ObjectId) {
        for &index in &self.watching[object.index()] {
            self.all[index as usize].note_change(slot);
        }
    }
}

impl FamilyIndex {
    #[inline]
    fn note_change(&mut self, slot: Slot) {
        if self.is_stale.len() <= slot.index() {
            self.is_stale.resize(slot.index() + 1, false);
        }
        if !std::mem::replace(&mut self.is_stale[slot.index()], true) {
            self.stale.push(slot);
        }
    }
}

impl Instances {
    /// Works out the bounding boxes of the instances whose look, or whose sprite itself, has changed.
    #[inline]
    pub(crate) fn update_shapes(&mut self, sprites: &Sprites) {
        if self.indexes.sprite_revision != sprites.revision()
            || !self.activities[Activity::Reshaped as usize].is_empty()
        {
            self.reshape(sprites);
        }
    }

    fn reshape(&mut self, sprites: &Sprites) {
        if std::mem::replace(&mut self.indexes.sprite_revision, sprites.revision()) != sprites.revision() {
            for ticket in self.present(Family::All).collect::<Vec<_>>() {
                self.wake(ticket.slot);
            }
        }
        self.sift(Activity::Reshaped, |instances, slot| {
            let (core, record) = (&mut instances.cores[slot.index()], &mut instances.records[slot.index()]);
            let sprite = record.look.outline().0.and_then(|sprite| sprites.get(sprite).ok());
            record.mask = sprite.map(|sprite| (Rc::clone(sprite.mask()), sprite.origin));
            (core.extent, core.is_filled) = record.mask.as_ref().map_or((Rect::default(), true), |(mask, origin)| {
                let pose = pose(&record.look, *origin);
                (pose.extent(mask), pose.fills_bounds(mask))
            });
            instances.indexes.note_change(slot, core.object);
            false
        });
    }

    pub(crate) fn has_mask(&self, slot: Slot) -> bool {
        self[slot].mask.is_some()
    }

    /// Its position as of the last time that moves were noted.
    #[inline]
    pub(crate) fn noted_position(&self, slot: Slot) -> [f32; 2] {
        self.cores[slot.index()].position
    }

    #[inline]
    pub(crate) fn bounds(&self, slot: Slot, rules: Rules) -> Rect {
        self.bounds_at(slot, self.noted_position(slot), rules)
    }

    #[inline]
    pub(crate) fn bounds_at(&self, slot: Slot, [x, y]: [f32; 2], rules: Rules) -> Rect {
        rules.place(self.cores[slot.index()].extent, x, y)
    }

    /// The body that an instance would have at a position.
    #[inline(always)]
    pub(crate) fn body_at(&self, slot: Slot, position: [f32; 2], rules: Rules) -> Body<'_> {
        let core = &self.cores[slot.index()];
        let shaped = if core.is_filled { None } else { self.shaped_body_at(slot, position, rules) };
        shaped.unwrap_or_else(|| Body::filled(rules.place(core.extent, position[0], position[1])))
    }

    fn shaped_body_at(&self, slot: Slot, position: [f32; 2], rules: Rules) -> Option<Body<'_>> {
        let (look, (mask, origin)) = (&self[slot].look, self[slot].mask.as_ref()?);
        Some(Body::new(mask, look.image_index as usize, &pose(look, *origin), point(position), rules))
    }

    /// Brings a family's index up to date for [`search`](Self::search).
    #[inline]
    pub(crate) fn prepare_index(&mut self, family: Family, rules: Rules) {
        match self.indexes.of_family[family.number()] {
            Some(index) if self.indexes.all[index as usize].stale.is_empty() => {}
            known => self.refresh_index(family, known, rules),
        }
    }

    /// Visits the active members of a prepared family whose bounding boxes intersect `area`.
    #[inline(always)]
    pub(crate) fn search<B>(
        &self,
        family: Family,
        area: Rect,
        mut visit: impl FnMut(Slot, Rect) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(index) = self.indexes.of_family[family.number()] else { return ControlFlow::Continue(()) };
        self.indexes.all[index as usize].boxes.search(area, |key, bounds| visit(Slot(key), bounds))
    }

    #[inline]
    pub(crate) fn is_filled(&self, slot: Slot) -> bool {
        self.cores[slot.index()].is_filled
    }

    fn refresh_index(&mut self, family: Family, known: Option<u32>, rules: Rules) {
        let number = known.unwrap_or_else(|| self.start_index(family));
        let index = &mut self.indexes.all[number as usize];
        for slot in index.stale.drain(..) {
            index.is_stale[slot.index()] = false;
            let core = &self.cores[slot.index()];
            // The slot may have passed to an instance of some other object since it was noted.
            if core.state == State::Active && self.hierarchy.belongs(core.object, family) {
                index.boxes.set(slot.0, rules.place(core.extent, core.position[0], core.position[1]));
            } else {
                index.boxes.remove(slot.0);
            }
        }
    }

    #[cold]
    fn start_index(&mut self, family: Family) -> u32 {
        let (number, mut index) = (self.indexes.all.len() as u32, FamilyIndex::default());
        self.active(family).for_each(|ticket| index.note_change(ticket.slot));
        self.indexes.all.push(index);
        self.indexes.of_family[family.number()] = Some(number);
        for object in self.hierarchy.objects().filter(|&object| self.hierarchy.belongs(object, family)) {
            self.indexes.watching[object.index()].push(number);
        }
        number
    }
}

fn pose(look: &Look, [x, y]: [i32; 2]) -> Pose {
    Pose { origin: Point::new(x.into(), y.into()), scale: point(look.scale), angle: look.angle.into() }
}

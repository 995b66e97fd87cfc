//! Instances as bodies: their masks and bounding boxes.

use std::rc::Rc;

use gimlet_collision::{Body, Rect, Rules};
use gimlet_graphics::{Sprite, Sprites};

use super::culling::picture_radius;
use super::pose::pose;
use super::{Activity, Instances, Look, Slot, State, point};
use crate::objects::Family;

fn scaled_size(look: &Look, sprite: Option<&Sprite>) -> [f32; 2] {
    let Some(size) = sprite.map(Sprite::size) else { return [0.0; 2] };
    [size.width as f32 * look.scale[0], size.height as f32 * look.scale[1]]
}

impl Instances {
    /// Works out the bounding boxes of the instances whose look, or whose sprite itself, has changed.
    #[inline]
    pub(crate) fn update_shapes(&mut self, sprites: &Sprites) {
        if !self.has_current_shapes(sprites) {
            self.reshape(sprites);
        }
    }

    #[inline(always)]
    pub(crate) fn has_current_shapes(&self, sprites: &Sprites) -> bool {
        self.sprite_revision == sprites.revision() && self.activities[Activity::Reshaped as usize].is_empty()
    }

    #[inline(never)]
    fn reshape(&mut self, sprites: &Sprites) {
        if std::mem::replace(&mut self.sprite_revision, sprites.revision()) != sprites.revision() {
            for ticket in self.present(Family::All).collect::<Vec<_>>() {
                self.add_to_lists(ticket.slot);
            }
        }
        self.retain_listed(Activity::Reshaped, |instances, slot| {
            let (core, record) = (&mut instances.cores[slot.index()], &mut instances.records[slot.index()]);
            let [own, sprite] = [record.look.sprite, record.look.mask.or(record.look.sprite)]
                .map(|sprite| sprite.and_then(|sprite| sprites.get(sprite).ok()));
            (core.picture_radius, core.has_mask) = (picture_radius(&record.look, own), sprite.is_some());
            instances.sprite_sizes[slot.index()] = scaled_size(&record.look, own);
            record.mask = sprite.map(|sprite| (Rc::clone(sprite.mask()), pose(&record.look, sprite)));
            (core.extent, core.is_filled) = record
                .mask
                .as_ref()
                .map_or((Rect::default(), true), |(mask, pose)| (pose.extent(mask), pose.fills_bounds(mask)));
            core.is_block = core.is_filled && core.extent.width().min(core.extent.height()) >= 2.0;
            if std::mem::replace(&mut core.is_solid, record.solid) {
                instances.indexes.note_solid_change(slot);
            }
            *instances.has_culled_changed.get_mut() |= core.is_culled;
            instances.indexes.note_change(slot, core);
            false
        });
    }

    #[inline(always)]
    pub(crate) fn sprite_sizes(&self) -> &[[f32; 2]] {
        &self.sprite_sizes
    }

    /// Whether its entry among those is up to date.
    #[inline(always)]
    pub(crate) fn has_sprite_size(&self, slot: Slot, sprites: &Sprites) -> bool {
        self.has_current_shapes(sprites) && self.state(slot) == State::Active
    }

    #[inline(always)]
    pub(crate) fn sprite_size(&self, slot: Slot, sprites: &Sprites) -> [f32; 2] {
        if self.has_sprite_size(slot, sprites) {
            return self.sprite_sizes[slot.index()];
        }
        let look = &self[slot].look;
        scaled_size(look, look.sprite.and_then(|sprite| sprites.get(sprite).ok()))
    }

    #[inline(always)]
    pub(crate) fn has_mask(&self, slot: Slot) -> bool {
        self.cores[slot.index()].has_mask
    }

    /// The values of `bbox_left` and its kin, were it at a position. With no mask, all are at that position.
    #[inline(always)]
    pub(crate) fn reported_bounds_at(&self, slot: Slot, position: [f32; 2], rules: Rules) -> Rect {
        let bounds = self.bounds_at(slot, position, rules);
        if rules == Rules::Compatible && self.has_mask(slot) { rules.reported(bounds) } else { bounds }
    }

    /// Its position as of the last time that moves were noted.
    #[inline]
    pub(crate) fn noted_position(&self, slot: Slot) -> [f32; 2] {
        self.cores[slot.index()].position.get()
    }

    #[inline]
    pub(crate) fn bounds(&self, slot: Slot, rules: Rules) -> Rect {
        self.bounds_at(slot, self.noted_position(slot), rules)
    }

    #[inline(always)]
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
        let (look, (mask, pose)) = (&self[slot].look, self[slot].mask.as_ref()?);
        let extent = self.cores[slot.index()].extent;
        Some(Body::new(mask, look.image_index as usize, pose, extent, point(position), rules))
    }

    /// The bounding box, relative to the position.
    #[inline(always)]
    pub(crate) fn extent(&self, slot: Slot) -> Rect {
        self.cores[slot.index()].extent
    }

    /// Whether it is filled, and so large that it holds the centre of a pixel wherever it is.
    #[inline(always)]
    pub(crate) fn is_block(&self, slot: Slot) -> bool {
        self.cores[slot.index()].is_block
    }

    #[inline]
    pub(crate) fn is_filled(&self, slot: Slot) -> bool {
        self.cores[slot.index()].is_filled
    }
}

//! Telling which instances' sprites are out of view, without reading more than their cores.

use gimlet_collision::Rect;
use gimlet_graphics::Sprite;
use gimlet_project::ObjectId;

use super::{Instance, Instances, Look, Ticket};
use crate::objects::Family;

/// How far from an instance's position, along either axis, its sprite can reach.
pub(super) fn picture_radius(look: &Look, sprite: Option<&Sprite>) -> f32 {
    let Some(sprite) = sprite else { return 0.0 };
    let size = [sprite.size().width, sprite.size().height];
    let [across, down] = [0, 1].map(|axis| {
        let origin = sprite.origin[axis] as f32;
        origin.abs().max((size[axis] as f32 - origin).abs()) * look.scale[axis].abs()
    });
    // The extra pixel covers rounding.
    1.0 + if look.angle == 0.0 { across.max(down) } else { across + down }
}

impl Instances {
    /// Goes through the active instances. Those of an object that `can_be_culled`, whose sprites are certainly outside
    /// `view`, are added to `culled`, and the others are given to `show`. Positions and shapes must be up to date.
    #[inline]
    pub(crate) fn cull(
        &mut self,
        view: Option<Rect>,
        can_be_culled: impl Fn(ObjectId) -> bool,
        culled: &mut Vec<Ticket>,
        mut show: impl FnMut(Ticket, ObjectId, &Instance),
    ) {
        let view = view.unwrap_or(Rect::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::INFINITY, f32::INFINITY));
        self.has_culled_changed.set(false);
        for &ticket in self.families[Family::All.number()].tickets() {
            if !ticket.is_active(&self.cores) {
                continue;
            }
            let core = &mut self.cores[ticket.slot.index()];
            let ([x, y], radius) = (core.position.get(), core.picture_radius);
            let is_beside = (x + radius < view.left) | (x - radius > view.right);
            let is_culled =
                (is_beside | (y + radius < view.top) | (y - radius > view.bottom)) && can_be_culled(core.object);
            // Most are as they were, and a core that is only read need not be written back to memory.
            if core.is_culled != is_culled {
                core.is_culled = is_culled;
            }
            if is_culled { culled.push(ticket) } else { show(ticket, core.object, &self.records[ticket.slot.index()]) }
        }
    }

    /// Whether one that was last culled may have moved or changed its shape since.
    pub(crate) fn has_culled_changed(&self) -> bool {
        self.has_culled_changed.get()
    }
}

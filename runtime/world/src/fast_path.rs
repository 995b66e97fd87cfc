//! The fast path of `place_meeting`, for walls that have an occupancy table and have not changed since it was built.

use gimlet_collision::{OccupancyTable, Rules};
use gimlet_graphics::Graphics;
use gimlet_project::ObjectId;
use gimlet_vm::{HandleKind, Heap, Shortcut, State, Struct, Value};

use crate::World;
use crate::instances::Core;
use crate::objects::Family;

/// Says what [`Collisions::meets`](crate::Collisions::meets) would of an object that has an occupancy table.
pub struct PlaceMeetingFastPath;

impl Shortcut for PlaceMeetingFastPath {
    type Caller = Core;
    type Target = OccupancyTable;

    #[inline(always)]
    fn find(state: &State, caller: Struct, target: Value) -> Option<(&Core, &OccupancyTable)> {
        let family = Family::Of(ObjectId(target.as_handle_of(HandleKind::Object)?.cast_unsigned()));
        // Only the modern rules are handled here: with the rules fixed, the bounding box stays in one register.
        let World { instances, rules: Rules::Modern, .. } = state.try_get()? else { return None };
        if !instances.has_current_shapes(&state.try_get::<Graphics>()?.sprites) {
            return None;
        }
        instances.occupancy_for(instances.owning(caller)?, family)
    }

    #[inline(always)]
    fn answer(heap: &Heap, caller: Struct, (core, walls): (&Core, &OccupancyTable), place: [f64; 2]) -> Option<bool> {
        // The caller's own move does not matter, since it is no part of the table.
        if !heap.has_moved_at_most(caller) {
            return None;
        }
        // An argument that is not a real arrives as a NaN, for which the table gives no answer.
        core.meets(walls, place.map(|coordinate| coordinate as f32), Rules::Modern)
    }
}

//! Lending the VM an instance's extent and the grids of its obstacles, so that the next questions need not come here.

use gimlet_collision::{Occupancy, Rect, Rules, TileGrid};
use gimlet_graphics::Graphics;
use gimlet_vm::{CellGrid, Extent, Obstacles, State, Struct};

use super::CollisionTarget;
use crate::World;
use crate::instances::{IndexId, Slot};
use crate::objects::Family;

impl World {
    #[inline(always)]
    fn extent(&self, slot: Slot) -> Extent {
        let Rect { left, top, right, bottom } = self.instances.extent(slot);
        Extent { edges: [left, top, right, bottom], is_rounded: self.rules == Rules::Compatible }
    }

    /// Shapes must be up to date. Says whether it could be lent.
    #[inline(always)]
    pub(super) fn lend_extent(&self, state: &State, slot: Slot) -> bool {
        self.instances.has_mask(slot) && state.lend_extent(self.instances.variables(slot), self.extent(slot))
    }

    /// An instance's `sprite_width` and `sprite_height`.
    #[inline(always)]
    pub fn sprite_size(state: &State, slot: Slot) -> [f32; 2] {
        let (world, sprites) = (state.get::<Self>(), &state.get::<Graphics>().sprites);
        if world.instances.has_sprite_size(slot, sprites) && world.lend_extent(state, slot) {
            state.lend_sprite_sizes(|world: &Self| world.instances.sprite_sizes());
        }
        world.instances.sprite_size(slot, sprites)
    }

    /// Hands what is on loan for one instance on to another of its object.
    #[inline(always)]
    pub(crate) fn pass_loans(&self, state: &State, from: Struct, (slot, to): (Slot, Struct)) {
        state.pass_loans(from, to, || self.instances.is_block(slot).then(|| self.extent(slot).edges));
    }

    /// What an instance would touch of a target, if that has a grid which is up to date. It is the same for every
    /// instance of its object that is a [block](crate::instances::Instances::is_block).
    pub(super) fn obstacles(&self, slot: Slot, target: CollisionTarget) -> Option<Obstacles<'_>> {
        let (obstacles, is_exact) = match target {
            CollisionTarget::Tilemap(id) => {
                let tiles = self.resolved_tiles(&self.room.layers, id)?;
                let (grid, solid) = (tiles.cells(), tiles.solid_bits()?);
                (Obstacles { grid, doubtful: 0, solid, ranks: None }, tiles.are_filled())
            }
            CollisionTarget::Family(family) => {
                let occupancy = self.occupancy(family)?;
                let (grid, ranks) = (cell_grid(occupancy.grid()?, occupancy.counts()), Some(occupancy.ranks()));
                let solid = Occupancy::PART - Occupancy::WHOLE;
                // It might find itself, or one in another collision space.
                let is_member = self.instances.hierarchy().belongs(self.instances.object(slot), family);
                let obstacles = Obstacles { grid, doubtful: !solid, solid, ranks };
                (obstacles, !is_member && self.ui.layers.is_empty())
            }
            CollisionTarget::Solids | CollisionTarget::Instance(_) => return None,
        };
        let inexact = if is_exact && self.instances.is_block(slot) { 0 } else { obstacles.solid };
        Some(Obstacles { doubtful: obstacles.doubtful | inexact, ..obstacles })
    }

    #[inline(always)]
    pub(super) fn occupancy(&self, family: Family) -> Option<&Occupancy> {
        self.instances.index_with_id(IndexId::of(family))?.occupancy()
    }
}

#[inline(always)]
pub(crate) fn cell_grid(TileGrid { position, cell_size, columns, rows }: TileGrid, cells: &[u32]) -> CellGrid<'_> {
    CellGrid { cells, position: [position.x, position.y], cell_size: [cell_size.x, cell_size.y], columns, rows }
}

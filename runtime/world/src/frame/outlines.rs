//! The debugging picture of what collides: masks, bounding boxes and tile cells.

use gimlet_collision::{Point, Shape};
use gimlet_graphics::{Colour, Fill, Graphics, Rect, Tile};
use gimlet_vm::Vm;

use crate::World;
use crate::instances::position;
use crate::objects::Family;

const MASK: Colour = Colour([255, 0, 255, 96]);
const BOUNDING_BOX: Colour = Colour([0, 255, 0, 255]);
const TILE_CELL: Colour = Colour([0, 255, 255, 128]);
/// A mask is tested at every pixel, but at no more than this many points each way.
const MOST_SAMPLES: f32 = 128.0;

/// Draws them in the current view, if the world shows them.
pub(super) fn draw(vm: &mut Vm) {
    if !World::of(vm).shows_outlines {
        return;
    }
    World::collisions(vm, &[]);
    let (world, graphics) = vm.state.many::<(World, Graphics)>();
    let Some((view, mut shapes)) = graphics.canvas.visible().zip(graphics.shapes()) else { return };
    let outline = |rect: Rect| Rect { right: rect.right - 1.0, bottom: rect.bottom - 1.0, ..rect };
    for cell in tile_cells(world, view) {
        shapes.rectangle(outline(cell), TILE_CELL.into(), Fill::Outline);
    }
    let instances = &world.instances;
    for slot in instances.active(Family::All).map(|ticket| ticket.slot()).filter(|&slot| instances.has_mask(slot)) {
        let body = instances.body_at(slot, instances.position(slot), world.rules);
        let bounds = body.bounds();
        let Some(seen) = bounds.clipped_to(view) else { continue };
        if instances.is_filled(slot) {
            shapes.fill(seen, MASK.into());
        } else {
            let is_solid = |[x, y]: [f32; 2]| Shape::Point(Point::new(x.into(), y.into())).overlaps(&body, world.rules);
            samples(seen).filter(|sample| is_solid(sample.centre())).for_each(|part| shapes.fill(part, MASK.into()));
        }
        shapes.rectangle(outline(bounds), BOUNDING_BOX.into(), Fill::Outline);
    }
}

fn samples(area: Rect) -> impl Iterator<Item = Rect> {
    let [width, height] = [area.width(), area.height()].map(|side| (side / MOST_SAMPLES).max(1.0));
    let steps = |side: f32, step: f32| (0..(side / step).ceil() as u32).map(move |index| index as f32 * step);
    steps(area.height(), height).flat_map(move |y| {
        steps(area.width(), width).map(move |x| Rect::sized(area.left + x, area.top + y, width, height))
    })
}

/// The cells in view that hold a tile, on hidden layers too.
fn tile_cells(world: &World, view: Rect) -> Vec<Rect> {
    let (layers, mut cells) = (&world.room.layers, Vec::new());
    let elements = layers.all().flat_map(|layer| layer.elements());
    for tiles in elements.filter_map(|element| world.tiles(layers, element)) {
        let (columns, rows) = tiles.grid.cells_in(view);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            if tiles.map.get(column, row).is_some_and(|data| Tile(data).index() != 0) {
                let ([x, y], [width, height]) =
                    (position(tiles.grid.corner(column, row)), position(tiles.grid.cell_size));
                cells.push(Rect::sized(x, y, width, height));
            }
        }
    }
    cells
}

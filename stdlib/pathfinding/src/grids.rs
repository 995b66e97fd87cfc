//! Motion planning grids.

use gimlet_animation::PathId;
use gimlet_collision::{Rect, Shape};
use gimlet_graphics::{Colour, Graphics};
use gimlet_ids::{Registry, id};
use gimlet_pathfinding::Grid;
use gimlet_stdlib_animation::arguments::{Kept, Known};
use gimlet_stdlib_animation::kept;
use gimlet_stdlib_data::structures::{self, Structures};
use gimlet_stdlib_engine::arguments::{Targets, Who};
use gimlet_vm::{Callable, Context, Error, Heap, Result, Vm, builtin};
use gimlet_world::{CollisionTarget, Probe, World};
use glam::DVec2;

/// A bounding box that only ends on a cell's edge, give or take rounding, is not in that cell.
const SLACK: f64 = 0.001;
const FREE: Colour = Colour([0, 255, 0, 255]);
const FORBIDDEN: Colour = Colour([255, 0, 0, 255]);

#[derive(Default)]
pub struct Grids(Registry<GridId, Grid>);

impl Grids {
    pub fn count(&self) -> usize {
        self.0.ids().len()
    }

    pub fn footprint(&self) -> usize {
        self.0.footprint(Grid::footprint)
    }
}

id!(GridId: "motion planning grid");
kept!(GridId => Grid, None, |vm| &mut vm.state.get_mut::<Grids>().0);

type Mp = Known<GridId>;

/// Makes a grid of free cells for finding paths.
#[builtin]
fn mp_grid_create(
    vm: &mut Context,
    left: i32,
    top: i32,
    columns: i32,
    rows: i32,
    cell_width: i32,
    cell_height: i32,
) -> Result<Mp> {
    let [corner, cell_size] = [[left, top], [cell_width, cell_height]].map(|pair| DVec2::from(pair.map(f64::from)));
    if cell_size.min_element() < 1.0 {
        return Err(Error::new(format!("a cell must be at least a pixel each way, not {cell_width} by {cell_height}")));
    }
    let grid = Grid::new(corner, [columns, rows], cell_size);
    let too_large = || {
        Error::new(format!("a grid of {columns} by {rows} cells is too large"))
            .help("the third and fourth arguments count cells, as in `room_width div 32`")
    };
    Ok(GridId::add(vm, grid.ok_or_else(too_large)?))
}

/// Destroys a grid.
#[builtin]
fn mp_grid_destroy(vm: &mut Context, grid: Mp) {
    grid.remove(vm);
}

/// Forbids a cell.
#[builtin]
fn mp_grid_add_cell(vm: &mut Context, grid: Mp, column: i32, row: i32) {
    grid.read(vm, |grid| grid.set([column, row], true));
}

/// Frees a cell, and tells whether there is such a cell.
#[builtin]
fn mp_grid_clear_cell(vm: &mut Context, grid: Mp, column: i32, row: i32) -> bool {
    grid.read(vm, |grid| grid.set([column, row], false))
}

/// 0 for a free cell, or -1 for one that is forbidden or outside the grid.
#[builtin]
fn mp_grid_get_cell(vm: &mut Context, grid: Mp, column: i32, row: i32) -> i32 {
    -i32::from(grid.get(vm).is_none_or(|grid| grid.is_forbidden([column, row])))
}

/// Frees every cell.
#[builtin]
fn mp_grid_clear_all(vm: &mut Context, grid: Mp) -> bool {
    grid.get(vm).map(Grid::clear).is_some()
}

/// Forbids the cells that a rectangle of the room touches.
#[builtin]
fn mp_grid_add_rectangle(vm: &mut Context, grid: Mp, x1: f64, y1: f64, x2: f64, y2: f64) {
    grid.edit(vm, |grid| fill(grid, [x1, y1, x2, y2], true));
}

/// Frees the cells that a rectangle of the room touches.
#[builtin]
fn mp_grid_clear_rectangle(vm: &mut Context, grid: Mp, x1: f64, y1: f64, x2: f64, y2: f64) -> bool {
    grid.get(vm).map(|grid| fill(grid, [x1, y1, x2, y2], false)).is_some()
}

fn fill(grid: &mut Grid, [x1, y1, x2, y2]: [f64; 4], forbidden: bool) {
    for cell in grid.cells_touching(DVec2::new(x1, y1), DVec2::new(x2, y2)) {
        grid.set(cell, forbidden);
    }
}

/// Forbids the cells that instances cover: with their masks if that is precise, or else with their bounding boxes.
#[builtin]
fn mp_grid_add_instances(vm: &mut Context, grid: Mp, object: Who, precise: bool) {
    let Some(mut changed) = grid.get(vm).map(std::mem::take) else { return };
    for slot in object.active(World::of(vm)).collect::<Vec<_>>() {
        if vm.heap.is_long_overdue() {
            break;
        }
        let Targets(target) = Targets::one(CollisionTarget::Instance(slot));
        let collisions = World::collisions(vm, &target);
        let Rect { left, top, right, bottom } = collisions.bounds(slot);
        let min = DVec2::new(left.into(), top.into()) + SLACK;
        for cell in changed.cells_touching(min, min.max(DVec2::new(right.into(), bottom.into()) - SLACK)) {
            let area = changed.area(cell);
            let shape = Shape::Body(gimlet_collision::Body::filled(area));
            if !precise || collisions.any(&Probe { shape, is_precise: true, except: None }) {
                changed.set(cell, true);
            }
        }
    }
    grid.edit(vm, |grid| *grid = changed);
}

/// Makes a path the shortest way through free cells, and tells whether there is one. If not, the path is left alone.
#[builtin]
fn mp_grid_path(
    vm: &mut Context,
    grid: Mp,
    path: Known<PathId>,
    xstart: f64,
    ystart: f64,
    xgoal: f64,
    ygoal: f64,
    allow_diagonals: bool,
) -> bool {
    let route = grid.read(vm, |grid| grid.route(DVec2::new(xstart, ystart), DVec2::new(xgoal, ygoal), allow_diagonals));
    route.zip(path.get(vm)).map(|(route, path)| path.definition_mut().set_route(route)).is_some()
}

/// Draws a grid with free cells in green and forbidden ones in red.
#[builtin]
fn mp_grid_draw(grids: &Grids, graphics: &mut Graphics, Known(grid): Mp) -> bool {
    let (grid, alpha) = (grid.and_then(|id| grids.0.get(id).ok()), graphics.pen.alpha);
    if let (Some(grid), Some(mut shapes)) = (grid, graphics.shapes()) {
        for cell in grid.cells() {
            let colour = if grid.is_forbidden(cell) { FORBIDDEN } else { FREE };
            shapes.fill(grid.area(cell), colour.with_alpha(alpha).into());
        }
    }
    grid.is_some()
}

/// Copies a grid into a DS grid of the same size, with -1 for forbidden cells and 0 for free ones.
#[builtin]
fn mp_grid_to_ds_grid(
    grids: &Grids,
    structures: &Structures,
    heap: &mut Heap,
    Known(source): Mp,
    destination: structures::GridId,
) -> Result<bool> {
    let Some(source) = source.and_then(|id| grids.0.get(id).ok()) else { return Ok(false) };
    let destination = structures.grids.get(destination)?;
    check_sizes(source, destination)?;
    for cell in source.cells() {
        destination.set(heap, cell[0] as usize, cell[1] as usize, (-i32::from(source.is_forbidden(cell))).into());
    }
    Ok(true)
}

/// Forbids the cells that are not 0 in a DS grid, or for which a function of the value, x and y is true.
#[builtin]
fn ds_grid_to_mp_grid(
    vm: &mut Vm,
    source: structures::GridId,
    destination: Mp,
    function: Option<Callable>,
) -> Result<Mp> {
    let Some(mut changed) = destination.get(vm).cloned() else { return Ok(destination) };
    check_sizes(&changed, vm.state.get::<Structures>().grids.get(source)?)?;
    for cell in changed.cells() {
        let value =
            vm.state.get::<Structures>().grids.get(source)?.get(cell[0] as usize, cell[1] as usize).unwrap_or_default();
        let forbidden = match function {
            Some(function) => vm.scoped(|vm| vm.call(function, &[value, cell[0].into(), cell[1].into()])?.to_bool())?,
            None => value.to_real()? != 0.0,
        };
        changed.set(cell, forbidden);
    }
    destination.edit(vm, |grid| *grid = changed);
    Ok(destination)
}

fn check_sizes(grid: &Grid, other: &structures::DsGrid) -> Result<()> {
    let ([x, y], (width, height)) = (grid.size(), (other.width(), other.height()));
    if (x as usize, y as usize) == (width, height) {
        return Ok(());
    }
    Err(Error::new(format!(
        "the grids must be the same size, but this one is {x} by {y} and the DS grid {width} by {height}"
    )))
}

//! Rectangles and disks of a grid's cells.

use std::ops::Range;

use gimlet_vm::{Heap, Result, Value, builtin};

use super::grid::Change;
use super::order::{Rank, same};
use super::{DsGrid, GridId, Structures};

gimlet_vm::topic!("DS grids");

#[derive(Clone, Copy)]
enum Shape {
    /// Two opposite corners, which are both inside.
    Region(i32, i32, i32, i32),
    /// A centre and a radius.
    Disk(f64, f64, f64),
}

use Shape::{Disk, Region};

/// The cells of a grid that are in a shape.
struct Area<'a> {
    grid: &'a DsGrid,
    shape: Shape,
    precision: f64,
}

impl Structures {
    fn area(&self, grid: GridId, shape: Shape) -> Result<Area<'_>> {
        Ok(Area { grid: self.grids.get(grid)?, shape, precision: self.precision })
    }
}

impl Area<'_> {
    /// Column after column.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let shape = self.shape;
        let (x1, y1, x2, y2) = match shape {
            Region(x1, y1, x2, y2) => (x1, y1, x2, y2),
            Disk(x, y, radius) => ((x - radius) as i32, (y - radius) as i32, (x + radius) as i32, (y + radius) as i32),
        };
        let rows = between(y1, y2, self.grid.height());
        let bounds = between(x1, x2, self.grid.width()).flat_map(move |x| rows.clone().map(move |y| (x, y)));
        bounds.filter(move |&(column, row)| match shape {
            Region(..) => true,
            Disk(x, y, radius) => (column as f64 - x).powi(2) + (row as f64 - y).powi(2) <= radius * radius,
        })
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        self.cells().filter_map(|(x, y)| self.grid.get(x, y))
    }

    fn change(&self, heap: &mut Heap, change: Change, value: Value) -> Result<()> {
        self.cells().try_for_each(|(x, y)| self.grid.change(heap, x, y, change, value).map(drop))
    }

    /// Combines these cells with those of a grid, which may be the same one, from a corner on.
    fn stamp(&self, heap: &mut Heap, change: Change, target: &DsGrid, [left, top]: [i32; 2]) -> Result<()> {
        let mut cells = self.cells().peekable();
        let Some(&(first_x, first_y)) = cells.peek() else { return Ok(()) };
        let values: Vec<_> = self.values().collect();
        cells.zip(values).try_for_each(|((x, y), value)| {
            let x = (x - first_x).wrapping_add_signed(left as isize);
            let y = (y - first_y).wrapping_add_signed(top as isize);
            target.change(heap, x, y, change, value).map(drop)
        })
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.values().filter_map(Value::as_number)
    }

    fn sum(&self) -> f64 {
        self.numbers().fold(0.0, |sum, number| sum + number)
    }

    fn mean(&self) -> f64 {
        self.sum() / self.numbers().count().max(1) as f64
    }

    fn ranked(&self) -> impl Iterator<Item = (Rank, Value)> {
        self.values().map(|value| (Rank::of(value), value)).filter(|&(rank, _)| rank != Rank::Other)
    }

    fn min(&self) -> Value {
        self.ranked().min_by_key(|&(rank, _)| rank).map_or(Value::ZERO, |(_, value)| value)
    }

    fn max(&self) -> Value {
        self.ranked().max_by_key(|&(rank, _)| rank).map_or(Value::ZERO, |(_, value)| value)
    }

    fn find(&self, heap: &Heap, value: Value) -> Result<Option<(usize, usize)>> {
        heap.search(self.cells(), |&(x, y)| self.grid.get(x, y).is_some_and(|cell| same(cell, value, self.precision)))
    }
}

/// The indices below `count` from one end to the other, both included.
fn between(one: i32, other: i32, count: usize) -> Range<usize> {
    let end = usize::try_from(one.max(other)).map_or(0, |last| last + 1);
    one.min(other).max(0) as usize..end.min(count)
}

/// Sets every cell in a rectangle.
#[builtin]
fn ds_grid_set_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<()> {
    all.area(grid, Region(x1, y1, x2, y2))?.change(heap, Change::Set, value)
}

/// Adds a number or a string to every cell in a rectangle.
#[builtin]
fn ds_grid_add_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<()> {
    all.area(grid, Region(x1, y1, x2, y2))?.change(heap, Change::Add, value)
}

/// Multiplies every cell in a rectangle by a number.
#[builtin]
fn ds_grid_multiply_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<()> {
    all.area(grid, Region(x1, y1, x2, y2))?.change(heap, Change::Multiply, value)
}

/// The sum of the numbers in a rectangle.
#[builtin]
fn ds_grid_get_sum(all: &Structures, grid: GridId, x1: i32, y1: i32, x2: i32, y2: i32) -> Result<f64> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.sum())
}

/// The mean of the numbers in a rectangle.
#[builtin]
fn ds_grid_get_mean(all: &Structures, grid: GridId, x1: i32, y1: i32, x2: i32, y2: i32) -> Result<f64> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.mean())
}

/// The least value in a rectangle.
#[builtin]
fn ds_grid_get_min(all: &Structures, grid: GridId, x1: i32, y1: i32, x2: i32, y2: i32) -> Result<Value> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.min())
}

/// The greatest value in a rectangle.
#[builtin]
fn ds_grid_get_max(all: &Structures, grid: GridId, x1: i32, y1: i32, x2: i32, y2: i32) -> Result<Value> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.max())
}

/// Whether a value is in a rectangle.
#[builtin]
fn ds_grid_value_exists(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<bool> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.find(heap, value)?.is_some())
}

/// The column where a value is first found in a rectangle, or -1.
#[builtin]
fn ds_grid_value_x(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<isize> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.find(heap, value)?.map_or(-1, |(x, _)| x as isize))
}

/// The row where a value is first found in a rectangle, or -1.
#[builtin]
fn ds_grid_value_y(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    value: Value,
) -> Result<isize> {
    Ok(all.area(grid, Region(x1, y1, x2, y2))?.find(heap, value)?.map_or(-1, |(_, y)| y as isize))
}

/// Sets every cell in a disk.
#[builtin]
fn ds_grid_set_disk(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<()> {
    all.area(grid, Disk(x, y, radius))?.change(heap, Change::Set, value)
}

/// Adds a number or a string to every cell in a disk.
#[builtin]
fn ds_grid_add_disk(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<()> {
    all.area(grid, Disk(x, y, radius))?.change(heap, Change::Add, value)
}

/// Multiplies every cell in a disk by a number.
#[builtin]
fn ds_grid_multiply_disk(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<()> {
    all.area(grid, Disk(x, y, radius))?.change(heap, Change::Multiply, value)
}

/// The sum of the numbers in a disk.
#[builtin]
fn ds_grid_get_disk_sum(all: &Structures, grid: GridId, x: f64, y: f64, radius: f64) -> Result<f64> {
    Ok(all.area(grid, Disk(x, y, radius))?.sum())
}

/// The mean of the numbers in a disk.
#[builtin]
fn ds_grid_get_disk_mean(all: &Structures, grid: GridId, x: f64, y: f64, radius: f64) -> Result<f64> {
    Ok(all.area(grid, Disk(x, y, radius))?.mean())
}

/// The least value in a disk.
#[builtin]
fn ds_grid_get_disk_min(all: &Structures, grid: GridId, x: f64, y: f64, radius: f64) -> Result<Value> {
    Ok(all.area(grid, Disk(x, y, radius))?.min())
}

/// The greatest value in a disk.
#[builtin]
fn ds_grid_get_disk_max(all: &Structures, grid: GridId, x: f64, y: f64, radius: f64) -> Result<Value> {
    Ok(all.area(grid, Disk(x, y, radius))?.max())
}

/// Whether a value is in a disk.
#[builtin]
fn ds_grid_value_disk_exists(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<bool> {
    Ok(all.area(grid, Disk(x, y, radius))?.find(heap, value)?.is_some())
}

/// The column where a value is first found in a disk, or -1.
#[builtin]
fn ds_grid_value_disk_x(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<isize> {
    Ok(all.area(grid, Disk(x, y, radius))?.find(heap, value)?.map_or(-1, |(x, _)| x as isize))
}

/// The row where a value is first found in a disk, or -1.
#[builtin]
fn ds_grid_value_disk_y(
    all: &Structures,
    heap: &Heap,
    grid: GridId,
    x: f64,
    y: f64,
    radius: f64,
    value: Value,
) -> Result<isize> {
    Ok(all.area(grid, Disk(x, y, radius))?.find(heap, value)?.map_or(-1, |(_, y)| y as isize))
}

/// Copies a rectangle of `source` into a grid, from `x`, `y` on.
#[builtin]
fn ds_grid_set_grid_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    source: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    x: i32,
    y: i32,
) -> Result<()> {
    all.area(source, Region(x1, y1, x2, y2))?.stamp(heap, Change::Set, all.grids.get(grid)?, [x, y])
}

/// Adds a rectangle of `source` to a grid's cells, from `x`, `y` on.
#[builtin]
fn ds_grid_add_grid_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    source: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    x: i32,
    y: i32,
) -> Result<()> {
    all.area(source, Region(x1, y1, x2, y2))?.stamp(heap, Change::Add, all.grids.get(grid)?, [x, y])
}

/// Multiplies a grid's cells by a rectangle of `source`, from `x`, `y` on.
#[builtin]
fn ds_grid_multiply_grid_region(
    all: &Structures,
    heap: &mut Heap,
    grid: GridId,
    source: GridId,
    x1: i32,
    y1: i32,
    x2: i32,
    y2: i32,
    x: i32,
    y: i32,
) -> Result<()> {
    all.area(source, Region(x1, y1, x2, y2))?.stamp(heap, Change::Multiply, all.grids.get(grid)?, [x, y])
}

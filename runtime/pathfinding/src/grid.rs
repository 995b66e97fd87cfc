//! A grid of free and forbidden cells, and the shortest ways across it.

use gimlet_collision::Rect;
use glam::DVec2;

/// A column and a row.
pub type Cell = [i32; 2];

/// The ways to a cell's neighbours. Of equally short routes, the one that ends with the earliest of these wins.
const MOVES: [Cell; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, 1], [1, 1], [-1, -1], [1, -1]];
const STRAIGHT_MOVES: usize = 4;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    corner: DVec2,
    cell_size: DVec2,
    size: Cell,
    /// Row by row, inside a forbidden border that saves a search from checking for edges.
    forbidden: Vec<bool>,
}

impl Grid {
    pub const MOST_CELLS: i64 = 1 << 25;

    /// The bytes that it holds outside itself.
    pub fn footprint(&self) -> usize {
        self.forbidden.len()
    }

    /// A grid of free cells, unless there would be too many.
    pub fn new(corner: DVec2, size: Cell, cell_size: DVec2) -> Option<Self> {
        let size = size.map(|side| side.max(0));
        let cells = Some(size.iter().map(|&side| i64::from(side) + 2).product::<i64>())
            .filter(|&cells| cells <= Self::MOST_CELLS)?;
        let mut grid = Self { corner, cell_size, size, forbidden: vec![true; cells as usize] };
        grid.clear();
        Some(grid)
    }

    /// Columns and rows.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// All that is outside the grid is forbidden.
    pub fn is_forbidden(&self, cell: Cell) -> bool {
        self.index(cell).is_none_or(|index| self.forbidden[index])
    }

    /// Says whether there is such a cell.
    pub fn set(&mut self, cell: Cell, forbidden: bool) -> bool {
        self.index(cell).map(|index| self.forbidden[index] = forbidden).is_some()
    }

    pub fn clear(&mut self) {
        for cell in self.cells() {
            self.set(cell, false);
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.block([0; 2], self.size)
    }

    /// The cells that a rectangle touches, counting all its edges.
    pub fn cells_touching(&self, one: DVec2, other: DVec2) -> impl Iterator<Item = Cell> + use<> {
        self.block(self.cell_at(one.min(other)), self.cell_at(one.max(other)))
    }

    /// The part of the room that a cell covers.
    pub fn area(&self, cell: Cell) -> Rect {
        let [min, max] = [0.0, 1.0].map(|part| self.place_in(cell, part).as_vec2());
        Rect::new(min.x, min.y, max.x, max.y)
    }

    /// A route of the fewest moves: the start, the middle of each cell on the way, and the goal. It cuts no corner.
    pub fn route(&self, start: DVec2, goal: DVec2, diagonals: bool) -> Option<Vec<DVec2>> {
        let free = |place| self.index(self.cell_at(place)).filter(|&index| !self.forbidden[index]);
        let (first, mut index) = (free(start)?, free(goal)?);
        let moves = if diagonals { &MOVES[..] } else { &MOVES[..STRAIGHT_MOVES] };
        let distances = self.flood(first, index, moves)?;
        let (mut route, mut cell) = (vec![goal], self.cell_at(goal));
        for distance in (1..distances[index]).rev() {
            let is_nearer =
                |&step: &Cell| Some((step, self.neighbour(index, step).filter(|&to| distances[to] == distance)?));
            let (step, nearer) = moves.iter().find_map(is_nearer)?;
            (cell, index) = ([cell[0] + step[0], cell[1] + step[1]], nearer);
            route.push(self.place_in(cell, 0.5).trunc());
        }
        route.push(start);
        route.reverse();
        Some(route)
    }

    /// How many moves each cell is from `first`, as far out as `last` is.
    fn flood(&self, first: usize, last: usize, moves: &[Cell]) -> Option<Vec<u32>> {
        let (mut distances, mut queue, mut next) = (vec![UNREACHED; self.forbidden.len()], vec![first], 0);
        distances[first] = 0;
        while distances[last] == UNREACHED {
            let from = *queue.get(next)?;
            next += 1;
            for to in moves.iter().filter_map(|&step| self.neighbour(from, step)) {
                if distances[to] == UNREACHED {
                    distances[to] = distances[from] + 1;
                    queue.push(to);
                }
            }
        }
        Some(distances)
    }

    /// Where a move from a free cell leads, if it can be made.
    #[inline]
    fn neighbour(&self, from: usize, step: Cell) -> Option<usize> {
        let (across, down) = (step[0] as isize, (step[1] * (self.size[0] + 2)) as isize);
        let is_free = |offset: isize| !self.forbidden[from.wrapping_add_signed(offset)];
        (is_free(across + down) && is_free(across) && is_free(down)).then(|| from.wrapping_add_signed(across + down))
    }

    /// The place that is some part of the way from a cell's top left to its bottom right.
    fn place_in(&self, cell: Cell, part: f64) -> DVec2 {
        self.corner + (DVec2::from(cell.map(f64::from)) + part) * self.cell_size
    }

    fn cell_at(&self, place: DVec2) -> Cell {
        ((place - self.corner) / self.cell_size).floor().to_array().map(|number| number as i32)
    }

    fn index(&self, [x, y]: Cell) -> Option<usize> {
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        is_inside.then(|| ((y + 1) * (self.size[0] + 2) + x + 1) as usize)
    }

    fn block(&self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] = [0, 1].map(|axis| first[axis].max(0)..=last[axis].min(self.size[axis] - 1));
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }
}

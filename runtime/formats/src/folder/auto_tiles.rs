//! Auto tiles: choosing each cell's tile from its neighbours, in the order of GameMaker's templates of 47 and of 16.

use gimlet_project::AutoTiles;

use super::toml::Value;

/// The steps to a cell's sides, clockwise from the left. Side `n` is followed by corner `n`, so corner 0 is top-left.
const SIDES: [[i64; 2]; 4] = [[-1, 0], [0, -1], [1, 0], [0, 1]];

/// The `auto_tiles` key of a tile set: for each name, `[first, last]` or every tile of the template.
pub(super) fn read(table: Value, last_tile: u32) -> Vec<AutoTiles> {
    let read_one = |(name, _, value): (&str, _, Value)| {
        let mut tiles = value.list(|tile| tile.whole(0..=last_tile))?;
        if let [first, last] = tiles[..] {
            tiles = (first..=last).collect();
        }
        match tiles.len() {
            16 | 47 => Some(AutoTiles { name: name.to_owned(), tiles }),
            count => value.reject(format!("auto tiles come in sets of 16 or 47, and this has {count}")),
        }
    };
    table.entries().into_iter().filter_map(read_one).collect()
}

/// Sets the tiles of the cells that are `painted`. Beyond the map, each edge cell is taken to go on.
///
/// A set of 16 has its edges in the empty cells around the painted ones.
pub(super) fn paint(set: &AutoTiles, painted: &[bool], [columns, rows]: [u32; 2], cells: &mut [u32]) {
    let (columns, rows) = (i64::from(columns), i64::from(rows));
    for (index, cell) in (0..).zip(cells) {
        let is_painted = |[across, down]: [i64; 2]| {
            let (column, row) = (index % columns + across, index / columns + down);
            painted[(row.clamp(0, rows - 1) * columns + column.clamp(0, columns - 1)) as usize]
        };
        let sides = SIDES.map(is_painted);
        let corners = [0, 1, 2, 3].map(|n| is_painted([0, 1].map(|axis| SIDES[n][axis] + SIDES[(n + 1) % 4][axis])));
        let slot = match (set.tiles.len(), is_painted([0, 0])) {
            (47, true) => Some(slot_of_47(sides, corners)),
            (16, true) => Some(0),
            (16, false) if *cell == 0 => slot_of_16(sides, corners),
            _ => None,
        };
        if let Some(slot) = slot {
            *cell = set.tiles[slot];
        }
    }
}

/// The template lists tiles by their open sides, and within that by the inner corners that they have.
fn slot_of_47(sides: [bool; 4], corners: [bool; 4]) -> usize {
    let notches =
        |from: usize, count: usize| (0..count).map(|n| usize::from(!corners[(from + n) % 4]) << n).sum::<usize>();
    let open: Vec<_> = (0..4).filter(|&side| !sides[side]).collect();
    match open[..] {
        [] => notches(0, 4),
        [side] => 16 + 4 * side + notches(side + 1, 2),
        [0, 2] => 32,
        [1, 3] => 33,
        [0, 3] => 40 + notches(1, 1),
        [side, _] => 34 + 2 * side + notches(side + 2, 1),
        [0, 1, 2] => 42,
        [0, 1, 3] => 43,
        [0, 2, 3] => 44,
        [1, 2, 3] => 45,
        _ => 46,
    }
}

/// The template counts in binary the corners that no painted cell touches: top-left, top-right, bottom-left, bottom-right.
fn slot_of_16(sides: [bool; 4], corners: [bool; 4]) -> Option<usize> {
    let is_bare = |corner: usize| !(corners[corner] || sides[corner] || sides[(corner + 1) % 4]);
    let slot = [0, 1, 3, 2].into_iter().zip(0..).map(|(corner, bit)| usize::from(is_bare(corner)) << bit).sum();
    (slot != 15).then_some(slot)
}

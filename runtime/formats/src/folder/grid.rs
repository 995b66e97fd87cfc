//! Grids written as text: a `map` of characters with its `legend`, or rows of `tiles` as numbers.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_project::{Tilemap, Tileset};

use super::toml::{Table, Value};
use super::words;
use crate::context::part_of;
use crate::limits;

/// The cells that hold something, in reading order.
pub(super) struct Grid<T> {
    /// Columns and rows.
    pub size: [u32; 2],
    pub cells: Vec<([u32; 2], T)>,
}

/// What a cell of a tile layer holds.
#[derive(Clone, Copy)]
pub(super) enum Cell {
    Tile(u32),
    /// The position of a set of auto tiles among the tile set's.
    Auto(usize),
}

/// Reads the `map` and `legend` keys.
pub(super) fn read_map<'a, T: Clone>(table: &Table<'a>, read: impl Fn(Value<'a>) -> Option<T>) -> Option<Grid<T>> {
    let mut legend = HashMap::new();
    for (key, place, value) in table.value("legend").map(Value::entries).unwrap_or_default() {
        if key.chars().count() != 1 || is_empty(key) {
            let problem = Diagnostic::error("a key of a legend is one character, other than `.` and space");
            value.context.report(problem.at(place));
        }
        legend.insert(key, read(value));
    }
    let mut unknown = HashSet::new();
    let map = table.value("map")?;
    read_grid(map, characters, |symbol, place| {
        if !legend.contains_key(symbol) && unknown.insert(symbol) {
            let problem = Diagnostic::error(format!("{symbol:?} is not in this layer's legend")).at(place());
            map.context.report(problem.help("add it to `legend`, or write `.` for an empty cell"));
        }
        legend.get(symbol).cloned().flatten()
    })
}

/// Reads the `tiles` key.
pub(super) fn read_tiles(tiles: Value, tileset: Option<&Tileset>) -> Option<Grid<Cell>> {
    let mut wrong = HashSet::new();
    read_grid(tiles, tile_words, |word, place| match parse_tile(word, tileset) {
        Err(message) if wrong.insert(word) => Value { span: place(), ..tiles }.reject(message),
        tile => tile.ok().map(Cell::Tile),
    })
}

/// A tile in a legend: a number, text such as `"3m"`, or the name of auto tiles.
pub(super) fn read_cell(value: Value, tileset: Option<&Tileset>) -> Option<Cell> {
    let word = if value.is_text() { value.string()? } else { value.whole(0..=Tilemap::INDEX_MASK)?.to_string() };
    match tileset.and_then(|tileset| tileset.auto_tiles.iter().position(|set| set.name == word)) {
        Some(set) => Some(Cell::Auto(set)),
        None => parse_tile(&word, tileset).map_or_else(|message| value.reject(message), |tile| Some(Cell::Tile(tile))),
    }
}

fn parse_tile(word: &str, tileset: Option<&Tileset>) -> Result<u32, String> {
    let number = word.trim_end_matches(|last| words::TILE_FLAGS.iter().any(|&(letter, _)| letter == last));
    let index = number.parse().ok().filter(|&index| index <= Tilemap::INDEX_MASK).ok_or_else(|| {
        format!("`{word}` is not a tile: write its number, then `m` to mirror, `f` to flip or `r` to rotate it")
    })?;
    if let Some(Tileset { name, tile_count, .. }) = tileset.filter(|tileset| index >= tileset.tile_count.max(1)) {
        return Err(format!("`{name}` has no tile {index}: its last is {}", tile_count.saturating_sub(1)));
    }
    let flags = words::TILE_FLAGS.iter().filter(|&&(letter, _)| word.contains(letter));
    Ok(flags.fold(index, |tile, (_, flag)| tile | flag))
}

/// `split` cuts a row into cells. `read` is given each that is not empty, and a way to find its place.
fn read_grid<'a, T>(
    value: Value<'a>,
    split: fn(&str) -> Vec<&str>,
    mut read: impl FnMut(&'a str, &dyn Fn() -> Span) -> Option<T>,
) -> Option<Grid<T>> {
    let text = value.text()?;
    let text_place = LazyCell::new(|| value.context.find_in(value.span, text));
    let mut grid = Grid { size: [0, 0], cells: Vec::new() };
    // Spaces at the end of a row, or before the closing quotes, cannot be seen and do not count.
    for (row, line) in (0..).zip(text.trim_end_matches([' ', '\t']).lines()) {
        let cells = split(line.trim_end());
        grid.size = [grid.size[0].max(cells.len() as u32), row + 1];
        for (column, cell) in (0..).zip(cells).filter(|(_, cell)| !is_empty(cell)) {
            let start = cell.as_ptr().addr() - text.as_ptr().addr();
            let within = |text_place| part_of(text_place, start..start + cell.len());
            let place = || text_place.map_or(value.span, within);
            grid.cells.extend(read(cell, &place).map(|content| ([column, row], content)));
        }
    }
    if limits::area(grid.size) > limits::MOST_TILES {
        return value.reject(format!("this is too large: a layer can have up to {} cells", limits::MOST_TILES));
    }
    Some(grid)
}

fn characters(row: &str) -> Vec<&str> {
    row.split_inclusive(|_| true).collect()
}

fn tile_words(row: &str) -> Vec<&str> {
    row.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect()
}

fn is_empty(cell: &str) -> bool {
    matches!(cell, "." | " " | "\u{a0}")
}

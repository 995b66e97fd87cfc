//! Scaling a picture by its nine slices: the corners keep their size, and the rest stretches or repeats.

use gimlet_project::{NineSlice, SliceMode};

use super::MAX_COPIES;
use crate::colour::Colour;
use crate::device::{Canvas, Region};
use crate::geometry::{Placement, Point, Rect};

/// A stretch of the picture along one axis, and where it is drawn.
#[derive(Clone, Copy)]
struct Run {
    source: [f32; 2],
    drawn: [f32; 2],
}

pub(super) fn draw(
    canvas: &mut Canvas,
    region: &Region,
    slices: &NineSlice,
    origin: Point,
    placement: Placement,
    colour: Colour,
) {
    let Placement { xscale, yscale, .. } = placement;
    let columns = thirds(region.size.width, slices.left, slices.right, xscale.abs());
    let rows = thirds(region.size.height, slices.top, slices.bottom, yscale.abs());
    let transform = placement.scaled(xscale.signum(), yscale.signum()).transform();
    let (dx, dy) = (-origin[0] * xscale.abs(), -origin[1] * yscale.abs());

    let [left, top, right, bottom, centre] = slices.modes;
    let corner = SliceMode::Stretch;
    let modes = [[corner, top, corner], [left, centre, right], [corner, bottom, corner]];
    for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
        let mode = modes[row][column];
        if mode == SliceMode::Hide {
            continue;
        }
        let along = |at: usize| if at == 1 { mode } else { SliceMode::Stretch };
        let (downs, acrosses) = (copies(rows[row], along(row)), copies(columns[column], along(column)));
        let count = downs.len() * acrosses.len();
        if count == 0 || !canvas.take_copies(count as f32) {
            continue;
        }
        for down in downs {
            for across in acrosses.clone() {
                let source = Rect::new(across.source[0], down.source[0], across.source[1], down.source[1]);
                let drawn = Rect::new(across.drawn[0], down.drawn[0], across.drawn[1], down.drawn[1]).moved(dx, dy);
                canvas.quad(region.texture, transform.corners(drawn), region.part(source).corners(), colour.into());
            }
        }
    }
}

/// The three slices along one axis. If there is no room for both ends, they shrink.
fn thirds(length: u32, first: u32, last: u32, scale: f32) -> [Run; 3] {
    let first = first.min(length);
    let (length, first, last) = (length as f32, first as f32, last.min(length - first) as f32);
    let scaled = length * scale;
    let shrink = (scaled / (first + last)).min(1.0);
    let source = [0.0, first, length - last, length];
    let drawn = [0.0, first * shrink, scaled - last * shrink, scaled];
    [0, 1, 2].map(|at| Run { source: [source[at], source[at + 1]], drawn: [drawn[at], drawn[at + 1]] })
}

/// The pieces that fill a slice along one axis.
fn copies(slice: Run, mode: SliceMode) -> impl ExactSizeIterator<Item = Run> + Clone {
    let Run { source: [start, end], drawn: [from, to] } = slice;
    let unit = end - start;
    let count = match mode {
        _ if unit <= 0.0 || to <= from => 0.0,
        SliceMode::Repeat | SliceMode::Mirror => ((to - from) / unit).ceil().min(MAX_COPIES.sqrt()),
        SliceMode::Stretch | SliceMode::BlankRepeat | SliceMode::Hide => 1.0,
    };
    (0..count as u32).map(move |nth| {
        let at = from + nth as f32 * unit;
        let length = unit.min(to - at);
        match mode {
            SliceMode::Stretch => slice,
            SliceMode::Mirror if nth % 2 == 1 => Run { source: [end, end - length], drawn: [at, at + length] },
            _ => Run { source: [start, start + length], drawn: [at, at + length] },
        }
    })
}

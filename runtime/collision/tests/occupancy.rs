//! An occupancy grid that has followed many changes against one worked out pixel by pixel.

use fastrand::Rng;
use gimlet_collision::{Occupancy, Occupant, Rect};

const CELL: f32 = 8.0;

/// Most lie on a grid whose lines pass through `(-43, -43)`. No edge is on the centre of a pixel.
fn occupant(random: &mut Rng, rank: u64, odd_share: f32) -> Occupant {
    let is_odd = random.f32() < odd_share;
    let mut pixels = |cells: std::ops::Range<u8>| {
        let nudge = if is_odd { f32::from(random.u8(..8)) + 0.125 } else { 0.0 };
        f32::from(random.u8(cells)) * CELL + nudge
    };
    let bounds = Rect::sized(pixels(0..12) - 43.0, pixels(0..12) - 43.0, pixels(1..4), pixels(1..2));
    Occupant { bounds, is_filled: !is_odd || random.bool(), rank }
}

/// The count and the ranks of the square cell with this corner.
fn cell_by_pixels(occupants: &[Option<Occupant>], [left, top]: [f32; 2], size: u16) -> (u32, u64) {
    let inside = |corner: f32, from: f32, to: f32| {
        (0..size).filter(|&pixel| (from..to).contains(&(corner + f32::from(pixel) + 0.5))).count()
    };
    occupants.iter().flatten().fold((0, 0), |(count, ranks), &Occupant { bounds, is_filled, rank }| {
        match inside(left, bounds.left, bounds.right) * inside(top, bounds.top, bounds.bottom) {
            0 => (count, ranks),
            pixels if is_filled && pixels == usize::from(size * size) => (count + Occupancy::WHOLE, ranks ^ rank),
            _ => (count + Occupancy::PART, ranks),
        }
    })
}

#[test]
fn cells_say_what_covers_them() {
    for seed in 0..8 {
        let random = &mut Rng::with_seed(seed);
        let first: Vec<_> = (0..30).map(|rank| occupant(random, rank, 0.0)).collect();
        let mut occupancy = Occupancy::default();
        occupancy.lay_out(&first);
        let mut occupants: Vec<_> = first.into_iter().map(Some).collect();
        for rank in 30..130 {
            let (place, new) = (random.usize(..30), (random.u8(..5) > 0).then(|| occupant(random, rank, 0.4)));
            occupancy.replace(std::mem::replace(&mut occupants[place], new), new);
        }

        let grid = occupancy.grid().expect("the boxes were laid out on a grid");
        assert_eq!(grid.cell_size.x, f64::from(CELL), "seed {seed}");
        for (cell, (&count, &ranks)) in (0..).zip(occupancy.counts().iter().zip(occupancy.ranks())) {
            let corner = [(grid.position.x, cell % grid.columns), (grid.position.y, cell / grid.columns)];
            let corner = corner.map(|(origin, cells)| origin as f32 + cells as f32 * CELL);
            assert_eq!((count, ranks), cell_by_pixels(&occupants, corner, CELL as u16), "seed {seed}, at {corner:?}");
        }
    }
}

#[test]
fn scattered_boxes_get_no_grid() {
    let random = &mut Rng::with_seed(1);
    let mut occupancy = Occupancy::default();
    occupancy.lay_out(&(0..200).map(|rank| occupant(random, rank, 1.0)).collect::<Vec<_>>());
    assert!(!occupancy.has_grid());
}

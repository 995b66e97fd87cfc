//! The quick ways to find what is touched against the plain ones, on random boxes. The rest is tested in GML.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use gimlet_collision::{
    Body, Mask, MaskKind, PixelBox, Point, Pose, Rect, Rules, Shape, Snapshot, SpatialIndex, TileGrid, TileShape,
    WholePixelGrid,
};

const AWKWARD: [f32; 8] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e9, -1e9, 1e-30];

fn number(random: &mut Rng, scale: f32) -> f32 {
    match random.u8(..40) {
        0 => AWKWARD[random.usize(..AWKWARD.len())],
        1..10 => (random.f32() * scale / 16.0).round() * 16.0,
        _ => random.f32() * scale,
    }
}

fn rect(random: &mut Rng, room: f32) -> Rect {
    let size = [4.0, 17.0, 17.0, 70.0, 3000.0, 2e9][random.usize(..6)];
    let (left, top) = (number(random, room) - room / 2.0, number(random, room) - room / 2.0);
    Rect::new(left, top, left + number(random, size), top + number(random, size))
}

/// Compares a search with going through the list, and gives how many boxes it found.
fn check(index: &SpatialIndex, list: &[Rect], area: Rect, seed: u64) -> usize {
    let mut found = Vec::new();
    let _ = index.search(area, |key, bounds| {
        found.push((key as usize, bounds));
        ControlFlow::<()>::Continue(())
    });
    found.sort_by_key(|&(key, _)| key);
    found.dedup();
    let touches = |(_, bounds): &(usize, Rect)| !area.is_empty() && !bounds.is_empty() && bounds.intersects(area);
    let expected: Vec<_> = list.iter().copied().enumerate().filter(touches).collect();
    assert_eq!(found, expected, "seed {seed}, searching {area:?}");
    found.len()
}

#[test]
fn finds_exactly_the_boxes_that_intersect() {
    for seed in 0..48 {
        let random = &mut Rng::with_seed(seed);
        let (room, keys) = ([100.0, 2000.0, 1e6, 4e9][seed as usize % 4], [4, 40, 400][seed as usize % 3]);
        let (mut index, mut list) = (SpatialIndex::default(), vec![Rect::default(); keys]);
        for _ in 0..1000 {
            let key = random.usize(..keys);
            list[key] = match random.u8(..5) {
                0 => Rect::default(),
                1 => list[key].moved(random.f32() * 8.0, random.f32() * -8.0),
                _ => rect(random, room),
            };
            index.set(key as u32, list[key]);

            let area = if random.bool() { rect(random, room) } else { list[random.usize(..keys)] };
            index.tune();
            check(&index, &list, area, seed);
        }
    }
}

#[test]
fn a_snapshot_finds_the_boxes_that_intersect() {
    let (mut snapshot, mut taken, mut found_in_all) = (Snapshot::default(), 0, 0);
    for seed in 0..96 {
        let random = &mut Rng::with_seed(seed);
        let (room, count) = ([100.0, 2000.0, 1e6, 4e9][seed as usize % 4], [1, 40, 400][seed as usize % 3]);
        let place = |random: &mut Rng| {
            let [left, top] = [(); 2].map(|()| number(random, room) - room / 2.0);
            let odd = (seed % 8 == 7).then(|| rect(random, room));
            odd.unwrap_or(Rect::sized(left, top, random.f32() * 20.0, random.f32() * 20.0))
        };
        let mut list: Vec<_> = (0..count).map(|key| (key, place(random))).collect();
        if !snapshot.take(list.iter().copied(), rect(random, room)) {
            continue;
        }
        taken += 1;
        for _ in 0..200 {
            let moved = (random.u32(..count), place(random));
            if snapshot.add(moved.0, moved.1) {
                list.push(moved);
            }
            let near = list[random.usize(..list.len())].1;
            let beside = Rect::sized(near.right.next_down(), near.bottom.next_down(), 9.0, 9.0);
            let area = [rect(random, room), near, beside][random.usize(..3)];
            let mut found = BTreeSet::new();
            let _ = snapshot.search(area, |key| {
                found.insert(key);
                ControlFlow::<()>::Continue(())
            });
            let touching = list.iter().filter(|(_, bounds)| !bounds.is_empty() && bounds.intersects(area));
            if !area.is_empty() {
                assert_eq!(found, touching.map(|&(key, _)| key).collect(), "seed {seed}, searching {area:?}");
                found_in_all += found.len();
            }
        }
    }
    assert!(taken > 60 && found_in_all > 10_000, "too few answers to prove much: {taken}, {found_in_all}");
}

#[test]
fn still_boxes_are_listed_among_moving_ones() {
    let (mut listed, mut found_in_lists) = (0, 0);
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let (room, keys) = ([60.0, 600.0, 20_000.0, 3e7][seed as usize % 4], [3, 40, 200][seed as usize % 3]);
        let place = |random: &mut Rng, size: f32| {
            let (left, top) = (number(random, room) - room / 2.0, number(random, room) - room / 2.0);
            Rect::new(left, top, left + number(random, size), top + number(random, size))
        };
        let (mut index, mut list) = (SpatialIndex::default(), vec![Rect::default(); keys]);
        for round in 0..4000 {
            // All change now and then, as when a room starts. Otherwise the first often moves, and the others rarely.
            let changed = match random.u8(..40) {
                _ if round % 2000 == 0 => 0..keys,
                0 => random.usize(..keys)..keys,
                _ => 0..1,
            };
            for key in changed.take(if round % 2000 == 0 { keys } else { 1 }) {
                list[key] = if random.u8(..20) == 0 { rect(random, room) } else { place(random, 40.0) };
                index.set(key as u32, list[key]);
            }
            // Searches grow, and often end on the edge of a box.
            let (size, near) = ([12.0, 16.0, 50.0, 9.0][round / 1000], list[random.usize(..keys)]);
            let mut start = |edges: [f32; 2]| {
                let at = edges[random.usize(..2)] - [0.0, size, random.f32() * size][random.usize(..3)];
                [at, at.next_up(), at.next_down(), at + 0.5, at - 0.5][random.usize(..5)]
            };
            let area = Rect::sized(start([near.left, near.right]), start([near.top, near.bottom]), size, size);
            index.tune();
            let found = check(&index, &list, area, seed);
            if let Some(near) = index.list(area) {
                let is_thick = |key: &usize| list[*key].width() > 1.0 && list[*key].height() > 1.0;
                let mut touching = BTreeSet::new();
                let _ = near.visit_touching(|key, _| {
                    touching.extend(Some(key as usize).filter(is_thick));
                    ControlFlow::<()>::Continue(())
                });
                let body = Shape::Body(Body::filled(area));
                let overlaps = |key: &usize| body.overlaps(&Body::filled(list[*key]), Rules::Modern);
                assert_eq!(touching, (0..keys).filter(is_thick).filter(overlaps).collect(), "seed {seed}, at {area:?}");
                (listed, found_in_lists) = (listed + 1, found_in_lists + found);
            }
        }
    }
    assert!(listed > 3000 && found_in_lists > 1000, "too few answers to prove much: {listed}, {found_in_lists}");
}

#[test]
fn a_box_that_moves_slows_only_the_searches_near_it() {
    let mut index = SpatialIndex::default();
    let wall = |key: u32| Rect::sized((key % 20) as f32 * 16.0, (key / 20) as f32 * 48.0, 16.0, 16.0);
    (0..200).for_each(|key| index.set(key, wall(key)));
    index.set(200, Rect::sized(-100.5, -9000.0, 7.0, 16.0));
    for step in 0..2000 {
        index.set(0, wall(0).moved((step % 5) as f32, 0.0));
        index.tune();
        let _ = index.search(Rect::sized(0.0, 0.0, 12.0, 12.0), |_, _| ControlFlow::<()>::Continue(()));
    }
    assert!(index.list(Rect::sized(0.0, 0.0, 12.0, 12.0)).is_none());
    assert!(index.list(Rect::sized(100.0, 100.0, 12.0, 12.0)).is_some());
}

/// Often on the centre or the edge of a pixel, or as near to one as can be.
fn near_pixel(random: &mut Rng, from: f32, pixels: i16) -> f32 {
    let at = from + f32::from(random.i16(-4..2 * pixels)) / 2.0;
    [at, at, at.next_up(), at.next_down(), at + number(random, 1.0)][random.usize(..5)]
}

#[test]
fn filled_bodies_meet_where_solid_masks_do() {
    let random = &mut Rng::with_seed(1);
    let mask = Mask::new(MaskKind::Precise, PixelBox::full(64, 64), []);
    let pose = Pose { origin: Point::default(), scale: Point::new(1.0, 1.0), angle: 0.0 };
    let solid = Body::new(&mask, 0, &pose, pose.extent(&mask), Point::new(-32.0, -32.0), Rules::Modern);
    for _ in 0..20_000 {
        let (left, top) = (near_pixel(random, -20.0, 6), near_pixel(random, 4.0, 6));
        let area = Rect::new(left, top, near_pixel(random, left, 3), near_pixel(random, top, 3));
        let meets = |body: &Body| Shape::Body(Body::filled(area)).overlaps(body, Rules::Modern);
        assert_eq!(meets(&Body::filled(solid.bounds())), meets(&solid), "{area:?}");
    }
}

#[test]
fn a_body_touches_just_the_cells_under_it() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..8000 {
        let [width, height] = [(); 2].map(|()| [1, 7, 16, 24][random.usize(..4)]);
        let [x, y] = [(); 2].map(|()| [0.0, -3.0, -250.0, 900_001.0][random.usize(..4)]);
        let (position, cell_size) = (Point::new(x.into(), y.into()), Point::new(width.into(), height.into()));
        let grid = TileGrid { position, cell_size, columns: 4, rows: 3 };
        let (left, top) = (near_pixel(random, x, 5 * width), near_pixel(random, y, 4 * height));
        let area = Rect::new(left, top, near_pixel(random, left, width), near_pixel(random, top, height));
        if area.is_empty() {
            continue;
        }
        let under = WholePixelGrid::of(&grid).expect("the grid is on whole pixels").cells_under(area);
        for (column, row) in (0..12).map(|cell| (cell % 4, cell / 4)) {
            let only = |across, down| ((across, down) == (column, row)).then_some(TileShape::Filled);
            let is_under = |[left, top, right, bottom]: [u32; 4]| {
                (left..=right).contains(&column) && (top..=bottom).contains(&row)
            };
            let touches = grid.overlaps(&Shape::Body(Body::filled(area)), Rules::Modern, only);
            assert_eq!(under.is_some_and(is_under), touches, "{area:?} on {column}, {row} of {grid:?}");
        }
    }
}

#[test]
fn the_areas_of_a_line_miss_nothing_that_it_touches() {
    let (random, mut touched) = (&mut Rng::with_seed(3), 0);
    for _ in 0..20_000 {
        let [from, to] = [(); 2].map(|()| Point::new(number(random, 500.0).into(), number(random, 500.0).into()));
        let (line, on_line) = (Shape::Line(from, to), from + (to - from) * random.f64());
        let [left, top] = [on_line.x, on_line.y].map(|at| near_pixel(random, at as f32 - 4.0, 6));
        let bounds = Rect::sized(left, top, 4.0, 4.0);
        if line.overlaps(&Body::filled(bounds), Rules::Modern) {
            touched += 1;
            assert!(line.areas(usize::MAX).any(|area| area.intersects(bounds)), "{line:?} touches {bounds:?}");
        }
    }
    assert!(touched > 2000);
}

//! The spatial index and occupancy tables against a plain list, on random boxes. Overlap and movement are tested in GML.

use std::ops::ControlFlow;

use fastrand::Rng;
use gimlet_collision::{Body, CellGrid, OccupancyTable, Rect, Rules, Shape, SpatialIndex};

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
            let mut found = Vec::new();
            let _ = index.search(area, |key, bounds| {
                found.push((key as usize, bounds));
                ControlFlow::<()>::Continue(())
            });
            found.sort_by_key(|&(key, _)| key);
            let touches =
                |(_, bounds): &(usize, Rect)| !area.is_empty() && !bounds.is_empty() && bounds.intersects(area);
            let expected: Vec<_> = list.iter().copied().enumerate().filter(touches).collect();
            assert_eq!(found, expected, "seed {seed}, searching {area:?}");
        }
    }
}

#[test]
fn an_occupancy_table_agrees_with_testing_every_box() {
    let mut answers = [0; 2];
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let [width, height] = [(); 2].map(|()| [1.0, 7.0, 16.0, 24.0, 64.0, 300.0][random.usize(..6)]);
        let [x, y] = [(); 2].map(|()| [0.0, -3.0, -250.0, 90_001.0][random.usize(..4)]);
        let mut cells = |most: u8| f32::from(random.u8(..most));
        let mut wall = || {
            let (left, top) = (x + cells(30) * width, y + cells(30) * height);
            Rect::new(left, top, left + (1.0 + cells(3)) * width, top + (1.0 + cells(3)) * height)
        };
        let walls: Vec<_> = (0..[1, 20, 400][seed as usize % 3]).map(|_| wall()).collect();
        let grid = CellGrid::of(walls.iter().copied()).expect("the walls are on a grid");
        let table = OccupancyTable::new(grid, walls.iter().copied());
        for _ in 0..1000 {
            let mut edge = |origin: f32, cell: f32, most: i8| {
                let near_line = origin + f32::from(random.i8(-1..most)) * cell + f32::from(random.i8(-3..4)) / 2.0;
                [near_line, near_line.next_up(), near_line.next_down(), near_line + number(random, cell)]
                    [random.usize(..4)]
            };
            let (left, top, reach) = (edge(x, width, 34), edge(y, height, 34), [3, 20][seed as usize % 2]);
            let area = Rect::new(left, top, edge(left, width, reach), edge(top, height, reach));
            let Some(answer) = table.overlaps(area) else { continue };
            let touches = |&wall: &Rect| Shape::Body(Body::filled(area)).overlaps(&Body::filled(wall), Rules::Modern);
            assert_eq!(answer, walls.iter().any(touches), "seed {seed}, asking of {area:?}");
            answers[usize::from(answer)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 5000), "too few answers to prove much: {answers:?}");
}

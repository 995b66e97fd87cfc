//! The spatial index against a plain list, under random changes. Overlap and movement are tested in GML.

use std::ops::ControlFlow;

use fastrand::Rng;
use gimlet_collision::{Rect, SpatialIndex};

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
                1 => list[key].offset(random.f32() * 8.0, random.f32() * -8.0),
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

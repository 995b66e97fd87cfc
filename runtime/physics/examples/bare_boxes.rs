//! The scene of `benches/physics` in the bare library, for `benches/run.py` to time Gimlet against.

use std::cell::RefCell;
use std::rc::Rc;

use box2d_rs::b2_body::{B2body, B2bodyDef, B2bodyType, BodyPtr};
use box2d_rs::b2_fixture::B2fixtureDef;
use box2d_rs::b2_math::B2vec2;
use box2d_rs::b2_world::{B2world, B2worldPtr};
use box2d_rs::b2rs_common::UserDataType;
use box2d_rs::shapes::b2_polygon_shape::B2polygonShape;

const SCALE: f32 = 0.1;

#[derive(Clone, Default)]
struct NoData;

impl UserDataType for NoData {
    type Fixture = ();
    type Body = ();
    type Joint = ();
}

fn main() {
    let world = B2world::new(B2vec2::new(0.0, 10.0));
    for (centre, half_size) in [([512, 512], [512, 8]), ([0, 256], [8, 256]), ([1024, 256], [8, 256])] {
        add_box(&world, centre, half_size, 0.0);
    }
    let place = |index: i16| [24 + index % 50 * 19 + index / 50 % 3 * 7, 490 - index / 50 * 20];
    let boxes: Vec<_> = (0..1000).map(|index| add_box(&world, place(index), [8, 8], 0.5)).collect();
    for _ in 0..600 {
        world.borrow_mut().step(1.0 / 60.0, 10, 10);
    }
    let positions = boxes.iter().map(|body| body.borrow().get_position());
    let sum: f64 = positions.map(|at| f64::from(at.x / SCALE) + 3.0 * f64::from(at.y / SCALE)).sum();
    println!("{}", (sum / 10.0).round());
}

fn add_box(world: &B2worldPtr<NoData>, centre: [i16; 2], half_size: [i16; 2], density: f32) -> BodyPtr<NoData> {
    let [[x, y], [half_width, half_height]] =
        [centre, half_size].map(|pair| pair.map(|pixels| f32::from(pixels) * SCALE));
    let body_type = if density > 0.0 { B2bodyType::B2DynamicBody } else { B2bodyType::B2StaticBody };
    let position = B2vec2::new(x, y);
    let definition =
        B2bodyDef { body_type, position, linear_damping: 0.1, angular_damping: 0.1, ..B2bodyDef::default() };
    let (body, mut shape) = (B2world::create_body(world.clone(), &definition), B2polygonShape::default());
    shape.set_as_box(half_width, half_height);
    let fixture = B2fixtureDef {
        shape: Some(Rc::new(RefCell::new(shape))),
        density,
        restitution: 0.1,
        ..B2fixtureDef::default()
    };
    B2body::create_fixture(body.clone(), &fixture);
    body
}

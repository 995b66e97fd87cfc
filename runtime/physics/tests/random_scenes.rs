//! Seeded sequences of random calls. None may reach an assertion in the library, and each plays the same twice.

use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use gimlet_physics::{
    BodyId, CollisionClass, Error, Fixture, FixtureId, JointId, JointKind, JointValue, Material, Motor, Overlay, Point,
    Shape, Simulation, Spring,
};

const SEEDS: u64 = 40;
const CALLS: u32 = 150;
const EXTREMES: [f32; 10] = [0.0, -0.0, 1e-30, 1e-4, 1e7, -1e7, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

struct Scene {
    random: Rng,
    simulation: Simulation,
    /// The share of numbers that are extreme.
    wildness: f32,
}

/// The simulation catches a panic in a step, so only a hook can tell that there was none.
#[test]
fn random_calls_never_panic_and_repeat_exactly() {
    static PANICS: AtomicUsize = AtomicUsize::new(0);
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        PANICS.fetch_add(1, Ordering::Relaxed);
        report(panic);
    }));
    let ordinary: Vec<_> = (0..SEEDS).map(|seed| play(seed, 0.0)).collect();
    let extreme: Vec<_> = (0..SEEDS).map(|seed| play(seed, 0.1)).collect();
    assert_eq!(PANICS.load(Ordering::Relaxed), 0);
    for (seed, first) in (0..10).zip(&ordinary) {
        assert_eq!(&play(seed, 0.0), first, "seed {seed}");
    }
    // Joints that contradict each other can make the solver overflow, but most scenes must last.
    for scenes in [ordinary, extreme] {
        let lasting = scenes.iter().flatten().filter(|bodies| bodies.len() > 1).count();
        assert!(lasting >= scenes.len() * 3 / 4, "{lasting}");
    }
}

/// Gives where the bodies end up.
fn play(seed: u64, wildness: f32) -> Result<Vec<Point>, Error> {
    let mut scene = Scene { random: Rng::with_seed(seed), simulation: Simulation::new(0.1)?, wildness };
    for call in 0..CALLS {
        scene.call(JointId(call));
        if call % 5 == 0 {
            scene.simulation.advance(60.0)?;
        }
    }
    Ok(scene.simulation.bodies().map(|body| body.position()).collect())
}

impl Scene {
    /// Whole numbers make equal points and points in line likely.
    fn number(&mut self) -> f32 {
        if self.random.f32() < self.wildness {
            return EXTREMES[self.random.usize(..EXTREMES.len())];
        }
        f32::from(self.random.i8(-2..6))
    }

    fn point(&mut self) -> Point {
        [self.number() * 8.0, self.number() * 8.0]
    }

    fn class(&mut self) -> Rc<CollisionClass> {
        Rc::new(CollisionClass { is: vec![0], seeks: vec![self.random.u32(..2)] })
    }

    fn call(&mut self, new_joint: JointId) {
        let [id, other] = [(); 2].map(|()| BodyId(self.random.i32(..).rem_euclid(6)));
        let (joint, fixture) = (self.joint_before(new_joint), FixtureId(self.random.usize(..2)));
        let (number, point, second, flag) = (self.number(), self.point(), self.point(), self.random.bool());
        let (class, described, kind) = (self.class(), self.fixture(), self.joint(new_joint));
        let (simulation, choice) = (&mut self.simulation, self.random.u8(..27));
        match (choice, simulation.body_mut(id)) {
            (0, Some(body)) => body.set_position(point),
            (1, Some(body)) => body.set_rotation(number * 30.0),
            (2, Some(body)) => body.set_velocity(point),
            (3, Some(body)) => body.set_angular_velocity(number * 30.0),
            (4, Some(body)) => body.set_mass(number, point, second[0]),
            (5, Some(body)) => body.apply_force(point, second),
            (6, Some(body)) => body.apply_impulse(point, second),
            (7, Some(body)) => body.apply_torque(number),
            (8, Some(body)) => body.set_fixed_rotation(flag),
            (9, Some(body)) => body.set_bullet(flag),
            (10, Some(body)) => _ = body.remove_fixture(fixture),
            (11, Some(body)) => _ = body.set_material(fixture, described.material),
            (12, Some(body)) => body.set_class(class),
            (13, _) => simulation.set_active(id, flag),
            (14, _) if flag => simulation.remove_body(id),
            (15, _) => _ = simulation.remove_joint(joint),
            (16, _) => {
                for value in [JointValue::Frequency, JointValue::FirstLength, JointValue::LowerAngleLimit] {
                    _ = simulation.set_joint_value(joint, value, number);
                }
                for value in [JointValue::ReactionTorque, JointValue::Speed, JointValue::Translation] {
                    _ = simulation.joint_value(joint, value);
                }
            }
            (17, _) => {
                _ = (
                    simulation.cast_ray(point, second, |_| true),
                    simulation.would_overlap(id, point, number, |_| true),
                )
            }
            (18, _) => {
                for overlay in [Overlay::Shapes, Overlay::Joints, Overlay::Bounds, Overlay::Contacts] {
                    simulation.bodies().for_each(|body| _ = simulation.outline(body, overlay));
                }
            }
            (19..=23, _) => _ = simulation.add_joint(new_joint, [id, other], kind, flag),
            _ => _ = simulation.bind(id, (point, number), class, &described, second),
        }
    }

    fn joint_before(&mut self, new: JointId) -> JointId {
        let exists = |&joint: &JointId| self.simulation.joint_value(joint, JointValue::Angle).is_ok();
        let joints: Vec<_> = (0..new.0).map(JointId).filter(exists).collect();
        self.random.choice(joints).unwrap_or(new)
    }

    fn fixture(&mut self) -> Fixture {
        let points = (0..self.random.u8(..10)).map(|_| self.point()).collect();
        let shape = match self.random.u8(..5) {
            0 => Shape::Circle { radius: self.number() * 4.0 },
            1 => Shape::Box { half_size: self.point() },
            2 => Shape::Polygon(points),
            3 => Shape::Edge([self.point(), self.point()]),
            _ => Shape::Chain { points, is_loop: self.random.bool() },
        };
        let material = Material { density: self.number(), friction: self.number(), restitution: self.number() / 5.0 };
        Fixture { shape, material, is_sensor: self.random.u8(..8) == 0, ..Fixture::default() }
    }

    fn joint(&mut self, new: JointId) -> JointKind {
        let (anchor, axis, ratio, is_limited) = (self.point(), self.point(), self.number(), self.random.bool());
        let motor = Motor { is_on: self.random.bool(), speed: self.number(), strength: self.number() };
        let (spring, limits) = (Spring { frequency: self.number(), damping_ratio: self.number() }, self.point());
        match self.random.u8(..11) {
            0 => JointKind::Distance { anchors: [anchor, axis], spring },
            1 => JointKind::Rope { anchors: [anchor, axis], length: ratio },
            2 => JointKind::Revolute { anchor, limits, is_limited, motor },
            3 => JointKind::Prismatic { anchor, axis, limits, is_limited, motor },
            4 => JointKind::Pulley { wheels: [anchor, axis], local_anchors: [limits; 2], ratio },
            5 => JointKind::Weld { anchor, angle: ratio, spring },
            6 => JointKind::Wheel { anchor, axis, motor, spring },
            7 => JointKind::Friction { anchor, max_force: ratio, max_torque: limits[0] },
            _ => JointKind::Gear { joints: [self.joint_before(new), self.joint_before(new)], ratio },
        }
    }
}

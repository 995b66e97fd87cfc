//! The ready-made effects of `effect_create_above` and its kin.

use gimlet_graphics::Colour;
use gimlet_project::Varying;
use glam::Vec2;

use super::kind::{pick, steady};
use super::{ParticleType, Shape, SpawnRequest, Spawner, System, TypeId};
use crate::constants::constant_enum;

/// The figures here are for this many frames a second. In a faster game they are scaled to take as long.
const DESIGN_SPEED: f32 = 30.0;
const ANY_ANGLE: Varying = steady(0.0, 360.0);

constant_enum!(EffectKind: "an effect" {
    Explosion = ef_explosion,
    Ring = ef_ring,
    Ellipse = ef_ellipse,
    Firework = ef_firework,
    Smoke = ef_smoke,
    RisingSmoke = ef_smokeup,
    Star = ef_star,
    Spark = ef_spark,
    Flare = ef_flare,
    Cloud = ef_cloud,
    Rain = ef_rain,
    Snow = ef_snow,
});

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    /// 0 is small and 2 is large. Anything else is medium.
    pub size: i32,
    pub position: Vec2,
    pub colour: Colour,
}

/// Particles of one type, which start anywhere between two corners.
struct Ingredient {
    kind: ParticleType,
    count: f32,
    corners: [Vec2; 2],
    colour: Colour,
}

impl Effect {
    /// Adds its particles to a system. `types` remembers the types that effects of this kind and size use.
    pub fn play(
        self,
        system: &mut System,
        spawner: &mut Spawner,
        types: &mut Vec<TypeId>,
        room: Vec2,
        game_speed: f32,
    ) {
        for (index, Ingredient { kind, count, corners: [min, max], colour }) in
            self.recipe(room).into_iter().enumerate()
        {
            let kind = slowed(kind, (DESIGN_SPEED / game_speed).min(1.0));
            match types.get(index).and_then(|&id| spawner.types.get_mut(id).ok()) {
                Some(known) => *known = kind,
                None => {
                    types.truncate(index);
                    types.push(spawner.types.add(kind));
                }
            }
            let request = SpawnRequest { kind: types[index], count, colour: Some(colour) };
            system
                .scatter(spawner, request, |random| Vec2::new(pick(random, min.x, max.x), pick(random, min.y, max.y)));
        }
    }

    /// Which of the three sizes it is.
    pub fn grade(self) -> usize {
        if matches!(self.size, 0 | 2) { self.size as usize } else { 1 }
    }

    fn by_size(self, choices: [f32; 3]) -> f32 {
        choices[self.grade()]
    }

    fn around(self, spread: f32, count: f32, kind: ParticleType) -> Ingredient {
        Ingredient { kind, count, corners: [self.position - spread, self.position + spread], colour: self.colour }
    }

    fn recipe(self, room: Vec2) -> Vec<Ingredient> {
        vec![match self.kind {
            EffectKind::Explosion => return self.explosion(),
            EffectKind::Ring => self.ring([0.15, 0.25, 0.4], 1.0),
            EffectKind::Ellipse => self.ring([0.2, 0.35, 0.6], 0.5),
            EffectKind::Firework => self.firework(),
            EffectKind::Smoke => self.smoke(steady(0.0, 0.0)),
            EffectKind::RisingSmoke => self.smoke(steady(self.by_size([3.0, 5.0, 6.0]), self.by_size([4.0, 6.0, 7.0]))),
            EffectKind::Star => self.twinkle(Shape::Star),
            EffectKind::Spark => self.twinkle(Shape::Spark),
            EffectKind::Flare => self.twinkle(Shape::Flare),
            EffectKind::Cloud => self.cloud(),
            EffectKind::Rain => self.rain(room),
            EffectKind::Snow => self.snow(room),
        }]
    }

    /// Flying fireballs, behind a growing puff of soot.
    fn explosion(self) -> Vec<Ingredient> {
        let (size, growth) = (self.by_size([0.1, 0.3, 0.4]), self.by_size([0.05, 0.1, 0.2]));
        let (life, speed) = (self.by_size([15.0, 17.0, 20.0]), self.by_size([2.0, 4.0, 7.0]));
        let puff = |growth, alpha| ParticleType {
            orientation: ANY_ANGLE,
            ..fading(Shape::Explosion, [size, size, growth], alpha, [life; 2])
        };
        let speed = Varying { increase: self.by_size([-0.1, -0.18, -0.2]), ..steady(speed, speed) };
        let fire = ParticleType { speed, direction: ANY_ANGLE, life: [life - 5.0, life], ..puff(growth, 0.6) };
        let soot = Ingredient { colour: Colour::BLACK, ..self.around(0.0, 1.0, puff(growth * 2.0, 0.8)) };
        vec![self.around(0.0, 20.0, fire), soot]
    }

    fn ring(self, growth: [f32; 3], height: f32) -> Ingredient {
        let life = self.by_size([12.0, 15.0, 20.0]);
        let kind = fading(Shape::Ring, [0.0, 0.0, self.by_size(growth)], 1.0, [life - 2.0, life]);
        self.around(0.0, 1.0, ParticleType { scale: [1.0, height], ..kind })
    }

    fn firework(self) -> Ingredient {
        let life = self.by_size([25.0, 30.0, 40.0]);
        let kind = ParticleType {
            speed: steady(0.5, self.by_size([3.0, 6.0, 8.0])),
            direction: ANY_ANGLE,
            gravity: self.by_size([0.1, 0.15, 0.17]),
            alphas: [1.0, 0.7, 0.4],
            ..plain(Shape::Flare, [0.1, 0.2, 0.0], [life - 10.0, life])
        };
        self.around(0.0, self.by_size([75.0, 150.0, 250.0]), kind)
    }

    fn smoke(self, speed: Varying) -> Ingredient {
        let size = [self.by_size([0.2, 0.4, 0.4]), self.by_size([0.4, 0.7, 1.0]), -0.01];
        let kind = fading(Shape::Explosion, size, 0.4, [self.by_size([25.0, 30.0, 50.0]); 2]);
        let kind = ParticleType { speed, direction: steady(90.0, 90.0), ..kind };
        self.around(self.by_size([5.0, 15.0, 30.0]), self.by_size([6.0, 11.0, 16.0]), kind)
    }

    /// One picture that shrinks to nothing.
    fn twinkle(self, shape: Shape) -> Ingredient {
        let (size, life) = (self.by_size([0.4, 0.75, 1.2]), self.by_size([20.0, 25.0, 30.0]));
        let kind = plain(shape, [size, size, -size / life], [life; 2]);
        self.around(0.0, 1.0, ParticleType { orientation: ANY_ANGLE, ..kind })
    }

    fn cloud(self) -> Ingredient {
        let size = self.by_size([2.0, 4.0, 8.0]);
        let kind = plain(Shape::Explosion, [size, size, 0.0], [100.0; 2]);
        self.around(0.0, 1.0, ParticleType { scale: [1.0, 0.5], alphas: [0.0, 0.3, 0.0], ..kind })
    }

    fn rain(self, room: Vec2) -> Ingredient {
        let kind = ParticleType {
            speed: steady(7.0, 7.0),
            direction: steady(260.0, 260.0),
            orientation_is_relative: true,
            alphas: [0.4; 3],
            ..plain(Shape::Line, [0.2, 0.3, 0.0], [room.y * 0.2; 2])
        };
        Ingredient { kind, count: self.by_size([2.0, 5.0, 9.0]), corners: sky(room, 0.0), colour: self.colour }
    }

    fn snow(self, room: Vec2) -> Ingredient {
        let kind = ParticleType {
            speed: steady(2.5, 3.0),
            direction: Varying { wiggle: 20.0, ..steady(240.0, 300.0) },
            orientation: ANY_ANGLE,
            alphas: [0.6; 3],
            ..plain(Shape::Snow, [0.1, 0.25, 0.0], [room.y * 0.5; 2])
        };
        Ingredient { kind, count: self.by_size([1.0, 3.0, 7.0]), corners: sky(room, -60.0), colour: self.colour }
    }
}

/// A strip above the room, wider than it to allow for the wind.
fn sky(room: Vec2, left: f32) -> [Vec2; 2] {
    [Vec2::new(left, -30.0), Vec2::new(left + room.x * 1.2, -10.0)]
}

fn plain(shape: Shape, [min, max, increase]: [f32; 3], life: [f32; 2]) -> ParticleType {
    ParticleType { shape, size: [Varying { increase, ..steady(min, max) }; 2], life, ..ParticleType::default() }
}

fn fading(shape: Shape, size: [f32; 3], alpha: f32, life: [f32; 2]) -> ParticleType {
    ParticleType { alphas: [alpha, alpha / 2.0, 0.0], ..plain(shape, size, life) }
}

/// The same type with its rates multiplied by `pace`, and its life divided.
fn slowed(mut kind: ParticleType, pace: f32) -> ParticleType {
    let ([width, height], speed) = (&mut kind.size, &mut kind.speed);
    let rates = [
        &mut width.increase,
        &mut height.increase,
        &mut speed.min,
        &mut speed.max,
        &mut speed.increase,
        &mut kind.gravity,
    ];
    rates.into_iter().for_each(|rate| *rate *= pace);
    ParticleType { life: kind.life.map(|life| (life / pace).round()), ..kind }
}

//! Emitters: where in a region particles appear, and when.

use gimlet_system::Random;
use glam::{Affine2, Vec2};

use super::kind::pick;
use super::particle::Particle;
use super::{SpawnRequest, Spawner, TypeId};
use crate::constants::constant_enum;

/// How many particles a relative emitter makes for each square pixel and each unit of its count.
const DENSITY: f32 = 0.000_03;

constant_enum!(Outline: "an emitter shape" {
    Rectangle = ps_shape_rectangle,
    Ellipse = ps_shape_ellipse,
    Diamond = ps_shape_diamond,
    Line = ps_shape_line,
});
constant_enum!(Distribution: "a distribution" {
    Linear = ps_distr_linear,
    Gaussian = ps_distr_gaussian,
    InverseGaussian = ps_distr_invgaussian,
});
constant_enum!(Mode: "an emitter mode" { Stream = ps_mode_stream, Burst = ps_mode_burst });
constant_enum!(TimeUnit: "a unit of time" { Seconds = time_source_units_seconds, Frames = time_source_units_frames });

#[derive(Clone, Debug)]
pub struct Emitter {
    pub name: String,
    /// If not, it makes nothing, and its particles are frozen and hidden.
    pub enabled: bool,
    pub mode: Mode,
    pub kind: Option<TypeId>,
    pub count: f32,
    /// Counts are densities over the region.
    pub relative: bool,
    pub region: Region,
    pub delay: Wait,
    pub interval: Wait,
    pub(super) particles: Vec<Particle>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Region {
    pub min: Vec2,
    pub max: Vec2,
    pub outline: Outline,
    pub distribution: Distribution,
}

/// A pause of a random length.
#[derive(Clone, Copy, Debug)]
pub struct Wait {
    pub min: f32,
    pub max: f32,
    pub unit: TimeUnit,
    left: f32,
}

impl Default for Emitter {
    fn default() -> Self {
        let no_wait = Wait::new(0.0, 0.0, TimeUnit::Frames);
        Self {
            name: String::new(),
            enabled: true,
            mode: Mode::Stream,
            kind: None,
            count: 0.0,
            relative: false,
            region: Region::default(),
            delay: no_wait,
            interval: no_wait,
            particles: Vec::new(),
        }
    }
}

impl Emitter {
    /// Restores its settings. Its particles live on.
    pub fn reset(&mut self) {
        *self = Self { particles: std::mem::take(&mut self.particles), ..Self::default() };
    }

    /// Makes particles in its region, as `space` places that.
    pub fn burst(&mut self, spawner: &mut Spawner, kind: TypeId, count: f32, space: Affine2) {
        if self.enabled {
            let (region, area) = (self.region, (self.region.max - self.region.min).element_product().abs());
            let count = if self.relative { count * area * DENSITY } else { count };
            let (request, turn) = (SpawnRequest { kind, count, colour: None }, space.x_axis.normalize_or(Vec2::X));
            spawner.spawn(&mut self.particles, request, turn, |random| space.transform_point2(region.pick(random)));
        }
    }

    /// Begins its delay. One that bursts and has none does so at once.
    pub(super) fn start(&mut self, spawner: &mut Spawner, space: Affine2) {
        self.delay.restart(spawner);
        if self.mode == Mode::Burst && self.delay.left <= 0.0 {
            self.emit(spawner, space);
        }
    }

    pub(super) fn update(&mut self, spawner: &mut Spawner, seconds: f32, space: Affine2) {
        spawner.advance(&mut self.particles);
        let is_due = if self.delay.left > 0.0 {
            self.delay.tick(seconds)
        } else {
            self.mode == Mode::Stream && self.interval.tick(seconds)
        };
        if is_due {
            self.emit(spawner, space);
            self.interval.restart(spawner);
        }
    }

    pub(super) fn emit(&mut self, spawner: &mut Spawner, space: Affine2) {
        if let Some(kind) = self.kind {
            self.burst(spawner, kind, self.count, space);
        }
    }
}

impl Wait {
    /// One that is over until it is restarted.
    pub fn new(min: f32, max: f32, unit: TimeUnit) -> Self {
        Self { min, max, unit, left: 0.0 }
    }

    pub fn restart(&mut self, spawner: &mut Spawner) {
        self.left = match self.unit {
            TimeUnit::Frames => spawner.random.integer_between(self.min as i64, self.max as i64) as f32,
            TimeUnit::Seconds => pick(&mut spawner.random, self.min, self.max),
        };
    }

    /// Lets a frame pass, and says whether the wait is over.
    fn tick(&mut self, seconds: f32) -> bool {
        self.left -= if self.unit == TimeUnit::Frames { 1.0 } else { seconds };
        self.left <= 0.0
    }
}

impl Region {
    fn pick(&self, random: &mut Random) -> Vec2 {
        loop {
            let (along, across) = (self.distribution.sample(random), self.distribution.sample(random));
            let spot = match (self.outline, self.distribution) {
                (Outline::Line, _) => Vec2::splat(along),
                // Favouring the ends of both axes would fill the corners rather than the edges.
                (_, Distribution::InverseGaussian) => {
                    let even = Distribution::Linear.sample(random);
                    if random.unit() < 0.5 { Vec2::new(along, even) } else { Vec2::new(even, across) }
                }
                _ => Vec2::new(along, across),
            };
            let is_inside = match self.outline {
                Outline::Ellipse => spot.length_squared() <= 0.25,
                Outline::Diamond => spot.abs().element_sum() <= 0.5,
                Outline::Rectangle | Outline::Line => true,
            };
            if is_inside {
                return self.min + (self.max - self.min) * (spot + 0.5);
            }
        }
    }
}

impl Distribution {
    /// From -0.5 to 0.5.
    fn sample(self, random: &mut Random) -> f32 {
        let mut even = || random.unit() as f32 - 0.5;
        if self == Self::Linear {
            return even();
        }
        // The mean of three is a bell whose ends lie three standard deviations out.
        let bell = (even() + even() + even()) / 3.0;
        if self == Self::Gaussian { bell } else { bell - 0.5f32.copysign(bell) }
    }
}

//! The birth, motion and death of single particles.

use gimlet_graphics::Colour;
use gimlet_ids::Registry;
use gimlet_project::Varying;
use gimlet_system::{Random, RandomScheme};
use glam::Vec2;

use super::kind::pick;
use super::{Offspring, ParticleType, TypeId};
use crate::pose::heading;

/// No more are made while this many are alive, in all systems together.
pub const MOST_PARTICLES: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Particle {
    pub kind: TypeId,
    pub position: Vec2,
    /// Its direction as a vector of length 1, so that most frames need no trigonometry.
    pub heading: Vec2,
    pub speed: f32,
    pub angle: f32,
    pub size: Vec2,
    pub age: f32,
    pub life: f32,
    pub colours: [Colour; 3],
    pub first_frame: f32,
    /// Where in their cycles its wiggles start.
    pub phase: f32,
    pub additive: bool,
}

/// Some particles to be made.
#[derive(Clone, Copy, Debug)]
pub struct SpawnRequest {
    pub kind: TypeId,
    /// A fraction is the chance of one more, and a negative count is a chance of one in so many.
    pub count: f32,
    /// Replaces the type's colours.
    pub colour: Option<Colour>,
}

/// Makes and moves particles, and holds their types. It has random numbers of its own, so effects never change how a game plays.
pub struct Spawner {
    pub types: Registry<TypeId, ParticleType>,
    pub(super) random: Random,
    /// How many particles are alive. It is counted afresh in each frame.
    pub(super) live_count: usize,
    has_overflowed: bool,
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            types: Registry::default(),
            random: Random::new(RandomScheme::Hashed, Some(1)),
            live_count: 0,
            has_overflowed: false,
        }
    }
}

impl Spawner {
    /// Whether any particle was refused since the last call, because there were too many.
    pub fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.has_overflowed)
    }

    /// Adds particles to a list, each at the place that `place` gives and with its direction turned by `turn`.
    pub(super) fn spawn(
        &mut self,
        list: &mut Vec<Particle>,
        request: SpawnRequest,
        turn: Vec2,
        mut place: impl FnMut(&mut Random) -> Vec2,
    ) {
        let Ok(kind) = self.types.get(request.kind) else { return };
        let (random, room) = (&mut self.random, MOST_PARTICLES.saturating_sub(self.live_count));
        let wanted = whole_count(random, request.count);
        self.has_overflowed |= wanted > room;
        self.live_count += wanted.min(room);
        list.extend((0..wanted.min(room)).map(|_| Particle::new(kind, request, place(random), turn, random)));
    }

    /// Moves a list on by a frame. The particles that these spawn join its end, and take their first step at once.
    pub(super) fn advance(&mut self, list: &mut Vec<Particle>) {
        let mut births = Vec::new();
        for run in list.chunk_by_mut(|one, other| one.kind == other.kind) {
            let Ok(kind) = self.types.get(run[0].kind) else {
                run.iter_mut().for_each(|particle| particle.life = 0.0);
                continue;
            };
            let forces = Forces::of(kind);
            for particle in run {
                particle.age += 1.0;
                let Offspring { kind: child, count } = if particle.is_alive() { kind.on_step } else { kind.on_death };
                if let Some(kind) = child.filter(|_| count != 0.0) {
                    births.push((SpawnRequest { kind, count, colour: None }, particle.position));
                }
                particle.advance(kind, &forces);
            }
        }
        let before = list.len();
        list.retain(Particle::is_alive);
        self.live_count = self.live_count.saturating_sub(before - list.len());
        for (request, position) in births {
            let first = list.len();
            self.spawn(list, request, Vec2::X, |_| position);
            if let Some(kind) = self.types.get(request.kind).ok().filter(|_| list.len() > first) {
                let forces = Forces::of(kind);
                list[first..].iter_mut().for_each(|particle| particle.advance(kind, &forces));
            }
        }
    }
}

/// A type's gravity and turning, with the trigonometry done.
struct Forces {
    gravity: Vec2,
    turn: Vec2,
}

impl Forces {
    fn of(kind: &ParticleType) -> Self {
        Self { gravity: heading(kind.gravity_direction) * kind.gravity, turn: heading(kind.direction.increase) }
    }
}

impl Particle {
    fn new(kind: &ParticleType, request: SpawnRequest, position: Vec2, turn: Vec2, random: &mut Random) -> Self {
        let [speed, direction, angle] =
            [kind.speed, kind.direction, kind.orientation].map(|Varying { min, max, .. }| pick(random, min, max));
        // One number sizes both axes, so that a particle keeps its proportions.
        let bigness = random.unit() as f32;
        Self {
            kind: request.kind,
            position,
            heading: turn.rotate(heading(direction)),
            speed,
            angle,
            size: kind.size.map(|Varying { min, max, .. }| min + (max - min) * bigness).into(),
            age: 0.0,
            life: pick(random, kind.life[0], kind.life[1]),
            colours: request.colour.map_or_else(|| kind.palette.pick(random), |colour| [colour; 3]),
            first_frame: if kind.sprite_use.random { random.index(10_000) as f32 } else { kind.sprite_use.first_frame },
            phase: random.unit() as f32,
            additive: kind.additive,
        }
    }

    #[inline]
    fn is_alive(&self) -> bool {
        self.age < self.life
    }

    #[inline]
    fn advance(&mut self, kind: &ParticleType, forces: &Forces) {
        self.speed = (self.speed + kind.speed.increase).max(0.0);
        self.heading = forces.turn.rotate(self.heading);
        self.angle += kind.orientation.increase;
        self.size = (self.size + Vec2::new(kind.size[0].increase, kind.size[1].increase)).max(Vec2::ZERO);
        if kind.gravity != 0.0 {
            (self.heading, self.speed) = (self.heading * self.speed + forces.gravity).normalize_and_length();
        }
        let course = match self.wiggle(kind.direction.wiggle, Wave::DIRECTION) {
            0.0 => self.heading,
            swerve => heading(swerve).rotate(self.heading),
        };
        self.position += course * (self.speed + self.wiggle(kind.speed.wiggle, Wave::SPEED));
    }

    /// Swings evenly between plus and minus `amount`.
    #[inline]
    pub fn wiggle(&self, amount: f32, wave: Wave) -> f32 {
        if amount == 0.0 {
            return 0.0;
        }
        let cycle = (self.age / wave.frames + self.phase * wave.stagger).fract();
        amount * (1.0 - 4.0 * (cycle - 0.5).abs())
    }
}

/// The rhythm of one kind of wiggle.
#[derive(Clone, Copy)]
pub(super) struct Wave {
    frames: f32,
    /// Keeps it out of step with the particle's other wiggles.
    stagger: f32,
}

impl Wave {
    pub const SIZE: Self = Self { frames: 16.0, stagger: 1.0 };
    pub const ANGLE: Self = Self { frames: 16.0, stagger: 7.0 };
    const DIRECTION: Self = Self { frames: 24.0, stagger: 17.0 };
    const SPEED: Self = Self { frames: 20.0, stagger: 31.0 };
}

fn whole_count(random: &mut Random, count: f32) -> usize {
    let expected = if count < 0.0 { (-1.0 / count).min(1.0) } else { count };
    let has_one_more = expected.fract() > 0.0 && (random.unit() as f32) < expected.fract();
    expected as usize + usize::from(has_one_more)
}

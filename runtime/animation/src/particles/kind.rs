//! What all the particles of one type have in common.

use gimlet_graphics::{Colour, SpriteId};
use gimlet_project::Varying;
use gimlet_system::Random;

use super::{Shape, TypeId};

#[derive(Clone, Debug)]
pub struct ParticleType {
    /// Shown if there is no sprite.
    pub shape: Shape,
    pub sprite: Option<SpriteId>,
    pub sprite_use: SpriteUse,
    /// The least and the most, in frames.
    pub life: [f32; 2],
    pub scale: [f32; 2],
    /// Across and down.
    pub size: [Varying; 2],
    pub speed: Varying,
    pub direction: Varying,
    pub orientation: Varying,
    pub orientation_is_relative: bool,
    pub gravity: f32,
    pub gravity_direction: f32,
    pub palette: Palette,
    /// At the start, the middle and the end of a life.
    pub alphas: [f32; 3],
    pub additive: bool,
    pub on_step: Offspring,
    pub on_death: Offspring,
}

/// Which frames of its sprite a particle shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteUse {
    pub first_frame: f32,
    pub animate: bool,
    /// The animation plays once in a life.
    pub stretch: bool,
    /// Any frame may be the first.
    pub random: bool,
}

/// The particles that a particle spawns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offspring {
    pub kind: Option<TypeId>,
    /// A negative count is a chance of one in so many.
    pub count: f32,
}

/// How a new particle gets its colours.
#[derive(Clone, Copy, Debug)]
pub enum Palette {
    /// At the start, the middle and the end of a life.
    Fade([Colour; 3]),
    Mix([Colour; 2]),
    /// A range for each channel.
    Rgb([[f32; 2]; 3]),
    Hsv([[f32; 2]; 3]),
}

impl Default for ParticleType {
    fn default() -> Self {
        Self {
            shape: Shape::Pixel,
            sprite: None,
            sprite_use: SpriteUse::default(),
            life: [100.0; 2],
            scale: [1.0; 2],
            size: [steady(1.0, 1.0); 2],
            speed: steady(0.0, 0.0),
            direction: steady(0.0, 0.0),
            orientation: steady(0.0, 0.0),
            orientation_is_relative: false,
            gravity: 0.0,
            gravity_direction: 270.0,
            palette: Palette::Fade([Colour::WHITE; 3]),
            alphas: [1.0; 3],
            additive: false,
            on_step: Offspring::default(),
            on_death: Offspring::default(),
        }
    }
}

impl Palette {
    pub(super) fn pick(&self, random: &mut Random) -> [Colour; 3] {
        let colour = match *self {
            Self::Fade(colours) => return colours,
            Self::Mix([one, other]) => one.mix(other, random.unit() as f32),
            Self::Rgb(ranges) => {
                let [red, green, blue] = ranges.map(|[min, max]| pick(random, min, max) as u8);
                Colour([red, green, blue, 255])
            }
            Self::Hsv(ranges) => {
                let [hue, saturation, value] = ranges.map(|[min, max]| pick(random, min, max).into());
                Colour::from_hsv(hue, saturation, value)
            }
        };
        [colour; 3]
    }
}

/// A quantity that keeps the value that it starts with.
pub(super) const fn steady(min: f32, max: f32) -> Varying {
    Varying { min, max, increase: 0.0, wiggle: 0.0 }
}

/// A number in a range. A range that is back to front gives its first number.
#[inline]
pub(super) fn pick(random: &mut Random, min: f32, max: f32) -> f32 {
    if max > min { min + (max - min) * random.unit() as f32 } else { min }
}

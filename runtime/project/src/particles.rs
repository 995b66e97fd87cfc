//! Particle system assets: emitters, each with its own type of particle.

use crate::{Color, SpriteId};

#[derive(Clone, Debug, PartialEq)]
pub struct ParticleSystem {
    pub name: String,
    pub origin: [f32; 2],
    pub oldest_first: bool,
    pub emitters: Vec<Emitter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    pub name: String,
    pub enabled: bool,
    /// It emits once, instead of streaming.
    pub burst: bool,
    pub count: f32,
    /// `count` is a density over the region.
    pub relative: bool,
    pub delay: EmitterTime,
    pub interval: EmitterTime,
    pub region_center: [f32; 2],
    pub region_size: [f32; 2],
    /// The value of a `ps_shape_` constant.
    pub shape: u32,
    /// The value of a `ps_distr_` constant.
    pub distribution: u32,
    pub particle: ParticleType,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmitterTime {
    pub min: f32,
    pub max: f32,
    /// Otherwise in seconds.
    pub in_frames: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ParticleType {
    pub look: ParticleLook,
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
    /// At the start, the middle and the end of its life.
    pub colors: [Color; 3],
    pub additive: bool,
    pub on_step: Option<Spawn>,
    pub on_death: Option<Spawn>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParticleLook {
    /// The value of a `pt_shape_` constant.
    Shape(u32),
    Sprite {
        sprite: SpriteId,
        frame: f32,
        animate: bool,
        stretch: bool,
        random: bool,
    },
}

/// A quantity that starts between `min` and `max`, and changes each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Varying {
    pub min: f32,
    pub max: f32,
    pub increase: f32,
    pub wiggle: f32,
}

/// Particles that a particle gives off.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    pub count: f32,
    pub particle: Box<ParticleType>,
}

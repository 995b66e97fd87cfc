//! What a bus's effects do to samples.

mod echo;
mod filter;
mod level;

use crate::decode::Frame;
use crate::{Effect, EffectKind};

/// Stops feedback and chains of gains from reaching infinity, from which no filter recovers.
const LOUDEST: f64 = 1e3;

/// What one effect remembers of one side's past samples.
trait Processor: Send {
    /// Takes the effect's present values, in the order of its parameters.
    fn configure(&mut self, values: [f64; 6], sample_rate: f64);

    fn process(&mut self, sample: f64) -> f64;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

struct ActiveEffect {
    kind: EffectKind,
    sides: [Box<dyn Processor>; 2],
}

/// The running effects of one bus.
#[derive(Default)]
pub(super) struct Chain {
    active: Vec<ActiveEffect>,
}

impl Chain {
    /// An effect keeps its memory, such as an echo that is dying away, for as long as one of its kind is on the bus.
    pub fn configure(&mut self, effects: &[Effect], sample_rate: f64) {
        let mut old = std::mem::take(&mut self.active);
        for &Effect { kind, values } in effects {
            let kept = old.iter().position(|effect| effect.kind == kind).map(|index| old.remove(index));
            let new = || ActiveEffect {
                kind,
                sides: [Side::Left, Side::Right].map(|side| processor(kind, side, sample_rate)),
            };
            let effect = self.active.push_mut(kept.unwrap_or_else(new));
            effect.sides.iter_mut().for_each(|side| side.configure(values, sample_rate));
        }
    }

    pub fn process(&mut self, frames: &mut [Frame]) {
        for effect in &mut self.active {
            for frame in &mut *frames {
                for (sample, side) in frame.iter_mut().zip(&mut effect.sides) {
                    *sample = side.process(f64::from(*sample).clamp(-LOUDEST, LOUDEST)) as f32;
                }
            }
        }
    }
}

fn processor(kind: EffectKind, side: Side, sample_rate: f64) -> Box<dyn Processor> {
    use filter::{Filter, Shape};
    match kind {
        EffectKind::Gain => Box::<level::Gain>::default(),
        EffectKind::Bitcrusher => Box::<level::Bitcrusher>::default(),
        EffectKind::Compressor => Box::<level::Compressor>::default(),
        EffectKind::Tremolo => Box::new(level::Tremolo::new(side)),
        EffectKind::Delay => Box::<echo::Delay>::default(),
        EffectKind::Reverb => Box::new(echo::Reverb::new(side, sample_rate)),
        EffectKind::HighPass => Box::new(Filter::new(Shape::HighPass)),
        EffectKind::LowPass => Box::new(Filter::new(Shape::LowPass)),
        EffectKind::Peak => Box::new(Filter::new(Shape::Peak)),
        EffectKind::HighShelf => Box::new(Filter::new(Shape::HighShelf)),
        EffectKind::LowShelf => Box::new(Filter::new(Shape::LowShelf)),
    }
}

/// From `dry` at 0 to `wet` at 1.
fn blend(dry: f64, wet: f64, share: f64) -> f64 {
    dry + (wet - dry) * share
}

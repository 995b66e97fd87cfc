//! Buses and the effects on them, as a game sets them up.

/// The most numbers that any kind of effect has.
const MOST_PARAMETERS: usize = 6;
/// Stands for no upper limit, and keeps the arithmetic finite.
const VAST: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BusId(pub usize);

impl BusId {
    /// Everything passes through this one last.
    pub const MAIN: BusId = BusId(0);
}

#[derive(Clone, Debug, Default)]
pub struct Bus {
    pub id: BusId,
    /// In the order that sound passes through them.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Bitcrusher,
    Delay,
    Gain,
    HighPass,
    LowPass,
    Reverb,
    Tremolo,
    Peak,
    HighShelf,
    LowShelf,
    Compressor,
}

/// A number that an effect has: its name in GML, its default, and its least and greatest value.
pub type Parameter = (&'static str, f64, [f64; 2]);

impl EffectKind {
    #[rustfmt::skip]
    pub fn parameters(self) -> &'static [Parameter] {
        const SHARE: [f64; 2] = [0.0, 1.0];
        const HERTZ: [f64; 2] = [10.0, 20_000.0];
        const QUALITY: [f64; 2] = [1.0, 100.0];
        const GAIN: [f64; 2] = [0.0, VAST];
        const BAND_GAIN: Parameter = ("gain", 0.01, [1e-6, VAST]);
        match self {
            Self::Bitcrusher => &[
                ("gain", 1.0, GAIN), ("factor", 20.0, [1.0, 100.0]), ("resolution", 8.0, [1.0, 16.0]), ("mix", 0.8, SHARE),
            ],
            Self::Delay => &[("time", 0.2, [0.0, 5.0]), ("feedback", 0.5, SHARE), ("mix", 0.35, SHARE)],
            Self::Gain => &[("gain", 0.5, GAIN)],
            Self::HighPass => &[("cutoff", 1500.0, HERTZ), ("q", 1.5, QUALITY)],
            Self::LowPass => &[("cutoff", 500.0, HERTZ), ("q", 1.5, QUALITY)],
            Self::Reverb => &[("size", 0.7, SHARE), ("damp", 0.1, SHARE), ("mix", 0.35, SHARE)],
            Self::Tremolo => &[
                ("rate", 5.0, [0.0, 20.0]), ("intensity", 1.0, SHARE), ("offset", 0.0, SHARE), ("shape", 0.0, [0.0, 4.0]),
            ],
            Self::Peak => &[("freq", 1500.0, HERTZ), ("q", 1.0, QUALITY), BAND_GAIN],
            Self::HighShelf => &[("freq", 5000.0, HERTZ), ("q", 1.0, QUALITY), BAND_GAIN],
            Self::LowShelf => &[("freq", 500.0, HERTZ), ("q", 1.0, QUALITY), BAND_GAIN],
            Self::Compressor => &[
                ("ingain", 1.0, GAIN), ("threshold", 0.125, [0.001, 1.0]), ("ratio", 4.0, [1.0, VAST]),
                ("attack", 0.05, [0.001, 0.1]), ("release", 0.25, [0.01, 1.0]), ("outgain", 1.0, GAIN),
            ],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub(crate) kind: EffectKind,
    /// In the order of the kind's parameters, and within their ranges.
    pub(crate) values: [f64; MOST_PARAMETERS],
}

impl Effect {
    /// An effect with the values that `value_of` gives for its parameters' names, and defaults for the rest.
    pub fn new(kind: EffectKind, mut value_of: impl FnMut(&str) -> Option<f64>) -> Self {
        let mut values = [0.0; MOST_PARAMETERS];
        for (value, &(name, default, [least, greatest])) in values.iter_mut().zip(kind.parameters()) {
            *value = value_of(name).filter(|value| !value.is_nan()).unwrap_or(default).clamp(least, greatest);
        }
        Self { kind, values }
    }
}

//! The game's random numbers, from the WELL512a generator of Panneton, L'Ecuyer and Matsumoto.

use std::hash::{BuildHasher, RandomState};

use crate::clock::system_time;

const WORDS: usize = 16;

/// How a seed becomes the generator's state, and how its words become whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RandomScheme {
    /// GameMaker's numbers for the same seed.
    #[default]
    GameMaker,
    /// That of particles, and of recordings in format 1.
    Hashed,
}

#[derive(Clone, Debug)]
pub struct Random {
    scheme: RandomScheme,
    state: [u32; WORDS],
    position: usize,
    seed: u32,
    fixed_seed: Option<u32>,
}

impl Random {
    /// With a fixed seed every run is the same, even one that calls [`randomize`](Self::randomize). Without one it
    /// starts from seed 0, as GameMaker does.
    pub fn new(scheme: RandomScheme, fixed_seed: Option<u32>) -> Self {
        let mut random = Self { scheme, state: [0; WORDS], position: 0, seed: 0, fixed_seed };
        random.set_seed(fixed_seed.unwrap_or(0));
        random
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: u32) {
        let mut last = seed;
        self.state.fill_with(|| match self.scheme {
            RandomScheme::GameMaker => {
                last = last.wrapping_mul(214_013).wrapping_add(2_531_011) >> 16;
                last
            }
            // A counter through MurmurHash3's finaliser.
            RandomScheme::Hashed => {
                last = last.wrapping_add(0x9E37_79B9);
                let word = (last ^ last >> 16).wrapping_mul(0x85EB_CA6B);
                let word = (word ^ word >> 13).wrapping_mul(0xC2B2_AE35);
                word ^ word >> 16
            }
        });
        self.position = 0;
        self.seed = seed;
    }

    /// Starts again from a seed that cannot be foreseen, or from the fixed one, and gives it.
    pub fn randomize(&mut self) -> u32 {
        // In a browser `RandomState` starts the same every time, so the time goes in too.
        self.set_seed(self.fixed_seed.unwrap_or_else(|| RandomState::new().hash_one(system_time()) as u32));
        self.seed
    }

    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        let place = |offset: usize| (self.position + offset) % WORDS;
        let (here, last) = (place(0), place(15));
        let [v0, v13, v9, z0] = [here, place(13), place(9), last].map(|index| self.state[index]);
        let z1 = (v0 ^ v0 << 16) ^ (v13 ^ v13 << 15);
        let z2 = v9 ^ v9 >> 11;
        let z3 = z1 ^ z2;
        let z4 = (z0 ^ z0 << 2) ^ (z1 ^ z1 << 18) ^ z2 << 28 ^ (z3 ^ (z3 << 5 & 0xDA44_2D24));
        self.state[here] = z3;
        self.state[last] = z4;
        self.position = last;
        z4
    }

    /// From 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        f64::from(self.next_u32()) / (1u64 << 32) as f64
    }

    /// A real between two others, which may be in either order.
    #[inline]
    pub fn between(&mut self, one: f64, other: f64) -> f64 {
        let (low, high) = if one <= other { (one, other) } else { (other, one) };
        low + self.unit() * (high - low)
    }

    /// A whole number from one to the other, both included.
    #[inline]
    pub fn integer_between(&mut self, one: i64, other: i64) -> i64 {
        let (first, second) = (u64::from(self.next_u32()), u64::from(self.next_u32()));
        let widest = one.abs_diff(other);
        one.min(other).wrapping_add_unsigned(match self.scheme {
            RandomScheme::GameMaker => ((second << 32 | first) & u64::MAX >> 1) % widest.saturating_add(1),
            RandomScheme::Hashed => ((u128::from(first << 32 | second) * (u128::from(widest) + 1)) >> 64) as u64,
        })
    }

    /// A whole number from 0 to a limit, which is included and may be negative.
    #[inline]
    pub fn integer_to(&mut self, limit: i64) -> i64 {
        match self.scheme {
            RandomScheme::GameMaker if limit < 0 => -self.integer_between(0, limit.saturating_neg()),
            _ => self.integer_between(0, limit),
        }
    }

    /// A place in a list of this length, or 0 if it is empty.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        match self.scheme {
            RandomScheme::GameMaker => self.next_u32() as usize % length.max(1),
            RandomScheme::Hashed => (self.unit() * length as f64) as usize,
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

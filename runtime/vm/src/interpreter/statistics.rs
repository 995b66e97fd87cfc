//! What the native tier has done.

use crate::Vm;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TierStatistics {
    /// How many times a function has been given machine code.
    pub compiled: u64,
    /// How many functions were too large or too hard to compile.
    pub refused: u64,
    /// How many times the interpreter or the host has entered machine code.
    pub entries: u64,
}

impl Vm {
    pub fn tier_statistics(&self) -> TierStatistics {
        self.tier.statistics
    }
}

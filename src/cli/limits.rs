//! The flags that set limits.

use std::time::Duration;

use clap::{Args, value_parser};
use gimlet_vm::Limits;

const HEADING: &str = "Limits";
/// The most levels that a flag allows of anything that takes native stack for each.
const DEEPEST: i64 = 100_000;

/// On reading and compiling a game.
#[derive(Debug, Default, Args)]
pub struct ReadingLimits {
    /// The most pixels on a side of a picture or surface [default and most: 16384]
    #[arg(long, value_name = "PIXELS", help_heading = HEADING)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(gimlet_project::Limits::default().picture_side)))]
    picture_limit: Option<u32>,
    /// The most pixels on a side of a room [default and most: 16777216]
    #[arg(long, value_name = "PIXELS", help_heading = HEADING)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(gimlet_project::Limits::default().room_side)))]
    room_limit: Option<u32>,
    /// How deep brackets and macros may nest [default: 256]
    #[arg(long, value_name = "DEPTH", help_heading = HEADING, value_parser = value_parser!(u32).range(1..=DEEPEST))]
    source_nesting_limit: Option<u32>,
    /// How many words and signs macros may add to one script or event [default: 1000000]
    #[arg(long, value_name = "N", help_heading = HEADING)]
    macro_limit: Option<usize>,
}

impl ReadingLimits {
    pub fn limits(&self) -> gimlet_project::Limits {
        let usual = gimlet_project::Limits::default();
        gimlet_project::Limits {
            picture_side: self.picture_limit.unwrap_or(usual.picture_side),
            room_side: self.room_limit.unwrap_or(usual.room_side),
            source_nesting: self.source_nesting_limit.map(|depth| depth as usize),
            macro_expansion: self.macro_limit,
        }
    }
}

/// On running code, apart from time, for which each command has its own default.
#[derive(Debug, Args)]
pub struct RunningLimits {
    /// The most memory that scripts may fill, with values, buffers, surfaces, instances and the like
    #[arg(long, value_name = "MIB", help_heading = HEADING, default_value_t = (Limits::default().heap >> 20) as u32)]
    #[arg(value_parser = value_parser!(u32).range(8..))]
    memory_limit: u32,
    /// Stop an event after this many calls and turns of loops; implies --no-jit
    #[arg(long, value_name = "N", help_heading = HEADING)]
    step_limit: Option<u64>,
    /// The size of the call stack, of which a small function takes about 8
    #[arg(long, value_name = "VALUES", help_heading = HEADING, default_value_t = Limits::default().stack as u32)]
    #[arg(value_parser = value_parser!(u32).range(64..=Limits::LARGEST_STACK as i64))]
    stack_limit: u32,
    /// How deep built-ins and scripts may call each other, as when Create events create instances
    #[arg(long, value_name = "DEPTH", help_heading = HEADING, default_value_t = Limits::default().reentry as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=DEEPEST))]
    reentry_limit: u32,
    /// How deep arrays and structs may nest in JSON and other text
    #[arg(long, value_name = "DEPTH", help_heading = HEADING, default_value_t = Limits::default().nesting as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..=DEEPEST))]
    nesting_limit: u32,
}

impl RunningLimits {
    /// A time of zero is no limit.
    pub fn with_time(&self, time: Duration) -> Limits {
        Limits {
            heap: (self.memory_limit as usize).saturating_mul(1 << 20),
            time: Some(time).filter(|time| !time.is_zero()),
            steps: self.step_limit,
            stack: self.stack_limit as usize,
            reentry: self.reentry_limit as usize,
            nesting: self.nesting_limit as usize,
        }
    }
}

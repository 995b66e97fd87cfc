//! How much a script may use.

use std::time::Duration;

/// A recursion goes on in a new segment of native stack when less than this is left.
const RED_ZONE: usize = 512 << 10;
const SEGMENT: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of all that scripts make: strings, arrays, structs, data structures, buffers, surfaces, instances and the
    /// like. One object may take half of it.
    pub heap: usize,
    /// How long one event, or one call from the host, may run. A whole frame may take six times as long.
    pub time: Option<Duration>,
    /// How many steps one event, or one call from the host, may take. A step is a call of a script's function, or going
    /// round a loop again. The count is the same on every machine, and code that is counted is always interpreted.
    pub steps: Option<u64>,
    /// Values on the call stack. A call takes four, and one for each parameter, variable and temporary.
    pub stack: usize,
    /// How deeply built-ins and scripts may call each other, as when a Create event creates an instance.
    pub reentry: usize,
    /// How deeply arrays and structs may nest for anything that walks them, such as `string` and `json_stringify`.
    pub nesting: usize,
}

impl Limits {
    /// A larger [`stack`](Self::stack) counts as this.
    pub const LARGEST_STACK: usize = 1 << 27;
}

impl Default for Limits {
    fn default() -> Self {
        let time = Some(Duration::from_secs(10));
        Self { heap: 2 << 30, time, steps: None, stack: 1 << 20, reentry: 5000, nesting: 500 }
    }
}

/// Runs one level of a recursion whose depth a script chooses, so that no limit can overflow the native stack.
#[inline]
pub fn recurse<R>(level: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(RED_ZONE, SEGMENT, level)
}

//! How much a script may use.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of strings, arrays and structs. One object may take half of it.
    pub heap: usize,
    /// How long one event, or one call from the host, may run.
    pub time: Option<Duration>,
    /// Values on the call stack. A call takes four, and one for each parameter, variable and temporary.
    pub stack: usize,
    /// How deeply built-ins and scripts may call each other, as when a Create event creates an instance.
    pub reentry: usize,
    /// How deeply arrays and structs may nest for anything that walks them, such as `string` and `json_stringify`.
    pub nesting: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { heap: 2 << 30, time: Some(Duration::from_secs(10)), stack: 1 << 20, reentry: 5000, nesting: 500 }
    }
}

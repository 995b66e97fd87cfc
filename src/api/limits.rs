//! How much an embedded script may use.

use std::time::Duration;

/// How much a script may use. Passing a limit is an error with a place, after which the engine is still usable.
///
/// The defaults are far above what games need. Lower them for scripts that you do not trust.
///
/// ```
/// use std::time::Duration;
/// use gimlet::{Engine, ErrorKind, Limits};
///
/// let limits = Limits::default().time(Some(Duration::from_millis(50))).memory(16 << 20);
/// let engine = Engine::builder().limits(limits).build();
/// assert_eq!(engine.run("while (true) {}").unwrap_err().kind(), ErrorKind::Limit);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(super) running: gimlet_vm::Limits,
    pub(super) reading: gimlet_project::Limits,
    pub(super) disk: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { running: Default::default(), reading: Default::default(), disk: Some(256 << 20) }
    }
}

impl Limits {
    /// The bytes that all of a script's strings, arrays, structs and other data may take. One object may take half.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.running.heap = bytes;
        self
    }

    /// The bytes that scripts may add to the [granted folder](crate::Builder::grant_folder). Each file or folder counts as a
    /// whole number of 4 KiB blocks, and what scripts delete or replace makes room again.
    pub fn disk(mut self, bytes: Option<u64>) -> Self {
        self.disk = bytes;
        self
    }

    /// How long one call from the host, or one event of a game, may run. That includes the host functions that it calls,
    /// which are never cut short themselves. A game's whole frame may take six times as long.
    pub fn time(mut self, time: Option<Duration>) -> Self {
        self.running.time = time;
        self
    }

    /// How many steps one call from the host, or one event, may take. A step is a call of a script's function, or going
    /// round a loop again. Unlike time, the count is the same on every machine. Code that is counted is always interpreted.
    pub fn steps(mut self, steps: Option<u64>) -> Self {
        self.running.steps = steps;
        self
    }

    /// The values that the call stack holds, which bounds recursion. A call takes four, and one for each parameter,
    /// variable and temporary.
    pub fn stack(mut self, values: usize) -> Self {
        self.running.stack = values;
        self
    }

    /// How deeply scripts may call built-ins or host functions that call scripts in turn.
    pub fn reentry(mut self, depth: usize) -> Self {
        self.running.reentry = depth;
        self
    }

    /// How deeply arrays and structs may nest for whatever walks them: `string`, JSON and [`Serde`](crate::Serde).
    pub fn nesting(mut self, depth: usize) -> Self {
        self.running.nesting = depth;
        self
    }

    /// How deeply brackets and macros may nest in source code.
    pub fn source_nesting(mut self, depth: usize) -> Self {
        self.reading.source_nesting = Some(depth);
        self
    }

    /// How many words and signs macros may add to one script or event.
    pub fn macro_expansion(mut self, tokens: usize) -> Self {
        self.reading.macro_expansion = Some(tokens);
        self
    }

    /// The most pixels on a side of a picture or a surface. It cannot be raised above its default.
    pub fn picture_side(mut self, pixels: u32) -> Self {
        self.reading.picture_side = pixels;
        self
    }

    /// The most pixels on a side of a room. It cannot be raised above its default.
    pub fn room_side(mut self, pixels: u32) -> Self {
        self.reading.room_side = pixels;
        self
    }
}

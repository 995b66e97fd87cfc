//! The game's time: the computer's own, or a virtual one that is the same in every run.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime};

use web_time::Instant;

const SECOND: Duration = Duration::from_secs(1);

/// The frames a second that a frame's length is worked out for.
const SPEEDS: RangeInclusive<f64> = 0.001..=1e6;

#[derive(Debug)]
pub struct Clock {
    source: Source,
    calendar_start: SystemTime,
    speed: f64,
    frames: u64,
    frame_start: Duration,
    delta: Duration,
    work: Option<Duration>,
    last_lap: Option<Duration>,
    rate: FrameRate,
}

#[derive(Debug)]
enum Source {
    Real { start: Instant },
    Virtual { elapsed: Cell<Duration> },
}

/// Counts the frames of each second.
#[derive(Debug, Default)]
struct FrameRate {
    since: Duration,
    frames: u32,
    measured: Option<f64>,
}

impl Clock {
    pub const DEFAULT_SPEED: f64 = 60.0;

    pub fn real() -> Self {
        Self::new(Source::Real { start: Instant::now() })
    }

    /// A clock that gains a frame's length each frame, and a microsecond each time it is read so that a loop which
    /// waits on it ends. Its calendar starts at the computer's date.
    pub fn simulated() -> Self {
        Self::new(Source::Virtual { elapsed: Cell::default() })
    }

    /// The same clock, with its calendar starting at another time.
    pub fn starting_at(self, calendar_start: SystemTime) -> Self {
        Self { calendar_start, ..self }
    }

    fn new(source: Source) -> Self {
        Self {
            source,
            calendar_start: system_time(),
            speed: Self::DEFAULT_SPEED,
            frames: 0,
            frame_start: Duration::ZERO,
            delta: Duration::ZERO,
            work: None,
            last_lap: None,
            rate: FrameRate::default(),
        }
    }

    /// The frames a second that the game asks for.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// A speed that is out of range becomes the nearest that is not. A NaN changes nothing.
    pub fn set_speed(&mut self, frames_per_second: f64) {
        if !frames_per_second.is_nan() {
            self.speed = frames_per_second.clamp(*SPEEDS.start(), *SPEEDS.end());
        }
    }

    /// Rounded up, so that a second's frames are never less than a second.
    pub fn frame_length(&self) -> Duration {
        Duration::from_nanos((1e9 / self.speed).ceil() as u64)
    }

    /// Call it before each frame's first event.
    pub fn begin_frame(&mut self) {
        self.frames += 1;
        self.delta = self.frame_length();
        match &self.source {
            Source::Virtual { elapsed } => elapsed.set(elapsed.get().saturating_add(self.delta)),
            Source::Real { start } => {
                let now = start.elapsed();
                if self.frames == 1 {
                    self.rate.since = now;
                } else {
                    self.delta = now - self.frame_start;
                    self.rate.count(now);
                }
                self.frame_start = now;
            }
        }
    }

    /// Call it when a frame's work is done, before waiting for the next.
    pub fn end_frame(&mut self) {
        if let Source::Real { start } = self.source {
            self.work = Some(start.elapsed() - self.frame_start);
        }
    }

    /// How many frames have begun.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The time from the start of the last frame to the start of this one.
    pub fn delta(&self) -> Duration {
        if self.frames == 0 { self.frame_length() } else { self.delta }
    }

    /// The time since the last call, which is made at the same point of each frame.
    pub fn lap(&mut self) -> Duration {
        let Source::Real { start } = self.source else { return self.delta() };
        let now = start.elapsed();
        self.last_lap.replace(now).map_or(self.delta(), |last| now - last)
    }

    /// The frames that ran in the last second.
    pub fn fps(&self) -> f64 {
        self.rate.measured.unwrap_or(self.speed).round()
    }

    /// The frames a second that could run if the game never waited.
    pub fn unlimited_fps(&self) -> f64 {
        self.work.map_or(self.speed, |work| work.as_secs_f64().max(1e-6).recip())
    }

    /// Reads the time since the game started.
    pub fn elapsed(&self) -> Duration {
        match &self.source {
            Source::Real { start } => start.elapsed(),
            Source::Virtual { elapsed } => {
                elapsed.set(elapsed.get().saturating_add(Duration::from_micros(1)));
                elapsed.get()
            }
        }
    }

    /// The date and time when the game started.
    pub fn started(&self) -> SystemTime {
        self.calendar_start
    }

    /// Reads the date and time.
    pub fn now(&self) -> SystemTime {
        match self.source {
            Source::Real { .. } => system_time(),
            Source::Virtual { .. } => self.calendar_start.checked_add(self.elapsed()).unwrap_or(self.calendar_start),
        }
    }
}

/// The computer's date and time. `SystemTime::now` would panic in a browser.
pub(crate) fn system_time() -> SystemTime {
    SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

impl FrameRate {
    fn count(&mut self, now: Duration) {
        self.frames += 1;
        let span = now - self.since;
        if span >= SECOND {
            *self = Self { since: now, frames: 0, measured: Some(f64::from(self.frames) / span.as_secs_f64()) };
        }
    }
}

//! A sequence's playhead, and the frames that it passes.

use gimlet_project::{Playback, Sequence};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    /// In frames.
    pub position: f32,
    /// 1 or -1.
    pub direction: f32,
    pub speed_scale: f32,
    pub paused: bool,
    pub finished: bool,
}

/// The way that a playhead went in one frame: up to an end of the sequence, and maybe on from one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Travel {
    /// Each includes where it starts, but not where it stops.
    legs: [(f32, f32); 2],
    /// It looped or turned round.
    pub has_wrapped: bool,
}

impl Playhead {
    pub fn new(position: f32, speed_scale: f32) -> Self {
        Self { position, direction: 1.0, speed_scale, paused: false, finished: false }
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && !self.finished
    }

    /// Carries on, or if it has finished starts again.
    pub fn play(&mut self, length: f32) {
        if self.finished {
            self.position = if self.direction * self.speed_scale < 0.0 { length } else { 0.0 };
        }
        (self.paused, self.finished) = (false, false);
    }

    /// Moves on by a frame of a game that runs at `game_speed`.
    pub fn advance(&mut self, sequence: &Sequence, game_speed: f32) -> Travel {
        let step = self.direction * self.speed_scale * sequence.speed.per_game_frame(game_speed);
        let (from, to, length) = (self.position, self.position + step, sequence.length);
        if !to.is_finite() || step == 0.0 {
            return Travel::default();
        }
        self.position = fold(to, sequence);
        let (end, other_end) = if step > 0.0 { (length, 0.0) } else { (0.0, length) };
        let has_arrived =
            if step > 0.0 { to >= end } else { to < end || (to == end && sequence.playback == Playback::Once) };
        if !has_arrived {
            return Travel { legs: [(from, to), (to, to)], has_wrapped: false };
        }
        let (beyond, short) =
            if step > 0.0 { (end.next_up(), end.next_down()) } else { (end.next_down(), end.next_up()) };
        let legs = match sequence.playback {
            Playback::Once => {
                self.finished = true;
                [(from, beyond), (end, end)]
            }
            Playback::Loop => [(from, beyond), (other_end, self.position)],
            Playback::PingPong => {
                self.direction = -self.direction;
                // The end itself is left to the next frame if that is where it starts.
                if self.position == end { [(from, end), (end, end)] } else { [(from, beyond), (short, self.position)] }
            }
        };
        Travel { legs, has_wrapped: !self.finished }
    }
}

impl Travel {
    /// Picks the items whose frames the playhead passed, in the order that it passed them.
    pub fn passed<'a, T>(&self, things: &'a [T], frame: impl Fn(&T) -> f32) -> Vec<&'a T> {
        let along = |(from, to): (f32, f32)| {
            let is_passed = |at: f32| (from <= at && at < to) || (to < at && at <= from);
            let mut passed: Vec<_> = things.iter().filter(|thing| is_passed(frame(thing))).collect();
            passed.sort_by(|one, other| (frame(one) - from).abs().total_cmp(&(frame(other) - from).abs()));
            passed
        };
        self.legs.into_iter().flat_map(along).collect()
    }
}

/// The frame that a sequence is at after playing so many.
pub(super) fn fold(frames: f32, sequence: &Sequence) -> f32 {
    let length = sequence.length;
    match sequence.playback {
        Playback::Loop if length > 0.0 => frames.rem_euclid(length),
        Playback::PingPong if length > 0.0 => length - (frames.rem_euclid(2.0 * length) - length).abs(),
        _ => frames.min(length).max(0.0),
    }
}

//! Sequences: where the playhead is, and what the tracks show there.
//!
//! Nothing is remembered from one frame to the next but the [`Playhead`]. [`Score::cues`] works out all the rest.

mod cues;
mod parameters;
mod playhead;

pub use self::cues::{Cue, CueId, Score, Subject};
pub use self::parameters::{Hold, Parameters, unplayed_tracks};
pub use self::playhead::{Playhead, Travel};

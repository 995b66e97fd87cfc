//! Turns voices into samples, on the audio device's thread.

mod channel;
mod track;

use std::sync::{Arc, Mutex};

use channel::Channel;

use crate::voice::Jump;
use crate::{Clip, VoiceId};

/// The device runs a little behind the game, so a voice that the game has seen end is given this many seconds more.
const RING_OUT: f64 = 0.5;

/// How one voice should sound from now on.
#[derive(Clone)]
pub(crate) struct Cue {
    pub voice: VoiceId,
    pub clip: Clip,
    pub jump: Jump,
    /// In frames of the clip.
    pub loop_section: Option<[u64; 2]>,
    pub gains: [f32; 2],
    pub pitch: f64,
    pub paused: bool,
    /// The voice reaches its end in this frame of the game.
    pub is_last: bool,
}

/// The newest list of cues, until the mixer takes it. Each list is complete, so missing one loses nothing.
type Mailbox = Arc<Mutex<Option<Vec<Cue>>>>;

/// The game's end of the line to a [`Mixer`].
#[derive(Default)]
pub(crate) struct Feed {
    mailbox: Mailbox,
    /// Voices that have ended, each with the seconds that it may still sound.
    ringing: Vec<(Cue, f64)>,
}

impl Feed {
    pub fn publish(&mut self, mut cues: Vec<Cue>, seconds: f64) {
        self.ringing.retain_mut(|(cue, seconds_left)| {
            cues.push(Cue { is_last: false, ..cue.clone() });
            *seconds_left -= seconds;
            *seconds_left > 0.0
        });
        self.ringing.extend(cues.iter().filter(|cue| cue.is_last).map(|cue| (cue.clone(), RING_OUT)));
        if let Ok(mut mailbox) = self.mailbox.lock() {
            *mailbox = Some(cues);
        }
    }
}

pub struct Mixer {
    mailbox: Mailbox,
    sample_rate: f64,
    channels: Vec<Channel>,
}

impl Mixer {
    pub(crate) fn new(feed: &Feed, sample_rate: u32) -> Self {
        Self { mailbox: feed.mailbox.clone(), sample_rate: f64::from(sample_rate.max(1)), channels: Vec::new() }
    }

    /// Writes the next samples, left and right in turn.
    pub fn fill(&mut self, samples: &mut [f32]) {
        // The device must never wait for the game; cues that are being written are still there next time.
        let cues = self.mailbox.try_lock().ok().and_then(|mut mailbox| mailbox.take());
        if let Some(cues) = cues {
            self.follow(cues);
        }
        samples.fill(0.0);
        let (frames, _) = samples.as_chunks_mut();
        self.channels.iter_mut().for_each(|channel| channel.add_to(frames, self.sample_rate));
        self.channels.retain(|channel| channel.is_wanted || channel.is_audible());
        samples.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    fn follow(&mut self, cues: Vec<Cue>) {
        self.channels.iter_mut().for_each(|channel| channel.is_wanted = false);
        for cue in cues {
            match self.channels.iter_mut().find(|channel| channel.voice() == cue.voice) {
                Some(channel) => channel.follow(cue),
                None => self.channels.extend(Channel::start(cue)),
            }
        }
    }
}

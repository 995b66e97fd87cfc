//! Turns voices into samples, on the audio device's thread.

mod channel;
mod effects;
mod track;

use std::sync::{Arc, Mutex};

use channel::Channel;
use effects::Chain;

use crate::decode::Frame;
use crate::voice::Jump;
use crate::{Bus, BusId, Clip, VoiceId};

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
    pub bus: BusId,
    pub pitch: f64,
    pub paused: bool,
    /// The voice reaches its end in this frame of the game.
    pub is_last: bool,
}

/// All that should be sounding. Each scene is complete, so missing one loses nothing.
struct Scene {
    cues: Vec<Cue>,
    buses: Vec<Bus>,
}

/// The newest scene, until the mixer takes it.
type Mailbox = Arc<Mutex<Option<Scene>>>;

/// The game's end of the line to a [`Mixer`].
#[derive(Default)]
pub(crate) struct Feed {
    mailbox: Mailbox,
    /// Voices that have ended, each with the seconds that it may still sound.
    ringing: Vec<(Cue, f64)>,
}

impl Feed {
    pub fn publish(&mut self, mut cues: Vec<Cue>, buses: Vec<Bus>, seconds: f64) {
        self.ringing.retain_mut(|(cue, seconds_left)| {
            cues.push(Cue { is_last: false, ..cue.clone() });
            *seconds_left -= seconds;
            *seconds_left > 0.0
        });
        self.ringing.extend(cues.iter().filter(|cue| cue.is_last).map(|cue| (cue.clone(), RING_OUT)));
        if let Ok(mut mailbox) = self.mailbox.lock() {
            *mailbox = Some(Scene { cues, buses });
        }
    }
}

pub struct Mixer {
    mailbox: Mailbox,
    sample_rate: f64,
    channels: Vec<Channel>,
    main: Chain,
    /// The other buses that have effects.
    buses: Vec<(BusId, Chain)>,
    bus_frames: Vec<Frame>,
}

impl Mixer {
    pub(crate) fn new(feed: &Feed, sample_rate: u32) -> Self {
        Self {
            mailbox: feed.mailbox.clone(),
            sample_rate: f64::from(sample_rate.max(1)),
            channels: Vec::new(),
            main: Chain::default(),
            buses: Vec::new(),
            bus_frames: Vec::new(),
        }
    }

    /// Writes the next samples, left and right in turn.
    pub fn fill(&mut self, samples: &mut [f32]) {
        // The device must never wait for the game; a scene that is being written is still there next time.
        let scene = self.mailbox.try_lock().ok().and_then(|mut mailbox| mailbox.take());
        if let Some(scene) = scene {
            self.follow(scene.cues);
            self.route(&scene.buses);
        }
        samples.fill(0.0);
        let (frames, _) = samples.as_chunks_mut();
        self.mix(frames);
        self.channels.retain(|channel| channel.is_wanted || channel.is_audible());
        samples.iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }

    fn mix(&mut self, frames: &mut [Frame]) {
        for channel in &mut self.channels {
            if !self.buses.iter().any(|&(id, _)| id == channel.bus()) {
                channel.add_to(frames, self.sample_rate);
            }
        }
        for (id, chain) in &mut self.buses {
            self.bus_frames.clear();
            self.bus_frames.resize(frames.len(), Frame::default());
            let on_bus = self.channels.iter_mut().filter(|channel| channel.bus() == *id);
            on_bus.for_each(|channel| channel.add_to(&mut self.bus_frames, self.sample_rate));
            chain.process(&mut self.bus_frames);
            frames
                .as_flattened_mut()
                .iter_mut()
                .zip(self.bus_frames.as_flattened())
                .for_each(|(sum, part)| *sum += part);
        }
        self.main.process(frames);
    }

    fn route(&mut self, buses: &[Bus]) {
        let main = buses.iter().find(|bus| bus.id == BusId::MAIN);
        self.main.configure(main.map_or(&[], |bus| &bus.effects), self.sample_rate);
        let mut old = std::mem::take(&mut self.buses);
        for bus in buses.iter().filter(|bus| bus.id != BusId::MAIN && !bus.effects.is_empty()) {
            let kept = old.iter().position(|&(id, _)| id == bus.id).map(|index| old.swap_remove(index).1);
            let (_, chain) = self.buses.push_mut((bus.id, kept.unwrap_or_default()));
            chain.configure(&bus.effects, self.sample_rate);
        }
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

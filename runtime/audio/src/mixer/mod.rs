//! Turns voices into samples, on the audio device's thread.

mod channel;
mod effects;
mod track;

use std::sync::{Arc, Mutex};

use channel::Channel;
use effects::Chain;

use crate::decode::Frame;
use crate::voice::Seek;
use crate::{Bus, BusId, Clip, VoiceId};

/// The device runs a little behind the game, so a voice that the game has seen end is given this many seconds more.
const TAIL_SECONDS: f64 = 0.5;

/// How one voice should sound from now on.
#[derive(Clone)]
pub(crate) struct VoiceState {
    pub voice: VoiceId,
    pub clip: Clip,
    pub seek: Seek,
    /// In frames of the clip.
    pub loop_section: Option<[u64; 2]>,
    pub gains: [f32; 2],
    pub bus: BusId,
    pub pitch: f64,
    pub paused: bool,
    /// The voice reaches its end in this frame of the game.
    pub is_last: bool,
}

/// All that should be sounding. Each snapshot is complete, so missing one loses nothing.
struct Snapshot {
    states: Vec<VoiceState>,
    buses: Vec<Bus>,
}

/// The newest snapshot, until the mixer takes it.
type SharedSnapshot = Arc<Mutex<Option<Snapshot>>>;

/// Sends snapshots from the game's thread to a [`Mixer`].
#[derive(Default)]
pub(crate) struct MixerSender {
    latest: SharedSnapshot,
    /// Voices that have ended, each with the seconds that it may still sound.
    tails: Vec<(VoiceState, f64)>,
}

impl MixerSender {
    pub fn publish(&mut self, mut states: Vec<VoiceState>, buses: Vec<Bus>, seconds: f64) {
        self.tails.retain_mut(|(state, seconds_left)| {
            states.push(VoiceState { is_last: false, ..state.clone() });
            *seconds_left -= seconds;
            *seconds_left > 0.0
        });
        self.tails.extend(states.iter().filter(|state| state.is_last).map(|state| (state.clone(), TAIL_SECONDS)));
        self.send(Snapshot { states, buses });
    }

    fn send(&self, snapshot: Snapshot) {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(snapshot);
        }
    }
}

/// The mixer may outlive the game, and would otherwise play its looping sounds for ever.
impl Drop for MixerSender {
    fn drop(&mut self) {
        self.send(Snapshot { states: Vec::new(), buses: Vec::new() });
    }
}

pub struct Mixer {
    latest: SharedSnapshot,
    sample_rate: f64,
    channels: Vec<Channel>,
    main: Chain,
    /// The other buses that have effects.
    buses: Vec<(BusId, Chain)>,
    bus_frames: Vec<Frame>,
}

impl Mixer {
    pub(crate) fn new(sender: &MixerSender, sample_rate: u32) -> Self {
        Self {
            latest: sender.latest.clone(),
            sample_rate: f64::from(sample_rate.max(1)),
            channels: Vec::new(),
            main: Chain::default(),
            buses: Vec::new(),
            bus_frames: Vec::new(),
        }
    }

    /// Writes the next samples, left and right in turn.
    pub fn fill(&mut self, samples: &mut [f32]) {
        // The device must never wait for the game; a snapshot that is being written is still there next time.
        let snapshot = self.latest.try_lock().ok().and_then(|mut latest| latest.take());
        if let Some(snapshot) = snapshot {
            self.update_channels(snapshot.states);
            self.route(&snapshot.buses);
        }
        samples.fill(0.0);
        let (frames, _) = samples.as_chunks_mut();
        self.mix(frames);
        self.channels.retain(|channel| channel.is_active || channel.is_audible());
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

    fn update_channels(&mut self, states: Vec<VoiceState>) {
        self.channels.iter_mut().for_each(|channel| channel.is_active = false);
        for state in states {
            match self.channels.iter_mut().find(|channel| channel.voice() == state.voice) {
                Some(channel) => channel.update(state),
                None => self.channels.extend(Channel::start(state)),
            }
        }
    }
}

//! Sync groups: tracks that stay together to the sample, as voices that start in one frame do.

use std::collections::BTreeMap;

use gimlet_audio::{Audio, Play, SoundId, Voice, VoiceId};
use gimlet_vm::{Error, Result, builtin};

use super::SoundOrVoice;

#[derive(Default)]
pub(crate) struct SyncGroups {
    groups: BTreeMap<i32, SyncGroup>,
    made: i32,
}

#[derive(Default)]
struct SyncGroup {
    looping: bool,
    tracks: Vec<SoundId>,
    voices: Vec<VoiceId>,
}

impl SyncGroups {
    fn get(&mut self, group: i32) -> Result<&mut SyncGroup> {
        self.groups.get_mut(&group).ok_or_else(|| Error::new(format!("the sync group {group} does not exist")))
    }

    fn voices<'a>(&'a self, audio: &'a mut Audio, group: i32) -> impl Iterator<Item = &'a mut Voice> {
        audio.voices_mut().iter_mut().filter(move |voice| self.holds(group, voice))
    }

    fn holds(&self, group: i32, voice: &Voice) -> bool {
        self.groups.get(&group).is_some_and(|group| group.voices.contains(&voice.id))
    }
}

/// Makes a sync group.
#[builtin]
fn audio_create_sync_group(groups: &mut SyncGroups, looping: bool) -> i32 {
    let id = groups.made;
    groups.made = id.wrapping_add(1);
    groups.groups.insert(id, SyncGroup { looping, ..SyncGroup::default() });
    id
}

/// Adds a sound to a sync group, and gives its track's number.
#[builtin]
fn audio_play_in_sync_group(
    audio: &mut Audio,
    groups: &mut SyncGroups,
    group: i32,
    sound: SoundOrVoice,
) -> Result<usize> {
    let sound = sound.asset(audio).ok_or_else(|| Error::new("this sound does not exist"))?;
    let tracks = &mut groups.get(group)?.tracks;
    tracks.push(sound);
    Ok(tracks.len() - 1)
}

/// Plays all of a sync group's tracks from the start.
#[builtin]
fn audio_start_sync_group(audio: &mut Audio, groups: &mut SyncGroups, group: i32) -> Result<()> {
    audio_stop_sync_group(audio, groups, group);
    let group = groups.get(group)?;
    let play = Play { priority: f64::INFINITY, looping: group.looping, offset: Some(0.0), ..Play::default() };
    group.voices = group.tracks.iter().filter_map(|&track| audio.play(track, play)).collect();
    Ok(())
}

/// Stops a sync group.
#[builtin]
fn audio_stop_sync_group(audio: &mut Audio, groups: &SyncGroups, group: i32) {
    audio.stop(|voice| groups.holds(group, voice));
}

/// Stops a sync group and frees it.
#[builtin]
fn audio_destroy_sync_group(audio: &mut Audio, groups: &mut SyncGroups, group: i32) {
    audio_stop_sync_group(audio, groups, group);
    groups.groups.remove(&group);
}

/// Pauses a sync group.
#[builtin]
fn audio_pause_sync_group(audio: &mut Audio, groups: &SyncGroups, group: i32) {
    groups.voices(audio, group).for_each(|voice| voice.paused = true);
}

/// Lets a paused sync group go on.
#[builtin]
fn audio_resume_sync_group(audio: &mut Audio, groups: &SyncGroups, group: i32) {
    groups.voices(audio, group).for_each(|voice| voice.paused = false);
}

/// Whether a sync group is playing or paused.
#[builtin]
fn audio_sync_group_is_playing(audio: &mut Audio, groups: &SyncGroups, group: i32) -> bool {
    groups.voices(audio, group).next().is_some()
}

/// Whether a sync group is paused.
#[builtin]
fn audio_sync_group_is_paused(audio: &mut Audio, groups: &SyncGroups, group: i32) -> bool {
    groups.voices(audio, group).any(|voice| voice.paused)
}

/// The second that a sync group has reached.
#[builtin]
fn audio_sync_group_get_track_pos(audio: &mut Audio, groups: &SyncGroups, group: i32) -> f64 {
    groups.voices(audio, group).next().map_or(0.0, |voice| voice.position())
}

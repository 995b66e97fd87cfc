//! Controlling sounds. Most of these take either one voice, or an asset and with it all of its voices.

use gimlet_audio::{Audio, Settings, Voice};
use gimlet_vm::builtin;

use super::{SoundOrVoice, seconds};

fn change(audio: &mut Audio, sound: SoundOrVoice, change: impl FnOnce(&mut Settings)) {
    if let Some(settings) = sound.settings(audio) {
        change(settings);
    }
}

fn read(audio: &mut Audio, sound: SoundOrVoice, read: fn(&Settings) -> f64) -> f64 {
    sound.settings(audio).map_or(0.0, |settings| read(settings))
}

fn set_paused<'a>(voices: impl IntoIterator<Item = &'a mut Voice>, paused: bool) {
    voices.into_iter().for_each(|voice| voice.paused = paused);
}

/// Stops a sound.
#[builtin]
fn audio_stop_sound(audio: &mut Audio, sound: SoundOrVoice) {
    audio.stop(|voice| sound.covers(voice));
}

/// Stops every sound.
#[builtin]
fn audio_stop_all(audio: &mut Audio) {
    audio.stop(|_| true);
}

/// Pauses a sound.
#[builtin]
fn audio_pause_sound(audio: &mut Audio, sound: SoundOrVoice) {
    set_paused(sound.voices(audio), true);
}

/// Pauses every sound that is playing now.
#[builtin]
fn audio_pause_all(audio: &mut Audio) {
    set_paused(audio.voices_mut(), true);
}

/// Lets a paused sound go on.
#[builtin]
fn audio_resume_sound(audio: &mut Audio, sound: SoundOrVoice) {
    set_paused(sound.voices(audio), false);
}

/// Lets every paused sound go on.
#[builtin]
fn audio_resume_all(audio: &mut Audio) {
    set_paused(audio.voices_mut(), false);
}

/// Whether a sound is playing or paused.
#[builtin]
fn audio_is_playing(audio: &mut Audio, sound: SoundOrVoice) -> bool {
    sound.voices(audio).next().is_some()
}

/// Whether a sound is paused.
#[builtin]
fn audio_is_paused(audio: &mut Audio, sound: SoundOrVoice) -> bool {
    sound.voices(audio).any(|voice| voice.paused)
}

/// Fades a sound to a gain over some milliseconds.
#[builtin]
fn audio_sound_gain(audio: &mut Audio, sound: SoundOrVoice, gain: f64, time: Option<f64>) {
    change(audio, sound, |settings| settings.gain.fade_to(gain, seconds(time)));
}

/// A sound's gain at this moment.
#[builtin]
fn audio_sound_get_gain(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    read(audio, sound, |settings| settings.gain.value())
}

/// Sets how fast and high a sound plays; 1 is as recorded.
#[builtin]
fn audio_sound_pitch(audio: &mut Audio, sound: SoundOrVoice, pitch: f64) {
    change(audio, sound, |settings| settings.pitch = pitch);
}

/// A sound's pitch.
#[builtin]
fn audio_sound_get_pitch(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    sound.settings(audio).map_or(1.0, |settings| settings.pitch)
}

/// Moves a voice to a second of its sound, or sets where an asset's new voices start.
#[builtin]
fn audio_sound_set_track_position(audio: &mut Audio, sound: SoundOrVoice, seconds: f64) {
    match sound {
        SoundOrVoice::Asset(id) => audio.sound_mut(id).into_iter().for_each(|asset| asset.offset = seconds.max(0.0)),
        _ => sound.voices(audio).for_each(|voice| voice.seek(seconds)),
    }
}

/// The second that a voice has reached, or where an asset's new voices start.
#[builtin]
fn audio_sound_get_track_position(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    match sound {
        SoundOrVoice::Asset(id) => audio.sound(id).map_or(0.0, |asset| asset.offset),
        _ => sound.voices(audio).next().map_or(0.0, |voice| voice.position()),
    }
}

/// Makes a playing sound repeat, or play on to its end.
#[builtin]
fn audio_sound_loop(audio: &mut Audio, sound: SoundOrVoice, looping: bool) {
    sound.voices(audio).for_each(|voice| voice.looping = looping);
}

/// Whether a playing sound repeats.
#[builtin]
fn audio_sound_get_loop(audio: &mut Audio, sound: SoundOrVoice) -> bool {
    sound.voices(audio).any(|voice| voice.looping)
}

fn change_with_voices(audio: &mut Audio, sound: SoundOrVoice, set: impl Fn(&mut Settings)) {
    change(audio, sound, &set);
    sound.voices(audio).for_each(|voice| set(&mut voice.settings));
}

/// Sets the second that a repeating sound goes back to.
#[builtin]
fn audio_sound_loop_start(audio: &mut Audio, sound: SoundOrVoice, seconds: f64) {
    change_with_voices(audio, sound, |settings| settings.loop_start = seconds.max(0.0));
}

/// Sets the second that a repeating sound goes back from; 0 is its end.
#[builtin]
fn audio_sound_loop_end(audio: &mut Audio, sound: SoundOrVoice, seconds: f64) {
    change_with_voices(audio, sound, |settings| settings.loop_end = seconds.max(0.0));
}

/// The second that a repeating sound goes back to.
#[builtin]
fn audio_sound_get_loop_start(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    read(audio, sound, |settings| settings.loop_start)
}

/// The second that a repeating sound goes back from; 0 is its end.
#[builtin]
fn audio_sound_get_loop_end(audio: &mut Audio, sound: SoundOrVoice) -> f64 {
    read(audio, sound, |settings| settings.loop_end)
}

/// Sets which listeners hear a playing sound, as bits.
#[builtin]
fn audio_sound_set_listener_mask(audio: &mut Audio, sound: SoundOrVoice, mask: u32) {
    sound.voices(audio).for_each(|voice| voice.listener_mask = mask);
}

/// Which listeners hear a playing sound, as bits.
#[builtin]
fn audio_sound_get_listener_mask(audio: &mut Audio, sound: SoundOrVoice) -> u32 {
    sound.voices(audio).next().map_or(0, |voice| voice.listener_mask)
}

//! The constants and member names by which scripts speak of sequences.

use gimlet_project::{Playback, SequenceEvent, TrackKind};
use gimlet_vm::{Context, EffectClass, Error, FromValue, ParameterType, Result, Value, constants};

pub const MESSAGE: i32 = 15;
pub const MOMENT: i32 = 16;
pub const SOUND_LOOPS: i32 = 0;
pub const SOUND_PLAYS_ONCE: i32 = 1;

constants! {
    seqplay_oneshot = Playback::Once as i32, seqplay_loop = Playback::Loop as i32,
    seqplay_pingpong = Playback::PingPong as i32, seqdir_right = 1, seqdir_left = -1,
    seqinterpolation_assign = 0, seqinterpolation_lerp = 1,
    seqaudiokey_loop = SOUND_LOOPS, seqaudiokey_oneshot = SOUND_PLAYS_ONCE,
    seqtextkey_left = 0, seqtextkey_center = 1, seqtextkey_right = 2, seqtextkey_justify = 3,
    seqtextkey_top = 0, seqtextkey_middle = 1, seqtextkey_bottom = 2,
    seqtracktype_message = MESSAGE, seqtracktype_moment = MOMENT, seqtracktype_color = 4,
}
constants! { ..TRACK_TYPES.map(|(name, number, _)| (name, number)) }

// Gimlet has no tracks of these types.
constants! { seqtracktype_empty = 12, seqtracktype_spriteframes = 13, seqtracktype_audioeffect = 19 }

const TRACK_TYPES: [(&str, i32, TrackKind); 14] = [
    ("seqtracktype_graphic", 1, TrackKind::Sprite),
    ("seqtracktype_audio", 2, TrackKind::Sound),
    ("seqtracktype_real", 3, TrackKind::Real),
    ("seqtracktype_colour", 4, TrackKind::Color),
    ("seqtracktype_bool", 5, TrackKind::Bool),
    ("seqtracktype_string", 6, TrackKind::String),
    ("seqtracktype_sequence", 7, TrackKind::Sequence),
    ("seqtracktype_clipmask", 8, TrackKind::ClipMask),
    ("seqtracktype_clipmask_mask", 9, TrackKind::ClipMaskMask),
    ("seqtracktype_clipmask_subject", 10, TrackKind::ClipMaskSubject),
    ("seqtracktype_group", 11, TrackKind::Group),
    ("seqtracktype_instance", 14, TrackKind::Instance),
    ("seqtracktype_text", 17, TrackKind::Text),
    ("seqtracktype_particlesystem", 18, TrackKind::Particles),
];

/// The member of a sequence's struct that holds the function for each event.
pub const EVENTS: [(&str, SequenceEvent); 8] = [
    ("event_create", SequenceEvent::Create),
    ("event_destroy", SequenceEvent::Destroy),
    ("event_clean_up", SequenceEvent::CleanUp),
    ("event_step", SequenceEvent::Step),
    ("event_step_begin", SequenceEvent::BeginStep),
    ("event_step_end", SequenceEvent::EndStep),
    ("event_async_system", SequenceEvent::AsyncSystem),
    ("event_broadcast_message", SequenceEvent::BroadcastMessage),
];

/// A `seqtracktype_` constant for anything but messages and moments.
#[derive(Clone, Copy)]
pub struct TrackType(pub TrackKind);

impl TrackType {
    pub fn number(self) -> i32 {
        TRACK_TYPES.iter().find(|&&(_, _, kind)| kind == self.0).map_or(0, |&(_, number, _)| number)
    }
}

impl FromValue<'_> for TrackType {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        let given = i32::from_value(vm, value)?;
        let found = TRACK_TYPES.iter().find(|&&(_, number, _)| number == given).map(|&(_, _, kind)| Self(kind));
        found.ok_or_else(|| Error::expected("a type of track such as `seqtracktype_graphic`", *value))
    }
}

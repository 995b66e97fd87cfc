//! From a sequence to the structs that scripts see.

use gimlet_project::{KeyValue, Keyframe, Sequence, Speed, Track};
use gimlet_stdlib_engine::arguments::{NOTHING, handle};
use gimlet_vm::{Context, HandleKind, Result};

use super::definitions::Callbacks;
use super::vocabulary::{EVENTS, SOUND_LOOPS, SOUND_PLAYS_ONCE, TrackType};
use crate::curves;
use crate::records::{Record, put};

pub const BLANK_KEYFRAME: Keyframe =
    Keyframe { frame: 0.0, length: 1.0, stretch: false, disabled: false, channels: Vec::new() };

pub fn sequence(vm: &mut Context, sequence: &Sequence, callbacks: &Callbacks) -> Result<Record> {
    let (speed, speed_type) = match sequence.speed {
        Speed::FramesPerSecond(speed) => (speed, 0),
        Speed::FramesPerGameFrame(speed) => (speed, 1),
    };
    let messages = each(vm, &sequence.broadcasts, |vm, broadcast| {
        let data = put!(vm, Record::new(vm), { "channel": 0, "events": [broadcast.message.as_str()] });
        keyframe_with(vm, &Keyframe { frame: broadcast.frame, ..BLANK_KEYFRAME }, vec![data])
    })?;
    let moments = each(vm, &callbacks.moments, |vm, (frame, function)| {
        let data = put!(vm, Record::new(vm), { "channel": 0, "event": function.get() });
        keyframe_with(vm, &Keyframe { frame: *frame, ..BLANK_KEYFRAME }, vec![data])
    })?;
    let record = put!(vm, Record::new(vm), {
        "name": sequence.name.as_str(),
        "loopmode": sequence.playback as i32,
        "playbackSpeed": speed,
        "playbackSpeedType": speed_type,
        "length": sequence.length,
        "volume": sequence.volume,
        "xorigin": sequence.origin[0],
        "yorigin": sequence.origin[1],
        "messageEventKeyframes": messages,
        "momentKeyframes": moments,
        "tracks": each(vm, &sequence.tracks, track)?,
    });
    for (name, event) in EVENTS {
        let function = callbacks.events.iter().find(|&&(own, _)| own == event);
        record.put(vm, name, function.map_or(NOTHING, |(_, function)| function.get()))?;
    }
    Ok(record)
}

pub fn track(vm: &mut Context, source: &Track) -> Result<Record> {
    Ok(put!(vm, Record::new(vm), {
        "name": source.name.as_str(),
        "type": TrackType(source.kind).number(),
        "enabled": source.enabled,
        "visible": source.visible,
        "interpolation": i32::from(source.interpolate),
        "isCreationTrack": source.sets_once,
        "keyframes": each(vm, &source.keyframes, keyframe)?,
        "tracks": each(vm, &source.tracks, track)?,
    }))
}

pub fn keyframe(vm: &mut Context, source: &Keyframe) -> Result<Record> {
    let channels = each(vm, &source.channels, |vm, (number, value)| channel(vm, *number, value))?;
    keyframe_with(vm, source, channels)
}

fn keyframe_with(vm: &mut Context, source: &Keyframe, channels: Vec<Record>) -> Result<Record> {
    Ok(put!(vm, Record::new(vm), {
        "frame": source.frame,
        "length": source.length,
        "stretch": source.stretch,
        "disabled": source.disabled,
        "channels": channels,
    }))
}

pub fn channel(vm: &mut Context, number: u32, value: &KeyValue) -> Result<Record> {
    let data = put!(vm, Record::new(vm), { "channel": number });
    let asset = |kind, index: u32| handle(kind, Some(index));
    Ok(match value {
        KeyValue::Sprite(id) => put!(vm, data, { "spriteIndex": asset(HandleKind::Sprite, id.0) }),
        KeyValue::Object(id) => put!(vm, data, { "objectIndex": asset(HandleKind::Object, id.0) }),
        KeyValue::Sequence(id) => put!(vm, data, { "sequence": asset(HandleKind::Sequence, id.0) }),
        KeyValue::Particles(id) => put!(vm, data, { "particleSystemIndex": asset(HandleKind::ParticleAsset, id.0) }),
        KeyValue::Sound { sound, looped } => put!(vm, data, {
            "soundIndex": asset(HandleKind::Sound, sound.0),
            "playbackMode": if *looped { SOUND_LOOPS } else { SOUND_PLAYS_ONCE },
        }),
        KeyValue::Text(text) => put!(vm, data, {
            "text": text.text.as_str(),
            "wrap": text.wrap,
            "alignmentH": text.alignment[0],
            "alignmentV": text.alignment[1],
            "fontIndex": handle(HandleKind::Font, text.font.map(|font| font.0)),
        }),
        KeyValue::Real(number) => put!(vm, data, { "value": *number, "curve": NOTHING }),
        KeyValue::Curve(id) => put!(vm, data, { "value": 0, "curve": asset(HandleKind::AnimCurve, id.0) }),
        KeyValue::EmbeddedCurve(curve) => put!(vm, data, { "value": 0, "curve": curves::describe(vm, curve)? }),
        KeyValue::Color(color) => {
            let [red, green, blue, alpha] = color.to_rgba().map(|channel| f32::from(channel) / 255.0);
            put!(vm, data, { "colour": [alpha, red, green, blue] })
        }
        KeyValue::Bool(truth) => put!(vm, data, { "value": *truth }),
        KeyValue::String(text) => put!(vm, data, { "value": text.as_str() }),
    })
}

fn each<T>(
    vm: &mut Context,
    items: &[T],
    describe: impl Fn(&mut Context, &T) -> Result<Record>,
) -> Result<Vec<Record>> {
    items.iter().map(|item| describe(vm, item)).collect()
}

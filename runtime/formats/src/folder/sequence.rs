//! `sequences/NAME.toml`.

use gimlet_project::{
    Color, KeyValue, Keyframe, Playback, Sequence, SequenceEvent, SequenceMoment, Speed, Text, Track, TrackKind,
};

use super::sprite::{read_broadcast, read_speed};
use super::toml::{Table, Value};

const PLAYBACKS: &[(&str, Playback)] =
    &[("once", Playback::Once), ("loop", Playback::Loop), ("pingpong", Playback::PingPong)];

const EVENTS: [(&str, SequenceEvent); 8] = [
    ("create", SequenceEvent::Create),
    ("destroy", SequenceEvent::Destroy),
    ("cleanup", SequenceEvent::CleanUp),
    ("step", SequenceEvent::Step),
    ("step_begin", SequenceEvent::BeginStep),
    ("step_end", SequenceEvent::EndStep),
    ("async_system", SequenceEvent::AsyncSystem),
    ("broadcast_message", SequenceEvent::BroadcastMessage),
];

/// Reads one keyframe's value as its channels.
type ReadChannels = fn(Value) -> Option<Vec<KeyValue>>;

/// The key of each parameter, the name of its track, and its kind of value.
const PARAMETERS: [(&str, &str, TrackKind, ReadChannels); 10] = [
    ("position", "position", TrackKind::Real, read_pair),
    ("scale", "scale", TrackKind::Real, read_pair),
    ("origin", "origin", TrackKind::Real, read_pair),
    ("rotation", "rotation", TrackKind::Real, read_number),
    ("color", "blend_multiply", TrackKind::Color, |value| Some(vec![KeyValue::Color(value.color()?)])),
    ("alpha", "blend_multiply", TrackKind::Color, read_alpha),
    ("image_index", "image_index", TrackKind::Real, read_number),
    ("image_speed", "image_speed", TrackKind::Real, read_number),
    ("volume", "gain", TrackKind::Real, read_number),
    ("pitch", "pitch", TrackKind::Real, read_number),
];

pub(super) fn read(name: &str, table: &Table) -> Sequence {
    let length = table.require("length", "60", read_frame).unwrap_or(0.0);
    let read_moment = |moment: &Table| {
        let (frame, function) =
            (moment.require("frame", "0", read_frame), moment.require("function", "\"done\"", Value::string));
        Some(SequenceMoment { frame: frame?, function: function? })
    };
    let read_events = |events: &Table| {
        Some(EVENTS.iter().filter_map(|&(key, event)| Some((event, events.get(key, Value::string)?))).collect())
    };
    Sequence {
        name: name.to_owned(),
        length,
        playback: table.get("playback", |value| value.choice(PLAYBACKS)).unwrap_or(Playback::Once),
        speed: read_speed(table).unwrap_or(Speed::FramesPerSecond(60.0)),
        origin: table.get("origin", Value::point).unwrap_or_default(),
        volume: table.get("volume", Value::number).unwrap_or(1.0),
        tracks: table.tables("track", |track| Some(read_track(track, length))),
        broadcasts: table.tables("broadcast", read_broadcast),
        moments: table.tables("moment", read_moment),
        events: table.get("events", |value| value.table(read_events)).unwrap_or_default(),
    }
}

/// A track that shows no asset is a group of the tracks inside it.
fn read_track(table: &Table, sequence_length: f32) -> Track {
    let start = table.get("start", read_frame).unwrap_or(0.0);
    let length = table.get("length", read_frame).unwrap_or(sequence_length - start);
    let (kind, asset, usual_name) = match read_asset(table) {
        Some((kind, asset, name)) => (kind, Some(asset), name),
        None => (TrackKind::Group, None, "Group".to_owned()),
    };
    let mut track = new_track(table.get("name", Value::string).unwrap_or(usual_name), kind);
    track.keyframes.extend(asset.map(|asset| keyframe(start, length, vec![asset])));
    if let Some(alpha) = table.value("alpha").filter(|_| table.value("color").is_some()) {
        alpha.reject::<()>("give either `color` or `alpha`: a colour such as \"#ff000080\" has both");
    }
    let interpolate = table.get("interpolate", Value::bool).unwrap_or(true);
    for (key, name, kind, read_channels) in PARAMETERS {
        if let Some(keyframes) = table.get(key, |value| read_keyframes(value, read_channels, start, length)) {
            track.tracks.push(Track { keyframes, interpolate, ..new_track(name.to_owned(), kind) });
        }
    }
    track.tracks.extend(table.tables("track", |member| Some(read_track(member, sequence_length))));
    track
}

/// What a track shows, and the name of that.
fn read_asset(table: &Table) -> Option<(TrackKind, KeyValue, String)> {
    let (looped, font) = (table.flag("loop"), table.get("font", Value::asset));
    let kinds = [
        ("sprite", TrackKind::Sprite),
        ("object", TrackKind::Instance),
        ("sound", TrackKind::Sound),
        ("sequence", TrackKind::Sequence),
        ("particles", TrackKind::Particles),
        ("text", TrackKind::Text),
    ];
    let given: Vec<_> = kinds.into_iter().filter_map(|(key, kind)| Some((table.value(key)?, kind))).collect();
    if let Some((second, _)) = given.get(1) {
        return second.reject("a track shows one thing: start another `[[track]]` for this");
    }
    let &(value, kind) = given.first()?;
    let asset = match kind {
        TrackKind::Sprite => KeyValue::Sprite(value.asset()?),
        TrackKind::Instance => KeyValue::Object(value.asset()?),
        TrackKind::Sound => KeyValue::Sound { sound: value.asset()?, looped },
        TrackKind::Sequence => KeyValue::Sequence(value.asset()?),
        TrackKind::Particles => KeyValue::Particles(value.asset()?),
        _ => KeyValue::Text(Text { text: value.string()?, font, alignment: [0; 2], wrap: false }),
    };
    Some((kind, asset, value.string()?))
}

/// One value, a table of values by frame, or `{ curve = "NAME" }` over the whole track.
fn read_keyframes(value: Value, read_channels: ReadChannels, start: f32, length: f32) -> Option<Vec<Keyframe>> {
    if !value.is_table() {
        return Some(vec![keyframe(start, 1.0, read_channels(value)?)]);
    }
    let read_entry = |(key, place, entry): (&str, _, Value)| match key.parse::<u32>() {
        Ok(frame) => Some(keyframe(frame as f32, 1.0, read_channels(entry)?)),
        Err(_) if key == "curve" => Some(keyframe(start, length, vec![KeyValue::Curve(entry.asset()?); 2])),
        Err(_) => Value { span: place, ..entry }.expected("a frame's number, or `curve`"),
    };
    let mut keyframes: Vec<_> = value.entries().into_iter().filter_map(read_entry).collect();
    keyframes.sort_by(|one, other| one.frame.total_cmp(&other.frame));
    Some(keyframes)
}

fn read_frame(value: Value) -> Option<f32> {
    value.number_in(0.0..=1e7)
}

fn read_number(value: Value) -> Option<Vec<KeyValue>> {
    Some(vec![KeyValue::Real(value.number()?)])
}

fn read_pair(value: Value) -> Option<Vec<KeyValue>> {
    Some(value.point()?.map(KeyValue::Real).to_vec())
}

fn read_alpha(value: Value) -> Option<Vec<KeyValue>> {
    Some(vec![KeyValue::Color(Color::faded(value.number_in(0.0..=1.0)?))])
}

fn keyframe(frame: f32, length: f32, channels: Vec<KeyValue>) -> Keyframe {
    Keyframe { frame, length, stretch: false, disabled: false, channels: (0..).zip(channels).collect() }
}

fn new_track(name: String, kind: TrackKind) -> Track {
    let (keyframes, tracks) = Default::default();
    Track { name, kind, enabled: true, visible: true, interpolate: true, sets_once: false, keyframes, tracks }
}

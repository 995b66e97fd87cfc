//! `sounds/NAME.wav`, `.ogg` or `.mp3`, and `NAME.toml`.

use gimlet_project::{AudioGroup, AudioGroupId, Sound};

use super::index::{Entry, Role};
use super::toml::{self, Value};
use crate::context::Context;

pub(super) fn read_group(entry: &Entry) -> AudioGroup {
    AudioGroup { name: entry.name.clone() }
}

pub(super) fn read_sound(context: &Context, entry: &Entry) -> Sound {
    toml::read(context, entry.source(context, Role::Settings), |table| {
        let file = entry.file(Role::Audio).cloned();
        if !table.flag("silent") && file.is_none() {
            entry.report_missing(context, Role::Audio);
        }
        Sound {
            name: entry.name.clone(),
            file,
            volume: table.get("volume", |value| value.number_in(0.0..=100.0)).unwrap_or(1.0),
            group: table.get("group", Value::asset).unwrap_or(AudioGroupId::DEFAULT),
            streamed: table.flag("streamed"),
            duration: table.get("duration", |value| value.number_in(0.0..=1e6)),
        }
    })
}

//! Writes an event as the line that reads back as it.

use std::fmt::{self, Display, Formatter, Write};

use gimlet_project::keys;

use super::{ESCAPES, KEY_CODE_PREFIX, RunSettings, ScriptLine};
use crate::{GamepadIdentity, InputEvent, Key, Wheel};

impl Display for ScriptLine {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let direction = |down: bool| if down { "down" } else { "up" };
        write!(f, "{} ", self.frame)?;
        match &self.event {
            InputEvent::Key { key, down } => write!(f, "{} {}", direction(*down), key_name(*key)),
            InputEvent::Text(text) => write!(f, "text {}", Quoted(text)),
            InputEvent::MouseButton { button, down } => write!(f, "{} {}", direction(*down), button.name()),
            InputEvent::MouseMoved { x, y } => write!(f, "mouse {x} {y}"),
            InputEvent::MouseNudged { x, y } => write!(f, "nudge {x} {y}"),
            InputEvent::Wheel(wheel) => write!(f, "wheel {}", direction(*wheel == Wheel::Down)),
            InputEvent::GamepadConnected { slot, identity: GamepadIdentity { description, guid, mapping } } => {
                write!(f, "pad {} connect {} {} {}", slot.index(), Quoted(description), Quoted(guid), Quoted(mapping))
            }
            InputEvent::GamepadDisconnected { slot } => write!(f, "pad {} disconnect", slot.index()),
            InputEvent::GamepadControl { slot, control, value } => {
                write!(f, "pad {} {} {value}", slot.index(), control.short_name())
            }
            InputEvent::Focus(focused) => write!(f, "focus {}", if *focused { "on" } else { "off" }),
        }
    }
}

impl Display for RunSettings {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.seed.iter().try_for_each(|seed| writeln!(f, "seed {seed}"))?;
        self.format.iter().try_for_each(|format| writeln!(f, "format {format}"))?;
        self.date.iter().try_for_each(|date| writeln!(f, "date {date}"))?;
        self.room.iter().try_for_each(|room| writeln!(f, "room {room}"))?;
        self.frames.iter().try_for_each(|frames| writeln!(f, "frames {frames}"))
    }
}

fn key_name(key: Key) -> String {
    keys::name(key.0).map_or_else(|| format!("{KEY_CODE_PREFIX}{}", key.0), |name| name.replace("vk_", ""))
}

struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match ESCAPES.iter().find(|&&(_, escaped)| escaped == character) {
                Some((letter, _)) => write!(f, "\\{letter}")?,
                None => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

//! The grammar of an input file.

use gimlet_diagnostics::{Diagnostic, FileId, abridge};
use gimlet_project::keys;

use super::words::{Parsed, Words};
use super::{KEY_CODE_PREFIX, RunSettings, ScriptLine};
use crate::{Control, GamepadIdentity, InputEvent, Key, MouseButton, Slot, Wheel};

/// Reads what follows the first word of an event.
type Action = fn(&mut Words) -> Parsed<InputEvent>;

const ACTIONS: [(&str, Action); 8] = [
    ("down", |words| button(words, true)),
    ("up", |words| button(words, false)),
    ("mouse", |words| Ok(InputEvent::MouseMoved { x: pixels(words)?, y: pixels(words)? })),
    ("nudge", |words| Ok(InputEvent::MouseNudged { x: pixels(words)?, y: pixels(words)? })),
    ("wheel", |words| words.choice(&[("up", Wheel::Up), ("down", Wheel::Down)]).map(InputEvent::Wheel)),
    ("text", |words| words.quoted().map(InputEvent::Text)),
    ("pad", gamepad),
    ("focus", |words| words.choice(&[("on", true), ("off", false)]).map(InputEvent::Focus)),
];

pub fn lines(text: &str, file: FileId, settings: &mut RunSettings) -> Result<Vec<ScriptLine>, Vec<Diagnostic>> {
    let (mut lines, mut problems) = (Vec::new(), Vec::new());
    let mut offset = 0;
    for text in text.split('\n') {
        let mut words = Words::new(text, file, offset);
        offset += text.len() + 1;
        if !words.is_finished() {
            match line(&mut words, settings) {
                Ok(line) => lines.extend(line),
                Err(problem) => problems.push(*problem),
            }
        }
    }
    abridge(&mut problems);
    if problems.is_empty() { Ok(lines) } else { Err(problems) }
}

/// An event, or nothing if the line is a setting.
fn line(words: &mut Words, settings: &mut RunSettings) -> Parsed<Option<ScriptLine>> {
    const START: &str = "a frame number, counting from 1";
    let mut line = None;
    match words.word(START)? {
        "format" => settings.format = Some(format(words)?),
        "seed" => settings.seed = Some(words.number("a seed from 0 to 4294967295", Some)?),
        "date" => settings.date = Some(words.number("a number of seconds since 1970", Some)?),
        "room" => settings.room = Some(words.word("a room's name")?.to_owned()),
        "frames" => settings.frames = Some(words.number("a number of frames", Some)?),
        word => {
            let frame = word.parse().ok().filter(|&frame| frame > 0).ok_or_else(|| words.unexpected(START, word))?;
            line = Some(ScriptLine { frame, event: words.choice(&ACTIONS)?(words)? });
        }
    }
    if !words.is_finished() {
        const EXPECTED: &str = "the end of the line";
        let extra = words.word(EXPECTED)?;
        return Err(words.unexpected(EXPECTED, extra).into());
    }
    Ok(line)
}

fn format(words: &mut Words) -> Parsed<u32> {
    const NEWEST: u32 = RunSettings::FORMAT;
    match words.number("the number of a format", |format: u32| (format > 0).then_some(format))? {
        format @ ..=NEWEST => Ok(format),
        _ => Err(words.error(format!("this file needs a newer Gimlet: this one reads formats up to {NEWEST}")).into()),
    }
}

fn pixels(words: &mut Words) -> Parsed<f64> {
    words.number("a number of pixels", |pixels: f64| pixels.is_finite().then_some(pixels))
}

impl InputEvent {
    /// The press or release of a key, a mouse button, or a button of the first gamepad, by its name in an input file.
    pub fn button(name: &str, down: bool) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        if let Some(key) = key(&name) {
            return Some(Self::Key { key, down });
        }
        if let Some(button) = MouseButton::ALL.into_iter().find(|button| button.name() == name) {
            return Some(Self::MouseButton { button, down });
        }
        Some(Self::GamepadControl { slot: Slot::new(0)?, control: Control::named(&name)?, value: f32::from(down) })
    }
}

fn button(words: &mut Words, down: bool) -> Parsed<InputEvent> {
    const EXPECTED: &str = "a key or a button, such as `A`, `space` or `mb_left`";
    let word = words.word(EXPECTED)?;
    if let Some(event) = InputEvent::button(word, down) {
        return Ok(event);
    }
    let buttons = MouseButton::ALL.into_iter().map(MouseButton::name).chain(Control::all().map(Control::name));
    let keys = keys::NAMED.iter().map(|(name, _)| name.trim_start_matches("vk_"));
    Err(words.unexpected(EXPECTED, word).suggest(word, keys.chain(buttons)).into())
}

fn key(name: &str) -> Option<Key> {
    let code = keys::code(name).or_else(|| name.strip_prefix(KEY_CODE_PREFIX)?.parse().ok())?;
    (code > Key::ANY.0).then_some(Key(code))
}

fn gamepad(words: &mut Words) -> Parsed<InputEvent> {
    const EXPECTED: &str = "`connect`, `disconnect` or a control such as `face1` or `axislh`";
    let slot = words.number(&format!("a gamepad slot from 0 to {}", Slot::COUNT - 1), Slot::new)?;
    let word = words.word(EXPECTED)?;
    match word.to_ascii_lowercase().trim_start_matches("gp_") {
        "connect" => {
            let mut identity = GamepadIdentity::scripted();
            for field in [&mut identity.description, &mut identity.guid, &mut identity.mapping] {
                if !words.is_finished() {
                    *field = words.quoted()?;
                }
            }
            Ok(InputEvent::GamepadConnected { slot, identity })
        }
        "disconnect" => Ok(InputEvent::GamepadDisconnected { slot }),
        name => {
            let known = Control::all().map(Control::short_name).chain(["connect", "disconnect"]);
            let control = Control::all().find(|control| control.short_name() == name);
            let control = control.ok_or_else(|| words.unexpected(EXPECTED, word).suggest(word, known))?;
            let value = words.number("a value from -1 to 1", |value: f32| (value.abs() <= 1.0).then_some(value))?;
            Ok(InputEvent::GamepadControl { slot, control, value })
        }
    }
}

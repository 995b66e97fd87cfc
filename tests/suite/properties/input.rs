//! Input files and recordings.

use std::fs;

use gimlet_diagnostics::SourceMap;
use gimlet_input::{
    Control, GamepadIdentity, InputEvent, InputScript, Key, MouseButton, RunSettings, ScriptLine, Slot, Wheel,
};
use libtest_mimic::Failed;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Property, for_all};
use crate::command;

pub const PROPERTIES: &[Property] = &[("input_files", files_read_back), ("recordings", recordings_replay)];

/// Prints all that a recording has to keep.
const WITNESS: &str = r#"#event step
var keys = "";
for (var key = 2; key < 256; key++) if (keyboard_check(key)) keys += $"{key} ";
show_debug_message([keys, keyboard_string, mouse_x, mouse_y, mouse_button, mouse_wheel_up(), window_has_focus()]);
show_debug_message([gamepad_is_connected(0), gamepad_axis_value(0, gp_axislh), random(1), date_current_datetime() * 86400]);
"#;

fn files_read_back() -> Result<(), Failed> {
    let settings = (any::<[Option<u32>; 2]>(), option::of("[a-z_][a-z_0-9]{0,9}"), any::<Option<u64>>());
    for_all((settings, vec(vec(event(), 0..6), 0..8)), |(([seed, date], room, length), frames)| {
        let settings =
            RunSettings { format: seed.map(|seed| 1 + seed % RunSettings::FORMAT), seed, date, room, frames: length };
        let mut sources = SourceMap::default();
        // With a `text` line, keys do not type by themselves.
        let file = sources.add("test.input", format!("{settings}99 text \"\"\n{}", lines(&frames)));
        let script =
            InputScript::parse(&sources, file).map_err(|problems| TestCaseError::fail(format!("{problems:?}")))?;
        prop_assert_eq!(&script.settings, &settings);
        for (frame, events) in (1..).zip(frames) {
            prop_assert_eq!(script.events(frame).cloned().collect::<Vec<_>>(), events);
        }
        Ok(())
    })
}

fn recordings_replay() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let room = "size = [64, 64]\n[[layer]]\nlegend = { W = \"obj_witness\" }\nmap = \"W\"";
    let files = [("objects/obj_witness.gml", WITNESS), ("rooms/rm_test.toml", room)];
    command::write_files(folder.path(), files)?;
    let play = |flags: &str| {
        let arguments: Vec<_> = "run . --headless".split(' ').chain(flags.split(' ')).collect();
        let outcome =
            command::run(folder.path(), &arguments).and_then(|outcome| outcome.expect_status(0).map(|()| outcome));
        outcome.map(|outcome| outcome.stdout).map_err(|failed| TestCaseError::fail(format!("{failed:?}")))
    };
    for_all(vec(vec(event(), 0..6), 0..6), |frames| {
        fs::write(folder.path().join("played.input"), lines(&frames))?;
        let played = play("--frames 6 --input played.input --record recorded.input")?;
        prop_assert_eq!(play("--input recorded.input")?, played);
        Ok(())
    })
}

fn lines(frames: &[Vec<InputEvent>]) -> String {
    let of_frame = |(frame, events): (u64, &Vec<InputEvent>)| {
        events.clone().into_iter().map(move |event| format!("{}\n", ScriptLine { frame, event }))
    };
    (1..).zip(frames).flat_map(of_frame).collect()
}

fn event() -> impl Strategy<Value = InputEvent> {
    use MouseButton::{Left, Middle, Right, Side1, Side2};
    let slot = || select(Slot::all().collect::<Vec<_>>());
    let text = || prop_oneof!["(?s).{0,6}", "[a \"#\\\\\r\n\t\u{8}\u{1b}]{0,6}"];
    let point = || [-1e4..1e4, -1e4..1e4];
    let identity = [text(), text(), text()].prop_map(|[description, guid, mapping]| GamepadIdentity {
        description,
        guid,
        mapping,
    });
    prop_oneof![
        (2..=u8::MAX, any::<bool>()).prop_map(|(code, down)| InputEvent::Key { key: Key(code), down }),
        text().prop_map(InputEvent::Text),
        (select(&[Left, Right, Middle, Side1, Side2][..]), any::<bool>())
            .prop_map(|(button, down)| InputEvent::MouseButton { button, down }),
        point().prop_map(|[x, y]| InputEvent::MouseMoved { x, y }),
        point().prop_map(|[x, y]| InputEvent::MouseNudged { x, y }),
        select(&[Wheel::Up, Wheel::Down][..]).prop_map(InputEvent::Wheel),
        (slot(), identity).prop_map(|(slot, identity)| InputEvent::GamepadConnected { slot, identity }),
        slot().prop_map(|slot| InputEvent::GamepadDisconnected { slot }),
        (slot(), select(Control::all().collect::<Vec<_>>()), 0f32..=1.0)
            .prop_map(|(slot, control, value)| InputEvent::GamepadControl { slot, control, value }),
        any::<bool>().prop_map(InputEvent::Focus),
    ]
}

//! Any input file gives errors that can be shown, or events that can be played and recorded.
#![no_main]

use gimlet_diagnostics::{SourceMap, Style};
use gimlet_input::{Input, InputEvent, InputScript, ScriptLine};

const FRAMES: u64 = 40;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(script) = parse(gimlet_project::decode_text(input)) else { return };
    script.settings.start_time();
    // With a `text` line, keys do not type by themselves a second time.
    let no_text = ScriptLine { frame: FRAMES + 1, event: InputEvent::Text(String::new()) };
    let (mut devices, mut recording) = (Input::default(), format!("{}{no_text}\n", script.settings));
    for frame in 1..=FRAMES {
        for event in script.events(frame) {
            devices.apply(event);
            recording += &format!("{}\n", ScriptLine { frame, event: event.clone() });
        }
        devices.latch();
    }
    let replayed = parse(recording).expect("a recording that can be read");
    assert_eq!(replayed.settings, script.settings);
    assert!((1..=FRAMES).all(|frame| replayed.events(frame).eq(script.events(frame))));
});

fn parse(text: String) -> Option<InputScript> {
    let mut sources = SourceMap::default();
    let file = sources.add("fuzz.input", text);
    let parsed = InputScript::parse(&sources, file);
    parsed.map_err(|problems| problems.iter().for_each(|problem| _ = problem.render(&sources, Style::Plain))).ok()
}

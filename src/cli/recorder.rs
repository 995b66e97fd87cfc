//! Writing a play-through as an input file. Each frame is written before it runs, so the file is whole however the game
//! ends.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::time::SystemTime;

use gimlet_input::{InputEvent, RunSettings, ScriptLine};
use gimlet_net::Usage;

use crate::cli::output::OutputFile;
use crate::cli::terminal;

pub struct Recorder {
    /// Absent once a write has failed.
    file: Option<File>,
    frames: u64,
    /// Absent once the recording has said that the game used it.
    network: Option<Usage>,
}

impl Recorder {
    /// Chooses whatever `settings` leave to chance, so that the recording can name it.
    pub fn fix_settings(settings: &mut RunSettings) {
        settings.seed.get_or_insert_with(|| RandomState::new().hash_one(()) as u32);
        settings.date.get_or_insert_with(|| SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as u32));
    }

    /// Replaces the last recording, so call it only when the game is ready to start.
    pub fn start(output: &OutputFile, settings: &RunSettings, network: Option<Usage>) -> io::Result<Self> {
        // With a `text` line, keys do not type by themselves.
        let no_text = ScriptLine { frame: 1, event: InputEvent::Text(String::new()) };
        let file =
            output.replace(|file| writeln!(file, "{}{no_text}", RunSettings { frames: None, ..settings.clone() }))?;
        Ok(Self { file: Some(file), frames: 0, network })
    }

    pub fn record(&mut self, frame: u64, events: &[InputEvent]) {
        self.frames = frame;
        let line = |event: &InputEvent| format!("{}\n", ScriptLine { frame, event: event.clone() });
        self.write(&events.iter().map(line).collect::<String>());
    }

    fn write(&mut self, text: &str) {
        if self.network.take_if(|network| network.has_begun()).is_some() {
            let notice = "the game has used the network, so this recording may not replay";
            terminal::say(&format!("note: {notice}"));
            self.write(&format!("# Note: {notice}.\n"));
        }
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            terminal::say(&format!("warning: the recording stops at frame {}: {error}", self.frames));
            self.file = None;
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.write(&RunSettings { frames: Some(self.frames), ..RunSettings::default() }.to_string());
    }
}

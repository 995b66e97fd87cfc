//! Editing a game while it runs: live reload, the error screen and the debug keys.

mod notice;
mod reload;
mod watcher;

use gimlet_diagnostics::Style;
use gimlet_graphics::{Graphics, Size};
use gimlet_input::{InputEvent, Key};
use gimlet_session::Session;
use gimlet_vm::{Error, Result};

use self::notice::Notice;
use self::reload::Reloader;
use self::watcher::Watcher;
use crate::cli::arguments::RunOptions;
use crate::cli::terminal;

/// F6 to F10.
const INSPECTOR: Key = Key(117);
const PAUSE: Key = Key(118);
const STEP: Key = Key(119);
const RESTART_ROOM: Key = Key(120);
const OUTLINES: Key = Key(121);
/// With one of these, the key that restarts the room restarts the game.
const SHIFT_KEYS: [Key; 3] = [Key::SHIFT, Key(160), Key(161)];

pub struct Live {
    watcher: Watcher,
    reloader: Reloader,
    /// Whether an error waits for its fix, rather than ending the game.
    halts: bool,
    /// A recording or a debugger belongs to one run of the game.
    can_restart: bool,
    is_shift_down: bool,
    state: State,
    /// What was wrong with the last save.
    complaint: Option<String>,
}

enum State {
    Playing,
    Paused,
    /// Stopped at an error, with its report.
    Halted(Error, String),
}

/// What the frame loop is to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Frame,
    /// Go on after an error.
    Resume,
    /// End the game, and load it again.
    Restart,
    Wait,
}

impl Live {
    /// Starts to watch the game's files, if the options call for that.
    pub fn start(options: &RunOptions, is_debugged: bool) -> Option<Self> {
        let is_wanted = (options.watch || !options.headless) && !options.no_watch && !options.game.is_script();
        is_wanted.then(|| Self {
            watcher: Watcher::start(&options.game.path, options.save_dir.as_deref()),
            reloader: Reloader::new(&options.game),
            // A run of so many frames has nobody there to close its window.
            halts: options.watch || options.frames.is_none(),
            can_restart: options.record.is_none() && !is_debugged,
            is_shift_down: false,
            state: State::Playing,
            complaint: None,
        })
    }

    /// Stops the game on the error screen, or else hands the error back.
    pub fn halt(&mut self, session: &mut Session, error: Error) -> Result<()> {
        if !self.halts {
            return Err(error);
        }
        let diagnostic = error.to_diagnostic_with_locals(session.sources());
        terminal::report(&diagnostic, session.sources());
        terminal::say("note: the game goes on when a fix is saved");
        session.recover();
        self.state = State::Halted(error, diagnostic.render(session.sources(), Style::Plain));
        Ok(())
    }

    pub fn into_error(self) -> Option<Error> {
        if let State::Halted(error, _) = self.state { Some(error) } else { None }
    }

    /// Takes up what has been saved, and acts on the debug keys among `events`.
    pub fn next_turn(&mut self, session: &mut Session, events: &[InputEvent]) -> Turn {
        let mut goes_on = self.watcher.has_changed() && self.reload(session);
        for event in events {
            match *event {
                InputEvent::Key { key, down } if SHIFT_KEYS.contains(&key) => self.is_shift_down = down,
                // Files that do not load would end the run.
                InputEvent::Key { key: RESTART_ROOM, down: true }
                    if self.is_shift_down && self.can_restart && self.complaint.is_none() =>
                {
                    return Turn::Restart;
                }
                InputEvent::Key { key, down: true } => goes_on |= self.press(key, session),
                _ => {}
            }
        }
        match (&self.state, goes_on) {
            (State::Playing, _) | (State::Paused, true) => Turn::Frame,
            (State::Halted(..), true) => {
                self.state = State::Playing;
                Turn::Resume
            }
            (_, false) => Turn::Wait,
        }
    }

    /// Draws whatever there is to say over the last frame.
    pub fn draw(&self, graphics: &mut Graphics, window: Size) {
        let notice = match (&self.state, self.complaint.as_deref()) {
            (State::Halted(_, report), complaint) => Notice::Error(complaint.unwrap_or(report)),
            (_, Some(complaint)) => Notice::Complaint(complaint),
            (State::Paused, None) => Notice::Paused,
            (State::Playing, None) => return,
        };
        // If even this cannot be drawn, standard error has had the same words.
        let _ = notice.draw(graphics, window);
    }

    /// Says whether the new files are in use.
    fn reload(&mut self, session: &mut Session) -> bool {
        let outcome = self.reloader.reload(session);
        self.complaint = outcome.complaint;
        outcome.is_applied
    }

    /// Says whether a game that is standing still has to move to show the key's effect.
    fn press(&mut self, key: Key, session: &mut Session) -> bool {
        match (key, &self.state) {
            (RESTART_ROOM, _) => session.restart_room(),
            (PAUSE | STEP, State::Playing) => self.state = State::Paused,
            (PAUSE, State::Paused) => self.state = State::Playing,
            (PAUSE | STEP, _) => {}
            (OUTLINES, State::Playing | State::Paused) => session.toggle_outlines(),
            (INSPECTOR, State::Playing | State::Paused) => session.toggle_inspector(),
            _ => return false,
        }
        true
    }
}

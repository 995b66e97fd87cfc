//! Real dialogs, the system's clipboard, and the player's browser.

use std::rc::Rc;

use gimlet_input::{Desktop, DesktopServices};
use sdl2::messagebox::{
    ButtonData, ClickedButton, MessageBoxButtonFlag, MessageBoxFlag, show_message_box, show_simple_message_box,
};
use sdl2::video::Window;

use crate::events::EventQueue;
use crate::prompt;
use crate::screen::without_nul;

const ACCEPT: i32 = 1;
const REFUSE: i32 = 0;

/// Shows an error in a box that needs no window, and waits until it is closed. With no display it does nothing.
pub fn show_error(title: &str, text: &str) {
    show_simple_message_box(MessageBoxFlag::ERROR, &without_nul(title), &without_nul(text), None).ok();
}

pub(crate) struct SdlDesktop {
    window: Window,
    events: Rc<EventQueue>,
    /// Answers when the system cannot show a dialog.
    fallback: Desktop,
}

impl SdlDesktop {
    pub fn new(window: Window, events: Rc<EventQueue>) -> Self {
        Self { window, events, fallback: Desktop::default() }
    }

    /// Shows a box with these buttons, and says whether the player accepted.
    fn ask(&self, text: &str, accept: &str, refuse: Option<&str>) -> Option<bool> {
        let button = |flags, button_id, text| ButtonData { flags, button_id, text };
        let mut buttons = vec![button(MessageBoxButtonFlag::RETURNKEY_DEFAULT, ACCEPT, accept)];
        match refuse {
            Some(refuse) => buttons.push(button(MessageBoxButtonFlag::ESCAPEKEY_DEFAULT, REFUSE, refuse)),
            None => buttons[0].flags |= MessageBoxButtonFlag::ESCAPEKEY_DEFAULT,
        }
        let (title, text) = (self.window.title(), without_nul(text));
        let clicked = show_message_box(MessageBoxFlag::INFORMATION, &buttons, title, &text, &self.window, None).ok()?;
        Some(matches!(clicked, ClickedButton::CustomButton(button) if button.button_id == ACCEPT))
    }
}

impl DesktopServices for SdlDesktop {
    fn message(&mut self, text: &str) {
        if self.ask(text, "OK", None).is_none() {
            self.fallback.message(text);
        }
    }

    fn question(&mut self, text: &str) -> bool {
        self.ask(text, "Yes", Some("No")).unwrap_or_else(|| self.fallback.question(text))
    }

    fn prompt(&mut self, text: &str, default: &str) -> Option<String> {
        prompt::ask(&self.window, &self.events, text, default).unwrap_or_else(|why| {
            self.message(&format!(
                "{text}\n\nThe answer is \"{default}\", since no box can be shown to type in: {why}"
            ));
            Some(default.to_owned())
        })
    }

    fn clipboard(&mut self) -> String {
        self.window.subsystem().clipboard().clipboard_text().unwrap_or_default()
    }

    fn set_clipboard(&mut self, text: &str) {
        // A game can tell by reading it back, which is all that GameMaker offers.
        self.window.subsystem().clipboard().set_clipboard_text(&without_nul(text)).ok();
    }
}

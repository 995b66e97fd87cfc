//! The page, as the backends of a session.

use std::io;
use std::time::Duration;

use gimlet_diagnostics::{Diagnostic, SourceMap, Style};
use gimlet_input::{Cursor, DesktopServices, WindowRequest};
use gimlet_system::StorageChange;
use gimlet_vm::{Output, TimeSource};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

#[wasm_bindgen]
extern "C" {
    /// What the page does for the game.
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    fn print(host: &Host, line: &str);
    #[wasm_bindgen(method)]
    pub fn warn(host: &Host, report: &str);
    #[wasm_bindgen(method)]
    fn alert(host: &Host, text: &str);
    #[wasm_bindgen(method)]
    fn confirm(host: &Host, text: &str) -> bool;
    #[wasm_bindgen(method)]
    fn prompt(host: &Host, text: &str, default: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = readClipboard)]
    fn read_clipboard(host: &Host) -> String;
    #[wasm_bindgen(method, js_name = writeClipboard)]
    fn write_clipboard(host: &Host, text: &str);
    #[wasm_bindgen(method, js_name = setCaption)]
    fn set_caption(host: &Host, caption: &str);
    #[wasm_bindgen(method, js_name = setCursor)]
    fn set_cursor(host: &Host, css_name: &str);
    #[wasm_bindgen(method, js_name = setFullscreen)]
    fn set_fullscreen(host: &Host, wanted: bool);
    #[wasm_bindgen(method, js_name = lockMouse)]
    fn lock_mouse(host: &Host, wanted: bool);
    #[wasm_bindgen(method)]
    pub fn vibrate(host: &Host, slot: usize, left: f32, right: f32);
    /// With no bytes, it is a folder.
    #[wasm_bindgen(method)]
    fn save(host: &Host, path: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(method)]
    fn remove(host: &Host, path: &str);
}

impl Host {
    /// A page cannot size or move its window. The game sees what it asked for, and its picture is fitted to the page.
    pub fn carry_out(&self, request: WindowRequest) {
        use WindowRequest::*;
        match request {
            Caption(caption) => self.set_caption(&caption),
            Cursor(cursor) => self.set_cursor(css_name(cursor)),
            Fullscreen(wanted) => self.set_fullscreen(wanted),
            LockMouse(wanted) => self.lock_mouse(wanted),
            Size(_) | Position(_) | Center | Limits(_) | Border(_) | Minimized(_) | WarpMouse(_) | Vsync(_) => {}
        }
    }

    pub fn store(&self, change: StorageChange) {
        match change {
            StorageChange::File(path, bytes) => self.save(&path, Some(bytes)),
            StorageChange::Folder(path) => self.save(&path, None),
            StorageChange::Removed(path) => self.remove(&path),
        }
    }
}

impl Output for Host {
    fn print(&mut self, line: &str) -> io::Result<()> {
        Host::print(self, line);
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic, sources: &SourceMap) {
        self.warn(&diagnostic.render(sources, Style::Plain));
    }
}

impl DesktopServices for Host {
    fn message(&mut self, text: &str) {
        self.alert(text);
    }

    fn question(&mut self, text: &str) -> bool {
        self.confirm(text)
    }

    fn prompt(&mut self, text: &str, default: &str) -> Option<String> {
        Host::prompt(self, text, default)
    }

    fn clipboard(&mut self) -> String {
        self.read_clipboard()
    }

    fn set_clipboard(&mut self, text: &str) {
        self.write_clipboard(text);
    }
}

/// The browser's monotonic clock. With no thread to tick, the VM reads it at safe points.
pub struct PageTime(Instant);

impl PageTime {
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl TimeSource for PageTime {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

fn css_name(cursor: Cursor) -> &'static str {
    match cursor {
        Cursor::Default | Cursor::Arrow | Cursor::UpArrow => "default",
        Cursor::None => "none",
        Cursor::Cross => "crosshair",
        Cursor::Beam => "text",
        Cursor::SizeNesw => "nesw-resize",
        Cursor::SizeNs => "ns-resize",
        Cursor::SizeNwse => "nwse-resize",
        Cursor::SizeWe => "ew-resize",
        Cursor::SizeAll => "move",
        Cursor::Hourglass => "wait",
        Cursor::AppStart => "progress",
        Cursor::Drag | Cursor::HandPoint => "pointer",
    }
}

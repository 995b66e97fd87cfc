//! The real window, kept in step with the game's [`Window`] state.

use std::time::Duration;

use gimlet_graphics::Renderer;
use gimlet_input::{Cursor, Display, Window, WindowRequest};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::{MouseUtil, SystemCursor};
use sdl2::video::{FullscreenType, SwapInterval, WindowPos};

use crate::context::{self, OpenError};

/// How much of the display's free area a new window may take, leaving room for its frame.
const LARGEST_SHARE: f64 = 0.9;
/// A display that says 59 Hz is really 59.94, and keeps up with a game of 60 frames a second.
const REFRESH_TOLERANCE: f64 = 1.02;

pub(crate) struct Screen {
    /// SDL shows a cursor only for as long as it is kept.
    cursor: Option<sdl2::mouse::Cursor>,
    window: sdl2::video::Window,
    mouse: MouseUtil,
    /// The size that the window opened at, and how many times the game's resolution that is. Games expect to start in a
    /// window of their resolution, so they are not told of this enlargement. It ends when anything resizes the window.
    enlarged: Option<([u32; 2], u32)>,
    refresh_rate: u32,
    wants_vsync: bool,
    has_vsync: Option<bool>,
}

impl Screen {
    pub fn open(sdl: &sdl2::Sdl, state: &mut Window) -> Result<(Self, Box<dyn Renderer>), OpenError> {
        let video = context::start_visible_video(sdl)?;
        let free = video.display_usable_bounds(0).map_or(state.display.size, |area| area.size().into());
        let [width, height] = opening_size(state.resolution, free);
        let mut builder = video.window(&without_nul(&state.caption), width, height);
        if state.is_resizable {
            builder.resizable();
        }
        let (window, renderer) = context::open(&video, builder.position_centered().allow_highdpi())?;
        video.text_input().start();
        let enlarged = Some(([width, height], (width / state.resolution[0].max(1)).max(1)));
        let mut screen = Self {
            cursor: None,
            window,
            mouse: sdl.mouse(),
            enlarged,
            refresh_rate: 0,
            wants_vsync: true,
            has_vsync: None,
        };
        screen.update_state(state);
        Ok((screen, renderer))
    }

    pub fn window(&self) -> &sdl2::video::Window {
        &self.window
    }

    /// Real pixels for each pixel of the window as the game sees it.
    fn zoom(&self) -> u32 {
        let is_windowed = self.window.fullscreen_state() == FullscreenType::Off;
        self.enlarged.filter(|_| is_windowed).map_or(1, |(_, zoom)| zoom)
    }

    pub fn handle_event(&mut self, event: &Event, state: &mut Window) {
        use WindowEvent::{DisplayChanged, Moved, SizeChanged};
        if let Event::Window { win_event: SizeChanged(..) | Moved(..) | DisplayChanged(_), .. } = event {
            self.update_state(state);
        }
        if let Event::KeyDown { keycode: Some(Keycode::RETURN), keymod, repeat: false, .. } = event
            && keymod.intersects(Mod::LALTMOD | Mod::RALTMOD)
            && state.has_fullscreen_key
        {
            state.request(WindowRequest::Fullscreen(!state.fullscreen));
        }
    }

    /// Where the pointer is while it is outside the window, from the window's corner. SDL sends no events for that.
    #[allow(unsafe_code)]
    pub fn pointer_outside(&self) -> Option<[f64; 2]> {
        // Wayland does not tell a program where the pointer is unless it is over the program's window.
        let is_known = matches!(self.window.subsystem().current_video_driver(), "x11" | "windows" | "cocoa");
        if !is_known || !self.window.has_input_focus() || self.window.has_mouse_focus() {
            return None;
        }
        let (mut x, mut y) = (0, 0);
        // SAFETY: the window keeps SDL's video running, and both pointers are to integers that SDL may write.
        unsafe { sdl2::sys::SDL_GetGlobalMouseState(&raw mut x, &raw mut y) };
        let (left, top) = self.window.position();
        Some([x - left, y - top].map(f64::from))
    }

    /// A window manager may refuse any of this. The game then sees what it really got.
    pub fn carry_out(&mut self, request: WindowRequest, state: &mut Window) {
        let (zoom, window) = (f64::from(self.zoom()), &mut self.window);
        match request {
            WindowRequest::Size([width, height]) => {
                self.enlarged = None;
                window.set_size(width, height).ok();
            }
            WindowRequest::Position([x, y]) => window.set_position(WindowPos::Positioned(x), WindowPos::Positioned(y)),
            WindowRequest::Center => window.set_position(WindowPos::Centered, WindowPos::Centered),
            WindowRequest::Limits(limits) => {
                window.set_minimum_size(limits.min[0], limits.min[1]).ok();
                window.set_maximum_size(limits.max[0], limits.max[1]).ok();
            }
            WindowRequest::Caption(caption) => drop(window.set_title(&without_nul(&caption))),
            WindowRequest::Fullscreen(wanted) => {
                window.set_fullscreen(if wanted { FullscreenType::Desktop } else { FullscreenType::Off }).ok();
                state.fullscreen = window.fullscreen_state() != FullscreenType::Off;
            }
            WindowRequest::Border(border) => window.set_bordered(border),
            WindowRequest::Minimized(true) => window.minimize(),
            WindowRequest::Minimized(false) => window.restore(),
            WindowRequest::Cursor(cursor) => self.set_cursor(cursor),
            WindowRequest::LockMouse(locked) => self.mouse.set_relative_mouse_mode(locked),
            WindowRequest::WarpMouse([x, y]) if window.has_input_focus() => {
                self.mouse.warp_mouse_in_window(window, (x * zoom) as i32, (y * zoom) as i32);
            }
            WindowRequest::WarpMouse(_) => {}
            WindowRequest::Vsync(wanted) => self.wants_vsync = wanted,
        }
        state.zoom = self.zoom();
    }

    /// Waiting for the display avoids tearing, but would hold back a game that is faster than the display.
    pub fn choose_vsync(&mut self, frame: Duration) {
        let vsync = self.wants_vsync && frame.as_secs_f64() * f64::from(self.refresh_rate) * REFRESH_TOLERANCE >= 1.0;
        if self.has_vsync.replace(vsync) != Some(vsync) {
            let set = |interval| self.window.subsystem().gl_set_swap_interval(interval).is_ok();
            // Where the driver allows it, a late frame tears rather than waits for a whole refresh more.
            let choices = if vsync { &[-1, SwapInterval::VSync as i32][..] } else { &[SwapInterval::Immediate as i32] };
            choices.iter().any(|&interval| set(interval));
        }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.mouse.show_cursor(cursor != Cursor::None);
        let shape = match cursor {
            Cursor::Default | Cursor::None | Cursor::Arrow | Cursor::UpArrow => SystemCursor::Arrow,
            Cursor::Cross => SystemCursor::Crosshair,
            Cursor::Beam => SystemCursor::IBeam,
            Cursor::SizeNesw => SystemCursor::SizeNESW,
            Cursor::SizeNs => SystemCursor::SizeNS,
            Cursor::SizeNwse => SystemCursor::SizeNWSE,
            Cursor::SizeWe => SystemCursor::SizeWE,
            Cursor::SizeAll => SystemCursor::SizeAll,
            Cursor::Hourglass => SystemCursor::Wait,
            Cursor::AppStart => SystemCursor::WaitArrow,
            Cursor::Drag | Cursor::HandPoint => SystemCursor::Hand,
        };
        self.cursor = sdl2::mouse::Cursor::from_system(shape).ok().inspect(sdl2::mouse::Cursor::set);
    }

    fn update_state(&mut self, state: &mut Window) {
        let window = &self.window;
        if window.fullscreen_state() == FullscreenType::Off {
            let size: [u32; 2] = window.size().into();
            self.enlarged = self.enlarged.filter(|&(opened, _)| opened == size);
            state.windowed_size = size.map(|side| side / self.zoom());
            state.windowed_position = window.position().into();
        }
        state.zoom = self.zoom();
        state.display = display_of(window).unwrap_or(state.display);
        self.refresh_rate = state.display.frequency;
    }
}

/// The largest whole multiple of the resolution that fits well, or the largest fraction of it if it does not fit at all.
fn opening_size(resolution: [u32; 2], free: [u32; 2]) -> [u32; 2] {
    let [across, down] = [0, 1].map(|axis| f64::from(free[axis]) / f64::from(resolution[axis].max(1)));
    let most = across.min(down);
    let scale = if most >= 1.0 { (most * LARGEST_SHARE).floor().max(1.0) } else { most * LARGEST_SHARE };
    resolution.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

fn display_of(window: &sdl2::video::Window) -> Option<Display> {
    let (video, index, usual) = (window.subsystem(), window.display_index().ok()?, Display::default());
    let mode = video.desktop_display_mode(index).ok()?;
    Some(Display {
        size: [mode.w, mode.h].map(i32::unsigned_abs),
        frequency: if mode.refresh_rate > 0 { mode.refresh_rate.unsigned_abs() } else { usual.frequency },
        dots_per_inch: video.display_dpi(index).map_or(usual.dots_per_inch, |(_, across, down)| [across, down]),
    })
}

/// SDL takes C strings, which cannot hold the character 0.
pub(crate) fn without_nul(text: &str) -> String {
    text.replace('\0', "")
}

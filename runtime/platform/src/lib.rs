//! The operating system, through SDL2: a window with an OpenGL context, the player's devices, and the audio device.
//!
//! A host opens a [`Platform`], and then for each frame:
//!
//! 1. [`poll`](Platform::poll)s, and gives the events to the game's `Input`;
//! 2. runs the frame and draws it;
//! 3. has the platform [`carry_out`](Platform::carry_out) what the game asked of its window and gamepads;
//! 4. [`present`](Platform::present)s, and [`wait`](Platform::wait)s for the next frame.
//!
//! A headless run needs none of this, unless it draws: then it takes an [`offscreen_renderer`].

mod audio_output;
mod context;
mod desktop;
mod events;
mod gamepads;
mod keys;
mod pacer;
mod prompt;
mod screen;

use std::time::Duration;

use gimlet_audio::Audio;
use gimlet_graphics::{Graphics, Renderer, Size};
use gimlet_input::{Desktop, Gamepads, InputEvent, Window};

pub use context::{OpenError, offscreen_renderer};
pub use desktop::show_error;

/// What happened since the frame before.
#[derive(Debug, Default)]
pub struct Polled {
    pub events: Vec<InputEvent>,
    /// The player closed the window.
    pub quit: bool,
}

pub struct Platform {
    sdl: sdl2::Sdl,
    screen: screen::Screen,
    events: events::Events,
    /// Absent if SDL has no gamepad support here.
    gamepads: Option<gamepads::Devices>,
    audio_output: audio_output::AudioOutput,
    pacer: pacer::Pacer,
}

impl Platform {
    /// Opens a window for a game with this caption and resolution, and writes its real size and display back.
    /// The renderer draws in that window.
    pub fn open(window: &mut Window) -> Result<(Self, Box<dyn Renderer>), OpenError> {
        let sdl = context::start_sdl()?;
        let (screen, renderer) = screen::Screen::open(&sdl, window)?;
        let platform = Self {
            screen,
            events: events::Events::new(sdl.event_pump().map_err(OpenError::Sdl)?),
            gamepads: gamepads::Devices::new(&sdl),
            audio_output: audio_output::AudioOutput::default(),
            pacer: pacer::Pacer::default(),
            sdl,
        };
        Ok((platform, renderer))
    }

    /// Real dialogs, and the system's clipboard.
    pub fn desktop(&self) -> Desktop {
        Desktop(Box::new(desktop::SdlDesktop::new(self.screen.window().clone(), self.events.queue())))
    }

    /// Opens the audio device the first time that the game has a sound. If that fails, this says why, once, and the game
    /// runs silent until a device is plugged in.
    pub fn connect_audio(&mut self, audio: &mut Audio) -> Result<(), String> {
        if audio.sounds().next().is_none() { Ok(()) } else { self.audio_output.connect(&self.sdl, audio) }
    }

    /// Collects what the player has done, and brings the window's size and position up to date.
    pub fn poll(&mut self, window: &mut Window) -> Polled {
        let mut polled = Polled::default();
        while let Some(event) = self.events.next() {
            self.screen.handle_event(&event, window);
            self.audio_output.handle_event(&event);
            if let Some(gamepads) = &mut self.gamepads {
                polled.events.extend(gamepads.translate(&event));
            }
            self.events.translate(event, window, &mut polled);
        }
        polled.events.extend(self.events.pointer_move(window, self.screen.pointer_outside()));
        polled
    }

    /// Gives a function that answers the desktop while no frames run. Input waits for the next [`poll`](Self::poll).
    pub fn keep_alive(&self) -> Box<dyn FnMut()> {
        Box::new(self.events.keep_alive())
    }

    /// Does what the game has asked of its window and gamepads.
    pub fn carry_out(&mut self, window: &mut Window, gamepads: &mut Gamepads) {
        for request in window.take_requests() {
            self.screen.carry_out(request, window);
        }
        if let Some(devices) = &mut self.gamepads {
            devices.carry_out(gamepads);
        }
    }

    /// The window's size in real pixels.
    pub fn drawable_size(&self) -> Size {
        let (width, height) = self.screen.window().drawable_size();
        Size::new(width, height)
    }

    /// Shows the last frame that was drawn.
    pub fn present(&mut self, graphics: &mut Graphics) {
        graphics.present(self.drawable_size().into());
        self.screen.window().gl_swap_window();
    }

    /// Sleeps until the next frame is due, for a game whose frames are this long.
    pub fn wait(&mut self, frame: Duration) {
        self.screen.choose_vsync(frame);
        self.pacer.wait(frame);
    }
}

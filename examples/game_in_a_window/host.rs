//! The host's window, with its own drawing around the game's.

// Every GL call is unsafe.
#![allow(unsafe_code)]

use std::ops::ControlFlow;

use gimlet::{Engine, Game, Renderer, Status, Viewport};
use glow::HasContext;
use sdl2::audio::AudioDevice;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Keycode;
use sdl2::mouse::MouseButton;
use sdl2::video::{GLContext, GLProfile, Window};

use crate::Result;
use crate::speakers::Speakers;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/game_in_a_window/chimes");

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 400;
/// OpenGL measures from the bottom left, so the game's top left corner is 140 from the left and 20 from the top.
const GAME_AREA: Viewport = Viewport { x: 140, y: 60, width: 480, height: 320 };
const METER_AREA: Viewport = Viewport { x: 40, y: 60, width: 60, height: 320 };

pub const PANEL: [u8; 3] = [70, 70, 76];
pub const METER_OFF: [u8; 3] = [30, 30, 34];
pub const METER_ON: [u8; 3] = [80, 220, 120];

pub struct Host {
    /// Fields are dropped in order, and the game must go before the context that it draws with.
    pub game: Game,
    pub gl: glow::Context,
    _context: GLContext,
    pub window: Window,
    events: sdl2::EventPump,
    /// Absent if the machine has no sound device.
    speakers: Option<AudioDevice<Speakers>>,
    meter_level: f32,
}

impl Host {
    pub fn open(sdl: &sdl2::Sdl) -> Result<Self> {
        let video = sdl.video()?;
        video.gl_attr().set_context_profile(GLProfile::Core);
        video.gl_attr().set_context_version(3, 3);
        let window = video.window("A host with a game in it", WIDTH, HEIGHT).opengl().build()?;
        let context = window.gl_create_context()?;
        let address = |name: &str| video.gl_get_proc_address(name).cast();
        // SAFETY: SDL has made the context current. The program makes no other, and drops it after the game.
        let (gl, renderer) = unsafe { (glow::Context::from_loader_function(address), Renderer::opengl(address)?) };

        let mut game = Engine::builder().renderer(renderer).load_game(GAME)?;
        let speakers = Speakers::open(sdl, &mut game).inspect_err(|why| eprintln!("There is no sound: {why}")).ok();
        game.start()?;
        Ok(Self { game, gl, _context: context, window, events: sdl.event_pump()?, speakers, meter_level: 0.0 })
    }

    /// Steps the game with the player's input, and draws the window's back buffer.
    pub fn run_frame(&mut self) -> Result<ControlFlow<()>> {
        while let Some(event) = self.events.poll_event() {
            self.handle(event)?;
        }
        match self.game.step() {
            Ok(Status::Running) => {}
            Ok(_) => return Ok(ControlFlow::Break(())),
            // The game can go on, and a reload can bring the fix.
            Err(error) => eprintln!("{}", error.report()),
        }
        self.fill(Viewport { x: 0, y: 0, width: WIDTH, height: HEIGHT }, PANEL);
        self.game.draw(GAME_AREA)?;
        self.draw_meter();
        Ok(ControlFlow::Continue(()))
    }

    fn handle(&mut self, event: Event) -> gimlet::Result<()> {
        match event {
            Event::Quit { .. } => _ = self.game.end()?,
            Event::KeyDown { keycode: Some(Keycode::F5), .. } => self.reload(),
            // SDL's names for letters, digits and arrows are also Gimlet's. Keys with other names are left out.
            Event::KeyDown { keycode: Some(key), repeat: false, .. } => _ = self.game.press(&key.name()),
            Event::KeyUp { keycode: Some(key), .. } => _ = self.game.release(&key.name()),
            Event::TextInput { text, .. } => self.game.type_text(&text)?,
            Event::MouseMotion { x, y, .. } => _ = self.move_mouse(x, y)?,
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                let is_on_the_game = self.move_mouse(x, y)?;
                if is_on_the_game {
                    self.game.press("mb_left")?;
                }
            }
            Event::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => self.game.release("mb_left")?,
            Event::Window { win_event: WindowEvent::FocusGained, .. } => self.game.set_focus(true)?,
            Event::Window { win_event: WindowEvent::FocusLost, .. } => self.game.set_focus(false)?,
            _ => {}
        }
        Ok(())
    }

    /// Takes a point of the window, from its top left, and says whether it is in the game's area.
    fn move_mouse(&mut self, x: i32, y: i32) -> gimlet::Result<bool> {
        let top = (HEIGHT - GAME_AREA.height) as i32 - GAME_AREA.y;
        let (x, y) = (x - GAME_AREA.x, y - top);
        self.game.move_mouse_in(GAME_AREA, x.into(), y.into())?;
        Ok((0..GAME_AREA.width as i32).contains(&x) && (0..GAME_AREA.height as i32).contains(&y))
    }

    fn reload(&mut self) {
        match self.game.reload() {
            Ok(reload) => {
                reload.errors.iter().for_each(|error| eprintln!("{}", error.report()));
                reload.needs_restart.iter().for_each(|change| eprintln!("A change to {change} needs a restart."));
            }
            Err(error) => eprintln!("The game is as it was.\n{}", error.report()),
        }
    }

    fn draw_meter(&mut self) {
        let peak = self.speakers.as_mut().map_or(0.0, |device| std::mem::take(&mut device.lock().peak));
        self.meter_level = peak.max(self.meter_level * 0.95);
        self.fill(METER_AREA, METER_OFF);
        self.fill(Viewport { height: (self.meter_level * METER_AREA.height as f32) as u32, ..METER_AREA }, METER_ON);
    }

    fn fill(&self, area: Viewport, colour: [u8; 3]) {
        let [red, green, blue] = colour.map(|channel| f32::from(channel) / 255.0);
        // SAFETY: the context is current, and the calls take only plain values.
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(area.x, area.y, area.width as i32, area.height as i32);
            self.gl.clear_color(red, green, blue, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }
}

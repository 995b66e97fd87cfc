//! The example as a test. It needs no display or sound device: SDL draws off screen, and writes the sound to a file.

#![allow(unsafe_code)]

use std::path::Path;
use std::time::{Duration, Instant};

use glow::{HasContext, PixelPackData};
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::MouseButton;

use crate::Result;
use crate::host::{HEIGHT, Host, METER_OFF, METER_ON, PANEL};
use crate::speakers::SAMPLE_RATE;

const BACKGROUND: [u8; 3] = [0x20, 0x40, 0x80];
const BALL: [u8; 3] = [255, 255, 0];
/// How long the sound device may take on a busy machine.
const TIMEOUT: Duration = Duration::from_secs(60);

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let recording = folder.path().join("samples");
    // SAFETY: no other thread has started yet.
    unsafe {
        if cfg!(target_os = "linux") {
            std::env::set_var("SDL_VIDEODRIVER", "offscreen");
        }
        std::env::set_var("SDL_AUDIODRIVER", "disk");
        std::env::set_var("SDL_DISKAUDIOFILE", &recording);
    }
    let sdl = sdl2::init()?;
    let (mut host, events) = (Host::open(&sdl)?, sdl.event()?);

    // The game is at twice its size, with its top left corner at 140, 20. The ball starts at 60, 100 of its room.
    run_frames(&mut host, 1)?;
    assert_eq!([(139, 20), (140, 19), (620, 339), (619, 340)].map(|at| pixel(&host, at)), [PANEL; 4]);
    assert_eq!([(140, 20), (619, 339)].map(|at| pixel(&host, at)), [BACKGROUND; 2]);
    assert_eq!([(260, 220), (70, 335)].map(|at| pixel(&host, at)), [BALL, METER_OFF]);

    let (timestamp, window_id, keycode, keymod) = (0, host.window.id(), Some(Keycode::Right), Mod::NOMOD);
    events.push_event(Event::KeyDown { timestamp, window_id, keycode, scancode: None, keymod, repeat: false })?;
    run_frames(&mut host, 20)?;
    assert_eq!([(260, 220), (340, 220)].map(|at| pixel(&host, at)), [BACKGROUND, BALL]);
    events.push_event(Event::KeyUp { timestamp, window_id, keycode, scancode: None, keymod, repeat: false })?;

    let mouse_btn = MouseButton::Left;
    let click = |x, y| Event::MouseButtonDown { timestamp, window_id, which: 0, mouse_btn, clicks: 1, x, y };
    events.push_event(click(120, 300))?;
    run_frames(&mut host, 1)?;
    assert_eq!(pixel(&host, (340, 220)), BALL, "a click on the panel is not the game's");
    events.push_event(click(540, 300))?;
    run_frames(&mut host, 1)?;
    assert_eq!([(340, 220), (540, 300)].map(|at| pixel(&host, at)), [BACKGROUND, BALL]);

    let chime = wait_for_half_a_second_of_sound(&recording)?;
    let (tone, after) = chime.split_at(chime.len() / 2);
    let cycles = tone.windows(2).filter(|pair| pair[0] > 0.0 && pair[1] <= 0.0).count();
    let peak = tone.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
    assert!(cycles.abs_diff(200) <= 1 && (peak - 0.5).abs() < 0.01, "heard {cycles} cycles with a peak of {peak}");
    assert!(after[100..].iter().all(|&sample| sample == 0.0), "silence follows the chime");
    run_frames(&mut host, 1)?;
    assert_eq!([(70, 190), (70, 170)].map(|at| pixel(&host, at)), [METER_ON, METER_OFF]);

    events.push_event(Event::Quit { timestamp })?;
    assert!(host.run_frame()?.is_break());
    println!("The window's pixels and the device's samples are right.");
    Ok(())
}

fn run_frames(host: &mut Host, count: usize) -> Result<()> {
    (0..count).try_for_each(|_| host.run_frame().map(|flow| assert!(flow.is_continue())))
}

/// The colour at a point of the window, from its top left.
fn pixel(host: &Host, (x, y): (i32, i32)) -> [u8; 3] {
    let mut rgba = [0; 4];
    let (row, into) = (HEIGHT as i32 - 1 - y, PixelPackData::Slice(Some(&mut rgba)));
    // SAFETY: the context is current, and there is room for one pixel.
    unsafe { host.gl.read_pixels(x, row, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, into) };
    [rgba[0], rgba[1], rgba[2]]
}

/// The left channel, from its first sample that is not silent.
fn wait_for_half_a_second_of_sound(recording: &Path) -> Result<Vec<f32>> {
    let (start, wanted) = (Instant::now(), SAMPLE_RATE as usize / 2);
    while start.elapsed() < TIMEOUT {
        let bytes = std::fs::read(recording)?;
        let left = bytes.as_chunks().0.iter().step_by(2).map(|&sample| f32::from_ne_bytes(sample));
        let heard: Vec<_> = left.skip_while(|&sample| sample == 0.0).take(wanted).collect();
        if heard.len() == wanted {
            return Ok(heard);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Err("the sound never reached the device".into())
}

//! Asking for a line of text, in the game's own window.

use gimlet_graphics::{Colour, Graphics, Placement, Rect, Size, TextStyle, Wrap};
use gimlet_project::Project;
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod};
use sdl2::video::Window;

use crate::context;
use crate::events::EventQueue;

const PAPER: Colour = Colour([32, 36, 48, 255]);
const ANSWER: Colour = Colour([255, 208, 96, 255]);
const HINT: Colour = Colour([150, 156, 170, 255]);
const MARGIN: f32 = 12.0;
/// Text is doubled in a window that is twice this wide, and so on.
const PAGE_WIDTH: f32 = 600.0;
/// The milliseconds after which the prompt is drawn again, even if nothing has happened.
const REDRAW_PERIOD: u32 = 250;

/// Waits for an answer. It is absent if the player cancels or closes the window.
pub(crate) fn ask(
    window: &Window,
    events: &EventQueue,
    question: &str,
    default: &str,
) -> Result<Option<String>, String> {
    // The game is in the middle of an event, and may be drawing, so its own renderer must not be touched.
    context::with_spare_renderer(window, |renderer| {
        let mut graphics = Graphics::new(&Project::default(), Size::new(1, 1), Some(renderer), &mut Vec::new())
            .map_err(|error| error.to_string())?;
        let mut answer = default.to_owned();
        loop {
            draw(&mut graphics, window, question, &answer).map_err(|error| error.to_string())?;
            let mut timeout = REDRAW_PERIOD;
            while let Some(event) = events.wait(std::mem::take(&mut timeout)) {
                match event {
                    Event::TextInput { text, .. } => answer += &text,
                    Event::KeyDown { keycode: Some(key), keymod, repeat, .. } => match key {
                        // The key that opened the prompt may still be held.
                        Keycode::RETURN | Keycode::KP_ENTER if !repeat => return Ok(Some(answer)),
                        Keycode::ESCAPE if !repeat => return Ok(None),
                        Keycode::BACKSPACE => _ = answer.pop(),
                        Keycode::V
                            if keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD) =>
                        {
                            let pasted = window.subsystem().clipboard().clipboard_text().unwrap_or_default();
                            answer += pasted.lines().next().unwrap_or_default();
                        }
                        _ => {}
                    },
                    Event::MouseButtonDown { .. } | Event::MouseWheel { .. } => {}
                    Event::Quit { .. } => {
                        events.defer(event);
                        return Ok(None);
                    }
                    // The game must still hear of a released key, a new gamepad or a resized window.
                    _ => events.defer(event),
                }
            }
        }
    })?
}

fn draw(graphics: &mut Graphics, window: &Window, question: &str, answer: &str) -> gimlet_graphics::Result<()> {
    let (width, height) = window.drawable_size();
    let size = Size::new(width.max(1), height.max(1));
    let screen = Rect::from(size);
    let scale = (screen.width() / PAGE_WIDTH).floor().max(1.0);
    let room = screen.width() / scale - 2.0 * MARGIN;
    // The built-in font's letters are all one width. Of a long answer, the end is shown.
    let columns = (room / graphics.lay_out("M", None, Wrap::default())?.width()) as usize;
    let hidden = (answer.chars().count() + "> _".len()).saturating_sub(columns);
    let typed = format!("> {}_", answer.chars().skip(hidden).collect::<String>());
    let wrap = Wrap { width: Some(room), ..Wrap::default() };
    graphics.cover(size, |graphics| {
        if let Some(mut shapes) = graphics.shapes() {
            shapes.fill(screen, PAPER.into());
        }
        let mut top = MARGIN;
        for (text, colour) in [(question, Colour::WHITE), (&typed, ANSWER), ("Enter accepts. Escape cancels.", HINT)] {
            let at = Placement { xscale: scale, yscale: scale, ..Placement::at(MARGIN * scale, top * scale) };
            graphics.draw_text(text, TextStyle::default(), wrap, at, colour.into())?;
            top += graphics.lay_out(text, None, wrap)?.height() + MARGIN;
        }
        Ok(())
    })?;
    graphics.present(size.into());
    window.gl_swap_window();
    Ok(())
}

//! The application surface and the GUI layer.

use gimlet_graphics::{Colour, Graphics, GuiLayout, Rect, SurfaceId};
use gimlet_vm::{Value, builtin, variable};

use crate::arguments::{Handled, size};

gimlet_vm::topic!("Cameras and display");

/// The surface that the room is drawn to.
#[variable]
fn application_surface() -> Value {
    SurfaceId::APPLICATION.handle()
}

/// Sets whether the room is drawn to the application surface, or straight to the window.
#[builtin]
fn application_surface_enable(graphics: &mut Graphics, enable: bool) {
    graphics.screen.application_surface_enabled = enable;
}

/// Whether the room is drawn to the application surface.
#[builtin]
fn application_surface_is_enabled(graphics: &Graphics) -> bool {
    graphics.screen.application_surface_enabled
}

/// Sets whether the application surface is put on the screen, or the game does that itself.
#[builtin]
fn application_surface_draw_enable(graphics: &mut Graphics, enable: bool) {
    graphics.screen.application_surface_drawn = enable;
}

/// Whether the application surface is put on the screen without the game's help.
#[builtin]
fn application_surface_is_draw_enabled(graphics: &Graphics) -> bool {
    graphics.screen.application_surface_drawn
}

/// The left, top, right and bottom of the application surface in the window.
#[builtin]
fn application_get_position(graphics: &Graphics) -> [f32; 4] {
    let Rect { left, top, right, bottom } = graphics.application_area().into();
    [left, top, right, bottom]
}

/// Sets the colour of the bars beside the game's picture.
#[builtin(alias = "window_set_color")]
fn window_set_colour(graphics: &mut Graphics, colour: u32) {
    graphics.screen.colour = Colour::new(colour, 1.0);
}

/// The colour of the bars beside the game's picture.
#[builtin(alias = "window_get_color")]
fn window_get_colour(graphics: &Graphics) -> u32 {
    graphics.screen.colour.to_gml()
}

/// The width of the GUI layer, in its own units.
#[builtin]
fn display_get_gui_width(graphics: &Graphics) -> f32 {
    graphics.gui().size[0].round()
}

/// The height of the GUI layer, in its own units.
#[builtin]
fn display_get_gui_height(graphics: &Graphics) -> f32 {
    graphics.gui().size[1].round()
}

/// Sets how many units the GUI layer has across and down. -1 goes back to the application surface's size.
#[builtin]
fn display_set_gui_size(graphics: &mut Graphics, width: f64, height: f64) {
    let size = size(width, height);
    graphics.set_gui_layout(if size.is_empty() { GuiLayout::Application } else { GuiLayout::Fixed(size) });
}

/// Spreads the GUI layer over the whole window, with a scale and an offset. A scale of -1 undoes that.
#[builtin(alias = "display_set_gui_maximize")]
fn display_set_gui_maximise(
    graphics: &mut Graphics,
    xscale: Option<f32>,
    yscale: Option<f32>,
    xoffset: Option<f32>,
    yoffset: Option<f32>,
) {
    let scale = [xscale, yscale].map(|scale| scale.unwrap_or(1.0));
    let offset = [xoffset, yoffset].map(Option::unwrap_or_default);
    let is_reset = !scale.iter().all(|&scale| scale > 0.0);
    graphics.set_gui_layout(if is_reset { GuiLayout::Application } else { GuiLayout::Maximised { scale, offset } });
}

/// Switches all draw events on or off. While they are off, the last frame stays on the screen.
#[builtin]
fn draw_enable_drawevent(graphics: &mut Graphics, enable: bool) {
    graphics.screen.draw_events_enabled = enable;
}

/// Sends all that has been drawn so far to the graphics card.
#[builtin]
fn draw_flush(graphics: &mut Graphics) {
    graphics.canvas.flush();
}

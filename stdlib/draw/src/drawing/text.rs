//! Drawing and measuring text.

use gimlet_graphics::{Alignment, FontId, Graphics, Placement, Wrap};
use gimlet_vm::{Context, Error, Value, builtin, constants};

use crate::arguments::{Choice, Handled, Result, tint};

gimlet_vm::topic!("Drawing text");

constants! {
    fa_left = Alignment::Start as i32, fa_center = Alignment::Middle as i32, fa_right = Alignment::End as i32,
    fa_top = Alignment::Start as i32, fa_middle = Alignment::Middle as i32, fa_bottom = Alignment::End as i32,
}

/// A negative separation or width stands for the default.
fn wrap(separation: f32, width: f32) -> Wrap {
    let [separation, width] = [separation, width].map(|length| (length >= 0.0).then_some(length));
    Wrap { separation, width, ..Wrap::default() }
}

/// Sets the font of the text that is drawn or measured next. -1 is the built-in font.
#[builtin]
fn draw_set_font(vm: &mut Context, font: Value) {
    let graphics = vm.state.get_mut::<Graphics>();
    graphics.pen.text.font = FontId::of(font).filter(|&id| graphics.fonts.contains(id));
    if graphics.pen.text.font.is_none() && !font.as_number().is_some_and(|number| number < 0.0) {
        vm.warn(|_| Error::expected("a font", font).help("the built-in font is used instead"));
    }
}

/// The font that text is drawn in, or -1 for the built-in one.
#[builtin]
fn draw_get_font(graphics: &Graphics) -> Value {
    FontId::handle_or_invalid(graphics.pen.text.font)
}

/// Sets whether text starts, is centred or ends at its x.
#[builtin]
fn draw_set_halign(graphics: &mut Graphics, alignment: i64) {
    graphics.pen.text.horizontal = Alignment::from_number(alignment).unwrap_or(Alignment::Start);
}

/// Sets whether text hangs from, is centred on or stands on its y.
#[builtin]
fn draw_set_valign(graphics: &mut Graphics, alignment: i64) {
    graphics.pen.text.vertical = Alignment::from_number(alignment).unwrap_or(Alignment::Start);
}

/// The horizontal alignment of text.
#[builtin]
fn draw_get_halign(graphics: &Graphics) -> Choice<Alignment> {
    Choice(graphics.pen.text.horizontal)
}

/// The vertical alignment of text.
#[builtin]
fn draw_get_valign(graphics: &Graphics) -> Choice<Alignment> {
    Choice(graphics.pen.text.vertical)
}

/// Draws text.
#[builtin]
fn draw_text(graphics: &mut Graphics, x: f32, y: f32, text: &str) -> Result {
    draw_text_ext(graphics, x, y, text, -1.0, -1.0)
}

/// Draws text with lines `sep` apart, broken at spaces to fit a width.
#[builtin]
fn draw_text_ext(graphics: &mut Graphics, x: f32, y: f32, text: &str, sep: f32, width: f32) -> Result {
    draw_text_ext_transformed(graphics, x, y, text, sep, width, 1.0, 1.0, 0.0)
}

/// Draws text scaled and turned.
#[builtin]
fn draw_text_transformed(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    xscale: f32,
    yscale: f32,
    angle: f32,
) -> Result {
    draw_text_ext_transformed(graphics, x, y, text, -1.0, -1.0, xscale, yscale, angle)
}

/// Draws text broken to fit a width, then scaled and turned.
#[builtin]
fn draw_text_ext_transformed(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    sep: f32,
    width: f32,
    xscale: f32,
    yscale: f32,
    angle: f32,
) -> Result {
    let (pen, at) = (graphics.pen, Placement { x, y, xscale, yscale, angle });
    Ok(graphics.draw_text(&graphics.with_line_breaks(text), pen.text, wrap(sep, width), at, pen.paint().into())?)
}

/// Draws text with a colour at each corner, clockwise from the top left.
#[builtin(alias = "draw_text_color")]
fn draw_text_colour(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    alpha: f32,
) -> Result {
    draw_text_ext_colour(graphics, x, y, text, -1.0, -1.0, c1, c2, c3, c4, alpha)
}

/// Draws text broken to fit a width, with a colour at each corner.
#[builtin(alias = "draw_text_ext_color")]
fn draw_text_ext_colour(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    sep: f32,
    width: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    alpha: f32,
) -> Result {
    draw_text_ext_transformed_colour(graphics, x, y, text, sep, width, 1.0, 1.0, 0.0, c1, c2, c3, c4, alpha)
}

/// Draws text scaled and turned, with a colour at each corner.
#[builtin(alias = "draw_text_transformed_color")]
fn draw_text_transformed_colour(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    xscale: f32,
    yscale: f32,
    angle: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    alpha: f32,
) -> Result {
    draw_text_ext_transformed_colour(graphics, x, y, text, -1.0, -1.0, xscale, yscale, angle, c1, c2, c3, c4, alpha)
}

/// Draws text broken to fit a width, scaled and turned, with a colour at each corner.
#[builtin(alias = "draw_text_ext_transformed_color")]
fn draw_text_ext_transformed_colour(
    graphics: &mut Graphics,
    x: f32,
    y: f32,
    text: &str,
    sep: f32,
    width: f32,
    xscale: f32,
    yscale: f32,
    angle: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    alpha: f32,
) -> Result {
    let at = Placement { x, y, xscale, yscale, angle };
    Ok(graphics.draw_text(
        &graphics.with_line_breaks(text),
        graphics.pen.text,
        wrap(sep, width),
        at,
        tint([c1, c2, c3, c4], alpha),
    )?)
}

/// The width in pixels of the longest line of some text, in the current font.
#[builtin]
fn string_width(graphics: &mut Graphics, text: &str) -> Result<f32> {
    string_width_ext(graphics, text, -1.0, -1.0)
}

/// The height in pixels of some text, in the current font.
#[builtin]
fn string_height(graphics: &mut Graphics, text: &str) -> Result<f32> {
    string_height_ext(graphics, text, -1.0, -1.0)
}

/// The width of some text as `draw_text_ext` would draw it.
#[builtin]
fn string_width_ext(graphics: &mut Graphics, text: &str, sep: f32, width: f32) -> Result<f32> {
    Ok(graphics.lay_out(&graphics.with_line_breaks(text), graphics.pen.text.font, wrap(sep, width))?.width())
}

/// The height of some text as `draw_text_ext` would draw it.
#[builtin]
fn string_height_ext(graphics: &mut Graphics, text: &str, sep: f32, width: f32) -> Result<f32> {
    Ok(graphics.lay_out(&graphics.with_line_breaks(text), graphics.pen.text.font, wrap(sep, width))?.height())
}

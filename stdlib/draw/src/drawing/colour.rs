//! Colours, and the colour and alpha that things are drawn with.

use gimlet_graphics::device::Clear;
use gimlet_graphics::{Colour, Graphics};
use gimlet_vm::{builtin, constants};

gimlet_vm::topic!("Colour and alpha");
gimlet_vm::needs!();

constants! {
    c_aqua = 0xffff00, c_black = 0x000000, c_blue = 0xff0000, c_dkgray = 0x404040, c_dkgrey = 0x404040,
    c_fuchsia = 0xff00ff, c_gray = 0x808080, c_grey = 0x808080, c_green = 0x008000, c_lime = 0x00ff00,
    c_ltgray = 0xc0c0c0, c_ltgrey = 0xc0c0c0, c_maroon = 0x000080, c_navy = 0x800000, c_olive = 0x008080,
    c_orange = 0x40a0ff, c_purple = 0x800080, c_red = 0x0000ff, c_silver = 0xc0c0c0, c_teal = 0x808000,
    c_white = 0xffffff, c_yellow = 0x00ffff,
}

/// Sets the colour of the shapes, text and primitives that are drawn next.
#[builtin(alias = "draw_set_color", needs(game))]
fn draw_set_colour(graphics: &mut Graphics, colour: u32) {
    graphics.pen.colour = colour & 0xffffff;
}

/// The colour that shapes and text are drawn in.
#[builtin(alias = "draw_get_color", needs(game))]
fn draw_get_colour(graphics: &Graphics) -> u32 {
    graphics.pen.colour
}

/// Sets the opacity, from 0 to 1, of what is drawn next.
#[builtin(needs(game))]
fn draw_set_alpha(graphics: &mut Graphics, alpha: f32) {
    graphics.pen.alpha = alpha.clamp(0.0, 1.0);
}

/// The opacity that things are drawn with.
#[builtin(needs(game))]
fn draw_get_alpha(graphics: &Graphics) -> f32 {
    graphics.pen.alpha
}

/// Fills the whole target with a colour.
#[builtin(needs(game))]
fn draw_clear(graphics: &mut Graphics, colour: u32) {
    draw_clear_alpha(graphics, colour, 1.0);
}

/// Replaces every pixel of the target with a colour and an alpha, without blending.
#[builtin(needs(game))]
fn draw_clear_alpha(graphics: &mut Graphics, colour: u32, alpha: f32) {
    graphics.canvas.clear(Clear::all(Colour::new(colour, alpha)));
}

/// Clears those of the target's colour, depth and stencil that are given.
#[builtin(needs(game))]
fn draw_clear_ext(
    graphics: &mut Graphics,
    colour: Option<u32>,
    alpha: Option<f32>,
    depth: Option<f32>,
    stencil: Option<u32>,
) {
    let colour = colour.map(|colour| Colour::new(colour, alpha.unwrap_or(1.0)));
    graphics.canvas.clear(Clear { colour, depth, stencil: stencil.map(|stencil| stencil as u8) });
}

/// Fills the target's depth buffer with a depth from 0 (near) to 1 (far).
#[builtin(needs(game))]
fn draw_clear_depth(graphics: &mut Graphics, depth: f32) {
    draw_clear_ext(graphics, None, None, Some(depth), None);
}

/// Fills the target's stencil buffer with a number from 0 to 255.
#[builtin(needs(game))]
fn draw_clear_stencil(graphics: &mut Graphics, stencil: u32) {
    draw_clear_ext(graphics, None, None, None, Some(stencil));
}

/// The colour with this much red, green and blue, each from 0 to 255.
#[builtin(alias = "make_color_rgb")]
fn make_colour_rgb(red: u32, green: u32, blue: u32) -> u32 {
    u32::from_le_bytes([red as u8, green as u8, blue as u8, 0])
}

/// The colour with this hue, saturation and value, each from 0 to 255.
#[builtin(alias = "make_color_hsv")]
fn make_colour_hsv(hue: f64, saturation: f64, value: f64) -> u32 {
    Colour::from_hsv(hue, saturation, value).to_gml()
}

/// The colour that lies `amount` of the way from one colour to another.
#[builtin(alias = "merge_color")]
fn merge_colour(from: u32, to: u32, amount: f64) -> u32 {
    let (from, to) = (channels(from), channels(to));
    from_channels([0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * amount))
}

/// How much red a colour has, from 0 to 255.
#[builtin(alias = "color_get_red")]
fn colour_get_red(colour: u32) -> f64 {
    channels(colour)[0]
}

/// How much green a colour has, from 0 to 255.
#[builtin(alias = "color_get_green")]
fn colour_get_green(colour: u32) -> f64 {
    channels(colour)[1]
}

/// How much blue a colour has, from 0 to 255.
#[builtin(alias = "color_get_blue")]
fn colour_get_blue(colour: u32) -> f64 {
    channels(colour)[2]
}

/// A colour's place round the colour wheel, from 0 to 255.
#[builtin(alias = "color_get_hue")]
fn colour_get_hue(colour: u32) -> f64 {
    let ([red, green, blue], most, range) = (channels(colour), colour_get_value(colour), chroma(colour));
    let sixths = match most {
        _ if range == 0.0 => 0.0,
        _ if most == red => (green - blue) / range,
        _ if most == green => 2.0 + (blue - red) / range,
        _ => 4.0 + (red - green) / range,
    };
    sixths.rem_euclid(6.0) * 255.0 / 6.0
}

/// How far a colour is from grey, from 0 to 255.
#[builtin(alias = "color_get_saturation")]
fn colour_get_saturation(colour: u32) -> f64 {
    chroma(colour) * 255.0 / colour_get_value(colour).max(1.0)
}

/// How bright a colour is, from 0 to 255.
#[builtin(alias = "color_get_value")]
fn colour_get_value(colour: u32) -> f64 {
    channels(colour).into_iter().fold(0.0, f64::max)
}

fn chroma(colour: u32) -> f64 {
    colour_get_value(colour) - channels(colour).into_iter().fold(255.0, f64::min)
}

fn channels(colour: u32) -> [f64; 3] {
    let [red, green, blue, _] = colour.to_le_bytes();
    [red, green, blue].map(f64::from)
}

fn from_channels([red, green, blue]: [f64; 3]) -> u32 {
    u32::from_le_bytes([red as u8, green as u8, blue as u8, 0])
}

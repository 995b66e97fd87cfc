//! Points, lines and shapes.

use gimlet_graphics::{Colour, Fill, Graphics, Rect, Shapes};
use gimlet_vm::builtin;

use crate::arguments::{Outline, tint};

gimlet_vm::topic!("Drawing basic forms");

/// The size of the corners of a rounded rectangle that does not say.
const CORNER: f32 = 10.0;
/// The width of a button's bevel.
const BEVEL: f32 = 2.0;

/// Draws in these colours at the pen's alpha, if anything is rendered.
#[inline]
fn paint<const N: usize>(graphics: &mut Graphics, colours: [u32; N], draw: impl FnOnce(&mut Shapes, [Colour; N])) {
    let alpha = graphics.pen.alpha;
    if let Some(mut shapes) = graphics.shapes() {
        draw(&mut shapes, colours.map(|colour| Colour::new(colour, alpha)));
    }
}

/// Sets how many sides circles have: a multiple of 4, up to 64.
#[builtin]
fn draw_set_circle_precision(graphics: &mut Graphics, precision: f64) {
    graphics.pen.circle_precision = (precision as u32).clamp(4, 64) / 4 * 4;
}

/// How many sides circles have.
#[builtin]
fn draw_get_circle_precision(graphics: &Graphics) -> u32 {
    graphics.pen.circle_precision
}

/// Draws one pixel.
#[builtin]
fn draw_point(graphics: &mut Graphics, x: f32, y: f32) {
    draw_point_colour(graphics, x, y, graphics.pen.colour);
}

/// Draws one pixel in a colour.
#[builtin(alias = "draw_point_color")]
fn draw_point_colour(graphics: &mut Graphics, x: f32, y: f32, colour: u32) {
    paint(graphics, [colour], |shapes, [colour]| shapes.point([x, y], colour));
}

/// Draws a thin line.
#[builtin]
fn draw_line(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32) {
    draw_line_colour(graphics, x1, y1, x2, y2, graphics.pen.colour, graphics.pen.colour);
}

/// Draws a thin line that shades from one colour to another.
#[builtin(alias = "draw_line_color")]
fn draw_line_colour(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, first: u32, last: u32) {
    paint(graphics, [first, last], |shapes, colours| shapes.line([x1, y1], [x2, y2], colours));
}

/// Draws a line of any width.
#[builtin]
fn draw_line_width(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, width: f32) {
    draw_line_width_colour(graphics, x1, y1, x2, y2, width, graphics.pen.colour, graphics.pen.colour);
}

/// Draws a line of any width that shades from one colour to another.
#[builtin(alias = "draw_line_width_color")]
fn draw_line_width_colour(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, w: f32, first: u32, last: u32) {
    paint(graphics, [first, last], |shapes, colours| shapes.wide_line([x1, y1], [x2, y2], w, colours));
}

/// Draws an arrow whose head, at the second point, is `size` long.
#[builtin]
fn draw_arrow(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, size: f32) {
    paint(graphics, [graphics.pen.colour], |shapes, [colour]| shapes.arrow([x1, y1], [x2, y2], size, colour));
}

/// Draws a rectangle that includes both of the corners given.
#[builtin]
fn draw_rectangle(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, outline: Outline) {
    let colour = graphics.pen.colour;
    draw_rectangle_colour(graphics, x1, y1, x2, y2, colour, colour, colour, colour, outline);
}

/// Draws a rectangle with a colour at each corner, clockwise from the top left.
#[builtin(alias = "draw_rectangle_color")]
fn draw_rectangle_colour(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    c4: u32,
    Outline(outline): Outline,
) {
    let tint = tint([c1, c2, c3, c4], graphics.pen.alpha);
    paint(graphics, [], |shapes, []| shapes.rectangle(Rect::new(x1, y1, x2, y2), tint, outline));
}

/// Draws a rectangle with rounded corners.
#[builtin]
fn draw_roundrect(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, outline: Outline) {
    draw_roundrect_ext(graphics, x1, y1, x2, y2, CORNER, CORNER, outline);
}

/// Draws a rounded rectangle that shades from one colour in the middle to another at the edge.
#[builtin(alias = "draw_roundrect_color")]
fn draw_roundrect_colour(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    middle: u32,
    edge: u32,
    outline: Outline,
) {
    draw_roundrect_colour_ext(graphics, x1, y1, x2, y2, CORNER, CORNER, middle, edge, outline);
}

/// Draws a rectangle whose corners are rounded by the given amounts.
#[builtin]
fn draw_roundrect_ext(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    xrad: f32,
    yrad: f32,
    outline: Outline,
) {
    draw_roundrect_colour_ext(graphics, x1, y1, x2, y2, xrad, yrad, graphics.pen.colour, graphics.pen.colour, outline);
}

/// Draws a shaded rectangle whose corners are rounded by the given amounts.
#[builtin(alias = "draw_roundrect_color_ext")]
fn draw_roundrect_colour_ext(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    xrad: f32,
    yrad: f32,
    middle: u32,
    edge: u32,
    Outline(outline): Outline,
) {
    let rect = Rect::new(x1, y1, x2, y2);
    paint(graphics, [middle, edge], |shapes, colours| shapes.rounded_rectangle(rect, [xrad, yrad], colours, outline));
}

/// Draws a circle.
#[builtin]
fn draw_circle(graphics: &mut Graphics, x: f32, y: f32, radius: f32, outline: Outline) {
    draw_circle_colour(graphics, x, y, radius, graphics.pen.colour, graphics.pen.colour, outline);
}

/// Draws a circle that shades from one colour in the middle to another at the edge.
#[builtin(alias = "draw_circle_color")]
fn draw_circle_colour(graphics: &mut Graphics, x: f32, y: f32, radius: f32, middle: u32, edge: u32, outline: Outline) {
    draw_ellipse_colour(graphics, x - radius, y - radius, x + radius, y + radius, middle, edge, outline);
}

/// Draws the ellipse that fits in a rectangle.
#[builtin]
fn draw_ellipse(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, outline: Outline) {
    draw_ellipse_colour(graphics, x1, y1, x2, y2, graphics.pen.colour, graphics.pen.colour, outline);
}

/// Draws an ellipse that shades from one colour in the middle to another at the edge.
#[builtin(alias = "draw_ellipse_color")]
fn draw_ellipse_colour(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    middle: u32,
    edge: u32,
    Outline(outline): Outline,
) {
    paint(graphics, [middle, edge], |shapes, colours| shapes.ellipse(Rect::new(x1, y1, x2, y2), colours, outline));
}

/// Draws a triangle.
#[builtin]
fn draw_triangle(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, x3: f32, y3: f32, outline: Outline) {
    let colour = graphics.pen.colour;
    draw_triangle_colour(graphics, x1, y1, x2, y2, x3, y3, colour, colour, colour, outline);
}

/// Draws a triangle with a colour at each corner.
#[builtin(alias = "draw_triangle_color")]
fn draw_triangle_colour(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    x3: f32,
    y3: f32,
    c1: u32,
    c2: u32,
    c3: u32,
    Outline(outline): Outline,
) {
    paint(graphics, [c1, c2, c3], |shapes, colours| shapes.triangle([[x1, y1], [x2, y2], [x3, y3]], colours, outline));
}

/// Draws a bevelled button, raised or pressed.
#[builtin]
fn draw_button(graphics: &mut Graphics, x1: f32, y1: f32, x2: f32, y2: f32, up: bool) {
    let Rect { left, top, right, bottom } = Rect::new(x1, y1, x2, y2).ordered();
    let (right, bottom) = (right + 1.0, bottom + 1.0);
    let (lit, shaded) = if up { (0xffffff, 0x808080) } else { (0x808080, 0xffffff) };
    paint(graphics, [graphics.pen.colour, lit, shaded], |shapes, [face, lit, shaded]| {
        shapes.fill(Rect::new(left + BEVEL, top + BEVEL, right - BEVEL, bottom - BEVEL), face.into());
        shapes.fill(Rect::new(left, top, right - BEVEL, top + BEVEL), lit.into());
        shapes.fill(Rect::new(left, top + BEVEL, left + BEVEL, bottom - BEVEL), lit.into());
        shapes.fill(Rect::new(right - BEVEL, top, right, bottom - BEVEL), shaded.into());
        shapes.fill(Rect::new(left, bottom - BEVEL, right, bottom), shaded.into());
    });
}

/// Draws a bar that is `amount` percent full, growing from the left (0), right (1), top (2) or bottom (3).
#[builtin]
fn draw_healthbar(
    graphics: &mut Graphics,
    x1: f32,
    y1: f32,
    x2: f32,
    y2: f32,
    amount: f32,
    back: u32,
    empty: u32,
    full: u32,
    direction: i32,
    show_back: bool,
    show_border: bool,
) {
    let (whole, share) = (Rect::new(x1, y1, x2, y2), (amount / 100.0).clamp(0.0, 1.0));
    let bar = match direction {
        1 => Rect { left: x2 - whole.width() * share, ..whole },
        2 => Rect { bottom: y1 + whole.height() * share, ..whole },
        3 => Rect { top: y2 - whole.height() * share, ..whole },
        _ => Rect { right: x1 + whole.width() * share, ..whole },
    };
    paint(graphics, [back, empty, full, 0], |shapes, [back, empty, full, black]| {
        for (shown, rect, colour) in [(show_back, whole, back), (share > 0.0, bar, empty.mix(full, share))] {
            if shown {
                shapes.rectangle(rect, colour.into(), Fill::Solid);
            }
            if shown && show_border {
                shapes.rectangle(rect, black.into(), Fill::Outline);
            }
        }
    });
}

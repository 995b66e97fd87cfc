//! The actions that draw, and those for the window.

use gimlet_graphics::{Graphics, Image, Placement};
use gimlet_stdlib_engine::arguments::MaybeSprite;
use gimlet_vm::{Context, Result, builtin, forward};
use gimlet_world::{World, drawn};

use super::{at_x, at_y, own};

/// The colours in the menus of the Draw Health action, from black to aqua.
const MENU_COLOURS: [u32; 16] = [
    0x000000, 0x808080, 0xc0c0c0, 0xffffff, 0x000080, 0x008000, 0x008080, 0x800000, 0x800080, 0x808000, 0x0000ff,
    0x00ff00, 0x00ffff, 0xff0000, 0xff00ff, 0xffff00,
];

/// More than this many lives would be drawn far outside any view.
const MOST_LIFE_IMAGES: u32 = 4096;

fn menu_colour(index: usize) -> u32 {
    MENU_COLOURS.get(index).copied().unwrap_or(0)
}

/// The colours of an empty and of a full bar. The first two choices fade from green to red, and from white to black.
fn bar_colours(choice: usize) -> [u32; 2] {
    match choice {
        0 => [0x0000ff, 0x008000],
        1 => [0x000000, 0xffffff],
        _ => [menu_colour(choice - 2); 2],
    }
}

/// The corners of a shape.
fn corners(vm: &mut Context, [x1, y1, x2, y2]: [f64; 4]) -> Result<[f64; 4]> {
    Ok([at_x(vm, x1)?, at_y(vm, y1)?, at_x(vm, x2)?, at_y(vm, y2)?])
}

/// Call `draw_sprite` once for each of `lives`.
#[builtin]
fn action_draw_life_images(vm: &mut Context, x: f64, y: f64, MaybeSprite(sprite): MaybeSprite) -> Result<()> {
    let (x, y, lives) = (at_x(vm, x)? as f32, at_y(vm, y)? as f32, own(vm, "lives")? as u32);
    let (Some(sprite), graphics) = (sprite, vm.state.get_mut::<Graphics>()) else { return Ok(()) };
    let (width, colour) = (drawn(graphics.sprites.get(sprite))?.size().width as f32, graphics.pen.untinted());
    (0..lives.min(MOST_LIFE_IMAGES)).try_for_each(|life| {
        drawn(graphics.draw(Image::Sprite(sprite, 0.0), Placement::at(x + life as f32 * width, y), colour))
    })
}

fn set_cursor_sprite(vm: &mut Context, MaybeSprite(sprite): MaybeSprite) {
    World::of_mut(vm).cursor_sprite = sprite;
}

// The values of `cr_default` and `cr_none`.
const DEFAULT_CURSOR: i32 = 0;
const NO_CURSOR: i32 = -1;

forward! { |vm|
    action_draw_sprite(sprite, x: f64, y: f64, subimg) => draw_sprite(sprite, subimg, at_x(vm, x)?, at_y(vm, y)?);
    action_draw_background(back, x: f64, y: f64, tiled: bool) =>
        draw_sprite(back, 0, at_x(vm, x)?, at_y(vm, y)?) if !tiled,
        draw_sprite_tiled(back, 0, at_x(vm, x)?, at_y(vm, y)?) if tiled;
    action_draw_text | action_draw_variable(text, x: f64, y: f64) => draw_text(at_x(vm, x)?, at_y(vm, y)?, text);
    action_draw_text_transformed(text, x: f64, y: f64, xscale, yscale, angle) =>
        draw_text_transformed(at_x(vm, x)?, at_y(vm, y)?, text, xscale, yscale, angle);
    /// Use `draw_text`.
    action_draw_score(x, y, caption) => string_concat(caption, own(vm, "score")?) as text, action_draw_text(text, x, y);
    /// Use `draw_text`.
    action_draw_life(x, y, caption) => string_concat(caption, own(vm, "lives")?) as text, action_draw_text(text, x, y);
    action_draw_health(x1: f64, y1: f64, x2: f64, y2: f64, back: usize, bar: usize)
        where ([x1, y1, x2, y2], [empty, full]) = (corners(vm, [x1, y1, x2, y2])?, bar_colours(bar)) =>
        draw_healthbar(x1, y1, x2, y2, own(vm, "health")?, menu_colour(back.saturating_sub(1)), empty, full, 0, back > 0, true);

    action_draw_rectangle(x1: f64, y1: f64, x2: f64, y2: f64, outline)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? => draw_rectangle(x1, y1, x2, y2, outline);
    action_draw_gradient_hor(x1: f64, y1: f64, x2: f64, y2: f64, left, right)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? =>
        draw_rectangle_colour(x1, y1, x2, y2, left, right, right, left, false);
    action_draw_gradient_vert(x1: f64, y1: f64, x2: f64, y2: f64, top, bottom)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? =>
        draw_rectangle_colour(x1, y1, x2, y2, top, top, bottom, bottom, false);
    action_draw_ellipse(x1: f64, y1: f64, x2: f64, y2: f64, outline)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? => draw_ellipse(x1, y1, x2, y2, outline);
    action_draw_ellipse_gradient(x1: f64, y1: f64, x2: f64, y2: f64, middle, edge)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? => draw_ellipse_colour(x1, y1, x2, y2, middle, edge, false);
    action_draw_line(x1: f64, y1: f64, x2: f64, y2: f64)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? => draw_line(x1, y1, x2, y2);
    action_draw_arrow(x1: f64, y1: f64, x2: f64, y2: f64, size)
        where [x1, y1, x2, y2] = corners(vm, [x1, y1, x2, y2])? => draw_arrow(x1, y1, x2, y2, size);

    action_colour | action_color | action_fill_colour | action_fill_color | action_line_colour | action_line_color(colour) =>
        draw_set_colour(colour);
    /// Its typeface is always the built-in one. Use `draw_set_font`, `draw_set_colour` and `draw_set_halign`.
    action_draw_font_old(typeface, size, colour, bold, italic, alignment) =>
        draw_set_font(-1), draw_set_colour(colour), draw_set_halign(alignment);
    action_font(font, alignment) => draw_set_font(font), draw_set_halign(alignment);
    action_effect(kind, x: f64, y: f64, size, colour, above: bool) =>
        effect_create_above(kind, at_x(vm, x)?, at_y(vm, y)?, size, colour) if above,
        effect_create_below(kind, at_x(vm, x)?, at_y(vm, y)?, size, colour) if !above;
    action_snapshot(path) => screen_save(path);
    /// Use `window_set_fullscreen`.
    action_fullscreen(choice: i32) =>
        window_get_fullscreen() as was, window_set_fullscreen(if choice == 0 { !was.to_bool()? } else { choice == 2 });
    /// Set `cursor_sprite`, and use `window_set_cursor`.
    action_set_cursor(sprite: MaybeSprite, show_cursor: bool) where () = set_cursor_sprite(vm, sprite) =>
        window_set_cursor(if show_cursor { DEFAULT_CURSOR } else { NO_CURSOR });
}

//! Games that draw off screen, to pixels that the host reads, and the input that goes with a picture.

use std::thread;

use gimlet::{Builder, Engine, ErrorKind, Game, Renderer, Result, Viewport};

use crate::{fails, with_builders};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Blue, 32 x 16, with one instance at 0, 0.
pub const ROOM: (&str, &str) = (
    "rooms/rm_a.toml",
    "size = [32, 16]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]\n[[layer]]\nname = \"Sky\"\ncolor = \"#0000ff\"",
);
/// Draws a red square of 4 at the instance.
pub const SQUARE: &str = "#event draw\ndraw_set_colour(c_red);\ndraw_rectangle(x, y, x + 3, y + 3, false);\n";

fn game_of(builder: Builder, object: &str) -> Result<Game> {
    builder.renderer(Renderer::offscreen()?).load_game_from_memory([ROOM, ("objects/obj_a.gml", object)])
}

#[test]
fn pixels_are_the_last_frame_with_its_gui() -> Result<()> {
    with_builders(|builder| {
        let gui = "#event draw_gui\ndraw_set_colour(c_lime);\ndraw_rectangle(30, 14, 32, 16, false);";
        let mut game = game_of(builder, &format!("#event step\nx += 2;\n{SQUARE}{gui}"))?;
        (0..5).try_for_each(|_| game.step().map(drop))?;
        let pixels = game.pixels()?;
        assert_eq!((pixels.width(), pixels.height()), (32, 16));
        assert_eq!(game.resolution()?, (32, 16));
        assert_eq!([(9, 0), (10, 0), (31, 15)].map(|(x, y)| pixels.get(x, y)), [BLUE, RED, GREEN].map(Some));
        assert_eq!([pixels.get(32, 0), pixels.get(0, 16)], [None; 2]);
        assert_eq!(pixels.as_bytes()[9 * 4..11 * 4], *[BLUE, RED].as_flattened());
        assert_eq!(game.pixels()?, pixels);
        assert_eq!(pixels.into_bytes().len(), 32 * 16 * 4);
        Ok(())
    })
}

#[test]
fn frames_that_are_never_read_still_draw_on_surfaces() -> Result<()> {
    let trail = "#event create\ntrail = surface_create(32, 16);\n#event draw\n\
        surface_set_target(trail);\ndraw_point_colour(x++, 0, c_red);\nsurface_reset_target();\ndraw_surface(trail, 0, 0);";
    let mut game = game_of(Engine::builder(), trail)?;
    (0..10).try_for_each(|_| game.step().map(drop))?;
    let pixels = game.pixels()?;
    assert_eq!((0..32).filter(|&x| pixels.get(x, 0) == Some(RED)).count(), 10);
    assert_eq!(game.engine().eval::<u32>("surface_getpixel(obj_a.trail, 3, 0)")?, 0xff);
    Ok(())
}

#[test]
fn games_draw_side_by_side_on_any_threads() {
    let play = |speed: u32| -> Result<()> {
        let moving = |speed| game_of(Engine::builder(), &format!("#event step\nx += {speed};\n{SQUARE}"));
        let mut games = [(speed, moving(speed)?), (speed + 1, moving(speed + 1)?)];
        for frame in 1..=4 {
            for (speed, game) in &mut games {
                game.step()?;
                let (pixels, left) = (game.pixels()?, frame * *speed);
                assert_eq!([pixels.get(left - 1, 0), pixels.get(left, 0)], [BLUE, RED].map(Some));
            }
        }
        Ok(())
    };
    let threads = [1, 3, 5].map(|speed| thread::spawn(move || play(speed)));
    threads.into_iter().for_each(|thread| thread.join().unwrap().unwrap());
}

#[test]
fn a_reloaded_shader_is_drawn_with() -> Result<()> {
    let object = format!("{SQUARE}#event draw_begin\nshader_set(sh_a);\n#event draw_end\nshader_reset();");
    let files = |colour: &str| {
        let shader = format!("void main() {{ gl_FragColor = vec4({colour}, 1.0); }}");
        [(ROOM.0, ROOM.1.to_owned()), ("objects/obj_a.gml", object.clone()), ("shaders/sh_a.fsh", shader)]
    };
    let mut game = Engine::builder().renderer(Renderer::offscreen()?).load_game_from_memory(files("1.0, 0.0, 0.0"))?;
    let corner = |game: &mut Game| game.step().and_then(|_| game.pixels()).map(|pixels| pixels.get(0, 0));
    assert_eq!(corner(&mut game)?, Some(RED));
    game.reload_from_memory(files("0.0, 1.0, 0.0"))?;
    assert_eq!(corner(&mut game)?, Some(GREEN));
    fails(game.reload_from_memory(files("nonsense")), ErrorKind::Compile, "sh_a.fsh");
    assert_eq!(corner(&mut game)?, Some(GREEN));
    Ok(())
}

#[test]
fn a_game_without_the_right_renderer_says_so() -> Result<()> {
    let viewport = Viewport { x: 0, y: 0, width: 32, height: 16 };
    let mut without = Engine::builder().load_game_from_memory([ROOM, ("objects/obj_a.gml", SQUARE)])?;
    without.step()?;
    fails(without.pixels(), ErrorKind::Usage, "`Renderer`");
    fails(without.draw(viewport), ErrorKind::Usage, "Renderer::opengl");
    fails(game_of(Engine::builder(), SQUARE)?.draw(viewport), ErrorKind::Usage, "Renderer::opengl");
    Ok(())
}

#[test]
fn the_mouse_is_mapped_through_the_scaling_and_the_bars() -> Result<()> {
    // In the second game the picture has bars within the game's own window too, which is 32 x 32.
    for (object, point) in [("", (100.0, 12.0)), ("#event create\nwindow_set_size(32, 32);", (100.0, 22.0))] {
        let mut game = game_of(Engine::builder(), object)?;
        game.step()?;
        game.move_mouse_in(Viewport { x: 7, y: 9, width: 200, height: 64 }, point.0, point.1)?;
        game.move_mouse_in(Viewport { x: 0, y: 0, width: 0, height: 0 }, 1.0, 1.0)?;
        game.step()?;
        assert_eq!(game.engine().eval::<Vec<f64>>("[mouse_x, mouse_y]")?, [16.0, 3.0]);
    }
    Ok(())
}

#[test]
fn losing_the_focus_releases_the_keys() -> Result<()> {
    let mut game = game_of(Engine::builder(), "#event step\nx += keyboard_check(vk_right);")?;
    game.press("right")?;
    game.step()?;
    game.set_focus(false)?;
    (0..3).try_for_each(|_| game.step().map(drop))?;
    assert_eq!(game.engine().eval::<Vec<f64>>("[obj_a.x, window_has_focus()]")?, [1.0, 0.0]);
    Ok(())
}

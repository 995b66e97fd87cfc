//! Games that draw in the host's GL context, which here is one from EGL with a framebuffer object to draw to.

// Each test makes its context current on its own thread before any GL call, and keeps it until the thread ends.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::ffi::c_void;
use std::rc::Rc;
use std::sync::LazyLock;
use std::{ptr, thread};

use gimlet::{Engine, ErrorKind, Game, Renderer, Result, Viewport};
use glow::{HasContext, PixelPackData};
use khronos_egl as egl;

use crate::fails;
use crate::pictures::{BLACK, BLUE, GREEN, RED, ROOM, SQUARE};

const SIDE: i32 = 100;
const HOST_COLOUR: [u8; 4] = [255, 0, 255, 0];
/// The room at twice its size, with bars of 4 above and below.
const VIEWPORT: Viewport = Viewport { x: 10, y: 20, width: 64, height: 40 };

/// Uses what a careless host could upset: uploads, reads, depth, culling and a frozen vertex buffer.
const BUSY_OBJECT: &str = "#event create
vertex_format_begin(); vertex_format_add_position(); vertex_format_add_colour(); vertex_format_add_texcoord();
var format = vertex_format_end();
mesh = vertex_create_buffer();
vertex_begin(mesh, format);
var corners = [[20, 4], [30, 4], [30, 14]];
for (var i = 0; i < 3; i++) {
    vertex_position(mesh, corners[i][0], corners[i][1]); vertex_colour(mesh, c_lime, 1); vertex_texcoord(mesh, 0, 0);
}
vertex_end(mesh);
vertex_freeze(mesh);
#event draw
draw_text(x++, 0, chr(65 + x));
gpu_set_ztestenable(true);
gpu_set_cullmode(cull_counterclockwise);
vertex_submit(mesh, pr_trianglelist, -1);
gpu_set_cullmode(cull_noculling);
gpu_set_ztestenable(false);
draw_set_alpha(0.5);
draw_rectangle_colour(0, 12, 8, 16, c_red, c_red, c_red, c_red, false);
draw_set_alpha(1);
read = surface_getpixel(application_surface, 29, 5);";

static EGL: LazyLock<egl::DynamicInstance<egl::EGL1_5>> =
    LazyLock::new(|| unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }.unwrap());

fn address(name: &str) -> *const c_void {
    EGL.get_proc_address(name).map_or(ptr::null(), |function| function as _)
}

struct Host {
    gl: Rc<glow::Context>,
    framebuffer: glow::Framebuffer,
}

impl Host {
    fn new(api: egl::Enum, bit: egl::Int, minor: egl::Int) -> Self {
        const SURFACELESS: egl::Enum = 0x31DD;
        unsafe {
            let display = EGL.get_platform_display(SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]).unwrap();
            EGL.initialize(display).and_then(|_| EGL.bind_api(api)).unwrap();
            let config =
                EGL.choose_first_config(display, &[egl::RENDERABLE_TYPE, bit, egl::SURFACE_TYPE, 0, egl::NONE]);
            let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, minor, egl::NONE];
            let context = EGL.create_context(display, config.unwrap().unwrap(), None, &version).unwrap();
            EGL.make_current(display, None, None, Some(context)).unwrap();

            let gl = glow::Context::from_loader_function(address);
            let (framebuffer, colour) = (gl.create_framebuffer().unwrap(), gl.create_renderbuffer().ok());
            gl.bind_renderbuffer(glow::RENDERBUFFER, colour);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, SIDE, SIDE);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::RENDERBUFFER, colour);
            gl.clear_color(1.0, 0.0, 1.0, 0.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            Self { gl: Rc::new(gl), framebuffer }
        }
    }

    fn game(&self, object: &str) -> Result<Game> {
        let renderer = unsafe { Renderer::opengl(address) }?;
        Engine::builder().renderer(renderer).load_game_from_memory([ROOM, ("objects/obj_a.gml", object)])
    }

    /// From the bottom left.
    fn pixel(&self, (x, y): (i32, i32)) -> [u8; 4] {
        let mut rgba = [0; 4];
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            self.gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            self.gl.pixel_store_i32(glow::PACK_SKIP_ROWS, 0);
            self.gl.read_pixels(x, y, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, PixelPackData::Slice(Some(&mut rgba)));
        }
        rgba
    }

    /// Sets the context as far from its defaults as a host might leave it.
    fn set_unusual_state(&self) {
        let gl = &self.gl;
        unsafe {
            for capability in [glow::SCISSOR_TEST, glow::RASTERIZER_DISCARD, glow::STENCIL_TEST, glow::CULL_FACE] {
                gl.enable(capability);
            }
            gl.viewport(1, 2, 3, 4);
            gl.scissor(5, 6, 1, 1);
            gl.color_mask(false, true, false, false);
            gl.depth_mask(false);
            gl.depth_func(glow::GREATER);
            gl.depth_range(1.0, 0.5);
            gl.front_face(glow::CW);
            gl.cull_face(glow::FRONT_AND_BACK);
            gl.blend_func_separate(glow::ZERO, glow::DST_COLOR, glow::SRC_COLOR, glow::ONE);
            gl.blend_equation_separate(glow::MIN, glow::MAX);
            gl.stencil_func_separate(glow::BACK, glow::NEVER, 0, 0x0f);
            gl.stencil_op_separate(glow::FRONT, glow::INCR, glow::DECR, glow::INVERT);
            gl.stencil_mask(3);
            gl.clear_stencil(7);
            gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 1);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 8);
            gl.pixel_store_i32(glow::PACK_SKIP_ROWS, 1);
            gl.bind_vertex_array(gl.create_vertex_array().ok());
            let targets =
                [glow::ARRAY_BUFFER, glow::ELEMENT_ARRAY_BUFFER, glow::PIXEL_PACK_BUFFER, glow::PIXEL_UNPACK_BUFFER];
            targets.into_iter().for_each(|target| gl.bind_buffer(target, gl.create_buffer().ok()));
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, gl.create_framebuffer().ok());
            for unit in [0, 3] {
                gl.active_texture(glow::TEXTURE0 + unit);
                gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
                gl.bind_sampler(unit, gl.create_sampler().ok());
            }
            if !gl.version().is_embedded {
                gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE);
                gl.enable(glow::COLOR_LOGIC_OP);
            }
        }
    }

    /// Every parameter that GL will give as numbers, found by asking for all, so that no list here can miss one.
    fn state(&self) -> Vec<(u32, [f32; 4])> {
        const TIMESTAMP: u32 = 0x8E28;
        let query = |name| unsafe {
            // Some are lists, such as of the compressed formats.
            let mut values = [0.0; 1024];
            self.gl.get_parameter_f32_slice(name, &mut values);
            (self.gl.get_error() == glow::NO_ERROR).then(|| (name, [values[0], values[1], values[2], values[3]]))
        };
        assert_eq!(unsafe { self.gl.get_error() }, glow::NO_ERROR);
        (0x0B00..0x0E00).chain(0x8000..0x9000).filter(|&name| name != TIMESTAMP).filter_map(query).collect()
    }

    #[track_caller]
    fn assert_state_is(&self, expected: &[(u32, [f32; 4])]) {
        let changed: Vec<_> = self.state().into_iter().filter(|parameter| !expected.contains(parameter)).collect();
        assert!(changed.is_empty(), "these have changed: {changed:x?}");
    }

    /// How many textures, buffers, framebuffers, renderbuffers, programs, samplers and vertex arrays exist.
    fn object_counts(&self) -> [usize; 7] {
        ["Texture", "Buffer", "Framebuffer", "Renderbuffer", "Program", "Sampler", "VertexArray"].map(|kind| {
            let exists: extern "system" fn(u32) -> u8 = unsafe { std::mem::transmute(address(&format!("glIs{kind}"))) };
            (1..1000).filter(|&name| exists(name) != 0).count()
        })
    }
}

/// Runs a test in OpenGL 3.3 and in OpenGL ES 3.
fn with_hosts(test: fn(&Host) -> Result<()>) -> Result<()> {
    let apis = [(egl::OPENGL_API, egl::OPENGL_BIT, 3), (egl::OPENGL_ES_API, egl::OPENGL_ES3_BIT, 0)];
    apis.into_iter()
        .try_for_each(|(api, bit, minor)| thread::spawn(move || test(&Host::new(api, bit, minor))).join().unwrap())
}

#[test]
fn a_frame_fills_its_viewport_and_nothing_else() -> Result<()> {
    with_hosts(|host| {
        let mut game = host.game(SQUARE)?;
        game.step()?;
        assert_eq!(host.pixel((40, 40)), HOST_COLOUR, "stepping shows nothing");
        game.draw(VIEWPORT)?;
        game.draw(Viewport { x: 0, y: 0, width: 0, height: 100 })?;
        assert_eq!([(9, 40), (74, 40), (40, 19), (40, 60)].map(|at| host.pixel(at)), [HOST_COLOUR; 4]);
        assert_eq!([(10, 20), (73, 23), (10, 56), (73, 59)].map(|at| host.pixel(at)), [BLACK; 4]);
        assert_eq!([(10, 55), (10, 24), (73, 55)].map(|at| host.pixel(at)), [RED, BLUE, BLUE]);

        // The same frame again, partly outside the framebuffer.
        game.draw(Viewport { x: -2, y: 80, width: 32, height: 16 })?;
        assert_eq!([(0, 95), (29, 80), (30, 80)].map(|at| host.pixel(at)), [RED, BLUE, HOST_COLOUR]);
        Ok(())
    })
}

#[test]
fn the_game_and_the_host_do_not_see_each_others_state() -> Result<()> {
    with_hosts(|host| {
        let mut reference = host.game(BUSY_OBJECT)?;
        (0..3).try_for_each(|_| reference.step().map(drop))?;
        let expected = reference.pixels()?;
        assert_eq!(expected.get(29, 5), Some(GREEN));

        host.set_unusual_state();
        let state = host.state();
        let mut game = host.game(BUSY_OBJECT)?;
        host.assert_state_is(&state);
        for _ in 0..3 {
            game.step()?;
            game.draw(VIEWPORT)?;
            host.assert_state_is(&state);
        }
        assert!(game.pixels()? == expected);
        assert_eq!(game.engine().eval::<u32>("obj_a.read")?, 0x00ff00);
        drop(game);
        host.assert_state_is(&state);
        assert_eq!(host.pixel((10 + 2 * 29, 55 - 2 * 5)), GREEN);
        Ok(())
    })
}

#[test]
fn a_host_function_may_use_the_context_in_a_draw_event() -> Result<()> {
    with_hosts(|host| {
        let mut game = host.game(&format!("{SQUARE}draw_getpixel(0, 0);\nhost_draws();\ndraw_point(9, 0);"))?;
        let gl = host.gl.clone();
        game.engine().register("host_draws", move || unsafe {
            gl.clear_color(0.0, 1.0, 0.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.color_mask(false, false, false, false);
        })?;
        game.step()?;
        let pixels = game.pixels()?;
        assert_eq!([0, 9, 20].map(|x| pixels.get(x, 0)), [RED, RED, BLUE].map(Some));
        assert_eq!(host.pixel((0, 0)), GREEN);
        Ok(())
    })
}

#[test]
fn a_dropped_game_leaves_no_gl_objects() -> Result<()> {
    with_hosts(|host| {
        let before = host.object_counts();
        let mut game = host.game(BUSY_OBJECT)?;
        game.step()?;
        game.draw(VIEWPORT)?;
        assert!(host.object_counts().into_iter().zip(before).all(|(now, before)| now > before));
        drop(game);
        assert_eq!(host.object_counts(), before);
        Ok(())
    })
}

#[test]
fn an_offscreen_game_leaves_the_hosts_context_current() -> Result<()> {
    with_hosts(|host| {
        let builder = Engine::builder().renderer(Renderer::offscreen()?);
        let mut game = builder.load_game_from_memory([ROOM, ("objects/obj_a.gml", SQUARE)])?;
        game.step()?;
        assert_eq!(game.pixels()?.get(0, 0), Some(RED));
        drop(game);
        assert_eq!(host.pixel((0, 0)), HOST_COLOUR);
        Ok(())
    })
}

#[test]
fn a_missing_context_is_an_error() {
    fails(unsafe { Renderer::opengl(|_| ptr::null()) }, ErrorKind::Graphics, "no OpenGL context");
    let on_a_new_thread = thread::spawn(|| unsafe { Renderer::opengl(address) }.map(drop)).join().unwrap();
    fails(on_a_new_thread, ErrorKind::Graphics, "no OpenGL context");
}

//! Starts SDL and makes an OpenGL context, on screen or off.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use gimlet_gl::GlRenderer;
use gimlet_graphics::Renderer;
use gimlet_graphics::device::Deferred;
use sdl2::VideoSubsystem;
use sdl2::hint::{self, Hint};
use sdl2::video::{GLContext, GLProfile, Window, WindowBuilder};

const VIDEO_DRIVER: &str = "SDL_VIDEODRIVER";

/// The versions that the renderer can use, best first.
const GL_VERSIONS: [(GLProfile, u8, u8); 2] = [(GLProfile::Core, 3, 3), (GLProfile::GLES, 3, 0)];

thread_local! {
    /// The one context that may exist at a time.
    static CONTEXT: RefCell<Weak<GLContext>> = const { RefCell::new(Weak::new()) };
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[error("drawing needs OpenGL 3.3 or OpenGL ES 3, and neither could be started: {0}")]
    NoOpenGl(String),
    #[error("SDL could not start: {0}")]
    Sdl(String),
}

pub(crate) fn start_sdl() -> Result<sdl2::Sdl, OpenError> {
    // SDL would turn Ctrl+C into an event, which a game that is stuck in a loop never gets to.
    hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
    // The click that brings the window to the front is a click in the game too.
    hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
    // Windows would otherwise blur the picture on a display that it scales.
    hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
    sdl2::init().map_err(OpenError::Sdl)
}

/// With no display SDL quietly picks a driver that shows nothing, which is only right if the user asked for it.
pub(crate) fn start_visible_video(sdl: &sdl2::Sdl) -> Result<VideoSubsystem, OpenError> {
    let is_unset = |variable| std::env::var_os(variable).is_none();
    if cfg!(target_os = "linux") && ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"].into_iter().all(is_unset) {
        // Only the console is left, and trying Wayland would print an error of its own.
        hint::set_with_priority(VIDEO_DRIVER, "KMSDRM", &Hint::Default);
    }
    let video = sdl.video().map_err(|_| OpenError::NoDisplay)?;
    let driver = video.current_video_driver();
    let is_invisible = matches!(driver, "offscreen" | "dummy" | "evdev");
    if is_invisible && hint::get(VIDEO_DRIVER).as_deref() != Some(driver) {
        Err(OpenError::NoDisplay)
    } else {
        Ok(video)
    }
}

/// Opens a window, and a renderer on its OpenGL context.
pub(crate) fn open(
    video: &VideoSubsystem,
    builder: &mut WindowBuilder,
) -> Result<(Window, Box<dyn Renderer>), OpenError> {
    builder.opengl();
    let mut problem = String::new();
    for (profile, major, minor) in GL_VERSIONS {
        video.gl_attr().set_context_profile(profile);
        video.gl_attr().set_context_version(major, minor);
        let window = builder.build().map_err(|error| error.to_string());
        match window.and_then(|window| renderer_for(&window).map(|renderer| (window, renderer))) {
            Ok(opened) => return Ok(opened),
            Err(error) => problem = error,
        }
    }
    Err(OpenError::NoOpenGl(problem))
}

/// A renderer with no visible window. It needs no display where the system can do without one.
pub fn offscreen_renderer() -> Result<Box<dyn Renderer>, OpenError> {
    let sdl = start_sdl()?;
    let open_with = |driver| {
        hint::set_with_priority(VIDEO_DRIVER, driver, &Hint::Override);
        let video = sdl.video().map_err(OpenError::Sdl)?;
        open(&video, video.window("Gimlet", 1, 1).hidden()).map(|(_, renderer)| renderer)
    };
    // The off-screen driver needs EGL. Without that, a hidden window of the usual kind does as well.
    let renderer = open_with("offscreen").or_else(|error| open_with("").map_err(|_| error))?;
    Ok(Box::new(Deferred::new(renderer)))
}

#[allow(unsafe_code)]
fn renderer_for(window: &Window) -> Result<Box<dyn Renderer>, String> {
    if CONTEXT.with_borrow(|context| context.strong_count() > 0) {
        return Err("another renderer is still open".into());
    }
    let context = Rc::new(window.gl_create_context()?);
    CONTEXT.set(Rc::downgrade(&context));
    // SAFETY: a new context is current. Any other is current only while this renderer is not in use, and the renderer keeps it and its window alive.
    let renderer = unsafe { GlRenderer::new(|name| window.subsystem().gl_get_proc_address(name).cast()) }?;
    Ok(Box::new(renderer.keeping((context, window.clone()))))
}

/// Lends `work` a renderer on a second context of the window, which it must drop. The game's context keeps all its state.
#[allow(unsafe_code)]
pub(crate) fn with_spare_renderer<R>(window: &Window, work: impl FnOnce(Box<dyn Renderer>) -> R) -> Result<R, String> {
    let games = CONTEXT.with_borrow(Weak::upgrade).ok_or("the game's renderer is closed")?;
    let outcome = window.gl_create_context().and_then(|_spare| {
        // SAFETY: a new context is current, and stays so until `work` has finished with the renderer.
        let renderer = unsafe { GlRenderer::new(|name| window.subsystem().gl_get_proc_address(name).cast()) }?;
        Ok(work(Box::new(renderer)))
    });
    window.gl_make_current(&games)?;
    outcome
}

//! A context with no window or display, through EGL.
//!
//! A thread has only one current context, and the calling thread's may be the host's, from any window system. So this
//! context is only ever made current on a helper thread, which the caller waits for.

use std::ffi::c_void;
use std::sync::OnceLock;
use std::{panic, ptr, thread};

use gimlet_graphics::Renderer;
use gimlet_graphics::device::RenderContext;
use khronos_egl as egl;

use crate::GlRenderer;

type Egl = egl::DynamicInstance<egl::EGL1_5>;

/// From the extension `EGL_MESA_platform_surfaceless`.
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
/// Drivers compile shaders on the calling thread, and expect a stack as large as a main thread's.
const STACK_BYTES: usize = 8 << 20;

/// The versions that the renderer can use, best first: each API, its bit in a configuration, and its context's attributes.
const VERSIONS: [(egl::Enum, egl::Int, &[egl::Int]); 2] = [
    (egl::OPENGL_API, egl::OPENGL_BIT, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::CONTEXT_MINOR_VERSION, 3, egl::NONE]),
    (egl::OPENGL_ES_API, egl::OPENGL_ES3_BIT, &[egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE]),
];

/// Any number can exist at once, on any threads.
pub struct OffscreenContext {
    renderer: GlRenderer,
    context: EglContext,
    /// Why a batch of calls was lost, after which no picture would be right.
    failure: Option<String>,
}

// SAFETY: an EGL context may move between threads while it is current on none, and the renderer keeps no owner.
unsafe impl Send for OffscreenContext {}

impl OffscreenContext {
    pub fn new() -> Result<Self, String> {
        on_helper_thread(|| {
            let context = EglContext::new()?;
            let address = |name: &str| {
                context.egl.get_proc_address(name).map_or(ptr::null(), |function| function as *const c_void)
            };
            // SAFETY: the context is current now, `with_renderer` makes it so for each use, and nothing else has it.
            let renderer = context.while_current(|| unsafe { GlRenderer::new(address) })??;
            Ok(Self { renderer, context, failure: None })
        })
    }

    fn run<R>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R) -> Result<R, String> {
        self.context.while_current(|| work(&mut self.renderer))
    }
}

impl RenderContext for OffscreenContext {
    fn with_renderer<R: Send>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R + Send) -> Result<R, String> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        on_helper_thread(|| self.run(work)).inspect_err(|failure| self.failure = Some(failure.clone()))
    }
}

struct EglContext {
    egl: &'static Egl,
    /// The whole process shares it, so it is never terminated.
    display: egl::Display,
    handle: egl::Context,
}

impl EglContext {
    fn new() -> Result<Self, String> {
        let egl = library()?;
        // SAFETY: both platforms take the default display.
        let displays = unsafe {
            let surfaceless = egl.get_platform_display(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]);
            [surfaceless.ok(), egl.get_display(egl::DEFAULT_DISPLAY)]
        };
        let display = displays.into_iter().flatten().find(|&display| egl.initialize(display).is_ok());
        let display = display.ok_or("EGL found no graphics driver")?;
        let create = |(api, bit, attributes): (egl::Enum, egl::Int, &[egl::Int])| {
            egl.bind_api(api).ok()?;
            let wanted = [egl::RENDERABLE_TYPE, bit, egl::SURFACE_TYPE, 0, egl::NONE];
            egl.create_context(display, egl.choose_first_config(display, &wanted).ok()??, None, attributes).ok()
        };
        let handle = VERSIONS.into_iter().find_map(create).ok_or("EGL has neither OpenGL 3.3 nor OpenGL ES 3")?;
        Ok(Self { egl, display, handle })
    }

    fn while_current<R>(&self, work: impl FnOnce() -> R) -> Result<R, String> {
        let make_current = |context| {
            let outcome = self.egl.make_current(self.display, None, None, context);
            outcome.map_err(|error| format!("EGL could not switch contexts: {error}"))
        };
        make_current(Some(self.handle))?;
        let result = work();
        make_current(None)?;
        // This only frees what EGL keeps for the thread, which is about to end.
        _ = self.egl.release_thread();
        Ok(result)
    }
}

impl Drop for EglContext {
    fn drop(&mut self) {
        _ = self.egl.destroy_context(self.display, self.handle);
    }
}

/// It stays loaded, since drivers do not all survive being unloaded.
fn library() -> Result<&'static Egl, String> {
    static LIBRARY: OnceLock<Result<Egl, String>> = OnceLock::new();
    // SAFETY: the system's `libEGL` is an implementation of EGL.
    let load = || unsafe { Egl::load_required() }.map_err(|error| format!("EGL 1.5 could not be loaded: {error}"));
    LIBRARY.get_or_init(load).as_ref().map_err(String::clone)
}

fn on_helper_thread<R: Send>(work: impl FnOnce() -> Result<R, String> + Send) -> Result<R, String> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("gimlet-offscreen".into()).stack_size(STACK_BYTES);
        let helper = builder.spawn_scoped(scope, work).map_err(|error| format!("a thread could not start: {error}"))?;
        helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

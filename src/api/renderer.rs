//! What a game draws with.

use std::fmt;

/// Gives a game a picture, through [`Builder::renderer`](crate::Builder::renderer).
///
/// | Made by | Feature | The host then calls |
/// |---|---|---|
/// | `Renderer::opengl` | `opengl` | [`Game::draw`](crate::Game::draw) or [`Game::pixels`](crate::Game::pixels) |
/// | `Renderer::offscreen` | `offscreen` | [`Game::pixels`](crate::Game::pixels) |
///
/// Drawing is queued until its result is needed, so frames that the host never shows or reads cost little.
pub struct Renderer {
    pub(super) backend: Box<dyn gimlet_graphics::Renderer>,
    pub(super) uses_host_context: bool,
}

#[cfg(feature = "opengl")]
impl Renderer {
    /// Draws with the host's current context, which is OpenGL 3.3 or OpenGL ES 3.0, or later. `get_proc_address` is the
    /// window library's function for finding GL's.
    ///
    /// The host may use the context freely between calls, and in its own built-ins. Gimlet restores the bindings,
    /// capabilities and settings that it changes, with three exceptions: it may clear the error flags, it may change the
    /// constant values of vertex attributes, and settings made for a single draw buffer or viewport take the values of
    /// the first. It expects the default `glClipControl`, and no transform feedback or conditional rendering in progress.
    ///
    /// Dropping the game deletes its GL objects.
    ///
    /// # Safety
    ///
    /// `get_proc_address` must give the address of the named function, or null. The same context must be current on this
    /// thread whenever the renderer, its game or a value from that game is used, and when the renderer or the game is
    /// dropped. The host must not change or delete GL objects that it did not make.
    #[allow(unsafe_code)]
    pub unsafe fn opengl(get_proc_address: impl FnMut(&str) -> *const std::ffi::c_void) -> super::Result<Self> {
        // SAFETY: the caller makes the same promises.
        Self::new(unsafe { gimlet_gl::HostContext::new(get_proc_address) }, true)
    }

    /// Draws in a context of its own, with no window or display. Any number can exist at once, on any threads, and none
    /// changes which context is current on the host's.
    ///
    /// It loads the system's `libEGL`, as Linux has it. Elsewhere, give [`opengl`](Self::opengl) a hidden window's context.
    #[cfg(feature = "offscreen")]
    pub fn offscreen() -> super::Result<Self> {
        Self::new(gimlet_gl::OffscreenContext::new(), false)
    }

    fn new(
        context: Result<impl gimlet_graphics::device::RenderContext + 'static, String>,
        uses_host_context: bool,
    ) -> super::Result<Self> {
        let context = context.map_err(|reason| super::Error::of_kind(super::ErrorKind::Graphics, reason))?;
        Ok(Self { backend: Box::new(gimlet_graphics::device::Deferred::new(context)), uses_host_context })
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("uses_host_context", &self.uses_host_context).finish_non_exhaustive()
    }
}

//! Rendering in a context that belongs to a host program.

mod state;

use std::ffi::c_void;

use gimlet_graphics::Renderer;
use gimlet_graphics::device::RenderContext;

use self::state::GlState;
use crate::{GlRenderer, load_functions};

/// Saves the host's GL state before each use of the renderer, and restores it afterwards.
///
/// [`Renderer::present`] draws to whichever framebuffer the host has bound for drawing.
pub struct HostContext(GlRenderer);

impl HostContext {
    /// Uses the current context, whose functions `get_proc_address` finds.
    ///
    /// # Safety
    ///
    /// `get_proc_address` must give the address of the named GL function, or null. The context must be current on this
    /// thread now, whenever this is used, and when it is dropped.
    pub unsafe fn new(get_proc_address: impl FnMut(&str) -> *const c_void) -> Result<Self, String> {
        // SAFETY: the caller promises both the addresses and a current context.
        let gl = unsafe { load_functions(get_proc_address) }?;
        let saved = GlState::save_and_reset(&gl);
        let renderer = GlRenderer::with_functions(gl.clone());
        saved.restore(&gl);
        renderer.map(Self)
    }
}

impl RenderContext for HostContext {
    fn with_renderer<R: Send>(&mut self, work: impl FnOnce(&mut dyn Renderer) -> R + Send) -> Result<R, String> {
        let renderer = &mut self.0;
        let saved = GlState::save_and_reset(&renderer.gl);
        renderer.output = saved.draw_framebuffer();
        renderer.pipeline.invalidate();
        renderer.buffers.bind(&renderer.gl);
        let result = work(renderer);
        saved.restore(&renderer.gl);
        Ok(result)
    }
}

impl Drop for HostContext {
    fn drop(&mut self) {
        self.0.delete_objects();
    }
}

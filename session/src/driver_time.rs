//! Keeping the graphics driver's time out of the time limit.

use std::sync::Arc;

use gimlet_graphics::device::{Clear, DrawState, Mesh, RenderTarget, ShaderError, TextureFormat};
use gimlet_graphics::{Area, Renderer, ShaderId, Size, TextureId, VertexBufferId};
use gimlet_vm::CoarseClock;

/// Makes each call to a renderer count as a wait. Any call may block: to compile a shader, or to finish drawing that
/// earlier frames asked for. That is no sign of an endless loop in the event that happens to be running.
pub(crate) struct UntimedRenderer {
    pub renderer: Box<dyn Renderer>,
    pub clock: Arc<CoarseClock>,
}

macro_rules! forward {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&mut self, $($parameter: $type),*) $(-> $result)? {
            self.clock.while_waiting(|| self.renderer.$name($($parameter),*))
        }
    )*};
}

impl Renderer for UntimedRenderer {
    forward! {
        fn create_texture(id: TextureId, size: Size, format: TextureFormat) -> Result<(), String>;
        fn delete_texture(id: TextureId);
        fn write_texture(id: TextureId, area: Area, pixels: &[u8]);
        fn read_texture(id: TextureId, area: Area, pixels: &mut [u8]) -> Result<(), String>;
        fn copy_texture(from: TextureId, from_area: Area, to: TextureId, to_area: Area);
        fn create_shader(id: ShaderId, vertex: Option<&str>, fragment: &str) -> Result<(), Vec<ShaderError>>;
        fn set_uniform(id: ShaderId, name: &str, values: &[f64]);
        fn clear(target: &RenderTarget, clear: Clear);
        fn draw(state: &DrawState, texture: TextureId, mesh: &Mesh<'_>);
        fn forget_vertices(id: VertexBufferId);
        fn present(id: TextureId, viewport: Area, area: Area);
    }
}

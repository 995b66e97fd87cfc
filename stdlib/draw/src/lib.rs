//! The built-ins that draw, and those for what is drawn with: sprites, fonts, tile sets, surfaces and shaders.
//!
//! They are thin: each converts its arguments and calls the [`Graphics`] in the VM's state.

mod arguments;
mod assets;
mod drawing;
mod gpu;

pub use arguments::Sixteen;
pub use assets::nine_slice::apply_nine_slice_structs;
pub use assets::textures::Texture;
use gimlet_graphics::Graphics;
use gimlet_project::Project;
use gimlet_vm::{Library, Vm};

gimlet_vm::needs!(game);

/// Adds this crate's built-ins to a library.
pub fn declare(library: &mut Library) {
    library.add_crate(module_path!());
}

/// Gives the VM the state that these built-ins use.
pub fn install(vm: &mut Vm, game: &Project, graphics: Graphics) {
    // Bounding boxes rely on its sprites.
    vm.state.insert_lender(graphics);
    vm.heap.add_gauge(|state| state.get::<Graphics>().footprint());
    vm.state.insert(assets::nine_slice::NineSliceStructs::default());
    vm.state.insert(assets::texture_groups::TextureGroups::of(game));
    vm.state.insert(drawing::gifs::Gifs::default());
    vm.heap.add_gauge(|state| state.get::<drawing::gifs::Gifs>().footprint());
    vm.state.insert(drawing::highscores::Highscores::default());
    vm.state.insert(gpu::saved::SavedStates::default());
    vm.state.insert(gpu::matrices::MatrixStack::default());
}

/// Reports what went wrong in this frame's drawing without stopping it, such as a picture that cannot be read.
pub fn end_frame(vm: &mut Vm) -> gimlet_vm::Result<()> {
    let canvas = &mut vm.state.get_mut::<Graphics>().canvas;
    canvas.renew_copies();
    canvas.take_warnings().iter().for_each(|warning| vm.report(warning));
    Ok(())
}

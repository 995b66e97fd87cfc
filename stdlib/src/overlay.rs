//! The debug overlay: what a frame costs, drawn over the game.

use gimlet_graphics::{Colour, Graphics, Paragraph, Placement, Rect, TextStyle, Wrap};
use gimlet_system::Clock;
use gimlet_vm::{Result, Value, Vm, builtin};
use gimlet_world::objects::Family;
use gimlet_world::{World, drawn};

gimlet_vm::topic!("Debugging");
gimlet_vm::needs!(game);

const MARGIN: f32 = 3.0;

#[derive(Default)]
struct Overlay {
    is_open: bool,
}

pub fn install(vm: &mut Vm) {
    vm.state.insert(Overlay::default());
}

/// Shows or hides the frame time, the number of instances, the draw calls and the memory in use.
#[builtin]
fn show_debug_overlay(overlay: &mut Overlay, enable: bool, _layout: &[Value]) {
    overlay.is_open = enable;
}

/// Whether the debug overlay is shown.
#[builtin]
fn is_debug_overlay_open(overlay: &Overlay) -> bool {
    overlay.is_open
}

/// Draws the overlay on the GUI, with the figures of the frame before.
pub fn draw(vm: &mut Vm) -> Result<()> {
    let (overlay, world, clock, graphics) = vm.state.many::<(Overlay, World, Clock, Graphics)>();
    if !overlay.is_open {
        return Ok(());
    }
    let text = format!(
        "{:.2} ms a frame\n{} instances\n{} draw calls\n{:.1} MiB",
        1000.0 / clock.unlimited_fps(),
        world.instances.count(Family::All),
        graphics.screen.stats.draw_calls,
        vm.heap.collector.bytes_in_use() as f64 / f64::from(1 << 20),
    );
    let (style, wrap) = (TextStyle::default(), Wrap::default());
    let paragraph = Paragraph::new(drawn(graphics.fonts.get(style.font))?, &text, wrap);
    let panel = Rect::sized(0.0, 0.0, paragraph.width() + 2.0 * MARGIN, paragraph.height() + 2.0 * MARGIN);
    if let Some(mut shapes) = graphics.shapes() {
        shapes.fill(panel, Colour::BLACK.with_alpha(0.75).into());
    }
    let at = Placement { x: MARGIN, y: MARGIN, xscale: 1.0, yscale: 1.0, angle: 0.0 };
    drawn(graphics.draw_text(&text, style, wrap, at, Colour::WHITE.into()))
}

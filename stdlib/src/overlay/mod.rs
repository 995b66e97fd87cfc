//! The debug overlay, drawn over the game: what a frame costs, the log, the game's own views and the inspector.

mod controls;
mod inspector;
mod reference;
mod resources;
mod views;
mod widgets;

use gimlet_graphics::{Colour, Graphics, Paragraph, Placement, Rect, TextStyle, Wrap};
use gimlet_stdlib_data::RecentMessages;
use gimlet_system::Clock;
use gimlet_vm::{Result, Value, Vm, builtin};
use gimlet_world::objects::Family;
use gimlet_world::{World, drawn};

use self::inspector::Inspector;
use self::views::Views;
use self::widgets::{Interaction, Ui, WindowKey};

gimlet_vm::topic!("Debugging");
gimlet_vm::needs!(game);

const MARGIN: f32 = 3.0;
const LINES_OF_LOG: usize = 12;

#[derive(Default)]
struct Overlay {
    is_open: bool,
    shows_figures: bool,
    shows_log: bool,
    views: Views,
    inspector: Option<Inspector>,
    interaction: Interaction,
}

pub fn install(vm: &mut Vm) {
    vm.state.insert(Overlay::default());
}

/// Shows or hides the frame time, the number of instances, the draw calls and the memory in use.
#[builtin]
fn show_debug_overlay(overlay: &mut Overlay, enable: bool, _layout: &[Value]) {
    (overlay.is_open, overlay.shows_figures) = (enable, enable);
}

/// Opens the debug overlay with the last lines that the game has printed, or closes it.
#[builtin]
fn show_debug_log(overlay: &mut Overlay, enable: bool) {
    (overlay.is_open, overlay.shows_log, overlay.shows_figures) = (enable, enable, false);
}

/// Whether the mouse is over a window of the debug overlay.
#[builtin]
fn is_mouse_over_debug_overlay(overlay: &Overlay) -> bool {
    overlay.interaction.is_mouse_over
}

/// Whether a text field of the debug overlay is being typed in.
#[builtin]
fn is_keyboard_used_debug_overlay(overlay: &Overlay) -> bool {
    overlay.interaction.is_typing()
}

/// Which gamepads work the debug overlay: -1, for none.
#[builtin]
fn dbg_get_gamepad_input() -> i32 {
    -1
}

/// Opens or closes the inspector, in which a click on an instance shows its variables.
pub fn toggle_inspector(vm: &mut Vm) {
    let inspector = &mut vm.state.get_mut::<Overlay>().inspector;
    *inspector = inspector.is_none().then(Inspector::default);
}

/// Whether the debug overlay is shown.
#[builtin]
fn is_debug_overlay_open(overlay: &Overlay) -> bool {
    overlay.is_open
}

/// Draws the overlay on the GUI, and acts on what the mouse and the keyboard do to it.
pub fn draw(vm: &mut Vm) -> Result<()> {
    let overlay = vm.state.get::<Overlay>();
    if !overlay.is_open && overlay.inspector.is_none() && overlay.interaction.is_idle() {
        return Ok(());
    }
    let (is_open, shows_log) = (overlay.is_open, overlay.shows_log);
    draw_figures(vm)?;
    Ui::run(vm, |ui| {
        if is_open && shows_log {
            let lines = ui.vm.state.get::<RecentMessages>().last(LINES_OF_LOG);
            let area = Rect::sized(0.0, ui.size[1] * 0.6, ui.size[0], ui.size[1] * 0.4);
            ui.window(WindowKey::Log, "Log", area, true, |ui| lines.iter().try_for_each(|line| ui.text(line, 0.0)))?;
        }
        if is_open {
            views::draw(ui)?;
        }
        inspector::draw(ui)
    })
}

/// They are those of the frame before.
fn draw_figures(vm: &mut Vm) -> Result<()> {
    let (overlay, world, clock, graphics) = vm.state.many::<(Overlay, World, Clock, Graphics)>();
    if !overlay.is_open || !overlay.shows_figures {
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

//! The log and the custom views of GameMaker's debug overlay, which Gimlet does not have. A game that uses them runs as
//! if they were never opened.

use gimlet_vm::{Context, Error, Value, builtin};

gimlet_vm::topic!("Debugging");

/// Would open or close the log.
#[builtin(absent)]
fn show_debug_log(vm: &mut Context, enable: bool, _settings: &[Value]) {
    if enable {
        dbg_view(vm, &[]);
    }
}

/// Whether the overlay is in use, or has a view or a control, which is never so.
#[builtin(
    absent,
    alias = "is_mouse_over_debug_overlay",
    alias = "dbg_control_exists",
    alias = "dbg_section_exists",
    alias = "dbg_view_exists"
)]
fn is_keyboard_used_debug_overlay(_arguments: &[Value]) -> bool {
    false
}

/// Would add to the overlay, or change it.
#[builtin(
    absent,
    alias = "dbg_add_font_glyphs",
    alias = "dbg_button",
    alias = "dbg_checkbox",
    alias = "dbg_color",
    alias = "dbg_colour",
    alias = "dbg_control_delete",
    alias = "dbg_drop_down",
    alias = "dbg_same_line",
    alias = "dbg_section",
    alias = "dbg_section_delete",
    alias = "dbg_set_section",
    alias = "dbg_set_view",
    alias = "dbg_slider",
    alias = "dbg_slider_int",
    alias = "dbg_sprite",
    alias = "dbg_sprite_button",
    alias = "dbg_text",
    alias = "dbg_text_input",
    alias = "dbg_text_separator",
    alias = "dbg_view_delete",
    alias = "dbg_watch",
    alias = "ref_create"
)]
fn dbg_view(vm: &mut Context, _arguments: &[Value]) {
    vm.warn(|_| Error::new("Gimlet has no debug overlay, so this call shows nothing"));
}

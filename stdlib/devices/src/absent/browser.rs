//! Web pages, and the browser that a game might have run in.

use gimlet_input::Window;
use gimlet_vm::{Context, Value, builtin, variable};

use super::warn;

gimlet_vm::topic!("Web and HTML5");

const NO_BROWSER: &str = "the game is not running in a browser";

/// The domain of the game's page, which is `""`.
#[builtin(absent)]
fn url_get_domain(vm: &mut Context) -> String {
    warn(vm, NO_BROWSER);
    String::new()
}

/// Would act on the game's page.
#[builtin(
    absent,
    alias = "analytics_event",
    alias = "analytics_event_ext",
    alias = "browser_input_capture",
    alias = "clickable_add_ext",
    alias = "clickable_change",
    alias = "clickable_change_ext",
    alias = "clickable_delete",
    alias = "clickable_exists",
    alias = "clickable_set_style",
    alias = "window_post_message"
)]
fn clickable_add(vm: &mut Context, _arguments: &[Value]) -> bool {
    warn(vm, NO_BROWSER);
    false
}

/// The width of the window, since there is no browser.
#[variable]
fn browser_width(window: &Window) -> u32 {
    window.size()[0]
}

/// The height of the window, since there is no browser.
#[variable]
fn browser_height(window: &Window) -> u32 {
    window.size()[1]
}

/// Always true, as it is wherever there is no browser.
#[variable]
fn webgl_enabled() -> bool {
    true
}

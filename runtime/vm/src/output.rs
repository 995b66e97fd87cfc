//! Where a script's messages go.

use gimlet_diagnostics::{Diagnostic, SourceMap};

pub trait Output {
    /// A line from `show_debug_message`, without its newline. An error ends the script.
    fn print(&mut self, line: &str) -> std::io::Result<()>;

    /// A warning from a running script.
    fn report(&mut self, diagnostic: &Diagnostic, sources: &SourceMap);
}

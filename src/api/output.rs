//! Where an embedded script's messages go.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use gimlet_diagnostics::{Diagnostic, SourceMap, Style};
use gimlet_input::Desktop;

use super::callback::contain_panic;

/// It cannot use the engine, so it is never called while it is running.
type Listener = Rc<RefCell<dyn FnMut(&str)>>;

pub(super) struct Listeners {
    pub(super) print: Listener,
    pub(super) warn: Listener,
}

pub(super) fn listener(listen: impl FnMut(&str) + 'static) -> Listener {
    Rc::new(RefCell::new(listen))
}

impl Listeners {
    /// Dialogs are printed, and get their default answers.
    pub(super) fn desktop(&self) -> Desktop {
        let print = self.print.clone();
        Desktop::unattended(move |line| _ = contain_panic(|| print.borrow_mut()(line)))
    }
}

impl Default for Listeners {
    /// A failed write is ignored, so that scripts still run in a host that has closed its standard streams.
    fn default() -> Self {
        Self {
            print: listener(|line| _ = writeln!(io::stdout(), "{line}")),
            warn: listener(|report| _ = writeln!(io::stderr(), "{report}\n")),
        }
    }
}

impl gimlet_vm::Output for Listeners {
    fn print(&mut self, line: &str) -> io::Result<()> {
        contain_panic(|| self.print.borrow_mut()(line)).map_err(io::Error::other)
    }

    fn report(&mut self, diagnostic: &Diagnostic, sources: &SourceMap) {
        // A warning stops nothing, and the panic has already been shown.
        _ = contain_panic(|| self.warn.borrow_mut()(&diagnostic.render(sources, Style::Plain)));
    }
}

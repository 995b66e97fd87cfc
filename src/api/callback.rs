//! Calls from scripts to the host, and how errors and panics pass between the two.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::Arc;

use gimlet_diagnostics::SourceMap;
use gimlet_vm::{Closure, Vm, panic_message};

use super::error::Panicked;
use super::{Engine, Error, Result, Value};

/// For each host function that is running, outermost first, the last error that the VM gave it.
#[derive(Default)]
pub(super) struct Callbacks(RefCell<Vec<Option<Failure>>>);

/// The VM's form of the error is kept, because the host's form loses the thrown value and whether scripts may catch it.
struct Failure {
    original: gimlet_vm::Error,
    given: Error,
}

impl Failure {
    fn is_fatal(&self) -> bool {
        matches!(self.original.kind(), gimlet_vm::ErrorKind::Fatal)
    }
}

impl Callbacks {
    pub(super) fn are_idle(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Gives the host's form of an error.
    pub(super) fn note_failure(&self, original: gimlet_vm::Error, sources: &SourceMap) -> Error {
        let given = Error::from_vm(&original, sources);
        if let Some(last) = self.0.borrow_mut().last_mut().filter(|last| !last.as_ref().is_some_and(Failure::is_fatal))
        {
            *last = Some(Failure { original, given: given.clone() });
        }
        given
    }
}

impl Engine {
    /// Wraps host code that takes the caller's `self` and the arguments.
    pub(super) fn closure(&self, body: impl Fn(&Engine, Value, Vec<Value>) -> Result<Value> + 'static) -> Closure {
        let link = self.link();
        Rc::new(move |vm, this, arguments| {
            let engine = link.engine().map_err(|error| error.to_vm())?;
            // The arguments share one allowance, since a script could pass one large string many times.
            vm.heap.check_size(arguments.iter().filter_map(|argument| argument.as_str()).map(str::len).sum())?;
            let this = engine.export(vm, this.into());
            let arguments = arguments.iter().map(|&argument| engine.export(vm, argument)).collect();
            let result = engine.call_host(vm, || body(&engine, this, arguments))?;
            engine.import(vm, &result)
        })
    }

    fn call_host(&self, vm: &mut Vm, body: impl FnOnce() -> Result<Value>) -> gimlet_vm::Result<Value> {
        let running = &self.0.callbacks.0;
        running.borrow_mut().push(None);
        let outcome = contain_panic(|| self.0.vm.lend(vm, body));
        let failure = running.borrow_mut().pop().flatten();
        match (outcome, failure) {
            // A script must not get past a limit by way of a host function that ignores errors.
            (_, Some(failure)) if failure.is_fatal() => Err(failure.original),
            (Ok(Err(error)), Some(failure)) if error.is(&failure.given) => Err(failure.original),
            (Ok(result), _) => result.map_err(|error| error.to_vm()),
            (Err(panicked), _) => Err(gimlet_vm::Error::fatal(panicked.to_string()).caused_by(Arc::new(panicked))),
        }
    }
}

/// Runs the host's code. The VM would take a panic that reached it for a bug of Gimlet's.
pub(super) fn contain_panic<R>(work: impl FnOnce() -> R) -> Result<R, Panicked> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Panicked(panic_message(&*payload).to_owned()))
}

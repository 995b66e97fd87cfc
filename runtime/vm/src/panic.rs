//! Turning a panic into an error. Native code cannot be unwound, so a panic that reached it would abort the process.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::{Error, Result, Vm};

/// The [cause](Error::cause) of an error that stands for a panic in a built-in or in the VM. It holds the panic's message.
#[derive(Debug)]
pub struct InternalPanic(String);

impl fmt::Display for InternalPanic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gimlet panicked: {}", self.0)
    }
}

impl std::error::Error for InternalPanic {}

/// What a panic said, given the payload that `catch_unwind` returned.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<&str>().copied();
    text.or_else(|| payload.downcast_ref::<String>().map(String::as_str)).unwrap_or("it gave no message")
}

impl Vm {
    /// Runs `work`, and makes a fatal error of any panic in it. That costs nothing unless there is one.
    #[inline(always)]
    pub(crate) fn contain_panic<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|payload| Err(self.panic_error(payload)))
    }

    #[cold]
    #[inline(never)]
    fn panic_error(&self, payload: Box<dyn Any + Send>) -> Error {
        let cause = InternalPanic(panic_message(&*payload).to_owned());
        let mut error = Error::fatal(cause.to_string()).help("this is a bug in Gimlet, not in the game");
        error.locate(|| self.trace());
        error.caused_by(Arc::new(cause))
    }
}

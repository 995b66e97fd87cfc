//! The API, as a host uses it. Each test runs twice: as usual, and collecting garbage at every safe point with every
//! function compiled at its first call.

mod errors;
mod functions;
mod games;
#[cfg(all(feature = "offscreen", target_os = "linux"))]
mod host_context;
mod host_types;
mod limits;
#[cfg(all(feature = "offscreen", target_os = "linux"))]
mod pictures;
mod reload;
mod saves;
mod scripts;
mod serde;
mod sound;
mod values;

use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

use gimlet::{Builder, Engine, Error, ErrorKind, Result};

fn builders() -> [Builder; 2] {
    [Engine::builder(), Engine::builder().stress()]
}

fn with_builders(test: impl Fn(Builder) -> Result<()>) -> Result<()> {
    builders().into_iter().try_for_each(test)
}

fn with_engines(test: impl Fn(Engine) -> Result<()>) -> Result<()> {
    with_builders(|builder| test(builder.build()))
}

/// Checks that something failed in a certain way, and that its report holds some text.
#[track_caller]
fn fails<T: Debug>(outcome: Result<T>, kind: ErrorKind, piece: &str) -> Error {
    let error = outcome.unwrap_err();
    assert!(
        error.kind() == kind && error.report().contains(piece),
        "wanted {kind:?} with {piece:?}, but got {error:?}"
    );
    error
}

#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn listener(&self) -> impl FnMut(&str) + use<> {
        let log = self.clone();
        move |line| log.0.borrow_mut().push(line.to_owned())
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

//! Requests from outside for the game to end: Ctrl-C, SIGTERM, SIGHUP, and a reader that closes standard output.
//!
//! The game ends after the frame that it is in, as if its window had been closed. An event that does not finish soon is
//! stopped, and a second signal ends the process at once.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// A signal that comes sooner than this after another is the same request. `timeout`, for one, sends each twice.
const ECHO: Duration = Duration::from_millis(200);

static IS_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that was received, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Takes over the signals, and gives the flag that a request sets.
pub fn listen() -> io::Result<Arc<AtomicBool>> {
    let is_armed = Arc::new(AtomicBool::new(false));
    let arm = is_armed.clone();
    thread::Builder::new().name("gimlet-stop".into()).spawn(move || {
        while !is_requested() {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        arm.store(true, Ordering::SeqCst);
    })?;
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        flag::register_conditional_default(signal, is_armed.clone())?;
        flag::register_usize(signal, SIGNAL.clone(), signal as usize)?;
        flag::register(signal, IS_REQUESTED.clone())?;
    }
    Ok(IS_REQUESTED.clone())
}

/// The signal that closing the terminal sends, unless the process was started to ignore it, as `nohup` does.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    // Only Linux has this file. Its mask has a bit for each signal, from 1.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_none_or(|mask| mask & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

pub fn request() {
    IS_REQUESTED.store(true, Ordering::SeqCst);
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Ordering::SeqCst)
}

/// Whether the request came only from a reader that has seen enough, which wants no report.
pub fn is_quiet() -> bool {
    is_requested() && SIGNAL.load(Ordering::SeqCst) == 0
}

/// Ends the process by the signal that it received, if any, so that a shell script which ran it stops too.
pub fn pass_on_signal() {
    if let signal @ 1.. = SIGNAL.load(Ordering::SeqCst) {
        // If that fails, the usual exit follows.
        let _ = low_level::emulate_default_handler(signal as i32);
    }
}

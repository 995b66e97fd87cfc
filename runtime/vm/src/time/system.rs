//! The time source for a host that has an operating system. The VM uses it only if it is given it.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::{CoarseClock, TimeSource};

/// The system's monotonic clock. One thread makes the coarse clocks of all VMs tick, and ends with the last of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemTime;

impl TimeSource for SystemTime {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn start_ticking(&self, clock: Weak<CoarseClock>) -> bool {
        let mut clocks = clocks();
        let is_running = !clocks.is_empty() || thread::Builder::new().name("gimlet-clock".into()).spawn(run).is_ok();
        clocks.extend(is_running.then_some(clock));
        is_running
    }
}

/// The thread is running exactly when this is not empty.
fn clocks() -> MutexGuard<'static, Vec<Weak<CoarseClock>>> {
    static CLOCKS: Mutex<Vec<Weak<CoarseClock>>> = Mutex::new(Vec::new());
    CLOCKS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn run() {
    loop {
        thread::sleep(CoarseClock::PERIOD);
        let mut clocks = clocks();
        clocks.retain(|clock| clock.upgrade().inspect(|clock| clock.tick()).is_some());
        if clocks.is_empty() {
            return;
        }
    }
}

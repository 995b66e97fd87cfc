//! The clock, the calendar, and timers that call functions.

mod calendar;
mod clock;
mod dates;
mod schedule;
mod sources;

pub(crate) use calendar::Calendar;
pub(crate) use schedule::Schedule;
pub use schedule::{cancel_later_calls, tick_time_sources};

gimlet_vm::topic!("Date and time");

//! Strings, arrays, structs and methods, and the collector that frees them.
//!
//! Cells never move, and a cell's memory is only ever reused for the same type. A stale pointer therefore finds some
//! valid object of the type it expects, which is why frames need no clearing between calls.
#![allow(unsafe_code)]

mod array;
mod budget;
mod bytes;
mod cell;
mod collector;
mod containers;
mod holders;
mod instance;
mod map;
mod method;
mod moves;
mod names;
mod poison;
mod pool;
mod root;
mod shape;
mod slots;
mod string;
mod structure;
mod table;

use gimlet_bytecode::Constant;

pub use array::Array;
pub use budget::Gauge;
pub use bytes::{Bytes, Cursor};
pub(crate) use cell::{Header, Wide};
pub use collector::{Collector, HeapStatistics};
pub use containers::Registration;
pub use holders::HolderCache;
pub use map::Map;
pub use method::{Callee, Method};
pub(crate) use names::Names;
pub use root::Root;
pub(crate) use shape::{Location, ShapeId, Shapes};
pub use string::Str;
pub use structure::Struct;

use crate::time::{Deadline, Timer};
use crate::{Limits, Result, Value};
use pool::Pools;

pub struct Heap {
    /// How many more calls and turns of loops may pass before the next one stops for the collector and the watchdog.
    pub(crate) fuel: i32,
    pub collector: Collector,
    pub(crate) shapes: Shapes,
    pub(crate) names: Names,
    pub(crate) containers: containers::Containers,
    pub holders: HolderCache,
    pools: Pools,
    /// The empty string, then each one-character ASCII string.
    short_strings: Vec<Str>,
    spare_array: Option<Array>,
    pub(crate) moves: moves::Moves,
    /// Values that Rust code has made or been handed, and may still hold.
    pub(crate) pins: Vec<Value>,
    roots: root::Roots,
    pub(crate) budget: budget::Budget,
    pub(crate) timer: Timer,
    pub(crate) deadline: Deadline,
    /// Less the fuel that is left, this is how many steps the running event has taken.
    pub(crate) fuel_granted: i64,
    global: Option<Struct>,
}

impl Heap {
    pub(crate) fn new(limits: &Limits, timer: Timer) -> Self {
        let mut heap = Self {
            fuel: 0,
            collector: Collector::new(),
            shapes: Shapes::new(),
            names: Names::default(),
            containers: containers::Containers::new(),
            holders: HolderCache::new(),
            pools: Pools::new(),
            short_strings: Vec::new(),
            spare_array: None,
            moves: moves::Moves::new(),
            pins: Vec::new(),
            roots: root::Roots::default(),
            budget: budget::Budget::new(limits.heap),
            deadline: Deadline::new(timer.clock.clone(), limits.time),
            timer,
            fuel_granted: 0,
            global: None,
        };
        heap.make_short_strings();
        heap.make_spare_array();
        heap.define_instance_shape();
        heap.global = Some(heap.new_permanent_struct());
        heap
    }

    /// The struct that holds the global variables.
    #[inline]
    pub fn global(&self) -> Struct {
        // SAFETY: `new` sets it, and nothing that `new` calls reads it.
        unsafe { self.global.unwrap_unchecked() }
    }

    /// Keeps a value alive until the running built-in returns, or the enclosing [`Vm::scoped`](crate::Vm::scoped) ends.
    #[inline]
    pub fn pin<T: Into<Value> + Copy>(&mut self, value: T) -> T {
        let packed = value.into();
        if packed.header().is_some() {
            self.pins.push(packed);
        }
        value
    }

    /// Fails if the running event is out of time. A built-in that may take long calls it as it goes.
    #[inline]
    pub fn check_time(&self) -> Result<()> {
        self.timer.poll();
        if self.deadline.overrun().is_some() { Err(self.deadline.error("this code")) } else { Ok(()) }
    }

    /// Whether the running event is so far out of time that it fails as soon as its built-in returns. Work that has no
    /// way to fail may then give any answer.
    #[inline]
    pub fn is_long_overdue(&self) -> bool {
        self.deadline.is_long_overdue()
    }

    /// Finds the first item that matches. If each test might compare very long strings, the time limit can stop it.
    #[inline]
    pub fn search<T>(
        &self,
        mut items: impl Iterator<Item = T>,
        mut is_match: impl FnMut(&T) -> bool,
    ) -> Result<Option<T>> {
        const SHORT: usize = 1 << 10;
        if self.budget.longest_string <= SHORT {
            return Ok(items.find(is_match));
        }
        let found = items.find(|item| self.check_time().is_err() || is_match(item));
        self.check_time().map(|()| found)
    }

    /// Makes the next call or turn of a loop stop for the collector and the watchdog, without losing count of steps.
    #[inline]
    pub(crate) fn request_safe_point(&mut self) {
        self.fuel_granted -= i64::from(std::mem::take(&mut self.fuel));
    }

    #[inline]
    pub fn int64(&mut self, number: i64) -> Value {
        Value::small_int64(number).unwrap_or_else(|| self.wide(number, false))
    }

    pub fn pointer(&mut self, address: i64) -> Value {
        i32::try_from(address).map_or_else(|_| self.wide(address, true), Value::small_pointer)
    }

    pub fn constant(&mut self, constant: &Constant) -> Result<Value> {
        Ok(match *constant {
            Constant::Undefined => Value::UNDEFINED,
            Constant::Bool(truth) => truth.into(),
            Constant::Real(number) => number.into(),
            Constant::Int64(number) => self.int64(number),
            Constant::Pointer(address) => self.pointer(address),
            Constant::String(ref text) => self.string(text)?.into(),
            Constant::Handle(handle) => handle.into(),
            Constant::Global => self.global().into(),
        })
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        self.release_all_buffers();
    }
}

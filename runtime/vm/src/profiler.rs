//! Where a game's time goes.
//!
//! The time of each call from the host is measured exactly. Within one, it is shared among functions by which is
//! running at each safe point, and those come often while profiling. A built-in's time counts as its caller's.

use std::time::Duration;

use gimlet_bytecode::{FunctionId, FunctionKind};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{Callee, Struct, Vm};

/// Time by name. No time is in two rows of one table.
pub type Times = IndexMap<String, Duration>;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The object of the instance that ran each event.
    pub objects: Times,
    /// Events and other units of code, with the functions that they call but not the events that they cause.
    pub events: Times,
    /// Functions and units, without those that they call.
    pub functions: Times,
    /// Time in which no script was running.
    pub engine: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Activity {
    /// An index into the names of objects.
    object: Option<usize>,
    event: FunctionId,
    function: FunctionId,
}

pub(crate) struct Profiler {
    /// When time was last accounted for.
    last: Duration,
    /// One for each call from the host that is running.
    running: Vec<Activity>,
    objects: indexmap::IndexSet<String, FxBuildHasher>,
    times: IndexMap<Option<Activity>, Duration, FxBuildHasher>,
}

impl Profiler {
    /// Gives the time since the last call to what is running, in `function` if that is known.
    fn account(&mut self, now: Duration, function: Option<FunctionId>) {
        let activity =
            self.running.last().map(|&running| Activity { function: function.unwrap_or(running.function), ..running });
        *self.times.entry(activity).or_default() += now.saturating_sub(std::mem::replace(&mut self.last, now));
    }
}

impl Vm {
    /// Call it while no script is running.
    pub fn start_profiling(&mut self) {
        let (running, objects, times) = Default::default();
        self.profiler = Some(Box::new(Profiler { last: self.heap.timer.now(), running, objects, times }));
    }

    /// Stops profiling. Each table has its largest time first.
    pub fn finish_profiling(&mut self) -> Profile {
        let mut profile = Profile::default();
        let Some(mut profiler) = self.profiler.take() else { return profile };
        profiler.account(self.heap.timer.now(), None);
        for (activity, time) in profiler.times {
            let Some(Activity { object, event, function }) = activity else {
                profile.engine += time;
                continue;
            };
            let add = |table: &mut Times, name: &str| *table.entry(name.to_owned()).or_default() += time;
            add(&mut profile.objects, object.map_or("no object", |object| &profiler.objects[object]));
            add(&mut profile.events, self.callee_name(Callee::Script(event)));
            add(&mut profile.functions, self.callee_name(Callee::Script(function)));
        }
        for table in [&mut profile.objects, &mut profile.events, &mut profile.functions] {
            table.sort_by(|_, a, _, b| b.cmp(a));
        }
        profile
    }

    /// Runs a function that the host has called, with `caller` being the script that led to it.
    #[cold]
    #[inline(never)]
    pub(crate) fn profiled<R>(
        &mut self,
        caller: Option<FunctionId>,
        function: FunctionId,
        this: Struct,
        run: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let object = this.instance_id().and_then(|id| self.host.name_of(self, id.as_handle()?));
        let is_unit = self.function_info(function).is_some_and(|info| info.kind == FunctionKind::Unit);
        if let Some(profiler) = &mut self.profiler {
            profiler.account(self.heap.timer.now(), caller);
            let object = object.map(|name| profiler.objects.insert_full(name).0);
            // A callback is part of the event that it was called in.
            let within = profiler.running.last().filter(|_| !is_unit).map(|&outer| Activity { function, ..outer });
            profiler.running.push(within.unwrap_or(Activity { object, event: function, function }));
        }
        let result = run(self);
        if let Some(profiler) = &mut self.profiler {
            profiler.account(self.heap.timer.now(), None);
            profiler.running.pop();
        }
        result
    }

    /// At a safe point, gives the time since the last to the running function. Says whether the profiler is on.
    pub(crate) fn sample(&mut self, function: impl FnOnce(&Self) -> Option<FunctionId>) -> bool {
        let function = self.profiler.is_some().then(|| function(self));
        let Some((profiler, function)) = self.profiler.as_mut().zip(function) else { return false };
        profiler.account(self.heap.timer.now(), function);
        true
    }
}

//! The tree of time sources, and counting them down.

use std::collections::{BTreeMap, BTreeSet};

use gimlet_system::Clock;
use gimlet_vm::{Array, Result, Root, Vm};

/// A source's place in the schedule. Ids are never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SourceId(pub(super) i32);

impl SourceId {
    pub(super) const GLOBAL: Self = Self(0);
    pub(super) const GAME: Self = Self(1);
    /// The parent of what `call_later` makes, which scripts cannot see.
    pub(super) const LATER: Self = Self(-1);
    /// In the order that they tick.
    const ROOTS: [Self; 3] = [Self::GLOBAL, Self::GAME, Self::LATER];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Initial,
    Active,
    Paused,
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Units {
    Seconds,
    Frames,
}

/// Which frame a period ends on, when it ends between two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expiry {
    Nearest,
    After,
}

/// What a script asked a source to do.
pub(super) struct Task {
    pub(super) period: f64,
    pub(super) units: Units,
    pub(super) callback: Root,
    pub(super) arguments: Option<Root<Array>>,
    /// `None` repeats for ever.
    pub(super) repetitions: Option<u32>,
    pub(super) expiry: Expiry,
}

pub(super) struct Source {
    pub(super) parent: Option<SourceId>,
    /// Oldest first.
    pub(super) children: BTreeSet<SourceId>,
    pub(super) state: State,
    /// The built-in sources have none.
    pub(super) task: Option<Task>,
    /// In the task's units.
    pub(super) elapsed: f64,
    pub(super) completed: u32,
    /// Its period ended in this tick, and nothing has rewound it since.
    is_due: bool,
}

impl Source {
    fn new(parent: Option<SourceId>, state: State, task: Option<Task>) -> Self {
        Self { parent, children: BTreeSet::new(), state, task, elapsed: 0.0, completed: 0, is_due: false }
    }

    /// Goes back to the start of the first period. A built-in source has none, and cannot be stopped.
    pub(super) fn rewind(&mut self, state: State) {
        self.state = if self.task.is_some() { state } else { State::Active };
        (self.elapsed, self.completed, self.is_due) = (0.0, 0, false);
    }

    fn advance(&mut self, seconds: f64) {
        let Some(task) = self.task.as_ref().filter(|_| self.state == State::Active) else { return };
        let step = if task.units == Units::Frames { 1.0 } else { seconds };
        self.elapsed += step;
        let lead = if task.expiry == Expiry::Nearest { step / 2.0 } else { 0.0 };
        self.is_due = self.elapsed + lead >= task.period;
    }

    /// Ends a period, if one is due, and gives the task to run.
    fn expire(&mut self) -> Option<&Task> {
        let task = self.task.as_ref().filter(|_| self.is_due && self.state == State::Active)?;
        self.is_due = false;
        self.completed = self.completed.saturating_add(1);
        if task.repetitions.is_some_and(|repetitions| self.completed >= repetitions) {
            (self.state, self.elapsed) = (State::Stopped, task.period);
        } else {
            // What is left over counts towards the next period, but a long frame does not pile up calls.
            self.elapsed = (self.elapsed - task.period).min(task.period);
        }
        Some(task)
    }
}

pub(crate) struct Schedule {
    sources: BTreeMap<SourceId, Source>,
    last_id: SourceId,
}

impl Default for Schedule {
    fn default() -> Self {
        let sources = SourceId::ROOTS.map(|id| (id, Source::new(None, State::Active, None))).into();
        Self { sources, last_id: SourceId::GAME }
    }
}

impl Schedule {
    /// How many sources scripts have made.
    pub(crate) fn count(&self) -> usize {
        self.sources.len() - SourceId::ROOTS.len()
    }

    pub(crate) fn footprint(&self) -> usize {
        self.sources.len() * 2 * size_of::<Source>()
    }

    pub(super) fn get(&self, id: SourceId) -> Option<&Source> {
        self.sources.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: SourceId) -> Option<&mut Source> {
        self.sources.get_mut(&id)
    }

    pub(super) fn add(&mut self, parent: SourceId, state: State, task: Task) -> SourceId {
        let id = SourceId(self.last_id.0.wrapping_add(1));
        self.last_id = id;
        self.sources.insert(id, Source::new(Some(parent), state, Some(task)));
        self.sources.entry(parent).and_modify(|parent| _ = parent.children.insert(id));
        id
    }

    /// Removes a source and its descendants. A built-in one stays, with no children.
    pub(super) fn remove(&mut self, id: SourceId) {
        let parent = self.get(id).and_then(|source| source.parent);
        for gone in self.family(&[id], |_| true).into_iter().filter(|id| !SourceId::ROOTS.contains(id)) {
            self.sources.remove(&gone);
        }
        if let Some(source) = self.get_mut(parent.unwrap_or(id)) {
            match parent {
                Some(_) => _ = source.children.remove(&id),
                None => source.children.clear(),
            }
        }
    }

    /// Changes a source and its descendants.
    pub(super) fn change_family(&mut self, id: SourceId, change: impl Fn(&mut Source)) {
        for member in self.family(&[id], |_| true) {
            self.sources.entry(member).and_modify(&change);
        }
    }

    /// Some sources, each followed by its descendants. One that is not `wanted` is left out with all below it.
    fn family(&self, heads: &[SourceId], wanted: impl Fn(&Source) -> bool) -> Vec<SourceId> {
        let mut pending: Vec<_> = heads.iter().rev().copied().collect();
        let mut found = Vec::new();
        while let Some(id) = pending.pop() {
            if let Some(source) = self.get(id).filter(|source| wanted(source)) {
                found.push(id);
                pending.extend(source.children.iter().rev());
            }
        }
        found
    }

    /// Counts one frame, and gives the sources whose periods end with it.
    fn advance(&mut self, seconds: f64) -> Vec<SourceId> {
        if self.sources.len() == SourceId::ROOTS.len() {
            return Vec::new();
        }
        let mut running = self.family(&SourceId::ROOTS, |source| source.state != State::Paused);
        running.retain(|&id| {
            self.get_mut(id).is_some_and(|source| {
                source.advance(seconds);
                source.is_due
            })
        });
        running
    }
}

/// Counts one frame on every time source, and calls those that expire. It belongs between Begin Step and the alarms.
pub fn tick_time_sources(vm: &mut Vm) -> Result<()> {
    let seconds = vm.state.get::<Clock>().delta().as_secs_f64();
    for id in vm.state.get_mut::<Schedule>().advance(seconds) {
        let schedule = vm.state.get_mut::<Schedule>();
        let Some(task) = schedule.get_mut(id).and_then(Source::expire) else { continue };
        let (callback, arguments) = (task.callback.clone(), task.arguments.clone());
        if schedule
            .get(id)
            .is_some_and(|source| source.parent == Some(SourceId::LATER) && source.state == State::Stopped)
        {
            schedule.remove(id);
        }
        vm.scoped(|vm| {
            let arguments = arguments.map(|array| array.snapshot(&mut vm.heap)).unwrap_or_default();
            vm.call(callback.get(), &arguments).map(drop)
        })?;
    }
    Ok(())
}

/// Forgets what `call_later` arranged, so that none of it reaches a game that restarts.
pub fn cancel_later_calls(vm: &mut Vm) -> Result<()> {
    vm.state.get_mut::<Schedule>().remove(SourceId::LATER);
    Ok(())
}

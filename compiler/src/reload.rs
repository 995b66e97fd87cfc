//! What lets the next compilation of the same game replace this one while it runs.

use gimlet_bytecode::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// The id that each function was given, and the variables that each one sets up.
#[derive(Clone, Debug, Default)]
pub struct ReloadState {
    function_count: u32,
    ids: FxHashMap<(Container, String), IdsOfName>,
    variables: FxHashMap<FunctionId, FxHashSet<ReloadVariable>>,
    /// How many functions there were before this compilation, if it is a reload.
    earlier_count: Option<u32>,
}

/// Where a function is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Container {
    /// The function is the top level of a unit.
    Units,
    Globals,
    Function(FunctionId),
}

/// The ids of the functions that share a container and a name, as anonymous ones do. Only their order tells them apart.
#[derive(Clone, Debug, Default)]
struct IdsOfName {
    ids: SmallVec<[FunctionId; 2]>,
    /// How many this compilation has handed out.
    used: usize,
}

/// A variable that code sets, by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ReloadVariable {
    /// One of `self`.
    Own(String),
    Global(String),
    Static(String),
}

/// A statement that sets variables which its function did not set before the reload. An instance or a script that has
/// already run the old function runs this to get them.
#[derive(Clone, Debug)]
pub struct ReloadInitialiser {
    /// The unit or function that the statement is in.
    pub owner: FunctionId,
    pub variables: Vec<ReloadVariable>,
    /// The statement, compiled as a function of its own.
    pub function: FunctionId,
}

impl ReloadState {
    pub(crate) fn for_next_compilation(&self) -> Self {
        let mut next = Self { earlier_count: Some(self.function_count), ..self.clone() };
        next.ids.values_mut().for_each(|of_name| of_name.used = 0);
        next
    }

    /// The id of the next function with this container and name.
    pub(crate) fn function(&mut self, container: Container, name: &str) -> FunctionId {
        let of_name = self.ids.entry((container, name.to_owned())).or_default();
        if of_name.used == of_name.ids.len() {
            of_name.ids.push(FunctionId(self.function_count));
            self.function_count += 1;
        }
        of_name.used += 1;
        of_name.ids[of_name.used - 1]
    }

    /// Forgets the ids of each name that has more or fewer functions in `outcome`. Order no longer says which is which,
    /// so a stored method could be given another function's code. Returns whether there were any.
    pub(crate) fn forget_ambiguous_ids(&mut self, outcome: &Self) -> bool {
        let before = self.ids.len();
        self.ids.retain(|key, old| outcome.ids.get(key).is_none_or(|new| new.used == 0 || new.used == old.ids.len()));
        self.ids.len() < before
    }

    /// Whether this is a reload, and the function was there before it.
    pub(crate) fn existed_before(&self, function: FunctionId) -> bool {
        self.earlier_count.is_some_and(|count| function.0 < count)
    }

    /// Records the variables that a function sets. In a reload, returns those that it did not set before.
    pub(crate) fn record_variables(
        &mut self,
        function: FunctionId,
        now: FxHashSet<ReloadVariable>,
    ) -> FxHashSet<ReloadVariable> {
        let before = self.variables.remove(&function).unwrap_or_default();
        let new = self.earlier_count.map(|_| now.difference(&before).cloned().collect());
        self.variables.extend((!now.is_empty()).then_some((function, now)));
        new.unwrap_or_default()
    }
}

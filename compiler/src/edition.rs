//! What lets the next compilation of the same game take the place of this one while it runs.

use gimlet_bytecode::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};

/// The id that each function was given, and the variables that each one sets up.
#[derive(Clone, Debug, Default)]
pub struct Edition {
    function_count: u32,
    ids: FxHashMap<(Home, String), Namesakes>,
    variables: FxHashMap<FunctionId, FxHashSet<Variable>>,
    /// How many functions the edition before had, if there was one.
    earlier_count: Option<u32>,
}

/// Where a function is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    Unit,
    Global,
    Within(FunctionId),
}

/// The functions that share a home and a name, as anonymous ones do. Only their order tells them apart.
#[derive(Clone, Debug, Default)]
struct Namesakes {
    ids: Vec<FunctionId>,
    taken: usize,
}

/// A variable that code sets, by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// One of `self`.
    Own(String),
    Global(String),
    Static(String),
}

/// A statement that sets variables which its function did not set in the edition before. Whatever has already run that
/// function can run this to catch up.
#[derive(Clone, Debug)]
pub struct Addition {
    /// The unit or function that it stands in.
    pub owner: FunctionId,
    pub variables: Vec<Variable>,
    /// The statement alone.
    pub function: FunctionId,
}

impl Edition {
    pub(crate) fn next(&self) -> Self {
        let mut next = Self { earlier_count: Some(self.function_count), ..self.clone() };
        next.ids.values_mut().for_each(|namesakes| namesakes.taken = 0);
        next
    }

    /// The id of the next function with this home and name.
    pub(crate) fn function(&mut self, home: Home, name: &str) -> FunctionId {
        let namesakes = self.ids.entry((home, name.to_owned())).or_default();
        if namesakes.taken == namesakes.ids.len() {
            namesakes.ids.push(FunctionId(self.function_count));
            self.function_count += 1;
        }
        namesakes.taken += 1;
        namesakes.ids[namesakes.taken - 1]
    }

    /// Forgets the namesakes whose number turned out to have changed, since a stored method could otherwise be given
    /// its neighbour's code. Says whether there were any.
    pub(crate) fn forget_reshuffled(&mut self, outcome: &Self) -> bool {
        let before = self.ids.len();
        self.ids.retain(|key, old| outcome.ids.get(key).is_none_or(|new| new.taken == 0 || new.taken == old.ids.len()));
        self.ids.len() < before
    }

    /// Whether an earlier edition had this function.
    pub(crate) fn is_inherited(&self, function: FunctionId) -> bool {
        self.earlier_count.is_some_and(|count| function.0 < count)
    }

    /// Notes what a function sets, and gives those that are new since an earlier edition.
    pub(crate) fn note_variables(&mut self, function: FunctionId, now: FxHashSet<Variable>) -> FxHashSet<Variable> {
        let before = self.variables.remove(&function).unwrap_or_default();
        let new = self.earlier_count.map(|_| now.difference(&before).cloned().collect());
        self.variables.extend((!now.is_empty()).then_some((function, now)));
        new.unwrap_or_default()
    }
}

//! Which instances scripts have moved since the host last looked.
//!
//! Most events move only their own instance, so one instance is singled out: its move is a flag, and costs a comparison.
//! Once a second moves, all go on a list.

use std::cell::Cell;

use super::structure::HAS_MOVED;
use super::{Heap, Struct};
use crate::Value;

pub(crate) struct Moves {
    /// The instance that is singled out. There is none while `listed` has any.
    pub(crate) sole: Cell<Option<Struct>>,
    /// It means nothing without `sole`.
    pub(crate) has_sole_moved: Cell<bool>,
    /// Each has the flag `HAS_MOVED`.
    listed: Vec<Struct>,
    /// Those whose moves the host has said that no search depends on. They keep none from being singled out.
    quiet: Vec<Struct>,
}

impl Moves {
    pub(super) fn new() -> Self {
        Self { sole: None.into(), has_sole_moved: false.into(), listed: Vec::new(), quiet: Vec::new() }
    }

    /// Those that must be kept alive. One that is only singled out is forgotten instead.
    pub(super) fn roots(&self) -> impl Iterator<Item = Value> {
        if !self.has_sole_moved.get() {
            self.sole.set(None);
        }
        self.listed.iter().chain(&self.quiet).copied().chain(self.sole.get()).map(Value::from)
    }

    #[inline(always)]
    fn moved_sole(&self) -> Option<Struct> {
        self.sole.get().filter(|_| self.has_sole_moved.get())
    }

    #[inline(always)]
    fn has_loud_moves(&self) -> bool {
        self.moved_sole().is_some() || !self.listed.is_empty()
    }

    #[inline]
    fn list(&mut self, instance: Struct) {
        if !instance.header_has(HAS_MOVED) {
            instance.header_set(HAS_MOVED, true);
            self.listed.push(instance);
        }
    }
}

impl Heap {
    #[inline]
    pub fn has_moved_instances(&self) -> bool {
        self.moves.has_loud_moves() || !self.moves.quiet.is_empty()
    }

    /// Singles an instance out, unless another has moved. Says whether it did.
    #[inline(always)]
    pub fn single_out(&self, instance: Struct) -> bool {
        if self.moves.sole.get() == Some(instance) {
            return true;
        }
        let is_possible = !self.moves.has_loud_moves();
        if is_possible {
            self.moves.sole.set(Some(instance));
            self.moves.has_sole_moved.set(false);
        }
        is_possible
    }

    /// If one instance is singled out, singles another out in its place, and says whether the first had moved.
    #[inline(always)]
    pub fn pass_turn(&mut self, from: Struct, to: Struct) -> Option<bool> {
        (self.moves.sole.get() == Some(from)).then(|| {
            self.moves.sole.set(Some(to));
            self.moves.has_sole_moved.replace(false)
        })
    }

    /// Takes an instance whose `x` or `y` has been set since it was last taken.
    #[inline]
    pub fn next_moved(&mut self) -> Option<Struct> {
        let sole = self.moves.moved_sole();
        self.moves.has_sole_moved.set(false);
        sole.or_else(|| self.moves.listed.pop().inspect(|instance| instance.header_set(HAS_MOVED, false)))
            .or_else(|| self.moves.quiet.pop())
    }

    /// Takes only those whose turns [were passed quietly](crate::Context::pass_turn_quietly).
    #[inline(always)]
    pub fn take_quiet_moves(&mut self) -> impl Iterator<Item = Struct> {
        self.moves.quiet.drain(..)
    }

    #[inline(always)]
    pub(crate) fn note_quiet_move(&mut self, instance: Struct) {
        self.moves.quiet.push(instance);
    }

    #[inline]
    pub(crate) fn note_move(&mut self, instance: Struct) {
        if self.single_out(instance) {
            return self.moves.has_sole_moved.set(true);
        }
        if let Some(sole) = self.moves.sole.take() {
            self.moves.list(sole);
        }
        self.moves.list(instance);
    }
}

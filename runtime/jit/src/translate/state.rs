//! What is known about each register at a point in the code.

use gimlet_bytecode::Register;

use crate::liveness::Registers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Any,
    Real,
    Array,
    Struct,
    Shaped(u32),
}

impl Kind {
    pub(super) fn is_struct(self) -> bool {
        matches!(self, Self::Struct | Self::Shaped(_))
    }

    pub(super) fn either(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            _ if self.is_struct() && other.is_struct() => Self::Struct,
            _ => Self::Any,
        }
    }
}

/// A register's value may be in its frame, in an integer variable and in a float variable: the same 64 bits in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) kind: Kind,
    pub(super) in_integer: bool,
    pub(super) in_float: bool,
    /// The frame does not have it yet. No register is dirty where paths meet.
    pub(super) is_dirty: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State(Vec<Slot>);

impl State {
    pub(super) fn unknown(registers: u16) -> Self {
        let mut state = Self(vec![Slot::default(); registers.into()]);
        state.forget_scope();
        state
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (Register, Slot)> {
        (0..).map(Register).zip(self.0.iter().copied())
    }

    /// Keeps only what is also so on another path.
    pub(super) fn meet(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.kind = own.kind.either(other.kind);
            own.in_integer &= other.in_integer;
            own.in_float &= other.in_float;
        }
    }

    pub(super) fn keep_only(&mut self, live: Registers) {
        (0..)
            .zip(&mut self.0)
            .filter(|(index, _)| !live.contains(Register(*index)))
            .for_each(|(_, slot)| *slot = Slot::default());
    }

    /// After a call, it is cheaper to load a value again than to have kept it.
    pub(super) fn forget_variables(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = Slot { kind: slot.kind, ..Slot::default() });
    }

    pub(super) fn forget_shapes(&mut self) {
        self.0.iter_mut().filter(|slot| slot.kind.is_struct()).for_each(|slot| slot.kind = Kind::Struct);
    }

    pub(super) fn forget(&mut self, first: Register, count: u16) {
        let run = self.0.iter_mut().skip(first.0.into()).take(count.into());
        run.for_each(|slot| *slot = Slot::default());
    }

    fn forget_scope(&mut self) {
        self[Register::SELF] = Slot { kind: Kind::Struct, ..Slot::default() };
        self[Register::OTHER] = self[Register::SELF];
    }
}

impl std::ops::Index<Register> for State {
    type Output = Slot;

    fn index(&self, register: Register) -> &Slot {
        &self.0[usize::from(register.0)]
    }
}

impl std::ops::IndexMut<Register> for State {
    fn index_mut(&mut self, register: Register) -> &mut Slot {
        &mut self.0[usize::from(register.0)]
    }
}

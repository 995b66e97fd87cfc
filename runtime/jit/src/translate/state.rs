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

/// The ways in which a variable of the machine code may hold a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// The register's 64 bits.
    Integer,
    /// The same bits, which are a NaN unless they are a real.
    Float,
    /// Where the elements of its array or the members of its struct are. Only a call can move them.
    Start,
    /// The length of its array.
    Length,
}

impl Form {
    pub(super) const ALL: [Self; 4] = [Self::Integer, Self::Float, Self::Start, Self::Length];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) kind: Kind,
    /// By form.
    pub(super) held: [bool; 4],
    /// The frame does not have it yet. No register is dirty where paths meet.
    pub(super) is_dirty: bool,
    /// It was just loaded with a constant, which the collector need not be told of.
    pub(super) is_constant: bool,
}

impl Slot {
    pub(super) fn has(self, form: Form) -> bool {
        self.held[form as usize]
    }

    /// Keeps only a kind that is also so on another path.
    pub(super) fn widen(&mut self, kind: Kind) {
        self.kind = self.kind.either(kind);
        if self.kind == Kind::Any {
            self.held[Form::Start as usize..].fill(false);
        }
    }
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
            own.widen(other.kind);
            own.is_constant = false;
            own.held = std::array::from_fn(|form| own.held[form] && other.held[form]);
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

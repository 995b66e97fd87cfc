//! What is known about each register at a point in the code.

use gimlet_bytecode::Register;

use super::range::Range;
use crate::layout::{FALSE, INT64_TAG, TAG_SHIFT, TRUE};
use crate::liveness::Registers;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Any,
    Real,
    /// A real that has no fraction, and is not -0.
    Whole(Range),
    /// An int64 that fits inside a value.
    Int64(Range),
    Bool,
    Array,
    Struct,
    Shaped(u32),
}

impl Kind {
    pub(super) fn of_constant(bits: u64) -> Self {
        let whole = f64::from_bits(bits) as i64;
        match bits {
            _ if (whole as f64).to_bits() == bits && Range::WHOLE.contains(Range::only(whole)) => {
                Self::Whole(Range::only(whole))
            }
            ..FALSE => Self::Real,
            FALSE | TRUE => Self::Bool,
            _ if bits >> TAG_SHIFT == INT64_TAG => Self::Int64(Range::only(payload(bits))),
            _ => Self::Any,
        }
    }

    pub(super) fn is_real(self) -> bool {
        matches!(self, Self::Real | Self::Whole(_))
    }

    pub(super) fn is_number(self) -> bool {
        self == Self::Real || self.range().is_some()
    }

    pub(super) fn is_struct(self) -> bool {
        matches!(self, Self::Struct | Self::Shaped(_))
    }

    /// The bounds of a kind that can be held unboxed.
    pub(super) fn range(self) -> Option<Range> {
        match self {
            Self::Whole(range) | Self::Int64(range) => Some(range),
            Self::Bool => Some(Range::BOOL),
            _ => None,
        }
    }

    pub(super) fn either(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.union(b)),
            (Self::Int64(a), Self::Int64(b)) => Self::Int64(a.union(b)),
            _ if self.is_real() && other.is_real() => Self::Real,
            _ if self.is_struct() && other.is_struct() => Self::Struct,
            _ => Self::Any,
        }
    }

    pub(super) fn includes(self, other: Self) -> bool {
        self.either(other) == self
    }

    /// Whether a value of this kind can be held in a form.
    pub(super) fn allows(self, form: Form) -> bool {
        match form {
            Form::Bits | Form::Float => true,
            Form::Unboxed => self.range().is_some(),
            Form::Cell | Form::Start => self == Self::Array || self.is_struct(),
            Form::Length => self == Self::Array,
        }
    }
}

/// The low bits of a value, with their sign.
fn payload(bits: u64) -> i64 {
    (bits << (64 - TAG_SHIFT)) as i64 >> (64 - TAG_SHIFT)
}

/// The number that a whole real, a small int64 or a bool stands for.
pub(super) fn unboxed_constant(bits: u64) -> i64 {
    if bits < FALSE { f64::from_bits(bits) as i64 } else { payload(bits) }
}

/// The ways in which a variable of the machine code may hold a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// The register's 64 bits.
    Bits,
    /// The same bits, which are a NaN unless they are a real.
    Float,
    /// Its number, as an integer.
    Unboxed,
    /// The address of its array's or its struct's cell.
    Cell,
    /// Where the elements of its array or the members of its struct are. Only a call can move them.
    Start,
    /// The length of its array.
    Length,
}

impl Form {
    pub(super) const ALL: [Self; 6] = [Self::Bits, Self::Float, Self::Unboxed, Self::Cell, Self::Start, Self::Length];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) kind: Kind,
    /// By form.
    pub(super) held: [bool; Form::ALL.len()],
    /// The frame does not have it yet, so it is [at hand](Self::is_at_hand).
    pub(super) is_dirty: bool,
    /// Its bits, if they are known. The collector need not be told of a constant.
    pub(super) constant: Option<u64>,
}

impl Slot {
    pub(super) fn has(self, form: Form) -> bool {
        self.held[form as usize]
    }

    /// Whether its value can be had without reading the frame.
    pub(super) fn is_at_hand(self) -> bool {
        self.constant.is_some() || self.has(Form::Bits) || self.has(Form::Float) || self.has(Form::Unboxed)
    }

    /// Keeps only a kind and a constant that are also so on another path.
    pub(super) fn widen(&mut self, other: Self) {
        self.kind = self.kind.either(other.kind);
        self.constant = self.constant.filter(|_| self.constant == other.constant);
        self.held = Form::ALL.map(|form| self.has(form) && self.kind.allows(form));
        self.is_dirty &= self.is_at_hand();
    }

    /// What to keep where paths meet. Only the `common` ones decide what stays in machine registers.
    fn joined(common: &[Self], rare: impl Iterator<Item = Self>) -> Self {
        let mut joined = common[0];
        common.iter().for_each(|&slot| joined.widen(slot));
        let is_real = joined.kind.is_real();
        rare.for_each(|slot| joined.widen(slot));

        let is_shared = |form| {
            let is_free = |slot: &Self| slot.has(form) || slot.constant.is_some() && (form as u8) < Form::Cell as u8;
            joined.kind.allows(form) && common.iter().all(is_free) && common.iter().any(|slot| slot.has(form))
        };
        joined.held = Form::ALL.map(is_shared);
        // A path that has just worked an integer out would otherwise box and store it, for the next reader to unbox.
        let is_fresh = |slot: &Self| slot.has(Form::Unboxed) && slot.is_dirty;
        if joined.has(Form::Unboxed) || joined.kind.allows(Form::Unboxed) && common.iter().any(is_fresh) {
            joined.held = Form::ALL.map(|form| form == Form::Unboxed);
        } else if !joined.is_at_hand() && common.iter().all(|slot| slot.is_at_hand()) {
            let boxed = if is_real { Form::Float } else { Form::Bits };
            joined.held[if joined.kind.allows(Form::Unboxed) { Form::Unboxed } else { boxed } as usize] = true;
        }
        joined.is_dirty = joined.is_at_hand() && common.iter().any(|slot| slot.is_dirty);
        joined
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct State {
    slots: Vec<Slot>,
    /// The inlined frames up to this depth have been written to the stack.
    pub(super) open_depth: u8,
    /// The host has had a chance to replace a function since inlined code was last known to be current.
    pub(super) may_be_stale: bool,
    /// A variable has the fuel, and the VM's own count is out of date.
    pub(super) has_fuel: bool,
}

impl State {
    pub(super) fn unknown(registers: u16) -> Self {
        let mut state = Self {
            slots: vec![Slot::default(); registers.into()],
            open_depth: 0,
            may_be_stale: false,
            has_fuel: false,
        };
        state[Register::SELF].kind = Kind::Struct;
        state[Register::OTHER].kind = Kind::Struct;
        state
    }

    /// What is so on all of several paths, at least one of which is `common`.
    pub(super) fn joined(common: &[&Self], rare: &[&Self]) -> Self {
        let mut column = Vec::with_capacity(common.len());
        let slots = (0..common[0].slots.len()).map(|index| {
            column.clear();
            column.extend(common.iter().map(|state| state.slots[index]));
            Slot::joined(&column, rare.iter().map(|state| state.slots[index]))
        });
        let all = || common.iter().chain(rare);
        Self {
            slots: slots.collect(),
            open_depth: all().map(|state| state.open_depth).min().unwrap_or(0),
            may_be_stale: all().any(|state| state.may_be_stale),
            has_fuel: common.iter().all(|state| state.has_fuel),
        }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (Register, Slot)> {
        (0..).map(Register).zip(self.slots.iter().copied())
    }

    /// The registers among these that the frame lacks.
    pub(super) fn dirty(&self, wanted: Registers) -> Vec<(Register, Slot)> {
        self.slots().filter(|&(register, slot)| slot.is_dirty && wanted.contains(register)).collect()
    }

    pub(super) fn keep_only(&mut self, live: Registers) {
        (0..)
            .zip(&mut self.slots)
            .filter(|(index, _)| !live.contains(Register(*index)))
            .for_each(|(_, slot)| *slot = Slot::default());
    }

    /// The frame must have every register that is still needed.
    pub(super) fn forget_variables(&mut self) {
        self.slots.iter_mut().for_each(|slot| (slot.held, slot.is_dirty) = Default::default());
    }

    /// Any two registers may hold the same array.
    pub(super) fn forget_lengths(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.held[Form::Length as usize] = false);
    }

    /// Forgets what a script or the host could change.
    pub(super) fn forget_heap(&mut self) {
        self.slots.iter_mut().filter(|slot| slot.kind.is_struct()).for_each(|slot| slot.kind = Kind::Struct);
        self.may_be_stale = true;
    }

    pub(super) fn forget(&mut self, first: Register, count: u16) {
        let run = self.slots.iter_mut().skip(first.0.into()).take(count.into());
        run.for_each(|slot| *slot = Slot::default());
    }
}

impl std::ops::Index<Register> for State {
    type Output = Slot;

    fn index(&self, register: Register) -> &Slot {
        &self.slots[usize::from(register.0)]
    }
}

impl std::ops::IndexMut<Register> for State {
    fn index_mut(&mut self, register: Register) -> &mut Slot {
        &mut self.slots[usize::from(register.0)]
    }
}

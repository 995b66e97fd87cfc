//! Lists of instances in order of arrival, which take constant time to join and to leave.

use super::{Core, Slot, State};

/// An instance for as long as it stays in the room as the same object. A ticket can be kept while scripts run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// Later arrivals have larger serials.
    pub(crate) serial: u32,
    pub(crate) slot: Slot,
}

impl Ticket {
    pub fn slot(self) -> Slot {
        self.slot
    }

    /// Whether the instance is still in the room, active or not.
    #[inline]
    pub(super) fn is_valid(self, cores: &[Core]) -> bool {
        let core = &cores[self.slot.index()];
        core.serial == self.serial && matches!(core.state, State::Active | State::Inactive)
    }

    #[inline]
    pub(super) fn is_active(self, cores: &[Core]) -> bool {
        let core = &cores[self.slot.index()];
        core.serial == self.serial && core.state == State::Active
    }
}

/// Leaving only makes a ticket void, and void tickets are swept out once they are the greater part.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    tickets: Vec<Ticket>,
    void: usize,
    pub active: usize,
}

impl Roster {
    pub fn join(&mut self, ticket: Ticket) {
        self.tickets.push(ticket);
    }

    /// Notes that one of the tickets has become void.
    pub fn note_departure(&mut self, cores: &[Core]) {
        self.void += 1;
        if self.void * 2 > self.tickets.len() {
            self.sweep(cores);
        }
    }

    /// Void and inactive ones included.
    #[inline]
    pub fn tickets(&self) -> &[Ticket] {
        &self.tickets
    }

    /// Takes constant time while nothing is deactivated and nothing leaves.
    pub fn nth_active(&mut self, n: usize, cores: &[Core]) -> Option<Ticket> {
        if n >= self.active {
            return None;
        }
        if self.void > 0 && n > 0 {
            self.sweep(cores);
        }
        if self.active == self.tickets.len() {
            return self.tickets.get(n).copied();
        }
        self.tickets.iter().copied().filter(|ticket| ticket.is_active(cores)).nth(n)
    }

    fn sweep(&mut self, cores: &[Core]) {
        self.tickets.retain(|ticket| ticket.is_valid(cores));
        self.void = 0;
    }
}

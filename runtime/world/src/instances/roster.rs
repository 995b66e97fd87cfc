//! Lists of instances in order of arrival, which take constant time to join and to leave.

use std::cell::OnceCell;
use std::rc::Rc;

use super::ranks::Ranks;
use super::{Core, Slot, State};

/// A generational index of an instance: its slot, and the serial that tells it from the slot's later owners. It is valid
/// while the instance stays in the room as the same object, and is void after that, so it can be kept while scripts run.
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

/// Looking at this many tickets takes about as long as one search of the [`Ranks`].
const SEARCH_COST: usize = 16;

/// Leaving only makes a ticket void, and void tickets are swept out once they are the greater part.
#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// In order of serial. They are copied only if they change while they are shared.
    tickets: Rc<Vec<Ticket>>,
    void: usize,
    active: usize,
    /// Marks the active tickets. It is made when a search would have to pass many others, and kept until the next sweep.
    ranks: OnceCell<Ranks>,
    /// How often [`nth_active`](Self::nth_active) has met void tickets since the last sweep.
    searches: usize,
}

impl Roster {
    pub fn join(&mut self, ticket: Ticket, is_active: bool) {
        Rc::make_mut(&mut self.tickets).push(ticket);
        self.active += usize::from(is_active);
        if let Some(ranks) = self.ranks.get_mut() {
            ranks.push(is_active);
        }
    }

    /// Notes that a ticket has become active, or has ceased to be.
    pub fn note_activity(&mut self, ticket: Ticket, is_active: bool) {
        self.active = if is_active { self.active + 1 } else { self.active - 1 };
        let Some(ranks) = self.ranks.get_mut() else { return };
        match self.tickets.binary_search(&ticket) {
            Ok(position) => ranks.flip(position, is_active),
            // The serials have wrapped round, so they are out of order.
            Err(_) => self.ranks = OnceCell::new(),
        }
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

    /// The same, to keep while scripts run.
    #[inline]
    pub fn shared_tickets(&self) -> Rc<Vec<Ticket>> {
        Rc::clone(&self.tickets)
    }

    #[inline]
    pub fn active_count(&self) -> usize {
        self.active
    }

    /// The active tickets. Each takes logarithmic time at worst, however many others lie between.
    #[inline]
    pub fn active<'a>(&'a self, cores: &'a [Core]) -> impl Iterator<Item = Ticket> {
        let mut position = 0;
        (0..self.active).map(move |n| {
            if !self.tickets[position].is_active(cores) {
                position = self.next_active(position, n, cores);
            }
            position += 1;
            self.tickets[position - 1]
        })
    }

    /// The position of the nth active ticket, which is known to be the first at or after `from`.
    fn next_active(&self, from: usize, n: usize, cores: &[Core]) -> usize {
        let near = self.tickets[from..].iter().take(SEARCH_COST).position(|ticket| ticket.is_active(cores));
        near.map_or_else(|| self.ranks(cores).position_of(n), |distance| from + distance)
    }

    /// Takes constant time while nothing is deactivated and nothing leaves, and logarithmic time otherwise.
    pub fn nth_active(&mut self, n: usize, cores: &[Core]) -> Option<Ticket> {
        if n == 0 || n >= self.active {
            return self.active(cores).next().filter(|_| n == 0);
        }
        if self.void > 0 {
            self.searches += 1;
            if self.searches * SEARCH_COST >= self.tickets.len() {
                self.sweep(cores);
            }
        }
        let position = if self.active == self.tickets.len() { n } else { self.ranks(cores).position_of(n) };
        self.tickets.get(position).copied()
    }

    fn ranks(&self, cores: &[Core]) -> &Ranks {
        self.ranks.get_or_init(|| self.tickets.iter().map(|ticket| ticket.is_active(cores)).collect())
    }

    fn sweep(&mut self, cores: &[Core]) {
        Rc::make_mut(&mut self.tickets).retain(|ticket| ticket.is_valid(cores));
        (self.void, self.searches, self.ranks) = (0, 0, OnceCell::new());
    }
}

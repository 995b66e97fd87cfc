//! Going through an object's instances, to run an event for each.
//!
//! What lies between two events is time that the processor cannot overlap with either, once it has guessed a branch in the
//! first wrongly. So while events change nothing of the world but their own instances' positions, instances are checked
//! in runs beforehand, and their moves are noted afterwards.

use std::rc::Rc;

use gimlet_project::{Event, ObjectId};
use gimlet_vm::{Context, State, Struct};

use crate::World;
use crate::instances::{Instances, Slot, Ticket};

const LONGEST_RUN: usize = 31;

/// Gives a turn to each instance that was there when a phase of the frame began.
pub(crate) struct Turns {
    first_newcomer: u32,
    tickets: Option<Rc<Vec<Ticket>>>,
}

impl Turns {
    pub fn new(world: &World) -> Self {
        Self { first_newcomer: world.instances.next_serial(), tickets: None }
    }

    #[inline]
    pub fn includes(&self, ticket: Ticket) -> bool {
        ticket.serial < self.first_newcomer
    }

    /// Lines up an object's own instances.
    #[inline]
    pub fn queue(&mut self, vm: &Context, object: ObjectId) -> Queue<'_> {
        let instances = &World::of(vm).instances;
        vm.state.forget_last_grid();
        instances.forget_last_uses();
        let all = instances.shared_tickets_of(object);
        let count = all.iter().rposition(|&ticket| self.includes(ticket)).map_or(0, |last| last + 1);
        Queue { waiting: &self.tickets.insert(all)[..count], last: None, run: Run::default() }
    }
}

pub(crate) struct Queue<'a> {
    waiting: &'a [Ticket],
    last: Option<(Slot, Struct)>,
    run: Run,
}

/// The instances at the front of a queue that need no more checks, for as long as the world is not disturbed.
#[derive(Default)]
struct Run {
    /// The first is the one whose turn it was when they were checked. `None` ends them.
    instances: [Option<Struct>; LONGEST_RUN + 1],
    next: usize,
    /// How many it was allowed. That grows while runs get to their ends.
    allowed: usize,
    has_one_extent: bool,
}

impl Queue<'_> {
    /// Passes over those at the front that need no turn.
    #[inline(always)]
    pub fn skip_while(&mut self, instances: &Instances, is_idle: impl Fn(Slot) -> bool) {
        let mut waiting = self.waiting;
        while let Some((ticket, rest)) = waiting.split_first()
            && is_idle(ticket.slot())
        {
            instances.prefetch_bounds(rest);
            waiting = rest;
        }
        self.waiting = waiting;
    }

    /// The next that is still active, and may run an event now.
    #[inline(always)]
    pub fn next(&mut self, vm: &mut Context, event: Event) -> Option<(Slot, Struct)> {
        let world = vm.state.get::<World>();
        let (slot, variables) = self.next_due(world, &vm.state, event)?;
        let (last_slot, last) = self.last.replace((slot, variables)).unwrap_or((slot, variables));
        // The last instance is still in the cache now.
        match vm.heap.pass_turn(last, variables) {
            Some(true) if world.instances.copy_position(last_slot, last.position()) => {
                World::spread_move(&mut vm.state, last_slot)
            }
            Some(_) => {}
            None => {
                World::note_moves(vm);
                vm.heap.single_out(variables);
            }
        }
        World::of(vm).pass_loans(&vm.state, last, (slot, variables));
        Some((slot, variables))
    }

    /// The same, at less cost, for a queue that is gone through in no other way.
    #[inline(always)]
    pub fn next_in_run(&mut self, vm: &mut Context, event: Event) -> Option<(Slot, Struct)> {
        let run = &mut self.run;
        if let Some(&[Some(last), Some(next)]) = run.instances.get(run.next..).and_then(<[_]>::first_chunk)
            && vm.pass_turn_quietly(last, next, run.has_one_extent)
        {
            run.next += 1;
            return Some((self.waiting.get(run.next - 1)?.slot(), next));
        }
        self.start_run(vm, event)
    }

    #[inline(never)]
    fn start_run(&mut self, vm: &mut Context, event: Event) -> Option<(Slot, Struct)> {
        let Run { instances, next, allowed, .. } = &mut self.run;
        let is_finished = instances.get(*next + 1).is_none_or(Option::is_none);
        *allowed = if is_finished && vm.state.is_undisturbed() { (2 * *allowed + 1).min(LONGEST_RUN) } else { 0 };
        if *next > 0 {
            self.last = Some(self.waiting[*next - 1].slot()).zip(instances[*next]);
            self.waiting = &self.waiting[std::mem::take(next)..];
            vm.state.get::<World>().instances.copy_positions(vm.heap.take_quiet_moves());
        }
        let first @ (slot, variables) = self.next(vm, event)?;
        self.run.instances[..2].copy_from_slice(&[Some(variables), None]);
        if self.run.allowed > 0 {
            self.check_ahead(vm, slot);
        }
        vm.state.watch();
        Some(first)
    }

    /// Fills the run with those that can follow the one whose turn it is.
    #[inline(always)]
    fn check_ahead(&mut self, vm: &Context, first: Slot) {
        let (world, run) = (World::of(vm), &mut self.run);
        let instances = &world.instances;
        if world.pending.is_some() || instances.is_followed(first) {
            return;
        }
        run.has_one_extent = vm.state.has_lent_extent();
        let followers = &mut run.instances[1..=run.allowed];
        let count = instances.find_alike(self.waiting, first, run.has_one_extent, followers, vm.state.large_grid());
        run.instances.iter_mut().skip(count + 1).take(1).for_each(|end| *end = None);
    }

    #[inline(always)]
    fn next_due(&mut self, world: &World, state: &State, event: Event) -> Option<(Slot, Struct)> {
        let instances = &world.instances;
        loop {
            let &ticket = self.waiting.split_off_first()?;
            instances.prefetch_ahead(self.waiting, state.large_grid());
            let (slot, variables) = (ticket.slot(), instances.variables(ticket.slot()));
            if instances.is_active(ticket) && world.allows(event, variables) {
                return Some((slot, variables));
            }
        }
    }
}

//! Loops and safe points, and entering a function in the middle of a loop.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value, types};
use gimlet_bytecode::{Instruction, Register};

use super::Translator;
use super::range::Range;
use super::state::{Form, Kind, Slot, State};
use crate::CompileError;
use crate::body::Body;
use crate::liveness::{self, Registers};

/// A whole real that a loop assigns is assumed to have at most this many bits.
const COUNTER_BITS: u32 = 40;
/// If it may have no more than this many, a guard keeps it to that. Otherwise it is held as a float.
const NEAR_COUNTER: Range = Range::signed(COUNTER_BITS + 2);

/// An instruction that a loop jumps back to.
#[derive(Default)]
pub(super) struct LoopTop {
    /// A call would push every variable out of the processor's registers, so such a loop carries none round.
    has_call: bool,
    /// The instructions that jump back to it.
    bottoms: Vec<usize>,
    /// The registers that the loop assigns.
    written: Registers,
    /// Guards on the others that every pass makes, and so are made once before the first.
    hoisted: Vec<(Register, Kind)>,
    /// What holds on every arrival. It is kept from one walk to the next.
    assumed: Option<State>,
    blocks: Option<LoopBlocks>,
}

#[derive(Clone, Copy)]
struct LoopBlocks {
    /// For arrivals that have the assumed variables.
    warm: Block,
    /// If there is one bottom, its safe point comes just before `warm`, so that a pass makes one jump and not two.
    counted: Option<Block>,
    /// For arrivals that have only the frame.
    from_frame: Block,
}

pub(super) fn find_loops(body: &Body) -> BTreeMap<usize, LoopTop> {
    use Instruction::*;
    let is_call = |at: usize| {
        let (instruction, site) = (body.code[at], body.origins[at].site);
        let is_in_place = site.inlined.is_some() || site.primitive.is_some() && !site.is_varied;
        instruction.run().is_some() && !is_in_place
            || matches!(instruction, GetMapValue { .. } | SetMapValue { .. })
            || matches!(instruction, GetKey { .. } | SetKey { .. }) && site.is_varied
    };
    let mut loops = BTreeMap::<_, LoopTop>::new();
    for bottom in (0..body.code.len()).filter(|&at| body.code[at].is_loop()) {
        let top = body.target(bottom).unwrap_or(bottom);
        let (found, inside) = (loops.entry(top).or_default(), top.min(bottom)..=bottom);
        found.bottoms.push(bottom);
        found.has_call |= inside.clone().any(is_call);
        found.written = inside.fold(found.written, |all, at| all.union(liveness::writes(body.code[at])));
    }
    loops
}

impl Translator<'_> {
    pub(super) fn arrive_at_loop(&mut self) {
        if let Some(top) = self.loops.get_mut(&self.at) {
            top.blocks = None;
            if self.is_reachable {
                self.start_loop();
            }
        }
    }

    /// Counts a safe point, and goes on if nothing is due. Otherwise it calls the VM, and then goes to `resume`.
    pub(super) fn safe_point(&mut self, at: usize, resume: Block) {
        let (due, next) = (self.cold_block(), self.b.create_block());
        let fuel = if self.state.has_fuel {
            self.b.use_var(self.fuel)
        } else {
            self.load(types::I32, self.vm, self.abi.fields.fuel)
        };
        let fuel = self.b.ins().iadd_imm_s(fuel, -1);
        if self.state.has_fuel {
            self.b.def_var(self.fuel, fuel);
        } else {
            self.store(fuel, self.vm, self.abi.fields.fuel);
        }
        let is_due = self.compare_with(IntCC::SignedLessThan, fuel, 0);
        self.b.ins().brif(is_due, due, &[], next, &[]);

        self.continue_in(due);
        self.state.dirty(Registers::ALL).into_iter().for_each(|(register, slot)| self.write_to_frame(register, slot));
        self.store(fuel, self.vm, self.abi.fields.fuel);
        let pc = self.pc(at);
        let may_go_on = self.call_helper(self.abi.helpers.safe_point, &[pc, self.frame]);
        self.b.ins().brif(may_go_on, resume, &[], self.leave, &[]);
        self.continue_in(next);
    }

    /// On-stack replacement: enters at the loop that `entry` names, if the frame holds what the loop assumes.
    pub(super) fn loop_entries(&mut self, entry: Value) -> Result<(), CompileError> {
        let tops = self.loops.iter().filter_map(|(&at, top)| Some((at, top.blocks?, top.assumed.clone()?)));
        for (at, blocks, assumed) in tops.collect::<Vec<_>>() {
            let (this_one, another) = (self.cold_block(), self.cold_block());
            let is_this_one = self.compare_with(IntCC::Equal, entry, self.body.origins[at].index as i64 + 1);
            self.b.ins().brif(is_this_one, this_one, &[], another, &[]);

            self.at = at;
            self.resume_in(this_one, State::unknown(self.body.registers));
            self.attempt_or_exit(|this| {
                for (register, slot) in assumed.slots() {
                    if let Some(constant) = slot.constant {
                        let bits = this.bits(register);
                        this.guard_that(IntCC::Equal, bits, constant as i64);
                    }
                    this.require(register, slot.kind);
                }
            });
            self.b.ins().jump(blocks.from_frame, &[]);
            self.resume_in(blocks.from_frame, assumed.clone());
            self.state.forget_variables();
            self.state.has_fuel = false;
            self.conform_to(&assumed);
            self.b.ins().jump(blocks.warm, &[]);
            self.b.switch_to_block(another);
            self.size_limit.check(self.b.func)?;
        }
        self.b.ins().jump(self.leave, &[]);
        Ok(())
    }

    fn start_loop(&mut self) {
        let hoisted = self.loops[&self.at].hoisted.clone();
        self.attempt_or_exit(|this| hoisted.into_iter().for_each(|(register, kind)| this.require(register, kind)));
        self.state.keep_only(self.live[self.at]);
        self.bound_counters(self.at);
        let only_bottom = if let [bottom] = self.loops[&self.at].bottoms[..] { Some(bottom) } else { None };
        let counted = only_bottom.map(|_| self.b.create_block());
        let blocks = LoopBlocks { warm: self.b.create_block(), counted, from_frame: self.cold_block() };
        let assumed = self.assume(self.at, false);
        self.loops.entry(self.at).or_default().blocks = Some(blocks);
        self.conform_to(&assumed);
        self.b.ins().jump(counted.unwrap_or(blocks.warm), &[]);
        if let Some((bottom, counted)) = only_bottom.zip(counted) {
            self.resume_in(counted, assumed.clone());
            self.safe_point(bottom, blocks.from_frame);
            self.b.ins().jump(blocks.warm, &[]);
        }
        self.resume_in(blocks.warm, assumed);
    }

    pub(super) fn go_back(&mut self, top: usize) {
        self.state.keep_only(self.live[top]);
        self.is_reachable = false;
        let Some(blocks) = self.loops.get(&top).and_then(|top| top.blocks) else {
            // The top of the loop is reached only through a `catch`, which the interpreter runs.
            self.spill(self.live[top]);
            let pc = self.pc(top);
            self.store(pc, self.vm, self.abi.fields.saved_pc);
            self.store(self.frame, self.vm, self.abi.fields.saved_frame);
            self.b.ins().jump(self.leave, &[]);
            return;
        };
        let before = self.loops[&top].assumed.clone();
        self.bound_counters(top);
        self.hoist_guards(top);
        let assumed = self.assume(top, true);
        self.must_restart |= before.as_ref() != Some(&assumed);
        if blocks.counted.is_none() {
            self.safe_point(self.at, blocks.from_frame);
        }
        self.conform_to(&assumed);
        self.b.ins().jump(blocks.counted.unwrap_or(blocks.warm), &[]);
    }

    /// Guards that each whole real which the loop assigns is within the range of a counter, if it cannot be far outside.
    fn bound_counters(&mut self, top: usize) {
        // A guard that failed here has marked the top of the loop as varied.
        let LoopTop { has_call, written, assumed, .. } = &self.loops[&top];
        if *has_call || self.body.origins[top].site.is_varied {
            return;
        }
        let may_be_counter = |register| {
            written.contains(register)
                && assumed.as_ref().is_none_or(|assumed| matches!(assumed[register].kind, Kind::Whole(_)))
        };
        let counters = self.state.slots().filter_map(|(register, here)| {
            let Kind::Whole(range) = here.kind else { return None };
            (may_be_counter(register) && NEAR_COUNTER.contains(range))
                .then(|| (register, Kind::Whole(counter_range(range))))
        });
        let counters: Vec<_> = counters.collect();
        let (bottom, failure) = (std::mem::replace(&mut self.at, top), self.failure);
        self.attempt_or_exit(|this| counters.into_iter().for_each(|(register, kind)| this.require(register, kind)));
        (self.at, self.failure) = (bottom, failure);
    }

    /// At the bottom of a loop with a whole counter, guards that a limit which the loop never assigns is whole too. The
    /// guard is then hoisted, and each pass compares integers.
    pub(super) fn assume_whole_limit(&mut self, counter: Register, limit: Register) {
        let top = self.target();
        let is_fixed = self.loops.get(&top).is_some_and(|it| !it.has_call && !it.written.contains(limit));
        let has_failed = self.site().is_varied || self.site().has_converted || self.body.origins[top].site.is_varied;
        let is_unknown = matches!(self.state[limit], Slot { kind: Kind::Any | Kind::Real, constant: None, .. });
        if is_fixed && is_unknown && !has_failed && matches!(self.kind(counter), Kind::Whole(_)) {
            self.attempt_or_exit(|this| this.require(limit, Kind::Whole(Range::signed(COUNTER_BITS))));
        }
    }

    /// Finds the guards in a loop on registers that it never assigns. The next walk makes them once, before the loop.
    fn hoist_guards(&mut self, top: usize) {
        let Some(LoopTop { written, hoisted, assumed: Some(assumed), .. }) = self.loops.get_mut(&top) else { return };
        // A guard that was moved up and then failed has marked the top of the loop as varied.
        let is_varied = self.body.origins[top].site.is_varied;
        let candidates = self
            .state
            .slots()
            .filter(|&(register, _)| self.live[top].contains(register) && !written.contains(register) && !is_varied);
        for (register, here) in candidates {
            let known = assumed[register].kind;
            let is_news = matches!(known, Kind::Any | Kind::Real | Kind::Struct) && here.kind != known;
            if is_news && known.includes(here.kind) && hoisted.iter().all(|&(done, _)| done != register) {
                hoisted.push((register, here.kind));
                (assumed[register].kind, self.has_hoisted) = (here.kind, true);
            }
        }
    }

    /// Changes what a loop assumes so that it also holds here. Variables that its bottom has are carried round.
    fn assume(&mut self, top: usize, is_bottom: bool) -> State {
        let LoopTop { has_call, written, assumed, .. } = self.loops.entry(top).or_default();
        let assumed = assumed.get_or_insert_with(|| {
            let mut first = self.state.clone();
            first.forget_variables();
            first.has_fuel = !*has_call;
            first
        });
        assumed.may_be_stale |= self.state.may_be_stale;
        for (register, here) in self.state.slots().filter(|&(register, _)| self.live[top].contains(register)) {
            let (slot, is_written) = (&mut assumed[register], written.contains(register));
            slot.widen(here);
            if is_written {
                slot.widen(Slot { kind: for_any_pass(slot.kind, *has_call), ..Slot::default() });
            }
            if !is_bottom || *has_call || slot.constant.is_some() {
                continue;
            }
            let number = if slot.kind.allows(Form::Unboxed) { Form::Unboxed } else { Form::Float };
            let has_number = here.has(number) || is_written && slot.kind.is_number() && here.is_at_hand();
            slot.held[number as usize] |= has_number;
            slot.is_dirty |= is_written && here.is_dirty && slot.has(number);
            for form in [Form::Start, Form::Length] {
                slot.held[form as usize] |= !is_written && here.has(form) && slot.kind.allows(form);
            }
        }
        assumed.clone()
    }
}

fn counter_range(range: Range) -> Range {
    if range.low < 0 { Range::signed(COUNTER_BITS) } else { Range::unsigned(COUNTER_BITS) }
}

/// Widens the kind of a register that a loop assigns, so that its range does not grow with every walk.
fn for_any_pass(kind: Kind, has_call: bool) -> Kind {
    match kind {
        Kind::Whole(range) if !has_call && counter_range(range).contains(range) => Kind::Whole(counter_range(range)),
        Kind::Whole(_) => Kind::Real,
        Kind::Int64(_) => Kind::Int64(Range::SMALL_INT64),
        _ => kind,
    }
}

impl LoopTop {
    /// A guard that has moved up tells later code more, so everything is assumed afresh.
    pub(super) fn forget_assumptions(&mut self) {
        self.assumed = None;
    }
}

//! Jumps, loops and safe points, and entering a function in the middle of a loop.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, Value, types};
use gimlet_bytecode::{Instruction, Register};

use super::Translator;
use super::state::{Form, Kind, State};
use crate::layout::INT64_TAG;
use crate::liveness::{self, Registers};
use crate::{CompileError, Job};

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

pub(super) fn find_loops(job: &Job) -> BTreeMap<usize, LoopTop> {
    use Instruction::*;
    let mut loops = BTreeMap::<_, LoopTop>::new();
    for bottom in (0..job.code.len()).filter(|&at| job.code[at].is_loop()) {
        let top = liveness::target(job, bottom).unwrap_or(bottom);
        let is_call = |instruction: &Instruction| {
            instruction.run().is_some() || matches!(instruction, GetKey { .. } | SetKey { .. })
        };
        let (found, body) = (loops.entry(top).or_default(), &job.code[top.min(bottom)..=bottom]);
        found.bottoms.push(bottom);
        found.has_call |= body.iter().any(is_call);
        found.written = body.iter().fold(found.written, |all, &instruction| all.union(liveness::writes(instruction)));
    }
    loops
}

impl Translator<'_> {
    /// Where this instruction jumps to.
    pub(super) fn target(&self) -> usize {
        liveness::target(self.job, self.at).unwrap_or(self.at + 1)
    }

    /// Moves on to an instruction, joining any paths that meet there.
    pub(super) fn arrive(&mut self, at: usize) {
        if self.is_reachable && self.ahead.contains_key(&at) {
            self.goto_ahead(at);
        }
        self.at = at;
        if let Some((block, state)) = self.ahead.remove(&at) {
            self.resume_in(block, state);
        }
        if let Some(top) = self.loops.get_mut(&at) {
            top.blocks = None;
            if self.is_reachable {
                self.start_loop();
            }
        }
    }

    pub(super) fn resume_in(&mut self, block: Block, state: State) {
        self.b.switch_to_block(block);
        (self.state, self.is_reachable) = (state, true);
    }

    pub(super) fn fall_through(&mut self) {
        if self.is_reachable {
            self.goto_ahead(self.at + 1);
        }
    }

    pub(super) fn goto(&mut self, target: usize) {
        if target > self.at { self.goto_ahead(target) } else { self.go_back(target) }
    }

    /// Jumps to this instruction's target if the condition's truth is `when`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: Value, when: bool) {
        let (taken, next) = (self.b.create_block(), self.b.create_block());
        self.save_for_successors();
        let (if_true, if_false) = if when { (taken, next) } else { (next, taken) };
        self.b.ins().brif(condition, if_true, &[], if_false, &[]);
        let state = self.state.clone();
        self.b.seal_block(next);
        self.continue_in(taken);
        self.goto(self.target());
        self.resume_in(next, state);
    }

    /// For a test in several parts: if the condition holds then the test's truth is `truth`. Otherwise it goes on.
    pub(super) fn decide_if(&mut self, condition: Value, truth: bool, when: bool) {
        self.decide_with(condition, |this| this.goto(if truth == when { this.target() } else { this.at + 1 }));
    }

    /// The same, where more code finishes the test.
    pub(super) fn decide_with(&mut self, condition: Value, finish: impl FnOnce(&mut Self)) {
        let (decided, undecided) = (self.b.create_block(), self.b.create_block());
        self.save_for_successors();
        self.b.ins().brif(condition, decided, &[], undecided, &[]);
        let state = self.state.clone();
        self.b.seal_block(undecided);
        self.continue_in(decided);
        finish(self);
        self.fall_through();
        self.resume_in(undecided, state);
    }

    pub(super) fn switch(&mut self, src: Register, count: u16, low: i32) {
        self.save_for_successors();
        let (bits, number) = (self.integer(src), self.float(src));
        let (whole, enumerated) = (self.truncate(number), self.small_int64(bits));
        let back = self.b.ins().fcvt_from_sint(types::F64, whole);
        let (is_whole, is_int64) = (self.b.ins().fcmp(FloatCC::Equal, back, number), self.has_tag(bits, INT64_TAG));
        let (none, count_value) = (self.constant((i64::from(low) - 1) as u64), self.constant(count.into()));
        let whole = self.b.ins().select(is_whole, whole, none);
        let subject = self.b.ins().select(is_int64, enumerated, whole);
        let case = self.b.ins().iadd_imm_s(subject, -i64::from(low));
        let case = self.b.ins().umin(case, count_value);
        let case = self.b.ins().ireduce(types::I32, case);

        let cases = (self.at + 1..).take(usize::from(count) + 1).map(|at| {
            let is_jump = matches!(self.job.code[at], Instruction::Jump { .. });
            let block = self.edge_to(liveness::target(self.job, at).filter(|_| is_jump).unwrap_or(at));
            self.b.func.dfg.block_call(block, &[])
        });
        let cases: Vec<_> = cases.collect();
        let table =
            self.b.create_jump_table(JumpTableData::new(cases[usize::from(count)], &cases[..usize::from(count)]));
        self.b.ins().br_table(case, table);
        self.is_reachable = false;
    }

    /// Counts a safe point, and goes on if nothing is due. Otherwise it calls the VM, and then goes to `resume`.
    pub(super) fn safe_point(&mut self, at: usize, resume: Block) {
        let (due, next) = (self.cold_block(), self.b.create_block());
        let fuel = self.load(types::I32, self.vm, self.abi.fields.fuel);
        let fuel = self.b.ins().iadd_imm_s(fuel, -1);
        self.store(fuel, self.vm, self.abi.fields.fuel);
        let is_due = self.compare_with(IntCC::SignedLessThan, fuel, 0);
        self.b.ins().brif(is_due, due, &[], next, &[]);

        self.b.switch_to_block(due);
        let pc = self.pc(at);
        let may_go_on = self.call_helper(self.abi.helpers.safe_point, &[pc, self.frame]);
        self.b.ins().brif(may_go_on, resume, &[], self.leave, &[]);
        self.b.switch_to_block(next);
    }

    /// On-stack replacement: enters at the loop that `entry` names, if the frame holds what the loop assumes.
    pub(super) fn loop_entries(&mut self, entry: Value) -> Result<(), CompileError> {
        let tops = self.loops.iter().filter_map(|(&at, top)| Some((at, top.blocks?, top.assumed.clone()?)));
        for (at, blocks, assumed) in tops.collect::<Vec<_>>() {
            let (this_one, another) = (self.cold_block(), self.cold_block());
            let is_this_one = self.compare_with(IntCC::Equal, entry, at as i64 + 1);
            self.b.ins().brif(is_this_one, this_one, &[], another, &[]);

            self.at = at;
            self.resume_in(this_one, State::unknown(self.job.registers));
            self.attempt_or_exit(|this| assumed.slots().for_each(|(register, slot)| this.require(register, slot.kind)));
            self.b.ins().jump(blocks.from_frame, &[]);
            self.resume_in(blocks.from_frame, State::unknown(self.job.registers));
            self.enter_loop(&assumed, blocks.warm);
            self.b.switch_to_block(another);
            self.size_limit.check(self.b.func)?;
        }
        self.b.ins().jump(self.leave, &[]);
        Ok(())
    }

    pub(super) fn require(&mut self, register: Register, kind: Kind) {
        match kind {
            Kind::Any => {}
            Kind::Real if self.kind(register) == Kind::Real => {}
            Kind::Real => {
                let bits = self.integer(register);
                self.guard_that(IntCC::UnsignedLessThan, bits, crate::layout::FALSE as i64);
                self.state[register].kind = Kind::Real;
            }
            Kind::Array => self.guard_array(register),
            Kind::Struct => _ = self.struct_in(register),
            Kind::Shaped(shape) => self.guard_shape(super::Holder::In(register), shape),
        }
    }

    fn save_for_successors(&mut self) {
        self.save(liveness::after(self.job, self.live, self.at));
    }

    fn goto_ahead(&mut self, target: usize) {
        self.save(self.live[target]);
        let block = self.edge_to(target);
        self.b.ins().jump(block, &[]);
        self.is_reachable = false;
    }

    /// The block of a later instruction, which is told what is known here. The frame must be up to date.
    fn edge_to(&mut self, target: usize) -> Block {
        let mut state = self.state.clone();
        state.keep_only(self.live[target]);
        let (block, known) = self.ahead.entry(target).or_insert_with(|| (self.b.create_block(), state.clone()));
        known.meet(&state);
        *block
    }

    fn start_loop(&mut self) {
        let hoisted = self.loops[&self.at].hoisted.clone();
        self.attempt_or_exit(|this| hoisted.into_iter().for_each(|(register, kind)| this.require(register, kind)));
        self.save(self.live[self.at]);
        self.state.keep_only(self.live[self.at]);
        let only_bottom = if let [bottom] = self.loops[&self.at].bottoms[..] { Some(bottom) } else { None };
        let counted = only_bottom.map(|_| self.b.create_block());
        let blocks = LoopBlocks { warm: self.b.create_block(), counted, from_frame: self.cold_block() };
        let assumed = self.assume(self.at, false);
        self.loops.entry(self.at).or_default().blocks = Some(blocks);
        self.enter_loop(&assumed, counted.unwrap_or(blocks.warm));
        if let Some((bottom, counted)) = only_bottom.zip(counted) {
            self.b.switch_to_block(counted);
            self.safe_point(bottom, blocks.from_frame);
            self.b.ins().jump(blocks.warm, &[]);
        }
        self.resume_in(blocks.warm, assumed);
    }

    fn go_back(&mut self, top: usize) {
        self.save(self.live[top]);
        self.is_reachable = false;
        let Some(blocks) = self.loops.get(&top).and_then(|top| top.blocks) else {
            // The top of the loop is reached only through a `catch`, which the interpreter runs.
            let pc = self.pc(top);
            self.store(pc, self.vm, self.abi.fields.saved_pc);
            self.store(self.frame, self.vm, self.abi.fields.saved_frame);
            self.b.ins().jump(self.leave, &[]);
            return;
        };
        let before = self.loops[&top].assumed.clone();
        self.hoist_guards(top);
        let assumed = self.assume(top, true);
        self.must_restart |= before.as_ref() != Some(&assumed);
        if blocks.counted.is_none() {
            self.safe_point(self.at, blocks.from_frame);
        }
        self.enter_loop(&assumed, blocks.counted.unwrap_or(blocks.warm));
    }

    /// Finds the guards in a loop on registers that it never assigns. The next walk makes them once, before the loop.
    fn hoist_guards(&mut self, top: usize) {
        let Some(LoopTop { written, hoisted, assumed: Some(assumed), .. }) = self.loops.get_mut(&top) else { return };
        // A guard that was moved up and then failed has marked the top of the loop as varied.
        let candidates = self.state.slots().filter(|&(register, _)| {
            self.live[top].contains(register) && !written.contains(register) && !self.job.sites[top].is_varied
        });
        for (register, here) in candidates {
            let known = assumed[register].kind;
            if here.kind != known
                && here.kind.either(known) == known
                && hoisted.iter().all(|&(done, _)| done != register)
            {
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
            first
        });
        for (register, here) in self.state.slots().filter(|&(register, _)| self.live[top].contains(register)) {
            let carried: &[_] =
                if written.contains(register) { &[Form::Float] } else { &[Form::Float, Form::Start, Form::Length] };
            for &form in carried.iter().filter(|_| is_bottom && !*has_call) {
                assumed[register].held[form as usize] |= here.has(form);
            }
            assumed[register].widen(here.kind);
        }
        assumed.clone()
    }

    fn enter_loop(&mut self, assumed: &State, warm: Block) {
        for (register, slot) in assumed.slots() {
            Form::ALL.into_iter().filter(|&form| slot.has(form)).for_each(|form| _ = self.view(register, form));
        }
        self.b.ins().jump(warm, &[]);
    }
}

impl LoopTop {
    /// A guard that has moved up tells later code more, so everything is assumed afresh.
    pub(super) fn forget_assumptions(&mut self) {
        self.assumed = None;
    }
}

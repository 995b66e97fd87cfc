//! Jumps forwards, and the joining of paths.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, Value, types};
use gimlet_bytecode::{Instruction, Register};

use super::Translator;
use super::state::{Form, Kind, State, unboxed_constant};
use crate::layout::{FALSE, INT64_TAG, TRUE};

/// For up to this many cases, a few branches are quicker than a jump table, being better predicted.
const MOST_CASES_SEARCHED: u16 = 8;

/// A jump to a later instruction. Its block stays empty until all the jumps there are known, and then puts each register
/// where they agree that it will be.
pub(super) struct Edge {
    block: Block,
    state: State,
}

impl Translator<'_> {
    /// Where this instruction jumps to.
    pub(super) fn target(&self) -> usize {
        self.body.target(self.at).unwrap_or(self.at + 1)
    }

    /// Moves on to an instruction, joining any paths that meet there.
    pub(super) fn arrive(&mut self, at: usize) {
        if self.is_reachable && self.ahead.contains_key(&at) {
            self.goto_ahead(at);
        }
        self.at = at;
        if let Some(edges) = self.ahead.remove(&at) {
            self.join(edges);
        }
        self.arrive_at_loop();
    }

    fn join(&mut self, mut edges: Vec<Edge>) {
        if edges.len() == 1 {
            let Edge { block, state } = edges.remove(0);
            return self.resume_in(block, state);
        }
        let is_cold = |edge: &Edge| self.b.func.layout.is_cold(edge.block);
        let are_all_cold = edges.iter().all(is_cold);
        let states = |are_rare: bool| -> Vec<_> {
            edges.iter().filter(|edge| are_rare == (is_cold(edge) && !are_all_cold)).map(|edge| &edge.state).collect()
        };
        let joined = State::joined(&states(false), &states(true));
        let after = if are_all_cold { self.cold_block() } else { self.b.create_block() };
        for Edge { block, state } in edges {
            self.resume_in(block, state);
            self.conform_to(&joined);
            self.b.ins().jump(after, &[]);
        }
        self.b.seal_block(after);
        self.resume_in(after, joined);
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
        if let Some((dst, mut constants, kind)) = self.choice_of_integers(self.at) {
            constants.rotate_left(usize::from(when));
            let [if_true, if_false] = constants.map(|bits| self.constant(unboxed_constant(bits) as u64));
            let chosen = self.b.ins().select(condition, if_true, if_false);
            self.set_unboxed(dst, chosen, kind);
            return self.goto(self.at + 4);
        }
        let (taken, next) = (self.branch_block(), self.branch_block());
        let (if_true, if_false) = if when { (taken, next) } else { (next, taken) };
        self.b.ins().brif(condition, if_true, &[], if_false, &[]);
        let state = self.state.clone();
        self.b.seal_block(next);
        self.continue_in(taken);
        self.goto(self.target());
        self.resume_in(next, state);
    }

    /// If the next instruction branches on the bool that this one gives, does both, and says so. The branch then need not
    /// wait for the paths through this instruction to meet.
    pub(super) fn branch_at_once(&mut self, dst: Register, condition: Value) -> bool {
        let next = self.at + 1;
        let (Some(&Instruction::JumpIf { when, src, .. }), false) =
            (self.body.code.get(next), self.loops.contains_key(&next))
        else {
            return false;
        };
        let is_plain = |&target: &usize| src == dst && target > next && self.choice_of_integers(next).is_none();
        let Some(target) = self.body.target(next).filter(is_plain) else { return false };
        let (blocks @ [if_false, if_true], state) = ([(); 2].map(|()| self.branch_block()), self.state.clone());
        self.b.ins().brif(condition, if_true, &[], if_false, &[]);
        for (truth, block) in [false, true].into_iter().zip(blocks) {
            self.b.seal_block(block);
            self.resume_in(block, state.clone());
            self.load_constant(dst, if truth { TRUE } else { FALSE });
            self.goto(if truth == when { target } else { next + 1 });
        }
        true
    }

    /// If a branch only chooses which of two integers to load, as for `a < b` as a value: where to, the one for going
    /// on and the one for jumping, and their kind. That needs no branch, which the processor might mispredict.
    fn choice_of_integers(&self, at: usize) -> Option<(Register, [u64; 2], Kind)> {
        use Instruction::{Jump, Load};
        let &[Load { dst, value: first }, Jump { offset }, Load { dst: same, value: second }] =
            self.body.code[at + 1..].first_chunk()?
        else {
            return None;
        };
        let kind = Kind::of_constant(first.0).either(Kind::of_constant(second.0));
        let is_choice = self.body.target(at) == Some(at + 3) && offset.0 == 2 && dst == same && kind.range().is_some();
        is_choice.then_some((dst, [first.0, second.0], kind))
    }

    /// Jumps for a truth that is known already.
    pub(super) fn jump_if_known(&mut self, truth: bool, when: bool) {
        if truth == when {
            self.goto(self.target());
        }
    }

    /// For a test in several parts: if the condition holds then the test's truth is `truth`. Otherwise it goes on.
    pub(super) fn decide_if(&mut self, condition: Value, truth: bool, when: bool) {
        self.decide_with(condition, |this| this.jump_if_known(truth, when));
    }

    /// The same, where more code finishes the test.
    pub(super) fn decide_with(&mut self, condition: Value, finish: impl FnOnce(&mut Self)) {
        let undecided = self.branch_block();
        self.decide(condition, undecided, finish);
    }

    /// The same, for a condition that nearly always holds.
    pub(super) fn decide_mostly(&mut self, condition: Value, finish: impl FnOnce(&mut Self)) {
        let undecided = self.cold_block();
        self.decide(condition, undecided, finish);
    }

    fn decide(&mut self, condition: Value, undecided: Block, finish: impl FnOnce(&mut Self)) {
        let decided = self.branch_block();
        self.b.ins().brif(condition, decided, &[], undecided, &[]);
        let (state, failure) = (self.state.clone(), self.failure);
        self.b.seal_block(undecided);
        self.continue_in(decided);
        finish(self);
        self.fall_through();
        self.failure = failure;
        self.resume_in(undecided, state);
    }

    /// A block that is cold if this one is.
    pub(super) fn branch_block(&mut self) -> Block {
        let is_cold = self.b.current_block().is_some_and(|current| self.b.func.layout.is_cold(current));
        if is_cold { self.cold_block() } else { self.b.create_block() }
    }

    /// Moves on to a block whose predecessors are all known. Sealing it now spares it block parameters.
    pub(super) fn continue_in(&mut self, block: Block) {
        self.b.seal_block(block);
        self.b.switch_to_block(block);
    }

    pub(super) fn switch(&mut self, src: Register, count: u16, low: i32) {
        let subject = match self.kind(src) {
            Kind::Whole(_) | Kind::Int64(_) => self.view(src, Form::Unboxed),
            _ => self.subject_of_switch(src, i64::from(low) - 1),
        };
        let case = self.b.ins().iadd_imm_s(subject, -i64::from(low));

        let mut blocks = BTreeMap::new();
        let cases = (self.at + 1..).take(usize::from(count) + 1).map(|at| {
            let is_jump = matches!(self.body.code[at], Instruction::Jump { .. });
            let target = self.body.target(at).filter(|_| is_jump).unwrap_or(at);
            *blocks.entry(target).or_insert_with(|| self.b.create_block())
        });
        let cases: Vec<_> = cases.collect();
        if count <= MOST_CASES_SEARCHED {
            self.search_cases(case, 0, &cases);
        } else {
            let last = self.constant(count.into());
            let case = self.b.ins().umin(case, last);
            let case = self.b.ins().ireduce(types::I32, case);
            let calls: Vec<_> = cases.iter().map(|&block| self.b.func.dfg.block_call(block, &[])).collect();
            let table = JumpTableData::new(calls[usize::from(count)], &calls[..usize::from(count)]);
            let table = self.b.create_jump_table(table);
            self.b.ins().br_table(case, table);
        }
        for (target, block) in blocks {
            self.b.seal_block(block);
            self.add_edge(block, target);
        }
    }

    /// The number of a small int64 or a whole real, or else `no_case`.
    fn subject_of_switch(&mut self, src: Register, no_case: i64) -> Value {
        let (bits, number) = (self.bits(src), self.float(src));
        let [real, done] = [(); 2].map(|()| self.branch_block());
        let subject = self.b.append_block_param(done, types::I64);
        let (is_int64, enumerated) = (self.has_tag(bits, INT64_TAG), self.payload(bits));
        self.b.ins().brif(is_int64, done, &[enumerated.into()], real, &[]);
        self.continue_in(real);
        let (whole, no_case) = (self.unbox_real(number), self.constant(no_case as u64));
        let back = self.b.ins().fcvt_from_sint(types::F64, whole);
        let is_whole = self.b.ins().fcmp(FloatCC::Equal, back, number);
        self.b.ins().brif(is_whole, done, &[whole.into()], done, &[no_case.into()]);
        self.continue_in(done);
        subject
    }

    /// Jumps to the block for a case by binary search. The first is for case `first`, and the last for all higher ones.
    fn search_cases(&mut self, case: Value, first: usize, blocks: &[Block]) {
        if blocks.iter().all(|&block| block == blocks[0]) {
            self.b.ins().jump(blocks[0], &[]);
            return;
        }
        let (middle, [below, above]) = (blocks.len() / 2, [(); 2].map(|()| self.branch_block()));
        let is_below = self.compare_with(IntCC::UnsignedLessThan, case, (first + middle) as i64);
        self.b.ins().brif(is_below, below, &[], above, &[]);
        self.continue_in(below);
        self.search_cases(case, first, &blocks[..middle]);
        self.continue_in(above);
        self.search_cases(case, first + middle, &blocks[middle..]);
    }

    fn goto_ahead(&mut self, target: usize) {
        let empty = self.b.current_block().filter(|&current| self.b.func.layout.first_inst(current).is_none());
        let block = empty.unwrap_or_else(|| {
            let block = self.branch_block();
            self.b.ins().jump(block, &[]);
            self.b.seal_block(block);
            block
        });
        self.add_edge(block, target);
    }

    fn add_edge(&mut self, block: Block, target: usize) {
        let mut state = self.state.clone();
        state.keep_only(self.live[target]);
        self.ahead.entry(target).or_default().push(Edge { block, state });
        self.is_reachable = false;
    }
}

//! Jumps forwards, and the joining of paths.

use std::collections::BTreeMap;

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{Block, InstBuilder, JumpTableData, Value, types};
use gimlet_bytecode::{Instruction, Register};

use super::Translator;
use super::state::{Form, Kind, State};
use crate::layout::INT64_TAG;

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
        let (taken, next) = (self.branch_block(), self.branch_block());
        let (if_true, if_false) = if when { (taken, next) } else { (next, taken) };
        self.b.ins().brif(condition, if_true, &[], if_false, &[]);
        let state = self.state.clone();
        self.b.seal_block(next);
        self.continue_in(taken);
        self.goto(self.target());
        self.resume_in(next, state);
    }

    /// The same for a truth that is known already.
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
        let (decided, undecided) = (self.branch_block(), self.branch_block());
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
            _ => {
                let (bits, number) = (self.bits(src), self.float(src));
                let (whole, enumerated) = (self.unbox_real(number), self.payload(bits));
                let back = self.b.ins().fcvt_from_sint(types::F64, whole);
                let is_whole = self.b.ins().fcmp(FloatCC::Equal, back, number);
                let (is_int64, none) = (self.has_tag(bits, INT64_TAG), self.constant((i64::from(low) - 1) as u64));
                let whole = self.b.ins().select(is_whole, whole, none);
                self.b.ins().select(is_int64, enumerated, whole)
            }
        };
        let (case, last) = (self.b.ins().iadd_imm_s(subject, -i64::from(low)), self.constant(count.into()));
        let case = self.b.ins().umin(case, last);
        let case = self.b.ins().ireduce(types::I32, case);

        let mut blocks = BTreeMap::new();
        let cases = (self.at + 1..).take(usize::from(count) + 1).map(|at| {
            let is_jump = matches!(self.body.code[at], Instruction::Jump { .. });
            let target = self.body.target(at).filter(|_| is_jump).unwrap_or(at);
            let block = *blocks.entry(target).or_insert_with(|| self.b.create_block());
            self.b.func.dfg.block_call(block, &[])
        });
        let cases: Vec<_> = cases.collect();
        let table =
            self.b.create_jump_table(JumpTableData::new(cases[usize::from(count)], &cases[..usize::from(count)]));
        self.b.ins().br_table(case, table);
        for (target, block) in blocks {
            self.b.seal_block(block);
            self.add_edge(block, target);
        }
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

//! Collecting one function's instructions: labels, registers, and which variables certainly have a value.

use gimlet_bytecode::{Handler, Instruction, Offset, Operand, Register};
use gimlet_diagnostics::Span;
use smallvec::SmallVec;

/// Room for this many instructions saves most functions from growing.
const TYPICAL_LENGTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(usize);

/// The registers that are assigned on every path to a point. `None` where no path leads.
pub(super) type Assigned = Option<SmallVec<[u64; 2]>>;

#[derive(Default)]
pub(super) struct Assembler {
    code: Vec<Instruction>,
    spans: Vec<Span>,
    /// Instructions for the very start, which are only known once the rest is.
    prologue: Vec<(Instruction, Span)>,
    handlers: Vec<Handler>,
    labels: Vec<(usize, Assigned)>,
    jumps: Vec<(usize, Label)>,
    pub(super) assigned: Assigned,
    /// The first free register, and the most ever in use.
    top: usize,
    size: usize,
}

pub(super) struct Assembled {
    pub(super) code: Vec<Instruction>,
    pub(super) spans: Vec<Span>,
    pub(super) handlers: Vec<Handler>,
    /// `None` if the function needs more than a frame can have.
    pub(super) registers: Option<u16>,
}

impl Assembler {
    pub(super) fn new() -> Self {
        let top = usize::from(Register::FIRST_PARAMETER.0);
        let (code, spans) = (Vec::with_capacity(TYPICAL_LENGTH), Vec::with_capacity(TYPICAL_LENGTH));
        let (labels, jumps) = (Vec::with_capacity(TYPICAL_LENGTH / 2), Vec::with_capacity(TYPICAL_LENGTH / 2));
        Self { code, spans, labels, jumps, assigned: Some(SmallVec::new()), top, size: top, ..Self::default() }
    }

    pub(super) fn emit(&mut self, instruction: Instruction, span: Span) {
        if instruction.is_terminator() {
            self.assigned = None;
        }
        self.code.push(instruction);
        self.spans.push(span);
    }

    pub(super) fn emit_first(&mut self, instruction: Instruction, span: Span) {
        self.prologue.push((instruction, span));
    }

    /// Emits the instruction that `make` gives, with the offset that leads to `target`.
    pub(super) fn jump(&mut self, target: Label, span: Span, make: impl FnOnce(Offset) -> Instruction) {
        self.flow_to(target);
        self.jumps.push((self.code.len(), target));
        self.emit(make(Offset(0)), span);
    }

    pub(super) fn goto(&mut self, target: Label, span: Span) {
        if self.assigned.is_some() {
            self.jump(target, span, |offset| Instruction::Jump { offset });
        }
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push((0, None));
        Label(self.labels.len() - 1)
    }

    /// Makes a label refer to the next instruction.
    pub(super) fn define_label(&mut self, label: Label) {
        self.flow_to(label);
        self.labels[label.0].0 = self.code.len();
        self.assigned = self.labels[label.0].1.clone();
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.label();
        self.define_label(label);
        label
    }

    pub(super) fn position(&self) -> u32 {
        self.code.len() as u32
    }

    /// Makes this the place where errors since `start` are caught. `assigned` is as it was there.
    pub(super) fn catch_here(&mut self, start: u32, assigned: Assigned, exception: Register) {
        self.handlers.push(Handler { covers: start..self.position(), target: self.position(), exception });
        self.assigned = assigned;
    }

    /// Takes a run of registers. Past the limit they all get one number, and the function is refused at the end.
    pub(super) fn reserve(&mut self, count: usize) -> Register {
        let first = self.next_free();
        self.top += count;
        self.size = self.size.max(self.top);
        first
    }

    pub(super) fn temporary(&mut self) -> Register {
        self.reserve(1)
    }

    pub(super) fn next_free(&self) -> Register {
        Register(self.top.min(Register::LIMIT.into()) as u16)
    }

    /// Gives back this register and all above it.
    pub(super) fn release(&mut self, first: Register) {
        self.top = first.0.into();
    }

    pub(super) fn is_assigned(&self, register: Register) -> bool {
        let (word, bit) = word_and_bit(register);
        self.assigned.as_ref().is_none_or(|words| words.get(word).is_some_and(|word| word & bit != 0))
    }

    pub(super) fn note_assigned(&mut self, register: Register) {
        let (word, bit) = word_and_bit(register);
        if let Some(words) = &mut self.assigned {
            words.resize(words.len().max(word + 1), 0);
            words[word] |= bit;
        }
    }

    pub(super) fn finish(mut self) -> Assembled {
        for (at, label) in self.jumps {
            self.code[at].for_each_operand(|_, operand| {
                if let Operand::Offset(offset) = operand {
                    offset.0 = self.labels[label.0].0 as i32 - at as i32;
                }
            });
        }
        let shift = self.prologue.len() as u32;
        for Handler { covers, target, .. } in &mut self.handlers {
            (*covers, *target) = (covers.start + shift..covers.end + shift, *target + shift);
        }
        self.code.splice(..0, self.prologue.iter().map(|&(instruction, _)| instruction));
        self.spans.splice(..0, self.prologue.iter().map(|&(_, span)| span));
        self.code.shrink_to_fit();
        self.spans.shrink_to_fit();
        let registers = u16::try_from(self.size).ok().filter(|&size| size <= Register::LIMIT);
        Assembled { code: self.code, spans: self.spans, handlers: self.handlers, registers }
    }

    /// Variables are never unassigned, so a jump backwards adds nothing to what is known at its label.
    fn flow_to(&mut self, label: Label) {
        match (&mut self.labels[label.0].1, &self.assigned) {
            (Some(there), Some(here)) => {
                there.truncate(here.len());
                there.iter_mut().zip(here).for_each(|(there, here)| *there &= here);
            }
            (there @ None, here) => there.clone_from(here),
            (Some(_), None) => {}
        }
    }
}

fn word_and_bit(register: Register) -> (usize, u64) {
    (usize::from(register.0 / 64), 1 << (register.0 % 64))
}

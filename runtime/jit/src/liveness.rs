//! Which registers may still be read at each instruction. The others need never be written to the frame.

use gimlet_bytecode::{Instruction, Operand, Register};

use crate::{CompileError, Job, MOST_REGISTERS, budget};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Registers([u64; MOST_REGISTERS as usize / 64]);

impl Registers {
    pub(crate) fn contains(self, register: Register) -> bool {
        self.0.get(usize::from(register.0 / 64)).is_some_and(|word| word >> (register.0 % 64) & 1 == 1)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn add_run(&mut self, first: Register, count: u16) {
        for register in first.0..first.plus(count).0.min(MOST_REGISTERS) {
            self.0[usize::from(register / 64)] |= 1 << (register % 64);
        }
    }
}

/// The registers that are live before each instruction.
pub(crate) fn analyse(job: &Job) -> Result<Vec<Registers>, CompileError> {
    let effects: Vec<_> = job.code.iter().map(|&instruction| reads_and_writes(instruction, job)).collect();
    let mut live = vec![Registers::default(); job.code.len()];
    let (mut is_settled, mut steps) = (false, 0);
    while !std::mem::replace(&mut is_settled, true) {
        steps += job.code.len() * (1 + job.handlers.len());
        budget::require(steps <= budget::MOST_LIVENESS_STEPS)?;
        for (at, &(reads, writes)) in effects.iter().enumerate().rev() {
            let handlers = job.handlers.iter().filter(|handler| handler.covers.contains(&(at as u32)));
            let if_caught = handlers.fold(reads, |all, handler| all.union(live[handler.target as usize]));
            let before = after(job, &live, at).without(writes).union(if_caught);
            is_settled &= std::mem::replace(&mut live[at], before) == before;
        }
    }
    Ok(live)
}

pub(crate) fn after(job: &Job, live: &[Registers], at: usize) -> Registers {
    let instruction = job.code[at];
    let following = match instruction {
        Instruction::Switch { count, .. } => usize::from(count) + 1,
        _ => usize::from(!instruction.is_terminator()),
    };
    let successors = (at + 1..=at + following).chain(target(job, at));
    successors.fold(Registers::default(), |all, successor| all.union(live[successor]))
}

/// Where an instruction may jump to.
pub(crate) fn target(job: &Job, at: usize) -> Option<usize> {
    job.code[at].offset().map(|offset| at.wrapping_add_signed(offset.0 as isize))
}

/// The registers that an instruction assigns. One that is only made into an array does not count.
pub(crate) fn writes(mut instruction: Instruction) -> Registers {
    let (mut written, is_argument) = (Registers::default(), matches!(instruction, Instruction::SetArgument { .. }));
    instruction.for_each_operand(|field, operand| match (field, operand) {
        ("dst" | "counter", Operand::Register(register)) => written.add_run(*register, 1),
        ("state", Operand::Register(register)) => {
            written.add_run(*register, Register::WITH_STATE);
            written.add_run(Register::SELF, 2);
        }
        ("extras", _) if is_argument => written.add_run(Register::FIRST_PARAMETER, u16::MAX),
        _ => {}
    });
    written
}

fn reads_and_writes(mut instruction: Instruction, job: &Job) -> (Registers, Registers) {
    let (mut reads, mut writes) = (Registers::default(), Registers::default());
    reads.add_run(Register::SELF, 2);
    instruction.for_each_operand(|field, operand| match (field, operand) {
        ("dst", Operand::Register(register)) => writes.add_run(*register, 1),
        ("first" | "window", _) => {}
        (_, Operand::Register(register)) => reads.add_run(*register, 1),
        _ => {}
    });
    if let Some((first, count)) = instruction.run() {
        reads.add_run(first, count);
    }
    match instruction {
        Instruction::GetArgument { .. } | Instruction::SetArgument { .. } => {
            reads.add_run(Register::FIRST_PARAMETER, job.parameters);
        }
        // It may be `gc_collect`, which must see that a variable has let go of its value.
        Instruction::CallNative { first, count: 0, .. } => reads.add_run(Register(0), first.0),
        _ => {}
    }
    (reads, writes)
}

//! Bounds on the native tier's own time and memory. A function that would pass one stays in the interpreter.
//!
//! They count work rather than time, so the same functions are compiled on every machine.

use cranelift_codegen::ir::Function;

use crate::CompileError;
use crate::liveness::Registers;

/// Larger functions would take long to compile, and are mostly run once.
pub const MOST_INSTRUCTIONS: usize = 6000;
pub const MOST_REGISTERS: u16 = 256;

/// Instructions visited by the liveness analysis, each counted once more for every `try` in the function.
pub(crate) const MOST_LIVENESS_STEPS: usize = 20_000_000;
/// SSA values made by all the attempts to translate one function.
pub(crate) const MOST_VALUES_TRANSLATED: usize = 1_000_000;
/// SSA values, and instructions, in the function that Cranelift is given. Its time grows faster than their number.
const MOST_VALUES: usize = 200_000;
/// Basic blocks times registers. Building SSA form may note every register's value in every block.
const MOST_BLOCK_REGISTERS: usize = 2_000_000;
/// Cranelift's instructions times the most registers that are live at once, which is what register allocation costs.
const MOST_INSTRUCTION_REGISTERS: usize = 2_000_000;
/// Bytes of machine code for one VM. Code that has been replaced counts, since it may still be running and is never freed.
pub(crate) const MOST_CODE: usize = 128 << 20;
/// Each function's code starts on a new page.
pub(crate) const PAGE: usize = 4096;

/// How large one function may grow as it is translated.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit {
    blocks: usize,
    instructions: usize,
}

impl SizeLimit {
    /// `live` has the registers that are live at each instruction.
    pub(crate) fn new(registers: u16, live: &[Registers]) -> Self {
        let most_live = live.iter().map(|live| live.count()).max().unwrap_or(0);
        Self {
            blocks: MOST_BLOCK_REGISTERS / usize::from(registers).max(1),
            instructions: MOST_VALUES.min(MOST_INSTRUCTION_REGISTERS / most_live.max(1)),
        }
    }

    pub(crate) fn check(self, function: &Function) -> Result<(), CompileError> {
        let dfg = &function.dfg;
        require(
            dfg.num_values() <= MOST_VALUES && dfg.num_blocks() <= self.blocks && dfg.num_insts() <= self.instructions,
        )
    }
}

pub(crate) fn require(is_within_budget: bool) -> Result<(), CompileError> {
    if is_within_budget { Ok(()) } else { Err(CompileError::OverBudget) }
}

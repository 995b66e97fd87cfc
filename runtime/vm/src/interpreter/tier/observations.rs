//! What the interpreter notes as it runs, by the address of the instruction.
//!
//! The tables are of a fixed size. Two instructions that share an entry only make each other's native code less
//! specialised, since that code guards all that it assumes.

use gimlet_bytecode::{CalleeForm, FunctionId, Instruction};
use gimlet_jit::Site;

use crate::heap::ShapeId;

const SITES: usize = 1 << 20;
const CALL_SITES: usize = 1 << 17;

const VARIED: u8 = 1;
const CONVERTED: u8 = 2;
const INT64_PAIR: u8 = 4;

const NO_TARGET: u64 = 0;
const MANY_TARGETS: u64 = u64::MAX;

pub(crate) struct Observations {
    flags: Box<[u8; SITES]>,
    targets: Box<[u64; CALL_SITES]>,
}

/// What a call has reached.
pub(super) struct CallTarget {
    pub(super) function: FunctionId,
    pub(super) form: CalleeForm,
    /// The shape of the struct that the method was a member of, if it was.
    pub(super) holder: ShapeId,
}

impl Observations {
    pub(super) fn new() -> Self {
        // SAFETY: zeros are valid integers. They are not touched until they are used.
        unsafe { Self { flags: Box::new_zeroed().assume_init(), targets: Box::new_zeroed().assume_init() } }
    }

    /// The instruction has met something that no other note describes.
    #[inline(always)]
    pub(crate) fn note_varied(&mut self, pc: *const Instruction) {
        self.flags[number(pc) % SITES] |= VARIED;
    }

    /// It has met a small integer in place of a real, or a handle in place of a struct.
    #[inline(always)]
    pub(crate) fn note_converted(&mut self, pc: *const Instruction) {
        self.flags[number(pc) % SITES] |= CONVERTED;
    }

    #[inline(always)]
    pub(crate) fn note_int64_pair(&mut self, pc: *const Instruction) {
        self.flags[number(pc) % SITES] |= INT64_PAIR;
    }

    #[inline(always)]
    pub(crate) fn note_call(
        &mut self,
        pc: *const Instruction,
        function: FunctionId,
        form: CalleeForm,
        holder: ShapeId,
    ) {
        let target = u64::from(holder.0) << 32 | u64::from(function.0 + 1) << 2 | form as u64;
        let known = &mut self.targets[number(pc) % CALL_SITES];
        if *known != target {
            *known = if *known == NO_TARGET { target } else { MANY_TARGETS };
        }
    }

    pub(super) fn site(&self, pc: *const Instruction) -> Site {
        let has = |flag| self.flags[number(pc) % SITES] & flag != 0;
        Site {
            is_varied: has(VARIED),
            has_converted: has(CONVERTED),
            has_int64_pair: has(INT64_PAIR),
            ..Site::default()
        }
    }

    pub(super) fn only_target(&self, pc: *const Instruction) -> Option<CallTarget> {
        let target = self.targets[number(pc) % CALL_SITES];
        (target != NO_TARGET && target != MANY_TARGETS).then(|| CallTarget {
            function: FunctionId((target as u32 >> 2) - 1),
            form: [CalleeForm::Handle, CalleeForm::Method, CalleeForm::BoundMethod][target as usize & 3],
            holder: ShapeId((target >> 32) as u32),
        })
    }
}

#[inline(always)]
fn number(pc: *const Instruction) -> usize {
    pc as usize / size_of::<Instruction>()
}

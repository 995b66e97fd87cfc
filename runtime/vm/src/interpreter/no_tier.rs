//! What stands in for the native tier in a build without one. No function ever has native code.

use gimlet_bytecode::{CalleeForm, FunctionId, Instruction, Register};

use super::stack::Frame;
use crate::code::NativeCode;
use crate::heap::ShapeId;
use crate::{FunctionInfo, Result, TierStatistics, Value, Vm};

pub(crate) struct Tier {
    pub(super) seen: Observations,
    pub(super) entered: FunctionId,
    pub(super) statistics: TierStatistics,
}

impl Tier {
    pub(crate) fn new() -> Self {
        Self { seen: Observations, entered: FunctionId(0), statistics: TierStatistics::default() }
    }
}

pub(super) struct Observations;

impl Observations {
    pub(super) fn note_varied(&mut self, _: *const Instruction) {}

    pub(super) fn note_converted(&mut self, _: *const Instruction) {}

    pub(super) fn note_int64_pair(&mut self, _: *const Instruction) {}

    pub(super) fn note_call(&mut self, _: *const Instruction, _: FunctionId, _: CalleeForm, _: ShapeId) {}
}

/// Without native code, nothing calls a built-in directly.
#[doc(hidden)]
#[macro_export]
macro_rules! native_entry {
    ($($entry:tt)*) => {
        None
    };
}

impl Vm {
    pub(crate) fn reset_tier(&mut self, _: FunctionId) {}

    pub(super) fn registers_kept_natively(&self, _: &FunctionInfo, _: usize) -> Option<Vec<Register>> {
        None
    }

    pub(super) fn compile_on_entry(&mut self) -> Option<NativeCode> {
        None
    }

    pub(super) fn run_native(&mut self, _: NativeCode, _: usize) -> Result<Option<Value>> {
        Ok(None)
    }

    pub(super) fn with_native_room<T>(&mut self, _: Frame, work: impl FnOnce(&mut Self, bool) -> T) -> T {
        work(self, true)
    }

    pub(super) fn call_native_code(&mut self, _: NativeCode, _: Frame, _: usize) -> Option<Value> {
        None
    }

    pub(super) fn after_exit(&mut self) -> Result<()> {
        Ok(())
    }

    pub(super) fn continue_natively(&mut self, _: NativeCode, _: usize) -> Result<()> {
        Ok(())
    }

    pub(super) fn enter_native_loop(&mut self, top: *mut Instruction) -> Result<()> {
        self.stack.current.pc = top;
        Ok(())
    }

    pub(super) fn update_tier(&mut self) -> bool {
        false
    }
}

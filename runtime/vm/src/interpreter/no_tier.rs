//! What stands in for the native tier in a build without one. No function ever has native code.

use gimlet_bytecode::{FunctionId, Instruction};

use crate::code::NativeCode;
use crate::{Result, Value, Vm};

pub(crate) struct Tier {
    pub(super) entered: FunctionId,
}

impl Tier {
    pub(crate) fn new() -> Self {
        Self { entered: FunctionId(0) }
    }

    pub(super) fn note_varied(&mut self, _: *const Instruction) {}
}

impl Vm {
    pub(crate) fn reset_tier(&mut self, _: FunctionId) {}

    pub(super) fn compile_on_entry(&mut self) -> Option<NativeCode> {
        None
    }

    pub(super) fn run_native(&mut self, _: NativeCode, _: usize) -> Result<Option<Value>> {
        Ok(None)
    }

    pub(super) fn continue_natively(&mut self, _: NativeCode, _: usize) -> Result<()> {
        Ok(())
    }

    pub(super) fn repeat_natively(&mut self, top: *mut Instruction) -> Result<()> {
        self.stack.current.pc = top;
        Ok(())
    }

    pub(super) fn attend_to_tier(&mut self) -> bool {
        false
    }
}

//! Cranelift, and the memory that holds the machine code.

use cranelift_codegen::Context;
use cranelift_codegen::ir::{AbiParam, types};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use crate::{Abi, Job, budget, translate};

#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    #[error("Cranelift does not support this processor")]
    Unsupported,
    #[error("compiling this would take too much time or memory")]
    OverBudget,
    #[error(transparent)]
    Cranelift(#[from] Box<ModuleError>),
}

/// Owns all the code that it has compiled. That is leaked if it is dropped without [`free`](Self::free).
pub struct Backend {
    abi: Abi,
    module: JITModule,
    /// It keeps its buffers from one function to the next.
    context: Context,
    /// The memory that machine code takes.
    code_bytes: usize,
}

impl Backend {
    pub fn new(abi: Abi) -> Result<Self, CompileError> {
        if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            return Err(CompileError::Unsupported);
        }
        let verify = if cfg!(debug_assertions) { "true" } else { "false" };
        // Translation has already done what Cranelift's optimiser would, and without it compiling takes a quarter less time.
        let flags = [("opt_level", "none"), ("enable_verifier", verify), ("unwind_info", "false")];
        let module = JITModule::new(JITBuilder::with_flags(&flags, default_libcall_names()).map_err(Box::new)?);
        Ok(Self { abi, context: module.make_context(), module, code_bytes: 0 })
    }

    /// Gives the address of the code.
    pub fn compile(&mut self, job: &Job) -> Result<usize, CompileError> {
        budget::require(self.code_bytes < budget::MOST_CODE)?;
        let context = &mut self.context;
        self.module.clear_context(context);
        let mut signature = self.module.make_signature();
        signature.params.extend([AbiParam::new(types::I64); 3]);
        signature.returns.push(AbiParam::new(types::I64));
        context.func = translate::function(job, &self.abi, &signature, self.module.target_config())?;

        let id = self.module.declare_anonymous_function(&signature).map_err(Box::new)?;
        self.module.define_function(id, context).map_err(Box::new)?;
        self.code_bytes +=
            context.compiled_code().map_or(0, |code| code.code_buffer().len()).next_multiple_of(budget::PAGE);
        self.module.finalize_definitions().map_err(Box::new)?;

        Ok(self.module.get_finalized_function(id) as usize)
    }

    /// Frees the memory that compiling has used.
    pub fn rest(&mut self) {
        self.context = self.module.make_context();
    }

    /// # Safety
    /// None of the code may be running, or be called afterwards.
    #[allow(unsafe_code)]
    pub unsafe fn free(self) {
        // SAFETY: the caller's promise is the one that Cranelift asks for.
        unsafe { self.module.free_memory() }
    }
}

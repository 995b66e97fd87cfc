//! The thread that compiles, so that no frame waits for it.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use gimlet_bytecode::FunctionId;
use gimlet_jit::{Abi, Backend, CompileError, Job};

/// With no job for this long, the thread frees what memory it can.
const PATIENCE: Duration = Duration::from_millis(200);

pub(super) struct Finished {
    pub(super) function: FunctionId,
    /// The address of the bytecode that was compiled.
    pub(super) bytecode: usize,
    pub(super) generation: u32,
    /// The address of the machine code. Without any, the function stays in the interpreter.
    pub(super) native: Option<usize>,
}

/// Dropping it lets the thread free all the code and end. If no thread can be started, nothing is ever finished.
pub(super) struct Worker {
    jobs: Sender<Job>,
    finished: Receiver<Finished>,
}

impl Worker {
    pub(super) fn start(abi: Abi) -> Self {
        let ((jobs, queue), (done, finished)) = (channel(), channel());
        let _ = std::thread::Builder::new().name("gimlet-jit".to_owned()).spawn(move || work(abi, &queue, &done));
        Self { jobs, finished }
    }

    pub(super) fn submit(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    pub(super) fn poll(&self) -> Option<Finished> {
        self.finished.try_recv().ok()
    }

    pub(super) fn wait(&self) -> Option<Finished> {
        self.finished.recv().ok()
    }
}

fn work(abi: Abi, queue: &Receiver<Job>, done: &Sender<Finished>) {
    let Ok(mut backend) = Backend::new(abi) else { return };
    while let Some(job) = queue.recv_timeout(PATIENCE).ok().or_else(|| {
        backend.rest();
        queue.recv().ok()
    }) {
        let native: Result<_, CompileError> = backend.compile(&job);
        debug_assert!(matches!(native, Ok(_) | Err(CompileError::OverBudget)), "{native:?}");
        let (function, bytecode, generation) = (job.function.id, job.function.address, job.generation);
        if done.send(Finished { function, bytecode, generation, native: native.ok() }).is_err() {
            break;
        }
    }
    // SAFETY: a channel closes only when the VM is dropped, and then no script is running.
    unsafe { backend.free() };
}

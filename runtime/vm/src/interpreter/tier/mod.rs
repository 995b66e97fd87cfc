//! Moving functions into the native tier, and between the two tiers as they run.
//!
//! The interpreter keeps no counters. Whichever function is running at a safe point grows warmer, and one that is
//! found there twice is compiled on another thread. A loop that is still running then changes over at a later safe point
//! (on-stack replacement). When a guard fails, native code exits to the interpreter (deoptimisation).

mod abi;
mod feedback;
mod worker;

use gimlet_bytecode::{FunctionId, Instruction};
use gimlet_jit::layout::EXIT;

use super::stack::{Frame, Position};
use crate::code::NativeCode;
use crate::{Error, Jit, Result, TierStatistics, Value, Vm};
use feedback::filled_caches;
use worker::{Finished, Worker};

const HEAT_TO_COMPILE: u32 = 2;
/// By then the rarer branches have run too. If they have filled more inline caches, the function is compiled again.
/// It is looked at again each time that its heat doubles.
const HEAT_TO_RECOMPILE: u32 = 32;
/// Deoptimisations before a function is compiled again without the assumptions that failed. It doubles each time.
const FAILURES_TO_RECOMPILE: u32 = 16;
/// After this many compilations, a function's code assumes nothing.
const MOST_SPECULATIVE_COMPILATIONS: u32 = 8;
/// Native code calls native code on the processor's own stack. This many values deep, it hands over to the interpreter,
/// which starts afresh.
const NATIVE_DEPTH: u16 = 2048;
/// After an exit, this many safe points in a row look for a loop at which to go back.
const RETRIES: u8 = 4;
/// `Tier::varied` has one byte for each instruction, by address. Two that share a byte only make each other's code less specialised.
const SITES: usize = 1 << 20;

pub(crate) struct Tier {
    varied: Box<[u8; SITES]>,
    frame_limit: Frame,
    /// Why native code exited: a guard failed, there was an error, or neither.
    guard_failed: bool,
    error: Option<Error>,
    /// The function that the last single step called.
    pub(super) entered: FunctionId,
    retries: u8,
    /// By function.
    profiles: Vec<Profile>,
    worker: Option<Worker>,
    pub(super) statistics: TierStatistics,
}

#[derive(Clone, Copy, Default)]
struct Profile {
    heat: u32,
    failures: u32,
    compilations: u32,
    /// How many of its inline caches were filled when it was last compiled.
    filled_caches: usize,
    status: Status,
}

#[derive(Clone, Copy, Default)]
enum Status {
    #[default]
    Idle,
    /// The worker has it.
    Queued,
    /// It would cost too much to compile, so it stays in the interpreter.
    Refused,
}

impl Tier {
    pub(crate) fn new() -> Self {
        Self {
            // SAFETY: zeros are valid bytes. They are not touched until they are used.
            varied: unsafe { Box::new_zeroed().assume_init() },
            frame_limit: Frame::NONE,
            guard_failed: false,
            error: None,
            entered: FunctionId(0),
            retries: 0,
            profiles: Vec::new(),
            worker: None,
            statistics: TierStatistics::default(),
        }
    }

    /// Notes that an instruction has met something other than its common case.
    #[inline(always)]
    pub(super) fn note_varied(&mut self, pc: *const Instruction) {
        self.varied[site(pc)] = 1;
    }

    fn is_varied(&self, pc: *const Instruction) -> bool {
        self.varied[site(pc)] != 0
    }

    /// Whether a function may have run as machine code, which does not keep all its variables in the frame.
    pub(super) fn has_compiled(&self, function: FunctionId) -> bool {
        self.profiles.get(function.0 as usize).is_some_and(|profile| profile.compilations > 0)
    }

    fn profile(&mut self, function: FunctionId) -> &mut Profile {
        let index = function.0 as usize;
        self.profiles.resize(self.profiles.len().max(index + 1), Profile::default());
        &mut self.profiles[index]
    }
}

#[inline(always)]
fn site(pc: *const Instruction) -> usize {
    pc as usize / size_of::<Instruction>() % SITES
}

impl Vm {
    /// Forgets what was learnt about a function that has been replaced.
    pub(crate) fn reset_tier(&mut self, function: FunctionId) {
        *self.tier.profile(function) = Profile::default();
    }

    /// A function that is being entered has no native code. Under [`Jit::Eager`] it gets some now.
    #[cold]
    #[inline(never)]
    pub(super) fn compile_on_entry(&mut self) -> Option<NativeCode> {
        let function = self.functions.containing(self.stack.current.pc).filter(|_| self.settings.jit == Jit::Eager)?.id;
        self.compile(function);
        self.functions.prototypes[function.0 as usize].native
    }

    /// Runs the current frame as native code from `entry`. `None` means that the interpreter goes on from the saved position.
    #[inline(always)]
    pub(super) fn run_native(&mut self, code: NativeCode, entry: usize) -> Result<Option<Value>> {
        let frame = self.stack.current.frame;
        let limit = self.stack.limit.min(frame.at(gimlet_bytecode::Register(NATIVE_DEPTH)));
        let outer_limit = std::mem::replace(&mut self.tier.frame_limit, limit);
        self.tier.statistics.entries += 1;
        // SAFETY: the code was compiled for the function that this frame is running.
        let result = unsafe { code(self, frame, entry) };
        self.tier.frame_limit = outer_limit;
        if self.settings.jit == Jit::Eager {
            self.heap.fuel = 0;
        }
        if result.bits() == EXIT { self.after_exit().map(|()| None) } else { Ok(Some(result)) }
    }

    /// The same from the dispatch loop, which finds the caller's position saved if the function returns.
    #[inline(never)]
    pub(super) fn continue_natively(&mut self, code: NativeCode, entry: usize) -> Result<()> {
        let frame = self.stack.current.frame;
        if let Some(result) = self.run_native(code, entry)? {
            let (dst, caller) = (frame.link().dst, frame.caller());
            caller.frame.set(dst, result);
            self.stack.current = Position { pc: caller.pc.wrapping_add(1), ..caller };
        }
        Ok(())
    }

    /// At a safe point at the bottom of a loop: saves the position of its top, and carries on natively if that can be done.
    #[cold]
    #[inline(never)]
    pub(super) fn enter_native_loop(&mut self, top: *mut Instruction) -> Result<()> {
        self.stack.current.pc = top;
        let Some(function) = self.functions.containing(top) else { return Ok(()) };
        let (index, prototype) = (function.index_of(top), &self.functions.prototypes[function.id.0 as usize]);
        match prototype.native.filter(|_| prototype.code.wrapping_add(index) == top) {
            Some(code) => self.continue_natively(code, index + 1),
            None => Ok(()),
        }
    }

    /// At a safe point: installs finished code, and warms the running function. Says whether the next safe point should
    /// come at once, to go back into native code after a deoptimisation.
    pub(super) fn update_tier(&mut self) -> bool {
        if self.settings.jit == Jit::Off {
            return false;
        }
        while let Some(finished) = self.tier.worker.as_ref().and_then(Worker::poll) {
            self.install(finished);
        }
        if let Some(function) = self.functions.containing(self.stack.current.pc) {
            self.warm(function.id);
        }
        self.tier.retries = self.tier.retries.saturating_sub(1);
        self.tier.retries > 0
    }

    fn warm(&mut self, function: FunctionId) {
        let profile = self.tier.profile(function);
        profile.heat = profile.heat.saturating_add(1);
        let Profile { heat, filled_caches: known, compilations, .. } = *profile;
        let is_review_due =
            heat >= HEAT_TO_RECOMPILE && heat.is_power_of_two() && compilations < MOST_SPECULATIVE_COMPILATIONS;
        let has_learnt = || self.job(function, false).is_some_and(|job| filled_caches(&job) > known);
        if heat == HEAT_TO_COMPILE || is_review_due && has_learnt() {
            self.compile(function);
        }
    }

    #[cold]
    #[inline(never)]
    fn after_exit(&mut self) -> Result<()> {
        (self.heap.fuel, self.tier.retries) = (0, RETRIES);
        let pc = self.stack.current.pc;
        if std::mem::take(&mut self.tier.guard_failed)
            && let Some(function) = self.functions.containing(pc).map(|function| function.id)
        {
            self.tier.note_varied(pc);
            let profile = self.tier.profile(function);
            profile.failures += 1;
            if profile.compilations <= MOST_SPECULATIVE_COMPILATIONS
                && profile.failures >= FAILURES_TO_RECOMPILE << profile.compilations
            {
                self.compile(function);
            }
        }
        self.tier.error.take().map_or(Ok(()), Err)
    }

    fn compile(&mut self, function: FunctionId) {
        // Only the interpreter counts steps exactly.
        if self.limits().steps.is_some() {
            return;
        }
        let Profile { status: Status::Idle, compilations, .. } = *self.tier.profile(function) else { return };
        let Some(job) = self.job(function, compilations >= MOST_SPECULATIVE_COMPILATIONS) else {
            return self.refuse(function);
        };
        let profile = self.tier.profile(function);
        (profile.status, profile.compilations) = (Status::Queued, compilations + 1);
        profile.filled_caches = filled_caches(&job);
        let abi = self.abi();
        let worker = self.tier.worker.get_or_insert_with(|| Worker::start(abi));
        worker.submit(function, job);
        if self.settings.jit == Jit::Eager
            && let Some(finished) = worker.wait()
        {
            self.install(finished);
        }
    }

    /// Installs compiled code, unless its function has been replaced meanwhile.
    fn install(&mut self, Finished { function, bytecode, native }: Finished) {
        let prototype = &mut self.functions.prototypes[function.0 as usize];
        if prototype.code as usize != bytecode {
            return;
        }
        let Some(address) = native else { return self.refuse(function) };
        // SAFETY: the worker compiled it with this signature, and keeps it until the VM is dropped.
        prototype.native = Some(unsafe { std::mem::transmute::<usize, NativeCode>(address) });
        self.tier.statistics.compiled += 1;
        let profile = self.tier.profile(function);
        (profile.status, profile.failures) = (Status::Idle, 0);
    }

    /// Any earlier machine code is dropped too, since it was being replaced for deoptimising.
    fn refuse(&mut self, function: FunctionId) {
        self.functions.prototypes[function.0 as usize].native = None;
        self.tier.profile(function).status = Status::Refused;
        self.tier.statistics.refused += 1;
    }
}

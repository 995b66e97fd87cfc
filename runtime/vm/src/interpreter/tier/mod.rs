//! Moving functions into the native tier, and between the two tiers as they run.
//!
//! The interpreter keeps no counters. Whichever function is running at a safe point grows warmer, and one that
//! has taken about as long as compiling it would is compiled on another thread. A loop that is still running then changes
//! over at a later safe point (on-stack replacement). When a guard fails, native code exits to the interpreter
//! (deoptimisation).

mod abi;
mod entries;
mod feedback;
mod inlining;
mod observations;
mod worker;

use gimlet_bytecode::{FunctionId, Instruction, Register};
use gimlet_jit::MOST_REGISTERS;
use gimlet_jit::layout::EXIT;

use super::stack::{Frame, Position};
use crate::code::NativeCode;
use crate::{Error, FunctionInfo, Jit, Result, TierStatistics, Value, Vm};
use feedback::knowledge;
use observations::Observations;
use worker::{Finished, Worker};

/// A function's heat is an estimate of the instructions that it has run, in units of the steps between two safe points.
/// Compiling one instruction takes about as long as this much.
const HEAT_PER_INSTRUCTION: u64 = 8;
/// What a call or a turn of a loop costs, besides its instructions.
const STEP_COST: u64 = 8;
/// What a call of a built-in costs the interpreter, where native code makes none.
const BUILTIN_COST: u64 = 6;
/// A long function or loop is mostly branches that are not taken, so it is reckoned to be no longer than this.
const LONGEST_PATH: u64 = 100;
/// Compiling any function takes about as long as this many instructions more.
const OVERHEAD: u64 = 30;
/// Each instruction of a large function takes longer to compile, and gains less. It counts once for each so many that
/// there are, up to a limit.
const SIZE_STEP: u64 = 125;
const MOST_SIZE_STEPS: u64 = 6;
/// Each time that its heat has grown so many times over, a function is compiled again if more is known of it, as it is
/// once its rarer branches have run.
const HEAT_FACTOR_TO_REVIEW: u64 = 8;
/// Deoptimisations for each of its instructions before a function is compiled again, without the assumptions that failed.
/// It doubles each time.
const FAILURES_PER_INSTRUCTION: u64 = 4;
/// In all, under [`Jit::Eager`].
const EAGER_FAILURES: u64 = 16;
/// After this many compilations, a function's code assumes nothing.
const MOST_SPECULATIVE_COMPILATIONS: u32 = 8;
/// Native code calls native code on the processor's own stack. This many values deep, it hands over to the interpreter,
/// which starts afresh.
const NATIVE_DEPTH: u16 = 2048;
/// After an exit, this many safe points in a row look for a loop at which to go back.
const RETRIES: u8 = 4;

pub(crate) struct Tier {
    pub(super) seen: Observations,
    frame_limit: Frame,
    /// If a guard has failed, one more than the id of the function whose native code had it, and otherwise 0.
    failed_function: u32,
    /// The error for which native code exited.
    error: Option<Error>,
    /// How many times a function has been replaced after being inlined.
    generation: u32,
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
    heat: u64,
    /// What the longest run of it would add to that.
    weight: Option<u64>,
    /// The heat at which it is next looked at.
    review_at: u64,
    failures: u64,
    compilations: u32,
    /// The [`knowledge`] that it was last compiled with.
    knowledge: usize,
    /// Its native code, or the code that is being made for it, has another function's inside it.
    has_inlined: bool,
    is_inlined: bool,
    /// It has been compiled, by itself or inside another.
    has_compiled: bool,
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

/// In instructions of a small function.
fn compiling_cost(length: u64) -> u64 {
    (length + OVERHEAD) * (length / SIZE_STEP).clamp(1, MOST_SIZE_STEPS)
}

impl Tier {
    pub(crate) fn new() -> Self {
        Self {
            seen: Observations::new(),
            frame_limit: Frame::NONE,
            failed_function: 0,
            generation: 0,
            error: None,
            entered: FunctionId(0),
            retries: 0,
            profiles: Vec::new(),
            worker: None,
            statistics: TierStatistics::default(),
        }
    }

    fn profile(&mut self, function: FunctionId) -> &mut Profile {
        let index = function.0 as usize;
        self.profiles.resize(self.profiles.len().max(index + 1), Profile::default());
        &mut self.profiles[index]
    }
}

impl Vm {
    /// Forgets what was learnt about a function that has been replaced.
    pub(crate) fn reset_tier(&mut self, function: FunctionId) {
        if !std::mem::take(self.tier.profile(function)).is_inlined {
            return;
        }
        // Code that is still running finds that the generation has changed before it next enters an inlined function.
        self.tier.generation = self.tier.generation.wrapping_add(1);
        for (profile, prototype) in self.tier.profiles.iter_mut().zip(&mut self.functions.prototypes) {
            profile.is_inlined = false;
            if profile.has_inlined {
                (*profile, prototype.native) = (Profile { has_compiled: true, ..Profile::default() }, None);
            }
        }
    }

    /// If a function may have run as machine code, the registers that are sure to be up to date when an instruction fails.
    pub(super) fn registers_kept_natively(&self, function: &FunctionInfo, index: usize) -> Option<Vec<Register>> {
        self.tier.profiles.get(function.id.0 as usize).filter(|profile| profile.has_compiled)?;
        let is_current = self.function_info(function.id).is_some_and(|current| std::ptr::eq(current, function));
        let copy = self.copy_of_function(function.id, false).filter(|_| is_current);
        Some(copy.map(|copy| gimlet_jit::kept_for_reports(&copy, index)).unwrap_or_default())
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
        match self.with_native_room(frame, |vm, has_room| has_room.then(|| vm.call_native_code(code, frame, entry))) {
            Some(None) => self.after_exit().map(|()| None),
            returned => Ok(returned.flatten()),
        }
    }

    /// Sets how deep native code may call from a frame, and tells `work` whether it may run there at all.
    #[inline(always)]
    pub(super) fn with_native_room<T>(&mut self, frame: Frame, work: impl FnOnce(&mut Self, bool) -> T) -> T {
        // Inlined calls do not check that the stack has room, so the interpreter has the last of it.
        let limit = self.stack.limit.before(MOST_REGISTERS).min(frame.at(Register(NATIVE_DEPTH)));
        let outer_limit = std::mem::replace(&mut self.tier.frame_limit, limit);
        let result = work(self, frame <= limit);
        self.tier.frame_limit = outer_limit;
        result
    }

    /// The frame must [have room](Self::with_native_room). After `None`, call [`after_exit`](Self::after_exit).
    #[inline(always)]
    pub(super) fn call_native_code(&mut self, code: NativeCode, frame: Frame, entry: usize) -> Option<Value> {
        self.tier.statistics.entries += 1;
        // SAFETY: the code was compiled for the function that this frame is running.
        let result = unsafe { code(self, frame, entry) };
        if self.settings.jit == Jit::Eager {
            self.heap.fuel = 0;
        }
        (result.bits() != EXIT).then_some(result)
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
        // The safe points that follow an exit come at once, so they say nothing of where time goes.
        if let Some(function) = self.functions.containing(self.stack.current.pc).filter(|_| self.tier.retries == 0) {
            // SAFETY: the saved position is at an instruction.
            let instruction = unsafe { *self.stack.current.pc };
            let loop_length = instruction.offset().filter(|_| instruction.is_loop());
            self.warm(function.id, loop_length.map(|offset| u64::from(offset.0.unsigned_abs()) + 1));
        }
        self.tier.retries = self.tier.retries.saturating_sub(1);
        self.tier.retries > 0
    }

    /// Counts a safe point at the bottom of a loop of some length, or else at the function's start.
    fn warm(&mut self, function: FunctionId, loop_length: Option<u64>) {
        let known_weight = self.tier.profile(function).weight;
        let Some(info) = self.function_info(function) else { return };
        let length = info.length() as u64;
        let weight = known_weight.unwrap_or_else(|| {
            (length + BUILTIN_COST * self.calls_spared(info) as u64) * LONGEST_PATH / length.max(LONGEST_PATH)
        });
        let profile = self.tier.profile(function);
        profile.weight = Some(weight);
        profile.heat += loop_length.map_or(weight / 2, |length| length.min(LONGEST_PATH)) + STEP_COST;
        let Profile { heat, review_at, knowledge: known, compilations, .. } = *profile;
        if heat < review_at.max(compiling_cost(length) * HEAT_PER_INSTRUCTION) {
            return;
        }
        profile.review_at = heat * HEAT_FACTOR_TO_REVIEW;
        let has_learnt = || self.job(function, false).is_some_and(|job| knowledge(&job) > known);
        if compilations == 0 || compilations < MOST_SPECULATIVE_COMPILATIONS && has_learnt() {
            self.compile(function);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn after_exit(&mut self) -> Result<()> {
        (self.heap.fuel, self.tier.retries) = (0, RETRIES);
        if let Some(function) = std::mem::take(&mut self.tier.failed_function).checked_sub(1).map(FunctionId) {
            self.tier.seen.note_varied(self.stack.current.pc);
            let length = self.function_info(function).map_or(0, |info| info.length() as u64);
            let is_eager = self.settings.jit == Jit::Eager;
            let tolerated = if is_eager { EAGER_FAILURES } else { compiling_cost(length) * FAILURES_PER_INSTRUCTION };
            let profile = self.tier.profile(function);
            profile.failures += 1;
            if profile.compilations <= MOST_SPECULATIVE_COMPILATIONS
                && profile.failures >= tolerated << profile.compilations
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
        let inlined = inlining::with_inlined(&job.function).split_off(1);
        for callee in &inlined {
            let profile = self.tier.profile(callee.id);
            (profile.is_inlined, profile.has_compiled) = (true, true);
        }
        let profile = self.tier.profile(function);
        profile.has_compiled = true;
        profile.has_inlined |= !inlined.is_empty();
        (profile.status, profile.compilations) = (Status::Queued, compilations + 1);
        profile.knowledge = knowledge(&job);
        let abi = self.abi();
        let worker = self.tier.worker.get_or_insert_with(|| Worker::start(abi));
        worker.submit(job);
        if self.settings.jit == Jit::Eager
            && let Some(finished) = worker.wait()
        {
            self.install(finished);
        }
    }

    /// Installs compiled code, unless a function that it was made from may have been replaced meanwhile.
    fn install(&mut self, Finished { function, bytecode, generation, native }: Finished) {
        let prototype = &mut self.functions.prototypes[function.0 as usize];
        if prototype.code as usize != bytecode {
            return;
        }
        if generation != self.tier.generation {
            let profile = self.tier.profile(function);
            (profile.status, profile.review_at, profile.knowledge) = (Status::Idle, 0, 0);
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

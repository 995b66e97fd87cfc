//! The virtual machine: its parts, and what it offers the host.

use std::marker::PhantomData;

use gimlet_diagnostics::{Severity, SourceMap, Span};
use rustc_hash::FxHashSet;

use crate::code::Functions;
use crate::host::NoHost;
use crate::interpreter::{Stack, Tier, Watchdog};
use crate::native::context::RunsScripts;
use crate::profiler::Profiler;
use crate::time::Timer;
use crate::{Context, Error, Heap, Host, Library, Limits, Output, Result, State, Struct, TimeSource, Value};

/// When functions are compiled to machine code. In a build without the `jit` feature, they never are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Jit {
    Off,
    /// Once they are hot, on another thread.
    #[default]
    Adaptive,
    /// At their first call, which waits for it. This is for testing the native tier.
    Eager,
}

/// The switches that change what GML means, and how it is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Reals this close compare as equal.
    pub epsilon: f64,
    /// A method's binding leaves `other` alone, as it did before GameMaker 2024.11.
    pub legacy_other: bool,
    /// A constructor may be called without `new`, as it could before GameMaker 2024.11.
    pub legacy_constructor_calls: bool,
    /// Scripts see the handles of assets and resources as plain numbers, as they did before GameMaker 2023.8.
    pub numbered_resources: bool,
    /// The same for the ids of instances, as before GameMaker 2022.1.
    pub numbered_instances: bool,
    /// A built-in that wants a number, and a condition, take text that spells none for 0, as before GameMaker 2.3.
    pub text_is_zero: bool,
    /// A built-in does the same with `undefined`, as in Studio 1.4.
    pub undefined_is_zero: bool,
    pub jit: Jit,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            epsilon: 0.00001,
            legacy_other: false,
            legacy_constructor_calls: false,
            numbered_resources: false,
            numbered_instances: false,
            text_is_zero: false,
            undefined_is_zero: false,
            jit: Jit::default(),
        }
    }
}

/// The public fields can be borrowed apart. Running a script takes the whole, so no borrow can be held across one.
///
/// It dereferences to its [`Context`], which has the methods that cannot run a script.
// The layout is fixed so that it is the same for both kinds of `Access`.
#[repr(C)]
pub struct Vm<Access = RunsScripts> {
    access: PhantomData<Access>,
    pub state: State,
    pub settings: Settings,
    /// The text that the spans of loaded code point into.
    pub sources: SourceMap,
    pub host: &'static dyn Host,
    pub(crate) functions: Functions,
    pub(crate) stack: Stack,
    pub(crate) watchdog: Watchdog,
    pub(crate) tier: Tier,
    pub(crate) profiler: Option<Box<Profiler>>,
    /// The last error that a script caught, and what it received. Throwing that again keeps the first place.
    pub(crate) last_caught: Option<(crate::Root, Error)>,
    pub(crate) spare_text: String,
    pub(crate) spare_instances: Vec<Struct>,
    root_statics: Struct,
    pub(crate) library: Library,
    limits: Limits,
    output: Box<dyn Output>,
    warned_at: FxHashSet<(Option<Span>, Option<String>)>,
    /// Last, so that it outlives the values in the other fields.
    pub heap: Heap,
}

impl<Access> Vm<Access> {
    /// Runs host code that makes or receives values, and lets go of them afterwards.
    #[inline]
    pub fn scoped<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let pinned = self.heap.pins.len();
        let result = work(self);
        self.heap.pins.truncate(pinned);
        result
    }
}

impl Context {
    #[inline]
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The struct that scripts see at the end of every static chain. [`Struct::statics`] stops short of it.
    pub fn root_statics(&self) -> Struct {
        self.root_statics
    }

    #[inline]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn has_native_tier(&self) -> bool {
        cfg!(feature = "jit") && self.settings.jit != Jit::Off
    }

    /// Writes a line of the game's own output.
    pub fn print(&mut self, line: &str) -> Result<()> {
        self.heap.timer.clock.while_waiting(|| self.output.print(line)).map_err(|error| {
            Error::fatal(format!("cannot write the output: {error}")).caused_by(std::sync::Arc::new(error))
        })
    }

    /// Reports a problem that does not stop the script, with the place that it is running. Each place warns once.
    pub fn warn(&mut self, problem: impl FnOnce(&Self) -> Error) {
        let place = self.current_span();
        if place.is_some() && !self.warned_at.insert((place, None)) {
            return;
        }
        let mut problem = problem(self);
        if place.is_some() || self.warned_at.insert((None, Some(problem.to_string()))) {
            problem.locate(|| self.trace());
            self.output.report(&problem.report(Severity::Warning, &self.sources), &self.sources);
        }
    }

    /// An error in the script's own words, to which the name of the running built-in is not added.
    pub fn script_error(&self, message: &str) -> Error {
        let mut error = Error::new(message);
        error.locate(|| self.trace());
        error
    }

    /// Reports a diagnostic that has its own place.
    pub fn report(&mut self, diagnostic: &gimlet_diagnostics::Diagnostic) {
        self.output.report(diagnostic, &self.sources);
    }
}

impl Vm {
    pub fn new(library: Library, limits: Limits, output: Box<dyn Output>, time: Box<dyn TimeSource>) -> Self {
        let mut heap = Heap::new(&limits, Timer::new(time));
        for (name, variable) in library.instance_variables() {
            let name = heap.name(name);
            heap.shapes.instance_variables.insert(name, variable);
        }
        Self {
            access: PhantomData,
            state: State::new(),
            settings: Settings::default(),
            sources: SourceMap::default(),
            host: &NoHost,
            functions: Functions::default(),
            stack: Stack::new(limits.stack.min(Limits::LARGEST_STACK), heap.global()),
            watchdog: Watchdog::default(),
            tier: Tier::new(),
            profiler: None,
            last_caught: None,
            spare_text: String::new(),
            spare_instances: Vec::new(),
            root_statics: heap.new_permanent_struct(),
            library,
            limits,
            output,
            warned_at: FxHashSet::default(),
            heap,
        }
    }

    /// Adds a name for code that is compiled from now on, such as an asset's. It hides a built-in of that name.
    pub fn define_constant(&mut self, name: &str, value: impl Into<gimlet_bytecode::Constant>) {
        self.library.define_constant(name, value.into());
    }

    /// Runs a script that the Rust code around it did not ask for: a `toString` method, or a field of the host's.
    ///
    /// Nothing is collected meanwhile, so converting a value or touching a member never frees what the caller holds.
    pub(crate) fn without_collecting<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let was_paused = std::mem::replace(&mut self.heap.collector.is_paused, true);
        let result = self.contain_panic(work);
        if !was_paused {
            self.heap.resume_collecting();
        }
        result
    }

    /// Frees everything that is unreachable now. Inside a `toString` method it does nothing.
    pub fn collect_garbage(&mut self) {
        self.last_caught = None;
        self.heap.collect(self.stack.live_values());
    }

    /// Does a little of any collection that is under way. It is for the end of a frame.
    pub fn continue_collecting(&mut self) {
        self.heap.continue_collecting(self.stack.live_values());
    }

    /// What `catch` receives for an error.
    pub fn exception_value(&mut self, error: &Error) -> Result<Value> {
        if let crate::ErrorKind::Thrown(value) = error.kind() {
            return Ok(self.heap.pin(value.get()));
        }
        self.describe_error(error)
    }

    /// An exception struct for an error.
    pub fn describe_error(&mut self, error: &Error) -> Result<Value> {
        let long_message = error.to_diagnostic(&self.sources).render(&self.sources, gimlet_diagnostics::Style::Plain);
        let first = error.trace().first();
        let line_of = |line: &crate::TraceLine| self.sources.location(line.span).line;
        let lines: Vec<_> =
            error.trace().iter().map(|line| format!("{} (line {})", line.function, line_of(line))).collect();
        let members = [
            ("message", self.heap.string(&error.to_string())?.into()),
            ("longMessage", self.heap.string(&long_message)?.into()),
            ("script", self.heap.string(first.map_or("", |line| &line.function))?.into()),
            ("line", first.map_or(0, line_of).into()),
            ("stacktrace", crate::IntoValue::into_value(lines, &mut self.heap)?),
        ];
        self.heap.struct_of(&members).map(Value::from)
    }
}

//! The engine: one VM, which the host and its closures share.

use std::fmt;
use std::rc::{Rc, Weak};

use gimlet_session::scripts;
use gimlet_vm::{Callee, SharedVm, Vm};

use super::callback::Callbacks;
use super::convert::Allowance;
use super::object::Objects;
use super::{Arguments, Builder, Error, FromGml, Function, HostFunction, IntoGml, Result, Script, Struct, Value};

/// Compiles and runs GML, and holds all of its state.
///
/// An engine stays on the thread that made it. Engines share nothing, so each thread may have any number of its own.
///
/// ```
/// let engine = gimlet::Engine::new();
/// engine.register("roll", |sides: u32| sides.min(4))?;
/// engine.run("function damage(strength) { return strength + roll(6); }")?;
/// assert_eq!(engine.call::<u32>("damage", (10,))?, 14);
/// # Ok::<(), gimlet::Error>(())
/// ```
pub struct Engine(pub(super) Rc<Parts>);

pub(super) struct Parts {
    pub(super) vm: SharedVm,
    pub(super) callbacks: Callbacks,
    pub(super) objects: Objects,
    pub(super) allowance: Allowance,
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.vm.with(gimlet_session::scripts::finish);
    }
}

/// How values and closures find their engine without keeping it alive, since it may hold them in turn.
#[derive(Clone)]
pub(super) struct Link(Weak<Parts>);

impl Engine {
    /// An engine with the default [`Limits`](crate::Limits) and no access to files, which prints to standard output.
    pub fn new() -> Self {
        Builder::default().build()
    }

    /// Starts an engine or a [`Game`](crate::Game) with other settings.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Compiles and runs code. Later code can use its functions, macros, enums and global variables.
    pub fn run(&self, source: &str) -> Result<()> {
        self.eval(source)
    }

    /// Does the same, and gives the code's value: see [`Script::run`].
    ///
    /// Compiled code lasts as long as the engine, so [`compile`](Self::compile) once what is to run often.
    ///
    /// ```
    /// # let engine = gimlet::Engine::new();
    /// assert_eq!(engine.eval::<f64>("point_distance(0, 0, 3, 4)")?, 5.0);
    /// assert_eq!(engine.eval::<String>("var name = \"imp\"; return string_upper(name);")?, "IMP");
    /// # Ok::<(), gimlet::Error>(())
    /// ```
    pub fn eval<T: FromGml>(&self, source: &str) -> Result<T> {
        self.compile("script", source)?.run()
    }

    /// Compiles statements, or one expression, to run any number of times. Errors call the code by `name`.
    ///
    /// Its functions, macros and enums exist from now on, in place of any earlier ones of the same names. If it has an
    /// error, nothing changes.
    pub fn compile(&self, name: &str, source: &str) -> Result<Script> {
        Script::compile(self, name, source)
    }

    /// Makes a Rust closure a built-in function for code that is compiled from now on. It replaces any built-in function
    /// of that name.
    ///
    /// [`HostFunction`] says which closures will do.
    ///
    /// ```
    /// # let engine = gimlet::Engine::new();
    /// engine.register("parse_level", |text: String| text.parse::<u8>())?;
    /// assert_eq!(engine.eval::<u8>("parse_level(\"12\")")?, 12);
    /// assert!(engine.run("parse_level(\"boss\")").is_err());
    /// # Ok::<(), gimlet::Error>(())
    /// ```
    pub fn register<Signature>(&self, name: &str, function: impl HostFunction<Signature>) -> Result<()> {
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if !is_word || name.bytes().next().is_none_or(|first| first.is_ascii_digit()) {
            return Err(Error::usage(format!("`{name}` cannot be the name of a function")));
        }
        let arity = function.arity().0;
        let closure = self.closure(move |engine, _, arguments| function.call(engine, arguments));
        // Dropping a closure runs the host's code, which may want the engine.
        self.with(|vm| vm.define_function(name, arity, closure)).map(drop)
    }

    /// Calls a script's function or a built-in. The arguments are a tuple.
    pub fn call<T: FromGml>(&self, name: &str, arguments: impl Arguments) -> Result<T> {
        self.function(name)?.call(arguments)
    }

    /// Finds a script's function, a global variable that holds a function, or a built-in.
    pub fn function(&self, name: &str) -> Result<Function> {
        let found = self.with(|vm| {
            let declared = vm.heap.global().get(&vm.heap, name);
            let found = declared.or_else(|| Some(Callee::Native(vm.library().native_named(name)?).value()));
            found.map(|function| self.export(vm, function)).ok_or_else(|| {
                let missing = gimlet_vm::Error::new(format!("there is no function called `{name}`"));
                missing.suggest(name, vm.global_functions().map(|(known, _)| known))
            })
        })?;
        self.convert(found).map_err(|error| error.within(format_args!("`{name}`")))
    }

    /// Reads `global.name`, which is `undefined` until it is set.
    pub fn global<T: FromGml>(&self, name: &str) -> Result<T> {
        self.with(|vm| Ok(Struct(self.hold_global(vm))))?.get(name)
    }

    /// Sets `global.name`.
    pub fn set_global(&self, name: &str, value: impl IntoGml) -> Result<()> {
        self.with(|vm| Ok(Struct(self.hold_global(vm))))?.set(name, value)?;
        self.with(|vm| {
            scripts::note_variable(vm, name);
            Ok(())
        })
    }

    /// In a host function, the `self` of the script that called it. Elsewhere, the struct of the global variables.
    pub fn this(&self) -> Result<Struct> {
        self.with(|vm| {
            let this = vm.scope().this;
            Ok(Struct(self.hold(vm, this)))
        })
    }

    /// What GML's `string` gives for a value.
    pub fn text(&self, value: impl IntoGml) -> Result<String> {
        let value = self.adopt(value)?;
        self.with(|vm| self.import(vm, &value).and_then(|value| vm.text(value)))
    }

    /// Frees all that neither scripts nor the host can reach. This also happens by itself, as scripts run.
    pub fn collect_garbage(&self) -> Result<()> {
        self.with(|vm| {
            vm.collect_garbage();
            Ok(())
        })
    }

    pub(super) fn around(vm: Vm) -> Self {
        Self(Rc::new(Parts {
            allowance: Allowance::new(vm.limits()),
            vm: SharedVm::new(vm),
            callbacks: Callbacks::default(),
            objects: Objects::default(),
        }))
    }

    pub(super) fn link(&self) -> Link {
        Link(Rc::downgrade(&self.0))
    }

    /// Works on the VM. No value of the VM's own may leave `work` without a root.
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Vm) -> gimlet_vm::Result<R>) -> Result<R> {
        let outcome = self.0.vm.with(|vm| {
            if self.0.callbacks.are_idle() {
                vm.restart_watchdog();
            }
            let outcome = vm.scoped(work).map_err(|error| self.0.callbacks.note_failure(error, &vm.sources));
            (outcome, self.0.objects.take_collected(&vm.heap))
        });
        let (outcome, _collected) =
            outcome.ok_or_else(|| Error::usage("the engine cannot be used while it is printing"))?;
        outcome
    }

    /// Converts a value that is about to go into this engine.
    pub(super) fn adopt(&self, value: impl IntoGml) -> Result<Value> {
        let value = value.into_gml(self)?;
        match value.link() {
            Some(link) if !link.leads_to(self) => Err(Error::usage("this value belongs to another engine")),
            _ => Ok(value),
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

impl Link {
    pub(super) fn engine(&self) -> Result<Engine> {
        self.0.upgrade().map(Engine).ok_or_else(|| Error::usage("the engine that this came from has been dropped"))
    }

    pub(super) fn leads_to(&self, engine: &Engine) -> bool {
        std::ptr::eq(self.0.as_ptr(), Rc::as_ptr(&engine.0))
    }
}

impl PartialEq for Link {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

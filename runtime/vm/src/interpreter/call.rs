//! Finding what a call runs, for Rust and for the less common calls from scripts.

use gimlet_bytecode::{CalleeForm, FunctionId, Handle, HandleKind, Name, NativeId};

use super::stack::Scope;
use crate::heap::ShapeId;
use crate::{Callee, Context, Error, Result, Struct, Unpacked, Value, Vm};

impl Context {
    /// The `self` and `other` of the running script. With none running, both are the global struct.
    #[inline]
    pub fn scope(&self) -> Scope {
        self.stack.current.frame.scope()
    }

    /// The function that calling a value would run.
    #[inline]
    pub fn callee(&self, value: Value) -> Option<Callee> {
        let number = match value.unpack() {
            Unpacked::Method(method) => return Some(method.callee()),
            Unpacked::Handle(Handle { kind: HandleKind::Script, index }) => i64::from(index),
            Unpacked::Real(number) if number as i64 as f64 == number => number as i64,
            Unpacked::Int32(number) => i64::from(number),
            Unpacked::Int64(number) => number,
            _ => return None,
        };
        Some(Callee::from_number(number.try_into().ok()?)).filter(|&callee| match callee {
            Callee::Script(function) => (function.0 as usize) < self.functions.prototypes.len(),
            Callee::Native(native) => (native.0 as usize) < self.library().counts().0,
        })
    }
}

impl Vm {
    /// Calls a function or a method, as `function(arguments)` would in the running script.
    #[inline]
    pub fn call(&mut self, function: impl Into<Value>, arguments: &[Value]) -> Result<Value> {
        let (callee, scope) = self.prepare_call(function.into(), self.scope())?;
        self.call_in(scope, callee, arguments)
    }

    /// Calls it as `this.function(arguments)` would.
    pub fn call_on(&mut self, this: Struct, function: impl Into<Value>, arguments: &[Value]) -> Result<Value> {
        let (callee, scope) = self.prepare_call(function.into(), self.scope().entering(this))?;
        self.call_in(scope, callee, arguments)
    }

    /// Calls a function in exactly this scope. A constructor builds on `scope.this`, as under `script_execute`.
    #[inline]
    pub fn call_in(&mut self, scope: Scope, callee: Callee, arguments: &[Value]) -> Result<Value> {
        if let Callee::Script(function) = callee
            && self.functions.prototypes[function.0 as usize].is_constructor
        {
            self.adopt_statics(scope.this, function)?;
        }
        let result = self.enter(scope, callee, arguments)?;
        Ok(self.heap.pin(result))
    }

    /// Does what `new constructor(arguments)` would.
    pub fn construct(&mut self, constructor: Value, arguments: &[Value]) -> Result<Value> {
        let (function, scope) = self.prepare_new(constructor, self.scope())?;
        self.call_in(scope, Callee::Script(function), arguments)
    }

    /// Calls a built-in whose number of arguments the compiler has checked.
    #[inline(always)]
    pub(super) fn call_native(&mut self, native: NativeId, arguments: &[Value]) -> Result<Value> {
        let outcome = match self.library().native(native).call {
            Some(call) => call(self, arguments),
            None => self.call_closure(native, arguments),
        };
        let outcome = if self.has_clock_ticked() { self.after_tick(outcome) } else { outcome };
        outcome.map_err(|error| self.blame(native, error))
    }

    #[cold]
    #[inline(never)]
    fn blame(&self, native: NativeId, error: Error) -> Error {
        error.in_builtin(self.library().native(native).name.clone())
    }

    /// Calls a built-in that was reached through a variable. Callbacks are offered more arguments than they need, so
    /// spare ones are ignored.
    pub(super) fn call_native_checked(&mut self, native: NativeId, arguments: &[Value]) -> Result<Value> {
        let declared = self.library().native(native);
        if arguments.len() < declared.arity.least {
            let (name, arity, given) = (&declared.name, declared.arity, arguments.len());
            return Err(Error::new(format!("`{name}` takes {arity}, but was given {given}")));
        }
        self.call_native(native, arguments)
    }

    /// Calls a built-in from another one, for [`forward!`](crate::forward).
    #[doc(hidden)]
    pub fn call_builtin(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let missing = || Error::new(format!("this needs `{name}`, which is not available"));
        let native = self.library().native_named(name).ok_or_else(missing)?;
        let result = self.call_native_checked(native, arguments)?;
        // A later target may run scripts while the caller still holds this.
        Ok(self.heap.pin(result))
    }

    /// Calls a built-in in a scope of its own, from a script.
    #[inline(never)]
    pub(super) fn call_native_in(&mut self, scope: Scope, native: NativeId, arguments: &[Value]) -> Result<Value> {
        self.enter(scope, Callee::Native(native), arguments)
    }

    /// The scope after a method's binding has entered `this`.
    #[inline(always)]
    pub(super) fn method_scope(&self, scope: Scope, this: Struct) -> Scope {
        if self.settings.legacy_other { Scope { this, ..scope } } else { scope.entering(this) }
    }

    /// The usual things to call: a method or a handle of a script's function that is no constructor. Gives any binding too.
    #[inline(always)]
    pub(super) fn plain_function(&self, value: Value) -> Option<(FunctionId, CalleeForm, Option<Struct>)> {
        let (callee, form, target) = match value.as_method() {
            Some(method) => {
                let form = if method.target().is_some() { CalleeForm::BoundMethod } else { CalleeForm::Method };
                (method.callee(), form, method.target())
            }
            None => {
                (Callee::from_number(value.as_handle_of(HandleKind::Script)?.cast_unsigned()), CalleeForm::Handle, None)
            }
        };
        let Callee::Script(function) = callee else { return None };
        (!self.functions.prototypes.get(function.0 as usize)?.is_constructor).then_some((function, form, target))
    }

    /// The function that a call runs, and its scope once any binding is applied.
    #[inline]
    pub(super) fn prepare_call(&self, function: Value, scope: Scope) -> Result<(Callee, Scope)> {
        let callee = self.callee(function).ok_or_else(|| not_callable(function))?;
        if let Callee::Script(id) = callee
            && self.functions.prototypes[id.0 as usize].is_constructor
            && !self.settings.legacy_constructor_calls
        {
            let name = self.callee_name(callee);
            return Err(Error::new(format!("`{name}` is a constructor, so it must be called with `new`")));
        }
        let target = function.as_method().and_then(crate::Method::target);
        Ok((callee, target.map_or(scope, |target| self.method_scope(scope, target))))
    }

    /// Finds what `object.name(...)` calls, and the struct that the dot enters.
    #[inline(never)]
    pub(super) fn find_method(&mut self, object: Value, name: Name, dotted: bool) -> Result<(Value, Struct)> {
        let holder = self.require_holder(object, name)?;
        let text = self.heap.names.string(name);
        match self.named_member(holder, name)?.or_else(|| self.root_static(name)) {
            Some(function) if self.callee(function).is_some() => Ok((function, holder)),
            Some(other) => Err(Error::new(format!("cannot call `{text}`, which is {}", other.brief()))),
            None if dotted => Err(self.not_set(holder, name, false)),
            None => {
                let error = Error::new(format!("there is no function called `{text}`"));
                Err(self.suggest_member(error, holder, &text, true))
            }
        }
    }

    /// Makes the struct for `new`, and gives the constructor and its scope.
    #[inline]
    pub(super) fn prepare_new(&mut self, constructor: Value, scope: Scope) -> Result<(FunctionId, Scope)> {
        let function = self.require_constructor(constructor)?;
        let shape = match self.functions.prototypes[function.0 as usize].shape {
            ShapeId::NONE => self.first_shape(function)?,
            shape => shape,
        };
        let this =
            self.heap.unpinned_struct(shape, usize::from(self.functions.prototypes[function.0 as usize].members));
        let other = constructor.as_method().and_then(crate::Method::target).unwrap_or(scope.this);
        Ok((function, Scope { this, other }))
    }

    #[cold]
    fn first_shape(&mut self, function: FunctionId) -> Result<ShapeId> {
        let statics = self.statics_of(function);
        let shape = self.heap.empty_shape(statics)?;
        self.functions.prototypes[function.0 as usize].shape = shape;
        Ok(shape)
    }

    /// Gives the parent constructor to run, and puts its statics behind the child's the first time.
    #[inline(never)]
    pub(super) fn prepare_parent(&mut self, this: Struct, parent: Value, child: FunctionId) -> Result<FunctionId> {
        // GameMaker does not ask that a parent is marked `constructor`.
        let parent = match self.callee(parent) {
            Some(Callee::Script(function)) => function,
            callee => return Err(self.not_a_constructor(parent, callee)),
        };
        if !self.functions.prototypes[child.0 as usize].has_set_statics {
            let inherited = self.statics_of(parent);
            self.statics_of(child).set_statics(&mut self.heap, Some(inherited))?;
        }
        self.adopt_statics(this, parent)?;
        Ok(parent)
    }

    /// A struct has the statics of the constructor that is building it, so a parent never sees its child's.
    #[inline(never)]
    pub(super) fn adopt_statics(&mut self, this: Struct, constructor: FunctionId) -> Result<()> {
        let statics = self.statics_of(constructor);
        this.set_statics(&mut self.heap, Some(statics))
    }

    #[inline]
    fn require_constructor(&self, value: Value) -> Result<FunctionId> {
        match self.callee(value) {
            Some(Callee::Script(function)) if self.functions.prototypes[function.0 as usize].is_constructor => {
                Ok(function)
            }
            callee => Err(self.not_a_constructor(value, callee)),
        }
    }

    #[cold]
    fn not_a_constructor(&self, value: Value, callee: Option<Callee>) -> Error {
        let Some(callee) = callee else { return Error::expected("a constructor", value) };
        Error::new(format!("`{}` is not a constructor", self.callee_name(callee)))
            .help("write `constructor` after its parameters, or call it without `new`")
    }
}

#[cold]
fn not_callable(value: Value) -> Error {
    Error::new(format!("cannot call {}, which is not a function", value.brief()))
}

#[cold]
pub(super) fn too_deep() -> Error {
    Error::fatal("too much recursion: calls are nested too deeply")
        .help("look for a function or an event that leads back to itself without end")
}

//! Entering a script from Rust, in a frame above whatever is running.

use gimlet_bytecode::{FunctionId, Register};

use super::call::too_deep;
use super::stack::{Frame, HEADER, Link, Position, Scope};
use crate::{Callable, Callee, Error, Method, Result, Struct, Value, Vm};

/// Past this depth of calls from Rust, each one checks that the native stack has room.
const SHALLOW: usize = 8;

/// Room for a frame, above a script that is waiting for it.
#[derive(Clone, Copy)]
struct EntryFrame {
    outer: Position,
    frame: Frame,
    depth: usize,
}

/// A function that is ready to be called. See [`Vm::with_callback`].
pub struct Callback {
    function: Callable,
    /// Without this, each call is made in the usual way.
    prepared: Option<(FunctionId, Frame, Scope)>,
}

impl Callback {
    /// The result may be collected during the next call, unless it is stored or is an argument of that call.
    #[inline(always)]
    pub fn call<const N: usize>(&self, vm: &mut Vm, arguments: [Value; N]) -> Result<Value> {
        let Some(prepared @ (_, frame, _)) = &self.prepared else {
            return vm.scoped(|vm| vm.call(self.function, &arguments));
        };
        for (index, argument) in (0..).zip(arguments) {
            frame.set(Register::FIRST_PARAMETER.plus(index), argument);
        }
        vm.run_callback(prepared, N as u16)
    }
}

impl Vm {
    /// Runs an event or another unit of code. Whatever it returns is not kept alive.
    pub fn run(&mut self, unit: FunctionId, scope: Scope) -> Result<()> {
        self.suspend(|vm, entry| vm.run_in(entry, scope, Callee::Script(unit), &[]).map(drop))
    }

    /// Does the same for each `self` that `next` gives, at less cost.
    #[inline(always)]
    pub fn run_each(&mut self, unit: FunctionId, mut next: impl FnMut(&mut Self) -> Option<Struct>) -> Result<()> {
        self.suspend(|vm, entry| {
            while let Some(this) = next(vm) {
                vm.run_in(entry, Scope::of(this), Callee::Script(unit), &[])?;
            }
            Ok(())
        })
    }

    /// Lets `work` call one function many times, at less cost than [`call`](Self::call). It must run no other script.
    #[inline]
    pub fn with_callback<T>(
        &mut self,
        function: Callable,
        work: impl FnOnce(&mut Self, &Callback) -> Result<T>,
    ) -> Result<T> {
        let is_plain = |id: FunctionId| !self.functions.prototypes[id.0 as usize].is_constructor;
        let id = match function.callee {
            Callee::Script(id)
                if is_plain(id) && self.profiler.is_none() && (1..SHALLOW).contains(&self.stack.suspended.len()) =>
            {
                id
            }
            _ => return work(self, &Callback { function, prepared: None }),
        };
        let (outer, target) = (self.scope(), function.value.as_method().and_then(Method::target));
        let scope = target.map_or(outer, |target| self.method_scope(outer, target));
        self.suspend(|vm, EntryFrame { outer, frame, .. }| {
            let result = vm.contain_panic(|vm| work(vm, &Callback { function, prepared: Some((id, frame, scope)) }));
            // What `work` has pinned belongs to its caller.
            (vm.stack.current, vm.stack.pin_floor) = (outer, vm.heap.pins.len());
            result
        })
    }

    /// Runs a prepared [`Callback`] whose arguments are in its frame.
    #[inline(never)]
    fn run_callback(&mut self, &(function, frame, scope): &(FunctionId, Frame, Scope), count: u16) -> Result<Value> {
        let (host, pinned) = (Position::in_host(frame), self.heap.pins.len());
        let prototype = &self.functions.prototypes[function.0 as usize];
        if count < prototype.parameters {
            frame.pad_arguments(count, prototype.parameters);
        }
        frame.open(host.pc, Link { registers: prototype.registers, dst: Register(0), window: Register(0), count });
        frame.set_scope(scope);
        (self.stack.current, self.stack.pin_floor) = (Position { pc: prototype.code, frame }, pinned);
        let result = self.execute(function);
        self.stack.current = host;
        self.heap.pins.truncate(pinned);
        result
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, scope: Scope, callee: Callee, arguments: &[Value]) -> Result<Value> {
        if arguments.len() > usize::from(Register::LIMIT) - HEADER {
            return Err(Error::new(format!("{} arguments are too many for one call", arguments.len())));
        }
        self.suspend(|vm, entry| vm.run_in(entry, scope, callee, arguments))
    }

    #[inline(always)]
    fn suspend<T>(&mut self, work: impl FnOnce(&mut Self, EntryFrame) -> Result<T>) -> Result<T> {
        let outer = self.stack.current;
        let entry = EntryFrame { outer, frame: outer.frame.end(), depth: self.stack.suspended.len() };
        if entry.frame > self.stack.limit || entry.depth >= self.limits().reentry {
            return Err(too_deep());
        }
        let outer_floor = std::mem::replace(&mut self.stack.pin_floor, self.heap.pins.len());
        self.stack.suspended.push(outer);
        // A panic is caught here, so that a run over many instances pays for that once.
        let result = self.contain_panic(|vm| work(vm, entry));
        self.stack.current = outer;
        self.stack.suspended.pop();
        self.heap.pins.truncate(std::mem::replace(&mut self.stack.pin_floor, outer_floor));
        result
    }

    #[inline(always)]
    fn run_in(&mut self, entry: EntryFrame, scope: Scope, callee: Callee, arguments: &[Value]) -> Result<Value> {
        let (EntryFrame { outer, frame, depth }, count) = (entry, arguments.len() as u16);
        for (index, &argument) in (0..).zip(arguments) {
            frame.set(Register::FIRST_PARAMETER.plus(index), argument);
        }
        let host = Position::in_host(frame);
        let (pc, registers) = match callee {
            Callee::Script(function) => {
                let prototype = &self.functions.prototypes[function.0 as usize];
                if count < prototype.parameters {
                    frame.pad_arguments(count, prototype.parameters);
                }
                (prototype.code, prototype.registers)
            }
            Callee::Native(_) => (host.pc, HEADER as u16),
        };
        frame.open(host.pc, Link { registers, dst: Register(0), window: Register(0), count });
        frame.set_scope(scope);

        if depth == 0 {
            self.begin_event();
        }
        self.stack.current = Position { pc, frame };
        let result = match callee {
            Callee::Script(function) if depth < SHALLOW && self.profiler.is_none() => self.execute(function),
            _ => self.run_entered(callee, outer),
        };
        self.stack.current = outer;
        result
    }

    /// Runs the frame that was just entered, whatever it is for and however deep.
    #[inline(never)]
    fn run_entered(&mut self, callee: Callee, outer: Position) -> Result<Value> {
        let frame = self.stack.current.frame;
        let body = |vm: &mut Self| match callee {
            Callee::Script(function) if vm.profiler.is_some() => {
                vm.profiled(vm.function_at(outer), function, frame.this(), |vm| vm.execute(function))
            }
            Callee::Script(function) => vm.execute(function),
            Callee::Native(native) => {
                vm.call_native_checked(native, frame.run(Register::FIRST_PARAMETER, frame.link().count))
            }
        };
        if self.stack.suspended.len() <= SHALLOW { body(self) } else { crate::recurse(|| body(self)) }
    }
}

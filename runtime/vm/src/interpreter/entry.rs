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
        let Some((function, frame, scope)) = self.prepared else {
            return self.call_unprepared(vm, arguments);
        };
        for (index, argument) in (0..).zip(arguments) {
            frame.set(Register::FIRST_PARAMETER.plus(index), argument);
        }
        vm.run_repeated(frame, scope, function, N as u16)
    }

    #[inline(never)]
    fn call_unprepared<const N: usize>(&self, vm: &mut Vm, arguments: [Value; N]) -> Result<Value> {
        vm.scoped(|vm| vm.call(self.function, &arguments))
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
            vm.with_native_room(entry.frame, |vm, has_room| {
                let is_usual = has_room && entry.depth == 0 && vm.profiler.is_none();
                while let Some(this) = next(vm) {
                    if is_usual {
                        vm.begin_event();
                        let result = vm.run_repeated(entry.frame, Scope::of(this), unit, 0);
                        vm.stack.current = entry.outer;
                        result?;
                    } else {
                        vm.run_unusually(entry, this, unit)?;
                    }
                }
                Ok(())
            })
        })
    }

    #[inline(never)]
    fn run_unusually(&mut self, entry: EntryFrame, this: Struct, unit: FunctionId) -> Result<()> {
        self.run_in(entry, Scope::of(this), Callee::Script(unit), &[]).map(drop)
    }

    /// One of many calls in a frame that has its arguments, and room for native code.
    #[inline(always)]
    fn run_repeated(&mut self, frame: Frame, scope: Scope, function: FunctionId, count: u16) -> Result<Value> {
        let native = self.functions.prototypes[function.0 as usize].native;
        let start = self.open_frame(frame, scope, Callee::Script(function), count);
        match native {
            Some(code) => self.call_native_code(code, frame, 0).map_or_else(|| self.finish_exited(), Ok),
            None => self.execute_from(start, function),
        }
    }

    #[inline(never)]
    fn execute_from(&mut self, start: Position, function: FunctionId) -> Result<Value> {
        self.stack.current = start;
        self.execute(function)
    }

    /// Lets `work` call one function many times, at less cost than [`call`](Self::call). It must run no other script,
    /// and what it makes or pins is not kept alive.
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
        self.suspend(|vm, EntryFrame { frame, .. }| {
            vm.with_native_room(frame, |vm, has_room| {
                work(vm, &Callback { function, prepared: has_room.then_some((id, frame, scope)) })
            })
        })
    }

    /// Interprets a call that native code has just made, while that code waits. Gives `None`, having done nothing, if the
    /// processor's stack may be too deep for that.
    #[cfg(feature = "jit")]
    pub(super) fn interpret_call(&mut self, function: FunctionId) -> Option<Result<Value>> {
        if self.stack.suspended.len() >= SHALLOW {
            return None;
        }
        let callee @ Position { frame, .. } = self.stack.current;
        self.stack.current = frame.caller();
        frame.open(Position::in_host(frame).pc, Link { dst: Register(0), window: Register(0), ..frame.link() });
        // Such a call costs more than one in the interpreter, so it warms the function more.
        self.heap.fuel -= 1;
        self.stack.native_callers += 1;
        let result = self.suspend(|vm, _| {
            vm.stack.current = callee;
            vm.execute(function)
        });
        self.stack.native_callers -= 1;
        Some(result)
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
        if entry.frame > self.stack.limit || entry.depth - self.stack.native_callers >= self.limits().reentry {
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
        if depth == 0 {
            self.begin_event();
        }
        self.stack.current = self.open_frame(frame, scope, callee, count);
        let result = match callee {
            Callee::Script(function) if depth < SHALLOW && self.profiler.is_none() => self.execute(function),
            _ => self.run_entered(callee, outer),
        };
        self.stack.current = outer;
        result
    }

    /// Starts a frame that has its arguments and returns to Rust, and gives its first position.
    #[inline(always)]
    fn open_frame(&self, frame: Frame, scope: Scope, callee: Callee, count: u16) -> Position {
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
        Position { pc, frame }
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

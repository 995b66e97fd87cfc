//! Throwing, catching and stack traces.

use gimlet_bytecode::FunctionId;
use gimlet_diagnostics::Span;

use super::stack::Position;
use crate::{Context, Error, ErrorKind, ErrorObserver, Jit, Result, TraceLine, Value, Vm};

/// A long trace keeps this many calls at each end.
const TRACE_END: usize = 10;

impl Context {
    /// The calls that are running, innermost first.
    pub fn trace(&self) -> Vec<TraceLine> {
        let skipped = self.stack.positions().count().saturating_sub(2 * TRACE_END);
        let kept =
            self.stack.positions().enumerate().filter(|(index, _)| !(TRACE_END..TRACE_END + skipped).contains(index));
        kept.filter_map(|(index, position)| {
            let function = self.functions.containing(position.pc)?;
            Some(TraceLine {
                function: function.name.clone(),
                span: function.span_at(position.pc),
                instance: self.instance_label(position.frame.this()),
                skipped: if index + 1 == TRACE_END { skipped } else { 0 },
            })
        })
        .collect()
    }

    /// The source of the instruction that is running.
    pub fn current_span(&self) -> Option<Span> {
        let pc = self.stack.positions().next()?.pc;
        Some(self.functions.containing(pc)?.span_at(pc))
    }
}

impl Vm {
    pub(super) fn function_at(&self, position: Position) -> Option<FunctionId> {
        self.functions.containing(position.pc).map(|function| function.id)
    }

    /// Runs the frame that was just entered until it returns, or an error leaves it.
    #[inline(always)]
    pub(super) fn execute(&mut self, function: FunctionId) -> Result<Value> {
        self.begin(function).or_else(|error| self.recover(error))
    }

    /// Does the rest of that for a frame whose native code has exited.
    #[cold]
    #[inline(never)]
    pub(super) fn finish_exited(&mut self) -> Result<Value> {
        self.after_exit().and_then(|()| self.dispatch::<false>()).or_else(|error| self.recover(error))
    }

    #[cold]
    #[inline(never)]
    fn recover(&mut self, mut error: Error) -> Result<Value> {
        loop {
            self.catch(error)?;
            match self.dispatch::<false>() {
                Ok(result) => return Ok(result),
                Err(next) => error = next,
            }
        }
    }

    #[inline(always)]
    fn begin(&mut self, function: FunctionId) -> Result<Value> {
        let mut native = self.functions.prototypes[function.0 as usize].native;
        if native.is_none() {
            self.heap.fuel -= 1;
            if self.heap.fuel < 0 || self.settings.jit == Jit::Eager {
                self.safe_point()?;
                native = self.compile_on_entry();
            }
        }
        if let Some(code) = native
            && let Some(result) = self.run_native(code, 0)?
        {
            return Ok(result);
        }
        self.dispatch::<false>()
    }

    /// The error for `throw value`.
    #[cold]
    pub(super) fn throw(&mut self, value: Value, again: bool) -> Error {
        let is_rethrow = again || value.as_struct().is_some();
        if let Some((_, error)) = self.last_caught.take_if(|(caught, _)| is_rethrow && caught.is(value)) {
            return error;
        }
        let message = value.as_struct().and_then(|thrown| thrown.get(&self.heap, "message")).unwrap_or(value);
        let text = message.as_str().map_or_else(|| value.brief(), str::to_owned);
        Error::of_kind(ErrorKind::Thrown(self.heap.root(value)), format!("uncaught exception: {text}"))
    }

    /// Moves to the innermost `catch` since Rust last called in, or gives the error back if there is none.
    #[cold]
    #[inline(never)]
    fn catch(&mut self, mut error: Error) -> Result<()> {
        self.examine(&mut error);
        if let Some(&ErrorObserver(observe)) = self.state.try_get() {
            observe(&mut self.state);
        }
        let mut position = self.stack.current;
        while !position.is_in_host() && !matches!(error.kind(), ErrorKind::Fatal) {
            let function = self.functions.containing(position.pc);
            if let Some((handler, pc)) = function.and_then(|function| function.handler_at(position.pc)) {
                let register = handler.exception;
                let exception = self.exception_value(&error)?;
                position.frame.set(register, exception);
                self.last_caught = Some((self.heap.root(exception), error));
                self.stack.current = Position { pc, ..position };
                return Ok(());
            }
            position = position.frame.caller();
        }
        Err(error)
    }
}

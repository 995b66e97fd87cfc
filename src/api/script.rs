//! Code that is compiled once and run often.

use std::fmt;

use gimlet_compiler::{Compiled, Unit, UnitKind};
use gimlet_diagnostics::Diagnostic;
use gimlet_session::scripts;
use gimlet_vm::{Callee, FunctionId, Scope, Vm};

use super::engine::Link;
use super::{Engine, Error, ErrorKind, FromGml, Result};

/// Compiled code, from [`Engine::compile`].
///
/// ```
/// # let engine = gimlet::Engine::new();
/// engine.set_global("wave", 0)?;
/// let next_wave = engine.compile("waves.gml", "global.wave += 1; return global.wave * 10;")?;
/// assert_eq!(next_wave.run::<u32>()?, 10);
/// assert_eq!(next_wave.run::<u32>()?, 20);
/// # Ok::<(), gimlet::Error>(())
/// ```
#[derive(Clone)]
pub struct Script {
    link: Link,
    body: FunctionId,
    /// The code of each `gml_pragma("global", ...)`.
    startup: Vec<FunctionId>,
}

impl Script {
    /// Runs the code, with the global variables for its `self`.
    ///
    /// Its value is what it gives to `return`. Without that it is the value of a call at its end, or of the whole code if
    /// that is one expression. `a = b` is an assignment, so write `a == b` to compare.
    pub fn run<T: FromGml>(&self) -> Result<T> {
        let engine = self.link.engine()?;
        let result = engine.with(|vm| {
            let global = Scope::of(vm.heap.global());
            let result = vm.call_in(global, Callee::Script(self.body), &[])?;
            self.startup.iter().try_for_each(|&function| vm.run(function, global))?;
            Ok(engine.export(vm, result))
        })?;
        engine.convert(result)
    }

    pub(super) fn compile(engine: &Engine, name: &str, source: &str) -> Result<Self> {
        let Compiled { program, units, startup, .. } = engine.compile_with(|vm, problems| {
            let file = vm.sources.add(name, source.trim_start_matches('\u{feff}'));
            let mut compile = |kind, problems: &mut _| {
                let unit = Unit { name: name.to_owned(), kind, span: vm.sources.whole(file) };
                scripts::compile(vm, &[unit], problems)
            };
            compile(UnitKind::Snippet, problems).or_else(|| {
                let as_statements = std::mem::take(problems);
                let compiled = compile(UnitKind::Expression, problems);
                if compiled.is_none() && source.contains([';', '\n']) {
                    *problems = as_statements;
                }
                compiled
            })
        })?;
        engine.with(|vm| vm.load(program))?;
        Ok(Self { link: engine.link(), body: units[0], startup })
    }
}

impl Engine {
    /// Reports a compilation's warnings, or gives its errors.
    pub(super) fn compile_with(
        &self,
        compile: impl FnOnce(&mut Vm, &mut Vec<Diagnostic>) -> Option<Compiled>,
    ) -> Result<Compiled> {
        self.with(|vm| {
            let mut problems = Vec::new();
            let compiled = compile(vm, &mut problems);
            Ok(settle(vm, compiled, &problems))
        })?
    }
}

fn settle(vm: &mut Vm, compiled: Option<Compiled>, problems: &[Diagnostic]) -> Result<Compiled> {
    let compiled = compiled.ok_or_else(|| Error::from_diagnostics(ErrorKind::Compile, problems, &vm.sources))?;
    problems.iter().for_each(|warning| vm.report(warning));
    Ok(compiled)
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").finish_non_exhaustive()
    }
}

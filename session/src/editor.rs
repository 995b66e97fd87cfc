//! What an editor asks of a session: an analysis of its code, and a place for a debugger.

use std::borrow::BorrowMut;
use std::rc::Rc;

use gimlet_bytecode::{Unit, UnitKind};
use gimlet_compiler::{Analysis, Compiler};
use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Project, Script};
use gimlet_vm::{Debugger, Result, Vm};

use crate::{Session, scripts};

/// An analysis, with what the next one needs to parse only what has changed.
pub struct AnalysedCode {
    pub analysis: Analysis,
    compiler: Compiler,
}

impl<V: BorrowMut<Vm>> Session<V> {
    /// Finds the problems of the game's code and of its tests, and what each name means. With an `earlier` analysis, this
    /// session's sources must have been reopened from that one's.
    pub fn analyse(&self, earlier: Option<AnalysedCode>, problems: &mut Vec<Diagnostic>) -> Result<AnalysedCode> {
        let (vm, mut units) = (self.vm(), self.game()?.units().to_vec());
        let project = vm.state.get::<Rc<Project>>();
        let as_unit = |test: &Script| Unit { name: test.name.clone(), kind: UnitKind::Script, span: test.code };
        units.extend(project.tests.iter().map(as_unit));
        let mut compiler =
            scripts::compiler_for(project, earlier.as_ref().map(|earlier| &earlier.compiler), Default::default());
        let earlier = earlier.map(|earlier| earlier.analysis);
        let analysis = compiler.analyse(earlier, &vm.sources, vm.library(), &units, problems);
        Ok(AnalysedCode { analysis, compiler })
    }

    /// The debugger hears of statements only if the session was made with [`debug`](crate::SessionOptions::debug).
    pub fn attach_debugger(&mut self, debugger: Box<dyn Debugger>) {
        self.vm_mut().attach_debugger(debugger);
    }

    /// Gives the debugger, if there is one, a turn. A front end calls it between frames, even while the game stands still.
    pub fn poll_debugger(&mut self) {
        self.vm_mut().poll_debugger();
    }
}

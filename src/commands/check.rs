//! `gimlet check` and `gimlet disasm`: compiling without running.

use std::process::ExitCode;
use std::rc::Rc;

use gimlet_bytecode::Disassembly;
use gimlet_compiler::Compiled;
use gimlet_diagnostics::Severity;
use gimlet_project::Loaded;

use crate::arguments::GameOptions;
use crate::session::{self, Session, Surroundings};
use crate::terminal::{self, Failure};

pub fn check(options: &GameOptions) -> Result<ExitCode, Failure> {
    let (mut session, compiled) = compile(options)?;
    session.link(compiled).map_err(|error| Failure::Game.because(&error.to_diagnostic(session.sources())))?;
    Ok(ExitCode::SUCCESS)
}

pub fn disasm(options: &GameOptions) -> Result<ExitCode, Failure> {
    let (session, compiled) = compile(options)?;
    let library = session.vm.library();
    let listing = Disassembly {
        program: &compiled.program,
        sources: session.sources(),
        native_name: &|native| library.native_name(native),
        variable_name: &|variable| library.variable_name(variable),
    };
    terminal::print(&listing.to_string())
}

/// Reports every problem, going on to the code even when other files are wrong.
fn compile(options: &GameOptions) -> Result<(Session, Compiled), Failure> {
    let Loaded { project, diagnostics: mut problems } = session::read(options);
    let project = Rc::new(project);
    let built = Session::build(project.clone(), Surroundings::headless(&project, None), &mut problems);
    problems.iter().for_each(|problem| terminal::report(problem, &project.sources));

    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    if !problems.is_empty() {
        terminal::say(&format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning")));
    }
    built.filter(|_| errors == 0).ok_or(Failure::Game)
}

//! `gimlet check` and `gimlet disasm`: compiling without running.

use std::process::ExitCode;
use std::rc::Rc;

use gimlet_bytecode::Disassembly;
use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, Span, has_errors};
use gimlet_formats::Loaded;
use gimlet_project::Project;
use gimlet_session::{Backends, Session, SessionOptions};
use serde_json_lenient::{Value, json};

use crate::cli::arguments::GameOptions;
use crate::cli::terminal::{self, Failure, Terminal, counted};

pub fn check(options: &GameOptions, json: bool) -> Result<ExitCode, Failure> {
    let (project, session, mut problems) = load(options);
    if let Some(mut session) = session {
        // An object or a room that did not load would mislead the lints.
        let is_whole = !has_errors(&problems);
        if let Some((analysis, compiled)) = session.analyse_and_compile(&mut problems).filter(|_| is_whole) {
            problems.extend(gimlet_lints::find(&project, &analysis));
            let replacement_for = |name: &str| session.library().replacement_for(name);
            problems.extend(gimlet_lints::obsolete_names(&project, &analysis, replacement_for));
            let link_error = compiled.and_then(|compiled| session.link(compiled).err());
            problems.extend(link_error.map(|error| error.to_diagnostic(&project.sources)));
        }
    }
    if json {
        let lines = problems.iter().map(|problem| format!("{}\n", to_json(problem, &project.sources)));
        terminal::print(&lines.collect::<String>())?;
    } else {
        report(&problems, &project.sources);
    }
    if has_errors(&problems) { Err(Failure::Game) } else { Ok(ExitCode::SUCCESS) }
}

pub fn disasm(options: &GameOptions) -> Result<ExitCode, Failure> {
    let (project, session, mut problems) = load(options);
    let built = session.and_then(|mut session| session.compile(&mut problems).map(|compiled| (session, compiled)));
    report(&problems, &project.sources);
    let (session, compiled) = built.filter(|_| !has_errors(&problems)).ok_or(Failure::Game)?;
    let library = session.library();
    let listing = Disassembly {
        program: &compiled.program,
        sources: session.sources(),
        native_name: &|native| library.native_name(native),
        variable_name: &|variable| library.variable_name(variable),
    };
    terminal::print(&listing.to_string())
}

/// There is a session even when some files are wrong, so that the problems of the code are found too.
fn load(options: &GameOptions) -> (Rc<Project>, Option<Session>, Vec<Diagnostic>) {
    let Loaded { project, diagnostics: mut problems } = options.read();
    let project = Rc::new(project);
    let session =
        Session::new(project.clone(), Backends::headless(Terminal), &SessionOptions::default(), &mut problems);
    (project, session, problems)
}

fn report(problems: &[Diagnostic], sources: &SourceMap) {
    problems.iter().for_each(|problem| terminal::report(problem, sources));
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if !problems.is_empty() {
        terminal::say(&format!("{}, {}", counted(errors, "error"), counted(problems.len() - errors, "warning")));
    }
}

fn to_json(problem: &Diagnostic, sources: &SourceMap) -> Value {
    let place = |span: Span| {
        let (start, end) = (sources.location(span), sources.location(Span { start: span.end, ..span }));
        json!({
            "file": start.path,
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
        })
    };
    let related = problem.related.iter().map(|(span, remark)| json!({ "message": remark, "place": place(*span) }));
    json!({
        "severity": if problem.severity == Severity::Error { "error" } else { "warning" },
        "message": problem.message,
        "place": problem.span.map(place),
        "help": problem.help,
        "notes": problem.notes,
        "related": related.collect::<Vec<_>>(),
    })
}

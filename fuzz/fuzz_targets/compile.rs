//! Any text compiles to valid bytecode, or to errors that can be shown.
#![no_main]

use gimlet_compiler::{Compiler, Limits, Options, Unit, UnitKind};
use gimlet_diagnostics::{SourceMap, Style, has_errors};
use gimlet_vm::Library;

thread_local! {
    static LIBRARY: Library = gimlet_stdlib::library();
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| LIBRARY.with(|library| compile(library, input)));

fn compile(library: &Library, input: &[u8]) {
    let mut sources = SourceMap::default();
    let file = sources.add("fuzz.gml", gimlet_project::decode_text(input));
    // The length chooses the settings, so that every script is a seed as it stands.
    let kind = [UnitKind::Script, UnitKind::Event, UnitKind::Script, UnitKind::Expression][input.len() % 4];
    let limits = Limits { expansion: 20_000, ..Limits::default() };
    let options = Options { copy_on_write: input.len().is_multiple_of(5), limits, ..Options::default() };
    let units = [Unit { name: "fuzz".into(), kind, span: sources.whole(file) }];
    let mut problems = Vec::new();
    let compiled = Compiler::new(options).compile(&sources, library, &units, &mut problems);
    assert_eq!(compiled.is_none(), has_errors(&problems));
    problems.iter().for_each(|problem| _ = problem.render(&sources, Style::Plain));
    if let Some(compiled) = compiled {
        let functions = compiled.program.functions.len();
        gimlet_bytecode::verify(&compiled.program, functions, usize::MAX, usize::MAX).expect("valid bytecode");
    }
}

//! The part of a session that needs no game: a VM, the compiler that goes with it, and the state of the built-ins for
//! data and files. A host that only runs scripts uses this alone.

use std::cell::RefCell;
use std::rc::Rc;

use gimlet_bytecode::Unit;
use gimlet_compiler::{Analysis, Audience, Compiled, Compiler, ObsoleteNames, ReloadState};
use gimlet_diagnostics::Diagnostic;
use gimlet_input::Input;
use gimlet_project::{Legacy, Project, Sequence};
use gimlet_stdlib_data::files::{Ending, close_files};
use gimlet_system::{Files, Random};
use gimlet_vm::Vm;
use rustc_hash::FxHashSet;

use crate::{Backends, SessionOptions};

/// Part of the VM's state.
pub(crate) struct Compilation {
    /// In a cell, since compiling also reads the VM's sources and library.
    pub compiler: RefCell<Compiler>,
    /// The function ids that are in use, for a reload to keep.
    pub reload_state: ReloadState,
    /// What [`note_variable`] was told, for the compiler that a reload makes.
    pub host_variables: FxHashSet<String>,
}

/// Makes a VM with no graphics, audio or world, so the backends' renderer, window and network go unused. The caller
/// must keep scripts from the built-ins that need those.
pub fn new_vm(project: Rc<Project>, backends: Backends, options: &SessionOptions) -> Vm {
    let Backends { desktop, mut clock, time, storage, output, arguments, renderer: _, window: _, network: _ } =
        backends;
    let mut library = (options.library)();
    if project.dialect.has(Legacy::ObsoleteBuiltins) {
        gimlet_stdlib_obsolete::remove_later_variables(&mut library);
    }
    let mut vm = Vm::new(library, options.limits, output, time);
    vm.sources = project.sources.clone();
    vm.settings.legacy_other = project.dialect.has(Legacy::OtherBehaviour);
    vm.settings.legacy_constructor_calls = project.dialect.has(Legacy::ConstructorCalls);
    vm.settings.numbered_resources = project.dialect.has(Legacy::NumberedResources);
    vm.settings.numbered_instances = project.dialect.has(Legacy::NumberedInstances);
    vm.settings.text_is_zero = project.dialect.has(Legacy::TextIsZero);
    vm.settings.undefined_is_zero = project.dialect.has(Legacy::UndefinedIsZero);
    vm.settings.jit = if options.debug { gimlet_vm::Jit::Off } else { options.jit };
    vm.heap.collector.is_stressed = options.gc_stress;
    vm.define_constant("GM_version", project.options.version.clone());

    let mut files = Files::default();
    files.include(&project.included_files);
    if let Some(storage) = storage {
        files.grant(storage);
    }
    clock.set_speed(project.options.speed.into());
    let command_line = [project.name.clone()].into_iter().chain(arguments).collect();
    gimlet_stdlib_data::install(&mut vm, clock, Random::new(options.random_scheme, options.seed), command_line);
    gimlet_stdlib_engine::install_scores(&mut vm);
    vm.state.insert(project.name_advice.clone());
    vm.state.insert(files);
    vm.state.insert(desktop);
    vm.state.insert(Input::default());
    let audience = match (options.debug, vm.has_native_tier()) {
        (true, _) => Audience::Debugger,
        (false, true) => Audience::NativeTier,
        (false, false) => Audience::Interpreter,
    };
    vm.state.insert(Compilation {
        compiler: RefCell::new(compiler_for(&project, None, audience)),
        reload_state: ReloadState::default(),
        host_variables: FxHashSet::default(),
    });
    vm.state.insert(project);
    vm
}

/// Compiles code whose text is in the VM's sources. It sees the functions, macros and enums of all earlier code.
pub fn compile(vm: &mut Vm, units: &[Unit], problems: &mut Vec<Diagnostic>) -> Option<Compiled> {
    analyse_and_compile(vm, units, problems).1
}

pub(crate) fn analyse_and_compile(
    vm: &mut Vm,
    units: &[Unit],
    problems: &mut Vec<Diagnostic>,
) -> (Analysis, Option<Compiled>) {
    let compiler = &vm.state.get::<Compilation>().compiler;
    let (analysis, mut compiled) =
        compiler.borrow_mut().analyse_and_compile(&vm.sources, vm.library(), units, problems);
    if let Some(compiled) = &mut compiled {
        vm.state.get_mut::<Compilation>().reload_state = std::mem::take(&mut compiled.reload_state);
    }
    (analysis, compiled)
}

/// Saves the files that scripts have left open, before the VM is dropped. With no caller to fail, a failure is a warning.
pub fn finish(vm: &mut Vm) {
    let ending = if std::thread::panicking() { Ending::Failed } else { Ending::Clean };
    if let Err(error) = close_files(vm, ending) {
        vm.warn(|_| error);
    }
}

/// Notes a variable that the host sets, so that reading it is not taken for a mistake.
pub fn note_variable(vm: &mut Vm, name: &str) {
    let Compilation { compiler, host_variables, .. } = vm.state.get_mut();
    if !host_variables.contains(name) {
        host_variables.insert(name.to_owned());
        compiler.get_mut().note_variable(name);
    }
}

/// For a reload, `running` is the compiler so far, from which what the host's code declared is kept.
pub(crate) fn compiler_for(project: &Project, running: Option<&Compiler>, audience: Audience) -> Compiler {
    let options = gimlet_compiler::Options {
        configurations: project.configurations.clone(),
        name_advice: project.name_advice.clone(),
        copy_on_write: project.dialect.has(Legacy::CopyOnWriteArrays),
        reentrant_statics: project.dialect.has(Legacy::ReentrantStatics),
        raw_strings: project.dialect.has(Legacy::RawStrings),
        loose_syntax: project.dialect.has(Legacy::LooseSyntax),
        index_in_first_row: project.dialect.has(Legacy::IndexInFirstRow),
        obsolete_names: match [Legacy::ObsoleteBuiltins, Legacy::ObsoleteArrays].map(|rule| project.dialect.has(rule)) {
            [true, _] => ObsoleteNames::Builtin,
            [false, true] => ObsoleteNames::GamesOwnUnlessIndexed,
            [false, false] => ObsoleteNames::GamesOwn,
        },
        script_functions: match [Legacy::ScriptIsFunction, Legacy::ScriptMayBeFunction]
            .map(|it| project.dialect.has(it))
        {
            [true, _] => gimlet_compiler::ScriptFunctions::All,
            [false, true] => gimlet_compiler::ScriptFunctions::Evident,
            [false, false] if project.dialect.version().is_some() => gimlet_compiler::ScriptFunctions::WithArguments,
            [false, false] => gimlet_compiler::ScriptFunctions::None,
        },
        fewer_reserved_words: project.dialect.has(Legacy::FewerReservedWords),
        limits: source_limits(project),
        audience,
    };
    let mut compiler = match running {
        Some(running) => running.for_reload(options),
        None => Compiler::new(options),
    };
    let of_objects = project.objects.iter().flat_map(|object| &object.variables);
    let of_instances = project.placed_instances().flat_map(|instance| &instance.variables);
    of_objects.chain(of_instances).for_each(|variable| compiler.note_variable(&variable.name));
    if project.sequences.iter().any(|sequence| !sequence.events.is_empty() || !sequence.moments.is_empty()) {
        Sequence::VARIABLES.into_iter().for_each(|name| compiler.note_variable(name));
    }
    compiler
}

fn source_limits(project: &Project) -> gimlet_compiler::Limits {
    let usual = gimlet_compiler::Limits::default();
    gimlet_compiler::Limits {
        nesting: project.limits.source_nesting.unwrap_or(usual.nesting),
        expansion: project.limits.macro_expansion.unwrap_or(usual.expansion),
    }
}

//! Putting a game together: its files, a VM with the standard library, and its compiled code.

use std::path::PathBuf;
use std::rc::Rc;

use gimlet_audio::Audio;
use gimlet_compiler::{Compiled, Compiler};
use gimlet_diagnostics::Diagnostic;
use gimlet_graphics::{Graphics, Renderer, Size};
use gimlet_input::Window;
use gimlet_project::{Legacy, Project, RoomId};
use gimlet_stdlib::{Services, Setup};
use gimlet_system::{Clock, Files, Random};
use gimlet_vm::{Library, Limits, Output, Vm};
use gimlet_world::Game;

/// What a game is given to run with.
pub struct Surroundings {
    pub first_room: Option<RoomId>,
    pub window: Window,
    pub renderer: Option<Box<dyn Renderer>>,
    pub clock: Clock,
    pub seed: Option<u32>,
    pub limits: Limits,
    pub save_folder: Option<PathBuf>,
    pub library: fn() -> Library,
    pub output: Box<dyn Output>,
}

impl Surroundings {
    /// No window, no drawing, nowhere to save and a virtual clock.
    pub fn headless(project: &Project, first_room: Option<RoomId>, output: impl Output + 'static) -> Self {
        let window = Window::new(&project.options.title, Game::resolution(project, first_room));
        Self {
            first_room,
            window,
            renderer: None,
            clock: Clock::simulated(),
            seed: None,
            limits: Limits::default(),
            save_folder: None,
            library: gimlet_stdlib::library,
            output: Box::new(output),
        }
    }
}

pub struct Session {
    pub vm: Vm,
    pub game: Game,
}

impl Session {
    /// Loads a game into a new VM, adding whatever is wrong to `problems`. It is then to be [`compile`]d and [`link`]ed.
    pub fn assemble(project: Rc<Project>, surroundings: Surroundings, problems: &mut Vec<Diagnostic>) -> Option<Self> {
        let Surroundings { first_room, window, renderer, clock, seed, limits, save_folder, library, output } =
            surroundings;
        let resolution = Size::new(window.resolution[0], window.resolution[1]);
        let graphics = Graphics::new(&project, resolution, renderer, problems)
            .map_err(|error| problems.push(Diagnostic::error(error.to_string())))
            .ok()?;
        let audio = Audio::new(project.sounds.iter(), project.audio_groups.iter());
        let data = Setup { clock, random: Random::new(seed), arguments: vec![project.name.clone()] };
        let mut files = Files::default();
        files.include(&project.included_files);
        if let Some(folder) = save_folder {
            files.grant_save_folder(&folder);
        }

        let mut vm = Vm::new(library(), limits, output);
        vm.sources = project.sources.clone();
        vm.settings.legacy_other = project.dialect.has(Legacy::OtherBehaviour);
        vm.settings.legacy_number_conversion = project.dialect.has(Legacy::NumberConversion);
        vm.settings.legacy_json_parsing = project.dialect.has(Legacy::JsonParsing);
        gimlet_stdlib::install(&mut vm, &project, Services { data, files, graphics, window, audio });
        let game = Game::load(&mut vm, project, first_room);
        Some(Self { vm, game })
    }
}

/// The command line adds no built-ins between the steps.
#[cfg(feature = "cli")]
impl Session {
    /// Assembles a game and compiles it.
    pub fn build(
        project: Rc<Project>,
        surroundings: Surroundings,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<(Self, Compiled)> {
        Self::build_with(&mut compiler_for(&project), project, surroundings, problems)
    }

    /// The same, for a caller that wants the compiler afterwards.
    pub fn build_with(
        compiler: &mut Compiler,
        project: Rc<Project>,
        surroundings: Surroundings,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<(Self, Compiled)> {
        let session = Self::assemble(project, surroundings, problems)?;
        compile(compiler, &session.vm, &session.game, problems).map(|compiled| (session, compiled))
    }

    pub fn link(&mut self, compiled: Compiled) -> gimlet_vm::Result<()> {
        link(&mut self.vm, &mut self.game, compiled)
    }

    pub fn sources(&self) -> &gimlet_diagnostics::SourceMap {
        &self.vm.sources
    }
}

pub fn compile(compiler: &mut Compiler, vm: &Vm, game: &Game, problems: &mut Vec<Diagnostic>) -> Option<Compiled> {
    compiler.compile(&vm.sources, vm.library(), game.units(), problems)
}

/// Makes compiled code ready to run.
pub fn link(vm: &mut Vm, game: &mut Game, compiled: Compiled) -> gimlet_vm::Result<()> {
    vm.load(compiled.program)?;
    game.link(vm, compiled.units, compiled.startup);
    Ok(())
}

pub fn find_room(project: &Project, name: &str) -> Result<RoomId, Box<Diagnostic>> {
    let rooms = || project.rooms.with_ids().map(|(id, room)| (id, room.name.as_str()));
    rooms().find(|&(_, room)| room == name).map(|(id, _)| id).ok_or_else(|| {
        let problem = Diagnostic::error(format!("there is no room called `{name}`"));
        problem.suggest(name, rooms().map(|(_, room)| room)).into()
    })
}

pub fn compiler_for(project: &Project) -> Compiler {
    let mut compiler = Compiler::new(gimlet_compiler::Options {
        configurations: project.configurations.clone(),
        copy_on_write: project.dialect.has(Legacy::CopyOnWriteArrays),
        limits: source_limits(project),
    });
    let of_objects = project.objects.iter().flat_map(|object| &object.variables);
    let of_instances = project.rooms.iter().flat_map(|room| &room.instances).flat_map(|instance| &instance.variables);
    of_objects.chain(of_instances).for_each(|variable| compiler.note_variable(&variable.name));
    if project.sequences.iter().any(|sequence| !sequence.events.is_empty() || !sequence.moments.is_empty()) {
        gimlet_project::Sequence::VARIABLES.into_iter().for_each(|name| compiler.note_variable(name));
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

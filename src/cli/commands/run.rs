//! `gimlet run`.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;

use gimlet_diagnostics::{Diagnostic, Severity, SourceMap, has_errors};
use gimlet_formats::Loaded;
use gimlet_input::{InputScript, RunSettings};
use gimlet_net::{SystemNetwork, Usage};
use gimlet_platform::{OpenError, Platform};
use gimlet_project::{Project, RoomId, decode_text};
use gimlet_session::{Backends, Session, SessionOptions};
use gimlet_system::{Clock, DiskStorage};
use image::codecs::png::PngEncoder;

use crate::cli::arguments::RunOptions;
use crate::cli::live::Live;
use crate::cli::output::{OutputFile, OutputKind, cannot_write};
use crate::cli::player::{Ending, Player};
use crate::cli::recorder::Recorder;
use crate::cli::save_folder;
use crate::cli::terminal::{self, Failure, Terminal};

/// A game that starts shows this many warnings. `check` shows them all.
const WARNINGS_SHOWN: usize = 3;

/// How `gimlet dap` takes part in a run.
pub(super) struct Debugging<'a> {
    pub marks_statements: bool,
    pub attach: Attach<'a>,
}

/// Is given the linked game, and a function that keeps its window alive.
type Attach<'a> = &'a dyn Fn(&mut Session, Box<dyn FnMut()>);

pub fn run(options: &RunOptions) -> Result<ExitCode, Failure> {
    run_with(options, None).map(|code| ExitCode::from(code as u8))
}

/// Gives the game's exit code.
pub(super) fn run_with(options: &RunOptions, debugging: Option<Debugging<'_>>) -> Result<i32, Failure> {
    loop {
        if let Ending::Exit(code) = run_once(options, debugging.as_ref())? {
            return Ok(code);
        }
    }
}

fn run_once(options: &RunOptions, debugging: Option<&Debugging<'_>>) -> Result<Ending, Failure> {
    let Loaded { project, diagnostics: mut problems } = options.game.read();
    let project = Rc::new(project);
    let script = options.input.as_deref().map_or(Ok(InputScript::default()), read_input)?;
    let mut settings = settings_of(options, &script);
    let recording = OutputFile::for_flag(options.record.as_deref(), OutputKind::Recording, &project)?;
    let screenshot = OutputFile::for_flag(options.screenshot.as_deref(), OutputKind::Screenshot, &project)?;
    if recording.is_some() {
        Recorder::fix_settings(&mut settings);
    }
    let (mut backends, mut session_options) = (Backends::headless(Terminal), SessionOptions::default());
    let mut platform = None;
    if !has_errors(&problems) {
        session_options = session_options_of(&project, options, &settings)?;
        session_options.match_format_of(&settings);
        (backends, platform) = open_backends(&project, session_options.first_room, options, &settings)?;
    }
    session_options.debug = debugging.is_some_and(|debugging| debugging.marks_statements);
    let mut network = options.network.open();
    network.iter_mut().for_each(|network| network.opens_pages = platform.is_some());
    let network_usage = network.as_ref().map(SystemNetwork::usage);
    backends.network = network.map(|network| Box::new(network) as _);
    let built = Session::build(project.clone(), backends, &session_options, &mut problems);
    // Warnings are for a game's author, not its players.
    problems.retain(|problem| options.game.packed.is_none() || problem.severity == Severity::Error);
    report_problems(&problems, &project.sources);
    let (mut session, compiled) = built.filter(|_| !has_errors(&problems)).ok_or(Failure::Game)?;
    let recorder = recording.map(|output| start_recording(&output, &settings, network_usage)).transpose()?;

    if options.profile {
        session.start_profiling();
    }
    let live = Live::start(options, debugging.is_some());
    let mut player = Player { platform, script, frames: settings.frames, live, recorder };
    let linked = session.link(compiled);
    if let Some(debugging) = debugging.filter(|_| linked.is_ok()) {
        let keep_alive = player.platform.as_ref().map(Platform::keep_alive);
        (debugging.attach)(&mut session, keep_alive.unwrap_or_else(|| Box::new(|| {})));
    }
    let outcome = linked.and_then(|()| player.play(&mut session)).map_err(|error| {
        let from_handler = session.report_uncaught(&error).err();
        for error in [error].into_iter().chain(from_handler) {
            terminal::report(&error.to_diagnostic_with_locals(session.sources()), session.sources());
        }
        Failure::Game
    });
    // A game that has ended has no open files left.
    let closed = session.abandon().map_err(|error| Failure::Game.because(&error.to_diagnostic(session.sources())));
    if options.profile {
        terminal::say(&super::profile::report(session.finish_profiling()));
    }
    // The last picture helps to find what went wrong, so it is saved after an error too.
    let saved = screenshot.map_or(Ok(()), |output| save_screenshot(&mut session, &output));
    if options.jit_statistics {
        let tier = session.tier_statistics();
        terminal::say(&format!(
            "jit: {} compiled, {} refused, {} entries\n",
            tier.compiled, tier.refused, tier.entries
        ));
    }
    outcome.and_then(|ending| closed.and(saved).map(|()| ending))
}

/// What the flags say, or else the input file.
fn settings_of(options: &RunOptions, script: &InputScript) -> RunSettings {
    let RunSettings { seed, date, room, frames, .. } = script.settings.clone();
    let seed = options.seed.map(|seed| seed as u32).or(seed);
    let format = Some(script.settings.format());
    RunSettings { format, seed, date, room: options.room.clone().or(room), frames: options.frames.or(frames) }
}

fn start_recording(output: &OutputFile, settings: &RunSettings, network: Option<Usage>) -> Result<Recorder, Failure> {
    Recorder::start(output, settings, network)
        .map_err(|error| Failure::Usage.because(&cannot_write(output.path(), &error)))
}

fn session_options_of(
    project: &Project,
    options: &RunOptions,
    settings: &RunSettings,
) -> Result<SessionOptions, Failure> {
    let first_room = settings.room.as_deref().map(|name| gimlet_session::find_room(project, name)).transpose();
    Ok(SessionOptions {
        first_room: first_room.map_err(|problem| Failure::Usage.because(&problem))?,
        seed: settings.seed,
        limits: options.limits(),
        jit: options.jit(),
        gc_stress: options.gc_stress,
        ..SessionOptions::default()
    })
}

/// Opens a window or an off-screen renderer, as the options ask.
fn open_backends(
    project: &Project,
    first_room: Option<RoomId>,
    options: &RunOptions,
    settings: &RunSettings,
) -> Result<(Backends, Option<Platform>), Failure> {
    let storage = save_folder::prepare(project, options)?.map(|folder| Box::new(DiskStorage::new(&folder)) as _);
    let mut backends = Backends { storage, arguments: options.arguments.clone(), ..Backends::headless(Terminal) };
    if let Some(start) = settings.start_time() {
        backends.clock = Clock::simulated().starting_at(start);
    } else if !options.headless && options.input.is_none() {
        backends.clock = Clock::real();
    }
    if !options.headless && !options.game.is_script() {
        let mut window = gimlet_session::visible_window_for(project, first_room);
        let (platform, renderer) = Platform::open(&mut window).map_err(cannot_open)?;
        let desktop = platform.desktop();
        return Ok((Backends { renderer: Some(renderer), window: Some(window), desktop, ..backends }, Some(platform)));
    }
    if options.render || options.screenshot.is_some() {
        backends.renderer = Some(gimlet_platform::offscreen_renderer().map_err(cannot_open)?);
    }
    Ok((backends, None))
}

fn cannot_open(error: OpenError) -> Failure {
    let problem = Diagnostic::error(error.to_string());
    Failure::Game.because(&match error {
        OpenError::NoDisplay => problem.help("add `--headless --frames 60 --screenshot frame.png` to run without one"),
        _ => problem,
    })
}

fn read_input(path: &Path) -> Result<InputScript, Failure> {
    let unreadable =
        |error| Failure::Usage.because(&Diagnostic::error(format!("cannot read {}: {error}", path.display())));
    let mut sources = SourceMap::default();
    let file = sources.add(path.display().to_string(), decode_text(&std::fs::read(path).map_err(unreadable)?));
    InputScript::parse(&sources, file).map_err(|problems| {
        problems.iter().for_each(|problem| terminal::report(problem, &sources));
        Failure::Usage
    })
}

pub(super) fn report_problems(problems: &[Diagnostic], sources: &SourceMap) {
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.iter().partition(|problem| problem.severity == Severity::Error);
    warnings.iter().take(WARNINGS_SHOWN).for_each(|warning| terminal::report(warning, sources));
    if warnings.len() > WARNINGS_SHOWN {
        terminal::say(&format!("note: `gimlet check` shows all {} warnings\n", warnings.len()));
    }
    errors.iter().for_each(|error| terminal::report(error, sources));
}

fn save_screenshot(session: &mut Session, output: &OutputFile) -> Result<(), Failure> {
    let picture = session.devices().graphics.screenshot().map_err(|error| io::Error::other(error.to_string()));
    let saved = picture.and_then(|picture| {
        output.replace(|file| picture.write_with_encoder(PngEncoder::new(file)).map_err(io::Error::other))
    });
    saved.map(drop).map_err(|error| Failure::Game.because(&cannot_write(output.path(), &error)))
}

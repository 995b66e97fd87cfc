//! Reading and compiling a running game again. Nothing changes unless all of it loads and compiles.

use std::path::PathBuf;
use std::rc::Rc;

use gimlet_audio::Audio;
use gimlet_bytecode::UnitKind;
use gimlet_compiler::{Compiled, Edition};
use gimlet_diagnostics::{Diagnostic, Severity, Style, has_errors};
use gimlet_formats::{LoadOptions, Loaded, ReloadBase};
use gimlet_graphics::Graphics;
use gimlet_project::{AssetKind, Project};
use gimlet_vm::Vm;
use gimlet_world::{Revision, World};

use super::additions;
use crate::cli::arguments::GameOptions;
use crate::cli::terminal;
use crate::session::{self, Session};

/// One mistake often brings more, and each instance may meet the same one.
const ERRORS_SHOWN: usize = 3;

pub struct Reloader {
    path: PathBuf,
    options: LoadOptions,
    /// Of the code that is running.
    edition: Edition,
}

pub struct Outcome {
    pub is_applied: bool,
    /// The errors, as text to show over the game. Standard error has had them.
    pub complaint: Option<String>,
}

impl Reloader {
    pub fn new(game: &GameOptions, edition: Edition) -> Self {
        Self { path: game.path.clone(), options: game.load_options(), edition }
    }

    pub fn reload(&mut self, session: &mut Session) -> Outcome {
        let old = Rc::clone(session.vm.state.get::<Rc<Project>>());
        let free_instance_id = World::of(&session.vm).instances.free_id().0.cast_unsigned();
        let earlier = ReloadBase { project: old.clone(), free_instance_id };
        let Loaded { project, diagnostics: mut problems } =
            gimlet_formats::load_again(&self.path, &self.options, &earlier);
        let new = Rc::new(project);
        let is_applied = self.apply(session, &old, &new, &mut problems).is_some();

        problems.retain(|problem| problem.severity == Severity::Error);
        problems.dedup_by(|one, other| (one.span, &one.message) == (other.span, &other.message));
        problems.truncate(ERRORS_SHOWN);
        problems.iter().for_each(|problem| terminal::report(problem, &new.sources));
        if is_applied {
            left_for_restart(&old, &new)
                .for_each(|what| terminal::say(&format!("note: a change to {what} needs a restart")));
        }
        terminal::say(if is_applied { "note: reloaded" } else { "note: not reloaded, so the game is as it was" });
        let reports: Vec<_> = problems.iter().map(|problem| problem.render(&new.sources, Style::Plain)).collect();
        Outcome { is_applied, complaint: (!reports.is_empty()).then(|| reports.join("\n")) }
    }

    fn apply(
        &mut self,
        Session { vm, game }: &mut Session,
        old: &Project,
        new: &Rc<Project>,
        problems: &mut Vec<Diagnostic>,
    ) -> Option<()> {
        problems.extend(obstacle(vm, old, new));
        let revision = (!has_errors(problems)).then(|| Revision::new(vm, game, new.clone()))?;
        let Compiled { program, units, startup, edition, additions, .. } = session::compiler_for(new).compile_again(
            &self.edition,
            &new.sources,
            vm.library(),
            revision.units(),
            problems,
        )?;
        let Graphics { shaders, canvas, .. } = vm.state.get_mut::<Graphics>();
        new.shaders.changed_since(&old.shaders).for_each(|(id, _)| shaders.reload(new, id, canvas, problems));
        if has_errors(problems) {
            return None;
        }
        vm.load(program).map_err(|error| problems.push(Diagnostic::error(error.to_string()))).ok()?;

        (vm.sources, self.edition) = (new.sources.clone(), edition);
        let (graphics, audio) = vm.state.many::<(Graphics, Audio)>();
        graphics.reload_pictures(old, new);
        new.sounds.changed_since(&old.sounds).for_each(|(id, sound)| audio.reload_sound(id, sound));
        let scripts = revision.units().iter().zip(&units).filter(|(unit, _)| unit.kind == UnitKind::Script);
        let scripts: Vec<_> = scripts.map(|(_, &function)| function).collect();
        revision.apply(vm, game, units, startup);

        let errors = [
            additions::run_global(vm, &additions, &scripts),
            game.catch_up(vm, old),
            additions::run_for_instances(vm, &additions),
        ];
        problems.extend(errors.iter().flatten().map(|error| error.to_diagnostic(&new.sources)));
        Some(())
    }
}

/// A new asset needs the next id of its kind, which something that the game has made may have taken.
fn obstacle(vm: &Vm, old: &Project, new: &Project) -> Option<Diagnostic> {
    let graphics = vm.state.get::<Graphics>();
    let (name, asset) =
        new.names.iter().filter(|(name, _)| !old.names.contains_key(*name)).find(|(_, asset)| match asset.kind {
            AssetKind::Script | AssetKind::Object | AssetKind::Tileset | AssetKind::Shader => false,
            AssetKind::Sprite => graphics.sprites.issued() > old.sprites.len(),
            AssetKind::Font => graphics.fonts.issued() > old.fonts.len(),
            AssetKind::Sound => vm.state.get::<Audio>().sounds().map(|(id, _)| id.0).ne(0..old.sounds.len() as u32),
            AssetKind::Room => World::of(vm).rooms.all.len() > old.rooms.len(),
            _ => true,
        })?;
    let problem = format!("the {} `{name}` cannot be added while this game runs", asset.kind.noun());
    Some(Diagnostic::error(problem).help("start the game again"))
}

/// The kinds of change that a running game does not follow.
fn left_for_restart(old: &Project, new: &Project) -> impl Iterator<Item = &'static str> {
    let steps = |project: &Project| -> Vec<Vec<u32>> {
        project.timelines.iter().map(|timeline| timeline.moments.iter().map(|moment| moment.step).collect()).collect()
    };
    let changes = [
        ("a path", *old.paths != *new.paths),
        ("the steps of a timeline", steps(old) != steps(new)),
        ("a curve, a sequence or a particle system", old.yy_files != new.yy_files),
        (
            "the game's options",
            old.dialect != new.dialect
                || old.options != gimlet_project::Options { speed: old.options.speed, ..new.options.clone() },
        ),
    ];
    changes.into_iter().filter_map(|(what, has_changed)| has_changed.then_some(what))
}

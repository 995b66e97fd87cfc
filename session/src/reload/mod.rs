//! Putting an edited game in the place of the one that is running, with its instances and variables kept.

mod variables;

use std::borrow::BorrowMut;
use std::rc::Rc;

use gimlet_audio::Audio;
use gimlet_bytecode::UnitKind;
use gimlet_compiler::{Analysis, Compiled};
use gimlet_diagnostics::{Diagnostic, has_errors};
use gimlet_graphics::Graphics;
use gimlet_project::{AssetKind, Project};
use gimlet_stdlib_animation::reload as animation;
use gimlet_vm::Vm;
use gimlet_world::{Game, World, WorldReload};

use crate::Session;
use crate::scripts::{self, Compilation};

/// What came of a [`Session::reload`].
pub struct ReloadReport {
    /// If not, the game is as it was.
    pub is_applied: bool,
    /// Warnings, and either why it was not applied or the errors of the code that it ran. Their spans point into the new
    /// project's sources.
    pub problems: Vec<Diagnostic>,
    /// The changes that the running game does not follow, as phrases such as "the game's options".
    pub needs_restart: Vec<&'static str>,
    /// The meaning of the names in the new code, if it was applied.
    pub analysis: Option<Analysis>,
}

impl<V: BorrowMut<Vm>> Session<V> {
    /// Takes up an edited game, between two frames. Nothing changes unless all of it has loaded and compiles.
    ///
    /// The front end reads `new` on top of the [`reload_base`](Self::reload_base). `problems` are from that reading.
    pub fn reload(&mut self, new: &Rc<Project>, mut problems: Vec<Diagnostic>) -> ReloadReport {
        let old = Rc::clone(self.project());
        let outcome =
            self.check_linked().and_then(|()| self.with_game(|game, vm| Ok(apply(vm, game, &old, new, &mut problems))));
        let analysis = outcome.map_err(|error| problems.push(Diagnostic::error(error.to_string()))).ok().flatten();
        let is_applied = analysis.is_some();
        let needs_restart = if is_applied { left_for_restart(&old, new).collect() } else { Vec::new() };
        ReloadReport { is_applied, problems, needs_restart, analysis }
    }

    /// What an edited game is read on top of, so that every id keeps its meaning: the running game's description, and an
    /// instance id from which all are unused.
    pub fn reload_base(&self) -> (Rc<Project>, u32) {
        // The VM's sources also have the code that a host has compiled, whose spans must stay valid too.
        let project = Project { sources: self.sources().clone(), ..Project::clone(self.project()) };
        (Rc::new(project), World::of(self.vm()).instances.free_id().0.cast_unsigned())
    }

    fn project(&self) -> &Rc<Project> {
        self.vm().state.get()
    }
}

fn apply(
    vm: &mut Vm,
    game: &mut Game,
    old: &Project,
    new: &Rc<Project>,
    problems: &mut Vec<Diagnostic>,
) -> Option<Analysis> {
    problems.extend(obstacle(vm, old, new));
    let world = (!has_errors(problems)).then(|| WorldReload::new(vm, game, new.clone()))?;
    gimlet_stdlib_animation::particles::define_names(vm, new);
    let running = vm.state.get::<Compilation>();
    let audience = running.compiler.borrow().options().audience;
    let mut compiler = scripts::compiler_for(new, Some(&running.compiler.borrow()), audience);
    running.host_variables.iter().for_each(|name| compiler.note_variable(name));
    let (analysis, compiled) =
        compiler.recompile(&running.reload_state, &new.sources, vm.library(), world.units(), problems);
    let Compiled { program, units, startup, reload_state, initialisers } = compiled?;
    let Graphics { shaders, canvas, .. } = vm.state.get_mut::<Graphics>();
    new.shaders.changed_since(&old.shaders).for_each(|(id, _)| shaders.reload(new, id, canvas, problems));
    if has_errors(problems) {
        return None;
    }
    vm.load(program).map_err(|error| problems.push(Diagnostic::error(error.to_string()))).ok()?;

    // From here on the reload is applied, whatever errors its code meets.
    vm.sources = new.sources.clone();
    let (running, graphics, audio) = vm.state.many::<(Compilation, Graphics, Audio)>();
    (running.compiler, running.reload_state) = (compiler.into(), reload_state);
    graphics.reload_pictures(old, new);
    new.sounds.changed_since(&old.sounds).for_each(|(id, sound)| audio.reload_sound(id, sound));
    let scripts = world.units().iter().zip(&units).filter(|(unit, _)| unit.kind == UnitKind::Script);
    let scripts: Vec<_> = scripts.map(|(_, &function)| function).collect();
    world.apply(vm, game, units, startup);

    let errors = [
        Vec::from_iter(vm.scoped(|vm| animation::replace_assets(vm, old, new)).err()),
        variables::run_global(vm, &initialisers, &scripts),
        game.finish_reload(vm, old),
        variables::run_for_instances(vm, &initialisers),
        Vec::from_iter(vm.scoped(|vm| animation::update_players(vm, old, new)).err()),
    ];
    crate::physics::reload(vm, old);
    problems.extend(errors.iter().flatten().map(|error| error.to_diagnostic(&new.sources)));
    Some(analysis)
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
            AssetKind::AudioGroup => true,
            kind => animation::is_next_id_taken(vm, old, kind),
        })?;
    let problem = format!("the {} `{name}` cannot be added while this game runs", asset.kind.noun());
    Some(Diagnostic::error(problem).help("start the game again"))
}

/// The kinds of change that a running game does not follow.
fn left_for_restart(old: &Project, new: &Project) -> impl Iterator<Item = &'static str> {
    let options = gimlet_project::Options { speed: old.options.speed, ..new.options.clone() };
    (old.dialect != new.dialect || old.options != options).then_some("the game's options").into_iter()
}

//! From a loaded project to a running game.

use gimlet_bytecode::{Unit, UnitKind};
use gimlet_graphics::Graphics;
use gimlet_project::{AssetKind, Legacy, Project, RoomId};
use gimlet_system::Clock;
use gimlet_vm::{Constant, FunctionId, HandleKind, Result, Scope, Vm};

use crate::code::{Code, Units, blank_instance};
use crate::host::WorldHost;
use crate::objects::Family;
use crate::rooms::{Transition, transition};
use crate::{Hook, Hooks, World, asset_handle};

/// Rooms that send the game straight on to another are followed this far between two frames. A room that restarts
/// itself at once therefore still lets the window answer.
const MOST_TRANSITIONS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    /// The game has ended, with the code that it gave to `game_end`.
    Ended(i32),
}

/// A game in a VM. Call [`load`](Self::load), compile its [`units`](Self::units), [`link`](Self::link) them, and then
/// [`start`](Self::start) it and run each [`frame`](Self::frame).
#[derive(Debug)]
pub struct Game {
    pub(crate) listing: Listing,
    /// What the code itself asks to have run at the start.
    startup: Vec<FunctionId>,
    passage: Option<Passage>,
    first_room: Option<RoomId>,
    status: Status,
}

/// All the code of a game, and which of it runs at the start and at the end.
#[derive(Debug)]
pub(crate) struct Listing {
    pub units: Units,
    scripts: Vec<Code>,
    /// What extensions run at the start and at the end.
    opening: Vec<Code>,
    closing: Vec<Code>,
    /// See [`Legacy::StartsAsInstance`].
    starts_as_instance: bool,
}

impl Listing {
    /// The code of objects, rooms and timelines is still to be added.
    pub fn new(project: &Project, mut units: Units) -> Self {
        let scripts =
            project.scripts.iter().map(|script| units.add(script.name.clone(), UnitKind::Script, script.code));
        let (scripts, mut opening, mut closing) = (scripts.collect(), Vec::new(), Vec::new());
        for extension in &project.extensions {
            opening.extend(
                extension.on_start.iter().map(|&code| units.event(format!("start of {}", extension.name), code)),
            );
            closing
                .extend(extension.on_end.iter().map(|&code| units.event(format!("end of {}", extension.name), code)));
        }
        Self { units, scripts, opening, closing, starts_as_instance: project.dialect.has(Legacy::StartsAsInstance) }
    }
}

/// A step that has to be taken again if an error cuts it short.
#[derive(Clone, Copy, Debug)]
struct Passage {
    /// The start of the game has none.
    transition: Option<Transition>,
    /// The serial of the first instance that it adds.
    first_arrival: u32,
}

impl Game {
    /// The size of a game's picture: that of its first room, or of the box round the ports of that room's views.
    pub fn resolution(project: &Project, first_room: Option<RoomId>) -> [u32; 2] {
        let Some(room) = first_room.or(project.room_order.first().copied()).map(|room| &project.rooms[room]) else {
            return crate::rooms::RoomState::empty().size;
        };
        let screen = crate::rooms::Views::load(room).screen();
        screen.map_or(room.size, |screen| [screen.width(), screen.height()].map(|side| (side as u32).max(1)))
    }

    /// Adds the [`World`] and its [`Hooks`] to the VM's state, and makes the names of assets constants.
    ///
    /// The state must already hold the game's `Rc<Project>`, `Graphics`, `Input`, `Window` and `Clock`. The game starts
    /// in `first_room`, or else in the project's first. With no room at all it only runs its scripts.
    pub fn load(vm: &mut Vm, project: &Project, first_room: Option<RoomId>, hooks: Hooks) -> Self {
        let mut listing = Listing::new(project, Units::default());
        let world = World::load(project, vm.state.get::<Graphics>(), &mut listing.units);
        define_names(vm, project);
        let first_room = first_room.or(project.room_order.first().copied());
        vm.state.insert_lender(world);
        vm.heap.add_gauge(|state| state.get::<World>().footprint());
        vm.state.insert(hooks);
        vm.host = &WorldHost;
        Self { listing, startup: Vec::new(), passage: None, first_room, status: Status::Running }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// All the game's code.
    pub fn units(&self) -> &[Unit] {
        &self.listing.units.all
    }

    /// Says which loaded function each of the units has become, and which others to run after the scripts.
    ///
    /// # Panics
    /// Unless there is one for each.
    pub fn link(&mut self, vm: &mut Vm, functions: Vec<FunctionId>, startup: Vec<FunctionId>) {
        self.listing.units.link(World::of_mut(vm), functions);
        self.startup = startup;
    }

    /// Runs the top level of each script, and enters the first room.
    pub fn start(&mut self, vm: &mut Vm) -> Result<Status> {
        vm.as_one_frame(|vm| self.enter_first_room(vm))
    }

    fn enter_first_room(&mut self, vm: &mut Vm) -> Result<Status> {
        let world = World::of_mut(vm);
        self.passage = Some(Passage { transition: None, first_arrival: 0 });
        world.rooms.current = self.first_room;
        if let Some(room) = self.first_room {
            world.room.size = world.rooms.all[room].plan.size;
        }
        run_globally(vm, &self.listing.scripts)?;
        vm.scoped(|vm| {
            let this = if self.listing.starts_as_instance { blank_instance(vm)? } else { vm.heap.global() };
            // An extension's first call may need what its pragmas set.
            self.startup.iter().try_for_each(|&function| vm.run(function, Scope::of(this)))?;
            self.listing.opening.iter().try_for_each(|code| code.run(vm, this, this))
        })?;
        match self.first_room.filter(|_| World::of(vm).pending != Some(Transition::End)) {
            Some(room) => vm.scoped(|vm| transition::start_game(vm, room))?,
            None => World::of_mut(vm).request(Transition::End),
        }
        self.follow_transitions(vm)
    }

    /// Runs the stages of one frame, and then any change of room.
    pub fn frame(&mut self, vm: &mut Vm, stages: Hook) -> Result<Status> {
        if self.status == Status::Running {
            vm.state.get_mut::<Clock>().begin_frame();
            vm.as_one_frame(|vm| stages(vm).and_then(|()| self.follow_transitions(vm)))?;
            vm.state.get_mut::<Clock>().end_frame();
        }
        Ok(self.status)
    }

    /// Ends a game that is still running, with its Room End, Game End and Clean Up events.
    pub fn end(&mut self, vm: &mut Vm) -> Result<Status> {
        if self.status == Status::Running {
            vm.as_one_frame(|vm| {
                vm.scoped(transition::end_game).and_then(|()| run_globally(vm, &self.listing.closing))
            })?;
            self.status = Status::Ended(World::of(vm).exit_code);
        }
        Ok(self.status)
    }

    /// Tidies up after an error in [`start`](Self::start) or [`frame`](Self::frame), so that the game can be reloaded and
    /// [`resume`](Self::resume)d. Instances that the error left unfinished are removed, with no events.
    pub fn recover(&self, vm: &mut Vm) {
        let world = World::of_mut(vm);
        world.current_view = 0;
        world.remove_half_made();
        if let Some(Passage { transition, first_arrival }) = self.passage {
            let arrivals = world.instances.present(Family::All).filter(|ticket| ticket.serial >= first_arrival);
            arrivals.collect::<Vec<_>>().into_iter().for_each(|ticket| world.instances.remove(ticket.slot()));
            world.room.persistent &= transition != world.rooms.current.map(Transition::Room);
            world.pending = None;
        }
    }

    /// Goes on after an error. The rest of its frame is skipped, but a start or a change of room begins again.
    pub fn resume(&mut self, vm: &mut Vm) -> Result<Status> {
        match self.passage.map(|passage| passage.transition) {
            Some(None) => return self.start(vm),
            Some(Some(transition)) => World::of_mut(vm).request(transition),
            None => {}
        }
        vm.as_one_frame(|vm| self.follow_transitions(vm))
    }

    pub(crate) fn has_entered_first_room(&self) -> bool {
        self.passage.is_none_or(|passage| !matches!(passage.transition, None | Some(Transition::Restart)))
    }

    pub(crate) fn is_between_rooms(&self) -> bool {
        self.passage.is_some()
    }

    fn follow_transitions(&mut self, vm: &mut Vm) -> Result<Status> {
        for _ in 0..MOST_TRANSITIONS {
            let world = World::of_mut(vm);
            self.passage = Some(Passage { transition: world.pending, first_arrival: world.instances.next_serial() });
            match (world.pending.take(), self.first_room) {
                (None, _) => break,
                (Some(Transition::Room(room)), _) => vm.scoped(|vm| transition::change_room(vm, room))?,
                (Some(Transition::Restart), Some(room)) => vm.scoped(|vm| transition::restart_game(vm, room))?,
                (Some(Transition::End | Transition::Restart), _) => return self.end(vm),
            }
        }
        self.passage = None;
        Ok(self.status)
    }
}

fn run_globally(vm: &mut Vm, code: &[Code]) -> Result<()> {
    let global = vm.heap.global();
    code.iter().try_for_each(|code| code.run(vm, global, global))
}

pub(crate) fn define_names(vm: &mut Vm, project: &Project) {
    for (name, &asset) in project.names.iter().filter(|(_, asset)| asset.kind != AssetKind::Script) {
        vm.define_constant(name, asset_handle(asset).map_or(Constant::from(asset.index), Constant::Handle));
    }
    for instance in project.placed_instances() {
        if let Some(name) = &instance.name {
            vm.define_constant(name, HandleKind::Instance.handle(instance.id.cast_signed()));
        }
    }
}

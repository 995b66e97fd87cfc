//! What the world calls for subsystems that it does not know of.

use gimlet_project::Space;
use gimlet_vm::{Result, Vm};

use crate::instances::Slot;
use crate::layers::{ElementId, LayerId};

pub type Hook = fn(&mut Vm) -> Result<()>;

/// Part of the VM's state. Each list runs in order.
#[derive(Clone, Copy, Debug)]
pub struct Hooks {
    /// A room's layers and instances exist, and no Create event has run.
    pub room_loaded: &'static [Hook],
    /// After the Room End events.
    pub room_ended: &'static [Hook],
    /// After the last Clean Up event, whether the game is to stop or to restart.
    pub game_ended: &'static [Hook],
    /// An instance has been made, or has changed its object, and has run none of that object's code. It may come twice.
    pub instance_arrived: fn(&mut Vm, Slot) -> Result<()>,
    /// An instance has hit something solid, and is put back where it was before the frame.
    pub set_back: fn(&mut Vm, Slot) -> Result<()>,
    /// Before a layer's turn in the Draw event. This and the next three are called only while something is rendered.
    pub before_layer: fn(&mut Vm, LayerId) -> Result<()>,
    pub after_layer: fn(&mut Vm, LayerId) -> Result<()>,
    pub paint_sequence: fn(&mut Vm, ElementId) -> Result<()>,
    pub paint_particles: fn(&mut Vm, ElementId) -> Result<()>,
    /// Without these, the game gets no UI layers.
    pub ui: Option<UiHooks>,
    /// After the Draw GUI events, to draw over them.
    pub over_gui: &'static [Hook],
}

#[derive(Clone, Copy, Debug)]
pub struct UiHooks {
    /// The layers and their instances have been made or edited, and no new instance has had its Create event.
    pub build: Hook,
    /// Lays out and draws the layers of one space.
    pub draw: fn(&mut Vm, Space) -> Result<()>,
}

impl Hooks {
    pub(crate) fn of(vm: &Vm) -> &Self {
        vm.state.get()
    }

    pub(crate) fn draw_ui(vm: &mut Vm, space: Space) -> Result<()> {
        Self::of(vm).ui.map_or(Ok(()), |ui| (ui.draw)(vm, space))
    }

    pub(crate) fn build_ui(vm: &mut Vm) -> Result<()> {
        Self::of(vm).ui.map_or(Ok(()), |ui| (ui.build)(vm))
    }

    pub(crate) fn run(vm: &mut Vm, list: fn(&Self) -> &'static [Hook]) -> Result<()> {
        list(Self::of(vm)).iter().try_for_each(|hook| hook(vm))
    }
}

//! Where subsystems that the world does not know of take part in a frame.

use gimlet_vm::{Result, Vm};

use crate::instances::Slot;
use crate::layers::{ElementId, ElementKind, LayerId};

/// The moments at which a hook can run. Those of a frame stand in the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Input is latched and previous positions are saved. No event has run.
    FrameStart,
    /// Sprites have advanced, and Begin Step is next.
    Animated,
    /// After Begin Step.
    Async,
    Timelines,
    /// Before alarms.
    TimeSources,
    /// After keyboard and mouse events.
    BeforeStep,
    /// After friction and gravity, and before instances move by their speeds.
    Paths,
    /// After collision events.
    BeforeEndStep,
    /// After End Step and before drawing.
    Effects,
    /// After the Draw GUI events, to draw over them.
    Overlay,
    /// After drawing. It comes even in a frame that a change of room cuts short.
    FrameEnd,
    /// A room's layers and instances exist, and no Create event has run.
    RoomLoaded,
    /// After the Room End events.
    RoomEnded,
    /// After the last Clean Up event, whether the game is to stop or to restart.
    GameEnded,
}

pub type PhaseHook = fn(&mut Vm) -> Result<()>;
pub type Painter = fn(&mut Vm, ElementId) -> Result<()>;
pub type LayerHook = fn(&mut Vm, LayerId) -> Result<()>;
pub type InstanceHook = fn(&mut Vm, Slot) -> Result<()>;

/// Part of the VM's state. Hooks for the same moment run in the order in which they were added.
#[derive(Debug, Default)]
pub struct Hooks {
    phases: Vec<(Phase, PhaseHook)>,
    painters: Vec<(ElementKind, Painter)>,
    setbacks: Vec<InstanceHook>,
    around_layers: Option<[LayerHook; 2]>,
}

impl Hooks {
    pub fn on(&mut self, phase: Phase, hook: PhaseHook) {
        self.phases.push((phase, hook));
    }

    /// Sets what draws the sequence or the particle elements of layers. It is called only while something is rendered.
    pub fn paint(&mut self, kind: ElementKind, painter: Painter) {
        self.painters.push((kind, painter));
    }

    /// Sets what runs before and after each layer's turn in the Draw event, while something is rendered.
    pub fn around_layers(&mut self, before: LayerHook, after: LayerHook) {
        self.around_layers = Some([before, after]);
    }

    /// Adds a hook for an instance that has hit something solid and is put back where it was before the frame.
    pub fn on_setback(&mut self, hook: InstanceHook) {
        self.setbacks.push(hook);
    }

    pub(crate) fn run(vm: &mut Vm, phase: Phase) -> Result<()> {
        let hooks = vm.state.get::<Self>().phases.iter().filter(|&&(own, _)| own == phase).map(|&(_, hook)| hook);
        hooks.collect::<smallvec::SmallVec<[_; 8]>>().into_iter().try_for_each(|hook| hook(vm))
    }

    pub(crate) fn run_painter(vm: &mut Vm, kind: ElementKind, element: ElementId) -> Result<()> {
        let painter = vm.state.get::<Self>().painters.iter().find(|&&(own, _)| own == kind);
        painter.copied().map_or(Ok(()), |(_, painter)| painter(vm, element))
    }

    pub(crate) fn run_before_layer(vm: &mut Vm, layer: LayerId) -> Result<()> {
        vm.state.get::<Self>().around_layers.map_or(Ok(()), |[before, _]| before(vm, layer))
    }

    pub(crate) fn run_after_layer(vm: &mut Vm, layer: LayerId) -> Result<()> {
        vm.state.get::<Self>().around_layers.map_or(Ok(()), |[_, after]| after(vm, layer))
    }

    pub(crate) fn run_setbacks(vm: &mut Vm, slot: Slot) -> Result<()> {
        vm.state.get::<Self>().setbacks.clone().into_iter().try_for_each(|hook| hook(vm, slot))
    }
}

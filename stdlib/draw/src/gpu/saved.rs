//! Saving the GPU's state and going back to it.

use gimlet_graphics::Graphics;
use gimlet_graphics::device::GpuState;
use gimlet_vm::{Error, Vm, builtin};

use super::{gpu, gpu_mut};

/// Past this many, pushes are never going to be popped, and the oldest is dropped.
const MAX_SAVED: usize = 64;

#[derive(Default)]
pub struct SavedStates(Vec<GpuState>);

/// Saves the blending, testing, fog and filtering settings, for `gpu_pop_state`.
#[builtin]
fn gpu_push_state(vm: &mut Vm) {
    let (SavedStates(saved), graphics) = vm.state.many::<(SavedStates, Graphics)>();
    saved.push(*gpu(graphics));
    if saved.len() > MAX_SAVED {
        saved.remove(0);
        vm.warn(|_| Error::new("`gpu_push_state` is called more often than `gpu_pop_state`"));
    }
}

/// Goes back to the settings that were last saved.
#[builtin]
fn gpu_pop_state(vm: &mut Vm) {
    let (SavedStates(saved), graphics) = vm.state.many::<(SavedStates, Graphics)>();
    match saved.pop() {
        Some(state) => *gpu_mut(graphics) = state,
        None => vm.warn(|_| Error::new("there is no `gpu_push_state` for this `gpu_pop_state` to undo")),
    }
}

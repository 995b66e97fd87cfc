//! What the devices do once in each frame.

use gimlet_audio::Audio;
use gimlet_system::Clock;
use gimlet_vm::{Result, Vm};

use crate::audio;

/// Makes heard what the game did in this frame, and moves its sounds on by the frame's length.
pub fn end_frame(vm: &mut Vm) -> Result<()> {
    audio::route(vm);
    let (audio, clock) = vm.state.many::<(Audio, Clock)>();
    audio.advance(clock.delta().as_secs_f64());
    Ok(())
}

/// Passes on what the sound engine found wrong, with the place of the call that led to it.
pub(crate) fn report_warnings(vm: &mut Vm) {
    for warning in vm.state.get_mut::<Audio>().take_warnings().to_vec() {
        let mut warning = gimlet_diagnostics::Diagnostic::warning(warning);
        warning.span = vm.current_span();
        vm.report(&warning);
    }
}

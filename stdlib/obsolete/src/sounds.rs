//! The `sound_` functions, from before the `audio_` ones.

use gimlet_vm::{builtin, constants, forward};

const NEW_SYSTEM: i32 = 1;

constants! { audio_old_system = 0, audio_new_system = NEW_SYSTEM }

/// Gives `audio_new_system`, which is the only one today.
#[builtin]
fn audio_system() -> i32 {
    NEW_SYSTEM
}

forward! { |_vm|
    sound_play(sound) => audio_play_sound(sound, 0, false);
    sound_loop(sound) => audio_play_sound(sound, 0, true);
    sound_stop(sound) => audio_stop_sound(sound);
    sound_stop_all() => audio_stop_all();
    sound_isplaying(sound) => audio_is_playing(sound);
    sound_volume(sound, volume) => audio_sound_gain(sound, volume, 0);
    sound_fade(sound, volume, time) => audio_sound_gain(sound, volume, time);
    sound_global_volume(volume) => audio_master_gain(volume);
    sound_exists(sound) => audio_exists(sound);
    sound_get_name | sound_name(sound) => audio_get_name(sound);
}

//! Settings for parts of GameMaker's runner that Gimlet does not have. A game plays the same without them.

use gimlet_vm::{Context, Error, Value, builtin, constants};

gimlet_vm::topic!("OS and compiler");

constants! { mip_off = 0, mip_on = 1, mip_markedonly = 2, tf_point = 0, tf_linear = 1, tf_anisotropic = 2 }

/// Would set how mipmaps are used.
#[builtin(
    absent,
    alias = "gpu_set_tex_max_aniso",
    alias = "gpu_set_tex_max_aniso_ext",
    alias = "gpu_set_tex_max_mip",
    alias = "gpu_set_tex_max_mip_ext",
    alias = "gpu_set_tex_min_mip",
    alias = "gpu_set_tex_min_mip_ext",
    alias = "gpu_set_tex_mip_bias",
    alias = "gpu_set_tex_mip_bias_ext",
    alias = "gpu_set_tex_mip_enable_ext",
    alias = "gpu_set_tex_mip_filter",
    alias = "gpu_set_tex_mip_filter_ext"
)]
fn gpu_set_tex_mip_enable(vm: &mut Context, _arguments: &[Value]) {
    warn(vm, "Gimlet has no mipmaps");
}

/// Would say how mipmaps are used. It gives 0, which is off.
#[builtin(
    absent,
    alias = "gpu_get_tex_max_aniso",
    alias = "gpu_get_tex_max_aniso_ext",
    alias = "gpu_get_tex_max_mip",
    alias = "gpu_get_tex_max_mip_ext",
    alias = "gpu_get_tex_min_mip",
    alias = "gpu_get_tex_min_mip_ext",
    alias = "gpu_get_tex_mip_bias",
    alias = "gpu_get_tex_mip_bias_ext",
    alias = "gpu_get_tex_mip_enable_ext",
    alias = "gpu_get_tex_mip_filter",
    alias = "gpu_get_tex_mip_filter_ext"
)]
fn gpu_get_tex_mip_enable(_arguments: &[Value]) -> i32 {
    0
}

/// Would set how vector sprites are smoothed.
#[builtin(absent, alias = "draw_enable_svg_aa", alias = "draw_set_svg_aa_level", alias = "draw_set_swf_aa_level")]
fn draw_enable_swf_aa(vm: &mut Context, _setting: Value) {
    warn(vm, "Gimlet has no vector sprites");
}

/// Would set how the runner waits for a frame, or how much it keeps in a cache.
#[builtin(
    absent,
    alias = "scheduler_resolution_set",
    alias = "font_set_cache_size",
    alias = "sprite_set_cache_size",
    alias = "sprite_set_cache_size_ext",
    alias = "texture_global_scale",
    alias = "texturegroup_set_mode"
)]
fn display_set_sleep_margin(vm: &mut Context, _arguments: &[Value]) {
    warn(vm, "Gimlet paces frames and manages textures by itself");
}

/// Would turn on one of the runner's own reports.
#[builtin(absent, alias = "audio_sync_group_debug", alias = "texture_debug_messages")]
fn audio_debug(vm: &mut Context, _arguments: &[Value]) {
    warn(vm, "Gimlet does not have this report");
}

fn warn(vm: &mut Context, reason: &str) {
    vm.warn(|_| Error::new(format!("this call changes nothing, because {reason}")));
}

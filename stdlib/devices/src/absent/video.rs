//! Video, which Gimlet cannot play. A video ends as soon as it is opened, so a game that waits for that goes on.

use gimlet_project::AsyncEvent;
use gimlet_stdlib_data::asynchronous::AsyncEvents;
use gimlet_vm::{Context, Result, Value, builtin, constants};

use super::warn;

gimlet_vm::topic!("Videos");

constants! {
    video_status_closed = 0, video_status_preparing = 1, video_status_playing = 2, video_status_paused = 3,
    video_format_rgba = 0, video_format_yuv = 1,
}

/// What `video_draw` reports once a video is over.
const FINISHED: i32 = -2;

/// Would start a video. An Async Social event of the type `"video_end"` follows.
#[builtin(absent)]
fn video_open(vm: &mut Context, _path: Value) -> Result<()> {
    warn(vm, "Gimlet cannot play video");
    let ended = vm.heap.string("video_end")?;
    AsyncEvents::post(vm, AsyncEvent::Social, &[("type", ended.into())])
}

/// Gives the status of a video that is over, and no surfaces.
#[builtin(absent)]
fn video_draw() -> [i32; 3] {
    [FINISHED, -1, -1]
}

/// Would control the video or ask about it. With none open, each does nothing and gives 0.
#[builtin(
    absent,
    alias = "video_close",
    alias = "video_enable_loop",
    alias = "video_get_duration",
    alias = "video_get_format",
    alias = "video_get_position",
    alias = "video_get_volume",
    alias = "video_is_looping",
    alias = "video_pause",
    alias = "video_resume",
    alias = "video_seek_to",
    alias = "video_set_volume"
)]
fn video_get_status(_arguments: &[Value]) -> i32 {
    0
}

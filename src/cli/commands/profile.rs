//! The report of `gimlet run --profile`.

use std::fmt::Write;
use std::time::Duration;

use gimlet_graphics::Graphics;
use gimlet_system::Clock;
use gimlet_vm::Vm;

const ROWS: usize = 15;

/// Ends profiling, and gives its tables.
pub fn report(vm: &mut Vm) -> String {
    let profile = vm.finish_profiling();
    let (frames, collecting) = (vm.state.get::<Clock>().frames(), vm.heap.collector.statistics.time);
    let total = profile.engine + profile.events.values().sum::<Duration>();
    let row = |name: &str, time: Duration| {
        let (milliseconds, share) =
            (time.as_secs_f64() * 1000.0, time.div_duration_f64(total.max(Duration::from_nanos(1))));
        format!("{milliseconds:10.1} {:10.3} {:5.1}%  {name}\n", milliseconds / frames.max(1) as f64, share * 100.0)
    };
    let mut text = format!("Profile of {frames} frames\n\n  total ms   ms/frame  share\n");
    text += &row("scripts, with the built-ins that they call", total - profile.engine);
    text += &row("  of which collecting garbage", collecting);
    text += &row("the engine: motion, collision events, drawing, waiting for the next frame", profile.engine);
    for (title, table) in [("object", &profile.objects), ("event", &profile.events), ("function", &profile.functions)] {
        let _ = writeln!(text, "\nBy {title}");
        text.extend(table.iter().take(ROWS).map(|(name, &time)| row(name, time)));
        if table.len() > ROWS {
            text += &row(&format!("{} others", table.len() - ROWS), table.values().skip(ROWS).sum());
        }
    }
    let graphics = vm.state.get::<Graphics>();
    if graphics.canvas.is_rendering() {
        let _ = writeln!(text, "\ndraw calls in the last frame: {}", graphics.screen.stats.draw_calls);
    }
    text
}

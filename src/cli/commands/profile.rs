//! The report of `gimlet run --profile`.

use std::fmt::Write;
use std::time::Duration;

use gimlet_session::SessionProfile;

const ROWS: usize = 15;

pub fn report(SessionProfile { times: profile, frames, collecting, draw_calls }: SessionProfile) -> String {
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
    if let Some(draw_calls) = draw_calls {
        let _ = writeln!(text, "\ndraw calls in the last frame: {draw_calls}");
    }
    text
}

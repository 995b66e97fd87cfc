//! A program with a window of its own, which shows a game in a part of it, passes it input and plays its sound.
//!
//! `cargo run --no-default-features --features opengl --example game_in_a_window`
//!
//! The program draws the panel and the sound meter. The game is in `chimes/`: edit it, and press F5 to reload it.

#[cfg(test)]
mod check;
mod host;
mod speakers;

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

#[cfg(not(test))]
fn main() -> Result<()> {
    use std::time::Instant;

    let mut host = host::Host::open(&sdl2::init()?)?;
    loop {
        let start = Instant::now();
        if host.run_frame()?.is_break() {
            return Ok(());
        }
        host.window.gl_swap_window();
        std::thread::sleep(host.game.frame_length()?.saturating_sub(start.elapsed()));
    }
}

#[cfg(test)]
fn main() -> Result<()> {
    check::run()
}

//! Plays a game with no window, on several threads at once, to see how a bot does at different speeds.
//!
//! `cargo run --no-default-features --example simulation`

use std::cell::Cell;
use std::rc::Rc;
use std::thread;

use gimlet::{Engine, Game, Status};

const MEADOW: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/simulation/meadow");
const SEED: u32 = 7;

/// Plays one whole game, and gives the number of apples that were caught.
fn play(basket_speed: f64) -> gimlet::Result<u32> {
    let mut game = Engine::builder().seed(SEED).load_game(MEADOW)?;

    // The game calls these two as it would any built-in.
    let caught = Rc::new(Cell::new(0));
    let tally = caught.clone();
    game.engine().register("basket_speed", move || basket_speed)?;
    game.engine().register("report_catch", move || tally.set(tally.get() + 1))?;

    while game.step()? == Status::Running {
        steer(&mut game)?;
    }
    Ok(caught.get())
}

/// Holds the key that brings the basket nearer to the lowest apple.
fn steer(game: &mut Game) -> gimlet::Result<()> {
    let gap: f64 = game.instances("obj_basket")?[0].call("gap_to_next_apple", ())?;
    for (key, is_wanted) in [("left", gap < -4.0), ("right", gap > 4.0)] {
        if is_wanted { game.press(key)? } else { game.release(key)? }
    }
    Ok(())
}

fn main() -> gimlet::Result<()> {
    let speeds = [1.0, 2.0, 4.0, 8.0];
    let runs = speeds.map(|speed| thread::spawn(move || play(speed)));
    let mut results = Vec::new();
    for (speed, run) in speeds.into_iter().zip(runs) {
        let caught = run.join().expect("a game does not panic")?;
        println!("At a speed of {speed}, the bot catches {caught} apples.");
        results.push(caught);
    }

    assert!(results[0] < results[3], "a faster basket catches more");
    assert_eq!(play(speeds[1])?, results[1], "the same seed and input give the same game");
    Ok(())
}

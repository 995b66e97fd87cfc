//! Samples that the host pulls from a game.

use std::thread;

use gimlet::{Builder, Engine, ErrorKind, Game, Mixer, Result};

use crate::{fails, with_builders};

const RATE: u32 = 12_000;
/// The stereo frames in one step of the game.
const STEP: usize = RATE as usize / 60;

/// `global.ramp` rises in a straight line from 0 to 0.5 in one second, so a sample tells how far it has played.
const OBJECT: &str = "#event create
var samples = buffer_create(24000, buffer_fixed, 2);
for (var i = 0; i < 12000; i++) buffer_write(samples, buffer_s16, round(i / 12000 * 16384));
global.ramp = audio_create_buffer_sound(samples, buffer_s16, 12000, 0, 24000, audio_mono);";

fn started_game(builder: Builder) -> Result<Game> {
    let room = "size = [64, 64]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]";
    let mut game = builder.load_game_from_memory([("objects/obj_a.gml", OBJECT), ("rooms/rm_a.toml", room)])?;
    game.start()?;
    Ok(game)
}

fn pull(mixer: &mut Mixer, frames: usize) -> Vec<f32> {
    let mut samples = vec![9.0; 2 * frames];
    mixer.fill(&mut samples);
    samples
}

/// Checks that both channels hold the ramp, from `start` seconds into it.
#[track_caller]
fn assert_ramp(samples: &[f32], start: f32, rate: u32) {
    for (index, sample) in samples.iter().enumerate() {
        let expected = (start + (index / 2) as f32 / rate as f32) / 2.0;
        assert!((sample - expected).abs() < 1e-3, "sample {index} is {sample}, and not {expected}");
    }
}

/// A sound that stops is faded out over one call, so that it does not click.
#[track_caller]
fn assert_falls_silent(mixer: &mut Mixer) {
    pull(mixer, STEP);
    assert_eq!(pull(mixer, STEP), [0.0; 2 * STEP]);
}

#[test]
fn another_thread_pulls_the_samples_at_its_own_rate() -> Result<()> {
    with_builders(|builder| {
        let mut game = started_game(builder)?;
        let mut mixer = game.mixer(48_000)?;
        assert_eq!(pull(&mut mixer, 4), [0.0; 8]);
        game.engine().run("audio_play_sound(global.ramp, 1, false);")?;
        game.step()?;
        assert_ramp(&thread::spawn(move || pull(&mut mixer, 24_000)).join().unwrap(), 0.0, 48_000);
        Ok(())
    })
}

#[test]
fn pulling_after_each_step_gives_an_unbroken_recording() -> Result<()> {
    let mut game = started_game(Engine::builder())?;
    let mut mixer = game.mixer(RATE)?;
    game.engine().run("audio_play_sound(global.ramp, 1, false);")?;
    let steps = (0..70).map(|_| game.step().map(|_| pull(&mut mixer, STEP)));
    let recording = steps.collect::<Result<Vec<_>>>()?.concat();
    assert_ramp(&recording[..2 * 60 * STEP], 0.0, RATE);
    assert!(recording[2 * 61 * STEP..].iter().all(|&sample| sample == 0.0));
    Ok(())
}

#[test]
fn a_new_mixer_takes_over_where_the_sounds_are() -> Result<()> {
    let mut game = started_game(Engine::builder())?;
    let mut first = game.mixer(RATE)?;
    game.engine().run("audio_play_sound(global.ramp, 1, true);")?;
    (0..30).try_for_each(|_| game.step().map(|_| _ = pull(&mut first, STEP)))?;
    let mut second = game.mixer(RATE)?;
    game.step()?;
    assert_ramp(&pull(&mut second, STEP), 0.5, RATE);
    assert_falls_silent(&mut first);
    Ok(())
}

#[test]
fn a_looping_sound_stops_with_its_game() -> Result<()> {
    type Ending = fn(Game) -> Result<Option<Game>>;
    let endings: [Ending; 3] = [
        |_| Ok(None),
        |mut game| game.end().map(|_| Some(game)),
        |mut game| game.engine().run("game_end();").and_then(|()| game.step()).map(|_| Some(game)),
    ];
    for end in endings {
        let mut game = started_game(Engine::builder())?;
        let mut mixer = game.mixer(RATE)?;
        game.engine().run("audio_play_sound(global.ramp, 1, true);")?;
        game.step()?;
        assert_ramp(&pull(&mut mixer, 10 * STEP), 0.0, RATE);
        let _kept = end(game)?;
        assert_falls_silent(&mut mixer);
    }
    Ok(())
}

#[test]
fn odd_requests_are_refused_or_harmless() -> Result<()> {
    let mut game = started_game(Engine::builder())?;
    for rate in [0, 7_999, 384_001] {
        fails(game.mixer(rate), ErrorKind::Usage, "sample rate from 8000 to 384000");
    }
    let mut mixer = game.mixer(RATE)?;
    game.engine().run("audio_play_sound(global.ramp, 1, false, 1, 0.5);")?;
    game.step()?;
    mixer.fill(&mut []);
    let mut three = [9.0; 3];
    mixer.fill(&mut three);
    assert_ramp(&three[..2], 0.5, RATE);
    assert_eq!(three[2], 0.0);
    Ok(())
}

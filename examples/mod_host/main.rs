//! A game that lets mods change its rules. Each mod has an engine of its own, with tight limits and no files, so a broken
//! one harms neither the game nor the others.
//!
//! `cargo run --no-default-features --example mod_host`

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use gimlet::{Engine, Function, HostType, Limits, Members, Object, Serde};
use serde::Deserialize;

const MODS: [(&str, &str); 3] = [
    ("poison.gml", include_str!("mods/poison.gml")),
    ("runaway.gml", include_str!("mods/runaway.gml")),
    ("second_wind.gml", include_str!("mods/second_wind.gml")),
];

/// What a mod's code returns about itself.
#[derive(Deserialize)]
struct Manifest {
    title: String,
    version: u32,
}

struct Hero {
    name: String,
    hit_points: u32,
}

/// How mods see the game's one hero.
struct HeroView(Rc<RefCell<Hero>>);

impl HostType for HeroView {
    const NAME: &str = "Hero";

    fn describe(members: &mut Members<Self>) {
        members.field("name", |view| view.0.borrow().name.clone());
        members.field_mut("hp", |view| view.0.borrow().hit_points, |view, hp| view.0.borrow_mut().hit_points = hp);
        members.method("hurt", |view: &Self, amount: u32| {
            let mut hero = view.0.borrow_mut();
            hero.hit_points = hero.hit_points.saturating_sub(amount);
        });
    }
}

struct Mod {
    manifest: Manifest,
    hero: Object<HeroView>,
    handlers: Rc<RefCell<Vec<Function>>>,
    /// The values above work for as long as this lives.
    _engine: Engine,
}

impl Mod {
    fn load(file: &'static str, source: &str, hero: &Rc<RefCell<Hero>>) -> gimlet::Result<Self> {
        let limits = Limits::default().time(Some(Duration::from_millis(500))).memory(32 << 20);
        let engine = Engine::builder().limits(limits).on_print(move |line| println!("  [{file}] {line}")).build();

        let handlers = Rc::new(RefCell::new(Vec::new()));
        let added = handlers.clone();
        engine.register("on_turn", move |handler: Function| added.borrow_mut().push(handler))?;

        let Serde(manifest) = engine.compile(file, source)?.run()?;
        Ok(Self { manifest, hero: Object::new(&engine, HeroView(hero.clone()))?, handlers, _engine: engine })
    }

    fn play_turn(&self, turn: u32) -> gimlet::Result<()> {
        // A handler may add another.
        let handlers = self.handlers.borrow().clone();
        handlers.iter().try_for_each(|handler| handler.call((&self.hero, turn)))
    }
}

fn main() -> gimlet::Result<()> {
    let hero = Rc::new(RefCell::new(Hero { name: "Wren".to_owned(), hit_points: 20 }));
    let mut mods = Vec::new();
    for (file, source) in MODS {
        let loaded = Mod::load(file, source, &hero)?;
        println!("Loaded {}, version {}", loaded.manifest.title, loaded.manifest.version);
        mods.push(loaded);
    }

    for turn in 1..=4 {
        println!("Turn {turn}");
        mods.retain(|active| {
            let outcome = active.play_turn(turn);
            outcome
                .inspect_err(|error| println!("{} is turned off.\n{}", active.manifest.title, error.report()))
                .is_ok()
        });
    }

    let hit_points = hero.borrow().hit_points;
    println!("The hero ends with {hit_points} hit points, and {} mods are still on.", mods.len());
    assert_eq!((hit_points, mods.len()), (10, 2));
    Ok(())
}

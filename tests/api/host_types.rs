//! Rust types in scripts.

use std::rc::Rc;

use gimlet::{Engine, ErrorKind, Function, HostType, Members, Object, Result, Struct};

use crate::{fails, with_engines};

#[derive(Debug)]
struct Tank {
    litres: f64,
    x: f64,
    /// Its count says how many tanks are alive.
    census: Rc<()>,
}

impl HostType for Tank {
    const NAME: &str = "Tank";

    fn describe(members: &mut Members<Self>) {
        let fill = |tank: &mut Self, litres: f64| {
            if litres < 0.0 {
                return Err("a tank cannot hold less than nothing");
            }
            tank.litres = litres;
            Ok(())
        };
        members
            .field("is_empty", |tank| tank.litres == 0.0)
            .field_mut("litres", |tank| tank.litres, fill)
            .field_mut("x", |tank| tank.x, |tank, x| tank.x = x)
            .method("copy", |tank: &Self| Self { census: tank.census.clone(), ..*tank })
            .method("holds_more", |tank: &Self, other: Object<Self>| {
                other.borrow().map(|other| tank.litres > other.litres)
            })
            .method("while_filling", |_: &mut Self, function: Function| function.call::<()>(()));
    }
}

struct Pump;

impl HostType for Pump {
    const NAME: &str = "Pump";

    fn describe(members: &mut Members<Self>) {
        members.method("toString", |_: &Self| "a pump");
    }
}

fn register_tanks(engine: &Engine) -> Result<Rc<()>> {
    let census = Rc::new(());
    let weak = Rc::downgrade(&census);
    engine.register("tank", move |litres: f64| weak.upgrade().map(|census| Tank { litres, x: 0.0, census }))?;
    engine.register("pump", || Pump)?;
    Ok(census)
}

#[test]
fn fields_and_methods_work_every_way_that_members_do() -> Result<()> {
    with_engines(|engine| {
        let _census = register_tanks(&engine)?;
        let source = "function top_up(holder) { holder.litres += 1; holder.x = holder.litres; }
            var t = tank(0), plain = { litres: 0 };
            repeat (300) { top_up(plain); top_up(t); }
            t[$ \"litres\"] += 1;
            struct_set(t, \"litres\", struct_get(t, \"litres\") + 1);
            with (t) { litres++; if (!self.holds_more(tank(1)) || self.is_empty) throw 1; }
            return t;";
        let tank: Object<Tank> = engine.eval(source)?;
        assert_eq!((tank.borrow()?.litres, tank.borrow()?.x), (303.0, 300.0));
        tank.borrow_mut()?.litres = 9.0;
        engine.set_global("t", &tank)?;
        assert_eq!(engine.eval::<f64>("global.t.copy().litres")?, 9.0);
        assert_eq!(engine.global::<Struct>("t")?.get::<f64>("litres")?, 9.0);
        assert_eq!(engine.global::<Object<Tank>>("t")?, tank);
        assert_eq!(
            engine.eval::<String>("$\"{global.t}, {pump()}, {global.t[$ \"none\"]}\"")?,
            "Tank, a pump, undefined"
        );
        Ok(())
    })
}

#[test]
fn misuse_is_an_error() -> Result<()> {
    with_engines(|engine| {
        let _census = register_tanks(&engine)?;
        for (source, piece) in [
            ("t.is_empty = true", "can be read but not set"),
            ("t.liters = 1", "did you mean `litres`?"),
            ("return t.liters", "did you mean `litres`?"),
            ("t.copy = 1", "Tank has no field called `copy`"),
            ("t.litres = -1", "`litres`: a tank cannot hold less than nothing"),
            ("t.litres = []", "`litres`: expected a number"),
            ("t.holds_more(pump())", "Tank.holds_more: argument 1: expected a value of the type Tank"),
            ("t.holds_more()", "takes 1"),
            ("method({}, t.copy)()", "`self`: expected a value of the type Tank"),
            ("variable_clone(t).copy()", "expected a value of the type Tank"),
            ("static_set(t, static_get(pump())); string(t)", "expected a value of the type Pump"),
            ("t.while_filling(method(t, function() { return litres; }))", "this Tank is already in use"),
        ] {
            fails(engine.run(&format!("var t = tank(1); {source};")), ErrorKind::Runtime, piece);
        }
        assert!(!engine.eval::<bool>("var t = tank(1); return t.holds_more(t);")?);
        Ok(())
    })
}

#[test]
fn values_are_dropped_when_collected() -> Result<()> {
    with_engines(|engine| {
        let census = register_tanks(&engine)?;
        let alive = || Rc::strong_count(&census) - 1;
        let held: Object<Tank> = engine.eval("global.kept = tank(1); repeat (100) tank(2); return tank(3);")?;
        engine.collect_garbage()?;
        assert_eq!(alive(), 2);
        let impostors: Vec<Struct> = engine.eval("array_create_ext(200, function() { return {}; })")?;
        engine.register("drain", |_: Object<Tank>| ())?;
        assert!(impostors.iter().all(|impostor| engine.call::<()>("drain", (impostor,)).is_err()));
        drop(engine);
        assert_eq!((alive(), held.borrow()?.litres), (1, 3.0));
        Ok(())
    })
}

#[test]
fn values_are_dropped_while_a_script_runs() -> Result<()> {
    let engine = Engine::new();
    let census = register_tanks(&engine)?;
    let weak = Rc::downgrade(&census);
    engine.register("alive", move || weak.strong_count())?;
    assert!(
        engine.eval::<u32>("var most = 0; repeat (50000) { tank(1); most = max(most, alive()); } return most;")?
            < 25_000
    );
    Ok(())
}

//! Converting and holding values.

use std::collections::{BTreeMap, HashMap};

use gimlet::{Array, Engine, ErrorKind, FromGml, Handle, Result, Struct, Value};

use crate::{fails, with_engines};

#[test]
fn every_kind_of_value_goes_round() -> Result<()> {
    with_engines(|engine| {
        engine.run("function f() {} global.all_kinds = [undefined, true, 0.5, int64(3), 1 << 62, \"é\", [], {}, f, function() {}, ptr(4), ds_map_create()];")?;
        let values: Vec<Value> = engine.global("all_kinds")?;
        engine.collect_garbage()?;
        engine.set_global("copy", values.clone())?;
        assert_eq!(engine.global::<Vec<Value>>("copy")?, values);
        let types = |name| engine.eval::<Vec<String>>(&format!("array_map(global.{name}, typeof)"));
        assert_eq!(types("copy")?, types("all_kinds")?);
        assert_eq!(Handle::from_gml(values[11].clone(), &engine)?.kind(), "ds_map");
        Ok(())
    })
}

#[test]
fn numbers_keep_their_meaning() -> Result<()> {
    with_engines(|engine| {
        engine.run("function half(n) { return n / 2; } function same(n) { return n; }")?;
        assert_eq!(engine.call::<f64>("half", (3_i64,))?, 1.5);
        assert_eq!(engine.call::<i64>("same", (i64::MIN + 1,))?, i64::MIN + 1);
        fails(engine.call::<()>("same", (u64::MAX,)), ErrorKind::Conversion, "too large");
        for source in ["NaN", "infinity", "-1", "0.5", "\"1\"", "power(2, 64)"] {
            fails(engine.eval::<u64>(source), ErrorKind::Conversion, "expected a");
        }
        assert_eq!(engine.eval::<Vec<bool>>("[1, 0.5, true]")?, [true, false, true]);
        Ok(())
    })
}

#[test]
fn collections_are_copied() -> Result<()> {
    with_engines(|engine| {
        engine.set_global("table", HashMap::from([("b", [2]), ("c", [3]), ("a", [1])]))?;
        assert_eq!(engine.text(engine.global::<Value>("table")?)?, "{ a : [ 1 ], b : [ 2 ], c : [ 3 ] }");
        assert_eq!(engine.global::<BTreeMap<String, Vec<u8>>>("table")?["c"], [3]);
        let wrong = engine.global::<HashMap<String, Vec<String>>>("table");
        fails(wrong, ErrorKind::Conversion, "`table`: `a`: element 0: expected a string");
        assert_eq!(engine.global::<Option<u8>>("unset")?, None);
        Ok(())
    })
}

#[test]
fn references_are_shared_and_kept() -> Result<()> {
    with_engines(|engine| {
        let (bag, items) = (Struct::new(&engine)?, Array::new(&engine, ["a long enough rope"])?);
        bag.set("items", &items)?;
        let weak: Struct = engine.call("weak_ref_create", (&bag,))?;
        engine.run(
            "function fill(bag) { array_push(bag.items, 2); } repeat (500) global.litter = [{}, string(random(1))];",
        )?;
        engine.collect_garbage()?;
        engine.call::<()>("fill", (&bag,))?;
        items.set(3, true)?;
        items.push(())?;
        assert_eq!(engine.text(&bag)?, "{ items : [ \"a long enough rope\",2,0,1,undefined ] }");
        assert_eq!((items.len()?, items.get::<Option<u8>>(9)?, bag.names()?), (5, None, vec!["items".to_owned()]));
        drop(bag);
        engine.collect_garbage()?;
        assert_eq!(weak.get::<Value>("ref")?, Value::Undefined);
        Ok(())
    })
}

#[test]
fn a_value_stays_with_its_engine() -> Result<()> {
    with_engines(|engine| {
        let other = Engine::new();
        let (stranger, function): (Struct, _) = (other.eval("{ a: 1 }")?, other.function("abs")?);
        let returned = stranger.clone();
        engine.register("smuggle", move || returned.clone())?;
        fails(engine.set_global("a", &stranger), ErrorKind::Usage, "another engine");
        fails(engine.call::<()>("string", (vec![&function],)), ErrorKind::Usage, "another engine");
        fails(engine.run("smuggle()"), ErrorKind::Runtime, "another engine");

        drop(other);
        fails(stranger.get::<u8>("a"), ErrorKind::Usage, "dropped");
        fails(function.call::<()>((1,)), ErrorKind::Usage, "dropped");
        fails(Engine::new().set_global("a", &stranger), ErrorKind::Usage, "another engine");
        assert_eq!((format!("{stranger:?}"), &stranger), ("Struct { .. }".to_owned(), &stranger.clone()));
        Ok(())
    })
}

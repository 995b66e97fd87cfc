//! Conversions through serde.

use std::collections::BTreeMap;

use gimlet::{Engine, ErrorKind, Limits, Result, Serde};
use serde::{Deserialize, Serialize};
use serde_json_lenient::{Value as Json, json};

use crate::{fails, with_engines};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Order {
    Wait,
    Say(String),
    Go(f32, f32),
    Trade { gold: u64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Id(i16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Plan {
    id: Id,
    orders: Vec<Order>,
    by_day: BTreeMap<u8, (char, bool)>,
    range: f64,
    note: Option<String>,
}

#[test]
fn every_shape_goes_round() -> Result<()> {
    with_engines(|engine| {
        let orders =
            vec![Order::Wait, Order::Say("é".into()), Order::Go(1.5, -2.0), Order::Trade { gold: (1 << 60) + 1 }];
        let plan = Plan { id: Id(-3), orders, by_day: [(2, ('x', true))].into(), range: f64::INFINITY, note: None };
        engine.set_global("plan", Serde(&plan))?;
        let seen =
            "var p = global.plan; return $\"{p.id} {p.orders[0]} {p.orders[2].Go[0]} {p.by_day[$ 2][0]} {p.note}\";";
        assert_eq!(engine.eval::<String>(seen)?, "-3 Wait 1.50 x undefined");
        assert_eq!(engine.global::<Serde<Plan>>("plan")?.0, plan);
        Ok(())
    })
}

#[test]
fn what_scripts_write_is_read() -> Result<()> {
    with_engines(|engine| {
        engine.register("days", |Serde(plan): Serde<Plan>| Serde(plan.by_day))?;
        let source = "enum Kind { a, b } days({ id: Kind.b, orders: [], by_day: { \"4\": [\"y\", 1] }, range: 2, act: function() {} })";
        assert_eq!(engine.eval::<Serde<Json>>(source)?.0, json!({ "4": ["y", true] }));
        let wrong = engine.eval::<Serde<Plan>>("{ orders: [\"Wait\", { Trade: { gold: -1 } }] }");
        fails(wrong, ErrorKind::Conversion, "`orders`: element 1: `Trade`: `gold`: invalid value");
        fails(engine.eval::<Serde<(u8, u8)>>("[1, 2, 3]"), ErrorKind::Conversion, "expected 2 elements");
        fails(engine.eval::<Serde<Json>>("[function() {}]"), ErrorKind::Conversion, "a function");
        Ok(())
    })
}

#[test]
fn a_cycle_is_an_error_and_sharing_is_not() -> Result<()> {
    with_engines(|engine| {
        let cyclic = engine.eval::<Serde<Json>>("var s = { list: [] }; s.list[0] = s; return s;");
        fails(cyclic, ErrorKind::Conversion, "`list`: element 0: this value holds itself");
        assert_eq!(engine.eval::<Serde<Json>>("var a = [1]; return [a, a];")?.0, json!([[1], [1]]));
        Ok(())
    })
}

#[test]
fn a_script_cannot_make_the_host_copy_without_end() {
    let engine = Engine::builder().limits(Limits::default().memory(8 << 20)).build();
    let nested = |levels: u32, inside| format!("var a = []; repeat ({levels}) a = {inside}; return a;");
    fails(engine.eval::<Serde<Json>>(&nested(100_000, "[a]")), ErrorKind::Limit, "nested too deeply");
    fails(engine.eval::<Serde<Json>>(&nested(60, "[a, a]")), ErrorKind::Limit, "memory limit");
    let repeated = "array_create(100000, string_repeat(\"x\", 100000))";
    fails(engine.eval::<Vec<String>>(repeated), ErrorKind::Limit, "memory limit");
    assert_eq!(engine.eval::<Vec<u8>>("[1]").unwrap(), [1]);
}

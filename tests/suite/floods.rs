//! No time limit covers loading and compiling, so their work must not grow with the square of anything. These
//! would take minutes if it did.

use gimlet::Engine;
use libtest_mimic::{Failed, Trial};

const MANY: usize = 30_000;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("floods/enums_that_need_later_ones", enums_that_need_later_ones),
        Trial::test("floods/functions_among_locals", functions_among_locals),
        Trial::test("floods/returns_through_finally", returns_through_finally),
        Trial::test("floods/errors_on_one_line", errors_on_one_line),
        Trial::test("floods/unknown_objects", unknown_objects),
    ]
}

fn many(piece: impl Fn(usize) -> String) -> String {
    (0..MANY).map(piece).collect()
}

fn enums_that_need_later_ones() -> Result<(), Failed> {
    let chain = many(|number| format!("enum E{number} {{ a = E{}.b, b }}", number + 1));
    assert_eq!(Engine::new().eval::<usize>(&format!("{chain} enum E{MANY} {{ b }} return E0.b;"))?, MANY);
    Ok(())
}

fn functions_among_locals() -> Result<(), Failed> {
    let code = many(|number| format!("var v{number}; f = function() {{ return {number}; }};"));
    assert_eq!(Engine::new().eval::<usize>(&format!("{code} return f();"))?, MANY - 1);
    Ok(())
}

fn returns_through_finally() -> Result<(), Failed> {
    let returns = many(|number| format!("if (wanted == {number}) return {number};"));
    let (tries, finallies) = ("try {".repeat(200), "} finally { global.count++; }".repeat(200));
    let engine = Engine::new();
    engine.run(&format!("global.count = 0; function find(wanted) {{ {tries} {returns} {finallies} }}"))?;
    assert_eq!((engine.call::<u32>("find", (77,))?, engine.global::<u32>("count")?), (77, 200));
    Ok(())
}

fn errors_on_one_line() -> Result<(), Failed> {
    let error = Engine::new().run(&many(|_| "pi = \"é\";".to_owned())).err().ok_or("it compiled")?;
    let last_place = format!("--> script:1:{}\n", 999 * 9 + 1);
    assert!(error.report().contains(&last_place) && error.report().ends_with("only 1000 of 30000 errors are shown"));
    Ok(())
}

fn unknown_objects() -> Result<(), Failed> {
    let instances = many(|number| format!("{{ object = \"obj_{number}x\" }},"));
    let room = ("rooms/rm_full.toml".to_owned(), format!("size = [64, 64]\n[[layer]]\ninstance = [{instances}]"));
    let objects = (0..1000).map(|number| (format!("objects/obj_{number}.gml"), String::new()));
    let error = Engine::builder().load_game_from_memory(objects.chain([room])).err().ok_or("it loaded")?;
    assert!(error.report().contains("did you mean `obj_0`?") && error.report().ends_with("of 30000 errors are shown"));
    Ok(())
}

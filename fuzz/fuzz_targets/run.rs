//! Any script prints the same, and ends the same way, in the interpreter and in the native tier, with the
//! collector stressed or not.
#![no_main]

use std::cell::RefCell;
use std::rc::Rc;

use gimlet::{Builder, ErrorKind};
use gimlet_fuzz::{builder, limits};

/// Parts of the names of built-ins whose results depend on the collector, the clock or an address.
const UNSTEADY: [&str; 8] = ["gc_", "weak_ref", "get_timer", "current_", "date_", "fps", "ptr", "_address"];

libfuzzer_sys::fuzz_target!(|source: &str| {
    // Counted code is always interpreted, so only what has been seen to end is given to the native tier.
    let counted = limits().steps(Some(3000));
    let Some(plain) = transcript(builder().limits(counted), source) else { return };
    // Under stress, a value that was not kept alive is poisoned, and the collector panics when it meets one.
    for limits in [counted, limits()] {
        let Some(stressed) = transcript(builder().limits(limits).stress(), source) else { return };
        if !UNSTEADY.iter().any(|name| source.contains(name)) {
            assert_eq!(plain, stressed);
        }
    }
});

/// What a script prints, and its error. There is none if it does not compile or passes a limit.
fn transcript(builder: Builder, source: &str) -> Option<Vec<String>> {
    let lines = Rc::new(RefCell::new(Vec::new()));
    let printed = lines.clone();
    let builder = builder.on_print(move |line| printed.borrow_mut().push(line.chars().take(1000).collect()));
    let files = [("scripts/fuzz.gml", source), ("rooms/rm_start.toml", "size = [64, 64]")];
    let mut game = builder.load_game_from_memory(files).expect("a game of one script");
    match game.start() {
        Err(error) if matches!(error.kind(), ErrorKind::Compile | ErrorKind::Limit) => return None,
        Err(error) => lines.borrow_mut().push(error.report().to_owned()),
        Ok(_) => {}
    }
    Some(lines.take())
}

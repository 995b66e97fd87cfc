//! What only a host of the VM itself can provoke: panics, missing roots, and time that passes in odd ways.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Weak;
use std::time::{Duration, Instant};

use gimlet_compiler::{Compiled, Compiler, Unit, UnitKind};
use gimlet_diagnostics::{Diagnostic, SourceMap};
use gimlet_vm::{
    Arity, CoarseClock, ErrorKind, InternalPanic, Jit, Library, Limits, Output, Scope, SystemTime, TimeSource, Value,
    Vm,
};
use libtest_mimic::{Failed, Trial};

use crate::command::expect_pieces;
use crate::tiers::HAS_NATIVE_TIER;

type Checked = Result<(), Failed>;

pub fn trials() -> Vec<Trial> {
    let native = |name, test: fn() -> Checked| Trial::test(name, test).with_ignored_flag(!HAS_NATIVE_TIER);
    vec![
        Trial::test("vm/a_panic_is_an_error/interpreted", || a_panic_is_an_error(Jit::Off)),
        native("vm/a_panic_is_an_error/native", || a_panic_is_an_error(Jit::Eager)),
        Trial::test("vm/stress_poisons_what_has_no_root", stress_poisons_what_has_no_root),
        Trial::test("vm/time/needs_no_thread", the_time_limit_needs_no_thread),
        Trial::test("vm/time/a_suspension_is_not_counted", a_suspension_is_not_counted),
        Trial::test("vm/time/saving_counts_a_quarter", saving_counts_a_quarter),
        Trial::test("vm/time/a_long_wait_counts_little", a_long_wait_counts_little),
        native("vm/tier/a_hot_loop_goes_native", a_hot_loop_goes_native),
        native("vm/tier/replaced_code_is_not_left_inlined", replaced_code_is_not_left_inlined),
        native("vm/tier/a_hard_function_is_refused_once", a_hard_function_is_refused_once),
    ]
}

struct Silence;

impl Output for Silence {
    fn print(&mut self, _: &str) -> std::io::Result<()> {
        Ok(())
    }

    fn report(&mut self, _: &Diagnostic, _: &SourceMap) {}
}

fn new_vm(seconds: Option<u64>, jit: Jit, time: impl TimeSource + 'static) -> Vm {
    let limits = Limits { time: seconds.map(Duration::from_secs), ..Limits::default() };
    let mut vm = Vm::new(Library::default(), limits, Box::new(Silence), Box::new(time));
    vm.settings.jit = jit;
    vm
}

fn define(vm: &mut Vm, name: &str, body: impl Fn(&mut Vm) -> bool + 'static) -> Checked {
    vm.define_function(name, Arity { least: 0, most: None }, Rc::new(move |vm, _, _| Ok(body(vm).into())))?;
    Ok(())
}

fn compile(vm: &mut Vm, source: &str) -> Compiled {
    let file = vm.sources.add("test.gml", source);
    let unit = Unit { name: "test".to_owned(), kind: UnitKind::Snippet, span: vm.sources.whole(file) };
    let mut problems = Vec::new();
    let compiled = Compiler::new(Default::default()).compile(&vm.sources, vm.library(), &[unit], &mut problems);
    compiled.unwrap_or_else(|| panic!("{problems:?}"))
}

fn run(vm: &mut Vm, source: &str) -> gimlet_vm::Result<()> {
    let compiled = compile(vm, source);
    vm.load(compiled.program)?;
    vm.run(compiled.units[0], Scope::of(vm.heap.global()))
}

fn a_panic_is_an_error(jit: Jit) -> Checked {
    let mut vm = new_vm(None, jit, SystemTime);
    define(&mut vm, "broken", |_| std::panic::resume_unwind(Box::new("a bug")))?;
    let calls = ["broken()", "[broken][0]()", "$\"{ { toString: function() { return broken(); } } }\""];
    for call in calls {
        let error = run(&mut vm, &format!("\ntry {{ global.a = {call}; }} catch (e) {{}}")).err().ok_or("no error")?;
        assert!(matches!(error.kind(), ErrorKind::Fatal) && error.cause().is_some_and(|why| why.is::<InternalPanic>()));
        assert_eq!(vm.sources.location(error.trace()[0].span).line, 2);
        expect_pieces(&error.to_string(), &["a bug"])?;
    }
    run(&mut vm, "global.a = 1 + 2;")?;
    assert_eq!(vm.heap.global().get(&vm.heap, "a").and_then(Value::as_real), Some(3.0));
    assert_eq!(vm.tier_statistics().entries > 0, jit == Jit::Eager);
    Ok(())
}

fn stress_poisons_what_has_no_root() -> Checked {
    let mut vm = new_vm(None, Jit::Off, SystemTime);
    vm.heap.collector.is_stressed = true;
    let dropped = vm.scoped(|vm| vm.heap.string("dropped"))?;
    vm.collect_garbage();
    vm.heap.string("another")?;
    assert_eq!(dropped.as_str(), "<freed string>");
    vm.heap.global().set(&mut vm.heap, "dangling", dropped.into())?;
    let panic = catch_unwind(AssertUnwindSafe(|| vm.collect_garbage())).err().ok_or("it went unnoticed")?;
    expect_pieces(gimlet_vm::panic_message(&*panic), &["after the collector had freed it"])
}

/// Time that passes only when a test says so, on a host that has no threads.
#[derive(Clone, Default)]
struct ManualTime(Rc<Cell<Duration>>);

impl TimeSource for ManualTime {
    fn now(&self) -> Duration {
        self.0.get()
    }
}

/// Runs a loop under a limit of ten seconds. Each pass takes `step`. Gives the outcome and the time at the end.
fn loop_in_steps_of(step: Duration, header: &str) -> Result<(gimlet_vm::Result<()>, Duration), Failed> {
    let time = ManualTime::default();
    let (mut vm, now) = (new_vm(Some(10), Jit::Off, time.clone()), time.0.clone());
    define(&mut vm, "work", move |_| now.replace(now.get() + step).is_zero())?;
    Ok((run(&mut vm, &format!("{header} {{ work(); repeat (5000) {{}} }}")), time.now()))
}

fn the_time_limit_needs_no_thread() -> Checked {
    let (outcome, time) = loop_in_steps_of(Duration::from_millis(30), "while (1)")?;
    assert!((10..13).contains(&time.as_secs()), "{time:?}");
    expect_pieces(&outcome.err().ok_or("the loop ended")?.to_string(), &["still running after 10 seconds"])
}

fn a_suspension_is_not_counted() -> Checked {
    Ok(loop_in_steps_of(Duration::from_secs(3600), "repeat (3)")?.0?)
}

/// Stands in for the thread that makes the coarse clock tick.
#[derive(Clone, Default)]
struct ManualTicks(Rc<RefCell<Weak<CoarseClock>>>);

impl TimeSource for ManualTicks {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn start_ticking(&self, clock: Weak<CoarseClock>) -> bool {
        self.0.replace(clock);
        true
    }
}

fn a_long_wait_counts_little() -> Checked {
    let ticks = ManualTicks::default();
    let mut vm = new_vm(Some(10), Jit::Off, ticks.clone());
    let clock = ticks.0.borrow().upgrade().ok_or("the VM gave no clock")?;
    define(&mut vm, "wait_a_minute", move |vm| {
        vm.coarse_clock().while_waiting(|| (0..3000).for_each(|_| clock.tick()));
        true
    })?;
    run(&mut vm, "repeat (50) wait_a_minute();")?;
    let error = run(&mut vm, "repeat (1000) wait_a_minute();").err().ok_or("a loop that waits was not stopped")?;
    expect_pieces(&error.to_string(), &["still running"])
}

fn saving_counts_a_quarter() -> Checked {
    let ticks = ManualTicks::default();
    let mut vm = new_vm(Some(10), Jit::Off, ticks.clone());
    let clock = ticks.0.borrow().upgrade().ok_or("the VM gave no clock")?;
    define(&mut vm, "save", move |vm| {
        vm.coarse_clock().while_saving(|| (0..5).for_each(|_| clock.tick()));
        true
    })?;
    run(&mut vm, "repeat (300) save();")?;
    let error = run(&mut vm, "repeat (1000) save();").err().ok_or("a loop that saves was not stopped")?;
    expect_pieces(&error.to_string(), &["still running"])
}

/// With the default settings, the loop ends only once it is running as machine code.
fn a_hot_loop_goes_native() -> Checked {
    let (mut vm, start) = (new_vm(None, Jit::default(), SystemTime), Instant::now());
    define(&mut vm, "is_done", move |vm| vm.tier_statistics().entries > 0 || start.elapsed().as_secs() > 60)?;
    run(&mut vm, "while (!is_done()) {}")?;
    assert!(vm.tier_statistics().entries > 0);
    Ok(())
}

/// The host replaces a function while a loop that has inlined it is running, and again before the loop's next run.
fn replaced_code_is_not_left_inlined() -> Checked {
    let mut vm = new_vm(None, Jit::Eager, SystemTime);
    let source = |worth: u32| {
        format!(
            "function worth() {{ return {worth}; }}
            function total(at) {{ var sum = 0; for (var i = 0; i < 10; i++) {{ if (i == at) replace(); sum += worth(); }} return sum; }}"
        )
    };
    let replace_worth = move |vm: &mut Vm, worth| {
        let mut program = compile(vm, &source(worth)).program;
        program.functions.retain(|function| function.name == "worth");
        vm.load(program)
    };
    define(&mut vm, "replace", move |vm| replace_worth(vm, 100).is_ok())?;
    run(&mut vm, &source(1))?;
    let total = vm.function_named("total").ok_or("no function")?.handle();
    assert_eq!(vm.call(total, &[(-1).into()])?.as_real(), Some(10.0));
    assert_eq!(vm.call(total, &[7.into()])?.as_real(), Some(307.0));
    assert_eq!(vm.call(total, &[(-1).into()])?.as_real(), Some(1000.0));
    replace_worth(&mut vm, 5)?;
    assert_eq!(vm.call(total, &[(-1).into()])?.as_real(), Some(50.0));
    Ok(())
}

/// It is within the limits on instructions and registers, but has many variables alive across many branches.
fn a_hard_function_is_refused_once() -> Checked {
    let each = |part: fn(usize) -> String| (0..200).map(part).collect::<String>();
    let (declarations, sum) = (each(|n| format!("var v{n} = a + {n};")), each(|n| format!(" + v{n}")));
    let branches = each(|n| format!("if (v{n} > a) v{n} += list[0];")).repeat(6);
    let function = format!("function(a, list) {{ {declarations} {branches} return 0 {sum}; }}");
    let mut vm = new_vm(None, Jit::Eager, SystemTime);
    run(&mut vm, &format!("var hard = {function}; repeat (3) global.sum = hard(0, [1]);"))?;
    assert_eq!(vm.heap.global().get(&vm.heap, "sum").and_then(Value::as_real), Some(19_900.0 + 6.0 * 199.0));
    assert_eq!(vm.tier_statistics().refused, 1);
    Ok(())
}

//! Random programs must print the same in the interpreter, in the native tier, and as they move from one to the other.
//!
//! Each program warms its functions up on reals and then gives them values of every type, so that guesses fail. Every
//! error is caught, and printed with its stack trace. Small functions, methods and constructors are there to be inlined.
//! A second program for each seed has its host replace those functions while their callers are running.

use std::cell::RefCell;
use std::fmt::Write;
use std::path::Path;
use std::rc::Rc;

use fastrand::Rng;
use gimlet::{Builder, Engine, Limits};
use libtest_mimic::{Failed, Trial};

use crate::command::{self, Outcome, expect_pieces, expect_text};

const SEEDS: u64 = 24;
/// Stress is slow, so only one program in this many also runs under it.
const SEEDS_PER_STRESSED: u64 = 12;

const PRELUDE: &str = r#"
enum E { A, B, C = 7 }
function Point(_x, _y = 2) constructor {
    x = _x; y = _y;
    static kind = 3;
    static sum = function(_by = 1) { return x + y * _by; };
}
function Deep(_x) : Point(_x, 5) constructor { z = _x; }
function Pair(_a, _b) constructor {
    first = _a; second = _b;
    static swapped = function() { return new Pair(second, first); };
    static checked = function(_n) { if (_n > 150) throw "too large"; return difference() + _n; };
    static difference = function() { return first - second; };
    bound = function(_n) { return second * _n + is_struct(other); };
}
global.tally = 1;
global.pair = new Pair(3, 4);
global.list = ds_list_create();
ds_list_add(global.list, 5, 0.5, E.C, true);
global.map = ds_map_create();
global.grid = ds_grid_create(3, 2);
global.bytes = buffer_create(24, buffer_fixed, 2);
global.owner = ds_list_create();
ds_list_add(global.owner, global.list, 1);
ds_list_mark_as_list(global.owner, 0);
global.keys = ["x", "y", "kind", "more", "z", "no" + "where"];
global.odd = [0, 1, -1, 0.5, -2.5, 3, 1000000007, infinity, -infinity, NaN, true, false, E.B, E.C, int64(-3),
    0x7FFFFFFFFFFFFFFF, power(2, 63), "", "a", "2", "ab", undefined, pointer_null, [1, 2], { x: 1 }, new Deep(1), 2.000001,
    global.list, global.grid, buffer_peek(global.bytes, 0, buffer_s32), noone, "ac", Point, -0.5];
function show(_value) {
    if (!is_real(_value)) return typeof(_value) + string(_value);
    return string_format(_value, 0, 6) + (1 / _value < 0 ? "-" : "");
}
function try_out(_function, _a, _b) {
    try { return show(_function(_a, _b)); } catch (_e) { return is_struct(_e) ? $"{_e.stacktrace}: {_e.message}" : _e; }
}
"#;

const VARIABLES: &[&str] =
    &["a", "b", "c", "d", "s.x", "s.y", "p.x", "p.y", "list[0]", "list[2]", "global.tally", "field"];
const CONSTANTS: &[&str] = &["0", "1", "2", "3", "7", "-1", "0.5", "100", "true", "E.B", "E.C", "p.kind"];
/// What integers are made of: each side of every limit on their size in native code.
const INTEGERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "5",
    "13",
    "31",
    "47",
    "63",
    "255",
    "-1",
    "-7",
    "65536",
    "16807",
    "2147483647",
    "-2147483648",
    "4294967296",
    "140737488355327",
    "-140737488355328",
    "2251799813685247",
    "9007199254740991",
    "E.A",
    "E.C",
    "false",
    "int64(-5)",
    "0x7FFFFFFFFFFF",
    "0x7FFFFFFFFFFFFFFF",
];
const INTEGER_OPERATORS: &[&str] =
    &["+", "+", "-", "*", "*", "/", "mod", "div", "&", "&", "|", "^", "<<", ">>", "<", "==", "<="];
const DATA_TYPES: &[&str] = &["u8", "s8", "u16", "s16", "u32", "s32", "f32", "f64", "bool"];
const SMALL_FUNCTIONS: u32 = 4;
const OPERATORS: &[&str] = &[
    "+", "+", "-", "-", "*", "*", "/", "mod", "div", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&&",
    "||", "^^", "??",
];

pub fn trials() -> Vec<Trial> {
    command::seeds("GIMLET_SEEDS", SEEDS)
        .flat_map(|seed| {
            [
                Trial::test(format!("tiers/seed_{seed}"), move || compare(seed)),
                Trial::test(format!("tiers/reloads_{seed}"), move || compare_reloads(seed)),
            ]
        })
        .collect()
}

fn compare(seed: u64) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let source = Writer::new(seed).program();
    std::fs::write(folder.path().join("random.gml"), &source)?;
    let checked = compare_tiers(folder.path(), seed.is_multiple_of(SEEDS_PER_STRESSED));
    checked.map_err(|failure| {
        format!("{}\nThe program is in {}", failure.message().unwrap_or_default(), folder.keep().display()).into()
    })
}

fn compare_tiers(folder: &Path, is_stressed: bool) -> Result<(), Failed> {
    let (interpreted, tier) = run(folder, &["run", "random.gml", "--no-jit"])?;
    assert_eq!(tier.map(|tier| tier.entries), Some(0));
    // No `catch` sees the memory limit, so a program whose strings keep doubling ends there.
    let status = i32::from(interpreted.stderr.contains("error: out of memory"));
    interpreted.expect_status(status)?;
    let expect_same = |native: Outcome| {
        native.expect_status(status)?;
        expect_text("the output", &native.stdout, &interpreted.stdout)?;
        expect_text("the errors", &native.stderr, &interpreted.stderr)
    };
    // An event waits for each compilation, which can take long on a busy machine.
    let (eager, tier) = run(folder, &["run", "random.gml", "--eager-jit", "--time-limit", "0"])?;
    command::with_flags(&["--eager-jit"], expect_same(eager))?;
    // The script, `try_out`, `Point` and the first random function run before anything can fail.
    let has_run = |tier: TierWork| tier.compiled >= 4 && tier.refused == 0 && tier.entries > 0;
    if HAS_NATIVE_TIER && !tier.is_some_and(has_run) {
        return Err(format!("the program did not all run as native code: {tier:?}").into());
    }
    if is_stressed {
        let flags = ["--eager-jit", "--gc-stress", "--time-limit", "0"];
        command::with_flags(
            &flags,
            expect_same(command::run(folder, &[&["run", "random.gml"], &flags[..]].concat())?),
        )?;
    }
    expect_same(command::run(folder, &["run", "random.gml"])?)
}

fn compare_reloads(seed: u64) -> Result<(), Failed> {
    let mut writer = Writer::new(seed);
    let versions: Vec<_> = (0..4).map(|version| writer.version(version)).collect();
    let source = format!("{PRELUDE}{}{}", versions[0], writer.reloading_loop());
    let output_of = |builder: Builder| -> Result<String, Failed> {
        let (printed, versions) = (Rc::new(RefCell::new(String::new())), versions.clone());
        let (sink, limits) = (printed.clone(), Limits::default().time(None));
        let engine = builder.limits(limits).on_print(move |line| _ = writeln!(sink.borrow_mut(), "{line}")).build();
        engine.register("reload", move |engine: &Engine, turn: usize| engine.run(&versions[turn % versions.len()]))?;
        engine.run(&source)?;
        Ok(printed.take())
    };
    let interpreted = output_of(Engine::builder().jit(false))?;
    expect_pieces(&interpreted, &["version 0", "version 1", "version 2", "version 3"])?;
    let checked = expect_text("the output", &output_of(Engine::builder().stress())?, &interpreted);
    checked.map_err(|failure| {
        format!("{}\nThe program:\n{source}\n{}", failure.message().unwrap_or_default(), versions.concat()).into()
    })
}

pub const HAS_NATIVE_TIER: bool = cfg!(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64")));

/// What `--jit-statistics` says.
#[derive(Clone, Copy, Debug)]
pub struct TierWork {
    pub compiled: u64,
    pub refused: u64,
    pub entries: u64,
}

/// Runs a script, and also gives what the native tier did, unless the script did not compile.
pub fn run(folder: &Path, arguments: &[&str]) -> Result<(Outcome, Option<TierWork>), Failed> {
    let mut outcome = command::run(folder, &[arguments, &["--jit-statistics"]].concat())?;
    let line = outcome.stderr.rfind("jit: ").map(|start| outcome.stderr.split_off(start)).unwrap_or_default();
    let numbers: Vec<u64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    let tier = numbers.first_chunk().map(|&[compiled, refused, entries]| TierWork { compiled, refused, entries });
    Ok((outcome, tier))
}

struct Writer {
    random: Rng,
    /// How many functions have been written, which later ones may call.
    functions: u32,
    small_functions: u32,
    loops: u32,
}

impl Writer {
    fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), functions: 0, small_functions: 0, loops: 0 }
    }

    fn program(mut self) -> String {
        let mut text = PRELUDE.to_owned() + &self.version(0);
        text += &self.integer_loop();
        while self.functions < 4 {
            let (name, body) = (format!("f{}", self.functions), self.block(3));
            let _ = write!(
                text,
                "function {name}(a, b = 1) {{
                    var c = 2, d = 0.25, s = {{ x: a, y: 4 }}, p = new Point(b), list = [1, 2, 3];
                    {body}
                    return c + d + s.y + p.y + list[0];
                }}
                for (var i = 0; i < 160; i++) {{
                    field = 3; global.tally = i;
                    var plain = i < 60 || i mod 2 == 0;
                    show_debug_message(try_out({name}, plain ? i : global.odd[i div 2 mod 34], i < 110 ? i mod 5 + 1 : global.odd[i * 7 mod 34]));
                    show_debug_message(show(field) + show(global.tally));
                }}\n"
            );
            self.functions += 1;
        }
        text
    }

    /// Declares all the small functions afresh.
    fn version(&mut self, number: u32) -> String {
        let mut text = format!("function version() {{ return \"version {number}\"; }}\n");
        self.small_functions = 0;
        while self.small_functions < SMALL_FUNCTIONS {
            text += &self.small_function();
            self.small_functions += 1;
        }
        text
    }

    /// Reloads come between calls of a function, in its loop, and inside a function that it has inlined.
    fn reloading_loop(&mut self) -> String {
        let [before, after] = [(); 2].map(|()| {
            let argument = self.integer(1, &["n", "h", "a"]);
            format!("g{}({argument}, n)", self.random.u32(0..SMALL_FUNCTIONS))
        });
        let reload = self.pick(&["if (n == b) reload(a);", "reload_if(n == b, a);"]);
        format!(
            "function reload_if(is_due, turn) {{ if (is_due) reload(turn); }}
            function churn(a, b) {{
                var h = 1, seen = \"\";
                for (var n = 0; n < 4; n++) {{
                    h = {before};
                    {reload}
                    seen += $\"{{version()}} {{show({after})}} \";
                }}
                return seen;
            }}
            for (var i = 0; i < 10; i++) {{
                show_debug_message(try_out(churn, i, i mod 6) + version());
                if (i mod 2 == 1) reload(i div 2);
                show_debug_message(version());
            }}\n"
        )
    }

    fn small_function(&mut self) -> String {
        let [local, test, early, result] = [1, 1, 1, 2].map(|depth| self.integer(depth, &["u", "v"]));
        let effect = self.pick(&[
            "",
            "",
            "global.tally = t;",
            "if (t == 3) throw \"three\";",
            "field = t;",
            "t += string_length(u);",
        ]);
        format!(
            "function g{}(u, v = 3) {{\nvar t = {local}; {effect}\nif ({test}) return {early};\nreturn t + {result};\n}}\n",
            self.small_functions
        )
    }

    /// Counters that start near a limit, and variables that change type or overflow as the loop goes round.
    fn integer_loop(&mut self) -> String {
        let starts = ["0", "0", "-20", "2147483630", "-2147483630", "E.B", "0.5"];
        let ([start, first], step) = ([(); 2].map(|()| self.pick(&starts)), self.pick(&["1", "1", "3", "-1", "-5"]));
        let [h, k, test] = [3, 2, 1].map(|depth| self.integer(depth, &["n", "n", "h", "k", "a", "b"]));
        let order = if step.starts_with('-') { ">" } else { "<" };
        format!(
            "function integers(a, b) {{
                var h = {first}, k = 1, count = 0, all_of = [], last = {start} + 40 * {step};
                for (var n = {start}; n {order} last; n += {step}) {{
                    h = {h};
                    if ({test}) {{ k = {k}; count++; }}
                    all_of[array_length(all_of)] = h;
                }}
                return $\"{{show(k)}} {{count}} {{array_map(all_of, show)}}\";
            }}
            for (var i = 0; i < 61; i++) show_debug_message(try_out(integers, i, i < 27 ? i & 3 : global.odd[i - 27]));\n"
        )
    }

    fn integer(&mut self, depth: u32, variables: &[&'static str]) -> String {
        if depth == 0 {
            let leaves = if self.random.u32(0..5) < 3 { variables } else { INTEGERS };
            return self.pick(leaves).to_owned();
        }
        let shallower = self.random.u32(0..depth);
        let [a, b] = [depth - 1, shallower].map(|depth| self.integer(depth, variables));
        match self.random.u32(0..12) {
            0 => format!("{}({a})", self.pick(&["-", "~", "abs", "sign", "floor", "sqr"])),
            1 => format!("({a} & {})", self.pick(&["1", "255", "0xFFFFFF", "0xFFFFFFFF"])),
            2 => format!("({a} mod {})", self.pick(&["2", "10", "2147483647", "E.C"])),
            3 | 4 if self.small_functions > 0 => format!("g{}({a}, {b})", self.random.u32(0..self.small_functions)),
            // Only a divisor that is not a constant can be zero without the compiler objecting.
            _ => match self.pick(INTEGER_OPERATORS) {
                operator @ ("/" | "mod" | "div") => format!("({a} {operator} {})", self.pick(variables)),
                operator => format!("({a} {operator} {b})"),
            },
        }
    }

    fn block(&mut self, depth: u32) -> String {
        (0..self.random.u32(1..=depth + 2)).map(|_| self.statement(depth) + "\n").collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let (target, value) = (self.pick(VARIABLES), self.expression(2));
        let choice = self.random.u32(0..if depth == 0 { 7 } else { 15 });
        let [first, second] = [7, 12].map(|needs| if choice >= needs { self.block(depth - 1) } else { String::new() });
        self.loops += 1;
        let counter = format!("n{}", self.loops);
        match choice {
            0..=2 => format!("{target} = {value};"),
            3 | 4 => format!("{target} {}= {value};", self.pick(&["+", "-", "*", "??"])),
            5 => format!("{target}{};", self.pick(&["++", "--"])),
            6 if self.random.bool() => self.container_write(&value),
            6 => self
                .pick(&[
                    "p = new Deep(c);",
                    "s = { y: c, x: d };",
                    "s[$ \"y\"] = d;",
                    "list[3] = c;",
                    "s.more = c;",
                    "array_push(list, c);",
                    "global.map[? c & 3] = d;",
                    "global.pair = global.pair.swapped();",
                ])
                .to_owned(),
            7 | 8 => format!("for (var {counter} = 0; {counter} < 3; {counter}++) {{ c += {counter}; {first} }}"),
            9 => format!("repeat (2) {{ {first} if ({value}) {}; d += 1; }}", self.pick(&["break", "continue"])),
            10 => format!("var {counter} = 3; while ({counter}-- > 0) {{ {first} }}"),
            11 => format!("with (s) {{ field = c; {first} }}"),
            12 => format!("if ({value}) {{ {first} }} else {{ {second} }}"),
            13 => format!(
                "try {{ {first} if ({value}) throw \"thrown\"; }} catch (e) {{ {second} }} finally {{ d = 1; }}"
            ),
            _ => format!("switch ({value}) {{ case 0: c = 9; case E.B: {first} break; case 2: default: {second} }}"),
        }
    }

    fn container_write(&mut self, value: &str) -> String {
        let (place, data) = (self.pick(VARIABLES), self.pick(DATA_TYPES));
        match self.random.u32(0..10) {
            0 => format!("global.list[| {place} & 7] = {value};"),
            1 => format!("global.grid[# {place} & 1, 1] {}= {value};", self.pick(&["", "+"])),
            2 => format!("ds_grid_resize(global.grid, 2 + ({place} & 1), 2);"),
            3 => format!("buffer_poke(global.bytes, {place} & 15, buffer_{data}, {value});"),
            4 => format!(
                "buffer_seek(global.bytes, 0, {place} & 7); buffer_write(global.bytes, buffer_{data}, {value});"
            ),
            5 => format!("{}[$ global.keys[abs({place}) mod 6]] = {value};", self.pick(&["s", "p"])),
            6 => format!("ds_map_delete(global.map, {place});"),
            7 => format!("global.map[? {place}] = {value};"),
            8 => format!("struct_set({}, global.keys[abs({place}) mod 6], {value});", self.pick(&["s", "p"])),
            _ => format!("struct_remove(s, \"more\"); Point.extra = {value};"),
        }
    }

    fn container_read(&mut self, place: &str) -> String {
        let (holder, data) = (self.pick(&["s", "p"]), self.pick(DATA_TYPES));
        let key = format!("global.keys[abs({place}) mod 6]");
        match self.random.u32(0..9) {
            0 => format!("global.grid[# {place} & 1, 1]"),
            1 => format!("(ds_grid_width(global.grid) + ds_list_size(global.list) + global.owner[| {place} & 1])"),
            2 => format!("buffer_peek(global.bytes, {place}, buffer_{data})"),
            3 => format!("(buffer_read(global.bytes, buffer_{data}) + buffer_tell(global.bytes))"),
            4 => format!("({holder}[$ {key}] ?? 1)"),
            5 => format!("({holder}[$ \"{}\"] ?? Point.kind)", self.pick(&["y", "kind", "more"])),
            6 => format!("{}({holder}, {key})", self.pick(&["struct_get", "struct_exists"])),
            7 => format!("{}({place})", self.pick(&["frac", "dsin", "real", "is_struct"])),
            _ => format!("point_distance({place}, 1, c, d)"),
        }
    }

    /// Calls a handle, or something that changes when the inputs turn odd.
    fn indirect_call(&mut self, argument: &str) -> String {
        let usual = format!("g{}", self.random.u32(0..SMALL_FUNCTIONS));
        let other =
            self.pick(&["g0", "abs", "global.pair.bound", "method(undefined, g1)", "real(g2)", "Point", "undefined"]);
        let callee = format!("(is_real(a) && a < 70 ? {usual} : {other})");
        match self.random.u32(0..3) {
            0 => format!("{callee}({argument})"),
            1 => format!("script_execute({callee}, {argument})"),
            _ => format!("({{ held: {callee} }}).held({argument})"),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 || self.random.u32(0..5) == 0 {
            let leaves = if self.random.u32(0..3) > 0 { VARIABLES } else { CONSTANTS };
            return self.pick(leaves).to_owned();
        }
        let [a, b, c] = [(); 3].map(|()| self.expression(depth - 1));
        match self.random.u32(0..28) {
            0 => format!(
                "{}({a})",
                self.pick(&["abs", "sign", "floor", "ceil", "round", "sqrt", "-", "!", "~", "is_undefined"])
            ),
            1 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            2 => format!("clamp({a}, {b}, {c})"),
            3 => format!("({a} ? {b} : {c})"),
            4 => format!("list[{a} & 1]"),
            5 => format!("p.sum({})", if self.random.bool() { &a } else { "" }),
            6 if self.functions > 0 => format!("f{}({a})", self.random.u32(0..self.functions.min(2))),
            7 => {
                format!("({a} == {})", self.pick(&["\"a\"", "\"ab\"", "undefined", "E.B", "infinity", "noone", "true"]))
            }
            8 => format!("ord(string_char_at(\"gimlet\", {a})) + array_length(list)"),
            9 => format!("({}++)", self.pick(&["c", "d"])),
            10 => format!("g{}({a})", self.random.u32(0..SMALL_FUNCTIONS)),
            11 => self.indirect_call(&a),
            12 => self.integer(2, VARIABLES),
            13 => {
                format!("{}.{}({a})", self.pick(&["global.pair", "(new Pair(c, d))"]), self.pick(&["checked", "bound"]))
            }
            14 => format!("lerp({a}, {b}, {c})"),
            15 => format!("{}{a}]", self.pick(&["global.list[| ", "global.map[? "])),
            16 => format!("{}[$ {a} ? \"y\" : \"kind\"]", self.pick(&["s", "p"])),
            17..=19 => self.container_read(&a),
            20 => format!("(a == {})", self.pick(&["b", "global.list", "global.odd[global.tally & 31]"])),
            _ => format!("({a} {} {b})", self.pick(OPERATORS)),
        }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(0..choices.len())]
    }
}

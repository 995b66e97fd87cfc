//! What a script writes, it can read back. The pairs are in `round_trips.gml`.

use libtest_mimic::Failed;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::{Property, failure, for_all};

pub const PROPERTIES: &[Property] = &[
    ("ds_list_stack_queue", || holds("sequences", list(dumpable()))),
    ("ds_map", || holds("map", list(pair(prop_oneof![text(), finite()], dumpable())))),
    ("ds_grid", || holds("grid", pair(number(0..5), list(dumpable())))),
    ("ds_priority", || holds("priority", list(pair(dumpable(), finite())))),
    ("json_stringify", || holds("json", tree(prop_oneof![plain(), any_real(), large_int64()]))),
    ("json_encode_and_secure_save", || holds("json_map", record(tree(prop_oneof![text(), finite()])))),
    ("buffer_values", || holds("typed", pair(number(0..5), list(typed_value())))),
    ("buffer_encodings_and_files", || holds("bytes", vec(number(0..256), 1..300).prop_map(array))),
    ("base64", || holds("base64", text())),
    ("ini", || holds("ini", list(pair(pair(ini_text(), ini_text()), prop_oneof![ini_text(), any_real()])))),
    ("text_files", || holds("lines", list(prop_oneof![quoted("[^\r\n\0\u{FEFF}]{0,12}"), any_real()]))),
    ("csv", || holds("csv", list(pair(quoted("[a-z é,\"\n]{0,6}"), quoted("[a-z é,\"\n]{0,6}"))))),
    ("zip", || holds("zip", list(text()))),
    ("numbers_as_text", || holds("digits", any::<i64>().prop_map(int64))),
    ("dates", || holds("date", (1970..2200, 1..=12, 1..=28, 0..24, 0..60, 0..60).prop_map(date))),
    ("variable_clone", || holds("clone", tree(plain()))),
];

/// Gives random values, which are GML source, to the function `check_NAME`.
fn holds(name: &str, values: impl Strategy<Value = String>) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let engine = gimlet::Engine::builder().grant_folder(folder.path()).build();
    engine.run(include_str!("round_trips.gml"))?;
    for_all(values, |value| engine.run(&format!("check_{name}({value});")).map_err(failure))
}

fn array(items: Vec<String>) -> String {
    format!("[{}]", items.join(", "))
}

fn list(item: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    vec(item, 0..12).prop_map(array)
}

fn pair(first: impl Strategy<Value = String>, second: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (first, second).prop_map(|(first, second)| format!("[{first}, {second}]"))
}

fn record(member: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    btree_map(text(), member, 0..5).prop_map(|members| {
        format!("record({})", array(members.into_iter().map(|(name, value)| format!("[{name}, {value}]")).collect()))
    })
}

fn tree(leaf: impl Strategy<Value = String> + 'static) -> impl Strategy<Value = String> {
    leaf.prop_recursive(4, 40, 5, |inner| prop_oneof![list(inner.clone()), record(inner)])
}

fn number(range: std::ops::Range<i64>) -> impl Strategy<Value = String> {
    range.prop_map(|number| number.to_string())
}

fn int64(number: i64) -> String {
    format!("((int64({}) << 32) | {})", number >> 32, number as u32)
}

/// One that a real cannot hold.
fn large_int64() -> impl Strategy<Value = String> {
    prop_oneof![i64::MIN..-(1 << 54), (1 << 54)..i64::MAX].prop_map(int64)
}

fn real(number: f64) -> String {
    format!("real_with_bits({})", int64(number.to_bits().cast_signed()))
}

fn finite() -> impl Strategy<Value = String> {
    prop_oneof![number(-9..9), short_decimal(), prop::num::f64::NORMAL.prop_map(real)]
}

fn short_decimal() -> impl Strategy<Value = String> {
    (-400_000..400_000).prop_map(|quarters| (f64::from(quarters) / 4.0).to_string())
}

fn any_real() -> impl Strategy<Value = String> {
    prop::num::f64::ANY.prop_map(real)
}

fn quoted(pattern: &'static str) -> impl Strategy<Value = String> {
    let code = |letter| format!("chr({})", u32::from(letter));
    pattern.prop_map(move |text| format!("string_concat_ext({})", array(text.chars().map(code).collect())))
}

/// JSON gives a meaning to some strings that start with `@`.
fn text() -> impl Strategy<Value = String> {
    prop_oneof![quoted("[^\0@]{0,10}"), quoted("[a\"'\\\\/\r\n\t =;#,\\[\\]{}é😀]{0,10}")]
}

/// Whatever means something to the format.
fn ini_text() -> impl Strategy<Value = String> {
    let escaped = quoted("(json1:)?\"?[a\"\\\\]{0,3}");
    prop_oneof![text(), escaped, quoted("[a\"' ;#]{0,8}"), quoted("[a\"' =;#\\[\\]\n]{0,8}")]
}

fn plain() -> impl Strategy<Value = String> {
    prop_oneof![text(), finite(), select(&["true", "false", "undefined"][..]).prop_map(String::from)]
}

/// What the format of `ds_list_write` can hold.
fn dumpable() -> impl Strategy<Value = String> {
    prop_oneof![plain(), any_real(), any::<i64>().prop_map(int64)].prop_recursive(3, 20, 4, list)
}

/// A type of buffer data, and a value that it holds exactly.
fn typed_value() -> impl Strategy<Value = String> {
    let of = |name: &'static str| Just(format!("buffer_{name}"));
    prop_oneof![
        pair(of("u8"), number(0..1 << 8)),
        pair(of("s8"), number(-(1 << 7)..1 << 7)),
        pair(of("u16"), number(0..1 << 16)),
        pair(of("s16"), number(-(1 << 15)..1 << 15)),
        pair(of("u32"), number(0..1 << 32)),
        pair(of("s32"), number(-(1 << 31)..1 << 31)),
        pair(of("u64"), any::<i64>().prop_map(int64)),
        pair(of("f16"), number(-2048..2048)),
        pair(of("f32"), prop::num::f32::ANY.prop_map(|number| real(number.into()))),
        pair(of("f64"), any_real()),
        pair(of("bool"), any::<bool>().prop_map(|truth| truth.to_string())),
        pair(of("string"), text()),
    ]
}

fn date(parts: (i32, i32, i32, i32, i32, i32)) -> String {
    format!("{:?}", <[i32; 6]>::from(parts))
}

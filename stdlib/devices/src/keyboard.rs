//! Keyboard input.

use gimlet_input::{Edge, Input, Key};
use gimlet_project::keys;
use gimlet_vm::{
    Context, EffectClass, Error, FromValue, ParameterType, Result, Value, builtin, constants, setter, variable,
};

gimlet_vm::topic!("Keyboard input");

constants! { ..keys::NAMED.iter().map(|&(name, code)| (name, i32::from(code))) }

/// A key as a game names it. Absent for a number that no key has, which is then never down.
struct KeyCode(Option<Key>);

impl FromValue<'_> for KeyCode {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        match (value.to_int64(), value.as_str()) {
            (Ok(code), _) => Ok(Self(u8::try_from(code).ok().map(Key))),
            (Err(_), Some(name)) => Err(Error::expected("a key", *value).help(how_to_write(name))),
            (Err(error), None) => Err(error),
        }
    }
}

fn how_to_write(name: &str) -> String {
    match keys::code(name).and_then(keys::name) {
        Some(constant) if constant.starts_with("vk_") => format!("write `{constant}`, without quotes"),
        Some(character) => format!("write `ord(\"{character}\")`"),
        None => "a key is a `vk_` constant, or a capital letter or a digit as in `ord(\"A\")`".into(),
    }
}

fn check(input: &Input, edge: Edge, key: Option<Key>) -> bool {
    key.is_some_and(|key| input.keyboard.is(edge, key))
}

/// Whether a key is down.
#[builtin]
fn keyboard_check(input: &Input, KeyCode(key): KeyCode) -> bool {
    check(input, Edge::Held, key)
}

/// Whether a key went down in this frame.
#[builtin]
fn keyboard_check_pressed(input: &Input, KeyCode(key): KeyCode) -> bool {
    check(input, Edge::Pressed, key)
}

/// Whether a key came up in this frame.
#[builtin]
fn keyboard_check_released(input: &Input, KeyCode(key): KeyCode) -> bool {
    check(input, Edge::Released, key)
}

/// Whether a key is down, whatever has been remapped or cleared.
#[builtin]
fn keyboard_check_direct(input: &Input, KeyCode(key): KeyCode) -> bool {
    key.is_some_and(|key| input.keyboard.is_physically_down(key))
}

/// Makes a key look untouched until it is pressed again.
#[builtin]
fn keyboard_clear(input: &mut Input, KeyCode(key): KeyCode) {
    key.into_iter().for_each(|key| input.keyboard.clear(key));
}

/// Makes every key and mouse button look untouched until it is pressed again.
#[builtin]
fn io_clear(input: &mut Input) {
    input.keyboard.clear_all();
    input.mouse.clear_all();
}

/// Presses a key as if the player had, from the next frame until it is released.
#[builtin]
fn keyboard_key_press(input: &mut Input, KeyCode(key): KeyCode) {
    key.into_iter().for_each(|key| input.keyboard.press(key));
}

/// Releases a key as if the player had, from the next frame.
#[builtin]
fn keyboard_key_release(input: &mut Input, KeyCode(key): KeyCode) {
    key.into_iter().for_each(|key| input.keyboard.release(key));
}

/// Makes one key act as another, and says whether both are keys.
#[builtin]
fn keyboard_set_map(input: &mut Input, KeyCode(key): KeyCode, KeyCode(acts_as): KeyCode) -> bool {
    key.zip(acts_as).map(|(key, acts_as)| input.keyboard.set_mapping(key, acts_as)).is_some()
}

/// The key that a key acts as.
#[builtin]
fn keyboard_get_map(input: &Input, KeyCode(key): KeyCode) -> u8 {
    key.map_or(Key::NONE, |key| input.keyboard.mapping(key)).0
}

/// Makes every key act as itself again.
#[builtin]
fn keyboard_unset_map(input: &mut Input) {
    input.keyboard.reset_mappings();
}

/// The key that was pressed last, for as long as it is down, or `vk_nokey`.
#[variable]
fn keyboard_key(input: &Input) -> u8 {
    input.keyboard.current_key.0
}

#[setter(keyboard_key)]
fn set_keyboard_key(input: &mut Input, KeyCode(key): KeyCode) {
    input.keyboard.current_key = key.unwrap_or(Key::NONE);
}

/// The key that was pressed last.
#[variable]
fn keyboard_lastkey(input: &Input) -> i32 {
    input.keyboard.last_key
}

#[setter(keyboard_lastkey)]
fn set_keyboard_lastkey(input: &mut Input, code: i32) {
    input.keyboard.last_key = code;
}

/// The character that was typed last.
#[variable]
fn keyboard_lastchar(input: &Input) -> String {
    input.keyboard.last_char.clone()
}

#[setter(keyboard_lastchar)]
fn set_keyboard_lastchar(input: &mut Input, character: &str) {
    character.clone_into(&mut input.keyboard.last_char);
}

/// The last 1024 characters that were typed, less what Backspace has erased.
#[variable]
fn keyboard_string(input: &Input) -> String {
    input.keyboard.typed.clone()
}

#[setter(keyboard_string)]
fn set_keyboard_string(input: &mut Input, text: &str) {
    text.clone_into(&mut input.keyboard.typed);
}

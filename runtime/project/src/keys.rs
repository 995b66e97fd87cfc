//! The names of keys, and their codes.

/// Every `vk_` constant, with its code.
#[rustfmt::skip]
pub const NAMED: &[(&str, u8)] = &[
    ("vk_nokey", 0), ("vk_anykey", 1), ("vk_backspace", 8), ("vk_tab", 9), ("vk_enter", 13), ("vk_return", 13),
    ("vk_shift", 16), ("vk_control", 17), ("vk_alt", 18), ("vk_pause", 19), ("vk_escape", 27), ("vk_space", 32),
    ("vk_pageup", 33), ("vk_pagedown", 34), ("vk_end", 35), ("vk_home", 36),
    ("vk_left", 37), ("vk_up", 38), ("vk_right", 39), ("vk_down", 40),
    ("vk_printscreen", 44), ("vk_insert", 45), ("vk_delete", 46),
    ("vk_numpad0", 96), ("vk_numpad1", 97), ("vk_numpad2", 98), ("vk_numpad3", 99), ("vk_numpad4", 100),
    ("vk_numpad5", 101), ("vk_numpad6", 102), ("vk_numpad7", 103), ("vk_numpad8", 104), ("vk_numpad9", 105),
    ("vk_multiply", 106), ("vk_add", 107), ("vk_subtract", 109), ("vk_decimal", 110), ("vk_divide", 111),
    ("vk_f1", 112), ("vk_f2", 113), ("vk_f3", 114), ("vk_f4", 115), ("vk_f5", 116), ("vk_f6", 117),
    ("vk_f7", 118), ("vk_f8", 119), ("vk_f9", 120), ("vk_f10", 121), ("vk_f11", 122), ("vk_f12", 123),
    ("vk_lshift", 160), ("vk_rshift", 161), ("vk_lcontrol", 162), ("vk_rcontrol", 163),
    ("vk_lalt", 164), ("vk_ralt", 165),
];

/// The code of a letter, a digit, or a `vk_` name with or without its prefix, in any letter case.
pub fn code(name: &str) -> Option<u8> {
    if let &[character] = name.as_bytes() {
        return character.is_ascii_alphanumeric().then_some(character.to_ascii_uppercase());
    }
    let name = name.to_ascii_lowercase();
    NAMED.iter().find(|(known, _)| *known == name || known.strip_prefix("vk_") == Some(&name)).map(|&(_, code)| code)
}

/// The letter, digit or `vk_` name of a code, if it has one.
pub fn name(code: u8) -> Option<String> {
    if code.is_ascii_digit() || code.is_ascii_uppercase() {
        return Some(char::from(code).to_string());
    }
    NAMED.iter().find(|&&(_, known)| known == code).map(|&(name, _)| name.to_owned())
}

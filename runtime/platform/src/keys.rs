//! SDL's keys as GameMaker's, which are the virtual-key codes of Windows.

use gimlet_input::Key;
use sdl2::keyboard::{Keycode, Scancode};

/// The punctuation keys of a US keyboard, by what they type.
#[rustfmt::skip]
const PUNCTUATION: [(u8, u8); 11] = [
    (b';', 186), (b'=', 187), (b',', 188), (b'-', 189), (b'.', 190), (b'/', 191), (b'`', 192),
    (b'[', 219), (b'\\', 220), (b']', 221), (b'\'', 222),
];

/// The codes that Windows gives the keys of a German keyboard that a US one lacks, by what they type.
const GERMAN: [(char, u8); 9] =
    [('ü', 186), ('+', 187), ('#', 191), ('ö', 192), ('ß', 219), ('^', 220), ('´', 221), ('ä', 222), ('<', 226)];

/// The keys whose codes depend on the layout.
#[rustfmt::skip]
const VARYING: [Scancode; 12] = [
    Scancode::Minus, Scancode::Equals, Scancode::LeftBracket, Scancode::RightBracket, Scancode::Backslash,
    Scancode::Semicolon, Scancode::Apostrophe, Scancode::Grave, Scancode::Comma, Scancode::Period, Scancode::Slash,
    Scancode::NonUsBackslash,
];

/// A letter is whichever key the player's layout has it on. Digits, and the keys of layouts without Latin letters, are
/// known by their scancode.
pub(crate) fn translate(meaning: Option<Keycode>, place: Option<Scancode>) -> Option<Key> {
    let by_scancode = place.and_then(by_scancode);
    let digit = by_scancode.filter(u8::is_ascii_digit);
    digit.or_else(|| by_keycode(meaning?)).or_else(|| unshared_code(place?)).or(by_scancode).map(Key)
}

/// A code that no other key has, for a key that types something which a US keyboard does not.
fn unshared_code(wanted: Scancode) -> Option<u8> {
    let known = |place| by_keycode(Keycode::from_scancode(place)?);
    let letters = (Scancode::A as i32..=Scancode::Z as i32).filter_map(Scancode::from_i32);
    let mut taken: Vec<u8> = letters.chain(VARYING).filter_map(known).collect();
    for place in VARYING.into_iter().filter(|&place| known(place).is_none()) {
        let typed = Keycode::from_scancode(place).map(|keycode| keycode.into_i32());
        let usual = GERMAN.iter().find(|&&(character, _)| Some(character as i32) == typed).map(|&(_, code)| code);
        let mut choices =
            usual.into_iter().chain(by_scancode(place)).chain(VARYING.into_iter().filter_map(by_scancode));
        let code = choices.find(|code| !taken.contains(code))?;
        if place == wanted {
            return Some(code);
        }
        taken.push(code);
    }
    None
}

fn by_keycode(keycode: Keycode) -> Option<u8> {
    match u8::try_from(keycode.into_i32()).ok()? {
        letter @ b'a'..=b'z' => Some(letter.to_ascii_uppercase()),
        control @ (8 | 9 | 13 | 27) => Some(control),
        character => PUNCTUATION.iter().find(|&&(known, _)| known == character).map(|&(_, code)| code),
    }
}

fn by_scancode(scancode: Scancode) -> Option<u8> {
    use Scancode as S;
    /// Keys that follow each other in both numberings: the first, the last, and the code of the first.
    const RUNS: [(Scancode, Scancode, u8); 5] = [
        (S::A, S::Z, b'A'),
        (S::Num1, S::Num9, b'1'),
        (S::Kp1, S::Kp9, 97),
        (S::F1, S::F12, 112),
        (S::F13, S::F24, 124),
    ];
    #[rustfmt::skip]
    const OTHERS: &[(Scancode, u8)] = &[
        (S::Backspace, 8), (S::Tab, 9), (S::Return, 13), (S::KpEnter, 13), (S::Pause, 19), (S::CapsLock, 20),
        (S::Escape, 27), (S::Space, 32), (S::PageUp, 33), (S::PageDown, 34), (S::End, 35), (S::Home, 36),
        (S::Left, 37), (S::Up, 38), (S::Right, 39), (S::Down, 40), (S::PrintScreen, 44), (S::Insert, 45),
        (S::Delete, 46), (S::Num0, 48), (S::LGui, 91), (S::RGui, 92), (S::Application, 93), (S::Kp0, 96),
        (S::KpMultiply, 106), (S::KpPlus, 107), (S::KpMinus, 109), (S::KpPeriod, 110), (S::KpDivide, 111),
        (S::NumLockClear, 144), (S::ScrollLock, 145), (S::LShift, 160), (S::RShift, 161), (S::LCtrl, 162),
        (S::RCtrl, 163), (S::LAlt, 164), (S::RAlt, 165), (S::Semicolon, 186), (S::Equals, 187), (S::Comma, 188),
        (S::Minus, 189), (S::Period, 190), (S::Slash, 191), (S::Grave, 192), (S::LeftBracket, 219),
        (S::Backslash, 220), (S::RightBracket, 221), (S::Apostrophe, 222), (S::NonUsBackslash, 226),
    ];
    let number = scancode as i32;
    let run = RUNS.iter().find(|&&(first, last, _)| (first as i32..=last as i32).contains(&number));
    let in_run = run.map(|&(first, _, code)| code + (number - first as i32) as u8);
    in_run.or_else(|| OTHERS.iter().find(|&&(known, _)| known == scancode).map(|&(_, code)| code))
}

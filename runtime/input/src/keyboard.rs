//! Keys, their remapping, and typed text.

use crate::Edge;
use crate::switch::Switch;

/// How many of the latest characters `keyboard_string` keeps.
const TYPED_LENGTH: usize = 1024;
const KEY_COUNT: usize = 256;

/// A GameMaker key code: a `vk_` constant, or the code of a capital letter or a digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(pub u8);

impl Key {
    /// `vk_nokey`, which is held when no real key is.
    pub const NONE: Key = Key(0);
    /// `vk_anykey`, which is held when some real key is.
    pub const ANY: Key = Key(1);
    pub const BACKSPACE: Key = Key(8);
    pub const TAB: Key = Key(9);
    pub const ENTER: Key = Key(13);
    pub const SHIFT: Key = Key(16);
    pub const CONTROL: Key = Key(17);
    pub const ALT: Key = Key(18);
    pub const ESCAPE: Key = Key(27);

    /// For a left or right Shift, Control or Alt, the code that stands for either.
    pub fn either_side(self) -> Option<Key> {
        match self.0 {
            160 | 161 => Some(Key::SHIFT),
            162 | 163 => Some(Key::CONTROL),
            164 | 165 => Some(Key::ALT),
            _ => None,
        }
    }

    /// The control character that this key types on every layout.
    pub fn control_character(self) -> Option<char> {
        matches!(self, Key::BACKSPACE | Key::TAB | Key::ENTER | Key::ESCAPE).then_some(char::from(self.0))
    }

    fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Debug)]
pub struct Keyboard {
    /// `keyboard_key`: the latest key pressed, while it is down.
    pub current_key: Key,
    /// `keyboard_lastkey`. Games set it to -1 as well as to key codes.
    pub last_key: i32,
    /// `keyboard_lastchar`.
    pub last_char: String,
    /// `keyboard_string`.
    pub typed: String,
    switches: [Switch; KEY_COUNT],
    /// The key that each physical key acts as.
    map: [Key; KEY_COUNT],
    /// The physical keys that are down, each with the key that it acted as when it went down.
    down: Vec<(Key, Key)>,
    /// The latest key pressed since the frame began.
    coming_key: Option<Key>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self {
            current_key: Key::NONE,
            last_key: Key::NONE.0.into(),
            last_char: String::new(),
            typed: String::new(),
            switches: [Switch::default(); KEY_COUNT],
            map: identity_map(),
            down: Vec::new(),
            coming_key: None,
        }
    }
}

fn identity_map() -> [Key; KEY_COUNT] {
    std::array::from_fn(|code| Key(code as u8))
}

impl Keyboard {
    /// Whether a key is held, pressed or released in this frame. [`Key::ANY`] and [`Key::NONE`] ask about all keys.
    pub fn is(&self, edge: Edge, key: Key) -> bool {
        match key {
            Key::ANY => self.keys(edge).next().is_some(),
            Key::NONE => self.keys(edge).next().is_none(),
            _ => self.switches[key.index()].is(edge),
        }
    }

    /// The real keys that are held, pressed or released in this frame, by code.
    pub fn keys(&self, edge: Edge) -> impl Iterator<Item = Key> + '_ {
        (Key::ANY.0 + 1..=u8::MAX).map(Key).filter(move |key| self.switches[key.index()].is(edge))
    }

    /// Whether a key is down, whatever has been remapped or cleared.
    pub fn is_physically_down(&self, key: Key) -> bool {
        match key {
            Key::ANY => !self.down.is_empty(),
            Key::NONE => self.down.is_empty(),
            _ => self.down.iter().any(|&(physical, _)| physical == key || physical.either_side() == Some(key)),
        }
    }

    /// Presses a key, for the player or for the game itself. The next frame sees it.
    pub fn press(&mut self, physical: Key) {
        if physical.0 <= Key::ANY.0 || self.down.iter().any(|&(down, _)| down == physical) {
            return;
        }
        let key = self.acts_as(physical);
        self.down.push((physical, key));
        for key in with_either_side(key) {
            self.switches[key.index()].set(true);
            self.coming_key = Some(key);
        }
    }

    /// Releases a key. Shift, Control and Alt release both of their sides.
    pub fn release(&mut self, physical: Key) {
        let is_meant = |down: Key| down == physical || down.either_side() == Some(physical);
        while let Some(at) = self.down.iter().position(|&(down, _)| is_meant(down)) {
            let (_, released) = self.down.remove(at);
            for key in with_either_side(released) {
                let still_down = self.down.iter().any(|&(_, other)| with_either_side(other).any(|other| other == key));
                if !still_down {
                    self.switches[key.index()].set(false);
                }
            }
        }
    }

    /// Presses or releases a key that is on the screen, in the frame that has already begun.
    pub fn set_virtual(&mut self, key: Key, down: bool) {
        self.switches[key.index()].set_now(down);
    }

    /// Makes a key look untouched until it is pressed again.
    pub fn clear(&mut self, key: Key) {
        match key {
            Key::ANY => self.switches.iter_mut().for_each(Switch::clear),
            _ => self.switches[key.index()].clear(),
        }
        if key == Key::ANY || key == self.current_key {
            self.current_key = Key::NONE;
        }
    }

    /// Clears every key, and forgets the last key and all typed text.
    pub fn clear_all(&mut self) {
        self.clear(Key::ANY);
        self.last_key = Key::NONE.0.into();
        self.coming_key = None;
        self.last_char.clear();
        self.typed.clear();
    }

    pub fn mapping(&self, physical: Key) -> Key {
        self.map[physical.index()]
    }

    pub fn set_mapping(&mut self, physical: Key, acts_as: Key) {
        self.map[physical.index()] = acts_as;
    }

    pub fn reset_mappings(&mut self) {
        self.map = identity_map();
    }

    /// A mapping of Shift covers left Shift too, unless that has one of its own.
    fn acts_as(&self, physical: Key) -> Key {
        with_either_side(physical).find(|&key| self.mapping(key) != key).map_or(physical, |key| self.mapping(key))
    }

    pub(crate) fn release_all(&mut self) {
        self.down.clear();
        self.switches.iter_mut().for_each(|switch| switch.set(false));
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.last_char = character.to_string();
            if Some(character) == Key::BACKSPACE.control_character() {
                self.typed.pop();
            } else if !character.is_control() {
                self.typed.push(character);
            }
        }
        if let Some((start, _)) = self.typed.char_indices().nth_back(TYPED_LENGTH - 1) {
            self.typed.drain(..start);
        }
    }

    pub(crate) fn latch(&mut self) {
        self.switches.iter_mut().for_each(Switch::latch);
        if let Some(key) = self.coming_key.take() {
            (self.current_key, self.last_key) = (key, key.0.into());
        } else if !self.switches[self.current_key.index()].is(Edge::Held) {
            self.current_key = Key::NONE;
        }
    }
}

fn with_either_side(key: Key) -> impl Iterator<Item = Key> {
    std::iter::once(key).chain(key.either_side())
}

//! What surrounds the cursor, read from the text before it.

/// Where a position is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Code,
    Comment,
    String,
}

pub struct Cursor<'a> {
    /// All the text before it.
    pub before: &'a str,
    pub region: Region,
    /// The brackets that are open, outermost first.
    brackets: Vec<Bracket>,
}

struct Bracket {
    at: usize,
    commas: usize,
}

/// A call whose arguments the cursor is among.
pub struct Call<'a> {
    pub name: &'a str,
    pub argument: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        let before = &text[..offset];
        let (bytes, mut brackets, mut at) = (before.as_bytes(), Vec::<Bracket>::new(), 0);
        while at < bytes.len() {
            let past = |opening: usize, end: &str| Some(at + opening + before[at + opening..].find(end)? + end.len());
            let (next, region) = match &bytes[at..] {
                [b'/', b'/', ..] => (past(2, "\n"), Region::Comment),
                [b'/', b'*', ..] => (past(2, "*/"), Region::Comment),
                [b'@', b'"', ..] => (past(2, "\""), Region::String),
                [b'@', b'\'', ..] => (past(2, "'"), Region::String),
                [b'$', b'"', ..] => (end_of_string(bytes, at + 2), template_region(&before[at..])),
                [b'"', ..] => (end_of_string(bytes, at + 1), Region::String),
                other => {
                    match other[0] {
                        b'(' | b'[' | b'{' => brackets.push(Bracket { at, commas: 0 }),
                        b')' | b']' | b'}' => _ = brackets.pop(),
                        b',' => brackets.last_mut().into_iter().for_each(|bracket| bracket.commas += 1),
                        _ => {}
                    }
                    (Some(at + 1), Region::Code)
                }
            };
            let Some(next) = next else { return Self { before, region, brackets } };
            at = next;
        }
        Self { before, region: Region::Code, brackets }
    }

    /// The part of its line that is before it.
    pub fn line(&self) -> &'a str {
        self.before.rsplit('\n').next().unwrap_or_default()
    }

    /// The part of a name that is before it.
    pub fn word(&self) -> &'a str {
        last_word(self.before)
    }

    /// The name before the dot, if the cursor is in the name after one. It is empty after `f().`.
    pub fn receiver(&self) -> Option<&'a str> {
        let before_word = &self.before[..self.before.len() - self.word().len()];
        before_word.strip_suffix('.').map(last_word)
    }

    pub fn call(&self) -> Option<Call<'a>> {
        let opening = |bracket: &Bracket| self.before.as_bytes()[bracket.at];
        let in_statement = self.brackets.iter().rev().take_while(|bracket| opening(bracket) != b'{');
        in_statement.filter(|bracket| opening(bracket) == b'(').find_map(|bracket| {
            let name = last_word(self.before[..bracket.at].trim_end());
            (!name.is_empty()).then_some(Call { name, argument: bracket.commas })
        })
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_name_character).len()..]
}

/// A string that lacks its closing quote ends with its line.
fn end_of_string(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        match bytes.get(at)? {
            b'"' | b'\n' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// Between braces, a template string holds code.
fn template_region(so_far: &str) -> Region {
    if so_far.rfind('{') > so_far.rfind('}') { Region::Code } else { Region::String }
}

//! As much of GLSL's syntax as translation needs.

/// The types whose values can be made from a 0.
pub const NUMERIC_TYPES: &[&str] = &[
    "bool", "int", "float", "vec2", "vec3", "vec4", "ivec2", "ivec3", "ivec4", "bvec2", "bvec3", "bvec4", "mat2",
    "mat3", "mat4",
];

/// The text, cut into words and single characters.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = if in_word(first) { text.find(|c| !in_word(c)).unwrap_or(text.len()) } else { first.len_utf8() };
        let token;
        (token, text) = text.split_at(length);
        Some(token)
    })
}

/// The tokens that are not white space.
pub fn visible_tokens(text: &str) -> Vec<&str> {
    tokens(text).filter(|token| !token.trim().is_empty()).collect()
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(in_word)
}

fn in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Drivers refuse accents even in comments, and the odd spaces that come with code pasted from a web page.
pub fn without_comments(source: &str) -> String {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let (mut text, mut rest) = (String::new(), source.as_str());
    while let Some(next) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            text.push(if next.is_whitespace() && next != '\n' || next == '\0' { ' ' } else { next });
            rest = &rest[next.len_utf8()..];
            continue;
        };
        text.push(' ');
        text.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    text
}

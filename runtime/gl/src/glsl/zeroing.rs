//! Starts variables at zero. GameMaker on Windows does, so shaders add to a `vec4 sum;` that they never set.

use super::text::{NUMERIC_TYPES, is_word, tokens};

/// Where the scanner is in what may be a declaration with no qualifier but a precision.
#[derive(Clone, Copy, PartialEq)]
enum ScanState<'a> {
    StatementStart,
    BeforeName(&'a str),
    AfterName(&'a str),
    /// In an initial value, an array's size or a function's parameters.
    Within(&'a str),
    Elsewhere,
}

/// The same lines, with a value for each variable that is declared without one. Arrays and structs stay as they are.
pub fn with_variables_zeroed(source: &str) -> String {
    let (mut text, mut state) = (String::new(), ScanState::StatementStart);
    let (mut brackets, mut in_struct, mut in_directive) = (0_i32, false, false);
    for line in source.lines() {
        in_directive |= line.trim_start().starts_with('#');
        for token in tokens(line) {
            if !in_directive && !token.trim().is_empty() {
                brackets += i32::from(matches!(token, "(" | "[")) - i32::from(matches!(token, ")" | "]"));
                in_struct = token == "struct" || in_struct && token != "}";
                if let (ScanState::AfterName(kind), "," | ";") = (state, token) {
                    text += &format!(" = {kind}(0)");
                }
                state = if in_struct { ScanState::Elsewhere } else { state.after(token, brackets == 0) };
            }
            text += token;
        }
        text.push('\n');
        in_directive &= line.trim_end().ends_with('\\');
    }
    text
}

impl<'a> ScanState<'a> {
    fn after(self, token: &'a str, is_outermost: bool) -> Self {
        match (self, token) {
            (_, ";" | "{" | "}") if is_outermost => Self::StatementStart,
            (Self::StatementStart, "lowp" | "mediump" | "highp") => self,
            (Self::StatementStart, _) if NUMERIC_TYPES.contains(&token) => Self::BeforeName(token),
            (Self::BeforeName(kind), _) if is_word(token) => Self::AfterName(kind),
            (Self::AfterName(kind) | Self::Within(kind), ",") if is_outermost => Self::BeforeName(kind),
            (Self::AfterName(kind) | Self::Within(kind), _) => Self::Within(kind),
            _ => Self::Elsewhere,
        }
    }
}

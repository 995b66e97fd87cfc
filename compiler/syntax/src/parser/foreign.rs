//! Habits from other languages. `let a = 1` and `elseif (a) {}` would parse, as a lone name and as a call, and then
//! go wrong in a puzzling way.

use super::brackets;
use crate::Interner;
use crate::token::{Gap, Kind, Token};

const ELSE_IF: &str = "else if";

/// What GML writes for a word of another language.
pub(super) fn translate(word: &str) -> Option<&'static str> {
    match word {
        "elseif" | "elif" | "elsif" => Some(ELSE_IF),
        "let" | "const" | "local" | "int" | "float" | "double" | "bool" | "string" | "Var" => Some("var"),
        "def" | "func" | "fn" | "void" | "Function" => Some("function"),
        "If" => Some("if"),
        _ => None,
    }
}

/// Whether the statement that these tokens start with is led by such a word, rather than a name that happens to match.
pub(super) fn starts_statement(tokens: &[Token], interner: &Interner) -> bool {
    let [first, second, ..] = tokens else { return false };
    let translation = || first.word().and_then(|word| translate(interner.text(word)));
    match second.kind {
        Kind::Name | Kind::Unary(_) => second.gap != Gap::Line && translation().is_some(),
        Kind::OpenParen if matches!(translation(), Some(ELSE_IF | "if")) => {
            let close = brackets::closer_of(tokens.iter().map(|token| token.kind), 1);
            close.is_some_and(|close| tokens[close + 1].kind != Kind::Semicolon)
        }
        _ => false,
    }
}

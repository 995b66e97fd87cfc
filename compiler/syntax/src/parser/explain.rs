//! Puts a fault into words for a beginner.

use gimlet_diagnostics::{Diagnostic, Span};

use super::fault::Fault;
use super::{brackets, foreign};
use crate::Reader;
use crate::ast::BinaryOp;
use crate::token::{Gap, Kind};

/// The punctuation worth naming when it is missing, by its name in the grammar, most telling first.
const PUNCTUATION: [(&str, &str); 10] = [
    ("until", "`until`"),
    (")", "`)`"),
    ("]", "`]`"),
    ("close field", "`}`"),
    (":", "`:`"),
    ("}", "`}`"),
    (";", "`;`"),
    ("{ of members", "`{`"),
    ("(", "`(`"),
    ("( of a call", "`(`"),
];

/// Operators of other languages, or typed the wrong way round, and what to do about each.
const WRONG_OPERATORS: [(&str, &str); 8] = [
    ("=>", "write `>=` for \"greater than or equal\""),
    ("=<", "write `<=` for \"less than or equal\""),
    ("===", "write `==` to compare"),
    ("!==", "write `!=` for \"not equal\""),
    ("~=", "write `!=` for \"not equal\""),
    ("**", "write `power(a, b)` to raise a number to a power"),
    ("->", "write `.` to reach a member"),
    ("?.", "check the value with `if` before using `.`"),
];

pub(super) fn explain(reader: &Reader<'_>, fault: &Fault<'_>) -> Diagnostic {
    let explainer = Explainer { reader, fault };
    let problem = explainer
        .wrong_word()
        .or_else(|| explainer.wrong_operator())
        .or_else(|| explainer.unmatched_bracket())
        .or_else(|| explainer.misplaced())
        .unwrap_or_else(|| explainer.unexpected());
    explainer.mention_macro(problem)
}

struct Explainer<'a> {
    reader: &'a Reader<'a>,
    fault: &'a Fault<'a>,
}

impl Explainer<'_> {
    fn wrong_word(&self) -> Option<Diagnostic> {
        if let Some(at) = self.fault.misused_keyword() {
            let word = self.text(at);
            let problem = Diagnostic::error(format!("`{word}` is a keyword of GML, so it cannot be used as a name"));
            return Some(problem.at(self.span(at)).help(format!("choose another name, such as `_{word}`")));
        }
        let word = self.text(self.fault.at);
        let translation = foreign::translate(word).filter(|_| self.fault.found() == Kind::Foreign)?;
        Some(self.error(format!("`{word}` is not a keyword of GML")).help(format!("write `{translation}` instead")))
    }

    fn wrong_operator(&self) -> Option<Diagnostic> {
        let at = self.fault.at;
        [at, at + 1].into_iter().find_map(|second| {
            self.fault.tokens.get(second).filter(|token| token.gap == Gap::None)?;
            let spelling = [self.text(second - 1), self.text(second)].concat();
            let (_, help) = WRONG_OPERATORS.iter().find(|(wrong, _)| *wrong == spelling)?;
            let span = self.span(second - 1).to(self.span(second));
            Some(Diagnostic::error(format!("`{spelling}` is not an operator of GML")).at(span).help(*help))
        })
    }

    fn unmatched_bracket(&self) -> Option<Diagnostic> {
        let fault = self.fault;
        if let Some(opener) = fault.group() {
            let is_unclosed = fault.closer_of(opener).is_none();
            let remark = format!("this `{}` is never closed", self.text(opener));
            return is_unclosed.then(|| self.unexpected().related(self.span(opener), remark));
        }
        let lacks_brace = fault.expects("}") && fault.surplus(Kind::CloseBrace) > 0;
        match (fault.found(), fault.open.last()) {
            (Kind::EndOfCode | Kind::CloseParen | Kind::Else | Kind::Case, Some(&opener)) if lacks_brace => {
                let opener =
                    brackets::likely_unclosed(self.reader.sources, fault.tokens, &fault.kinds[..fault.at], opener);
                let problem = Diagnostic::error(format!("this `{}` is never closed", self.text(opener)));
                Some(problem.at(self.span(opener)).help("add a `}` where its block should end"))
            }
            (Kind::CloseBrace, None) | (Kind::CloseParen | Kind::CloseSquare, _) if !fault.expects_value() => {
                let problem = self.error(format!("this `{}` has nothing to close", self.text(fault.at)));
                Some(problem.help("remove it, or add the opening bracket that it belongs to"))
            }
            _ => None,
        }
    }

    /// A token that is valid elsewhere, where a statement could have started.
    fn misplaced(&self) -> Option<Diagnostic> {
        let fault = self.fault;
        let text = self.text(fault.at);
        if fault.found() == Kind::While && fault.expects("until") {
            let problem = self.error("a `do` loop ends with `until`, not `while`".into());
            return Some(problem.help("write `until` with the opposite condition: the loop stops when it is true"));
        }
        if !fault.expects_statement() && !fault.expects("+=") {
            return None;
        }
        let orphan = |owner| self.error(format!("this `{text}` does not belong to any `{owner}`"));
        Some(match fault.found() {
            Kind::Else => orphan("if").help(
                "look for a `;` straight after the condition of the `if`, or for several statements with no `{ }` round them",
            ),
            Kind::Until => orphan("do"),
            Kind::Catch | Kind::Finally => orphan("try"),
            Kind::Case | Kind::Default => orphan("switch").help("check that the `{` and `}` above it pair up"),
            Kind::Comparison(BinaryOp::Equal) if fault.expects("+=") => {
                self.error("`==` compares two values, but nothing uses the answer".into()).help("write `=` to set a variable")
            }
            Kind::Product(_) | Kind::Sum(_) if fault.expects("+=") && !fault.tokens[fault.at].is_word() => self
                .error(format!("nothing uses the result of this `{text}`"))
                .help(format!("write `{text}=` to change a variable")),
            _ => return None,
        })
    }

    fn unexpected(&self) -> Diagnostic {
        let fault = self.fault;
        let (expected, found) = (self.expected(), self.describe(fault.at));
        // When a line stops short, its end is the place to look, not the next line.
        let stops_short = fault.starts_line() && fault.at > 1 && !fault.expects_statement();
        let problem = if stops_short || (fault.expects_value() && fault.at > 1) {
            let previous = self.describe(fault.at - 1);
            Diagnostic::error(format!("expected {expected} after {previous}, but found {found}"))
        } else {
            Diagnostic::error(format!("expected {expected}, but found {found}"))
        };
        let problem = problem.at(self.span(fault.at - usize::from(stops_short)));
        match self.advice() {
            Some(help) => problem.help(help),
            None => problem,
        }
    }

    fn expected(&self) -> String {
        let fault = self.fault;
        let in_for = fault.group().is_some_and(|opener| fault.kinds[opener - 1] == Kind::For);
        let phrase = if fault.expects_value() {
            "a value"
        } else if fault.expects_statement() && !in_for {
            "a statement"
        } else if fault.expects("name") && !fault.expects_statement() {
            "a name"
        } else if fault.expects("case") {
            "`case` or `default`"
        } else if fault.expects("end of code") {
            "nothing more"
        } else if fault.expects("{") && !in_for {
            "`{`"
        } else {
            let missing = PUNCTUATION.iter().find(|(terminal, _)| fault.expects(terminal));
            let missing = missing.map_or("something else", |&(_, phrase)| phrase);
            let is_list = fault.expects(",") && !in_for && !fault.expects(":");
            return if is_list { format!("`,` or {missing}") } else { missing.to_owned() };
        };
        phrase.to_owned()
    }

    fn advice(&self) -> Option<&'static str> {
        let fault = self.fault;
        let group = fault.group().map(|opener| (fault.kinds[opener - 1], fault.kinds[opener]));
        Some(match (group, fault.found()) {
            (Some((Kind::For, _)), _) => "a `for` loop looks like `for (var i = 0; i < 10; i++)`",
            (Some((_, Kind::OpenMembers)), Kind::Assign) => "a struct gives values with `:`, as in `{ hp: 3 }`",
            (Some((_, Kind::OpenMembers)), Kind::Semicolon) => "members are separated by `,`",
            (Some((_, Kind::OpenField)), _) => "in a template string, write `\\{` to show the brace itself",
            (None, Kind::Colon) if fault.expects_statement() => "GML groups statements with `{` and `}`",
            (None, Kind::Comma | Kind::DeclaratorComma) if fault.expects_statement() => {
                "statements are separated by `;`, and a decimal point is written `.`"
            }
            (None, Kind::Number) if matches!(fault.previous(), Kind::Var | Kind::Function) => {
                "a name cannot start with a digit"
            }
            _ => return None,
        })
    }

    /// The code on the user's line may look right, when what is wrong came out of a macro.
    fn mention_macro(&self, problem: Diagnostic) -> Diagnostic {
        let nearby = self.fault.tokens[self.fault.at - 1..=self.fault.at].iter().rfind(|token| token.is_from_macro);
        let declaration = nearby.and_then(|token| {
            let name = self.reader.sources.slice(token.span);
            Some((name, self.reader.macros.declaration_of(self.reader.interner.get(name)?)?))
        });
        match declaration {
            Some((name, span)) => problem
                .related(span, format!("`{name}` is a macro, declared here"))
                .note("a macro is replaced by all the text after its name, including any `=` or `;`"),
            None => problem,
        }
    }

    fn describe(&self, at: usize) -> String {
        match self.fault.kinds[at] {
            Kind::EndOfCode => "the end of the code".to_owned(),
            Kind::String | Kind::OpenTemplate | Kind::CloseTemplate => "a string".to_owned(),
            Kind::Number => "a number".to_owned(),
            _ => format!("`{}`", self.text(at)),
        }
    }

    fn text(&self, at: usize) -> &str {
        let token = &self.fault.tokens[at];
        match token.text().filter(|_| token.kind != Kind::String) {
            Some(spelling) => self.reader.interner.text(spelling),
            None => self.reader.sources.slice(token.span),
        }
    }

    fn span(&self, at: usize) -> Span {
        self.fault.tokens[at].span
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.span(self.fault.at))
    }
}

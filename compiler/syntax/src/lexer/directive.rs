//! Everything that starts with `#`: macros, regions, exports and colours.

use std::mem;

use gimlet_diagnostics::Diagnostic;

use super::{Lexer, Mode, number, stray};
use crate::ast::Name;
use crate::macros::Declaration;

impl Lexer<'_> {
    pub(super) fn directive(&mut self) {
        let word = &self.scanner.slice()[1..];
        if word == "macro" && self.mode == Mode::Code {
            self.macro_declaration();
        } else if word.starts_with("region") || word.starts_with("endregion") {
            self.skip_line();
        } else if word == "export" {
            // It lists what a prefab shows to other projects. Inside its own project every name is visible.
            self.skip_line();
        } else if !word.is_empty() && word.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            self.number(number::colour(word));
        } else {
            let problem = Diagnostic::error(format!("`#{word}` has no meaning here")).at(self.span());
            self.report(match word {
                "" => problem.help("a comment starts with `//`"),
                "macro" => problem.help("each macro needs a line of its own"),
                "define" => problem.help("declare a constant with `#macro NAME value`, and a function with `function`"),
                _ => problem.suggest(&format!("#{word}"), ["#macro", "#region", "#endregion"]),
            });
            self.skip_line();
        }
    }

    fn macro_declaration(&mut self) {
        let Some((configuration, name)) = self.macro_head() else {
            let problem = Diagnostic::error("this macro needs a name").help("write it as `#macro LIVES 3`");
            self.report(problem.at(self.span()));
            return self.skip_line();
        };
        let code = mem::take(&mut self.out);
        let templates = mem::take(&mut self.templates);
        self.mode = Mode::MacroLine;
        self.start_line();
        self.run();
        self.mode = Mode::Code;
        self.start_line();
        self.templates = templates;
        let body = mem::replace(&mut self.out, code);
        let configuration = configuration.map(|name| name.symbol);
        self.out.macros.push(Declaration { name, configuration, body: body.tokens, problems: body.problems });
    }

    /// `NAME` or `Configuration:NAME`.
    fn macro_head(&mut self) -> Option<(Option<Name>, Name)> {
        self.take_while(|character| character != '\n' && stray::is_blank(character));
        let first = self.macro_name()?;
        let after_colon = self.scanner.remainder().strip_prefix(':');
        if after_colon.is_some_and(|rest| rest.starts_with(is_name_character)) && self.take(':') {
            Some((Some(first), self.macro_name()?))
        } else {
            Some((None, first))
        }
    }

    fn macro_name(&mut self) -> Option<Name> {
        let start = self.scanner.span().end;
        let name = self.take_while(is_name_character);
        let span = self.span_of(start, start + name.len());
        (!name.is_empty()).then(|| Name { symbol: self.interner.intern(name), span })
    }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

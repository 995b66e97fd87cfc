//! Tells look-alike tokens apart by their neighbours, which is what makes GML fit an LR(1) grammar.
//!
//! With no semicolon or line break to go by, a `(` may be a call's or start the next statement, a `++` may belong to
//! either side, and so on. Each such choice is made here, nearly always in favour of going on with what came before.

use std::mem;

use super::foreign;
use crate::Interner;
use crate::token::{Gap, Kind, Token};

/// Brackets are nested too deeply at this token.
pub(super) struct TooDeep(pub usize);

/// The kind of each token as the grammar should see it.
pub(super) fn classify(tokens: &[Token], interner: &Interner, deepest: usize) -> Result<Vec<Kind>, TooDeep> {
    let mut classifier = Classifier {
        tokens,
        interner,
        previous: Kind::Semicolon,
        position: Position::Statement,
        scope: Scope::new(Bracket::Block),
        outer: Vec::new(),
    };
    let mut kinds = Vec::with_capacity(tokens.len());
    for at in 0..tokens.len() {
        let kind = classifier.kind_of(at);
        classifier.advance(kind);
        if classifier.outer.len() > deepest {
            return Err(TooDeep(at));
        }
        kinds.push(kind);
    }
    Ok(kinds)
}

struct Classifier<'a> {
    tokens: &'a [Token],
    interner: &'a Interner,
    previous: Kind,
    position: Position,
    scope: Scope,
    outer: Vec<Scope>,
}

/// What may follow the tokens so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// Anything but the rest of an expression.
    Statement,
    /// A value has to come next.
    BeforeValue,
    /// After a value that may be called.
    AfterCallable,
    AfterOtherValue,
}

/// The inside of one pair of brackets.
struct Scope {
    bracket: Bracket,
    /// After `function`, the kind of bracket that its body will be.
    function_body: Option<Bracket>,
    in_while_condition: bool,
    /// How many `?` wait for their `:`.
    questions: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Block,
    /// The body of a function that is a value.
    FunctionValue,
    /// The brackets after `for` or `catch`.
    Head,
    Members,
    /// Any other round or square brackets.
    Values,
    Template,
}

impl Scope {
    fn new(bracket: Bracket) -> Self {
        Self { bracket, function_body: None, in_while_condition: false, questions: 0 }
    }

    fn holds_statements(&self) -> bool {
        matches!(self.bracket, Bracket::Block | Bracket::FunctionValue | Bracket::Head)
    }
}

impl Classifier<'_> {
    fn kind_of(&self, at: usize) -> Kind {
        let token = &self.tokens[at];
        match token.kind {
            Kind::Name if self.is_foreign(at) => Kind::Foreign,
            Kind::Name | Kind::Error => Kind::Name,
            _ if token.is_word() && self.is_member_name(at) => Kind::Name,
            Kind::Constructor if self.previous != Kind::CloseParen || self.scope.function_body.is_none() => Kind::Name,
            Kind::OpenParen if self.position == Position::AfterCallable => Kind::OpenCall,
            Kind::OpenBrace | Kind::Begin if self.opens_members(at) => Kind::OpenMembers,
            Kind::Begin => Kind::OpenBrace,
            Kind::End => Kind::CloseBrace,
            Kind::Prefix(op) if self.is_postfix(at) => Kind::Postfix(op),
            Kind::Comma if self.scope.holds_statements() && self.is_declarator(at + 1) => Kind::DeclaratorComma,
            Kind::Return if !starts_expression(self.kind(at + 1)) => Kind::BareReturn,
            Kind::Do if self.scope.in_while_condition => Kind::WhileDo,
            kind => kind,
        }
    }

    fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::EndOfCode, |token| token.kind)
    }

    fn is_foreign(&self, at: usize) -> bool {
        matches!(self.previous, Kind::StartOfStatements | Kind::Semicolon | Kind::OpenBrace | Kind::CloseBrace)
            && foreign::starts_statement(&self.tokens[at..], self.interner)
    }

    /// A keyword is an ordinary name after a dot, and as the key of a struct or the member of an enum.
    fn is_member_name(&self, at: usize) -> bool {
        self.previous == Kind::Dot
            || (self.scope.bracket == Bracket::Members
                && matches!(self.previous, Kind::OpenMembers | Kind::Comma)
                && matches!(self.kind(at + 1), Kind::Colon | Kind::Comma | Kind::Assign | Kind::CloseBrace))
    }

    fn opens_members(&self, at: usize) -> bool {
        self.position == Position::BeforeValue
            || (self.previous == Kind::Name && self.kind(at - 2) == Kind::Enum && self.kind(at - 3) != Kind::Dot)
    }

    fn is_postfix(&self, at: usize) -> bool {
        let (this, next) = (&self.tokens[at], &self.tokens[at + 1]);
        let could_be_prefix = matches!(next.kind, Kind::Name | Kind::OpenParen);
        match self.previous {
            // In `if a ++b` the spacing shows what is meant.
            Kind::Name | Kind::CloseSquare => !(could_be_prefix && this.gap != Gap::None && next.gap == Gap::None),
            Kind::CloseParen => self.position == Position::AfterCallable && !could_be_prefix,
            _ => false,
        }
    }

    /// `var a = 1, b.c = 2` declares only `a`: the rest is a statement of its own.
    fn is_declarator(&self, at: usize) -> bool {
        use Kind::*;
        matches!(self.kind(at), Name | Error | Constructor)
            && !matches!(self.kind(at + 1), OpenParen | Dot | OpenSquare | OpenAccessor(_) | CompoundAssign(_))
    }

    fn advance(&mut self, kind: Kind) {
        use Kind::*;
        let goes_on = match self.position {
            Position::BeforeValue => true,
            _ if self.previous == Dot || self.scope.function_body.is_some() => true,
            _ => !matches!(kind, Name | OpenParen | OpenBrace | Prefix(_) | Semicolon) && !starts_statement(kind),
        };
        self.scope.in_while_condition = kind == While || (self.scope.in_while_condition && goes_on);
        self.position = match kind {
            Name => Position::AfterCallable,
            Number | String | Postfix(_) => Position::AfterOtherValue,
            Function => {
                let is_value = self.position == Position::BeforeValue;
                self.scope.function_body = Some(if is_value { Bracket::FunctionValue } else { Bracket::Block });
                Position::Statement
            }
            Question => {
                self.scope.questions += 1;
                Position::BeforeValue
            }
            Colon if self.scope.questions > 0 => {
                self.scope.questions -= 1;
                Position::BeforeValue
            }
            Colon | Comma if !self.scope.holds_statements() => Position::BeforeValue,
            StartOfExpression | Unary(_) | Prefix(_) | Return | Throw | Until | Case | New | Delete => {
                Position::BeforeValue
            }
            _ if kind.is_binary_operator() || kind.is_assignment() || kind.is_head() => Position::BeforeValue,
            _ if kind.closer().is_some() => self.open(kind),
            _ if kind.is_closer() => self.close(),
            _ => Position::Statement,
        };
        self.previous = kind;
    }

    fn open(&mut self, kind: Kind) -> Position {
        if kind == Kind::OpenParen && self.previous == Kind::Function {
            self.scope.function_body = Some(Bracket::FunctionValue);
        }
        let bracket = match kind {
            Kind::OpenBrace => self.scope.function_body.take().unwrap_or(Bracket::Block),
            Kind::OpenParen if matches!(self.previous, Kind::For | Kind::Catch) => Bracket::Head,
            Kind::OpenMembers => Bracket::Members,
            Kind::OpenTemplate => Bracket::Template,
            _ => Bracket::Values,
        };
        self.outer.push(mem::replace(&mut self.scope, Scope::new(bracket)));
        if self.scope.holds_statements() { Position::Statement } else { Position::BeforeValue }
    }

    fn close(&mut self) -> Position {
        let Some(outer) = self.outer.pop() else { return Position::Statement };
        match mem::replace(&mut self.scope, outer).bracket {
            Bracket::Block | Bracket::Head => Position::Statement,
            Bracket::FunctionValue | Bracket::Values => Position::AfterCallable,
            Bracket::Members | Bracket::Template => Position::AfterOtherValue,
        }
    }
}

fn starts_expression(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Name | Error | Constructor | Number | String | New | Function | Sum(_) | Unary(_) | Prefix(_))
        || matches!(kind, OpenParen | OpenSquare | OpenBrace | OpenTemplate)
}

/// Whether this is a keyword that a statement can start with.
pub(super) fn starts_statement(kind: Kind) -> bool {
    use Kind::*;
    kind.is_head()
        || matches!(kind, For | Do | WhileDo | Try | Var | Static | Globalvar | Enum | Function | New)
        || matches!(kind, Return | BareReturn | Throw | Delete | Exit | Break | Continue)
}

//! The syntax tree of one unit of code.
//!
//! `ast[id]` gives a node, and `ast[list]` a slice. Chains have no length limit, so a walk must not assume a shallow
//! tree: `a + b + ...` and `a.b.c ...` lean left, while `else if`, `? :` and prefix operators lean right.

use std::ops::Index;

use gimlet_diagnostics::Span;

use crate::list::{Item, Lists};
use crate::{Arena, Id, List, Symbol};

pub type ExprId = Id<Expr>;
pub type StmtId = Id<Stmt>;
pub type FunctionId = Id<Function>;

#[derive(Clone, Debug, Default)]
pub struct Ast {
    /// The top-level statements.
    pub body: List<StmtId>,
    pub exprs: Arena<Expr>,
    pub stmts: Arena<Stmt>,
    /// Every function, named or not, at any depth.
    pub functions: Arena<Function>,
    /// Every enum, in source order. They are global wherever they stand, and leave a [`StmtKind::Empty`] there.
    pub enums: Vec<Enum>,
    /// Every name that a `globalvar` declares. These too leave a [`StmtKind::Empty`].
    pub globalvars: Vec<Name>,
    /// The name of every macro that the unit declares.
    pub macros: Vec<Name>,
    /// Every use of a macro. All that it expands to has the span of that use.
    pub macro_uses: Vec<Name>,
    pub(crate) lists: Lists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    pub symbol: Symbol,
    pub span: Span,
}

impl Name {
    /// The text of a name that the parser has put in the place of a syntax error.
    pub const MISSING: &str = "<error>";
}

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// A number, a `#RRGGBB` colour (already in blue-green-red order) or `_GMLINE_`.
    Real(f64),
    /// A hexadecimal or binary literal from 0x80000000 up, or a whole decimal one that a real cannot hold exactly.
    Int64(i64),
    /// A string with its escapes decoded, `nameof(...)` or `_GMFILE_`.
    String(Symbol),
    /// `$"a{b}c"`: the parts to convert to strings and join. Its text is [`ExprKind::String`] parts, none empty.
    Template(List<ExprId>),
    /// Any name, including `self`, `other`, `global`, `true`, `undefined`, `argument0` and `_GMFUNCTION_`.
    Name(Symbol),
    /// An argument that was left out, as in `f(1, , 3)`. It means `undefined`.
    Skipped,
    Array(List<ExprId>),
    /// `{ a }` arrives as `{ a: a }`.
    Struct(List<Field>),
    Function(FunctionId),
    Member {
        object: ExprId,
        name: Name,
    },
    Index {
        object: ExprId,
        accessor: Accessor,
    },
    Call {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    New {
        callee: ExprId,
        arguments: List<ExprId>,
    },
    Unary {
        op: UnaryOp,
        operand: ExprId,
    },
    /// `++a`, `a--` and so on. The target is a name, a member or an index.
    Update {
        op: UpdateOp,
        fixity: Fixity,
        target: ExprId,
    },
    Binary {
        op: BinaryOp,
        left: ExprId,
        right: ExprId,
    },
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Stands for text that has been reported as an error.
    Error,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: Name,
    pub value: ExprId,
}

/// What stands between the square brackets. `a[i, j]` arrives as `a[i][j]`.
#[derive(Clone, Copy, Debug)]
pub enum Accessor {
    /// `[i]`
    Array(ExprId),
    /// `[@ i]`, which differs only in that it never copies under copy-on-write.
    ArrayInPlace(ExprId),
    /// `[| i]`
    List(ExprId),
    /// `[? key]`
    Map(ExprId),
    /// `[# x, y]`
    Grid(ExprId, ExprId),
    /// `[$ key]`
    Struct(ExprId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    Plus,
    BitNot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateOp {
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Multiply,
    Divide,
    /// `div`
    IntDivide,
    Modulo,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    Xor,
    And,
    Or,
    /// `??`
    Coalesce,
}

#[derive(Clone, Copy, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum StmtKind {
    /// Nothing to run: a lone `;`, an `enum`, a `globalvar`, or text that has been reported as an error.
    Empty,
    Block(List<StmtId>),
    Expr(ExprId),
    /// `a = b`, or with an operator, such as `a += b` or `a ??= b`. The target is a name, a member or an index.
    Assign {
        target: ExprId,
        op: Option<BinaryOp>,
        value: ExprId,
    },
    Var(List<Declarator>),
    Static(List<Declarator>),
    /// `function name() {}`. The function always has a name.
    Function(FunctionId),
    If {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
    While {
        condition: ExprId,
        body: StmtId,
    },
    DoUntil {
        body: StmtId,
        condition: ExprId,
    },
    Repeat {
        count: ExprId,
        body: StmtId,
    },
    For {
        init: Option<StmtId>,
        condition: Option<ExprId>,
        step: Option<StmtId>,
        body: StmtId,
    },
    With {
        target: ExprId,
        body: StmtId,
    },
    Switch {
        subject: ExprId,
        cases: List<Case>,
    },
    Try {
        body: StmtId,
        catch: Option<Catch>,
        finally: Option<StmtId>,
    },
    Throw(ExprId),
    /// The target is a name, a member or an index.
    Delete(ExprId),
    Return(Option<ExprId>),
    Exit,
    Break,
    Continue,
}

/// A variable or a parameter, with its first or default value.
#[derive(Clone, Copy, Debug)]
pub struct Declarator {
    pub name: Name,
    pub value: Option<ExprId>,
}

/// One label of a `switch`, with the statements up to the next label.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Absent for `default`.
    pub value: Option<ExprId>,
    /// The label alone.
    pub span: Span,
    pub body: List<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub name: Option<Name>,
    pub body: StmtId,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    /// A function expression may have a name too: `f = function g() {}`.
    pub name: Option<Name>,
    pub parameters: List<Declarator>,
    pub is_constructor: bool,
    /// Only a constructor has one.
    pub parent: Option<Parent>,
    pub body: List<StmtId>,
    pub span: Span,
}

/// The `: A(x)` of `function B(x) : A(x) constructor`.
#[derive(Clone, Copy, Debug)]
pub struct Parent {
    pub callee: ExprId,
    pub arguments: List<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Enum {
    pub name: Name,
    pub members: List<Declarator>,
}

impl Index<ExprId> for Ast {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id]
    }
}

impl Index<StmtId> for Ast {
    type Output = Stmt;

    fn index(&self, id: StmtId) -> &Stmt {
        &self.stmts[id]
    }
}

impl Index<FunctionId> for Ast {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id]
    }
}

impl<T: Item> Index<List<T>> for Ast {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.lists[list]
    }
}

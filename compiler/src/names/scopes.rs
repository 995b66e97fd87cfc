//! One walk over a unit, which lists its uses of names and binds those that mean a local or a static variable.
//!
//! A scope is a function, or the top level of the unit. Blocks are not scopes, so a `var` covers the lines above it
//! too. A function sees no variable of the code around it.

use gimlet_diagnostics::Span;
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, Accessor, Ast, Declarator, ExprId, ExprKind, StmtId, StmtKind};
use rustc_hash::FxHashMap;

use super::Meaning;
use super::keywords::NUMBERED_ARGUMENTS;
use crate::{STACK_RED_ZONE, STACK_SEGMENT};

/// The names of one unit.
#[derive(Debug, Default)]
pub struct UnitNames {
    /// By expression.
    pub(super) meanings: Vec<Meaning>,
    /// Scope by scope. The use of `b` in `a.b` comes before that of `a`.
    pub(super) uses: Vec<NameUse>,
    pub(super) scopes: Vec<Scope>,
    pub(super) variables: Vec<Variable>,
    /// Parameters and local variables.
    pub(super) locals: FxHashMap<(ScopeId, Symbol), VariableId>,
    pub(super) statics: FxHashMap<(ScopeId, Symbol), VariableId>,
    /// Each declaration of a variable after its first.
    pub(super) redeclarations: Vec<(VariableId, Span)>,
    /// The keys of struct literals and the names of statics.
    pub(super) member_keys: Vec<Symbol>,
    /// A member may get any of these as its name.
    pub(super) strings: Vec<Symbol>,
    /// The functions that a [`Meaning::EventFunction`] may refer to.
    pub(crate) event_functions: Vec<ast::FunctionId>,
    /// Where each local variable is changed by a `++` or `--` inside a larger expression, sorted.
    inner_updates: Vec<(VariableId, u32)>,
}

/// A function, or the top level of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// `None` at the top level, as `parent` is.
    pub(super) function: Option<ast::FunctionId>,
    pub(super) parent: Option<ScopeId>,
    /// How many local variables it has, besides parameters.
    pub(crate) local_count: u32,
    pub(crate) statics: Vec<Declarator>,
    /// The functions that its statements declare by name.
    pub(super) functions: Vec<ast::FunctionId>,
    pub(crate) has_with: bool,
    /// One more than the highest `argumentN`, or `argument[N]` with a small literal index, that it uses.
    pub(crate) numbered_arguments: u16,
    /// Whether it uses `argument` with any other index.
    pub(crate) indexes_arguments: bool,
}

/// A variable among those of one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub(super) u32);

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    /// In its first declaration.
    pub name: ast::Name,
    pub kind: VariableKind,
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// With its position among the parameters.
    Parameter(u32),
    /// Declared by `var` or `catch`, with its position among the scope's other such variables.
    Local(u32),
    Static,
}

/// A bare name in an expression, or a name after a dot.
#[derive(Clone, Copy, Debug)]
pub struct NameUse {
    pub symbol: Symbol,
    /// The name, or the whole of `a.name`.
    pub expression: ExprId,
    pub scope: ScopeId,
    pub access: Access,
    pub is_after_dot: bool,
    /// Whether an array index follows, so that `access` applies to an element.
    pub is_indexed: bool,
    /// That index, if this is a bare name and the index is a small literal.
    pub(super) literal_index: Option<u16>,
    /// Whether it is in the body of a `with` of its scope.
    pub is_in_with: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    /// Read and then written, as by `+=`.
    Change,
    /// Called, by this expression.
    Call(ExprId),
    /// After `new`, or as the parent of a constructor.
    Construct,
}

impl ScopeId {
    pub const TOP_LEVEL: Self = Self(0);

    pub fn of(function: ast::FunctionId) -> Self {
        Self(function.index() as u32 + 1)
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Access {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Change)
    }
}

impl NameUse {
    /// The name alone.
    pub fn span(&self, ast: &Ast) -> Span {
        let expression = &ast[self.expression];
        if let ExprKind::Member { name, .. } = expression.kind { name.span } else { expression.span }
    }

    /// Whether `self` here is certainly the instance that runs the unit.
    pub fn has_units_self(&self) -> bool {
        self.scope == ScopeId::TOP_LEVEL && !self.is_in_with
    }
}

impl UnitNames {
    /// Every name that is not a local or static variable starts as a [`Meaning::Member`].
    pub(crate) fn resolve_locals(ast: &Ast, value: Option<ExprId>) -> Self {
        let expressions = ast.exprs.iter().len();
        let names = Self {
            meanings: vec![Meaning::Member; expressions],
            uses: Vec::with_capacity(expressions / 2),
            scopes: vec![Scope::default(); ast.functions.iter().len() + 1],
            ..Self::default()
        };
        let (pending, updates) = Default::default();
        let mut walker = Walker { ast, names, scope: ScopeId::TOP_LEVEL, is_in_with: false, pending, updates };
        walker.scope(&[], None, &ast[ast.body], value);
        // An enum is global wherever it stands, so its values see no variables.
        ast.enums.iter().for_each(|declared| walker.values_of(&ast[declared.members]));
        while let Some(id) = walker.pending.pop() {
            let function = &ast[id];
            walker.scope = ScopeId::of(id);
            walker.scope(&ast[function.parameters], function.parent, &ast[function.body], None);
        }
        let Walker { mut names, updates, .. } = walker;
        let of_local = |target: ExprId| Some((names.local_at(target)?, ast[target].span.start));
        names.inner_updates = updates.into_iter().filter_map(of_local).collect();
        names.inner_updates.sort_unstable();
        names.uses.shrink_to_fit();
        names.variables.shrink_to_fit();
        names
    }

    /// What a name or an `a.name` means. For any other expression this is [`Meaning::Member`].
    #[inline]
    pub fn meaning(&self, expression: ExprId) -> Meaning {
        self.meanings[expression.index()]
    }

    pub fn uses(&self) -> &[NameUse] {
        &self.uses
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }

    pub(crate) fn scope(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.index()]
    }

    /// The parameter or local variable that a scope declares with this name.
    pub(crate) fn local_named(&self, scope: ScopeId, name: Symbol) -> Option<VariableId> {
        self.locals.get(&(scope, name)).copied()
    }

    /// The parameter or local variable that an expression is.
    pub(crate) fn local_at(&self, expression: ExprId) -> Option<VariableId> {
        if let Meaning::Local(id) = self.meaning(expression) { Some(id) } else { None }
    }

    /// Whether a variable may change while an expression of this statement is being evaluated.
    pub(crate) fn is_updated(&self, variable: VariableId, statement: Span) -> bool {
        let next = self.inner_updates.partition_point(|&update| update < (variable, statement.start));
        self.inner_updates.get(next).is_some_and(|&update| update <= (variable, statement.end))
    }
}

struct Walker<'a> {
    ast: &'a Ast,
    names: UnitNames,
    scope: ScopeId,
    is_in_with: bool,
    /// The functions that have been met but not walked.
    pending: Vec<ast::FunctionId>,
    /// The targets of each `++` or `--` that is not a whole statement.
    updates: Vec<ExprId>,
}

impl Walker<'_> {
    /// Walks a scope, and then binds its uses, since only then are all its variables known.
    fn scope(
        &mut self,
        parameters: &[Declarator],
        parent: Option<ast::Parent>,
        body: &[StmtId],
        value: Option<ExprId>,
    ) {
        let (ast, first_use, first_function) = (self.ast, self.names.uses.len(), self.pending.len());
        for (position, parameter) in (0..).zip(parameters) {
            let id = self.add_variable(parameter.name, VariableKind::Parameter(position));
            self.names.locals.insert((self.scope, parameter.name.symbol), id);
        }
        self.statements(body);
        self.read_all(value.as_slice());

        // Default values, the parent's arguments and statics are evaluated before the body, when no `var` has a value.
        let first_before_body = self.names.uses.len();
        self.values_of(parameters);
        if let Some(parent) = parent {
            self.expression(parent.callee, Access::Construct, false);
            self.read_all(&ast[parent.arguments]);
        }
        let statics = self.current().statics.clone();
        self.values_of(&statics);

        let UnitNames { meanings, uses, variables, locals, statics, .. } = &mut self.names;
        for (index, name) in uses.iter().enumerate().skip(first_use).filter(|(_, name)| !name.is_after_dot) {
            let is_visible = |id: &&VariableId| {
                index < first_before_body || matches!(variables[id.0 as usize].kind, VariableKind::Parameter(_))
            };
            let key = (self.scope, name.symbol);
            if let Some(&id) = locals.get(&key).filter(is_visible) {
                meanings[name.expression.index()] = Meaning::Local(id);
            } else if let Some(&id) = statics.get(&key) {
                meanings[name.expression.index()] = Meaning::Static(id);
            }
        }
        // `pending` is a stack, and functions should be walked in source order.
        self.pending[first_function..].reverse();
    }

    fn current(&mut self) -> &mut Scope {
        &mut self.names.scopes[self.scope.index()]
    }

    fn add_variable(&mut self, name: ast::Name, kind: VariableKind) -> VariableId {
        self.names.variables.push(Variable { name, kind, scope: self.scope });
        VariableId(self.names.variables.len() as u32 - 1)
    }

    fn declare_local(&mut self, name: ast::Name) {
        if let Some(id) = self.names.local_named(self.scope, name.symbol) {
            return self.names.redeclarations.push((id, name.span));
        }
        let position = self.current().local_count;
        self.current().local_count += 1;
        let id = self.add_variable(name, VariableKind::Local(position));
        self.names.locals.insert((self.scope, name.symbol), id);
    }

    fn declare_static(&mut self, variable: Declarator) {
        let name = variable.name;
        self.current().statics.push(variable);
        if let Some(&id) = self.names.statics.get(&(self.scope, name.symbol)) {
            return self.names.redeclarations.push((id, name.span));
        }
        let id = self.add_variable(name, VariableKind::Static);
        self.names.statics.insert((self.scope, name.symbol), id);
        self.names.member_keys.push(name.symbol);
    }

    fn meet_function(&mut self, function: ast::FunctionId) {
        let scope = &mut self.names.scopes[ScopeId::of(function).index()];
        (scope.function, scope.parent) = (Some(function), Some(self.scope));
        self.pending.push(function);
    }

    fn statements(&mut self, body: &[StmtId]) {
        for &statement in body {
            stacker::maybe_grow(STACK_RED_ZONE, STACK_SEGMENT, || self.statement(statement));
        }
    }

    fn statement(&mut self, statement: StmtId) {
        let ast = self.ast;
        match ast[statement].kind {
            StmtKind::Empty | StmtKind::Exit | StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => {}
            StmtKind::Block(body) => self.statements(&ast[body]),
            StmtKind::Expr(value) => match ast[value].kind {
                ExprKind::Update { target, .. } => self.expression(target, Access::Change, false),
                _ => self.read(value),
            },
            StmtKind::Assign { target, op, value } => {
                self.expression(target, if op.is_some() { Access::Change } else { Access::Write }, false);
                self.read(value);
            }
            StmtKind::Var(variables) => {
                ast[variables].iter().for_each(|variable| self.declare_local(variable.name));
                self.values_of(&ast[variables]);
            }
            StmtKind::Static(variables) => ast[variables].iter().for_each(|&variable| self.declare_static(variable)),
            StmtKind::Function(function) => {
                self.current().functions.push(function);
                self.meet_function(function);
            }
            StmtKind::If { condition, then, otherwise } => {
                self.read(condition);
                self.statements(&[then]);
                self.statements(otherwise.as_slice());
            }
            StmtKind::While { condition: value, body } | StmtKind::Repeat { count: value, body } => {
                self.read(value);
                self.statements(&[body]);
            }
            StmtKind::DoUntil { body, condition } => {
                self.statements(&[body]);
                self.read(condition);
            }
            StmtKind::For { init, condition, step, body } => {
                self.statements(init.as_slice());
                self.read_all(condition.as_slice());
                self.statements(step.as_slice());
                self.statements(&[body]);
            }
            StmtKind::With { target, body } => {
                self.current().has_with = true;
                self.read(target);
                let was_in_with = std::mem::replace(&mut self.is_in_with, true);
                self.statements(&[body]);
                self.is_in_with = was_in_with;
            }
            StmtKind::Switch { subject, cases } => {
                self.read(subject);
                for case in &ast[cases] {
                    self.read_all(case.value.as_slice());
                    self.statements(&ast[case.body]);
                }
            }
            StmtKind::Try { body, catch, finally } => {
                self.statements(&[body]);
                if let Some(catch) = catch {
                    catch.name.into_iter().for_each(|name| self.declare_local(name));
                    self.statements(&[catch.body]);
                }
                self.statements(finally.as_slice());
            }
            StmtKind::Throw(value) | StmtKind::Return(Some(value)) => self.read(value),
            StmtKind::Delete(target) => self.expression(target, Access::Write, false),
        }
    }

    fn values_of(&mut self, variables: &[Declarator]) {
        variables.iter().filter_map(|variable| variable.value).for_each(|value| self.read(value));
    }

    fn read_all(&mut self, values: &[ExprId]) {
        values.iter().for_each(|&value| self.read(value));
    }

    fn read(&mut self, value: ExprId) {
        self.expression(value, Access::Read, false);
    }

    fn expression(&mut self, expression: ExprId, access: Access, is_indexed: bool) {
        let (scope, is_in_with) = (self.scope, self.is_in_with);
        let name_use = |symbol, is_after_dot| NameUse {
            symbol,
            expression,
            scope,
            access,
            is_after_dot,
            is_indexed,
            literal_index: None,
            is_in_with,
        };
        match self.ast[expression].kind {
            ExprKind::Real(_) | ExprKind::Int64(_) => return,
            ExprKind::String(text) => return self.names.strings.push(text),
            ExprKind::Name(symbol) => return self.names.uses.push(name_use(symbol, false)),
            ExprKind::Member { name, .. } => self.names.uses.push(name_use(name.symbol, true)),
            _ => {}
        }
        stacker::maybe_grow(STACK_RED_ZONE, STACK_SEGMENT, || self.operands(expression, access));
    }

    fn operands(&mut self, expression: ExprId, access: Access) {
        let ast = self.ast;
        match ast[expression].kind {
            ExprKind::Real(_) | ExprKind::Int64(_) | ExprKind::String(_) | ExprKind::Name(_) => {}
            ExprKind::Skipped | ExprKind::Error => {}
            ExprKind::Template(parts) | ExprKind::Array(parts) => self.read_all(&ast[parts]),
            ExprKind::Struct(fields) => {
                for field in &ast[fields] {
                    self.names.member_keys.push(field.name.symbol);
                    self.read(field.value);
                }
            }
            ExprKind::Function(function) => self.meet_function(function),
            ExprKind::Member { object: operand, .. } | ExprKind::Unary { operand, .. } => self.read(operand),
            ExprKind::Index { object, accessor } => match accessor {
                // Writing to an element makes the array if there is none, so it writes to the variable too.
                Accessor::Array(index) | Accessor::ArrayInPlace(index) => {
                    self.expression(object, if access.writes() { access } else { Access::Read }, true);
                    if let (ExprKind::Name(_), ExprKind::Real(number)) = (ast[object].kind, ast[index].kind)
                        && let Some(name) = self.names.uses.last_mut()
                    {
                        name.literal_index = (0..NUMBERED_ARGUMENTS).find(|&small| f64::from(small) == number);
                    }
                    self.read(index);
                }
                Accessor::List(key) | Accessor::Map(key) | Accessor::Struct(key) => self.read_all(&[object, key]),
                Accessor::Grid(column, row) => self.read_all(&[object, column, row]),
            },
            ExprKind::Call { callee, arguments } => {
                self.expression(callee, Access::Call(expression), false);
                self.read_all(&ast[arguments]);
            }
            ExprKind::New { callee, arguments } => {
                self.expression(callee, Access::Construct, false);
                self.read_all(&ast[arguments]);
            }
            ExprKind::Update { target, .. } => {
                self.updates.push(target);
                self.expression(target, Access::Change, false);
            }
            ExprKind::Binary { left, right, .. } => self.read_all(&[left, right]),
            ExprKind::Conditional { condition, then, otherwise } => self.read_all(&[condition, then, otherwise]),
        }
    }
}

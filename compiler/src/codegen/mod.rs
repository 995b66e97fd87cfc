//! Generating bytecode, one function at a time.
//!
//! Names have been resolved and checked already. Where one is used wrongly the error has been reported and the code will
//! be thrown away, so the generator just carries on.

mod access;
mod array_write;
mod assembler;
mod call;
mod callbacks;
mod condition;
mod containers;
mod context;
mod debug;
mod exits;
mod expression;
mod literal;
mod loops;
mod lvalue;
mod reload;
mod statement;
mod switch;
mod tables;

use gimlet_bytecode::{Constant, Environment, Function, FunctionId, FunctionKind, Instruction, Program, Register};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, Ast, Declarator, ExprId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fold::ConstantFolder;
use crate::names::{AnalysedUnit, Analysis, Meaning, Scope, ScopeId, VariableId, VariableKind};
use crate::reload::{Container, ReloadInitialiser, ReloadState};
use crate::{Options, STACK_RED_ZONE, STACK_SEGMENT, Unit, UnitKind};
use assembler::Assembler;
use context::Context;
use exits::{Enclosing, Exit};

/// The ids of functions in a tree.
type FunctionIds = FxHashMap<ast::FunctionId, FunctionId>;

/// Generates one function, or the top level of a unit.
struct Generator<'a, 'c> {
    context: &'a mut Context<'c>,
    unit: &'c AnalysedUnit,
    ast: &'c Ast,
    /// These have their ids from the start, because code may refer to one before it is generated.
    event_functions: &'a FunctionIds,
    scope_id: ScopeId,
    asm: Assembler,
    id: FunctionId,
    name: String,
    is_constructor: bool,
    parent: Option<Symbol>,
    parameters: u16,
    /// The register that holds the arguments beyond the parameters, if `argument[i]` is used.
    extras: Option<Register>,
    first_local: Register,
    first_temporary: Register,
    /// The local variables that the prologue marks as unset, because something may read them too early.
    cleared: FxHashSet<Register>,
    locals: Vec<gimlet_bytecode::Local>,
    /// The functions directly inside this one that have been generated.
    methods: FunctionIds,
    /// The names that have been called on `self` so far.
    called: FxHashSet<Symbol>,
    enclosing: Vec<Enclosing>,
    /// The innermost statement being generated.
    statement: Span,
    /// Function expressions in a static's value are not bound to `self`.
    is_in_static: bool,
    depth: u32,
}

/// Generates every unit that has no syntax error. `unit_ids` has the function of each unit.
pub(crate) fn generate(
    analysis: &Analysis,
    unit_ids: &[FunctionId],
    environment: &dyn Environment,
    options: &Options,
    reload_state: &mut ReloadState,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Program, Vec<ReloadInitialiser>) {
    let (tables, functions, initialisers) = Default::default();
    let mut context =
        Context { analysis, environment, options, reload_state, diagnostics, tables, functions, initialisers };
    // A repaired tree may have lost the loop around a `break`, for example, so generating it would give false errors.
    for (unit, &id) in analysis.units.iter().zip(unit_ids).filter(|(unit, _)| !unit.has_syntax_errors()) {
        generate_unit(&mut context, unit, id);
    }
    let (names, constants) = context.tables.finish(&analysis.interner);
    (Program { functions: context.functions, names, constants }, context.initialisers)
}

/// The problems that only generating a unit finds. Its code is thrown away.
pub(crate) fn problems_in(
    analysis: &Analysis,
    (unit, id): (&AnalysedUnit, FunctionId),
    environment: &dyn Environment,
    options: &Options,
    reload_state: &mut ReloadState,
) -> Vec<Diagnostic> {
    let (mut problems, (tables, functions, initialisers)) = (Vec::new(), Default::default());
    if !unit.has_syntax_errors() {
        let diagnostics = &mut problems;
        let mut context =
            Context { analysis, environment, options, reload_state, diagnostics, tables, functions, initialisers };
        generate_unit(&mut context, unit, id);
    }
    problems
}

fn generate_unit<'c>(context: &mut Context<'c>, unit: &'c AnalysedUnit, id: FunctionId) {
    let AnalysedUnit { unit: Unit { ref name, kind, span }, ref ast, value, .. } = *unit;
    let mut event_functions = FunctionIds::default();
    for &function in &unit.names.event_functions {
        let name = ast[function].name.map_or("", |name| context.analysis.interner.text(name.symbol));
        event_functions.insert(function, context.reload_state.function(Container::Function(id), name));
    }
    let body = &ast[ast.body];
    let mut generator = Generator::new(context, unit, &event_functions, ScopeId::TOP_LEVEL, id, name.clone(), span);
    generator.reserve_variables(0, span);
    generator.initialise_statics(false, span);
    match value {
        Some(value) => generator.return_value(value),
        None if kind == UnitKind::Snippet => generator.statements_with_value(body),
        None => generator.statements(body),
    }
    // A host may compile any number of snippets, and never reloads one.
    if kind != UnitKind::Snippet {
        generator.initialise_new_variables(body);
    }
    generator.finish(FunctionKind::Unit, span);
}

impl<'a, 'c> Generator<'a, 'c> {
    fn new(
        context: &'a mut Context<'c>,
        unit: &'c AnalysedUnit,
        event_functions: &'a FunctionIds,
        scope_id: ScopeId,
        id: FunctionId,
        name: String,
        span: Span,
    ) -> Self {
        Self {
            context,
            unit,
            ast: &unit.ast,
            event_functions,
            scope_id,
            asm: Assembler::new(),
            id,
            name,
            is_constructor: false,
            parent: None,
            parameters: 0,
            extras: None,
            first_local: Register::FIRST_PARAMETER,
            first_temporary: Register::FIRST_PARAMETER,
            cleared: FxHashSet::default(),
            locals: Vec::new(),
            methods: FunctionIds::default(),
            called: FxHashSet::default(),
            enclosing: Vec::new(),
            statement: span,
            is_in_static: false,
            depth: 0,
        }
    }

    /// Generates a nested function that is not global. `hint` is the variable that it is being stored in.
    fn method(&mut self, function: ast::FunctionId, hint: Option<Symbol>) -> FunctionId {
        if let Some(&id) = self.methods.get(&function) {
            return id;
        }
        let name = self.ast[function].name.map(|name| name.symbol).or(hint).map_or("", |name| self.text(name));
        let known = self.event_functions.get(&function).copied();
        let id = known.unwrap_or_else(|| self.context.reload_state.function(Container::Function(self.id), name));
        self.methods.insert(function, id);
        self.nested(function, id, FunctionKind::Method, hint);
        id
    }

    fn nested(&mut self, function: ast::FunctionId, id: FunctionId, kind: FunctionKind, hint: Option<Symbol>) {
        let ast::Function { name, parameters, is_constructor, ref parent, body, span } = self.ast[function];
        let (parameters, body, scope) = (&self.ast[parameters], &self.ast[body], ScopeId::of(function));
        let name = name.map(|name| name.symbol).or(hint).map_or("an anonymous function", |name| self.text(name));
        let mut generator =
            Generator::new(self.context, self.unit, self.event_functions, scope, id, name.to_owned(), span);
        (generator.is_constructor, generator.depth) = (is_constructor, self.depth);
        generator.reserve_variables(parameters.len(), span);
        for (index, parameter) in (0..generator.parameters).zip(parameters) {
            generator.name_register(parameter.name, Register::FIRST_PARAMETER.plus(index));
        }
        generator.fill_defaults(parameters);
        if let Some(parent) = parent {
            generator.call_parent(parent);
        }
        generator.initialise_statics(parent.is_some(), span);
        generator.statements(body);
        generator.initialise_new_statics();
        generator.finish(kind, span);
    }

    /// Reserves the registers of the parameters and the local variables.
    fn reserve_variables(&mut self, named_parameters: usize, span: Span) {
        let scope = self.scope();
        let first = self.asm.reserve(named_parameters.max(scope.numbered_arguments.into()));
        self.parameters = self.asm.next_free().0 - first.0;
        (0..self.parameters).for_each(|index| self.asm.note_assigned(first.plus(index)));
        if scope.indexes_arguments {
            let dst = *self.extras.insert(self.asm.temporary());
            self.asm.emit_first(Instruction::CollectExtras { dst, parameters: self.parameters }, span);
        }
        self.first_local = self.asm.reserve(scope.local_count as usize);
        self.first_temporary = self.asm.next_free();
    }

    fn fill_defaults(&mut self, parameters: &[Declarator]) {
        for (index, parameter) in (0..self.parameters).zip(parameters) {
            let Some(default) = parameter.value else { continue };
            let (left, given) = (Register::FIRST_PARAMETER.plus(index), self.asm.label());
            let value = self.context.tables.constant(Constant::Undefined);
            self.asm.jump(given, parameter.name.span, |offset| Instruction::JumpIfEqualConstant {
                when: false,
                left,
                offset,
                value,
            });
            self.evaluate_into(default, left);
            self.asm.define_label(given);
        }
    }

    /// Statics are all set at the top of the first call. A constructor with a parent must record that call even if it
    /// has no statics.
    fn initialise_statics(&mut self, has_parent: bool, span: Span) {
        let statics = &self.scope().statics;
        if statics.is_empty() && !has_parent {
            return;
        }
        let (done, function) = (self.asm.label(), self.id);
        let is_reentrant = self.context.options.reentrant_statics;
        self.asm.jump(done, span, |offset| Instruction::SkipStatics { mark: !is_reentrant, offset, function });
        self.is_in_static = true;
        statics.iter().for_each(|variable| self.initialise_static(variable));
        self.is_in_static = false;
        if is_reentrant {
            self.asm.jump(done, span, |offset| Instruction::SkipStatics { mark: true, offset, function });
        }
        self.asm.define_label(done);
    }

    fn finish(mut self, kind: FunctionKind, span: Span) {
        let parent = self.parent.map(|name| self.text(name).to_owned());
        self.leave(Exit::Return(None), Span { start: span.end.saturating_sub(1).max(span.start), ..span });
        let locals = self.take_locals();
        let assembled = self.asm.finish();
        if assembled.registers.is_none() {
            let error = Diagnostic::error("this code needs too many variables and values at once").at(span);
            self.context.diagnostics.push(error.help("split it into smaller functions"));
        }
        self.context.functions.push(Function {
            id: self.id,
            name: self.name,
            kind,
            is_constructor: self.is_constructor,
            parent,
            parameters: self.parameters,
            registers: assembled.registers.unwrap_or_default(),
            code: assembled.code,
            spans: assembled.spans,
            handlers: assembled.handlers,
            locals,
        });
    }

    /// Runs one level of the recursion over the tree, and frees the temporaries that it took.
    fn descend<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let first = self.asm.next_free();
        let result = self.descend_keeping(work);
        self.asm.release(first);
        result
    }

    fn descend_keeping<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.depth += 1;
        let result = if self.depth.is_multiple_of(8) {
            stacker::maybe_grow(STACK_RED_ZONE, STACK_SEGMENT, || work(self))
        } else {
            work(self)
        };
        self.depth -= 1;
        result
    }

    fn scope(&self) -> &'c Scope {
        self.unit.names.scope(self.scope_id)
    }

    /// Whether this is a script's top level, whose named functions are global.
    fn declares_global_functions(&self) -> bool {
        self.scope_id == ScopeId::TOP_LEVEL && self.unit.unit.kind.has_global_functions()
    }

    fn meaning(&self, expression: ExprId) -> Meaning {
        self.unit.names.meaning(expression)
    }

    fn register_of(&self, variable: VariableId) -> Register {
        let (first, position) = match self.unit.names.variable(variable).kind {
            VariableKind::Parameter(position) => (Register::FIRST_PARAMETER, position),
            VariableKind::Local(position) => (self.first_local, position),
            VariableKind::Static => unreachable!("a static is a member of its function's struct"),
        };
        first.plus(position.try_into().unwrap_or(u16::MAX))
    }

    /// The register of an expression that is a parameter or a local variable.
    fn local(&self, expression: ExprId) -> Option<Register> {
        self.unit.names.local_at(expression).map(|variable| self.register_of(variable))
    }

    /// The register of the variable that a `var` or a `catch` declares.
    fn declared_local(&mut self, name: ast::Name) -> Register {
        let variable = self.unit.names.local_named(self.scope_id, name.symbol);
        let register = self.register_of(variable.expect("name resolution has declared every local variable"));
        self.name_register(name, register);
        register
    }

    fn fold(&self, expression: ExprId) -> Option<Constant> {
        self.folder().fold(expression)
    }

    fn folder(&self) -> ConstantFolder<'c> {
        let Analysis { globals, interner, .. } = self.context.analysis;
        ConstantFolder { unit: self.unit, globals, interner }
    }

    fn text(&self, symbol: Symbol) -> &'c str {
        self.context.analysis.interner.text(symbol)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.context.diagnostics.push(diagnostic);
    }
}

//! Generating the bytecode of one function or unit.

mod access;
mod addition;
mod array_write;
mod assembler;
mod call;
mod condition;
mod context;
mod exits;
mod expression;
mod literal;
mod loops;
mod place;
mod statement;
mod switch;

use gimlet_bytecode::{Constant, Function, FunctionId, FunctionKind, Instruction, Register};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, Ast, Declarator, ExprId, StmtId, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use context::Context;

use crate::edition::Home;
use crate::fold::Folder;
use crate::survey::Survey;
use crate::{Parsed, Unit, UnitKind, walk};
use assembler::Assembler;
use exits::{Enclosing, Exit};

/// The generator recurses over chains of any length, so it moves to a new stack when this little is left.
const STACK_RED_ZONE: usize = 128 << 10;
const STACK_SEGMENT: usize = 4 << 20;

/// A syntax tree, and what is known about it.
#[derive(Clone, Copy)]
struct Tree<'a> {
    ast: &'a Ast,
    survey: &'a Survey,
    /// The ids of the constructors in `survey`, which their own methods may name.
    constructors: &'a FxHashMap<ast::FunctionId, FunctionId>,
}

struct Generator<'a, 'c> {
    context: &'a mut Context<'c>,
    tree: Tree<'a>,
    ast: &'a Ast,
    asm: Assembler,
    id: FunctionId,
    name: String,
    /// Whether this is a script's top level, whose named functions are global.
    is_script: bool,
    is_constructor: bool,
    has_with: bool,
    parameters: u16,
    /// The register that holds the arguments beyond the parameters, if `argument[i]` is used.
    extras: Option<Register>,
    locals: FxHashMap<Symbol, Local>,
    statics: FxHashSet<Symbol>,
    /// The functions directly inside this one that have been generated.
    methods: FxHashMap<ast::FunctionId, FunctionId>,
    first_temporary: Register,
    /// The names that have been called on `self` so far.
    called: FxHashSet<Symbol>,
    enclosing: Vec<Enclosing>,
    /// The innermost statement being generated.
    statement: Span,
    /// Function expressions in a static's value are not bound to `self`.
    is_in_static: bool,
    depth: u32,
}

#[derive(Clone, Copy)]
struct Local {
    register: Register,
    /// Above its first `var`, a name still means what it would without one.
    is_declared: bool,
    /// Whether the prologue marks it as unset, because something may read it too early.
    is_cleared: bool,
}

pub(crate) fn compile_unit(context: &mut Context<'_>, parsed: &Parsed<'_>, id: FunctionId) {
    let Parsed { unit: &Unit { ref name, kind, span }, ref ast, value } = *parsed;
    let (body, survey) = (&ast[ast.body], Survey::of(ast, &context.globals));
    let mut constructors = FxHashMap::default();
    if kind == UnitKind::Event {
        for (&name, &function) in &survey.constructors {
            let name = context.interner.text(name);
            constructors.insert(function, context.globals.declared.edition.function(Home::Within(id), name));
        }
    }
    let tree = Tree { ast, survey: &survey, constructors: &constructors };
    let mut generator = Generator::new(context, tree, id, name.clone(), span);
    generator.is_script = kind.has_global_functions();
    generator.declare_variables(&[], body, span);
    generator.initialise_statics(body, false, span);
    match value {
        Some(value) => generator.return_value(value),
        None if kind == UnitKind::Snippet => generator.statements_with_value(body),
        None => generator.statements(body),
    }
    // A host may compile any number of snippets, and never reloads one.
    if kind != UnitKind::Snippet {
        generator.add_new_variables(body);
    }
    generator.finish(FunctionKind::Unit, span);
}

impl<'a, 'c> Generator<'a, 'c> {
    fn new(context: &'a mut Context<'c>, tree: Tree<'a>, id: FunctionId, name: String, span: Span) -> Self {
        Self {
            context,
            tree,
            ast: tree.ast,
            asm: Assembler::new(),
            id,
            name,
            is_script: false,
            is_constructor: false,
            has_with: false,
            parameters: 0,
            extras: None,
            locals: FxHashMap::default(),
            statics: FxHashSet::default(),
            methods: FxHashMap::default(),
            first_temporary: Register::FIRST_PARAMETER,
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
        let known = self.tree.constructors.get(&function).copied();
        let id = known.unwrap_or_else(|| self.context.globals.declared.edition.function(Home::Within(self.id), name));
        self.methods.insert(function, id);
        self.nested(function, id, FunctionKind::Method, hint);
        id
    }

    fn nested(&mut self, function: ast::FunctionId, id: FunctionId, kind: FunctionKind, hint: Option<Symbol>) {
        let ast::Function { name, parameters, is_constructor, ref parent, body, span } = self.ast[function];
        let (parameters, body) = (&self.ast[parameters], &self.ast[body]);
        let name = name.map(|name| name.symbol).or(hint).map_or("an anonymous function", |name| self.text(name));
        self.context.outer_locals.push(std::mem::take(&mut self.locals));
        let mut generator = Generator::new(self.context, self.tree, id, name.to_owned(), span);
        (generator.is_constructor, generator.depth) = (is_constructor, self.depth);
        generator.declare_variables(parameters, body, span);
        generator.fill_defaults(parameters);
        if let Some(parent) = parent {
            generator.call_parent(parent);
        }
        generator.initialise_statics(body, parent.is_some(), span);
        generator.statements(body);
        generator.add_new_statics(body);
        generator.finish(kind, span);
        self.locals = self.context.outer_locals.pop().unwrap_or_default();
    }

    /// Gives every parameter and local variable its register.
    fn declare_variables(&mut self, parameters: &[Declarator], body: &[StmtId], span: Span) {
        let arguments = self.tree.survey.argument_use(span);
        let count = parameters.len().max(arguments.numbered.into());
        let first = self.asm.reserve(count);
        self.parameters = self.asm.next_free().0 - first.0;
        (0..self.parameters).for_each(|index| self.asm.note_assigned(first.plus(index)));
        for (index, parameter) in (0..self.parameters).zip(parameters) {
            self.locals.insert(
                parameter.name.symbol,
                Local { register: first.plus(index), is_declared: true, is_cleared: true },
            );
        }
        if arguments.is_indexed {
            let dst = *self.extras.insert(self.asm.temporary());
            self.asm.emit_first(Instruction::CollectExtras { dst, parameters: self.parameters }, span);
        }
        for statement in walk::statements(self.ast, body) {
            match statement.kind {
                StmtKind::Var(variables) => {
                    self.ast[variables].iter().for_each(|variable| _ = self.reserve_local(variable.name))
                }
                StmtKind::Try { catch: Some(ast::Catch { name: Some(name), .. }), .. } => _ = self.reserve_local(name),
                StmtKind::Static(variables) => {
                    self.statics.extend(self.ast[variables].iter().map(|variable| variable.name.symbol))
                }
                StmtKind::With { .. } => self.has_with = true,
                _ => {}
            }
        }
        self.first_temporary = self.asm.next_free();
    }

    fn reserve_local(&mut self, name: ast::Name) -> &mut Local {
        let fresh = || Local { register: self.asm.temporary(), is_declared: false, is_cleared: false };
        self.locals.entry(name.symbol).or_insert_with(fresh)
    }

    /// Brings a local variable into scope.
    fn declare_local(&mut self, name: ast::Name) -> Register {
        let local = self.reserve_local(name);
        local.is_declared = true;
        local.register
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
            self.asm.place(given);
        }
    }

    /// Statics are all set at the top of the first call. A constructor with a parent needs that noted even with none.
    fn initialise_statics(&mut self, body: &[StmtId], has_parent: bool, span: Span) {
        if self.statics.is_empty() && !has_parent {
            return;
        }
        let (done, function) = (self.asm.label(), self.id);
        self.asm.jump(done, span, |offset| Instruction::SkipStatics { offset, function });
        self.is_in_static = true;
        for statement in walk::statements(self.ast, body) {
            if let StmtKind::Static(variables) = statement.kind {
                self.ast[variables].iter().for_each(|variable| self.initialise_static(variable));
            }
        }
        self.is_in_static = false;
        self.asm.place(done);
    }

    fn finish(mut self, kind: FunctionKind, span: Span) {
        self.leave(Exit::Return(None), Span { start: span.end.saturating_sub(1).max(span.start), ..span });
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
            parameters: self.parameters,
            registers: assembled.registers.unwrap_or_default(),
            code: assembled.code,
            spans: assembled.spans,
            handlers: assembled.handlers,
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

    fn local(&self, name: Symbol) -> Option<Register> {
        self.locals.get(&name).filter(|local| local.is_declared).map(|local| local.register)
    }

    fn is_hidden(&self, name: Symbol) -> bool {
        self.local(name).is_some() || self.statics.contains(&name)
    }

    fn fold(&self, expression: ExprId) -> Option<Constant> {
        self.folding(|folder| folder.fold(expression))
    }

    fn argument_of(&self, builtin: &str, expression: ExprId) -> Option<ExprId> {
        self.folding(|folder| folder.argument_of(builtin, expression))
    }

    fn folding<R>(&self, work: impl FnOnce(Folder<'_>) -> R) -> R {
        let is_hidden = &|name| self.is_hidden(name);
        work(Folder { ast: self.ast, globals: &self.context.globals, interner: self.context.interner, is_hidden })
    }

    fn text(&self, symbol: Symbol) -> &'c str {
        self.context.interner.text(symbol)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.context.diagnostics.push(diagnostic);
    }
}

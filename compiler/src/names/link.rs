//! Binding the uses of names that depend on other units: every rule that chooses among meanings is here.

use gimlet_bytecode::{VariableInfo, VariableScope};
use gimlet_syntax::ast::{self, Ast, ExprId, ExprKind, StmtKind};
use gimlet_syntax::{Interner, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Access, AnalysedUnit, Globals, Keyword, Meaning, NameUse, ScopeId, UnitNames, VariableKind};
use crate::fold::ConstantFolder;
use crate::{UnitKind, walk};

pub(super) fn bind_global_names(unit: &mut AnalysedUnit, globals: &Globals) {
    let AnalysedUnit { unit, ast, names, .. } = unit;
    let mut linker =
        Linker { ast, globals, event_functions: FxHashMap::default(), inner_functions: FxHashMap::default() };
    names.event_functions.clear();
    if unit.kind == UnitKind::Event {
        names.event_functions = event_functions(ast, names);
        let named = |&function: &ast::FunctionId| Some((ast[function].name?.symbol, function));
        linker.event_functions = names.event_functions.iter().filter_map(named).collect();
    }
    let mut listed: FxHashSet<_> = names.event_functions.iter().copied().collect();
    for (scope, functions) in names.scopes.iter().filter_map(|scope| Some((scope.function?, &scope.functions))) {
        let plain = functions.iter().filter(|&&function| !ast[function].is_constructor);
        let named = |&function: &ast::FunctionId| Some(((ScopeId::of(scope), ast[function].name?.symbol), function));
        linker.inner_functions.extend(plain.filter_map(named));
    }
    for index in 0..names.uses.len() {
        let name = names.uses[index];
        let meaning = match ast[name.expression].kind {
            ExprKind::Member { object, .. } => {
                let meaning = linker.meaning_after_dot(&name, object, names);
                if meaning == Meaning::EnumMember {
                    names.meanings[object.index()] = Meaning::Enum;
                }
                meaning
            }
            _ => linker.meaning_of_bare_name(&name, names),
        };
        names.meanings[name.expression.index()] = meaning;
        if let Meaning::EventFunction(function) = meaning
            && name.is_in_with
            && listed.insert(function)
        {
            names.event_functions.push(function);
        }
        let scope = &mut names.scopes[name.scope.index()];
        match (meaning, name.literal_index) {
            (Meaning::Keyword(Keyword::Arguments), None) => scope.indexes_arguments = true,
            (Meaning::Keyword(Keyword::Arguments), Some(number)) | (Meaning::Keyword(Keyword::Argument(number)), _) => {
                scope.numbered_arguments = scope.numbered_arguments.max(number + 1);
            }
            _ => {}
        }
    }
}

/// The functions that an event declares at its top level, and its constructors at any depth.
fn event_functions(ast: &Ast, names: &UnitNames) -> Vec<ast::FunctionId> {
    let nested = names.scopes[1..].iter().flat_map(|scope| &scope.functions);
    let constructors = nested.filter(|&&function| ast[function].is_constructor);
    constructors.chain(&names.scope(ScopeId::TOP_LEVEL).functions).copied().collect()
}

struct Linker<'a> {
    ast: &'a Ast,
    globals: &'a Globals,
    event_functions: FxHashMap<Symbol, ast::FunctionId>,
    /// The functions that each function declares by name.
    inner_functions: FxHashMap<(ScopeId, Symbol), ast::FunctionId>,
}

impl Linker<'_> {
    fn meaning_of_bare_name(&self, name: &NameUse, names: &UnitNames) -> Meaning {
        let (bound, global) = (names.meaning(name.expression), self.globals.meaning(name.symbol));
        if bound != Meaning::Member {
            return if self.calls_function_above_var(name, global, names) { global } else { bound };
        }
        let is_member = || self.globals.declared.members.contains(&name.symbol);
        match (global, name.access) {
            (_, Access::Construct) if let Some(function) = self.event_function(name, true) => {
                Meaning::EventFunction(function)
            }
            (Meaning::Member, Access::Call(_))
                if let Some(function) = self.event_function(name, false)
                    && self.skips_member_lookup(name) =>
            {
                Meaning::EventFunction(function)
            }
            // Inside `with`, a function may call one that it declares, unless the new `self` may have its own.
            (Meaning::Member, Access::Call(_))
                if name.is_in_with
                    && !self.globals.replaceable_methods.contains(&name.symbol)
                    && let Some(&function) = self.inner_functions.get(&(name.scope, name.symbol)) =>
            {
                Meaning::EventFunction(function)
            }
            // A game's variable may share a function's name. The way that the name is used tells them apart.
            (Meaning::Function(_), access) if access.writes() && !name.is_indexed => Meaning::Member,
            // An event that declares a function with a built-in's name is older than that built-in.
            (Meaning::BuiltinFunction { .. }, Access::Call(_))
                if let Some(function) = self.event_function(name, false) =>
            {
                Meaning::EventFunction(function)
            }
            (Meaning::BuiltinFunction { .. }, Access::Call(call)) => {
                let is_variable =
                    is_member() && self.globals.violated_arity(name.symbol, argument_count(self.ast, call)).is_some();
                if is_variable { Meaning::Member } else { global }
            }
            (Meaning::BuiltinFunction { .. }, access) if access.writes() || is_member() => Meaning::Member,
            _ => global,
        }
    }

    /// Above a `var` the variable has no value to call, so a function of that name is what the code means.
    fn calls_function_above_var(&self, name: &NameUse, global: Meaning, names: &UnitNames) -> bool {
        matches!((name.access, global), (Access::Call(_), Meaning::Function(_) | Meaning::BuiltinFunction { .. }))
            && names.local_at(name.expression).is_some_and(|id| name.span(self.ast) < names.variable(id).name.span)
    }

    fn event_function(&self, name: &NameUse, is_constructor: bool) -> Option<ast::FunctionId> {
        self.event_functions.get(&name.symbol).copied().filter(|&it| self.ast[it].is_constructor == is_constructor)
    }

    /// An event's function is a member of its instance, but the event may call it where `self` is something else.
    /// Inside another function it stays a member if other code sets that member too, so that a child can override it.
    fn skips_member_lookup(&self, name: &NameUse) -> bool {
        name.is_in_with || name.scope != ScopeId::TOP_LEVEL && !self.globals.replaceable_methods.contains(&name.symbol)
    }

    fn meaning_after_dot(&self, name: &NameUse, object: ExprId, names: &UnitNames) -> Meaning {
        if let ExprKind::Name(outer) = self.ast[object].kind {
            let global = (names.meaning(object) == Meaning::Member).then(|| self.globals.meaning(outer));
            if global == Some(Meaning::Keyword(Keyword::Global)) {
                return Meaning::GlobalVariable;
            }
            let declared = &self.globals.declared;
            let is_enum_member = declared.enums.get(&outer).is_some_and(|members| {
                if members.contains_key(&name.symbol) {
                    global.is_some() || !name.access.writes()
                } else {
                    // With no variable of the enum's name, this is a misspelt member, which `check` reports.
                    global == Some(Meaning::Member) && !declared.possible_members.contains(&outer)
                }
            });
            if is_enum_member {
                return Meaning::EnumMember;
            }
        }
        let Globals { declared, dots_reach_globals, .. } = self.globals;
        if let ExprKind::Member { name: outer, .. } = self.ast[object].kind
            && *dots_reach_globals
            && declared.enums.get(&outer.symbol).is_some_and(|members| members.contains_key(&name.symbol))
            && !declared.may_be_member(outer.symbol)
        {
            return Meaning::EnumMember;
        }
        match self.globals.meaning(name.symbol) {
            builtin @ Meaning::BuiltinVariable(VariableInfo { scope: VariableScope::Instance, .. }) => builtin,
            builtin @ Meaning::BuiltinVariable(VariableInfo { is_array, .. })
                if *dots_reach_globals && (is_array || !declared.may_be_member(name.symbol)) =>
            {
                builtin
            }
            _ => Meaning::Member,
        }
    }
}

pub(super) fn argument_count(ast: &Ast, call: ExprId) -> usize {
    if let ExprKind::Call { arguments, .. } = ast[call].kind { ast[arguments].len() } else { 0 }
}

/// A `var` hides a static of the same name, unless a constant condition rules out every such `var`, as in
/// `if (SHARED) static a = []; else var a = [];`. Conditions may use enums, so this runs after they are evaluated.
pub(super) fn choose_between_static_and_var(unit: &mut AnalysedUnit, globals: &Globals, interner: &Interner) {
    let AnalysedUnit { ast, names, .. } = &*unit;
    let is_var =
        |key| names.locals.get(key).is_some_and(|&id| matches!(names.variable(id).kind, VariableKind::Local(_)));
    let mut statics: FxHashMap<_, _> =
        names.statics.iter().filter(|&(key, _)| is_var(key)).map(|(&key, &id)| (key, id)).collect();
    if statics.is_empty() {
        return;
    }
    let folder = ConstantFolder { unit: &*unit, globals, interner };
    for scope in statics.keys().map(|&(scope, _)| scope).collect::<FxHashSet<_>>() {
        let body = names.scope(scope).function.map_or(ast.body, |function| ast[function].body);
        for statement in walk::possible_statements(ast, &ast[body], |condition| folder.condition(condition)) {
            let StmtKind::Var(variables) = statement.kind else { continue };
            ast[variables].iter().for_each(|variable| _ = statics.remove(&(scope, variable.name.symbol)));
        }
    }
    let UnitNames { meanings, uses, .. } = &mut unit.names;
    for name in uses.iter() {
        let meaning = &mut meanings[name.expression.index()];
        if matches!(meaning, Meaning::Local(_))
            && let Some(&id) = statics.get(&(name.scope, name.symbol))
        {
            *meaning = Meaning::Static(id);
        }
    }
}

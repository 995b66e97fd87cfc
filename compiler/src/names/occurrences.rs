//! An editor's questions about names: what is at a position, where else it is, and what is in scope.
//!
//! Answers are worked out when they are asked for, so a compilation pays nothing for them.

use gimlet_diagnostics::{FileId, Span};
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, ExprKind};
use rustc_hash::FxHashSet;

use super::{
    Access, AnalysedUnit, Analysis, Meaning, NameUse, ScopeId, Variable, VariableId, VariableKind, name_before_dot,
};

/// Something that has a name. Two occurrences refer to the same thing if their entities are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entity {
    /// A parameter or a local variable of the unit with this index in [`Analysis::units`].
    Local {
        unit: usize,
        variable: VariableId,
    },
    /// Every variable, static and method with this name, of any instance or struct. GML has no types to tell them apart.
    Member(Symbol),
    GlobalVariable(Symbol),
    /// A function that a script declares, or a script that is itself called.
    Function(Symbol),
    Enum(Symbol),
    EnumMember {
        enumeration: Symbol,
        member: Symbol,
    },
    Macro(Symbol),
    /// A keyword, a built-in or an asset, which no code declares.
    Predefined(Symbol),
}

/// One place where an entity is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub entity: Entity,
    pub span: Span,
    pub role: Role,
    /// If so, `span` is where the macro is used, and the name itself is among [`Analysis::indirect_mentions`].
    pub is_from_macro: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declaration,
    /// With `=` or as the key of a struct literal, which is how members and global variables come to exist.
    Assignment,
    Use,
}

impl Analysis {
    /// Every occurrence in the unit with this index, in source order.
    pub fn occurrences_in(&self, unit: usize) -> Vec<Occurrence> {
        self.find_in(unit, None)
    }

    /// The name that is written at a byte offset, or that ends there.
    pub fn occurrence_at(&self, file: FileId, offset: u32) -> Option<Occurrence> {
        let is_here = |it: &Occurrence| !it.is_from_macro && touches(it.span, file, offset);
        self.occurrences_in(self.unit_at(file, offset)?).into_iter().rfind(is_here)
    }

    /// Every occurrence of an entity, unit by unit.
    pub fn references(&self, entity: Entity) -> Vec<Occurrence> {
        let units = if let Entity::Local { unit, .. } = entity { unit..unit + 1 } else { 0..self.units.len() };
        let name = Some(self.name_of(entity));
        units.flat_map(|unit| self.find_in(unit, name)).filter(|occurrence| occurrence.entity == entity).collect()
    }

    /// Where an entity is declared or, if it never is, where it is assigned.
    pub fn definitions(&self, entity: Entity) -> Vec<Span> {
        let references = self.references(entity);
        let is_declared = references.iter().any(|occurrence| occurrence.role == Role::Declaration);
        let role = if is_declared { Role::Declaration } else { Role::Assignment };
        references.iter().filter(|occurrence| occurrence.role == role).map(|occurrence| occurrence.span).collect()
    }

    /// The strings that spell a name, and the words of macros that do. Each may refer to an entity of that name, so
    /// renaming its references alone may break the code.
    pub fn indirect_mentions(&self, name: Symbol) -> Vec<Span> {
        let expressions = self.units.iter().flat_map(|unit| unit.ast.exprs.iter());
        let strings = expressions.filter(|(_, it)| matches!(it.kind, ExprKind::String(text) if text == name));
        let mut spans: Vec<_> = strings.map(|(_, string)| string.span).chain(self.macros.mentions(name)).collect();
        spans.sort_unstable();
        spans.dedup();
        spans
    }

    pub fn name_of(&self, entity: Entity) -> Symbol {
        match entity {
            Entity::Local { unit, variable } => self.units[unit].names.variable(variable).name.symbol,
            Entity::Member(name)
            | Entity::GlobalVariable(name)
            | Entity::Function(name)
            | Entity::Enum(name)
            | Entity::EnumMember { member: name, .. }
            | Entity::Macro(name)
            | Entity::Predefined(name) => name,
        }
    }

    /// The index of the innermost unit at a byte offset.
    pub fn unit_at(&self, file: FileId, offset: u32) -> Option<usize> {
        self.units.iter().rposition(|it| touches(it.unit.span, file, offset))
    }

    /// The parameters, local variables and statics that code at a byte offset can use.
    pub fn variables_at(&self, file: FileId, offset: u32) -> Vec<Variable> {
        let Some(unit) = self.unit_at(file, offset) else { return Vec::new() };
        let AnalysedUnit { ast, names, .. } = &self.units[unit];
        // The tree lists a function after those inside it, so the first match is the innermost.
        let function = ast.functions.iter().find(|(_, function)| function.span.range().contains(&(offset as usize)));
        let scope = function.map_or(ScopeId::TOP_LEVEL, |(id, _)| ScopeId::of(id));
        names.variables.iter().filter(|variable| variable.scope == scope).copied().collect()
    }

    /// The functions, enums, enums' members, macros and global variables of the code, each once.
    pub fn global_entities(&self) -> Vec<Entity> {
        let declared = &self.globals.declared;
        let mut variables: Vec<_> = declared.global_variables.iter().copied().collect();
        for AnalysedUnit { names, .. } in &self.units {
            let assigned = names.uses().iter().filter(|name| name.access == Access::Write);
            let global = assigned.filter(|name| names.meaning(name.expression) == Meaning::GlobalVariable);
            variables.extend(global.map(|name| name.symbol));
        }
        variables.sort_unstable();
        variables.dedup();
        let mut entities: Vec<_> = declared.functions.keys().copied().map(Entity::Function).collect();
        for (&enumeration, members) in &declared.enums {
            entities.push(Entity::Enum(enumeration));
            entities.extend(members.keys().map(|&member| Entity::EnumMember { enumeration, member }));
        }
        entities.extend(self.macros.names().into_iter().map(Entity::Macro));
        entities.extend(variables.into_iter().map(Entity::GlobalVariable));
        entities
    }

    /// The occurrences in a unit of one name, or of all.
    fn find_in(&self, index: usize, wanted: Option<Symbol>) -> Vec<Occurrence> {
        let unit = &self.units[index];
        let mut found = Vec::new();
        let mut add = |name: ast::Name, entity, role| {
            if wanted.is_none_or(|wanted| wanted == name.symbol) {
                found.push(Occurrence { entity, span: name.span, role, is_from_macro: false });
            }
        };
        for name in unit.names.uses() {
            let role = if name.access == Access::Write { Role::Assignment } else { Role::Use };
            add(ast::Name { symbol: name.symbol, span: name.span(&unit.ast) }, entity_of(name, unit, index), role);
        }
        for (_, expression) in unit.ast.exprs.iter() {
            let ExprKind::Struct(fields) = expression.kind else { continue };
            unit.ast[fields].iter().for_each(|it| add(it.name, Entity::Member(it.name.symbol), Role::Assignment));
        }
        for_each_declaration(unit, index, |name, entity| add(name, entity, Role::Declaration));
        unit.ast.macro_uses.iter().for_each(|&name| add(name, Entity::Macro(name.symbol), Role::Use));

        if !found.is_empty() {
            let macro_uses: FxHashSet<_> = unit.ast.macro_uses.iter().map(|name| name.span).collect();
            for occurrence in found.iter_mut().filter(|it| !matches!(it.entity, Entity::Macro(_))) {
                occurrence.is_from_macro = macro_uses.contains(&occurrence.span);
            }
        }
        found.sort_by_key(|occurrence| occurrence.span);
        found
    }
}

fn entity_of(name: &NameUse, unit: &AnalysedUnit, index: usize) -> Entity {
    match unit.names.meaning(name.expression) {
        Meaning::Local(variable) => Entity::Local { unit: index, variable },
        Meaning::GlobalVariable => Entity::GlobalVariable(name.symbol),
        Meaning::Function(_) => Entity::Function(name.symbol),
        Meaning::Enum => Entity::Enum(name.symbol),
        Meaning::EnumMember if let Some(enumeration) = name_before_dot(unit, name.expression) => {
            Entity::EnumMember { enumeration, member: name.symbol }
        }
        Meaning::Member | Meaning::Static(_) | Meaning::EventFunction(_) | Meaning::EnumMember => {
            Entity::Member(name.symbol)
        }
        Meaning::Keyword(_)
        | Meaning::BuiltinFunction { .. }
        | Meaning::BuiltinVariable(_)
        | Meaning::Constant
        | Meaning::Lacking(_) => Entity::Predefined(name.symbol),
    }
}

fn for_each_declaration(analysed: &AnalysedUnit, index: usize, mut visit: impl FnMut(ast::Name, Entity)) {
    let AnalysedUnit { unit, ast, names, .. } = analysed;
    let first_declarations = (0..).map(VariableId).zip(names.variables.iter().map(|variable| variable.name.span));
    for (id, span) in first_declarations.chain(names.redeclarations.iter().copied()) {
        let Variable { name: ast::Name { symbol, .. }, kind, .. } = *names.variable(id);
        let local = Entity::Local { unit: index, variable: id };
        visit(ast::Name { symbol, span }, if kind == VariableKind::Static { Entity::Member(symbol) } else { local });
    }
    for scope in &names.scopes {
        let are_global = scope.function.is_none() && unit.kind.has_global_functions();
        for name in scope.functions.iter().filter_map(|&function| ast[function].name) {
            visit(name, if are_global { Entity::Function(name.symbol) } else { Entity::Member(name.symbol) });
        }
    }
    for declared in &ast.enums {
        let enumeration = declared.name.symbol;
        visit(declared.name, Entity::Enum(enumeration));
        for member in &ast[declared.members] {
            visit(member.name, Entity::EnumMember { enumeration, member: member.name.symbol });
        }
    }
    ast.globalvars.iter().for_each(|&name| visit(name, Entity::GlobalVariable(name.symbol)));
    ast.macros.iter().for_each(|&name| visit(name, Entity::Macro(name.symbol)));
}

fn touches(span: Span, file: FileId, offset: u32) -> bool {
    span.file == file && (span.start..=span.end).contains(&offset)
}

//! Working out the members of enums, which may use each other's in any order.

use gimlet_bytecode::{Constant, Environment, Predefined};
use gimlet_diagnostics::Diagnostic;
use gimlet_syntax::ast::{Ast, Declarator, ExprKind};
use gimlet_syntax::{Interner, Symbol};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::fold::Folder;
use crate::globals::{Globals, Meaning, declared_twice};

pub(crate) type EnumMembers = IndexMap<Symbol, i64, FxBuildHasher>;

/// An enum, with the members that have no value yet.
struct Unfinished<'a> {
    ast: &'a Ast,
    name: Symbol,
    members: &'a [Declarator],
}

impl Globals {
    /// The environment has a built-in enum as constants with names like `AudioEffectType.Delay`.
    pub(crate) fn import_builtin_enums(&mut self, ast: &Ast, interner: &Interner, environment: &dyn Environment) {
        for (_, expression) in ast.exprs.iter() {
            if let ExprKind::Member { object, name } = expression.kind
                && let ExprKind::Name(outer) = ast[object].kind
                && let Meaning::Predefined(Predefined::Lacking(_)) = self.meaning(outer)
                && let dotted = format!("{}.{}", interner.text(outer), interner.text(name.symbol))
                && let Some(Predefined::Constant(Constant::Int64(value))) = environment.resolve(&dotted)
            {
                self.declared.enums.entry(outer).or_default().insert(name.symbol, value);
            }
        }
    }

    pub(crate) fn declare_enums<'a>(
        &mut self,
        trees: impl Iterator<Item = &'a Ast>,
        interner: &Interner,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let (mut enums, mut places) = (Vec::new(), FxHashMap::default());
        for (ast, declared) in trees.flat_map(|ast| ast.enums.iter().map(move |declared| (ast, declared))) {
            diagnostics.extend(declared_twice(&mut places, declared.name, "enum", interner));
            let (members, mut seen) = (&ast[declared.members], FxHashMap::default());
            diagnostics.extend(members.iter().filter_map(|it| declared_twice(&mut seen, it.name, "member", interner)));
            self.declared.enums.insert(declared.name.symbol, EnumMembers::default());
            enums.push(Unfinished { ast, name: declared.name.symbol, members });
        }
        self.work_out(&mut enums, interner);
        for Unfinished { ast, name, members } in enums {
            let Some(member) = members.first() else { continue };
            let error =
                Diagnostic::error("an enum member's value must be a whole number that is known before the game runs")
                    .help("use numbers, macros, operators and the members of enums that do not depend on this one");
            diagnostics.push(error.at(member.value.map_or(member.name.span, |value| ast[value].span)));
            self.declared.enums.entry(name).or_default().extend(members.iter().map(|member| (member.name.symbol, 0)));
        }
    }

    /// Gives a value to every member that can have one. An enum that needs a later member waits for just that one.
    fn work_out(&mut self, enums: &mut [Unfinished<'_>], interner: &Interner) {
        let mut ready: Vec<_> = (0..enums.len()).rev().collect();
        let mut waiting = FxHashMap::<_, Vec<_>>::default();
        while let Some(index) = ready.pop() {
            let Unfinished { ast, name, ref mut members } = enums[index];
            while let [member, rest @ ..] = *members {
                let folder = Folder { ast, globals: self, interner, is_hidden: &|_| false };
                let value = match member.value {
                    Some(value) => folder.fold(value).and_then(whole_number),
                    None => Some(self.declared.enums[&name].last().map_or(0, |(_, last)| last.wrapping_add(1))),
                };
                let Some(value) = value else {
                    if let Some(needed) = member.value.and_then(|value| folder.first_unknown_member(value)) {
                        waiting.entry(needed).or_default().push(index);
                    }
                    break;
                };
                self.declared.enums[&name].insert(member.name.symbol, value);
                ready.extend(waiting.remove(&(name, member.name.symbol)).into_iter().flatten());
                *members = rest;
            }
        }
    }
}

fn whole_number(constant: Constant) -> Option<i64> {
    match constant {
        Constant::Real(number) => Some(number as i64),
        Constant::Int64(number) => Some(number),
        Constant::Bool(truth) => Some(truth.into()),
        Constant::Handle(handle) => Some(handle.index.into()),
        _ => None,
    }
}

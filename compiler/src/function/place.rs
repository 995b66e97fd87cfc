//! Finding where a name, a member or an element is.

use gimlet_bytecode::{
    Constant, Instruction, Lack, NativeId, Predefined, Register, VariableId, VariableInfo, VariableScope,
};
use gimlet_diagnostics::{Diagnostic, Span};
use gimlet_syntax::Symbol;
use gimlet_syntax::ast::{self, Accessor, Expr, ExprId, ExprKind};

use super::Generator;
use crate::globals::{Keyword, Meaning};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    /// Read and then written, as by `+=`.
    Change,
}

/// What a member is looked up on.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    This,
    Global,
    Register(Register),
}

/// Somewhere that holds a value, with the parts that locate it already evaluated.
pub(super) enum Place {
    Local(Option<Symbol>, Register),
    Member(Holder, Symbol),
    Key {
        object: Register,
        key: Register,
    },
    Element {
        array: Register,
        index: Register,
        create: bool,
    },
    Variable(VariableId),
    VariableAt {
        object: Register,
        index: Register,
        variable: VariableId,
    },
    Argument {
        extras: Register,
        index: Register,
    },
    /// An entry of a list, a map or a grid: built-ins that take `count` arguments from `first`, and a value after them.
    Entry {
        get: NativeId,
        set: NativeId,
        first: Register,
        count: u16,
    },
    Constant(Constant),
    ArgumentCount,
    /// An error has been reported, or an instruction that fails has been emitted.
    Nowhere,
}

impl Generator<'_, '_> {
    pub(super) fn read(&mut self, expression: ExprId, dst: Register) {
        let span = self.name_span(expression);
        if let ExprKind::Index { object, accessor: Accessor::Array(index) | Accessor::ArrayInPlace(index) } =
            self.ast[expression].kind
            && let Some(at) = self.constant_index(index)
            && !self.is_special_array(object)
        {
            let array = self.operand_in(object, dst);
            return self.asm.emit(Instruction::GetAt { dst, array, at }, span);
        }
        let place = self.place_using(expression, Access::Read, dst);
        self.load(&place, dst, span);
    }

    pub(super) fn place(&mut self, target: ExprId, access: Access) -> Place {
        self.place_using(target, access, Register::SELF)
    }

    /// The span to blame for a place: of `a.b.c`, just the `c`.
    pub(super) fn name_span(&self, expression: ExprId) -> Span {
        if let ExprKind::Member { name, .. } = self.ast[expression].kind {
            name.span
        } else {
            self.ast[expression].span
        }
    }

    pub(super) fn static_place(&mut self, name: Symbol, span: Span) -> Place {
        let dst = self.asm.temporary();
        self.asm.emit(Instruction::LoadStatics { dst, function: self.id }, span);
        Place::Member(Holder::Register(dst), name)
    }

    /// `spare` is used for the object if it is a temporary.
    fn place_using(&mut self, target: ExprId, access: Access, spare: Register) -> Place {
        let Expr { ref kind, span } = self.ast[target];
        match *kind {
            ExprKind::Name(name) => self.named_place(name, access, span),
            ExprKind::Member { object, name } => self.member_place(object, name, access, spare),
            ExprKind::Index { object, accessor } => match accessor {
                Accessor::Array(index) | Accessor::ArrayInPlace(index) if self.is_special_array(object) => {
                    self.special_element(object, index, access, span)
                }
                Accessor::Array(index) | Accessor::ArrayInPlace(index) => {
                    let (array, create) = match access {
                        Access::Read => (self.operand_in(object, spare), false),
                        _ => self.array_to_write(object, access, matches!(accessor, Accessor::Array(_))),
                    };
                    Place::Element { array, index: self.operand(index), create }
                }
                Accessor::Struct(key) => Place::Key { object: self.operand_in(object, spare), key: self.operand(key) },
                Accessor::List(index) => self.entry(["ds_list_find_value", "ds_list_set"], &[object, index], span),
                Accessor::Map(key) => self.entry(["ds_map_find_value", "ds_map_set"], &[object, key], span),
                Accessor::Grid(x, y) => self.entry(["ds_grid_get", "ds_grid_set"], &[object, x, y], span),
            },
            _ => self.refuse(Diagnostic::error("this cannot be assigned to"), span),
        }
    }

    fn named_place(&mut self, name: Symbol, access: Access, span: Span) -> Place {
        if let Some(register) = self.local(name) {
            return Place::Local(Some(name), register);
        }
        if self.statics.contains(&name) {
            return self.static_place(name, span);
        }
        let (text, is_read) = (self.text(name), access == Access::Read);
        match *self.context.globals.meaning(name) {
            Meaning::Keyword(Keyword::Argument(index)) => Place::Local(None, Register::FIRST_PARAMETER.plus(index)),
            Meaning::Keyword(Keyword::Arguments) => {
                self.refuse(Diagnostic::error("`argument` needs an index, as in `argument[0]`"), span)
            }
            Meaning::Keyword(Keyword::This) if is_read => Place::Local(None, Register::SELF),
            Meaning::Keyword(Keyword::Other) if is_read => Place::Local(None, Register::OTHER),
            Meaning::Keyword(Keyword::ArgumentCount) if is_read => Place::ArgumentCount,
            Meaning::Keyword(Keyword::FunctionName) if is_read => Place::Constant(self.name.clone().into()),
            Meaning::Keyword(_) | Meaning::Predefined(Predefined::Constant(_)) => {
                let error =
                    Diagnostic::error(format!("`{text}` is a constant or an asset, so it cannot be assigned to"));
                self.refuse(error.help("choose another name for the variable"), span)
            }
            Meaning::GlobalVariable => Place::Member(Holder::Global, name),
            Meaning::Predefined(Predefined::Variable(variable)) if variable.scope == VariableScope::Global => {
                self.check_writable(variable, name, access, span);
                Place::Variable(variable.id)
            }
            Meaning::Predefined(Predefined::Function(native, _)) if is_read && !self.is_member(name) => {
                Place::Constant(native.0.into())
            }
            Meaning::Predefined(Predefined::Lacking(Lack::Function(native))) if is_read => {
                self.warn_of_lack(text, span, "the game stops with an error if it calls it");
                Place::Constant(native.0.into())
            }
            Meaning::Predefined(Predefined::Lacking(Lack::Constant)) if is_read => {
                self.warn_of_lack(text, span, "its value here is `undefined`");
                Place::Constant(Constant::Undefined)
            }
            Meaning::Predefined(Predefined::Lacking(_)) => self.lacking(text, span),
            Meaning::Member if access != Access::Write => {
                self.context.check_known(name, span, "variable", self.locals.keys().copied());
                Place::Member(Holder::This, name)
            }
            _ => Place::Member(Holder::This, name),
        }
    }

    fn member_place(&mut self, object: ExprId, name: ast::Name, access: Access, spare: Register) -> Place {
        if let ExprKind::Name(outer) = self.ast[object].kind
            && !self.is_hidden(outer)
        {
            let declared = &self.context.globals.declared;
            match (self.context.globals.meaning(outer), declared.enums.get(&outer)) {
                (Meaning::Keyword(Keyword::This), _) => return Place::Member(Holder::This, name.symbol),
                (Meaning::Keyword(Keyword::Global), _) => return Place::Member(Holder::Global, name.symbol),
                (_, Some(members)) if members.contains_key(&name.symbol) && access != Access::Read => {
                    return self.refuse(Diagnostic::error("an enum's member cannot be assigned to"), name.span);
                }
                (Meaning::Member, Some(members)) if !declared.stored.contains(&outer) => {
                    let (enumeration, wrong) = (self.text(outer), self.text(name.symbol));
                    let error = Diagnostic::error(format!("the enum `{enumeration}` has no member `{wrong}`"));
                    let error = error.suggest(wrong, members.keys().map(|&member| self.text(member)));
                    return self.refuse(error, name.span);
                }
                _ => {}
            }
        }
        Place::Member(Holder::Register(self.operand_in(object, spare)), name.symbol)
    }

    /// Whether this is `argument` or a built-in array, which are not values.
    fn is_special_array(&self, object: ExprId) -> bool {
        let meaning = |name| self.context.globals.meaning(name);
        match self.ast[object].kind {
            ExprKind::Name(name) if !self.is_hidden(name) => matches!(
                meaning(name),
                Meaning::Keyword(Keyword::Arguments)
                    | Meaning::Predefined(Predefined::Variable(VariableInfo { is_array: true, .. }))
            ),
            ExprKind::Member { name, .. } => matches!(
                meaning(name.symbol),
                Meaning::Predefined(Predefined::Variable(VariableInfo {
                    is_array: true,
                    scope: VariableScope::Instance,
                    ..
                }))
            ),
            _ => false,
        }
    }

    fn special_element(&mut self, array: ExprId, index: ExprId, access: Access, span: Span) -> Place {
        let (object, name) = match self.ast[array].kind {
            ExprKind::Member { object, name } => (self.operand(object), name.symbol),
            ExprKind::Name(name) => (Register::SELF, name),
            _ => return Place::Nowhere,
        };
        if let Meaning::Predefined(Predefined::Variable(variable)) = *self.context.globals.meaning(name) {
            self.check_writable(variable, name, access, span);
            return Place::VariableAt { object, index: self.operand(index), variable: variable.id };
        }
        match (self.constant_index(index).filter(|&at| at < self.parameters.into()), self.extras) {
            (Some(at), _) => Place::Local(None, Register::FIRST_PARAMETER.plus(at as u16)),
            (None, Some(extras)) => Place::Argument { extras, index: self.operand(index) },
            (None, None) => self.refuse(Diagnostic::error("there are no arguments here"), span),
        }
    }

    fn entry(&mut self, builtins: [&str; 2], parts: &[ExprId], span: Span) -> Place {
        let [Some(Predefined::Function(get, _)), Some(Predefined::Function(set, _))] =
            builtins.map(|name| self.context.environment.resolve(name))
        else {
            return self.lacking(builtins[0], span);
        };
        let (first, count) = (self.asm.reserve(parts.len() + 1), parts.len() as u16);
        (0..count).zip(parts).for_each(|(index, &part)| self.evaluate_into(part, first.plus(index)));
        Place::Entry { get, set, first, count }
    }

    fn constant_index(&self, index: ExprId) -> Option<u32> {
        match self.fold(index)? {
            Constant::Real(number) if number >= 0.0 => (number as i64).try_into().ok(),
            Constant::Int64(number) => number.try_into().ok(),
            _ => None,
        }
    }

    fn check_writable(&mut self, variable: VariableInfo, name: Symbol, access: Access, span: Span) {
        if access != Access::Read && !variable.is_writable {
            let message = format!("`{}` is a built-in variable that can be read but not set", self.text(name));
            self.report(Diagnostic::error(message).at(span));
        }
    }

    /// Whether the game has a variable of this name, whatever built-in function has it too.
    pub(super) fn is_member(&self, name: Symbol) -> bool {
        self.context.globals.declared.members.contains(&name)
    }

    /// Gives the warning's message.
    fn warn_of_lack(&mut self, name: &str, span: Span, consequence: &str) -> String {
        let message = format!("Gimlet lacks GameMaker's built-in `{name}`");
        self.report(Diagnostic::warning(&message).at(span).note(consequence));
        message
    }

    pub(super) fn lacking(&mut self, name: &str, span: Span) -> Place {
        let message = self.warn_of_lack(name, span, "the game stops with an error if it gets here");
        let message = self.context.tables.constant(message.into());
        self.asm.emit(Instruction::Fail { message }, span);
        Place::Nowhere
    }

    fn refuse(&mut self, error: Diagnostic, span: Span) -> Place {
        self.report(error.at(span));
        Place::Nowhere
    }
}

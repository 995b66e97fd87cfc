//! The built-ins that one VM has, by name and by id.

use std::borrow::Cow;

use gimlet_bytecode::{
    Arity, Constant, Environment, FunctionId, Lack, NativeId, Predefined, VariableId, VariableInfo, VariableScope,
};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Closure;
use super::declaration::{Body, Call, Declaration, Read, Write};
use crate::{EffectClass, Error, Needs, Parameters, Presence, Result};

#[derive(Default)]
pub struct Library {
    natives: Vec<Native>,
    closures: FxHashMap<NativeId, Closure>,
    variables: Vec<Variable>,
    names: IndexMap<Cow<'static, str>, (Predefined, Option<&'static Declaration>), FxBuildHasher>,
    /// By the module that declares each.
    topics: FxHashMap<&'static str, &'static str>,
    needs: FxHashMap<&'static str, Needs>,
    /// The names that GameMaker has dropped, each with its help.
    obsolete: FxHashMap<&'static str, &'static str>,
}

pub(crate) struct Native {
    /// Absent if it is a host's closure, or one that Gimlet lacks.
    pub(crate) call: Option<Call>,
    pub(crate) name: Cow<'static, str>,
    pub(crate) arity: Arity,
    parameters: Option<Parameters>,
}

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub(crate) read: Read,
    pub(crate) write: Option<Write>,
    /// Those of the reader and of the setter. The host's replacements have none.
    #[cfg_attr(not(feature = "jit"), allow(dead_code))]
    pub(crate) declarations: [Option<&'static Declaration>; 2],
    pub(crate) name: &'static str,
}

/// A built-in that works, as a reference lists it.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub kind: EntryKind,
    /// Its topic in GameMaker's manual, if its module declares one.
    pub topic: Option<&'static str>,
    pub needs: Needs,
    /// The most that calling it, or reading it, may do. That includes converting its arguments.
    pub effect: EffectClass,
    pub help: &'static str,
}

#[derive(Clone, Debug)]
pub enum EntryKind {
    Function {
        parameters: Parameters,
        arity: Arity,
        /// The effect without those of the parameters, for a caller that knows what its arguments are.
        own_effect: EffectClass,
    },
    Variable(VariableInfo),
    Constant(Constant),
}

impl Library {
    /// Makes room for about this many more names, half of them functions. Growing by steps shows in the time to start.
    pub fn reserve(&mut self, names: usize) {
        self.names.reserve(names);
        self.natives.reserve(names / 2);
    }

    /// Adds every built-in that a crate declares. Call it from that crate's root, with `module_path!()`.
    ///
    /// # Panics
    /// If a name is declared twice, or a setter has no variable.
    pub fn add_crate(&mut self, crate_name: &str) {
        Declaration::of_crate(crate_name).iter().for_each(|declared| self.add(declared));
    }

    /// Adds a crate of built-ins that GameMaker has dropped. A game's own names hide these.
    pub fn add_obsolete_crate(&mut self, crate_name: &str) {
        let first = self.names.len();
        self.add_crate(crate_name);
        for (name, (_, declared)) in &self.names[first..] {
            if let (&Cow::Borrowed(name), Some(declared)) = (name, declared) {
                self.obsolete.insert(name, declared.help);
            }
        }
    }

    /// Notes a function that GameMaker has dropped and Gimlet lacks.
    pub fn add_known_obsolete_function(&mut self, name: &'static str) {
        self.add_known_function(name);
        self.obsolete.insert(name, "");
    }

    /// Makes a name an ordinary one. It has to be done before a VM is made.
    pub fn remove(&mut self, name: &str) {
        self.names.shift_remove(name);
    }

    /// What to write today, if the name is that of an obsolete built-in and there is something to say.
    pub fn replacement_for(&self, name: &str) -> Option<&'static str> {
        self.obsolete.get(name).copied().filter(|help| !help.is_empty())
    }

    /// Notes a name that GameMaker has, so that using it says that Gimlet lacks it, unless it is declared.
    pub fn add_known_name(&mut self, name: &'static str, lack: Lack) {
        self.names.entry(name.into()).or_insert((Predefined::Lacking(lack), None));
    }

    /// Does that for a function.
    pub fn add_known_function(&mut self, name: &'static str) {
        if !self.names.contains_key(name) {
            self.add_known_name(name, Lack::Function(NativeId(self.natives.len() as u32)));
            self.natives.push(Native::undeclared(name.into(), Arity { least: 0, most: None }));
        }
    }

    /// The built-ins that work, in no particular order.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.names.iter().filter_map(|(name, (predefined, declared))| {
            let declared = declared.filter(|declared| !declared.is_absent)?;
            let (own_effect, needs) = self.effect_and_needs(declared);
            let mut effect = own_effect;
            let kind = match predefined {
                &Predefined::Function(id, arity) => {
                    let parameters = self.native(id).parameters?;
                    effect = parameters.0.iter().map(|parameter| parameter.effect).fold(effect, EffectClass::max);
                    EntryKind::Function { parameters, arity, own_effect }
                }
                Predefined::Variable(info) => EntryKind::Variable(*info),
                Predefined::Constant(constant) => EntryKind::Constant(constant.clone()),
                Predefined::Lacking(_) => return None,
            };
            let topic = innermost(&self.topics, declared.module);
            Some(Entry { name, kind, topic, needs, effect, help: declared.help })
        })
    }

    /// A function that forwards has those of its targets too.
    fn effect_and_needs(&self, declared: &Declaration) -> (EffectClass, Needs) {
        let mut needs = innermost(&self.needs, declared.module).unwrap_or(Needs::EVERYTHING).and(declared.needs);
        let Body::Forward { targets, .. } = declared.body else { return (declared.effect, needs) };
        for target in targets.iter().filter_map(|&name| self.names.get(name)?.1) {
            needs = needs.and(self.effect_and_needs(target).1);
        }
        // A host may replace any target with a closure.
        (EffectClass::RunsScripts, needs)
    }

    /// The value of a built-in constant or of an asset's name.
    pub fn constant(&self, name: &str) -> Option<&Constant> {
        match self.names.get(name)? {
            (Predefined::Constant(constant), _) => Some(constant),
            _ => None,
        }
    }

    pub fn native_named(&self, name: &str) -> Option<NativeId> {
        match self.names.get(name)? {
            &(Predefined::Function(native, _), _) => Some(native),
            _ => None,
        }
    }

    pub fn native_name(&self, native: NativeId) -> &str {
        self.natives.get(native.0 as usize).map_or("", |native| &native.name)
    }

    pub fn variable_name(&self, variable: VariableId) -> &'static str {
        self.variables.get(variable.0 as usize).map_or("", |variable| variable.name)
    }

    pub(crate) fn define_constant(&mut self, name: &str, value: Constant) {
        self.obsolete.remove(name);
        self.names.insert(name.to_owned().into(), (Predefined::Constant(value), None));
    }

    /// Gives the closure that it replaces.
    pub(super) fn define_closure(&mut self, name: &str, arity: Arity, closure: Closure) -> Result<Option<Closure>> {
        let (native, replaced) = match self.resolve(name) {
            Some(Predefined::Function(native, _) | Predefined::Lacking(Lack::Function(native))) => {
                self.natives[native.0 as usize] = Native::undeclared(name.to_owned().into(), arity);
                (native, self.closures.insert(native, closure))
            }
            _ => (self.add_closure(name, arity, closure)?, None),
        };
        self.names.insert(name.to_owned().into(), (Predefined::Function(native, arity), None));
        Ok(replaced)
    }

    pub(super) fn replace_variable(&mut self, variable: VariableId, read: Read, write: Write) {
        let old = &mut self.variables[variable.0 as usize];
        *old = Variable { read, write: old.write.and(Some(write)), declarations: [None; 2], name: old.name };
    }

    /// Adds a function that code cannot name. Messages call it `label`.
    pub(super) fn add_closure(&mut self, label: &str, arity: Arity, closure: Closure) -> Result<NativeId> {
        let native = NativeId(self.natives.len() as u32);
        if native.0 >= FunctionId::FIRST_NUMBER {
            return Err(Error::fatal(format!("there are {} built-in functions, which is the limit", native.0)));
        }
        self.natives.push(Native::undeclared(label.to_owned().into(), arity));
        self.closures.insert(native, closure);
        Ok(native)
    }

    pub(super) fn closure(&self, native: NativeId) -> Option<Closure> {
        self.closures.get(&native).cloned()
    }

    #[inline]
    pub(crate) fn native(&self, native: NativeId) -> &Native {
        &self.natives[native.0 as usize]
    }

    /// A built-in's declaration, unless the host has replaced it, and its parameters.
    pub(crate) fn declaration(&self, native: NativeId) -> Option<(&'static Declaration, Parameters)> {
        let Native { name, parameters, .. } = self.native(native);
        self.names.get(&**name)?.1.zip(*parameters)
    }

    #[inline]
    pub(crate) fn variable(&self, variable: VariableId) -> Variable {
        self.variables[variable.0 as usize]
    }

    /// How many functions and variables there are.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.natives.len(), self.variables.len())
    }

    /// The variables that an instance answers to: its own, and the global ones that are not arrays, since
    /// `other.health` is the one `health` there is.
    pub(crate) fn instance_variables(&self) -> impl Iterator<Item = (&str, VariableId)> {
        self.names.iter().filter_map(|(name, (predefined, _))| match predefined {
            _ if self.is_obsolete(name) => None,
            Predefined::Variable(info) if info.scope == VariableScope::Instance || !info.is_array => {
                Some((&**name, info.id))
            }
            _ => None,
        })
    }

    fn add(&mut self, declared: &'static Declaration) {
        for &name in declared.names {
            match declared.body {
                Body::Function { call, arity, parameters } => {
                    self.add_function(name, call, arity, parameters, declared)
                }
                Body::Forward { call, parameters, .. } => {
                    let least = parameters.0.iter().filter(|it| it.presence == Presence::Required).count();
                    self.add_function(
                        name,
                        call,
                        Arity { least, most: Some(parameters.0.len()) },
                        parameters,
                        declared,
                    );
                }
                Body::Variable { read, is_instance, is_array } => {
                    let id = VariableId(self.variables.len() as u32);
                    let scope = if is_instance { VariableScope::Instance } else { VariableScope::Global };
                    self.define(
                        name,
                        Predefined::Variable(VariableInfo { id, scope, is_array, is_writable: false }),
                        declared,
                    );
                    self.variables.push(Variable { read, write: None, declarations: [Some(declared), None], name });
                }
                Body::Setter(write) => self.add_setter(name, write, declared),
                Body::Constants(_) | Body::Topic(_) | Body::Needs(_) => {}
            }
        }
        match declared.body {
            Body::Constants(constants) => {
                constants()
                    .into_iter()
                    .for_each(|(name, value)| self.define(name, Predefined::Constant(value), declared));
            }
            Body::Topic(topic) => self.topics.extend([(declared.module, topic)]),
            Body::Needs(needs) => self.needs.extend([(declared.module, needs)]),
            _ => {}
        }
    }

    fn add_function(
        &mut self,
        name: &'static str,
        call: Call,
        arity: Arity,
        parameters: Parameters,
        declared: &'static Declaration,
    ) {
        self.define(name, Predefined::Function(NativeId(self.natives.len() as u32), arity), declared);
        self.natives.push(Native { call: Some(call), name: name.into(), arity, parameters: Some(parameters) });
    }

    fn add_setter(&mut self, variable: &str, write: Write, setter: &'static Declaration) {
        let spellings = self.names.get(variable).and_then(|(_, declared)| *declared).map(|declared| declared.names);
        for &name in spellings.unwrap_or_else(|| panic!("`{variable}` has a setter but is not declared")) {
            if let Some((Predefined::Variable(info), _)) = self.names.get_mut(name) {
                info.is_writable = true;
                let variable = &mut self.variables[info.id.0 as usize];
                (variable.write, variable.declarations[1]) = (Some(write), Some(setter));
            }
        }
    }

    fn define(&mut self, name: &'static str, predefined: Predefined, declared: &'static Declaration) {
        if let Some((_, Some(earlier))) = self.names.insert(name.into(), (predefined, Some(declared))) {
            panic!("`{name}` is declared in both {} and {}", earlier.module, declared.module);
        }
    }
}

/// What a module declares, or else the nearest module around it.
fn innermost<T: Copy>(by_module: &FxHashMap<&'static str, T>, module: &str) -> Option<T> {
    let mut modules = std::iter::successors(Some(module), |module| Some(module.rsplit_once("::")?.0));
    modules.find_map(|module| by_module.get(module).copied())
}

impl Native {
    fn undeclared(name: Cow<'static, str>, arity: Arity) -> Self {
        Self { call: None, name, arity, parameters: None }
    }
}

impl Environment for Library {
    fn resolve(&self, name: &str) -> Option<Predefined> {
        self.names.get(name).map(|(predefined, _)| predefined.clone())
    }

    fn names(&self) -> Vec<&str> {
        let working = self.names.iter().filter(|(_, (predefined, _))| !matches!(predefined, Predefined::Lacking(_)));
        working.map(|(name, _)| &**name).collect()
    }

    fn is_obsolete(&self, name: &str) -> bool {
        self.obsolete.contains_key(name)
    }

    fn is_standard(&self, native: NativeId) -> bool {
        self.native(native).call.is_some()
    }

    fn borrows_arrays(&self, native: NativeId) -> bool {
        self.declaration(native).is_some_and(|(declared, parameters)| {
            declared.borrows_arrays && declared.effect_with(parameters) < EffectClass::RunsScripts
        })
    }

    fn signature(&self, native: NativeId) -> String {
        let Native { name, parameters, .. } = self.native(native);
        parameters.map_or_else(|| format!("{name}(...)"), |parameters| format!("{name}({parameters})"))
    }
}

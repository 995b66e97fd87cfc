//! What `a.name` and `a[$ key]` mean, for every kind of `a`.

use gimlet_bytecode::{Environment, Handle, HandleKind, Name, VariableId};
use gimlet_diagnostics::NameAdvice;

use crate::heap::Location;
use crate::{Callee, Context, Error, Result, Str, Struct, Target, This, Unpacked, Value, Vm};

/// The numbers that stand for a scope.
const SELF: f64 = -1.0;
const OTHER: f64 = -2.0;
pub(crate) const NOONE: f64 = -4.0;
const GLOBAL: f64 = -5.0;

impl Context {
    /// The struct whose members `value.name` reads: a struct itself, an instance by its id, the first instance of an
    /// object, the statics of a function, or the members of a method.
    #[inline]
    pub fn holder(&mut self, value: Value) -> Option<Struct> {
        value.as_struct().or_else(|| self.heap.holders.get(value)).or_else(|| self.find_holder(value))
    }

    #[inline(never)]
    fn find_holder(&mut self, value: Value) -> Option<Struct> {
        match value.unpack() {
            Unpacked::Method(method) => Some(method.members().unwrap_or_else(|| self.give_members(method))),
            Unpacked::Handle(handle @ Handle { kind: HandleKind::Script, .. }) => {
                let Callee::Script(function) = self.callee(value)? else { return None };
                Some(self.statics_of(function)).inspect(|&statics| self.heap.holders.remember(handle, statics, true))
            }
            _ => match Target::of(value) {
                Some(target) => self.host.first(self, target),
                None => self.keyword_scope(value),
            },
        }
    }

    /// The active instances of an object or of `all`. Giving the list back to `spare_instances` saves allocating the next.
    pub(crate) fn instances_of(&mut self, target: Target) -> Vec<Struct> {
        let mut instances = std::mem::take(&mut self.spare_instances);
        instances.clear();
        self.host.collect(self, target, &mut instances);
        instances
    }

    /// Reads a member, a static or a built-in variable. Unlike [`Vm::named_member`] it does not see the fields of a
    /// host's object, whose getters can run scripts.
    pub fn stored_member(&mut self, holder: Struct, name: Name) -> Result<Option<Value>> {
        match self.heap.shapes.locate(holder.shape(), name) {
            Location::Builtin(variable) => self.read_variable(variable, holder, 0).map(Some),
            _ => Ok(holder.get_named(&self.heap, name)),
        }
    }

    /// Whether [`Vm::member`] would find anything. It does not run the getter of a host's field.
    pub fn has_member(&mut self, holder: Struct, key: Str) -> Result<bool> {
        if let Some(found) = holder.get_key_quickly(&mut self.heap, key) {
            return Ok(found.is_some());
        }
        if let Some(variable) = self.builtin_variable(holder, key) {
            return self.read_variable(variable, holder, 0).map(|_| true);
        }
        let is_field = || holder.is_object(&self.heap) && self.field_names(holder).any(|name| name == key.as_str());
        Ok(holder.get_key(&self.heap, key).is_some() || is_field())
    }

    #[inline(always)]
    fn builtin_variable(&self, holder: Struct, key: Str) -> Option<VariableId> {
        let name = if holder.is_instance() { self.heap.names.find_string(key)? } else { return None };
        self.heap.shapes.instance_variables.get(&name).copied().filter(|_| !holder.has_own(&self.heap, key))
    }

    pub(crate) fn keyword_scope(&self, value: Value) -> Option<Struct> {
        match value.as_number()? {
            SELF => Some(self.scope().this),
            OTHER => Some(self.scope().other),
            GLOBAL => Some(self.heap.global()),
            _ => None,
        }
    }

    /// A method's members start empty, with its function's statics behind them.
    #[cold]
    fn give_members(&mut self, method: crate::Method) -> Struct {
        let statics = match method.callee() {
            Callee::Script(function) => Some(self.statics_of(function)),
            Callee::Native(_) => None,
        };
        let shape = statics.and_then(|statics| self.heap.empty_shape(statics).ok());
        let members = self.heap.unpinned_struct(shape.unwrap_or(crate::heap::ShapeId::EMPTY), 0);
        method.set_members(&mut self.heap, members);
        members
    }

    #[inline]
    pub(crate) fn read_variable(&mut self, variable: VariableId, holder: Struct, index: usize) -> Result<Value> {
        (self.library().variable(variable).read)(self, This(holder), index)
            .or_else(|error| self.read_again(variable, holder, index, error))
    }

    /// Follows a failure, which may only be that the holder is a destroyed instance.
    #[cold]
    #[inline(never)]
    pub(crate) fn read_again(
        &mut self,
        variable: VariableId,
        holder: Struct,
        index: usize,
        error: Error,
    ) -> Result<Value> {
        self.recall(holder, variable, error)?;
        self.read_variable(variable, holder, index)
    }

    fn recall(&mut self, holder: Struct, variable: VariableId, error: Error) -> Result<()> {
        if self.host.recall(self, holder) {
            Ok(())
        } else {
            Err(error.in_builtin(self.library().variable_name(variable)))
        }
    }
}

impl Vm {
    /// Reads a member, a static, or a built-in variable of an instance.
    #[inline]
    pub fn member(&mut self, holder: Struct, key: Str) -> Result<Option<Value>> {
        if let Some(found) = holder.get_key_quickly(&mut self.heap, key) {
            return Ok(found);
        }
        match self.builtin_variable(holder, key) {
            Some(variable) => self.read_variable(variable, holder, 0).map(Some),
            None => match holder.get_key(&self.heap, key) {
                None if holder.is_object(&self.heap) => self.host_field(holder, key),
                found => Ok(found),
            },
        }
    }

    /// Sets a member, or a built-in variable of an instance.
    #[inline]
    pub fn set_member(&mut self, holder: Struct, key: Str, value: Value) -> Result<()> {
        match self.builtin_variable(holder, key) {
            Some(variable) => self.write_variable(variable, holder, 0, value),
            None if holder.is_object(&self.heap) => self.set_host_field(holder, key, value),
            None => holder.set_key(&mut self.heap, key, value),
        }
    }

    /// The same as [`member`](Self::member), by a name from [`Heap::name`](crate::Heap::name). This is the quick way.
    #[inline]
    pub fn named_member(&mut self, holder: Struct, name: Name) -> Result<Option<Value>> {
        let location = self.heap.shapes.locate(holder.shape(), name);
        self.member_at(location, holder, name)
    }

    #[inline(always)]
    pub(crate) fn member_at(&mut self, location: Location, holder: Struct, name: Name) -> Result<Option<Value>> {
        match location {
            Location::Own(slot) => Ok(holder.slot_checked(slot)),
            Location::Static(slot, statics) => Ok(statics.slot_checked(slot)),
            Location::Builtin(variable) => self.read_variable(variable, holder, 0).map(Some),
            Location::Absent if holder.is_object(&self.heap) => self.host_field(holder, self.heap.names.string(name)),
            Location::Absent => Ok(None),
            Location::Unknown => Ok(holder.get_named(&self.heap, name)),
        }
    }

    #[inline]
    pub fn set_named_member(&mut self, holder: Struct, name: Name, value: Value) -> Result<()> {
        match self.heap.shapes.locate(holder.shape(), name) {
            Location::Builtin(variable) => self.write_variable(variable, holder, 0, value),
            _ if holder.is_object(&self.heap) => self.set_host_field(holder, self.heap.names.string(name), value),
            _ => holder.set_named(&mut self.heap, name, value),
        }
    }

    /// The host's getters and setters may run scripts, which code that only touches a member does not expect.
    #[cold]
    fn host_field(&mut self, object: Struct, name: Str) -> Result<Option<Value>> {
        self.without_collecting(|vm| vm.get_field(object, name))
    }

    #[cold]
    pub(crate) fn set_host_field(&mut self, object: Struct, name: Str, value: Value) -> Result<()> {
        self.without_collecting(|vm| vm.set_field(object, name, value))
    }

    /// What a dot finds when a struct and its own static chain have nothing of that name.
    #[cold]
    pub(crate) fn root_static(&self, name: Name) -> Option<Value> {
        self.root_statics().get_named(&self.heap, name)
    }

    #[inline]
    pub(crate) fn write_variable(
        &mut self,
        variable: VariableId,
        holder: Struct,
        index: usize,
        value: Value,
    ) -> Result<()> {
        let declared = self.library().variable(variable);
        let write = declared.write.ok_or_else(|| Error::read_only(declared.name))?;
        write(self, This(holder), index, value).or_else(|error| self.write_again(variable, holder, index, value, error))
    }

    /// See [`read_again`](Context::read_again).
    #[cold]
    #[inline(never)]
    pub(crate) fn write_again(
        &mut self,
        variable: VariableId,
        holder: Struct,
        index: usize,
        value: Value,
        error: Error,
    ) -> Result<()> {
        self.recall(holder, variable, error)?;
        self.write_variable(variable, holder, index, value)
    }

    /// The error for a dot after something that has no members.
    #[cold]
    pub(crate) fn no_holder(&self, value: Value, member: &str) -> Error {
        let problem = |why: &str| Error::new(format!("cannot reach `{member}`: {why}"));
        match Target::of(value) {
            Some(Target::Instance(id)) => problem(&format!("instance {id} does not exist"))
                .help("it may have been destroyed; check with `instance_exists` first"),
            Some(Target::Object(index)) => match self.host.name_of(self, HandleKind::Object.handle(index as i32)) {
                Some(object) if value.as_handle().is_some() => problem(&format!("there is no instance of `{object}`"))
                    .help(format!("check with `instance_exists({object})` first, or put one in the room")),
                _ => problem(&format!("{} is not a struct or an instance", value.brief())),
            },
            Some(Target::All) => problem("there are no instances"),
            None if value.as_number() == Some(NOONE) => {
                problem("the value before it is `noone`").help("check that it is not `noone` first")
            }
            None => problem(&format!("{} is not a struct or an instance", value.brief())),
        }
    }

    /// The error for reading a variable that has no value. A `bare` name might have meant a built-in or an asset.
    #[cold]
    pub(crate) fn not_set(&self, holder: Struct, name: Name, bare: bool) -> Error {
        let name = self.heap.names.string(name);
        let global = self.heap.global();
        let error = Error::new(match self.instance_label(holder) {
            Some(instance) => format!("variable `{name}` of {instance} was not set before reading it"),
            None if holder == global && !bare => format!("variable `global.{name}` was not set before reading it"),
            None => format!("variable `{name}` was not set before reading it"),
        });
        if bare && global.get_key(&self.heap, name).is_some() {
            return error.help(format!("there is a global variable of that name: did you mean `global.{name}`?"));
        }
        let advice = self.state.try_get::<NameAdvice>().filter(|_| bare).and_then(|advice| advice.about(&name));
        let error = match advice {
            Some(help) => error.help(help),
            None if holder.is_instance() => error.help("give it a value in the Create event"),
            None => error,
        };
        self.suggest_member(error, holder, &name, bare)
    }

    #[cold]
    pub(crate) fn local_not_set(&self, name: Name) -> Error {
        Error::new(format!("local variable `{}` was not set before reading it", self.heap.names.string(name)))
            .help("give it a value where it is declared, as in `var name = 0;`")
    }

    #[cold]
    pub(crate) fn suggest_member(&self, error: Error, holder: Struct, wrong: &str, bare: bool) -> Error {
        let chain = std::iter::successors(Some(holder), |link| link.statics(&self.heap));
        let members: Vec<Str> = chain.flat_map(|link| link.members(&self.heap)).map(|(name, _)| name).collect();
        let mut known: Vec<&str> = members.iter().map(Str::as_str).chain(self.field_names(holder)).collect();
        if bare {
            known.extend(self.library().names());
            known.extend(self.global_functions().map(|(name, _)| name));
            let advice = self.state.try_get::<NameAdvice>();
            known.retain(|name| advice.is_none_or(|advice| advice.may_mean(wrong, name)));
        } else if holder.is_instance() {
            known.extend(self.library().instance_variables().map(|(name, _)| name));
        }
        error.suggest(wrong, known)
    }
}

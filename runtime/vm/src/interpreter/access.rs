//! Members, when an instruction's inline cache does not know where they are.

use gimlet_bytecode::{CachedShape, CachedSlot, HandleKind, Name, VariableId};

use super::index::position;
use crate::heap::Location;
use crate::{Result, Struct, Target, Value, Vm};

impl Vm {
    #[inline]
    pub(super) fn require_holder(&mut self, object: Value, name: Name) -> Result<Struct> {
        if let Some(holder) = object.as_struct() {
            return Ok(holder);
        }
        self.tier.seen.note_converted(self.stack.current.pc);
        if Target::of(object).is_none() && object.as_handle_of(HandleKind::Script).is_none() {
            self.tier.seen.note_varied(self.stack.current.pc);
        }
        self.holder(object).ok_or_else(|| self.no_holder(object, &self.heap.names.string(name)))
    }

    /// `object.name`, or a `bare` name on `self`.
    #[inline(never)]
    pub(super) fn get_member(&mut self, object: Value, name: Name, bare: bool) -> Result<Value> {
        let holder = self.require_holder(object, name)?;
        let location = self.refill_cache(holder, name, false);
        let value = self.member_at(location, holder, name)?.or_else(|| self.root_static(name));
        value.ok_or_else(|| self.not_set(holder, name, bare))
    }

    /// `object.name = value`. An object or `all` sets it in every instance.
    #[inline(never)]
    pub(super) fn put_member(&mut self, object: Value, name: Name, value: Value) -> Result<()> {
        let holder = self.require_holder(object, name)?;
        if let Some(target @ (Target::Object(_) | Target::All)) = Target::of(object)
            && self.heap.holders.only(object).is_none()
        {
            self.tier.seen.note_varied(self.stack.current.pc);
            let instances = self.instances_of(target);
            instances.iter().try_for_each(|&instance| self.set_named_member(instance, name, value))?;
            self.spare_instances = instances;
            return Ok(());
        }
        if let Location::Builtin(variable) = self.heap.shapes.locate(holder.shape(), name) {
            self.refill_cache(holder, name, true);
            return self.write_variable(variable, holder, 0, value);
        }
        if holder.is_object(&self.heap) {
            self.tier.seen.note_varied(self.stack.current.pc);
            return self.set_host_field(holder, self.heap.names.string(name), value);
        }
        let shape = holder.shape();
        holder.set_named(&mut self.heap, name, value)?;
        // Native code adds members only to a struct that it is given as one.
        if holder.shape() != shape && object.as_struct().is_none() {
            self.tier.seen.note_varied(self.stack.current.pc);
        }
        self.refill_cache(holder, name, true);
        Ok(())
    }

    /// The array in a member that is about to be indexed for writing. Anything else there is replaced.
    #[inline(never)]
    pub(super) fn member_array(&mut self, object: Value, name: Name) -> Result<Value> {
        let holder = self.require_holder(object, name)?;
        let location = self.refill_cache(holder, name, false);
        if let Some(array) = self.member_at(location, holder, name)?.filter(|value| value.as_array().is_some()) {
            return Ok(array);
        }
        let array = self.heap.array(&[])?.into();
        self.set_named_member(holder, name, array)?;
        Ok(array)
    }

    /// `object[$ key]`, which is `undefined` for a member that is not there.
    #[inline(never)]
    pub(super) fn get_key(&mut self, object: Value, key: Value) -> Result<Value> {
        self.note_keyed_access(object);
        let key = self.to_gml_string(key)?;
        match object.as_struct().or_else(|| self.holder(object)) {
            Some(holder) => self.member(holder, key).map(Option::unwrap_or_default),
            None if object.as_number().is_some() => Ok(Value::UNDEFINED),
            None => Err(self.no_holder(object, &key)),
        }
    }

    /// The same for a key that is a literal.
    #[inline(never)]
    pub(super) fn get_named_key(&mut self, object: Value, name: Name) -> Result<Value> {
        let Some(holder) = object.as_struct() else { return self.get_key(object, self.heap.names.string(name).into()) };
        let location = self.refill_cache(holder, name, false);
        self.member_at(location, holder, name).map(Option::unwrap_or_default)
    }

    #[inline(never)]
    pub(super) fn put_key(&mut self, object: Value, key: Value, value: Value) -> Result<()> {
        self.note_keyed_access(object);
        let key = self.to_gml_string(key)?;
        let holder = object.as_struct().or_else(|| self.holder(object)).ok_or_else(|| self.no_holder(object, &key))?;
        self.set_member(holder, key, value)
    }

    /// Native code looks a key up by its holder's shape, until it has met a holder whose shape does not say.
    #[inline(always)]
    fn note_keyed_access(&mut self, object: Value) {
        if object.as_struct().is_none_or(Struct::is_dictionary) {
            self.tier.seen.note_varied(self.stack.current.pc);
        }
    }

    /// `object.alarm[index]` and the like. On a plain struct, the name is an ordinary member.
    #[inline(never)]
    pub(super) fn get_variable_at(&mut self, variable: VariableId, object: Value, index: Value) -> Result<Value> {
        let holder = self.variable_holder(variable, object)?;
        match self.ordinary_name(variable, holder) {
            Some(name) => super::index::get(self.get_member(object, name, false)?, index),
            None => match position(index) {
                // An array that has a value past its end, as `instance_id` has `noone`, has it before its start too.
                Err(error) if index.as_number().is_some() => {
                    self.read_variable(variable, holder, usize::MAX / 2).map_err(|_| error)
                }
                position => self.read_variable(variable, holder, position?),
            },
        }
    }

    #[inline(never)]
    pub(super) fn put_variable_at(
        &mut self,
        variable: VariableId,
        object: Value,
        index: Value,
        value: Value,
    ) -> Result<()> {
        let holder = self.variable_holder(variable, object)?;
        if let Some(name) = self.ordinary_name(variable, holder) {
            let array = self.member_array(object, name)?;
            return super::index::set(&mut self.heap, array, false, index, value).map(drop);
        }
        let Some(target @ (Target::Object(_) | Target::All)) = Target::of(object) else {
            return self.write_variable(variable, holder, position(index)?, value);
        };
        self.instances_of(target)
            .into_iter()
            .try_for_each(|holder| self.write_variable(variable, holder, position(index)?, value))
    }

    fn variable_holder(&mut self, variable: VariableId, object: Value) -> Result<Struct> {
        object
            .as_struct()
            .or_else(|| self.holder(object))
            .ok_or_else(|| self.no_holder(object, self.library().variable_name(variable)))
    }

    /// The member that an instance variable's name means on something that is not an instance.
    fn ordinary_name(&mut self, variable: VariableId, holder: Struct) -> Option<Name> {
        let name =
            if holder.is_instance() { None } else { self.heap.names.find(self.library().variable_name(variable)) };
        name.filter(|name| self.heap.shapes.instance_variables.contains_key(name))
    }

    /// Finds a member, and points the running instruction's inline cache at it if it is in an ordinary slot.
    #[inline(always)]
    fn refill_cache(&mut self, holder: Struct, name: Name, for_writing: bool) -> Location {
        let (pc, location) = (self.stack.current.pc, self.heap.shapes.locate(holder.shape(), name));
        let found = match location {
            Location::Own(found) if !for_writing || holder.is_plain_slot(found) => u16::try_from(found).ok(),
            _ => None,
        };
        // SAFETY: the dispatch loop saved the running instruction, and holds no reference to it.
        let cache = unsafe { &mut *pc }.cache();
        let Some(found) = found else {
            // Native code takes an empty cache, for the name of a built-in variable, to mean instances.
            if !matches!((location, cache), (Location::Builtin(_), Some((CachedShape(0), _)))) {
                self.tier.seen.note_varied(pc);
            }
            return location;
        };
        if let Some((shape, slot)) = cache {
            if ![0, holder.shape().0].contains(&shape.0) {
                self.tier.seen.note_varied(pc);
            }
            (*shape, *slot) = (CachedShape(holder.shape().0), CachedSlot(found));
        }
        location
    }
}

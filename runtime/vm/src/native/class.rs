//! Objects: structs that stand for the host's own values.
//!
//! An object has no members. Its class's methods are its statics, and any other name is asked of the class's fields, so
//! no inline cache ever holds one.

use gimlet_bytecode::Arity;
use indexmap::IndexMap;

use super::Closure;
use crate::{Callee, Context, Error, Result, Str, Struct, Value, Vm};

#[derive(Default)]
pub struct Class {
    pub name: &'static str,
    pub fields: IndexMap<String, Field>,
    pub methods: IndexMap<String, (Arity, Closure)>,
}

/// Both closures have the object for their `self`.
#[derive(Clone)]
pub struct Field {
    pub get: Closure,
    /// Its one argument is the new value.
    pub set: Option<Closure>,
}

/// A class in one VM.
#[derive(Clone, Copy, Debug)]
pub struct ClassId(Struct);

/// Each class, by the struct that holds its methods.
#[derive(Default)]
struct Classes(IndexMap<Struct, Class>);

impl Vm {
    pub fn define_class(&mut self, class: Class) -> Result<ClassId> {
        let statics = self.heap.new_permanent_struct();
        for (name, (arity, closure)) in &class.methods {
            let native = self.library.add_closure(&format!("{}.{name}", class.name), *arity, closure.clone())?;
            let method = self.heap.method(Callee::Native(native), None);
            statics.set(&mut self.heap, name, method.into())?;
        }
        self.heap.empty_shape(statics)?;
        if self.state.try_get::<Classes>().is_none() {
            self.state.insert(Classes::default());
        }
        self.state.get_mut::<Classes>().0.insert(statics, class);
        Ok(ClassId(statics))
    }

    /// The host tells its objects apart by their addresses.
    pub fn new_object(&mut self, ClassId(statics): ClassId) -> Struct {
        self.heap.new_object(statics)
    }

    #[cold]
    pub(crate) fn get_field(&mut self, object: Struct, name: Str) -> Result<Option<Value>> {
        let Some(field) = self.class_of(object).and_then(|class| class.fields.get(name.as_str())) else {
            return Ok(None);
        };
        let (get, label) = (field.get.clone(), self.heap.pin(name));
        get(self, object, &[]).map(Some).map_err(|error| error.prefixed(&format!("`{label}`")))
    }

    #[cold]
    pub(crate) fn set_field(&mut self, object: Struct, name: Str, value: Value) -> Result<()> {
        if let Some(rules) = self.rules_of(object) {
            let name = self.heap.pin(name);
            let converted = (rules.convert)(self, object, name.as_str(), value)?;
            return converted.map_or(Ok(()), |value| object.set(&mut self.heap, name.as_str(), value));
        }
        let class = self.class_of(object).ok_or_else(|| Error::new("this struct takes no new members"))?;
        let Some(field) = class.fields.get(name.as_str()) else {
            let error = Error::new(format!("{} has no field called `{name}`", class.name));
            return Err(error.suggest(&name, self.field_names(object)));
        };
        let read_only = || Error::new(format!("the field `{name}` of {} can be read but not set", class.name));
        let (set, label) = (field.set.clone().ok_or_else(read_only)?, self.heap.pin(name));
        set(self, object, &[value]).map(drop).map_err(|error| error.prefixed(&format!("`{label}`")))
    }
}

impl Context {
    pub(crate) fn field_names(&self, object: Struct) -> impl Iterator<Item = &str> {
        self.class_of(object).into_iter().flat_map(|class| class.fields.keys()).map(String::as_str)
    }

    fn class_of(&self, object: Struct) -> Option<&Class> {
        self.state.try_get::<Classes>()?.0.get(&object.statics(&self.heap)?)
    }
}

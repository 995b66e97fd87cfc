//! Built-ins that a host adds or replaces while the VM exists.

use std::rc::Rc;

use gimlet_bytecode::{Arity, NativeId, VariableId};

use super::declaration::{Read, Write};
use crate::{Callee, Context, Result, Struct, Value, Vm};

/// It is given the caller's `self` and the arguments, which may be more or fewer than its arity says. It must not panic.
pub type Closure = Rc<dyn Fn(&mut Vm, Struct, &[Value]) -> Result<Value>>;

impl Context {
    /// Makes a function that code cannot name, and gives it. It lasts as long as the VM. Messages call it `label`.
    pub fn unnamed_function(&mut self, label: &str, closure: Closure) -> Result<Value> {
        let native = self.library.add_closure(label, Arity { least: 0, most: None }, closure)?;
        Ok(Callee::Native(native).value())
    }
}

impl Vm {
    /// Adds a function for code that is compiled from now on. If there was a closure of that name, earlier code calls
    /// this one too, and the other is given back. Earlier code may have one of Gimlet's own built into it.
    pub fn define_function(&mut self, name: &str, arity: Arity, closure: Closure) -> Result<Option<Closure>> {
        self.library.define_closure(name, arity, closure)
    }

    /// Changes what reading and writing a built-in variable do. One that is read-only stays so. It is for a VM that has
    /// run no code, since native code may have the old reader built into it.
    pub fn replace_variable(&mut self, variable: VariableId, read: Read, write: Write) {
        self.library.replace_variable(variable, read, write);
    }

    #[inline(never)]
    pub(crate) fn call_closure(&mut self, native: NativeId, arguments: &[Value]) -> Result<Value> {
        let this = self.scope().this;
        match self.library.closure(native) {
            Some(closure) => closure(self, this, arguments),
            None => Err(crate::Error::new("Gimlet lacks this built-in of GameMaker's")),
        }
    }
}

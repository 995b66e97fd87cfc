//! Methods: a function, and perhaps the `self` that it is bound to.

use std::cell::Cell;

use gimlet_bytecode::{FunctionId, NativeId};

use super::cell::{Header, Kind, cell_pointer};
use super::{Heap, Struct};
use crate::Value;

/// Something that can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Script(FunctionId),
    Native(NativeId),
}

impl Callee {
    /// What the function's bare name gives in GML.
    pub fn value(self) -> Value {
        match self {
            Self::Script(function) => function.handle().into(),
            Self::Native(native) => native.0.into(),
        }
    }

    #[inline]
    pub(crate) fn from_number(number: u32) -> Self {
        number
            .checked_sub(FunctionId::FIRST_NUMBER)
            .map_or(Self::Native(NativeId(number)), |id| Self::Script(FunctionId(id)))
    }

    #[inline]
    fn number(self) -> u32 {
        match self {
            Self::Script(function) => function.0 + FunctionId::FIRST_NUMBER,
            Self::Native(native) => native.0,
        }
    }
}

cell_pointer! {
    #[derive(Debug, PartialEq, Eq, Hash)]
    pub struct Method(MethodCell);
}

#[repr(C)]
pub(super) struct MethodCell {
    header: Header,
    target: Cell<Option<Struct>>,
    members: Cell<Option<Struct>>,
}

impl Heap {
    /// Makes a method of a function that the VM has.
    pub fn method(&mut self, callee: Callee, target: Option<Struct>) -> Method {
        let method = self.unpinned_method(callee, target);
        self.pin(method)
    }

    #[inline]
    pub(crate) fn unpinned_method(&mut self, callee: Callee, target: Option<Struct>) -> Method {
        let method = Method(self.allocate(Kind::Method, 0, 0, callee.number()).cast());
        self.collector.barrier(target.map_or(Value::UNDEFINED, Value::from));
        method.cell().target.set(target);
        method.cell().members.set(None);
        method
    }
}

impl Method {
    #[inline]
    pub fn callee(self) -> Callee {
        Callee::from_number(self.cell().header.word.get())
    }

    /// The `self` that it is bound to.
    #[inline]
    pub fn target(self) -> Option<Struct> {
        self.cell().target.get()
    }

    /// A method is also a struct. This holds its members, once it has any.
    pub fn members(self) -> Option<Struct> {
        self.cell().members.get()
    }

    pub(super) fn poison(self) {
        self.cell().target.set(None);
        self.cell().members.set(None);
    }

    pub(crate) fn set_members(self, heap: &mut Heap, members: Struct) {
        heap.collector.barrier(members.into());
        self.cell().members.set(Some(members));
    }
}

#[cfg(feature = "jit")]
const _: () = assert!(std::mem::offset_of!(MethodCell, target) == gimlet_jit::layout::cell::METHOD_TARGET as usize);

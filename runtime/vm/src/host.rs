//! How the VM finds instances, which it does not own.

use gimlet_bytecode::{Handle, HandleKind};

use crate::{Context, Struct, Value};

/// The instances that a value stands for, before a dot or in `with`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Instance(u32),
    /// An object, and its descendants.
    Object(u32),
    All,
}

impl Target {
    /// Instance ids start here. A smaller number is an object.
    pub const FIRST_INSTANCE: u32 = 100_000;

    /// Reads a handle, or a plain number in its place. `self`, `other` and `noone` are not targets.
    #[inline]
    pub fn of(value: Value) -> Option<Self> {
        let number = match value.as_handle() {
            Some(Handle { kind: HandleKind::Instance, index }) => return index.try_into().ok().map(Self::Instance),
            Some(Handle { kind: HandleKind::Object, index }) => return index.try_into().ok().map(Self::Object),
            Some(_) => return None,
            None => value.as_number().filter(|number| !number.is_nan())? as i32,
        };
        match u32::try_from(number) {
            Ok(id) if id >= Self::FIRST_INSTANCE => Some(Self::Instance(id)),
            Ok(object) => Some(Self::Object(object)),
            Err(_) => (number == -3).then_some(Self::All),
        }
    }

    /// `all` has none.
    #[inline]
    pub fn handle(self) -> Option<Handle> {
        match self {
            Self::Instance(id) => Some(HandleKind::Instance.handle(id.cast_signed())),
            Self::Object(index) => Some(HandleKind::Object.handle(index.cast_signed())),
            Self::All => None,
        }
    }
}

/// The world, as far as the language needs it. An implementation keeps its data in [`Vm::state`](crate::Vm::state).
pub trait Host {
    /// The instance whose variables `target.name` reads. An id also finds an instance that is deactivated.
    ///
    /// It is not asked about what it has put in [`Heap::holders`](crate::Heap::holders).
    fn first(&self, vm: &Context, target: Target) -> Option<Struct>;

    /// Appends the active instances of an object or of `all`, in the order that `with` visits them.
    fn collect(&self, vm: &Context, target: Target, into: &mut Vec<Struct>);

    /// Makes the built-in variables of an instance that has [left the host](Struct::leave_host) work again, and says
    /// whether it did.
    fn recall(&self, vm: &mut Context, instance: Struct) -> bool;

    /// An asset's name, or for an instance its object's.
    fn name_of(&self, vm: &Context, handle: Handle) -> Option<String>;
}

/// The host of a VM that has no world.
pub(crate) struct NoHost;

impl Host for NoHost {
    fn first(&self, _: &Context, _: Target) -> Option<Struct> {
        None
    }

    fn collect(&self, _: &Context, _: Target, _: &mut Vec<Struct>) {}

    fn recall(&self, _: &mut Context, _: Struct) -> bool {
        false
    }

    fn name_of(&self, _: &Context, _: Handle) -> Option<String> {
        None
    }
}

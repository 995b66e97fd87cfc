//! The VM without the right to run scripts.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr;

use crate::Vm;

/// What most built-ins take. It can allocate, warn and reach the state, but has no method that runs a script or collects
/// garbage, so every value stays alive and the state stays as it is while one is borrowed.
///
/// A `&mut Vm` coerces to a `&mut Context`. There is no way back.
pub type Context = Vm<NoScripts>;

/// Marks the whole [`Vm`].
pub enum RunsScripts {}

/// Marks a [`Context`].
pub enum NoScripts {}

impl Deref for Vm {
    type Target = Context;

    #[inline(always)]
    fn deref(&self) -> &Context {
        // SAFETY: `Vm` is `repr(C)`, and its parameter appears only in a `PhantomData`.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}

impl DerefMut for Vm {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Context {
        // SAFETY: as above.
        unsafe { &mut *ptr::from_mut(self).cast() }
    }
}

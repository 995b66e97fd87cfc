//! A VM that the host's closures can reach while it is running them.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::NonNull;

use crate::Vm;

/// Like a `RefCell<Vm>`, but whoever has borrowed the VM can [`lend`](Self::lend) it back for a while.
pub struct SharedVm {
    owned: NonNull<Vm>,
    /// The one pointer that may be used now: `owned`, or the innermost loan. Absent while that is borrowed.
    free: Cell<Option<NonNull<Vm>>>,
}

impl SharedVm {
    pub fn new(vm: Vm) -> Self {
        let owned = NonNull::from(Box::leak(Box::new(vm)));
        Self { owned, free: Cell::new(Some(owned)) }
    }

    /// Borrows the VM, unless it is borrowed already. If `work` panics it stays borrowed, as its state is then unknown.
    pub fn with<R>(&self, work: impl FnOnce(&mut Vm) -> R) -> Option<R> {
        let mut vm = self.free.take()?;
        // SAFETY: the pointer is the box's, or comes from a `&mut Vm` that `lend` is still holding. It has been taken out
        // of the cell, so nothing else can use it.
        let result = work(unsafe { vm.as_mut() });
        self.free.set(Some(vm));
        Some(result)
    }

    /// Lets `work` borrow the VM that the caller has borrowed.
    ///
    /// # Panics
    /// If `vm` is another one.
    pub fn lend<R>(&self, vm: &mut Vm, work: impl FnOnce() -> R) -> R {
        struct Loan<'a>(&'a SharedVm);

        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                self.0.free.set(None);
            }
        }

        let vm = NonNull::from(vm);
        assert!(vm == self.owned, "a VM is lent to its own cell");
        let _loan = Loan(self);
        self.free.set(Some(vm));
        work()
    }
}

impl Drop for SharedVm {
    fn drop(&mut self) {
        // SAFETY: `new` made it from a box, and every borrow of it also borrows `self`.
        drop(unsafe { Box::from_raw(self.owned.as_ptr()) });
    }
}

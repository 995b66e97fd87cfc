//! Quick ways to a built-in's commonest answers, which the native tier tries first.
#![allow(unsafe_code)]

use std::any::TypeId;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use super::declaration::DECLINED;
use crate::{Heap, State, Struct, Value, Vm};

/// For a built-in that asks about a place and a target, such as `place_meeting(x, y, obj_wall)`.
///
/// It gives what the built-in would, or else `None`. It cannot change anything or fail, and is not told where the script
/// is, which is what makes it cheap to call. An event usually asks about one target several times over, so what
/// [`find`](Self::find) gives is kept until the state is next borrowed mutably.
pub trait Shortcut: 'static {
    type Caller;
    type Target;

    /// The caller is an instance, or else this gives `None`.
    fn find(state: &State, caller: Struct, target: Value) -> Option<(&Self::Caller, &Self::Target)>;

    /// A coordinate that is not a real is a NaN.
    fn answer(heap: &Heap, caller: Struct, found: (&Self::Caller, &Self::Target), place: [f64; 2]) -> Option<bool>;
}

/// Gives a built-in a [`Shortcut`]: `shortcut!(place_meeting = Type)`.
#[macro_export]
macro_rules! shortcut {
    ($name:ident = $shortcut:ty) => {
        $crate::declare::submit! {
            $crate::declare::Declaration::plain(
                module_path!(),
                &[stringify!($name)],
                $crate::declare::Body::Shortcut($crate::declare::take_shortcut::<$shortcut>),
            )
        }
    };
}

/// What a shortcut found last. It is part of the state that it points into.
pub(crate) struct ShortcutCache {
    caller: Cell<Option<Struct>>,
    target: Cell<Value>,
    finder: Cell<TypeId>,
    found: Cell<[*const (); 2]>,
}

impl ShortcutCache {
    pub(crate) fn new() -> Self {
        Self {
            caller: Cell::new(None),
            target: Cell::new(Value::UNDEFINED),
            finder: Cell::new(TypeId::of::<()>()),
            found: Cell::new([ptr::null(); 2]),
        }
    }

    #[inline(always)]
    pub(crate) fn forget(&mut self) {
        self.caller.set(None);
    }
}

pub extern "C" fn take_shortcut<S: Shortcut>(vm: &Vm, caller: Struct, x: f64, y: f64, target: Value) -> Value {
    let last = &vm.state.shortcut_cache;
    if last.caller.get() != Some(caller) || !last.target.get().is(target) || last.finder.get() != TypeId::of::<S>() {
        return find_and_answer::<S>(vm, caller, x, y, target);
    }
    let [first, second] = last.found.get();
    // SAFETY: `S` took these from the state, which has not been borrowed mutably since, or they would be forgotten.
    let found = unsafe { (&*first.cast(), &*second.cast()) };
    or_declined(|| S::answer(&vm.heap, caller, found, [x, y]).map(Value::from))
}

/// It has the signature of its caller, which can then jump here and need save no registers.
#[inline(never)]
extern "C" fn find_and_answer<S: Shortcut>(vm: &Vm, caller: Struct, x: f64, y: f64, target: Value) -> Value {
    or_declined(|| {
        let found = S::find(&vm.state, caller, target)?;
        let last = &vm.state.shortcut_cache;
        last.caller.set(Some(caller));
        last.target.set(target);
        last.finder.set(TypeId::of::<S>());
        last.found.set([ptr::from_ref(found.0).cast(), ptr::from_ref(found.1).cast()]);
        S::answer(&vm.heap, caller, found, [x, y]).map(Value::from)
    })
}

/// Runs a shortcut's body. Native code cannot be unwound, so a panic declines too, and the built-in is then called in
/// the usual way, where a panic is reported.
#[inline(always)]
pub fn or_declined(body: impl FnOnce() -> Option<Value>) -> Value {
    catch_unwind(AssertUnwindSafe(body)).ok().flatten().unwrap_or(DECLINED)
}

//! Values of the host's types, and the structs that stand for them.

use std::any::{Any, TypeId};
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::rc::Rc;

use gimlet_vm::{ClassId, Heap, Root};

use super::{Engine, Error, FromGml, HostType, IntoGml, Members, Result, Struct, Value};

/// A value of a [`HostType`] that the host and scripts share. Clones are the same value.
///
/// ```
/// # struct Score(u32);
/// # impl gimlet::HostType for Score {
/// #     const NAME: &str = "Score";
/// #     fn describe(members: &mut gimlet::Members<Self>) {
/// #         members.method("add", |score: &mut Score, points: u32| score.0 += points);
/// #     }
/// # }
/// # let engine = gimlet::Engine::new();
/// let score = gimlet::Object::new(&engine, Score(0))?;
/// engine.set_global("tally", &score)?;
/// engine.run("global.tally.add(50);")?;
/// assert_eq!(score.borrow()?.0, 50);
/// # Ok::<(), gimlet::Error>(())
/// ```
pub struct Object<T> {
    data: Rc<RefCell<T>>,
    face: Struct,
}

/// The host's values that one engine owns.
#[derive(Default)]
pub(super) struct Objects {
    classes: RefCell<HashMap<TypeId, ClassId>>,
    /// By the address of the struct that stands for each.
    owned: RefCell<BTreeMap<Option<usize>, Owned>>,
    /// How many collections there had been when collected values were last removed.
    collections: Cell<u64>,
}

struct Owned {
    weak_reference: Root<gimlet_vm::Struct>,
    data: Rc<dyn Any>,
}

impl<T: HostType> Object<T> {
    /// Gives a value to an engine.
    pub fn new(engine: &Engine, value: T) -> Result<Self> {
        let objects = &engine.0.objects;
        let class = objects.class::<T>(engine)?;
        let (face, address, weak_reference) = engine.with(|vm| {
            let face = vm.new_object(class);
            let weak_reference = vm.heap.weak_reference(face.into())?;
            Ok((Struct(engine.hold(vm, face)), address(face), vm.heap.root(weak_reference)))
        })?;
        let data = Rc::new(RefCell::new(value));
        objects.owned.borrow_mut().insert(address, Owned { weak_reference, data: data.clone() });
        Ok(Self { data, face })
    }

    /// Reads the value. That is an error while it is being changed.
    pub fn borrow(&self) -> Result<Ref<'_, T>> {
        self.data.try_borrow().map_err(|_| Self::in_use())
    }

    /// Changes the value. That is an error while it is being read or changed.
    pub fn borrow_mut(&self) -> Result<RefMut<'_, T>> {
        self.data.try_borrow_mut().map_err(|_| Self::in_use())
    }

    fn in_use() -> Error {
        Error::usage(format!("this {} is already in use", T::NAME))
    }
}

impl Objects {
    fn class<T: HostType>(&self, engine: &Engine) -> Result<ClassId> {
        if let Some(&known) = self.classes.borrow().get(&TypeId::of::<T>()) {
            return Ok(known);
        }
        let class = Members::<T>::class(engine);
        let id = engine.with(|vm| vm.define_class(class))?;
        self.classes.borrow_mut().insert(TypeId::of::<T>(), id);
        Ok(id)
    }

    /// Takes out the values whose structs have been collected. Dropping them runs the host's code, so the caller does
    /// that once it has let go of the VM.
    pub(super) fn take_collected(&self, heap: &Heap) -> Vec<Rc<dyn Any>> {
        let collections = heap.collector.statistics.collections;
        if self.collections.replace(collections) == collections {
            return Vec::new();
        }
        let is_dead =
            |owned: &Owned| owned.weak_reference.get().get(heap, "ref").is_none_or(|face| face.is_undefined());
        self.owned.borrow_mut().extract_if(.., |_, owned| is_dead(owned)).map(|(_, owned)| owned.data).collect()
    }
}

fn address(face: gimlet_vm::Struct) -> Option<usize> {
    gimlet_vm::Value::from(face).address()
}

impl<T: HostType> FromGml for Object<T> {
    fn from_gml(value: Value, _: &Engine) -> Result<Self> {
        let found = || -> Result<_> {
            let Value::Struct(face) = &value else { return Ok(None) };
            // The end of `with` removes collected values, one of which may have had the same address.
            let address = face.0.with(|_, _, face| Ok(address(face)))?;
            let data = face.0.link.engine()?.0.objects.owned.borrow().get(&address).map(|owned| owned.data.clone());
            Ok(data.and_then(|data| data.downcast().ok()).map(|data| Self { data, face: face.clone() }))
        };
        found()?.ok_or_else(|| value.unexpected(&format!("a value of the type {}", T::NAME)))
    }
}

impl<T> IntoGml for Object<T> {
    fn into_gml(self, _: &Engine) -> Result<Value> {
        Ok(Value::Struct(self.face))
    }
}

impl<T> IntoGml for &Object<T> {
    fn into_gml(self, engine: &Engine) -> Result<Value> {
        self.clone().into_gml(engine)
    }
}

impl<T> Clone for Object<T> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), face: self.face.clone() }
    }
}

impl<T> PartialEq for Object<T> {
    fn eq(&self, other: &Self) -> bool {
        self.face == other.face
    }
}

impl<T: fmt::Debug> fmt::Debug for Object<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Object").field(&self.data).finish()
    }
}

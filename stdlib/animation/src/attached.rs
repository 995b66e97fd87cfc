//! Built-in variables that few instances use, kept beside the world rather than in every instance.

use gimlet_stdlib_engine::arguments::caller;
use gimlet_vm::{Context, Result, Root, Struct, This, Value, Vm};
use gimlet_world::World;
use gimlet_world::instances::{Slot, State};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A `T` for each instance that has set one, in the order in which they did. The key is the address of its struct.
#[derive(Default)]
pub struct Attached<T>(IndexMap<Option<usize>, (Root<Struct>, T), FxBuildHasher>);

impl<T: Copy + Default + 'static> Attached<T> {
    pub fn read(vm: &Context, This(this): This) -> T {
        vm.state.get::<Self>().0.get(&Value::from(this).address()).map(|&(_, item)| item).unwrap_or_default()
    }

    pub fn existing(&mut self, variables: Struct) -> Option<&mut T> {
        self.0.get_mut(&Value::from(variables).address()).map(|(_, item)| item)
    }

    pub fn edit(vm: &mut Context, this: This, edit: impl FnOnce(&mut T)) -> Result<()> {
        caller(World::of(vm), this)?;
        let entry = vm.state.get_mut::<Self>().0.entry(Value::from(this.0).address());
        edit(&mut entry.or_insert_with(|| (vm.heap.root(this.0), T::default())).1);
        Ok(())
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.values_mut().map(|(_, item)| item)
    }

    /// Forgets the instances that are gone.
    pub fn prune(vm: &mut Vm) {
        let (attached, world) = vm.state.many::<(Self, World)>();
        attached.0.retain(|_, (variables, _)| world.instances.owning(variables.get()).is_some());
    }

    /// Gives a turn to each active instance whose `T` is busy, until one of them asks for another room.
    pub fn take_turns(vm: &mut Vm, is_busy: fn(&T) -> bool, turn: fn(&mut Vm, Slot, This) -> Result<()>) -> Result<()> {
        Self::prune(vm);
        let (attached, world) = vm.state.many::<(Self, World)>();
        let busy = attached.0.values().filter(|(_, item)| is_busy(item));
        for slot in busy.filter_map(|(variables, _)| world.instances.owning(variables.get())).collect::<Vec<_>>() {
            let world = World::of(vm);
            if world.pending().is_none() && world.instances.state(slot) == State::Active {
                turn(vm, slot, This(world.instances.variables(slot)))?;
            }
        }
        Ok(())
    }
}

/// Declares instance variables that are fields of an attached type, each with the type that scripts set it from.
macro_rules! attached_variables {
    ($owner:ty { $($(#[doc = $doc:literal])+ $name:ident, $setter:ident: $type:ty = $field:ident;)* }) => {$(
        $(#[doc = $doc])+
        #[gimlet_vm::variable]
        fn $name(vm: &mut Context, this: This) -> $type {
            Attached::<$owner>::read(vm, this).$field
        }

        #[gimlet_vm::setter($name)]
        fn $setter(vm: &mut Context, this: This, value: $type) -> Result<()> {
            Attached::<$owner>::edit(vm, this, |owner| owner.$field = value)
        }
    )*};
}
pub(crate) use attached_variables;

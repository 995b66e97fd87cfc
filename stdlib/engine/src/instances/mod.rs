//! Instances and objects: their variables, their lives and their events.

mod deactivation;
mod event_constants;
mod events;
mod finding;
pub(crate) mod life;
mod objects;
mod sprite_variables;
mod variables;

gimlet_vm::topic!("Instances");

/// Declares built-in variables of instances, each by how it is read from `World` and `Slot` and, if it can be, written
/// through an `InstanceEdit`.
macro_rules! instance_variables {
    ($(
        #[doc = $doc:tt]
        $name:ident: $type:ty = |$world:ident, $slot:ident| $read:expr $(, set |$edit:ident, $value:pat_param| $write:expr)?;
    )*) => {$(
        #[doc = $doc]
        #[gimlet_vm::variable]
        fn $name($world: &World, this: gimlet_vm::This) -> gimlet_vm::Result<$type> {
            let $slot = $crate::arguments::caller($world, this)?;
            Ok($read)
        }

        $crate::instances::instance_variables!(@setter $name, $type $(, $edit, $value, $write)?);
    )*};
    (@setter $name:ident, $type:ty) => {};
    (@setter $name:ident, $type:ty, $edit:ident, $value:pat_param, $write:expr) => {
        const _: () = {
            #[gimlet_vm::setter($name)]
            fn set(vm: &mut gimlet_vm::Context, this: gimlet_vm::This, value: $type) -> gimlet_vm::Result<()> {
                let ($edit, $value) = ($crate::arguments::edit_caller(vm, this)?, value);
                $write;
                Ok(())
            }
        };
    };
}
use instance_variables;

//! The `with` statement. Its four registers hold the outer `self` and `other`, the instances to visit, and a position.

use gimlet_bytecode::Register;

use super::stack::{Frame, Scope};
use crate::members::NOONE;
use crate::{Error, Result, Struct, Target, Value, Vm};

const INSTANCES: u16 = 2;
const POSITION: u16 = 3;

#[cfg(feature = "jit")]
const _: () =
    assert!(INSTANCES == gimlet_jit::layout::with::INSTANCES && POSITION == gimlet_jit::layout::with::POSITION);

pub(super) fn save_scope(frame: Frame, state: Register) {
    frame.set(state, frame.get(Register::SELF));
    frame.set(state.plus(1), frame.get(Register::OTHER));
}

pub(super) fn restore_scope(frame: Frame, state: Register) {
    if let (Some(this), Some(other)) = (frame.get(state).as_struct(), frame.get(state.plus(1)).as_struct()) {
        frame.set_scope(Scope { this, other });
    }
}

/// Enters the next instance, and says whether there was one. As in GameMaker, it may have been destroyed since.
#[inline]
pub(super) fn advance(frame: Frame, state: Register) -> bool {
    let Some(instances) = frame.get(state.plus(INSTANCES)).as_array() else { return false };
    let position = frame.get(state.plus(POSITION)).bits() as u32;
    let Some(instance) = instances.get(position as usize).and_then(Value::as_struct) else { return false };
    frame.set(state.plus(POSITION), Value::int32(position as i32 + 1));
    frame.set(Register::SELF, instance);
    true
}

impl Vm {
    /// Enters the first instance of `target`, and says whether there was one.
    #[inline(never)]
    pub(super) fn start_with(&mut self, frame: Frame, state: Register, target: Value) -> Result<bool> {
        let outer = frame.scope();
        save_scope(frame, state);
        let (first, instances) = match Target::of(target) {
            Some(_) if let Some(only) = self.heap.holders.only(target) => (Some(only), None),
            Some(many @ (Target::Object(_) | Target::All)) => {
                let mut instances = self.instances_of(many);
                instances.retain(|instance| instance.is_active());
                let all =
                    if instances.len() > 1 { Some(self.heap.collect_array(instances.iter().copied())?) } else { None };
                let first = instances.first().copied();
                self.spare_instances = instances;
                if first.is_some() && all.is_none() {
                    // This puts it in the cache, for the next time.
                    self.holder(target);
                }
                (first, all)
            }
            Some(Target::Instance(_)) => (self.holder(target).filter(|instance| instance.is_active()), None),
            None => (self.single_scope(target)?, None),
        };
        frame.set(state.plus(INSTANCES), instances.map_or(Value::UNDEFINED, Value::from));
        frame.set(state.plus(POSITION), Value::int32(1));
        Ok(first.inspect(|&first| frame.set_scope(outer.entering(first))).is_some())
    }

    fn single_scope(&mut self, target: Value) -> Result<Option<Struct>> {
        match self.holder(target) {
            None if !target.is_undefined() && target.as_number().is_none_or(|number| number > NOONE) => {
                Err(Error::expected("an instance, an object or a struct for `with`", target))
            }
            holder => Ok(holder),
        }
    }
}

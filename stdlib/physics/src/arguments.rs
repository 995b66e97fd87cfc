//! The kinds of argument that the physics built-ins share.

use gimlet_physics::BodyId;
use gimlet_stdlib_engine::arguments::Who;
use gimlet_vm::{Context, EffectClass, Error, FromValue, ParameterType, Result, Value};
use gimlet_world::World;

use crate::state::body_id;

/// Any number but NaN.
#[derive(Clone, Copy)]
pub(crate) struct Real(pub f32);

impl FromValue<'_> for Real {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        match value.to_real()? as f32 {
            number if number.is_nan() => Err(Error::new("physics cannot work with NaN")
                .help("look for 0 divided by 0, or the square root of a negative number")),
            number => Ok(Self(number.clamp(f32::MIN, f32::MAX))),
        }
    }
}

/// One instance. An object stands for its first.
#[derive(Clone, Copy)]
pub(crate) struct One(pub BodyId);

impl FromValue<'_> for One {
    const EFFECT: EffectClass = EffectClass::ReadsState;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        let (who, world) = (Who::from_value(vm, value)?, World::of(vm));
        let slot = if let Who::One(slot) = who { Some(slot) } else { who.active(world).next() };
        slot.map(|slot| Self(body_id(world, slot))).ok_or_else(|| Error::expected("an instance that exists", *value))
    }
}

//! Cameras and views.

mod properties;
mod use_and_life;
mod views;

use gimlet_vm::{Context, EffectClass, Error, FromValue, Heap, IntoValue, ParameterType, Result, Value};
use gimlet_world::World;
use gimlet_world::cameras::{Camera, CameraId};
use gimlet_world::rooms::Views;

pub(crate) use self::properties::follow_value;

gimlet_vm::topic!("Cameras and viewports");

/// A camera's id, or -1 for none.
#[derive(Clone, Copy)]
pub struct MaybeCamera(pub Option<CameraId>);

impl FromValue<'_> for MaybeCamera {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    #[inline]
    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        let id = value.as_number().ok_or_else(|| Error::expected("a camera, such as `view_camera[0]`", value))?;
        Ok(Self((id >= 0.0).then_some(CameraId(id as u32))))
    }
}

impl IntoValue for MaybeCamera {
    #[inline]
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(self.0.map_or(crate::arguments::NOTHING, |camera| camera.0.into()))
    }
}

/// A camera to use. One that is not there is reported with a warning.
#[derive(Clone, Copy)]
struct UsedCamera(Option<CameraId>);

impl UsedCamera {
    #[inline]
    fn get(self, world: &World) -> Option<&Camera> {
        world.cameras.get(self.0?)
    }

    #[inline]
    fn get_mut(self, world: &mut World) -> Option<&mut Camera> {
        world.cameras.get_mut(self.0?)
    }
}

impl FromValue<'_> for UsedCamera {
    const TYPE: ParameterType = ParameterType::Number;

    #[inline]
    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        let camera = Self(MaybeCamera::from_value(vm, value)?.0);
        if camera.get(World::of(vm)).is_none() {
            vm.warn(|_| {
                Error::expected("a camera that exists", *value).help("a room's own cameras are destroyed when it ends")
            });
        }
        Ok(camera)
    }
}

/// One of the eight views.
#[derive(Clone, Copy)]
pub struct ViewNumber(pub usize);

impl ViewNumber {
    #[inline]
    fn new(number: usize) -> Result<Self> {
        let missing = || Error::new(format!("there is no view {number}: they go from 0 to {}", Views::COUNT - 1));
        (number < Views::COUNT).then_some(Self(number)).ok_or_else(missing)
    }
}

impl FromValue<'_> for ViewNumber {
    const TYPE: ParameterType = ParameterType::Number;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        Self::new(usize::from_value(vm, value)?)
    }
}

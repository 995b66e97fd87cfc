//! The current room's eight views. Each property is both an array variable and a pair of functions.

use gimlet_graphics::SurfaceId;
use gimlet_vm::{
    Context, EffectClass, FromValue, HandleKind, Heap, IntoValue, ParameterType, Result, Value, builtin, setter,
    variable,
};
use gimlet_world::World;

use super::{MaybeCamera, ViewNumber};
use crate::arguments::{handle, index_of};

/// Whether the current room is shown through its views.
#[variable]
fn view_enabled(world: &World) -> bool {
    world.room.views.enabled
}

#[setter(view_enabled)]
fn set_view_enabled(world: &mut World, enabled: bool) {
    world.room.views.enabled = enabled;
}

/// The view that is being drawn.
#[variable]
fn view_current(world: &World) -> usize {
    world.current_view()
}

/// Games give a camera here by mistake, and run in GameMaker, so any number that is no view reads view 0.
#[derive(Clone, Copy)]
struct ViewToRead(usize);

impl FromValue<'_> for ViewToRead {
    const TYPE: ParameterType = ParameterType::Number;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        let view = ViewNumber::new(usize::from_value(vm, value)?).map_err(|error| vm.warn(|_| error));
        Ok(Self(view.map_or(0, |view| view.0)))
    }
}

macro_rules! view_properties {
    ($(
        #[doc = $doc:tt]
        $name:ident, $get:ident, $set:ident: $type:ty = |$view:ident| $field:expr $(, as $wrapper:ident)?;
    )*) => {$(
        #[doc = $doc]
        #[variable]
        fn $name(world: &World, index: usize) -> $type {
            $get(world, ViewToRead(ViewNumber::new(index).map_or(0, |view| view.0)))
        }

        const _: () = {
            #[setter($name)]
            fn set(world: &mut World, index: usize, value: $type) -> Result<()> {
                ViewNumber::new(index).map(|view| $set(world, view, value))
            }
        };

        /// Gives this for one view:
        #[doc = $doc]
        #[builtin]
        fn $get(world: &World, ViewToRead(view): ViewToRead) -> $type {
            let $view = &world.room.views.all[view];
            $($wrapper)?($field)
        }

        /// Sets this for one view:
        #[doc = $doc]
        #[builtin]
        fn $set(world: &mut World, ViewNumber(view): ViewNumber, value: $type) {
            let $view = &mut world.room.views.all[view];
            $(let $wrapper(value) = value;)?
            $field = value;
        }
    )*};
}

view_properties! {
    /// The camera that each view looks through, or -1.
    view_camera, view_get_camera, view_set_camera: MaybeCamera = |view| view.camera, as MaybeCamera;
    /// Whether each view is shown.
    view_visible, view_get_visible, view_set_visible: bool = |view| view.visible;
    /// The left edge of each view's port on the screen.
    view_xport, view_get_xport, view_set_xport: i32 = |view| view.port[0];
    /// The top edge of each view's port on the screen.
    view_yport, view_get_yport, view_set_yport: i32 = |view| view.port[1];
    /// The width of each view's port on the screen.
    view_wport, view_get_wport, view_set_wport: i32 = |view| view.port[2];
    /// The height of each view's port on the screen.
    view_hport, view_get_hport, view_set_hport: i32 = |view| view.port[3];
    /// The surface that each view is drawn to, or -1 for the screen.
    view_surface_id, view_get_surface_id, view_set_surface_id: MaybeSurface = |view| view.surface, as MaybeSurface;
}

struct MaybeSurface(Option<SurfaceId>);

impl FromValue<'_> for MaybeSurface {
    const TYPE: ParameterType = ParameterType::Handle(HandleKind::Surface);
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, &value: &Value) -> Result<Self> {
        Ok(Self(index_of(value, HandleKind::Surface)?.map(SurfaceId)))
    }
}

impl IntoValue for MaybeSurface {
    fn into_value(self, _: &mut Heap) -> Result<Value> {
        Ok(handle(HandleKind::Surface, self.0.map(|surface| surface.0)))
    }
}

//! Reading and setting what a camera shows and follows. Asking about one that is not there gives -1.

use gimlet_graphics::{Camera as Matrices, Matrix};
use gimlet_stdlib_draw::Sixteen;
use gimlet_vm::{
    Context, Error, FromValue, HandleKind, Heap, IntoValue, ParameterType, Result, Root, Target, Value, builtin,
};
use gimlet_world::World;
use gimlet_world::cameras::Follow;
use gimlet_world::instances::InstanceId;

use super::UsedCamera;
use crate::arguments::{NOTHING, Object, Script, handle};

macro_rules! getters {
    ($(#[doc = $doc:tt] $name:ident = |$camera:ident| $value:expr;)*) => {$(
        #[doc = $doc]
        #[builtin]
        fn $name(world: &World, heap: &mut Heap, camera: UsedCamera) -> Result<Value> {
            camera.get(world).map_or(Ok(NOTHING), |$camera| $value.into_value(heap))
        }
    )*};
}

getters! {
    /// Gives the left edge of what a camera shows.
    camera_get_view_x = |camera| camera.framing().position[0];
    /// Gives the top edge of what a camera shows.
    camera_get_view_y = |camera| camera.framing().position[1];
    /// Gives the width of what a camera shows.
    camera_get_view_width = |camera| camera.framing().size[0];
    /// Gives the height of what a camera shows.
    camera_get_view_height = |camera| camera.framing().size[1];
    /// Gives how far a camera is turned, in degrees.
    camera_get_view_angle = |camera| camera.framing().angle;
    /// Gives how near to a camera's sides the instance that it follows may come.
    camera_get_view_border_x = |camera| camera.border[0];
    /// Gives how near to a camera's top and bottom the instance that it follows may come.
    camera_get_view_border_y = |camera| camera.border[1];
    /// Gives the most that a camera moves across in a frame while following, or -1 for no limit.
    camera_get_view_speed_x = |camera| camera.speed[0];
    /// Gives the most that a camera moves up or down in a frame while following, or -1 for no limit.
    camera_get_view_speed_y = |camera| camera.speed[1];
    /// Gives the object or the instance that a camera follows, or -1.
    camera_get_view_target = |camera| follow_value(camera.follow);
    /// Gives a camera's view matrix.
    camera_get_view_mat = |camera| camera.matrices().view.0;
    /// Gives a camera's projection matrix.
    camera_get_proj_mat = |camera| camera.matrices().projection.0;
    /// Gives the function that moves a camera in each frame, or -1.
    camera_get_update_script = |camera| Script(camera.update_script.clone());
    /// Gives the function that is called before drawing through a camera, or -1.
    camera_get_begin_script = |camera| Script(camera.begin_script.clone());
    /// Gives the function that is called after drawing through a camera, or -1.
    camera_get_end_script = |camera| Script(camera.end_script.clone());
}

macro_rules! setters {
    ($(#[doc = $doc:tt] $name:ident($($value:ident: $type:ty),*) = |$camera:ident| $change:expr;)*) => {$(
        #[doc = $doc]
        #[builtin]
        fn $name(world: &mut World, camera: UsedCamera, $($value: $type),*) {
            if let Some($camera) = camera.get_mut(world) {
                $change;
            }
        }
    )*};
}

setters! {
    /// Sets the top-left corner of what a camera shows.
    camera_set_view_pos(x: f32, y: f32) = |camera| camera.reframe(|framing| framing.position = [x, y]);
    /// Sets the size of what a camera shows.
    camera_set_view_size(width: f32, height: f32) = |camera| camera.reframe(|framing| framing.size = [width, height]);
    /// Sets how far a camera is turned, in degrees.
    camera_set_view_angle(angle: f32) = |camera| camera.reframe(|framing| framing.angle = angle);
    /// Sets how near to a camera's edges the instance that it follows may come.
    camera_set_view_border(x: f32, y: f32) = |camera| camera.border = [x, y];
    /// Sets the most that a camera moves in a frame while following. -1 is no limit.
    camera_set_view_speed(x: f32, y: f32) = |camera| camera.speed = [x, y];
    /// Sets a function that moves a camera in each frame, in place of following.
    camera_set_update_script(script: CameraScript) = |camera| camera.update_script = script.0;
    /// Sets a function to call before drawing through a camera.
    camera_set_begin_script(script: CameraScript) = |camera| camera.begin_script = script.0;
    /// Sets a function to call after drawing through a camera.
    camera_set_end_script(script: CameraScript) = |camera| camera.end_script = script.0;
}

/// A function for a camera to call, or -1 for none. Unlike a layer, a camera does not take `undefined` for that.
struct CameraScript(Option<Root>);

impl FromValue<'_> for CameraScript {
    const TYPE: ParameterType = ParameterType::Function;

    fn from_value(vm: &mut Context, value: &Value) -> Result<Self> {
        if value.is_undefined() {
            return Err(Error::expected("a function, or -1 for none", *value));
        }
        Script::from_value(vm, value).map(|script| Self(script.0))
    }
}

/// Sets a camera's view matrix.
#[builtin]
fn camera_set_view_mat(vm: &mut Context, camera: UsedCamera, matrix: Value) -> Result<()> {
    set_matrix(vm, camera, matrix, |matrices| &mut matrices.view)
}

/// Sets a camera's projection matrix.
#[builtin]
fn camera_set_proj_mat(vm: &mut Context, camera: UsedCamera, matrix: Value) -> Result<()> {
    set_matrix(vm, camera, matrix, |matrices| &mut matrices.projection)
}

/// With no camera the matrix is not looked at, since it may be the -1 that a getter gave.
fn set_matrix(
    vm: &mut Context,
    camera: UsedCamera,
    matrix: Value,
    select: fn(&mut Matrices) -> &mut Matrix,
) -> Result<()> {
    let matrix = Sixteen::from_value(vm, &matrix);
    if let Some(camera) = camera.get_mut(World::of_mut(vm)) {
        let matrix = matrix?.0;
        camera.set_matrices(|matrices| *select(matrices) = matrix);
    }
    Ok(())
}

/// Sets the object or the instance that a camera follows, or `noone`.
#[builtin]
fn camera_set_view_target(world: &mut World, camera: UsedCamera, target: Value) {
    let follow = followed(world, target);
    if let Some(camera) = camera.get_mut(world) {
        camera.follow = follow;
    }
}

pub(super) fn followed(world: &World, target: Value) -> Option<Follow> {
    let target = target.as_struct().and_then(|instance| instance.instance_id()).unwrap_or(target);
    match Target::of(target)? {
        Target::Instance(id) => Some(Follow::Instance(InstanceId(id.cast_signed()))),
        Target::Object(_) | Target::All => Object::of(world, target).map(Follow::Object),
    }
}

pub(crate) fn follow_value(follow: Option<Follow>) -> Value {
    follow.map_or(NOTHING, |follow| match follow {
        Follow::Object(object) => handle(HandleKind::Object, Some(object.0)),
        Follow::Instance(id) => HandleKind::Instance.handle(id.0).into(),
    })
}

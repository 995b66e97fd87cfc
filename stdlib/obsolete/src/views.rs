//! The `view_` arrays, which read and set the camera of each view.

use gimlet_stdlib_engine::arguments::{NOTHING, Object};
use gimlet_vm::{Error, HandleKind, Result, Value, forward, setter, variable};
use gimlet_world::World;
use gimlet_world::cameras::{Camera, CameraId, Follow};
use gimlet_world::instances::InstanceId;
use gimlet_world::rooms::Views;

fn camera_id(world: &World, view: usize) -> Result<Option<CameraId>> {
    let missing = || Error::new(format!("there is no view {view}: they go from 0 to {}", Views::COUNT - 1));
    Ok(world.room.views.all.get(view).ok_or_else(missing)?.camera)
}

fn camera(world: &World, view: usize) -> Result<Option<&Camera>> {
    Ok(camera_id(world, view)?.and_then(|id| world.cameras.get(id)))
}

fn camera_mut(world: &mut World, view: usize) -> Result<&mut Camera> {
    let camera = camera_id(world, view)?.and_then(|id| world.cameras.get_mut(id));
    camera.ok_or_else(|| Error::new(format!("view {view} has no camera")).help("give it one with `view_set_camera`"))
}

macro_rules! view_arrays {
    ($(#[doc = $doc:tt] $name:ident: |$camera:ident, $value:ident| $get:expr, $set:expr;)*) => {$(
        #[doc = $doc]
        #[variable]
        fn $name(world: &World, index: usize) -> Result<f32> {
            Ok(camera(world, index)?.map_or(0.0, |$camera| $get))
        }

        const _: () = {
            #[setter($name)]
            fn set(world: &mut World, index: usize, $value: f32) -> Result<()> {
                camera_mut(world, index).map(|$camera| $set)
            }
        };
    )*};
}

view_arrays! {
    /// Use `camera_get_view_x` and `camera_set_view_pos` on `view_camera[i]`.
    view_xview: |it, x| it.framing().position[0], it.reframe(|framing| framing.position[0] = x);
    /// Use `camera_get_view_y` and `camera_set_view_pos` on `view_camera[i]`.
    view_yview: |it, y| it.framing().position[1], it.reframe(|framing| framing.position[1] = y);
    /// Use `camera_get_view_width` and `camera_set_view_size` on `view_camera[i]`.
    view_wview: |it, width| it.framing().size[0], it.reframe(|framing| framing.size[0] = width);
    /// Use `camera_get_view_height` and `camera_set_view_size` on `view_camera[i]`.
    view_hview: |it, height| it.framing().size[1], it.reframe(|framing| framing.size[1] = height);
    /// Use `camera_get_view_angle` and `camera_set_view_angle` on `view_camera[i]`.
    view_angle: |it, angle| it.framing().angle, it.reframe(|framing| framing.angle = angle);
    /// Use `camera_get_view_border_x` and `camera_set_view_border` on `view_camera[i]`.
    view_hborder: |it, border| it.border[0], it.border[0] = border;
    /// Use `camera_get_view_border_y` and `camera_set_view_border` on `view_camera[i]`.
    view_vborder: |it, border| it.border[1], it.border[1] = border;
    /// Use `camera_get_view_speed_x` and `camera_set_view_speed` on `view_camera[i]`.
    view_hspeed: |it, speed| it.speed[0], it.speed[0] = speed;
    /// Use `camera_get_view_speed_y` and `camera_set_view_speed` on `view_camera[i]`.
    view_vspeed: |it, speed| it.speed[1], it.speed[1] = speed;
}

/// Use `camera_get_view_target` and `camera_set_view_target` on `view_camera[i]`.
#[variable]
fn view_object(world: &World, index: usize) -> Result<Value> {
    Ok(match camera(world, index)?.and_then(|camera| camera.follow) {
        Some(Follow::Object(object)) => HandleKind::Object.handle(object.0.cast_signed()).into(),
        Some(Follow::Instance(id)) => HandleKind::Instance.handle(id.0).into(),
        None => NOTHING,
    })
}

#[setter(view_object)]
fn set_view_object(world: &mut World, index: usize, target: Value) -> Result<()> {
    let instance = || match gimlet_vm::Target::of(target) {
        Some(gimlet_vm::Target::Instance(id)) => Some(InstanceId(id.cast_signed())),
        _ => Some(world.instances[world.instances.owning(target.as_struct()?)?].id()),
    };
    let follow = Object::of(world, target).map(Follow::Object).or_else(|| instance().map(Follow::Instance));
    camera_mut(world, index).map(|camera| camera.follow = follow)
}

forward! { |_vm|
    /// Use `room_set_viewport` and `room_set_camera`.
    room_set_view(room, view, visible, x, y, w, h, xport, yport, wport, hport, hborder, vborder, hspeed, vspeed, object) =>
        room_set_viewport(room, view, visible, xport, yport, wport, hport),
        camera_create_view(x, y, w, h, 0, object, hspeed, vspeed, hborder, vborder) as camera,
        room_set_camera(room, view, camera);
}

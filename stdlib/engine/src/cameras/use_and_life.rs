//! Creating and destroying cameras, and choosing which is drawn through.

use gimlet_graphics::Graphics;
use gimlet_project::Event;
use gimlet_vm::{Result, Value, builtin};
use gimlet_world::World;
use gimlet_world::cameras::{Camera, Framing};

use super::properties::followed;
use super::{MaybeCamera, UsedCamera};

/// Creates a camera that shows nothing until it is given a size or matrices.
#[builtin]
fn camera_create(world: &mut World) -> Result<u32> {
    Ok(world.cameras.create(Camera::new(Framing::default()))?.0)
}

/// Creates a camera that shows a rectangle of the room, and may follow an instance.
#[builtin]
fn camera_create_view(
    world: &mut World,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    angle: Option<f32>,
    target: Option<Value>,
    x_speed: Option<f32>,
    y_speed: Option<f32>,
    x_border: Option<f32>,
    y_border: Option<f32>,
) -> Result<u32> {
    let mut camera = Camera::new(Framing { position: [x, y], size: [width, height], angle: angle.unwrap_or(0.0) });
    camera.follow = target.and_then(|target| followed(world, target));
    camera.speed = [x_speed, y_speed].map(|speed| speed.unwrap_or(-1.0));
    camera.border = [x_border, y_border].map(|border| border.unwrap_or(0.0));
    Ok(world.cameras.create(camera)?.0)
}

/// Destroys a camera.
#[builtin]
fn camera_destroy(world: &mut World, MaybeCamera(camera): MaybeCamera) {
    camera.into_iter().for_each(|camera| world.destroy_camera(camera));
}

/// Draws through a camera from now until the view or the surface changes. In a draw event it becomes the active one.
#[builtin]
fn camera_apply(world: &mut World, graphics: &mut Graphics, camera: UsedCamera) {
    if let Some(matrices) = camera.get(world).map(Camera::matrices) {
        graphics.set_camera(matrices);
        let (draw_type, _) = Event::Draw.numbers();
        if world.running().is_some_and(|running| running.event.numbers().0 == draw_type) {
            world.cameras.active = camera.0;
        }
    }
}

/// Gives the camera that is being drawn through, or -1 before the first frame is drawn.
#[builtin]
fn camera_get_active(world: &World) -> MaybeCamera {
    MaybeCamera(world.cameras.active)
}

/// Gives the camera of a room that has no views.
#[builtin]
fn camera_get_default(world: &World) -> u32 {
    world.cameras.default.0
}

/// Sets the camera of rooms that have no views.
#[builtin]
fn camera_set_default(world: &mut World, UsedCamera(camera): UsedCamera) {
    world.cameras.default = camera.unwrap_or(world.cameras.default);
}

/// Copies one camera's matrices, position, size, angle, speed and border to another.
#[builtin]
fn camera_copy_transforms(world: &mut World, destination: UsedCamera, source: UsedCamera) {
    if let (Some(source), Some(destination)) = (source.get(world).cloned(), destination.get_mut(world)) {
        destination.copy_transforms(&source);
    }
}

/// Tells whether any of a sphere is within what the current matrices show.
#[builtin]
fn sphere_is_visible(graphics: &Graphics, x: f32, y: f32, z: f32, radius: f32) -> bool {
    let camera = graphics.canvas.state().matrices.camera;
    let matrix = camera.view.then(&camera.projection).0;
    // Each side of what is seen is a plane: the matrix's last column plus or minus another. Depth runs from 0, not -1.
    let sides = [(0, 1.0, 1.0), (0, -1.0, 1.0), (1, 1.0, 1.0), (1, -1.0, 1.0), (2, 1.0, 0.0), (2, -1.0, 1.0)];
    sides.into_iter().all(|(column, sign, last)| {
        let [a, b, c, d] = [0, 4, 8, 12].map(|row| last * matrix[row + 3] + sign * matrix[row + column]);
        a * x + b * y + c * z + d >= -radius * (a * a + b * b + c * c).sqrt()
    })
}

//! Writing the `[physics]` tables of objects and rooms.

use gimlet_project::{Object, ObjectPhysics, PhysicsShape, Room};

use super::FolderContents;
use super::toml::{Document, Raw, ToToml};

pub(super) fn write_object(object: &Object, contents: &mut FolderContents) {
    if !object.uses_physics {
        return;
    }
    let (body, plain, mut file) = (&object.physics, ObjectPhysics::default(), Document::default());
    file.table("[physics]");
    match &body.shape {
        PhysicsShape::None => file.set("shape", "none"),
        PhysicsShape::Box => file.set("shape", "box"),
        PhysicsShape::FittedCircle => file.set("shape", "circle"),
        PhysicsShape::Circle { centre, radius } => {
            file.set("shape", Raw(format!("{{ centre = {}, radius = {} }}", centre.to_toml(), radius.to_toml())));
        }
        PhysicsShape::Polygon(points) => file.set("shape", &points[..]),
    }
    file.set_unless("density", body.density, plain.density);
    file.set_unless("restitution", body.restitution, plain.restitution);
    file.set_unless("friction", body.friction, plain.friction);
    file.set_unless("linear_damping", body.linear_damping, plain.linear_damping);
    file.set_unless("angular_damping", body.angular_damping, plain.angular_damping);
    file.set_unless("group", i32::from(body.group), 0);
    file.set_unless("sensor", body.sensor, plain.sensor);
    file.set_unless("kinematic", body.kinematic, plain.kinematic);
    file.set_unless("awake", body.awake, plain.awake);
    contents.add(format!("objects/{}.toml", object.name), &file);
}

/// After the room's own keys.
pub(super) fn write_room(room: &Room, file: &mut Document) {
    if room.uses_physics {
        file.table("[physics]");
        file.set("gravity", room.physics.gravity);
        file.set("metres_per_pixel", room.physics.metres_per_pixel);
    }
}

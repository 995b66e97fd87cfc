//! The `[physics]` table of `objects/NAME.toml` and of `rooms/NAME.toml`. Having one turns physics on.

use gimlet_project::{Object, ObjectPhysics, PhysicsShape, Room, RoomPhysics};

use super::toml::{Table, Value};

pub(super) fn read_object(file: &Table, object: &mut Object) {
    if let Some(physics) = file.get("physics", |value| value.table(|table| Some(read_body(table)))) {
        (object.uses_physics, object.physics) = (true, physics);
    }
}

pub(super) fn read_room(file: &Table, room: &mut Room) {
    if let Some(physics) = file.get("physics", |value| value.table(|table| Some(read_world(table)))) {
        (room.uses_physics, room.physics) = (true, physics);
    }
}

fn read_body(table: &Table) -> ObjectPhysics {
    let mut body = ObjectPhysics::default();
    table.set("shape", &mut body.shape, read_shape);
    table.set("density", &mut body.density, Value::number);
    table.set("restitution", &mut body.restitution, Value::number);
    table.set("friction", &mut body.friction, Value::number);
    table.set("linear_damping", &mut body.linear_damping, Value::number);
    table.set("angular_damping", &mut body.angular_damping, Value::number);
    table.set("group", &mut body.group, |value| value.whole(i16::MIN..=i16::MAX));
    table.set("sensor", &mut body.sensor, Value::bool);
    table.set("kinematic", &mut body.kinematic, Value::bool);
    table.set("awake", &mut body.awake, Value::bool);
    body
}

/// A word, a circle's table, or a polygon's points.
fn read_shape(value: Value) -> Option<PhysicsShape> {
    if value.is_text() {
        let words =
            [("box", &PhysicsShape::Box), ("circle", &PhysicsShape::FittedCircle), ("none", &PhysicsShape::None)];
        return value.choice(&words).cloned();
    }
    if value.is_table() {
        return value.table(|circle| {
            let centre = circle.require("centre", "[16, 16]", Value::point);
            let radius = circle.require("radius", "16", Value::number);
            Some(PhysicsShape::Circle { centre: centre?, radius: radius? })
        });
    }
    match value.list(Value::point)? {
        points if points.len() < 3 => value.reject("a polygon needs at least 3 points"),
        points => Some(PhysicsShape::Polygon(points)),
    }
}

fn read_world(table: &Table) -> RoomPhysics {
    let mut world = RoomPhysics::default();
    table.set("gravity", &mut world.gravity, Value::point);
    table.set("metres_per_pixel", &mut world.metres_per_pixel, Value::number);
    world
}

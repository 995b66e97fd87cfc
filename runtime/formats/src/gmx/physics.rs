//! The physics settings of objects and rooms.

use gimlet_project::{ObjectPhysics, PhysicsShape, RoomPhysics};

use crate::xml::Tag;

pub(super) fn read_object(root: Tag) -> ObjectPhysics {
    let plain = ObjectPhysics::default();
    if !root.field("PhysicsObject").flag() {
        return plain;
    }
    let points = root.list("PhysicsShapePoints").filter_map(|point| {
        let mut parts = point.value().parts().map(|part| part.number_or(0.0));
        Some([parts.next()?, parts.next()?])
    });
    ObjectPhysics {
        shape: PhysicsShape::from_saved(root.field("PhysicsObjectShape").integer(), points.collect()),
        density: root.field("PhysicsObjectDensity").number_or(plain.density),
        restitution: root.field("PhysicsObjectRestitution").number_or(plain.restitution),
        friction: root.field("PhysicsObjectFriction").number_or(plain.friction),
        linear_damping: root.field("PhysicsObjectLinearDamping").number_or(plain.linear_damping),
        angular_damping: root.field("PhysicsObjectAngularDamping").number_or(plain.angular_damping),
        group: root.field("PhysicsObjectGroup").within(i16::MIN..=i16::MAX),
        sensor: root.field("PhysicsObjectSensor").flag(),
        kinematic: root.field("PhysicsObjectKinematic").flag(),
        awake: root.field("PhysicsObjectAwake").flag_or(true),
    }
}

pub(super) fn read_room(root: Tag) -> RoomPhysics {
    let plain = RoomPhysics::default();
    if !root.field("PhysicsWorld").flag() {
        return plain;
    }
    RoomPhysics {
        gravity: root.point(["PhysicsWorldGravityX", "PhysicsWorldGravityY"]),
        metres_per_pixel: root.field("PhysicsWorldPixToMeters").number_or(plain.metres_per_pixel),
    }
}

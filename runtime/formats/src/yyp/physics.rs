//! The physics settings of objects and rooms.

use gimlet_project::{ObjectPhysics, PhysicsShape, RoomPhysics};

use super::json::Node;

pub(super) fn read_object(root: Node) -> ObjectPhysics {
    let plain = ObjectPhysics::default();
    if !root.get("physicsObject").flag() {
        return plain;
    }
    let points = root.get("physicsShapePoints").items().map(|point| point.point(["x", "y"])).collect();
    ObjectPhysics {
        shape: PhysicsShape::from_saved(root.get("physicsShape").integer(), points),
        density: root.get("physicsDensity").number_or(plain.density),
        restitution: root.get("physicsRestitution").number_or(plain.restitution),
        friction: root.get("physicsFriction").number_or(plain.friction),
        linear_damping: root.get("physicsLinearDamping").number_or(plain.linear_damping),
        angular_damping: root.get("physicsAngularDamping").number_or(plain.angular_damping),
        group: root.get("physicsGroup").within(i16::MIN..=i16::MAX),
        sensor: root.get("physicsSensor").flag(),
        kinematic: root.get("physicsKinematic").flag(),
        awake: root.get("physicsStartAwake").flag_or(true),
    }
}

/// `settings` is a room's `physicsSettings`.
pub(super) fn read_room(settings: Node) -> RoomPhysics {
    let plain = RoomPhysics::default();
    if !settings.get("PhysicsWorld").flag() {
        return plain;
    }
    let scale = settings.get("PhysicsWorldPixToMetres").or(settings.get("PhysicsWorldPixToMeters"));
    RoomPhysics {
        gravity: settings.point(["PhysicsWorldGravityX", "PhysicsWorldGravityY"]),
        metres_per_pixel: scale.number_or(plain.metres_per_pixel),
    }
}

//! The physics settings of objects and rooms. They count only where `uses_physics` is set.

/// The body that each instance of an object starts with in a physics room. A child does not inherit it.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectPhysics {
    pub shape: PhysicsShape,
    /// Kilograms a square metre. With 0 the body is static, or else kinematic.
    pub density: f32,
    pub restitution: f32,
    pub friction: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    /// Bodies that share a positive group always collide, and those that share a negative one never do.
    pub group: i16,
    pub sensor: bool,
    pub kinematic: bool,
    pub awake: bool,
}

/// Coordinates are pixels of the object's sprite, from its top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum PhysicsShape {
    /// The object's code binds its fixtures.
    None,
    /// The sprite's bounding box.
    Box,
    /// The largest circle in the middle of the sprite's bounding box.
    FittedCircle,
    Circle {
        centre: [f32; 2],
        radius: f32,
    },
    Polygon(Vec<[f32; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomPhysics {
    /// Metres a second squared.
    pub gravity: [f32; 2],
    pub metres_per_pixel: f32,
}

impl PhysicsShape {
    /// From the shape's number and points as every version of GameMaker saves them. A circle, number 0, has its centre
    /// and then its radius.
    pub fn from_saved(number: i64, points: Vec<[f32; 2]>) -> Self {
        match (number, &points[..]) {
            (0, &[centre, [radius, _], ..]) => Self::Circle { centre, radius },
            (1.., [_, _, _, ..]) => Self::Polygon(points),
            _ => Self::None,
        }
    }
}

impl Default for ObjectPhysics {
    /// As in GameMaker's editor.
    fn default() -> Self {
        Self {
            shape: PhysicsShape::Box,
            density: 0.5,
            restitution: 0.1,
            friction: 0.2,
            linear_damping: 0.1,
            angular_damping: 0.1,
            group: 0,
            sensor: false,
            kinematic: false,
            awake: true,
        }
    }
}

impl Default for RoomPhysics {
    fn default() -> Self {
        Self { gravity: [0.0, 10.0], metres_per_pixel: 0.1 }
    }
}

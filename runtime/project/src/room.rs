//! Rooms, their views and the instances placed in them.

use gimlet_diagnostics::Span;

use crate::{Color, Layer, ObjectId, RoomPhysics, Variable};

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub name: String,
    /// Neither is 0.
    pub size: [u32; 2],
    pub persistent: bool,
    /// The frames per second that the game changes to as it enters.
    pub speed: Option<f32>,
    /// Front to back.
    pub layers: Vec<Layer>,
    /// In creation order.
    pub instances: Vec<Instance>,
    /// Statements.
    pub creation_code: Option<Span>,
    pub views_enabled: bool,
    pub views: [View; Room::VIEW_COUNT],
    /// Each view is cleared before it is drawn.
    pub clear_views: bool,
    /// The window is cleared before each frame.
    pub clear_display: bool,
    pub uses_physics: bool,
    pub physics: RoomPhysics,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub visible: bool,
    /// The part of the room that the camera shows.
    pub position: [f32; 2],
    pub size: [f32; 2],
    /// Where on the screen it is shown.
    pub port_position: [i32; 2],
    pub port_size: [u32; 2],
    pub follow: Option<ObjectId>,
    /// How near to the edge the followed instance may come.
    pub border: [f32; 2],
    /// The most that the camera moves in a frame; negative for no limit.
    pub speed: [f32; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instance {
    /// Its `id`. These count up from [`Instance::FIRST_ID`] through all the rooms of the game. Instances of one
    /// name in several rooms, as room inheritance makes them, share an id.
    pub id: u32,
    /// A constant that stands for its `id` in all the game's code.
    pub name: Option<String>,
    pub object: ObjectId,
    /// An index into the room's layers.
    pub layer: usize,
    pub placement: Placement,
    pub image_index: f32,
    pub image_speed: f32,
    /// On one layer, an instance with a higher number is drawn later. Equal ones are drawn in creation order.
    pub draw_order: u32,
    /// Set after the object's variables and before Create.
    pub variables: Vec<Variable>,
    /// Statements, run after Create.
    pub creation_code: Option<Span>,
}

/// Where and how something is put in a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: [f32; 2],
    pub scale: [f32; 2],
    /// Degrees, anticlockwise.
    pub angle: f32,
    pub color: Color,
}

impl Room {
    pub const VIEW_COUNT: usize = 8;

    /// An empty room.
    pub fn new(name: impl Into<String>, size: [u32; 2]) -> Self {
        Self {
            name: name.into(),
            size,
            persistent: false,
            speed: None,
            layers: Vec::new(),
            instances: Vec::new(),
            creation_code: None,
            views_enabled: false,
            views: [View::hidden(size); Self::VIEW_COUNT],
            clear_views: true,
            clear_display: true,
            uses_physics: false,
            physics: RoomPhysics::default(),
        }
    }
}

impl View {
    /// A view that is not in use.
    pub fn hidden(size: [u32; 2]) -> Self {
        Self {
            visible: false,
            position: [0.0; 2],
            size: size.map(|side| side as f32),
            port_position: [0; 2],
            port_size: size,
            follow: None,
            border: [32.0; 2],
            speed: [-1.0; 2],
        }
    }
}

impl Instance {
    pub const FIRST_ID: u32 = 100_000;

    /// A plain instance, which has yet to be given its id.
    pub fn new(object: ObjectId, layer: usize, placement: Placement) -> Self {
        Self {
            id: Self::FIRST_ID,
            name: None,
            object,
            layer,
            placement,
            image_index: 0.0,
            image_speed: 1.0,
            draw_order: 0,
            variables: Vec::new(),
            creation_code: None,
        }
    }
}

impl Placement {
    pub fn at(position: [f32; 2]) -> Self {
        Self { position, scale: [1.0; 2], angle: 0.0, color: Color::WHITE }
    }
}

//! Objects: their properties, variable definitions and event code.

use gimlet_diagnostics::Span;
use indexmap::IndexMap;

use crate::{Event, ObjectId, ObjectPhysics, SpriteId};

/// Only events and variables are inherited: the other fields already hold their final values.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub name: String,
    pub parent: Option<ObjectId>,
    pub sprite: Option<SpriteId>,
    pub mask: Option<SpriteId>,
    pub solid: bool,
    pub visible: bool,
    pub persistent: bool,
    /// The depth of its instances that a room places or `instance_create` makes. It takes the place of their layer.
    pub depth: Option<i32>,
    pub uses_physics: bool,
    pub physics: ObjectPhysics,
    /// Overrides of inherited definitions, then its own. They are set in order, after the parent's and before Create.
    pub variables: Vec<Variable>,
    /// The statements of each of its own events. An empty event still hides the parent's.
    pub events: IndexMap<Event, Span>,
}

/// A variable that is set on an instance before its Create event. It may be a built-in one.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// One expression, evaluated with the instance as `self`.
    pub value: Span,
}

impl Object {
    /// A visible object with nothing else to it.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            parent: None,
            sprite: None,
            mask: None,
            solid: false,
            visible: true,
            persistent: false,
            depth: None,
            uses_physics: false,
            physics: ObjectPhysics::default(),
            variables: Vec::new(),
            events: IndexMap::new(),
        }
    }
}

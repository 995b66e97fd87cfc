//! Objects: their properties, and the code that each runs for each event, inherited or its own.

mod hierarchy;

use std::collections::BTreeMap;
use std::rc::Rc;

use gimlet_graphics::SpriteId;
use gimlet_project::{Assets, Event, ObjectId, Project};
use rustc_hash::FxHashMap;

pub use self::hierarchy::{Family, Hierarchy};
use crate::code::{Code, Definition, Units};

#[derive(Debug)]
pub struct Object {
    pub name: String,
    pub sprite: Option<SpriteId>,
    pub mask: Option<SpriteId>,
    pub solid: bool,
    pub visible: bool,
    pub persistent: bool,
    pub depth: Option<i32>,
    pub uses_physics: bool,
    /// Its ancestors' first.
    pub(crate) definitions: Rc<[Definition]>,
    /// How many variables the last instance had after its Create event, which the next is given room for.
    pub(crate) variable_count: usize,
    handlers: FxHashMap<Event, Handler>,
}

/// The code for an event.
#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub event: Event,
    /// The object that it is written in.
    pub owner: ObjectId,
    pub(crate) code: Code,
}

/// The objects that have an event, each with its handler.
pub(crate) type Listeners = Rc<[(ObjectId, Handler)]>;

#[derive(Debug)]
pub struct Objects {
    pub all: Assets<ObjectId, Object>,
    listeners: BTreeMap<Event, Listeners>,
}

impl Objects {
    pub(crate) fn load(project: &Project, hierarchy: &Hierarchy, units: &mut Units) -> Self {
        let mut own: Assets<ObjectId, (Vec<Definition>, Vec<Handler>)> = Assets::default();
        for (owner, object) in project.objects.with_ids() {
            let definitions =
                object.variables.iter().map(|variable| units.definition(variable, &object.name)).collect();
            let handlers = object.events.iter().map(|(&event, &code)| {
                let name = format!("{} event of {}", event.name(|other| &project.objects[other].name), object.name);
                Handler { event, owner, code: units.event(name, code) }
            });
            own.push((definitions, handlers.collect()));
        }
        let inherit = |(id, object): (ObjectId, &gimlet_project::Object)| {
            let mut eldest_first: Vec<_> = hierarchy.lineage(id).map(|ancestor| &own[ancestor]).collect();
            eldest_first.reverse();
            Object {
                name: object.name.clone(),
                sprite: object.sprite,
                mask: object.mask,
                solid: object.solid,
                visible: object.visible,
                persistent: object.persistent,
                depth: object.depth,
                uses_physics: object.uses_physics,
                definitions: eldest_first.iter().flat_map(|(definitions, _)| definitions).cloned().collect(),
                variable_count: 0,
                handlers: eldest_first
                    .iter()
                    .flat_map(|(_, handlers)| handlers)
                    .map(|&handler| (handler.event, handler))
                    .collect(),
            }
        };
        let all: Assets<ObjectId, Object> = project.objects.with_ids().map(inherit).collect();
        let mut listeners = BTreeMap::<_, Vec<_>>::new();
        for (id, object) in all.with_ids() {
            object
                .handlers
                .values()
                .for_each(|&handler| listeners.entry(handler.event).or_default().push((id, handler)));
        }
        Self { all, listeners: listeners.into_iter().map(|(event, list)| (event, list.into())).collect() }
    }

    /// A collision event is answered by the handler for the other object, or else for its nearest ancestor.
    #[inline]
    pub fn handler(&self, hierarchy: &Hierarchy, object: ObjectId, event: Event) -> Option<Handler> {
        let handlers = &self.all[object].handlers;
        match event {
            Event::Collision(other) => {
                hierarchy.lineage(other).find_map(|other| handlers.get(&Event::Collision(other)))
            }
            _ => handlers.get(&event),
        }
        .copied()
    }

    /// The objects that have an event, of their own or inherited.
    pub fn having(&self, event: Event) -> impl Iterator<Item = ObjectId> {
        self.listeners(event).into_iter().flat_map(|listeners| listeners.iter().map(|&(object, _)| object))
    }

    /// Every event that some object has, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.listeners.keys().copied()
    }

    pub(crate) fn listeners(&self, event: Event) -> Option<&Listeners> {
        self.listeners.get(&event)
    }
}

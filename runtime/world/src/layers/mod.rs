//! The layers of a room, and the elements on them. An instance is not an element: it names its own layer.

mod element;
mod tilemap;

use gimlet_graphics::ShaderId;
use gimlet_project as project;
use gimlet_vm::{Error, Result, Root};
use rustc_hash::FxHashMap;

pub use self::element::{Background, Content, Element, ElementKind, SpriteElement, TextElement};
pub(crate) use self::tilemap::TileRules;
pub use self::tilemap::{Tilemap, Tiles};
use crate::instances::InstanceId;

/// More than these in one room means that a game is making them without end.
const MOST_LAYERS: usize = 1 << 16;
const MOST_ELEMENTS: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId(pub i32);

impl ElementId {
    /// Ids from here up stand for instances.
    const FIRST_INSTANCE: i32 = 1 << 30;

    /// The id that an instance has where scripts treat it as an element.
    pub fn of_instance(id: InstanceId) -> Self {
        Self(id.0 | Self::FIRST_INSTANCE)
    }

    pub fn instance(self) -> Option<InstanceId> {
        (self.0 >= Self::FIRST_INSTANCE).then(|| InstanceId(self.0 - Self::FIRST_INSTANCE))
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    pub id: LayerId,
    /// A layer with no name is the engine's own, to hold something at a depth. Scripts do not see it.
    pub name: Option<String>,
    pub depth: i32,
    pub visible: bool,
    pub offset: [f32; 2],
    pub speed: [f32; 2],
    /// Called before and after the layer in each draw event.
    pub scripts: [Option<Root>; 2],
    pub shader: Option<ShaderId>,
    pub filter: Filter,
    elements: Vec<ElementId>,
}

/// A layer's filter or effect.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The room's own, until a script asks for it or replaces it.
    pub listed: Option<Box<project::Effect>>,
    /// The struct that scripts know it by.
    pub handle: Option<Root>,
    pub is_disabled: bool,
}

impl Layer {
    /// In drawing order.
    pub fn elements(&self) -> &[ElementId] {
        &self.elements
    }
}

/// Gives out the ids of layers and elements, which are unique among all rooms.
#[derive(Debug, Default)]
pub struct LayerIds {
    layers: i32,
    elements: i32,
}

impl LayerIds {
    fn layer(&mut self) -> LayerId {
        self.layers = self.layers % i32::MAX + 1;
        LayerId(self.layers)
    }

    fn element(&mut self) -> ElementId {
        self.elements = self.elements % (ElementId::FIRST_INSTANCE - 1) + 1;
        ElementId(self.elements)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Layers {
    /// Of those at one depth, the last is in front.
    layers: Vec<Layer>,
    elements: FxHashMap<ElementId, Element>,
}

impl Layers {
    pub(crate) fn load(room: &project::Room, ids: &mut LayerIds) -> Self {
        let mut layers = Self::default();
        for source in room.layers.iter().rev() {
            let layer = layers.create(ids, source.depth, Some(source.name.clone()));
            (layer.visible, layer.offset, layer.speed) = (source.visible, source.offset, source.speed);
            layer.filter.is_disabled = source.effect.as_ref().is_some_and(|effect| !effect.enabled);
            layer.filter.listed = source.effect.clone().map(Box::new);
            let id = layer.id;
            for element in &source.elements {
                layers.add(ids, id, Content::load(element));
            }
        }
        layers
    }

    /// Follows an edit of the room that these were loaded from. `fresh` is the new room, newly loaded. Layers and
    /// elements keep their ids, and those that the edit has not touched keep what scripts have done to them.
    pub(crate) fn reload(&mut self, old: &project::Room, new: &project::Room, fresh: &Self) {
        for was in old.layers.iter().filter(|was| new.layers.iter().all(|now| now.name != was.name)) {
            self.reload_elements(was, &[], &[]);
        }
        for (now, loaded) in new.layers.iter().rev().zip(&fresh.layers) {
            let was = old.layers.iter().find(|was| was.name == now.name);
            if was == Some(now) {
                continue;
            }
            let id = self.named(&now.name).map(|layer| layer.id);
            match id.and_then(|id| self.get_mut(id)) {
                Some(layer) => {
                    (layer.depth, layer.visible, layer.offset, layer.speed) =
                        (now.depth, now.visible, now.offset, now.speed);
                }
                None => self.layers.push(Layer { elements: Vec::new(), ..loaded.clone() }),
            }
            self.reload_elements(was.unwrap_or(&project::Layer::new(&now.name, 0)), &now.elements, &loaded.elements);
        }
    }

    /// A layer's first elements are those that it was loaded with.
    fn reload_elements(&mut self, was: &project::Layer, now: &[project::Element], fresh_ids: &[ElementId]) {
        let Some(Layer { id: layer, mut elements, .. }) = self.named(&was.name).cloned() else { return };
        let loaded = was.elements.len().min(elements.len());
        let kept = loaded.min(now.len());
        for removed in elements.splice(kept..loaded, fresh_ids[kept..].iter().copied()) {
            self.elements.remove(&removed);
        }
        for (index, (&id, element)) in elements.iter().zip(now).enumerate() {
            if index >= kept || was.elements[index] != *element {
                self.elements.insert(id, Element { layer, content: Content::load(element) });
            }
        }
        if let Some(layer) = self.get_mut(layer) {
            layer.elements = elements;
        }
    }

    /// A copy in which every layer and element has a new id, and the new id for each old layer's.
    pub(crate) fn duplicate(&self, ids: &mut LayerIds) -> (Self, FxHashMap<LayerId, LayerId>) {
        let (mut copy, mut new_ids) = (Self::default(), FxHashMap::default());
        for layer in &self.layers {
            let id = ids.layer();
            new_ids.insert(layer.id, id);
            copy.layers.push(Layer { id, elements: Vec::new(), ..layer.clone() });
            for (_, content) in self.contents(layer) {
                copy.add(ids, id, content.clone());
            }
        }
        (copy, new_ids)
    }

    /// About how many bytes they take.
    pub(crate) fn footprint(&self) -> usize {
        let held = |element: &Element| match &element.content {
            Content::Tilemap(tilemap) => tilemap.footprint(),
            Content::Text(text) => text.text.len(),
            _ => 0,
        };
        let elements = self.elements.values().map(|element| 2 * size_of::<Element>() + held(element));
        let layers = self.layers.iter().map(|layer| size_of::<Layer>() + layer.name.as_ref().map_or(0, String::len));
        elements.chain(layers).sum()
    }

    /// Fails if a script may add nothing more.
    pub fn check_room(&self) -> Result<()> {
        if self.layers.len() < MOST_LAYERS && self.elements.len() < MOST_ELEMENTS {
            return Ok(());
        }
        Err(Error::new("this room has too many layers or elements")
            .help("are some made every frame and never destroyed?"))
    }

    pub fn all(&self) -> &[Layer] {
        &self.layers
    }

    #[inline]
    pub fn get(&self, id: LayerId) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.id == id)
    }

    pub fn get_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.id == id)
    }

    /// Letter case does not matter.
    pub fn named(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    }

    pub fn create(&mut self, ids: &mut LayerIds, depth: i32, name: Option<String>) -> &mut Layer {
        let (offset, speed, scripts) = ([0.0; 2], [0.0; 2], [None, None]);
        let elements = Vec::new();
        self.layers.push_mut(Layer {
            id: ids.layer(),
            name,
            depth,
            visible: true,
            offset,
            speed,
            scripts,
            shader: None,
            filter: Filter::default(),
            elements,
        })
    }

    /// Removes a layer with its elements.
    pub fn destroy(&mut self, id: LayerId) {
        for layer in self.layers.extract_if(.., |layer| layer.id == id) {
            for element in &layer.elements {
                self.elements.remove(element);
            }
        }
    }

    #[inline]
    pub fn element(&self, id: ElementId) -> Option<&Element> {
        self.elements.get(&id)
    }

    #[inline]
    pub fn content_mut(&mut self, id: ElementId) -> Option<&mut Content> {
        self.elements.get_mut(&id).map(|element| &mut element.content)
    }

    /// The elements of one layer, in drawing order.
    pub fn contents<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = (ElementId, &'a Content)> {
        layer.elements.iter().filter_map(|&id| Some((id, &self.element(id)?.content)))
    }

    /// Puts an element on top of a layer's others, if there is such a layer.
    pub fn add(&mut self, ids: &mut LayerIds, layer: LayerId, content: Content) -> Option<ElementId> {
        let id = ids.element();
        self.get_mut(layer)?.elements.push(id);
        self.elements.insert(id, Element { layer, content });
        Some(id)
    }

    pub fn remove(&mut self, id: ElementId) -> Option<Content> {
        let element = self.elements.remove(&id)?;
        self.get_mut(element.layer)?.elements.retain(|&other| other != id);
        Some(element.content)
    }

    /// Does nothing unless both exist.
    pub fn move_element(&mut self, id: ElementId, layer: LayerId) {
        if self.get(layer).is_some()
            && let Some(content) = self.remove(id)
            && let Some(destination) = self.get_mut(layer)
        {
            destination.elements.push(id);
            self.elements.insert(id, Element { layer, content });
        }
    }

    pub(crate) fn scroll(&mut self) {
        for layer in &mut self.layers {
            layer.offset = [0, 1].map(|axis| layer.offset[axis] + layer.speed[axis]);
        }
    }

    /// In no particular order.
    pub(crate) fn contents_mut(&mut self) -> impl Iterator<Item = (ElementId, &mut Content)> {
        self.elements.iter_mut().map(|(&id, element)| (id, &mut element.content))
    }
}

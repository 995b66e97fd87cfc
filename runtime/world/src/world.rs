//! The parts of the world, side by side so that they can be borrowed apart.

use std::cell::Cell;
use std::rc::Rc;

use gimlet_collision::Rules;
use gimlet_graphics::{Graphics, SpriteId, TilesetId};
use gimlet_project::{Assets, Event, Legacy, ObjectId, Project, TimelineId};
use gimlet_vm::{Context, FunctionId};

use crate::Ui;
use crate::cameras::Cameras;
use crate::code::{Code, Units};
use crate::events::Running;
use crate::frame::{Broadcast, DrawOrder, Seeker};
use crate::instances::{InstanceId, Instances, LayerOrDepth, Slot};
use crate::layers::{LayerIds, TileRules, Tilemap};
use crate::objects::{Handler, Hierarchy, Objects};
use crate::rooms::{Room, RoomState, Rooms, Transition};

#[derive(Debug)]
pub struct World {
    pub objects: Objects,
    pub instances: Instances,
    /// The current room.
    pub room: RoomState,
    pub rooms: Rooms,
    pub ui: Ui,
    pub layer_ids: LayerIds,
    pub cameras: Cameras,
    /// The code of each timeline's moments, in the project's order.
    pub moments: Assets<TimelineId, Vec<Code>>,
    /// The messages that sprites have reached in this frame.
    pub broadcasts: Vec<Broadcast>,
    /// The bits of every tile that count when it is drawn or collided with.
    pub tile_bit_mask: u32,
    /// The z that all layers are drawn at, in place of their depths.
    pub forced_depth: Option<f32>,
    pub cursor_sprite: Option<SpriteId>,
    /// What the game gave to `game_end`.
    pub exit_code: i32,
    /// Whether masks, bounding boxes and tile cells are drawn over the room.
    pub shows_outlines: bool,
    /// The instances whose Create events have failed in this frame.
    pub(crate) half_made: Vec<Slot>,
    pub(crate) rules: Rules,
    pub(crate) draws_by_age: bool,
    pub(crate) with_waits_for_create: bool,
    pub(crate) draw_order: DrawOrder,
    pub(crate) running: Cell<Option<Running>>,
    pub(crate) pending: Option<Transition>,
    pub(crate) current_view: usize,
    pub(crate) tilesets: Assets<TilesetId, TileRules>,
    pub(crate) seekers: Rc<[Seeker]>,
    /// What each unit was compiled to.
    pub(crate) functions: Vec<FunctionId>,
}

impl World {
    /// About how many bytes it holds outside the heap.
    pub(crate) fn footprint(&self) -> usize {
        let rooms: usize = self.rooms.all.iter().map(|room| room.footprint()).sum();
        self.instances.footprint() + self.room.layers.footprint() + self.cameras.footprint() + rooms
    }

    pub(crate) fn load(project: &Project, graphics: &Graphics, units: &mut Units) -> Self {
        let hierarchy = Hierarchy::new(project.objects.iter().map(|object| object.parent).collect());
        let objects = Objects::load(project, &hierarchy, units);
        let mut layer_ids = LayerIds::default();
        let rooms = project.rooms.iter().map(|room| Room::load(room, &mut layer_ids, units)).collect();
        let placed = project.placed_instances();
        let first_free_id = placed.map(|instance| InstanceId(instance.id.cast_signed() + 1)).max();
        Self {
            seekers: Seeker::all(&objects),
            objects,
            instances: Instances::new(hierarchy, first_free_id.unwrap_or(InstanceId::FIRST)),
            room: RoomState::empty(),
            rooms: Rooms { all: rooms, order: project.room_order.clone(), current: None, target: None },
            layer_ids,
            ui: Ui::load(project, units),
            cameras: Cameras::new(),
            moments: load_moments(project, units),
            broadcasts: Vec::new(),
            tile_bit_mask: Tilemap::FULL_MASK,
            forced_depth: None,
            cursor_sprite: None,
            exit_code: 0,
            shows_outlines: false,
            half_made: Vec::new(),
            rules: if project.dialect.has(Legacy::CollisionCompatibility) { Rules::Compatible } else { Rules::Modern },
            draws_by_age: project.dialect.has(Legacy::DrawingByAge),
            with_waits_for_create: !project.dialect.has(Legacy::WithBeforeCreate),
            draw_order: DrawOrder::default(),
            running: Cell::new(None),
            pending: None,
            current_view: 0,
            tilesets: load_tilesets(project, graphics),
            functions: Vec::new(),
        }
    }

    #[inline]
    pub fn of(vm: &Context) -> &Self {
        vm.state.get()
    }

    #[inline]
    pub fn of_mut(vm: &mut Context) -> &mut Self {
        vm.state.get_mut()
    }

    /// The code that an object runs for an event.
    #[inline]
    pub fn handler(&self, object: ObjectId, event: Event) -> Option<Handler> {
        self.objects.handler(self.instances.hierarchy(), object, event)
    }

    pub fn running(&self) -> Option<Running> {
        self.running.get()
    }

    /// The view that is being drawn, or else 0.
    pub fn current_view(&self) -> usize {
        self.current_view
    }

    /// An instance's own depth, or its layer's.
    #[inline]
    pub fn depth(&self, slot: Slot) -> f32 {
        match self.instances[slot].layer_or_depth() {
            LayerOrDepth::Depth(depth) => depth,
            LayerOrDepth::Layer(layer) => self.room.layers.get(layer).map_or(0.0, |layer| layer.depth as f32),
        }
    }
}

pub(crate) fn load_tilesets(project: &Project, graphics: &Graphics) -> Assets<TilesetId, TileRules> {
    let tilesets = project.tilesets.with_ids().map(|(id, description)| TileRules {
        description: description.clone(),
        mask: graphics.tilesets.get(id).ok().and_then(|tileset| tileset.precise_mask()),
    });
    tilesets.collect()
}

pub(crate) fn load_moments(project: &Project, units: &mut Units) -> Assets<TimelineId, Vec<Code>> {
    let moments = project.timelines.iter().map(|timeline| {
        let moments = timeline.moments.iter();
        moments.map(|moment| units.event(format!("moment {} of {}", moment.step, timeline.name), moment.code)).collect()
    });
    moments.collect()
}

//! The order in which layers and instances have their turns in one draw event.
//!
//! An instance that only shows its sprite, and is out of view, is left out before the rest are sorted. If a script then
//! changes the view, or one of those instances, they are all put back.

use std::cmp::Reverse;

use gimlet_graphics::{Graphics, Rect};
use gimlet_project::{AssetId, Event, Space};
use gimlet_vm::Context;
use rustc_hash::FxHashMap;

use crate::World;
use crate::instances::{Instance, LayerOrDepth, Ticket};
use crate::layers::LayerId;

/// With fewer turns than this, comparing them is quicker than a radix sort.
const FEW_TURNS: usize = 512;
const RADIX_BITS: u32 = 11;
/// How many turns ahead to prefetch. Sorting by depth leaves instances in no order of address.
const LOOK_AHEAD: usize = 12;

/// The fields of each of these three types sort from the back to the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    level: Level,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Level {
    depth: Reverse<i32>,
    /// Layers come in their order, before instances with only a depth.
    rank: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stroke {
    BeginLayer(LayerId),
    Instance { stacking: i64, ticket: Ticket, has_event: bool },
    EndLayer(LayerId),
}

/// The world keeps one between draw events, for its memory.
#[derive(Debug, Default)]
pub(crate) struct DrawOrder {
    turns: Vec<Turn>,
    taken: usize,
    scratch: Vec<Turn>,
    /// Those of the visible layers.
    levels: FxHashMap<LayerId, Level>,
    /// By object.
    has_event: Vec<bool>,
    culled: Vec<Ticket>,
    view: Option<Rect>,
}

impl Turn {
    pub fn depth(self) -> i32 {
        self.level.depth.0
    }
}

impl DrawOrder {
    /// Lines up the instances that have an event, or with `draws_all` all that may be seen.
    pub(super) fn plan(&mut self, vm: &mut Context, event: Event, draws_all: bool) {
        let (world, graphics) = vm.state.many::<(World, Graphics)>();
        self.turns.clear();
        self.culled.clear();
        self.taken = 0;
        let layers = world.room.layers.all();
        let has_scripts = || layers.clone().any(|layer| layer.scripts.iter().any(Option::is_some));
        let has_instances = |object| world.instances.tickets_of(object).iter().any(|&it| world.instances.is_active(it));
        if !draws_all && !world.objects.having(event).any(has_instances) && !has_scripts() {
            return;
        }
        self.levels.clear();
        for (rank, layer) in (0..).zip(layers).filter(|(_, layer)| layer.visible && layer.id.space() == Space::Room) {
            let level = Level { depth: Reverse(layer.depth), rank };
            self.levels.insert(layer.id, level);
            self.turns.extend([Stroke::BeginLayer, Stroke::EndLayer].map(|end| Turn { level, stroke: end(layer.id) }));
        }
        let mut line = Line::new(&mut self.turns, &self.levels, world);
        let World { instances, objects, .. } = world;
        if draws_all {
            self.has_event.clear();
            self.has_event.resize(instances.hierarchy().len(), false);
            objects.having(event).for_each(|object| self.has_event[object.index()] = true);
            instances.note_moves(&mut vm.heap);
            instances.update_shapes(&graphics.sprites);
            self.view = graphics.canvas.culling_view();
            let has_event = &self.has_event[..];
            instances.cull(
                self.view,
                |object| !has_event[object.index()],
                &mut self.culled,
                |ticket, object, instance| line.add_drawn(ticket, instance, has_event[object.index()]),
            );
        } else {
            for ticket in
                objects.having(event).flat_map(|object| instances.with_prefetching(instances.tickets_of(object)))
            {
                if instances.is_active(ticket) {
                    line.add(ticket, &instances[ticket.slot()], true);
                }
            }
        }
        sort(&mut self.turns, &mut self.scratch);
    }

    #[inline(always)]
    pub(super) fn next(&mut self, world: &World) -> Option<Turn> {
        if let Some(Turn { stroke: Stroke::Instance { ticket, .. }, .. }) = self.turns.get(self.taken + LOOK_AHEAD) {
            world.instances.prefetch_instance(ticket.slot());
        }
        self.taken += 1;
        self.turns.get(self.taken - 1).copied()
    }

    /// Catches up with what scripts have done in a turn.
    #[inline]
    pub(super) fn after_scripts(&mut self, vm: &mut Context, turn: Turn) {
        let (world, graphics) = vm.state.many::<(World, Graphics)>();
        world.instances.note_moves(&mut vm.heap);
        if self.culled.is_empty() {
            return;
        }
        world.instances.update_shapes(&graphics.sprites);
        if world.instances.has_culled_changed() || graphics.canvas.culling_view() != self.view {
            self.put_back_culled(world, turn);
        }
    }

    fn put_back_culled(&mut self, world: &World, last: Turn) {
        let mut line = Line::new(&mut self.turns, &self.levels, world);
        self.culled.drain(..).for_each(|ticket| line.add_drawn(ticket, &world.instances[ticket.slot()], false));
        self.turns.retain(|&turn| turn > last);
        self.taken = 0;
        sort(&mut self.turns, &mut self.scratch);
    }
}

/// Adds instances' turns to a list.
struct Line<'a> {
    turns: &'a mut Vec<Turn>,
    levels: &'a FxHashMap<LayerId, Level>,
    is_by_age: bool,
}

impl<'a> Line<'a> {
    fn new(turns: &'a mut Vec<Turn>, levels: &'a FxHashMap<LayerId, Level>, world: &World) -> Self {
        Self { turns, levels, is_by_age: world.draws_by_age }
    }

    #[inline(always)]
    fn add_drawn(&mut self, ticket: Ticket, instance: &Instance, has_event: bool) {
        if !instance.drawn_by_sequence {
            self.add(ticket, instance, has_event);
        }
    }

    #[inline(always)]
    fn add(&mut self, ticket: Ticket, instance: &Instance, has_event: bool) {
        let level = match instance.place {
            LayerOrDepth::Layer(layer) => self.levels.get(&layer).copied(),
            LayerOrDepth::Depth(depth) => Some(Level { depth: Reverse(depth as i32), rank: u32::MAX }),
        };
        let stacking = if self.is_by_age { 0 } else { instance.stacking };
        if let Some(level) = level {
            self.turns.push(Turn { level, stroke: Stroke::Instance { stacking, ticket, has_event } });
        }
    }
}

/// A radix sort by depth, and then a sort of those at each depth.
///
/// Instances change their depths in the order that their events run, which the radix sort keeps. So those at one depth
/// come in long ordered runs, and the standard stable sort is quick on such runs.
fn sort(turns: &mut Vec<Turn>, scratch: &mut Vec<Turn>) {
    if turns.len() < FEW_TURNS {
        return turns.sort();
    }
    let widen = |(least, most): (i32, i32), turn: &Turn| (least.min(turn.depth()), most.max(turn.depth()));
    let (nearest, furthest) = turns.iter().fold((i32::MAX, i32::MIN), widen);
    let bits = u32::BITS - furthest.abs_diff(nearest).leading_zeros();
    for shift in (0..bits).step_by(RADIX_BITS as usize) {
        let digit = |turn: &Turn| (furthest.abs_diff(turn.depth()) >> shift) as usize % (1 << RADIX_BITS);
        let mut places = [0_u32; 1 << RADIX_BITS];
        turns.iter().for_each(|turn| places[digit(turn)] += 1);
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        scratch.resize(turns.len(), turns[0]);
        for turn in &*turns {
            let place = &mut places[digit(turn)];
            scratch[*place as usize] = *turn;
            *place += 1;
        }
        std::mem::swap(turns, scratch);
    }
    turns.chunk_by_mut(|a, b| a.depth() == b.depth()).for_each(<[Turn]>::sort);
}

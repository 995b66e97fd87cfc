//! Finds the instances on one layer without looking at those on the others.
//!
//! Few games ask, so the lists are made at the first question. They are dropped again once keeping them up to date has
//! cost as much as making them afresh.

use rustc_hash::FxHashMap;

use super::{Instances, LayerOrDepth, Slot, State, Ticket};
use crate::layers::LayerId;
use crate::objects::Family;

#[derive(Debug)]
pub(super) struct LayerLists {
    /// A list may hold a slot twice, or one that has left the layer, until it is next read.
    lists: FxHashMap<LayerId, Vec<Slot>>,
    additions_left: usize,
}

impl Instances {
    /// Those in the room that are on a layer, active or not, oldest first.
    pub fn on_layer(&mut self, layer: LayerId) -> Vec<Slot> {
        let mut list = self.layer_lists().lists.remove(&layer).unwrap_or_default();
        list.retain(|&slot| self.state(slot) != State::Gone && self[slot].place == LayerOrDepth::Layer(layer));
        list.sort_unstable_by_key(|&slot| self.ticket(slot));
        list.dedup();
        let present = list.iter().copied().filter(|&slot| self.state(slot) != State::Stored).collect();
        self.layer_lists().lists.insert(layer, list);
        present
    }

    /// Whether an active member of a family is on a layer. It searches whichever of the two is smaller.
    pub fn is_any_on_layer(&mut self, family: Family, layer: LayerId) -> bool {
        let on_layer = self.layer_lists().lists.get(&layer).map_or(0, Vec::len);
        if on_layer >= self.count(family) {
            return self.active(family).map(Ticket::slot).any(|slot| self[slot].place == LayerOrDepth::Layer(layer));
        }
        let list = self.by_layer.as_ref().and_then(|by_layer| by_layer.lists.get(&layer));
        list.into_iter().flatten().any(|&slot| {
            self.state(slot) == State::Active
                && self[slot].place == LayerOrDepth::Layer(layer)
                && self.hierarchy.belongs(self.object(slot), family)
        })
    }

    #[inline]
    pub(super) fn note_arrival_on_layer(&mut self, slot: Slot, layer: LayerId) {
        let Some(by_layer) = &mut self.by_layer else { return };
        if by_layer.additions_left == 0 {
            self.by_layer = None;
        } else {
            by_layer.additions_left -= 1;
            by_layer.lists.entry(layer).or_default().push(slot);
        }
    }

    fn layer_lists(&mut self) -> &mut LayerLists {
        self.by_layer.get_or_insert_with(|| {
            let mut lists = FxHashMap::<_, Vec<_>>::default();
            for (index, (core, record)) in self.cores.iter().zip(&self.records).enumerate() {
                if let LayerOrDepth::Layer(layer) = record.place
                    && core.state != State::Gone
                {
                    lists.entry(layer).or_default().push(Slot(index as u32));
                }
            }
            LayerLists { lists, additions_left: self.cores.len() }
        })
    }
}

//! Reading a game again while it runs, so that every id which it holds keeps its meaning.
//!
//! Assets keep their numbers, and new ones come after them. One whose files are gone is read as an empty placeholder,
//! to keep its id, and then gets its old description back.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Asset, AssetId, AssetKind, Assets, Instance, Project, RoomId};

use crate::Loaded;

/// The running game that a reload has to stay consistent with.
#[derive(Clone, Debug)]
pub struct ReloadBase {
    pub project: Rc<Project>,
    /// No instance has had this id, or a higher one.
    pub free_instance_id: u32,
}

impl ReloadBase {
    /// The assets that have to keep their numbers. Scripts need not, as no value holds a script's number.
    pub(crate) fn assets(&self) -> impl Iterator<Item = (&str, Asset)> {
        let assets = self.project.names.iter().map(|(name, &asset)| (name.as_str(), asset));
        assets.filter(|(_, asset)| asset.kind != AssetKind::Script)
    }

    /// Where an asset is sorted among those of its kind.
    pub(crate) fn rank(&self, name: &str) -> u32 {
        self.project
            .names
            .get(name)
            .filter(|asset| asset.kind != AssetKind::Script)
            .map_or(u32::MAX, |asset| asset.index)
    }

    /// The last step of reading. `gone` names the assets that were read as placeholders.
    pub(crate) fn finish_reload(&self, gone: &HashSet<String>, Loaded { project, diagnostics }: &mut Loaded) {
        if let Some((name, asset)) = self.assets().find(|(name, asset)| project.names.get(*name) != Some(asset)) {
            let problem = format!("the {} `{name}` cannot change in this way while the game runs", asset.kind.noun());
            return diagnostics.push(Diagnostic::error(problem).help("start the game again"));
        }
        let old = &*self.project;
        for (_, asset) in self.assets().filter(|(name, _)| gone.contains(*name)) {
            restore(asset, &mut project.objects, &old.objects);
            restore(asset, &mut project.sprites, &old.sprites);
            restore(asset, &mut project.tilesets, &old.tilesets);
            restore(asset, &mut project.rooms, &old.rooms);
            restore(asset, &mut project.fonts, &old.fonts);
            restore(asset, &mut project.sounds, &old.sounds);
            restore(asset, &mut project.shaders, &old.shaders);
            restore(asset, &mut project.paths, &old.paths);
            restore(asset, &mut project.timelines, &old.timelines);
            restore(asset, &mut project.curves, &old.curves);
            restore(asset, &mut project.sequences, &old.sequences);
            restore(asset, &mut project.particle_systems, &old.particle_systems);
            project.room_order.retain(|&room| Asset::from(room) != asset);
        }
        self.number_instances(project);
    }

    /// An instance is the same one if it has the same name, or with no name the same room, object and position.
    fn number_instances(&self, project: &mut Project) {
        let key =
            |room: RoomId, instance: &Instance| (room, instance.object, instance.placement.position.map(f32::to_bits));
        let (mut named, mut unnamed) = (HashMap::new(), HashMap::<_, VecDeque<_>>::new());
        for (room, plan) in self.project.rooms.with_ids() {
            for instance in &plan.instances {
                match &instance.name {
                    Some(name) => _ = named.insert(name.clone(), instance.id),
                    None => unnamed.entry(key(room, instance)).or_default().push_back(instance.id),
                }
            }
        }
        let mut next = self.free_instance_id;
        for (room, plan) in (0..).map(RoomId).zip(project.rooms.iter_mut()) {
            for instance in &mut plan.instances {
                instance.id = match &instance.name {
                    Some(name) => *named.entry(name.clone()).or_insert(next),
                    None => unnamed.get_mut(&key(room, instance)).and_then(VecDeque::pop_front).unwrap_or(next),
                };
                next = next.max(instance.id + 1);
            }
        }
        self.number_ui_instances(project, next);
    }

    /// On a UI layer, the instances with one name and object are matched in their order.
    fn number_ui_instances(&self, project: &mut Project, mut next: u32) {
        for layer in &mut project.ui_layers {
            let was = self.project.ui_layers.iter().find(|was| was.name == layer.name && was.space == layer.space);
            let mut ids = HashMap::<_, VecDeque<_>>::new();
            for instance in was.iter().flat_map(|was| was.instances()) {
                ids.entry((instance.name.clone(), instance.object)).or_default().push_back(instance.id);
            }
            for instance in layer.instances_mut() {
                let former = ids.get_mut(&(instance.name.clone(), instance.object)).and_then(VecDeque::pop_front);
                instance.id = former.unwrap_or(next);
                next = next.max(instance.id + 1);
            }
        }
    }
}

fn restore<Id: AssetId, T: Clone>(asset: Asset, new: &mut Assets<Id, T>, old: &Assets<Id, T>) {
    if let Some(id) = asset.id::<Id>() {
        new[id] = old[id].clone();
    }
}

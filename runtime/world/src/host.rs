//! How the language sees the world: instances by id and by object, and assets as handles.

use std::rc::Rc;

use gimlet_graphics::Graphics;
use gimlet_project::{Asset, AssetKind, ObjectId, Project, RoomId, SpriteId};
use gimlet_vm::{Context, Handle, HandleKind, Host, Struct, Target};

use crate::World;
use crate::instances::{InstanceId, State};
use crate::objects::Family;

/// Scripts are left out, as their handles are those of functions, and audio groups are plain numbers.
const HANDLE_KINDS: [(AssetKind, HandleKind); 12] = [
    (AssetKind::Object, HandleKind::Object),
    (AssetKind::Sprite, HandleKind::Sprite),
    (AssetKind::Tileset, HandleKind::Tileset),
    (AssetKind::Room, HandleKind::Room),
    (AssetKind::Font, HandleKind::Font),
    (AssetKind::Sound, HandleKind::Sound),
    (AssetKind::Shader, HandleKind::Shader),
    (AssetKind::Path, HandleKind::Path),
    (AssetKind::Timeline, HandleKind::Timeline),
    (AssetKind::Curve, HandleKind::AnimCurve),
    (AssetKind::Sequence, HandleKind::Sequence),
    (AssetKind::ParticleSystem, HandleKind::ParticleAsset),
];

/// The handle that an asset's name stands for. Scripts and audio groups have none.
pub fn asset_handle(asset: Asset) -> Option<Handle> {
    HANDLE_KINDS.iter().find(|&&(kind, _)| kind == asset.kind).map(|(_, kind)| kind.handle(asset.index.cast_signed()))
}

/// The asset that a handle would stand for, whether or not there is one.
pub fn asset_of(handle: Handle) -> Option<Asset> {
    let &(kind, _) = HANDLE_KINDS.iter().find(|&&(_, kind)| kind == handle.kind)?;
    Some(Asset { kind, index: handle.index.try_into().ok()? })
}

pub(crate) struct WorldHost;

impl Host for WorldHost {
    #[inline]
    fn first(&self, vm: &Context, target: Target) -> Option<Struct> {
        let world = World::of(vm);
        let instances = &world.instances;
        let slot = match target {
            Target::Instance(id) => instances
                .with_id(InstanceId(id.cast_signed()))
                .filter(|&slot| instances.state(slot) != State::Stored)?,
            _ => {
                let family = world.family(target)?;
                let cleaned_up = || instances.present(family).find(|ticket| instances[ticket.slot()].is_ending);
                instances.active(family).next().or_else(cleaned_up)?.slot()
            }
        };
        let variables = instances.variables(slot);
        if let Some(handle) = target.handle().filter(|_| variables.is_active()) {
            let is_only = world.family(target).is_none_or(|family| instances.count(family) == 1);
            vm.heap.holders.remember(handle, variables, is_only);
        }
        Some(variables)
    }

    fn collect(&self, vm: &Context, target: Target, into: &mut Vec<Struct>) {
        let world = World::of(vm);
        if let Some(family) = world.family(target) {
            into.reserve(world.instances.count(family));
            into.extend(world.instances.active(family).map(|ticket| world.instances.variables(ticket.slot())));
        }
    }

    fn recall(&self, vm: &mut Context, instance: Struct) -> bool {
        vm.state.get_mut::<World>().instances.recall(&mut vm.heap, instance).is_some()
    }

    fn name_of(&self, vm: &Context, handle: Handle) -> Option<String> {
        let world = World::of(vm);
        if handle.kind == HandleKind::Instance {
            let slot = world.instances.with_id(InstanceId(handle.index))?;
            return Some(world.objects.all[world.instances.object(slot)].name.clone());
        }
        let asset = asset_of(handle)?;
        match asset.kind {
            AssetKind::Object => world.objects.all.get(ObjectId(asset.index)).map(|object| &object.name),
            AssetKind::Room => world.rooms.all.get(RoomId(asset.index)).map(|room| &room.name),
            AssetKind::Sprite => {
                vm.state.get::<Graphics>().sprites.get(SpriteId(asset.index)).ok().map(|sprite| &sprite.name)
            }
            _ => vm.state.get::<Rc<Project>>().names.iter().find(|&(_, &other)| other == asset).map(|(name, _)| name),
        }
        .cloned()
    }
}

impl World {
    /// The family that `all` or an object stands for, if there is such an object.
    #[inline]
    pub fn family(&self, target: Target) -> Option<Family> {
        match target {
            Target::All => Some(Family::All),
            Target::Object(index) => self.objects.all.get(ObjectId(index)).map(|_| Family::Of(ObjectId(index))),
            Target::Instance(_) => None,
        }
    }
}

//! Finding assets by name, by kind and by tag.

use std::collections::BTreeMap;
use std::rc::Rc;

use gimlet_graphics::Graphics;
use gimlet_project::{Asset, AssetKind, Project};
use gimlet_vm::{Argument, Callee, Context, HandleKind, Result, Value, Vm, builtin, constants};
use gimlet_world::{World, asset_handle, asset_of};

use crate::arguments::NOTHING;

gimlet_vm::topic!("Assets and tags");

const UNKNOWN: i32 = -1;

macro_rules! asset_types {
    ($($name:ident = $number:literal: $kind:ident,)*) => {
        constants! { asset_unknown = UNKNOWN, $($name = $number,)* }

        const TYPES: &[(i32, AssetKind)] = &[$(($number, AssetKind::$kind),)*];
    };
}

asset_types! {
    asset_object = 0: Object,
    asset_sprite = 1: Sprite,
    asset_sound = 2: Sound,
    asset_room = 3: Room,
    asset_path = 4: Path,
    asset_script = 5: Script,
    asset_font = 6: Font,
    asset_timeline = 7: Timeline,
    asset_shader = 8: Shader,
    asset_sequence = 9: Sequence,
    asset_animationcurve = 10: Curve,
    asset_particlesystem = 11: ParticleSystem,
    asset_tiles = 13: Tileset,
}

/// The tags that the project and its scripts have given.
struct Tags(BTreeMap<Tagged, Vec<String>>);

/// What can have tags.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tagged {
    Asset(Asset),
    /// A script or a script function, by name. A script shares its tags with the function that has its name.
    Script(String),
}

impl Tagged {
    fn of(project: &Project, asset: Asset) -> Self {
        let script = asset.id().and_then(|script| project.scripts.get(script));
        script.map_or(Self::Asset(asset), |script| Self::Script(script.name.clone()))
    }

    fn find(vm: &Context, value: Value, asset_type: Option<i32>) -> Option<Self> {
        let is_script = match value.as_handle() {
            Some(handle) => handle.kind == HandleKind::Script,
            None => value.as_method().is_some() || asset_type.and_then(kind_of) == Some(AssetKind::Script),
        };
        let name = value.as_str().or_else(|| vm.callee(value).filter(|_| is_script).map(|it| vm.callee_name(it)));
        match name.filter(|name| vm.function_named(name).is_some()) {
            Some(name) => Some(Self::Script(name.to_owned())),
            None => identify(vm, value, asset_type).map(|asset| Self::of(project(vm), asset)),
        }
    }

    /// Its own tags, and then those that say that it is a constructor and which it inherits from.
    fn tags(&self, vm: &Context) -> Vec<String> {
        let mut tags = vm.state.get::<Tags>().0.get(self).cloned().unwrap_or_default();
        if let Self::Script(name) = self
            && let Some(function) = vm.function_named(name).and_then(|function| vm.function_info(function))
        {
            tags.extend(function.is_constructor.then(|| "@@constructor".to_owned()));
            tags.extend(function.parent.iter().map(|parent| format!("@@parent={parent}")));
        }
        tags
    }
}

/// One tag, or an array of them.
struct TagList(Vec<String>);

impl Argument<'_> for TagList {
    fn from_argument(vm: &mut Vm, &value: &Value) -> Result<Self> {
        let values = value.as_array().map_or_else(|| vec![value], |array| array.snapshot(&mut vm.heap));
        values.iter().map(|tag| <&str>::from_argument(vm, tag).map(str::to_owned)).collect::<Result<_>>().map(Self)
    }
}

pub(crate) fn install(vm: &mut Vm, project: &Project) {
    let tags = project.tags.iter().map(|(&asset, tags)| (Tagged::of(project, asset), tags.clone())).collect();
    vm.state.insert(Tags(tags));
}

/// Gives the asset or the script function with a name, or -1.
#[builtin]
fn asset_get_index(vm: &Context, name: &str) -> Value {
    function_named(vm, name).or_else(|| value_of(vm, named(vm, name)?)).unwrap_or(NOTHING)
}

/// Gives the `asset_` constant for the kind of an asset, from its name or its handle.
#[builtin]
fn asset_get_type(vm: &Context, asset: Value) -> i32 {
    let is_function = asset.as_str().map_or_else(
        || asset.as_handle().is_some_and(|handle| handle.kind == HandleKind::Script),
        |name| vm.function_named(name).is_some(),
    );
    let kind = if is_function { Some(AssetKind::Script) } else { identify(vm, asset, None).map(|asset| asset.kind) };
    TYPES.iter().find(|&&(_, other)| Some(other) == kind).map_or(UNKNOWN, |&(number, _)| number)
}

/// Gives an array of all the assets of one kind.
#[builtin]
fn asset_get_ids(vm: &mut Context, asset_type: i32) -> Vec<Value> {
    let assets: Vec<Asset> = match kind_of(asset_type) {
        Some(AssetKind::Script) => {
            return vm.global_functions().filter_map(|(name, _)| function_named(vm, name)).collect();
        }
        Some(AssetKind::Sprite) => vm.state.get::<Graphics>().sprites.ids().into_iter().map(Asset::from).collect(),
        Some(AssetKind::Font) => vm.state.get::<Graphics>().fonts.ids().into_iter().map(Asset::from).collect(),
        Some(AssetKind::Room) => World::of(vm).rooms.all.with_ids().map(|(id, _)| id.into()).collect(),
        kind => project(vm).names.values().copied().filter(|asset| Some(asset.kind) == kind).collect(),
    };
    assets.into_iter().filter_map(|asset| value_of(vm, asset)).collect()
}

/// Gives an array of an asset's tags.
#[builtin]
fn asset_get_tags(vm: &mut Context, asset: Value, asset_type: Option<i32>) -> Vec<String> {
    all_tags(vm, asset, asset_type).unwrap_or_default()
}

/// Tells whether an asset has every one of some tags.
#[builtin]
fn asset_has_tags(vm: &mut Context, asset: Value, TagList(tags): TagList, asset_type: Option<i32>) -> bool {
    all_tags(vm, asset, asset_type).is_some_and(|own| tags.iter().all(|tag| own.contains(tag)))
}

/// Tells whether an asset has any of some tags.
#[builtin]
fn asset_has_any_tag(vm: &mut Context, asset: Value, TagList(tags): TagList, asset_type: Option<i32>) -> bool {
    all_tags(vm, asset, asset_type).is_some_and(|own| tags.iter().any(|tag| own.contains(tag)))
}

/// Gives tags to an asset, and tells whether any was new.
#[builtin]
fn asset_add_tags(vm: &mut Context, asset: Value, TagList(tags): TagList, asset_type: Option<i32>) -> bool {
    retag(tags_of(vm, asset, asset_type), |own| {
        for tag in tags {
            if !own.contains(&tag) {
                own.push(tag);
            }
        }
    })
}

/// Takes tags from an asset, and tells whether it had any of them.
#[builtin]
fn asset_remove_tags(vm: &mut Context, asset: Value, TagList(tags): TagList, asset_type: Option<i32>) -> bool {
    retag(tags_of(vm, asset, asset_type), |own| own.retain(|tag| !tags.contains(tag)))
}

/// Takes all tags from an asset, and tells whether it had any.
#[builtin]
fn asset_clear_tags(vm: &mut Context, asset: Value, asset_type: Option<i32>) -> bool {
    retag(tags_of(vm, asset, asset_type), Vec::clear)
}

/// Gives an array of the names of the assets that have any of some tags.
#[builtin]
fn tag_get_assets(vm: &Context, tags: TagList) -> Vec<String> {
    let name = |tagged| match tagged {
        Tagged::Asset(asset) => name_of(vm, asset),
        Tagged::Script(name) => Some(name),
    };
    tagged(vm, &tags).filter_map(name).collect()
}

/// Gives an array of the assets of one kind that have any of some tags.
#[builtin]
fn tag_get_asset_ids(vm: &Context, tags: TagList, asset_type: i32) -> Vec<Value> {
    let value = |tagged| match (tagged, kind_of(asset_type)?) {
        (Tagged::Asset(asset), kind) if asset.kind == kind => value_of(vm, asset),
        (Tagged::Script(name), AssetKind::Script) => function_named(vm, &name),
        _ => None,
    };
    tagged(vm, &tags).filter_map(value).collect()
}

fn project(vm: &Context) -> &Project {
    vm.state.get::<Rc<Project>>()
}

fn kind_of(asset_type: i32) -> Option<AssetKind> {
    TYPES.iter().find(|&&(number, _)| number == asset_type).map(|&(_, kind)| kind)
}

fn named(vm: &Context, name: &str) -> Option<Asset> {
    project(vm).names.get(name).copied()
}

fn name_of(vm: &Context, asset: Asset) -> Option<String> {
    match asset.id() {
        Some(script) => project(vm).scripts.get(script).map(|script| script.name.clone()),
        None => vm.host.name_of(vm, asset_handle(asset)?),
    }
}

fn function_named(vm: &Context, name: &str) -> Option<Value> {
    Some(Callee::Script(vm.function_named(name)?).value())
}

fn value_of(vm: &Context, asset: Asset) -> Option<Value> {
    asset_handle(asset).map(Value::from).or_else(|| function_named(vm, &name_of(vm, asset)?))
}

/// The asset that a name, a handle, or a number of some kind stands for, if there is one.
fn identify(vm: &Context, value: Value, asset_type: Option<i32>) -> Option<Asset> {
    let asset = match (value.as_str(), value.as_handle()) {
        (Some(name), _) => return named(vm, name),
        (_, Some(handle)) => asset_of(handle)?,
        _ => Asset { kind: kind_of(asset_type?)?, index: (value.as_number()? as i64).try_into().ok()? },
    };
    name_of(vm, asset).map(|_| asset)
}

fn all_tags(vm: &Context, value: Value, asset_type: Option<i32>) -> Option<Vec<String>> {
    Some(Tagged::find(vm, value, asset_type)?.tags(vm))
}

/// The tags that scripts can change.
fn tags_of(vm: &mut Context, value: Value, asset_type: Option<i32>) -> Option<&mut Vec<String>> {
    let asset = Tagged::find(vm, value, asset_type)?;
    Some(vm.state.get_mut::<Tags>().0.entry(asset).or_default())
}

/// Says whether the number of tags changed.
fn retag(tags: Option<&mut Vec<String>>, change: impl FnOnce(&mut Vec<String>)) -> bool {
    tags.is_some_and(|tags| {
        let before = tags.len();
        change(tags);
        tags.len() != before
    })
}

fn tagged<'a>(vm: &'a Context, TagList(wanted): &'a TagList) -> impl Iterator<Item = Tagged> {
    let given = &vm.state.get::<Tags>().0;
    let constructors = vm
        .global_functions()
        .filter(move |&(_, function)| vm.function_info(function).is_some_and(|function| function.is_constructor))
        .map(|(name, _)| Tagged::Script(name.to_owned()));
    let all = given.keys().cloned().chain(constructors.filter(move |constructor| !given.contains_key(constructor)));
    all.filter(move |tagged| tagged.tags(vm).iter().any(|tag| wanted.contains(tag)))
}

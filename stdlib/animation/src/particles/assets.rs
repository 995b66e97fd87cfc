//! Particle system assets, and the structs that describe them and running systems.

use gimlet_animation::particles::{
    Asset, AssetId, Emitter, EmitterId, Palette, ParticleType, System, SystemId, TypeId,
};
use gimlet_graphics::Colour;
use gimlet_stdlib_engine::arguments::{MaybeSprite, handle};
use gimlet_vm::{Context, Fields, FromValue, HandleKind, Record, Result, Value, Vm, builtin, fields, record};

use crate::arguments::{Choice, Kept, Known, Maybe};

const ASSET_FIELDS: &Fields<Asset> = fields! { Asset:
    "xorigin" => origin[0], "yorigin" => origin[1],
    "oldtonew" => oldest_first, "global_space" => global_space,
};
const EMITTER_FIELDS: &Fields<Emitter> = fields! { Emitter:
    "number" => count, "xmin" => region.min.x, "xmax" => region.max.x, "ymin" => region.min.y, "ymax" => region.max.y,
    "delay_min" => delay.min, "delay_max" => delay.max, "interval_min" => interval.min, "interval_max" => interval.max,
    "enabled" => enabled, "relative" => relative,
};
const TYPE_FIELDS: &Fields<ParticleType> = fields! { ParticleType:
    "frame" => sprite_use.first_frame, "xscale" => scale[0], "yscale" => scale[1],
    "size_xmin" => size[0].min, "size_xmax" => size[0].max, "size_ymin" => size[1].min, "size_ymax" => size[1].max,
    "size_xincr" => size[0].increase, "size_yincr" => size[1].increase,
    "size_xwiggle" => size[0].wiggle, "size_ywiggle" => size[1].wiggle,
    "life_min" => life[0], "life_max" => life[1], "death_number" => on_death.count, "step_number" => on_step.count,
    "speed_min" => speed.min, "speed_max" => speed.max, "speed_incr" => speed.increase, "speed_wiggle" => speed.wiggle,
    "dir_min" => direction.min, "dir_max" => direction.max,
    "dir_incr" => direction.increase, "dir_wiggle" => direction.wiggle,
    "grav_amount" => gravity, "grav_dir" => gravity_direction,
    "ang_min" => orientation.min, "ang_max" => orientation.max,
    "ang_incr" => orientation.increase, "ang_wiggle" => orientation.wiggle,
    "alpha1" => alphas[0], "alpha2" => alphas[1], "alpha3" => alphas[2],
    "animate" => sprite_use.animate, "stretch" => sprite_use.stretch, "random" => sprite_use.random,
    "ang_relative" => orientation_is_relative, "additive" => additive,
};
const COLOURS: [&str; 3] = ["color1", "color2", "color3"];

/// Whether a particle system asset exists.
#[builtin]
fn particle_exists(vm: &mut Context, asset: Value) -> bool {
    AssetId::find(vm, asset).is_some()
}

/// Deletes a particle system asset, with the types that `particle_add` made for it.
#[builtin]
fn particle_delete(vm: &mut Context, asset: Known<AssetId>) {
    for kind in asset.remove(vm).into_iter().flat_map(|asset| asset.own_types) {
        Known(Some(kind)).remove(vm);
    }
}

/// A struct that describes a particle system asset, or a running system.
#[builtin]
fn particle_get_info(vm: &mut Context, asset: Value) -> Result<Option<Record>> {
    if asset.as_handle().is_some_and(|handle| handle.kind == HandleKind::ParticleSystem) {
        let system = Known::from_value(vm, &asset)?;
        return part_system_get_info(vm, system);
    }
    let Some(asset) = Known::<AssetId>::from_value(vm, &asset)?.get(vm).cloned() else { return Ok(None) };
    let emitters = (0..).map(EmitterId).zip(asset.emitters.clone()).collect();
    describe(vm, asset, &System::default(), emitters).map(Some)
}

/// A struct that describes a running particle system.
#[builtin]
fn part_system_get_info(vm: &mut Context, system: Known<SystemId>) -> Result<Option<Record>> {
    let Some(system) = system.get(vm).cloned() else { return Ok(None) };
    let source = Known(system.asset).read(vm, |asset| asset.clone());
    let asset = Asset { oldest_first: system.oldest_first, global_space: system.global_space, ..source };
    let mut emitters: Vec<_> = system.emitters().map(|(id, emitter)| (id, emitter.clone())).collect();
    if system.asset.is_some() {
        emitters.reverse();
    }
    describe(vm, asset, &system, emitters).map(Some)
}

/// Makes a particle system asset from a struct like those of `particle_get_info`. Any member may be left out.
#[builtin]
fn particle_add(vm: &mut Vm, info: Record) -> Result<Known<AssetId>> {
    let mut asset = Asset { oldest_first: true, ..Asset::default() };
    info.get_fields(vm, &mut asset, ASSET_FIELDS)?;
    for emitter in info.records(vm, "emitters")? {
        asset.emitters.push(read_emitter(vm, emitter, &mut asset.own_types)?);
    }
    Ok(AssetId::add(vm, asset))
}

fn describe(vm: &mut Context, asset: Asset, system: &System, emitters: Vec<(EmitterId, Emitter)>) -> Result<Record> {
    let emitters =
        emitters.into_iter().map(|(id, emitter)| describe_emitter(vm, id, emitter)).collect::<Result<Vec<_>>>()?;
    let info = record!(&mut vm.heap, {
        "name": asset.name.as_str(),
        "xdraw": system.pose.position.x,
        "ydraw": system.pose.position.y,
        "angle": system.pose.angle,
        "color": system.pose.shade.blend,
        "emitters": emitters,
    });
    info.put_fields(&mut vm.heap, &asset, ASSET_FIELDS)?;
    Ok(info)
}

fn describe_emitter(vm: &mut Context, id: EmitterId, emitter: Emitter) -> Result<Record> {
    let info = record!(&mut vm.heap, {
        "ind": handle(HandleKind::ParticleEmitter, Some(id.0)),
        "name": emitter.name.as_str(),
        "mode": emitter.mode as i32,
        "shape": emitter.region.outline as i32,
        "distribution": emitter.region.distribution as i32,
        "delay_unit": emitter.delay.unit as i32,
        "interval_unit": emitter.interval.unit as i32,
        "parttype": describe_type(vm, Known(emitter.kind))?,
    });
    info.put_fields(&mut vm.heap, &emitter, EMITTER_FIELDS)?;
    Ok(info)
}

fn describe_type(vm: &mut Context, id: Known<TypeId>) -> Result<Option<Record>> {
    let Some(kind) = id.get(vm).cloned() else { return Ok(None) };
    let info = record!(&mut vm.heap, {
        "ind": id,
        "sprite": MaybeSprite(kind.sprite),
        "shape": kind.shape as i32,
        "death_type": Known(kind.on_death.kind),
        "step_type": Known(kind.on_step.kind),
    });
    let colours = match kind.palette {
        Palette::Fade(colours) => colours,
        Palette::Mix([one, other]) => [one, other, other],
        Palette::Rgb(_) | Palette::Hsv(_) => [Colour::WHITE; 3],
    };
    COLOURS.iter().zip(colours).try_for_each(|(name, colour)| info.put(&mut vm.heap, name, colour.to_gml()))?;
    info.put_fields(&mut vm.heap, &kind, TYPE_FIELDS)?;
    Ok(Some(info))
}

fn read_emitter(vm: &mut Vm, info: Record, own_types: &mut Vec<TypeId>) -> Result<Emitter> {
    let mut emitter = Emitter::default();
    info.get_fields(vm, &mut emitter, EMITTER_FIELDS)?;
    emitter.name = info.text(vm, "name")?;
    choose(vm, info, "mode", &mut emitter.mode)?;
    choose(vm, info, "shape", &mut emitter.region.outline)?;
    choose(vm, info, "distribution", &mut emitter.region.distribution)?;
    choose(vm, info, "delay_unit", &mut emitter.delay.unit)?;
    choose(vm, info, "interval_unit", &mut emitter.interval.unit)?;
    let described = info.get::<Value>(vm, "parttype")?.map_or(Some(vm.heap.new_struct()), Value::as_struct);
    emitter.kind = match described {
        Some(described) => {
            let kind = read_type(vm, Record(described))?;
            Some(*own_types.push_mut(TypeId::registry(vm).add(kind)))
        }
        None => type_member(vm, info, "parttype")?,
    };
    Ok(emitter)
}

fn read_type(vm: &mut Context, info: Record) -> Result<ParticleType> {
    let mut kind = ParticleType::default();
    info.get_fields(vm, &mut kind, TYPE_FIELDS)?;
    choose(vm, info, "shape", &mut kind.shape)?;
    kind.sprite = info.get::<MaybeSprite>(vm, "sprite")?.and_then(|sprite| sprite.0);
    kind.on_step.kind = type_member(vm, info, "step_type")?;
    kind.on_death.kind = type_member(vm, info, "death_type")?;
    let mut colours = [Colour::WHITE; 3];
    for (name, colour) in COLOURS.iter().zip(&mut colours) {
        *colour = info.get(vm, name)?.map_or(*colour, |given| Colour::new(given, 1.0));
    }
    Ok(ParticleType { palette: Palette::Fade(colours), ..kind })
}

fn choose<T: gimlet_animation::ConstantEnum>(vm: &mut Context, info: Record, name: &str, field: &mut T) -> Result<()> {
    *field = info.get(vm, name)?.map_or(*field, |Choice(member)| member);
    Ok(())
}

fn type_member(vm: &mut Context, info: Record, name: &str) -> Result<Option<TypeId>> {
    Ok(info.get(vm, name)?.and_then(|Maybe(kind)| kind))
}

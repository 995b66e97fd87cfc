//! Describing a whole room to a script.

use std::collections::BTreeMap;

use gimlet_graphics::Graphics;
use gimlet_project::{Color, Placement, Speed};
use gimlet_vm::{Callee, Context, HandleKind, Heap, Record, Result, Value, builtin, record};
use gimlet_world::instances::{LayerOrDepth, Look};
use gimlet_world::layers::{self, Content, ElementId, ElementKind, Layers};
use gimlet_world::objects::Family;
use gimlet_world::rooms::{PlacedInstance, View};
use gimlet_world::{Code, World};

use crate::arguments::{Layer, MaybeSprite, NOTHING, Room, handle};
use crate::cameras::{MaybeCamera, follow_value};
use crate::layers::{element_value, filters};

/// The `pre_creation_code` of placed instances, by id. Each is made once, since a function is never freed.
#[derive(Default)]
pub(crate) struct VariableSetters(BTreeMap<i32, Value>);

/// How much of a layer to describe.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Layer,
    Elements,
    Tiles,
}

/// Gives a struct that describes a room as it is stored or, with `live`, as the game has changed it. Each of the other
/// options leaves a part out if it is false.
#[builtin]
fn room_get_info(
    vm: &mut Context,
    Room(room): Room,
    views: Option<bool>,
    instances: Option<bool>,
    layers: Option<bool>,
    layer_elements: Option<bool>,
    tilemap_data: Option<bool>,
    live: Option<bool>,
) -> Result<Record> {
    let world = World::of(vm);
    let stored = &world.rooms.all[room];
    let (state, placed) = match live {
        Some(true) if world.rooms.current() == Some(room) => (world.room.clone(), live_instances(world)),
        Some(true) => (stored.state().clone(), stored.instances.clone()),
        _ => (stored.plan.clone(), stored.instances.clone()),
    };
    let creation_code = function(vm, stored.creation_code);
    let info = record!(&mut vm.heap, {
        "width": state.size[0], "height": state.size[1], "persistent": state.persistent, "creationCode": creation_code,
        "enableViews": state.views.enabled, "colour": 0,
        "clearDisplayBuffer": state.clear_display, "clearViewportBackground": state.clear_views,
    });
    record!(&mut vm.heap, info, { "physicsWorld": state.physics.is_some() });
    if let Some(physics) = &state.physics {
        record!(&mut vm.heap, info, {
            "physicsGravityX": physics.gravity[0], "physicsGravityY": physics.gravity[1],
            "physicsPixToMeters": physics.metres_per_pixel,
        });
    }
    if views != Some(false) {
        put_list(vm, info, "views", state.views.all.iter(), view)?;
    }
    if instances != Some(false) {
        put_list(vm, info, "instances", placed.iter(), instance)?;
    }
    let detail = match (layer_elements, tilemap_data) {
        (Some(false), _) => Detail::Layer,
        (_, Some(false)) => Detail::Elements,
        _ => Detail::Tiles,
    };
    if layers != Some(false) {
        let front_to_back = state.layers.all().rev();
        put_list(vm, info, "layers", front_to_back, |vm, own| layer(vm, own, &state.layers, &placed, detail))?;
    }
    Ok(info)
}

/// As in GameMaker, an empty list is 0.
fn put_list<T>(
    vm: &mut Context,
    info: Record,
    name: &str,
    items: impl Iterator<Item = T>,
    describe: impl Fn(&mut Context, T) -> Result<Record>,
) -> Result<()> {
    let all = items.map(|item| describe(vm, item)).collect::<Result<Vec<_>>>()?;
    if all.is_empty() { info.put(&mut vm.heap, name, Value::ZERO) } else { info.put(&mut vm.heap, name, all) }
}

/// The active instances, as if they had been placed where they now are.
fn live_instances(world: &World) -> Vec<PlacedInstance> {
    let as_placed = |slot| {
        let (instance, position) = (&world.instances[slot], world.instances.position(slot));
        let Look { scale, angle, image_speed, .. } = *instance.look();
        let mut placed = PlacedInstance::new(instance.id(), world.instances.object(slot), position);
        placed.placement = Placement { position, scale, angle, color: Color::from_rgba(instance.look().colour().0) };
        (placed.place, placed.image_index) = (instance.layer_or_depth(), world.instances.image_index(slot));
        placed.image_speed = image_speed;
        placed
    };
    world.instances.active(Family::All).map(|ticket| as_placed(ticket.slot())).collect()
}

fn function(vm: &Context, code: Option<Code>) -> Value {
    code.map_or(NOTHING, |code| Callee::Script(code.function(vm)).value())
}

fn view(vm: &mut Context, view: &View) -> Result<Record> {
    let camera = view.camera_or_plan(&World::of(vm).cameras);
    let framing = camera.framing();
    Ok(record!(&mut vm.heap, {
        "visible": view.visible, "cameraID": MaybeCamera(view.camera), "object": follow_value(camera.follow),
        "xview": framing.position[0], "yview": framing.position[1], "wview": framing.size[0], "hview": framing.size[1],
        "xport": view.port[0], "yport": view.port[1], "wport": view.port[2], "hport": view.port[3],
        "hspeed": camera.speed[0], "vspeed": camera.speed[1], "hborder": camera.border[0], "vborder": camera.border[1],
    }))
}

fn instance(vm: &mut Context, placed: &PlacedInstance) -> Result<Record> {
    let Placement { position, scale, angle, color } = placed.placement;
    let object = World::of(vm).objects.all[placed.object].name.clone();
    let (creation_code, pre_creation_code) = (function(vm, placed.creation_code), variable_setter(vm, placed)?);
    Ok(record!(&mut vm.heap, {
        "id": HandleKind::Instance.handle(placed.id.0), "object_index": object,
        "x": position[0], "y": position[1], "xscale": scale[0], "yscale": scale[1], "angle": angle, "colour": color.0,
        "image_index": placed.image_index, "image_speed": placed.image_speed,
        "creation_code": creation_code, "pre_creation_code": pre_creation_code,
    }))
}

fn variable_setter(vm: &mut Context, placed: &PlacedInstance) -> Result<Value> {
    let Some(setter) = placed.variable_setter() else { return Ok(NOTHING) };
    if let Some(&known) = vm.state.get::<VariableSetters>().0.get(&placed.id.0) {
        return Ok(known);
    }
    let made = vm.unnamed_function("pre_creation_code", setter)?;
    vm.state.get_mut::<VariableSetters>().0.insert(placed.id.0, made);
    Ok(made)
}

fn layer(
    vm: &mut Context,
    layer: &layers::Layer,
    all: &Layers,
    placed: &[PlacedInstance],
    detail: Detail,
) -> Result<Record> {
    let effect = match (&layer.filter.listed, &layer.filter.handle) {
        (Some(listed), _) => filters::from_room(&mut vm.heap, listed)?.into(),
        (None, held) => held.as_ref().map_or(NOTHING, |filter| filter.get()),
    };
    let info = record!(&mut vm.heap, {
        "id": Layer::value(Some(layer.id)), "name": layer.name().unwrap_or_default(),
        "visible": layer.visible, "depth": layer.depth(),
        "xoffset": layer.offset[0], "yoffset": layer.offset[1], "hspeed": layer.speed[0], "vspeed": layer.speed[1],
        "effect": effect, "effectEnabled": !layer.filter.is_disabled, "effectToBeEnabled": !layer.filter.is_disabled,
        "shaderID": handle(HandleKind::Shader, layer.shader.map(|shader| shader.0)),
    });
    if detail == Detail::Layer {
        return Ok(info);
    }
    let mut elements = Vec::new();
    for placed in placed.iter().filter(|placed| placed.place == LayerOrDepth::Layer(layer.id)) {
        elements.push(record!(&mut vm.heap, {
            "id": ElementId::of_instance(placed.id).0, "type": ElementKind::Instance as i32,
            "inst_id": HandleKind::Instance.handle(placed.id.0),
        }));
    }
    for (id, content) in all.contents(layer) {
        let element = record!(&mut vm.heap, {
            "id": element_value(id, content.kind()), "type": content.kind() as i32,
            "name": content.name().unwrap_or_default(),
        });
        elements.push(describe_content(&mut vm.heap, vm.state.get(), element, content, detail)?);
    }
    Ok(record!(&mut vm.heap, info, { "elements": elements }))
}

fn describe_content(
    heap: &mut Heap,
    graphics: &Graphics,
    info: Record,
    content: &Content,
    detail: Detail,
) -> Result<Record> {
    let speed_type = |look: &Look| {
        let sprite = look.sprite.and_then(|sprite| graphics.sprites.get(sprite).ok());
        i32::from(sprite.is_some_and(|sprite| matches!(sprite.speed, Speed::FramesPerGameFrame(_))))
    };
    Ok(match content {
        Content::Background(background) => {
            let look = &background.look;
            let speed = background.pace.map_or(1.0, |(Speed::FramesPerSecond(it) | Speed::FramesPerGameFrame(it))| it);
            record!(heap, info, {
                "sprite_index": MaybeSprite(look.sprite), "image_index": look.image_index,
                "image_speed": speed, "speed_type": speed_type(look), "xscale": look.scale[0], "yscale": look.scale[1],
                "htiled": background.tiled[0], "vtiled": background.tiled[1], "stretch": background.stretch,
                "visible": background.visible, "blendColour": look.blend, "blendAlpha": look.alpha,
            })
        }
        Content::Sprite(sprite) => record!(heap, put_image(heap, info, sprite.position, &sprite.look)?, {
            "sprite_index": MaybeSprite(sprite.look.sprite), "image_index": sprite.look.image_index,
            "image_speed": sprite.look.image_speed, "speed_type": speed_type(&sprite.look),
        }),
        Content::Tilemap(map) => {
            if detail == Detail::Tiles {
                let cells = (0..map.rows()).flat_map(|row| (0..map.columns()).map(move |column| map.get(column, row)));
                let tiles = heap.collect_array(cells)?;
                info.put(heap, "tiles", tiles)?;
            }
            record!(heap, info, {
                "x": map.position[0], "y": map.position[1], "width": map.columns(), "height": map.rows(),
                "tileset_index": handle(HandleKind::Tileset, map.tileset.map(|id| id.0)), "data_mask": map.bit_mask,
            })
        }
        Content::Tile(tile) => record!(heap, put_image(heap, info, tile.position, &tile.look)?, {
            "sprite_index": MaybeSprite(tile.look.sprite), "visible": tile.visible,
            "xo": tile.region[0], "yo": tile.region[1], "width": tile.region[2], "height": tile.region[3],
        }),
        Content::Text(text) => record!(heap, put_plain(heap, info, text.position, &text.look)?, {
            "text": text.text.as_str(), "font_index": handle(HandleKind::Font, text.font.map(|id| id.0)),
            "xorigin": text.origin[0], "yorigin": text.origin[1], "wrap": text.wrap,
            "h_align": text.alignment[0], "v_align": text.alignment[1],
            "frame_width": text.frame_size[0], "frame_height": text.frame_size[1],
            "char_spacing": text.character_spacing, "line_spacing": text.line_spacing,
            "paragraph_spacing": text.paragraph_spacing,
        }),
        Content::Sequence(Some(placed)) => {
            let look = Look::of(None).placed(&placed.placement);
            record!(heap, put_image(heap, info, placed.placement.position, &look)?, {
                "seq_id": handle(HandleKind::Sequence, Some(placed.sequence.0)),
                "head_position": placed.head_position, "image_speed": placed.speed_scale,
            })
        }
        Content::Particles(Some(placed)) => {
            let look = Look::of(None).placed(&placed.placement);
            record!(heap, put_plain(heap, info, placed.placement.position, &look)?, {
                "ps": handle(HandleKind::ParticleAsset, Some(placed.system.0)),
            })
        }
        Content::Sequence(None) | Content::Particles(None) => info,
    })
}

fn put_image(heap: &mut Heap, info: Record, [x, y]: [f32; 2], look: &Look) -> Result<Record> {
    Ok(record!(heap, info, {
        "x": x, "y": y, "image_xscale": look.scale[0], "image_yscale": look.scale[1], "image_angle": look.angle,
        "image_blend": look.blend, "image_alpha": look.alpha,
    }))
}

/// Text and particle systems have the same members under shorter names.
fn put_plain(heap: &mut Heap, info: Record, [x, y]: [f32; 2], look: &Look) -> Result<Record> {
    Ok(record!(heap, info, {
        "x": x, "y": y, "xscale": look.scale[0], "yscale": look.scale[1], "angle": look.angle,
        "blend": look.blend, "alpha": look.alpha,
    }))
}

//! Advancing sprites, tiles and scrolling layers by a frame.

use gimlet_graphics::{Graphics, Sprite, Sprites};
use gimlet_project::{Event, Speed};
use gimlet_system::Clock;
use gimlet_vm::{Result, Vm};

use crate::instances::{Activity, Look, Ticket};
use crate::layers::{Content, ElementId};
use crate::{World, events};

/// A message on a sprite's frame, which its animation has just reached.
#[derive(Clone, Debug)]
pub struct Broadcast {
    pub message: String,
    pub sender: ElementId,
}

pub fn animate(vm: &mut Vm) -> Result<()> {
    let game_speed = vm.state.get::<Clock>().speed() as f32;
    let (world, graphics) = vm.state.many::<(World, Graphics)>();
    world.broadcasts.clear();
    world.instances.update_shapes(&graphics.sprites);
    advance_layers(world, &graphics.sprites, game_speed);
    for ticket in advance_instances(world, &graphics.sprites, game_speed) {
        if World::of(vm).instances.is_active(ticket) {
            events::perform(vm, ticket.slot(), Event::AnimationEnd, None)?;
        }
    }
    Ok(())
}

/// Gives the instances that are due an Animation End event, oldest first.
fn advance_instances(world: &mut World, sprites: &Sprites, game_speed: f32) -> Vec<Ticket> {
    let World { instances, objects, broadcasts, .. } = world;
    let mut ended = Vec::new();
    instances.retain_listed(Activity::Animating, |instances, slot| {
        let mut look = instances[slot].look;
        let Some(sprite) = sprite_of(&look, sprites) else {
            // Scripts use the ever-growing index of an instance with no sprite to animate what they draw.
            instances[slot].look.image_index += look.image_speed;
            return look.image_speed != 0.0;
        };
        let listens = || objects.handler(instances.hierarchy(), instances.object(slot), Event::AnimationEnd).is_some();
        let is_seen = sprite.frames().len() > 1 || !sprite.broadcasts.is_empty() || listens();
        let pace = sprite.speed.per_game_frame(game_speed);
        if play(&mut look, sprite, pace, ElementId::of_instance(instances[slot].id), broadcasts) && listens() {
            ended.push(instances.ticket(slot));
        }
        instances[slot].look.image_index = look.image_index;
        if !is_seen {
            instances.animate_unseen(slot, look.image_speed * pace / sprite.frame_length(0));
        }
        is_seen && pace * look.image_speed != 0.0
    });
    ended.sort_unstable();
    ended
}

fn advance_layers(world: &mut World, sprites: &Sprites, game_speed: f32) {
    let World { room, tilesets, broadcasts, .. } = world;
    room.layers.scroll();
    for (id, content) in room.layers.contents_mut() {
        let (look, pace): (_, Option<Speed>) = match content {
            Content::Background(background) => (&mut background.look, background.pace),
            Content::Sprite(element) => (&mut element.look, None),
            Content::Tilemap(map) => {
                let tileset = map.tileset.and_then(|tileset| tilesets.get(tileset));
                map.frame += f64::from(tileset.map_or(0.0, |tileset| tileset.description.animation_fps) / game_speed);
                continue;
            }
            Content::Tile(_) | Content::Text(_) | Content::Sequence(_) | Content::Particles(_) => continue,
        };
        if let Some(sprite) = sprite_of(look, sprites) {
            play(look, sprite, pace.unwrap_or(sprite.speed).per_game_frame(game_speed), id, broadcasts);
        }
    }
    broadcasts.sort_by_key(|broadcast| broadcast.sender.0);
}

fn sprite_of<'a>(look: &Look, sprites: &'a Sprites) -> Option<&'a Sprite> {
    look.sprite.and_then(|sprite| sprites.get(sprite).ok())
}

/// Moves the image index on by `pace` frames at normal speed, and says whether it went past either end.
fn play(look: &mut Look, sprite: &Sprite, pace: f32, sender: ElementId, broadcasts: &mut Vec<Broadcast>) -> bool {
    let (count, from) = (sprite.frames().len().max(1) as f32, look.image_index);
    let to = from + look.image_speed * pace / sprite.frame_length(sprite.frame_index(from.into()));
    for broadcast in &sprite.broadcasts {
        // A message is sent as the index leaves the start of its frame behind, so one on frame 0 is sent at once.
        let is_passed = |at: f32| (from <= at && at < to) || (to < at && at <= from);
        if [-count, 0.0, count].iter().any(|lap| is_passed(broadcast.frame + lap)) {
            broadcasts.push(Broadcast { message: broadcast.message.clone(), sender });
        }
    }
    let has_wrapped = !(0.0..count).contains(&to);
    let wrapped = if has_wrapped { to.rem_euclid(count) } else { to };
    look.image_index = if wrapped < count { wrapped } else { 0.0 };
    has_wrapped
}

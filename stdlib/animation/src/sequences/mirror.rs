//! The struct of a playing sequence.

use gimlet_animation::sequences::{ActiveTrack, Playhead, TrackContent};
use gimlet_stdlib_engine::arguments::{handle, instance_or_noone};
use gimlet_vm::{Context, Fields, HandleKind, Record, Result, Value, fields, record};
use gimlet_world::World;
use gimlet_world::layers::ElementId;

use super::definitions::{self, Definitions};
use super::members;
use super::player::{Players, player};
use crate::arguments::Known;

/// The members that scripts can set, besides `sequence`.
const SETTABLE: &Fields<Playhead> = fields! { Playhead:
    "headPosition" => position, "headDirection" => direction, "speedScale" => speed_scale,
};

fn record(vm: &mut Context, element: ElementId) -> Option<(Record, Playhead)> {
    let player = player(vm, element)?;
    Some((Record(player.record.as_ref()?.get()), player.head))
}

/// The element that a struct belongs to.
pub fn owner(vm: &Context, value: Value) -> Option<ElementId> {
    let id = ElementId(value.as_struct()?.get(&vm.heap, "elementID")?.as_number()? as i32);
    vm.state.get::<Players>().0.contains_key(&id).then_some(id)
}

/// A player's struct, which is made the first time.
pub fn expose(vm: &mut Context, element: ElementId) -> Result<Option<Record>> {
    if let Some(sequence) = player(vm, element).filter(|player| player.record.is_none()).map(|player| player.sequence) {
        let made = Record(vm.checked_struct(&members::PLAYER)?);
        record!(&mut vm.heap, made, { "sequence": definitions::expose(vm, sequence)?, "elementID": element.0 });
        let root = vm.heap.root(made.0);
        player(vm, element).into_iter().for_each(|player| player.record = Some(root.clone()));
        write(vm, element)?;
        write_tracks(vm, element)?;
    }
    Ok(record(vm, element).map(|(record, _)| record))
}

/// Takes in whatever scripts have done to a player's struct.
pub fn read_back(vm: &mut Context, element: ElementId) -> Result<()> {
    let Some((record, mut head)) = record(vm, element) else { return Ok(()) };
    record.get_fields(vm, &mut head, SETTABLE)?;
    let sequence = record.get(vm, "sequence")?.and_then(|value| vm.state.get::<Definitions>().find(value));
    if let Some(player) = player(vm, element) {
        (player.head, player.sequence) = (head, sequence.unwrap_or(player.sequence));
    }
    Ok(())
}

pub fn write(vm: &mut Context, element: ElementId) -> Result<()> {
    let Some((record, head)) = record(vm, element) else { return Ok(()) };
    record!(&mut vm.heap, record, { "paused": head.paused, "finished": head.finished }).put_fields(
        &mut vm.heap,
        &head,
        SETTABLE,
    )
}

/// Renews `activeTracks`.
pub fn write_tracks(vm: &mut Context, element: ElementId) -> Result<()> {
    let Some(((record, _), active_tracks)) =
        record(vm, element).zip(player(vm, element).map(|player| player.active_tracks.clone()))
    else {
        return Ok(());
    };
    let sequence = record.get::<Value>(vm, "sequence")?.and_then(Value::as_struct).map(Record);
    let tracks = describe(vm, element, &active_tracks, sequence, record)?;
    record.put(&mut vm.heap, "activeTracks", tracks)
}

/// `holder` is the struct whose `tracks` these come from.
fn describe(
    vm: &mut Context,
    element: ElementId,
    active_tracks: &[ActiveTrack],
    holder: Option<Record>,
    parent: Record,
) -> Result<Vec<Record>> {
    let tracks = holder.map(|holder| holder.list(vm, "tracks")).unwrap_or_default();
    let describe_one = |active_track: &ActiveTrack| {
        let (own, track) =
            (active_track.parameters, tracks.get(active_track.track).and_then(|track| track.as_struct()).map(Record));
        let [red, green, blue, _] = own.pose.shade.colour().to_floats();
        let tint = [own.pose.shade.alpha, red, green, blue];
        let active = record!(&mut vm.heap, {
            "posx": own.pose.position.x, "posy": own.pose.position.y, "rotation": own.pose.angle,
            "scalex": own.pose.scale.x, "scaley": own.pose.scale.y, "xorigin": own.origin.x, "yorigin": own.origin.y,
            "colourmultiply": tint, "colormultiply": tint, "gain": own.gain, "pitch": own.pitch,
            "imageindex": own.image_index.unwrap_or(0.0), "imagespeed": own.image_speed.unwrap_or(1.0),
            "parent": parent, "track": track,
        });
        let holder = describe_content(vm, element, active_track, active)?.or(track);
        Ok(
            record!(&mut vm.heap, active, { "activeTracks": describe(vm, element, &active_track.children, holder, parent)? }),
        )
    };
    active_tracks.iter().rev().map(describe_one).collect()
}

/// Adds the members for one kind of track. Gives the struct of the sequence that it holds, if it does.
fn describe_content(
    vm: &mut Context,
    element: ElementId,
    active_track: &ActiveTrack,
    active: Record,
) -> Result<Option<Record>> {
    let (players, world) = vm.state.many::<(Players, World)>();
    let player = players.0.get(&element);
    let instance = instance_or_noone(world, player.and_then(|player| player.cast.actor(world, active_track.id)));
    let (voice, system) = player
        .map(|player| (player.media.voice(active_track.id), player.media.system(active_track.id)))
        .unwrap_or_default();
    let (sprite, sequence) = match active_track.content {
        TrackContent::Sprite(sprite) => (Some(sprite.0), None),
        TrackContent::Sequence(sequence) => (None, Some(sequence)),
        _ => (None, None),
    };
    let nested = sequence.map_or(Ok(None), |sequence| definitions::expose(vm, sequence))?;
    record!(&mut vm.heap, active, {
        "instanceID": instance,
        "spriteIndex": handle(HandleKind::Sprite, sprite),
        "soundIndex": voice.map_or(-1.0, |voice| voice.0 as f64),
        "particleSystemID": Known(system),
        "sequenceID": handle(HandleKind::Sequence, sequence.map(|sequence| sequence.0)),
        "sequence": nested,
    });
    Ok(nested)
}

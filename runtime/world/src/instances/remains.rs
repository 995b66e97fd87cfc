//! The built-in variables of a destroyed instance. A method or a stored `self` can still reach those, for as long as it
//! keeps the instance's struct alive, so they are left in that struct when the slot passes to another.

use gimlet_graphics::SpriteId;
use gimlet_project::ObjectId;
use gimlet_vm::{Heap, Root, Struct, Value};

use super::{Instance, InstanceId, Instances, LayerOrDepth, Look, Motion, Slot};
use crate::layers::LayerId;

impl Instances {
    /// Frees the slots of destroyed instances. No script may be running.
    pub(crate) fn free_gone(&mut self, heap: &mut Heap) {
        let mut remains = Vec::new();
        while let Some(slot) = self.gone.pop() {
            remains.clear();
            self.write_remains(slot, &mut remains);
            self.variables(slot).leave_host(heap, &remains);
            self.ids.remove(self[slot].id, slot);
            (self[slot].root, self[slot].mask) = (Root::default(), None);
            self.free.push(slot);
        }
    }

    /// Gives a destroyed instance a slot again, until the frame ends. Nothing but its struct finds it there.
    pub(crate) fn recall(&mut self, heap: &mut Heap, variables: Struct) -> Option<Slot> {
        let id = InstanceId(variables.instance_id()?.as_number()? as i32);
        let mut numbers = variables.remains()?.iter().filter_map(Value::as_real);
        let [object, sprite, mask, blend, visible, solid, persistent, is_on_layer, place] = take(&mut numbers)?;
        let [image_index, image_speed, xscale, yscale, angle, alpha, start @ .., xprevious, yprevious] =
            take::<10>(&mut numbers)?.map(|number| number as f32);
        let [sprite, mask] = [sprite, mask].map(|index| (index >= 0.0).then_some(SpriteId(index as u32)));
        let look =
            Look { sprite, mask, image_index, image_speed, scale: [xscale, yscale], angle, blend: blend as u32, alpha };
        let place = match is_on_layer {
            0.0 => LayerOrDepth::Depth(place as f32),
            _ => LayerOrDepth::Layer(LayerId(place as i32)),
        };
        let mut record = Instance { is_ending: true, ..Instance::new(id, start, place, look) };
        [record.visible, record.solid, record.persistent] = [visible, solid, persistent].map(|flag| flag != 0.0);
        if let Some(parts) = take(&mut numbers) {
            record.motion = Motion::from_parts(parts.map(|part| part as f32));
        }
        record.alarms = take(&mut numbers).map(|alarms| Box::new(alarms.map(|frames| frames as i32)));

        let slot = self.vacant_slot().ok()?;
        variables.set_host_slot(slot.0);
        self.occupy(heap, slot, variables, ObjectId(object as u32), record);
        self.set_previous(slot, [xprevious, yprevious]);
        self.add_to_lists(slot);
        self.gone.push(slot);
        Some(slot)
    }

    /// Most instances have no motion and no alarms, so those come last and can be left out.
    fn write_remains(&self, slot: Slot, remains: &mut Vec<Value>) {
        let Instance { start, motion, look, visible, solid, persistent, alarms, place, .. } = &self[slot];
        let [sprite, mask] = [look.sprite, look.mask].map(|sprite| sprite.map_or(-1.0, |sprite| sprite.0.into()));
        let (is_on_layer, place) = match *place {
            LayerOrDepth::Depth(depth) => (false, depth.into()),
            LayerOrDepth::Layer(layer) => (true, layer.0.into()),
        };
        let mut write = |numbers: &[f64]| remains.extend(numbers.iter().copied().map(Value::real));
        write(&[self.object(slot).0.into(), sprite, mask, look.blend.into()]);
        write(&[*visible, *solid, *persistent, is_on_layer].map(f64::from));
        write(&[place]);
        write(
            &[look.image_index, look.image_speed, look.scale[0], look.scale[1], look.angle, look.alpha].map(f64::from),
        );
        write(&start.map(f64::from));
        write(&self.previous(slot).map(f64::from));
        if *motion != Motion::default() || alarms.is_some() {
            write(&motion.parts().map(f64::from));
        }
        if let Some(alarms) = alarms {
            write(&alarms.map(f64::from));
        }
    }
}

fn take<const N: usize>(numbers: &mut impl Iterator<Item = f64>) -> Option<[f64; N]> {
    numbers.take(N).collect::<Vec<_>>().try_into().ok()
}

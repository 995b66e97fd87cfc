//! Nine-slice settings, as structs that stay tied to their sprites.

use gimlet_graphics::{Graphics, SpriteId};
use gimlet_project::{NineSlice, SliceMode};
use gimlet_vm::{Error, Heap, Root, Struct, Value, Vm, builtin, constants, record};

use crate::arguments::{Ref, Result};

constants! {
    nineslice_left = 0, nineslice_top = 1, nineslice_right = 2, nineslice_bottom = 3,
    nineslice_centre = 4, nineslice_center = 4,
    nineslice_stretch = 0, nineslice_repeat = 1, nineslice_mirror = 2, nineslice_blank = 3, nineslice_hide = 4,
}

/// Indexed by their constants.
const MODES: [SliceMode; 5] =
    [SliceMode::Stretch, SliceMode::Repeat, SliceMode::Mirror, SliceMode::BlankRepeat, SliceMode::Hide];

/// The structs that a game has got from or given to its sprites. A change to one is a change to its sprite.
#[derive(Default)]
pub struct NineSliceStructs(Vec<(SpriteId, Root<Struct>)>);

/// Brings sprites up to date with their nine-slice structs. The host calls this before each frame is drawn.
pub fn apply_nine_slice_structs(vm: &mut Vm) -> gimlet_vm::Result<()> {
    let (NineSliceStructs(structs), graphics) = vm.state.many::<(NineSliceStructs, Graphics)>();
    structs.retain(|&(sprite, _)| graphics.sprites.get(sprite).is_ok());
    Ok(structs.iter().try_for_each(|(sprite, settings)| apply(&vm.heap, graphics, *sprite, settings.get()))?)
}

/// Makes a nine-slice struct that is not enabled.
#[builtin]
fn sprite_nineslice_create(heap: &mut Heap) -> Result<Struct> {
    to_struct(heap, None)
}

/// A sprite's nine-slice struct. Changes to it show from the next frame that is drawn.
#[builtin]
fn sprite_get_nineslice(
    heap: &mut Heap,
    graphics: &Graphics,
    structs: &mut NineSliceStructs,
    Ref(sprite): Ref<SpriteId>,
) -> Result<Struct> {
    if let Some((_, settings)) = structs.0.iter().find(|(tied, _)| *tied == sprite) {
        return Ok(settings.get());
    }
    let settings = to_struct(heap, graphics.sprites.get(sprite)?.nine_slice)?;
    structs.0.push((sprite, heap.root(settings)));
    Ok(settings)
}

/// Gives a sprite a nine-slice struct.
#[builtin]
fn sprite_set_nineslice(
    heap: &mut Heap,
    graphics: &mut Graphics,
    structs: &mut NineSliceStructs,
    Ref(sprite): Ref<SpriteId>,
    settings: Struct,
) -> Result {
    apply(heap, graphics, sprite, settings)?;
    structs.0.retain(|(tied, _)| *tied != sprite);
    structs.0.push((sprite, heap.root(settings)));
    Ok(())
}

pub fn to_struct(heap: &mut Heap, slices: Option<NineSlice>) -> Result<Struct> {
    let none = NineSlice { left: 0, top: 0, right: 0, bottom: 0, modes: [SliceMode::Stretch; 5] };
    let NineSlice { left, top, right, bottom, modes } = slices.unwrap_or(none);
    Ok(record!(heap, {
        "enabled": slices.is_some(), "left": left, "top": top, "right": right, "bottom": bottom,
        "tilemode": modes.map(|mode| mode as i32),
    })
    .0)
}

fn apply(heap: &Heap, graphics: &mut Graphics, sprite: SpriteId, settings: Struct) -> Result {
    let member = |name: &str| {
        settings.get(heap, name).ok_or_else(|| Error::new(format!("this nine-slice struct has no `{name}`")))
    };
    let guide = |name| member(name)?.to_real().map(|pixels| pixels as u32);
    let [left, top, right, bottom] = [guide("left")?, guide("top")?, guide("right")?, guide("bottom")?];
    let given = member("tilemode")?.as_array();
    let modes = std::array::from_fn(|slice| {
        let number = given.and_then(|modes| modes.get(slice)).and_then(Value::as_number).unwrap_or(0.0);
        MODES.get(number as usize).copied().unwrap_or(SliceMode::Stretch)
    });
    let slices = member("enabled")?.to_bool()?.then_some(NineSlice { left, top, right, bottom, modes });
    if graphics.sprites.get(sprite)?.nine_slice != slices {
        graphics.sprites.get_mut(sprite)?.nine_slice = slices;
    }
    Ok(())
}

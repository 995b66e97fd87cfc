//! Fonts that are signed distance fields, and their outlines, glows and shadows.

use gimlet_graphics::{FontEffects, Graphics};
use gimlet_vm::{Context, Error, Fields, Heap, Record, Struct, builtin, fields};

use super::fonts::AnyFont;
use crate::arguments::Result;

gimlet_vm::topic!("Fonts");

const USUAL_SPREAD: u32 = 8;

const EFFECTS: &Fields<FontEffects> = fields! { FontEffects:
    "thickness" => thickness, "coreColour" => core_colour, "coreAlpha" => core_alpha,
    "outlineEnable" => outline, "outlineDistance" => outline_distance,
    "outlineColour" => outline_colour, "outlineAlpha" => outline_alpha,
    "glowEnable" => glow, "glowStart" => glow_start, "glowEnd" => glow_end,
    "glowColour" => glow_colour, "glowAlpha" => glow_alpha,
    "dropShadowEnable" => shadow, "dropShadowSoftness" => shadow_softness,
    "dropShadowOffsetX" => shadow_x, "dropShadowOffsetY" => shadow_y,
    "dropShadowColour" => shadow_colour, "dropShadowAlpha" => shadow_alpha,
};

pub(super) fn to_struct(heap: &mut Heap, effects: FontEffects) -> Result<Record> {
    let record = Record(heap.new_struct());
    record.put_fields(heap, &effects, EFFECTS)?;
    Ok(record)
}

/// A member that is left out keeps its value. `Color` will do for `Colour`.
fn changed_by(vm: &mut Context, mut effects: FontEffects, given: Struct) -> Result<FontEffects> {
    for field in EFFECTS {
        let member = |name: &str| given.get(&vm.heap, name);
        if let Some(value) = member(field.name).or_else(|| member(&field.name.replace("our", "or"))) {
            (field.set)(&mut effects, vm, value)?;
        }
    }
    Ok(effects)
}

/// Turns the outline, glow and shadow of an SDF font on or off. A struct sets what they look like.
#[builtin]
fn font_enable_effects(vm: &mut Context, AnyFont(id): AnyFont, enable: bool, settings: Option<Struct>) -> Result {
    let effects = vm.state.get_mut::<Graphics>().fonts.get(id)?.effects;
    let effects = settings.map_or(Ok(effects), |settings| changed_by(vm, effects, settings))?;
    let font = vm.state.get_mut::<Graphics>().fonts.get(id)?;
    (font.effects, font.effects_enabled) = (effects, enable);
    if enable && font.field_spread().is_none() {
        vm.warn(|_| Error::new("effects show only on an SDF font: call `font_enable_sdf` first"));
    }
    Ok(())
}

/// Sets whether a TrueType or OpenType font is drawn from distance fields (SDF), which stay sharp at any scale.
#[builtin]
fn font_enable_sdf(vm: &mut Context, font: AnyFont, enable: bool) -> Result {
    change_spread(vm, font, |spread| enable.then_some(spread.unwrap_or(USUAL_SPREAD)))
}

/// Sets how far beyond its letters an SDF font's effects can reach, from 2 to 32 pixels.
#[builtin]
fn font_sdf_spread(vm: &mut Context, font: AnyFont, spread: f64) -> Result {
    if !font_get_sdf_enabled(vm.state.get_mut(), AnyFont(font.0))? {
        vm.warn(|_| Error::new("only an SDF font has a spread: call `font_enable_sdf` first"));
    }
    change_spread(vm, font, |old| old.and(Some((spread as u32).clamp(2, 32))))
}

/// Whether a font is drawn from distance fields.
#[builtin]
fn font_get_sdf_enabled(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<bool> {
    Ok(graphics.fonts.get(font)?.field_spread().is_some())
}

/// How far beyond its letters an SDF font's effects can reach. It is 0 for any other font.
#[builtin]
fn font_get_sdf_spread(graphics: &mut Graphics, AnyFont(font): AnyFont) -> Result<u32> {
    Ok(graphics.fonts.get(font)?.field_spread().unwrap_or(0))
}

fn change_spread(vm: &mut Context, AnyFont(id): AnyFont, change: impl FnOnce(Option<u32>) -> Option<u32>) -> Result {
    let Graphics { fonts, canvas, .. } = vm.state.get_mut();
    let font = fonts.get(id)?;
    if !font.set_field_spread(change(font.field_spread()), canvas) {
        vm.warn(|_| Error::new("this font is unchanged, because its letters are pictures and not outlines"));
    }
    Ok(())
}

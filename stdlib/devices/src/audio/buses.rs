//! Buses and effects. A game holds them as plain structs, which are read once a frame.

use gimlet_audio::{Audio, Bus, BusId, Effect, EffectKind, EmitterId};
use gimlet_vm::{Constant, Context, Error, Heap, Result, Root, Struct, Value, Vm, builtin, constants, variable};

use super::emitters::EmitterRef;

const EFFECT_SLOTS: usize = 8;

/// The members of `AudioEffectType`, in the order of their values. The equaliser is not one effect but several.
const EFFECT_TYPES: [(&str, Option<EffectKind>); 12] = [
    ("AudioEffectType.Bitcrusher", Some(EffectKind::Bitcrusher)),
    ("AudioEffectType.Delay", Some(EffectKind::Delay)),
    ("AudioEffectType.Gain", Some(EffectKind::Gain)),
    ("AudioEffectType.HPF2", Some(EffectKind::HighPass)),
    ("AudioEffectType.LPF2", Some(EffectKind::LowPass)),
    ("AudioEffectType.Reverb1", Some(EffectKind::Reverb)),
    ("AudioEffectType.Tremolo", Some(EffectKind::Tremolo)),
    ("AudioEffectType.PeakEQ", Some(EffectKind::Peak)),
    ("AudioEffectType.HiShelf", Some(EffectKind::HighShelf)),
    ("AudioEffectType.LoShelf", Some(EffectKind::LowShelf)),
    ("AudioEffectType.EQ", None),
    ("AudioEffectType.Compressor", Some(EffectKind::Compressor)),
];

/// The members of `AudioLFOType`, in the order of their values.
const WAVE_SHAPES: [&str; 5] = [
    "AudioLFOType.InvSawtooth",
    "AudioLFOType.Sawtooth",
    "AudioLFOType.Sine",
    "AudioLFOType.Square",
    "AudioLFOType.Triangle",
];

constants! { ..enum_members(EFFECT_TYPES.map(|(name, _)| name)).chain(enum_members(WAVE_SHAPES)) }

fn enum_members(names: impl IntoIterator<Item = &'static str>) -> impl Iterator<Item = (&'static str, Constant)> {
    names.into_iter().zip((0..).map(Constant::Int64))
}

/// The filters of an equaliser, each with the frequency at which it starts out.
const BANDS: [(&str, EffectKind, f64); 8] = [
    ("locut", EffectKind::HighPass, 10.0),
    ("loshelf", EffectKind::LowShelf, 200.0),
    ("eq1", EffectKind::Peak, 500.0),
    ("eq2", EffectKind::Peak, 1000.0),
    ("eq3", EffectKind::Peak, 2000.0),
    ("eq4", EffectKind::Peak, 3000.0),
    ("hishelf", EffectKind::HighShelf, 5000.0),
    ("hicut", EffectKind::LowPass, 20_000.0),
];

/// The structs of the main bus and of those that emitters use, by [`BusId`]. Other buses are the game's alone.
#[derive(Default)]
pub(crate) struct Buses(Vec<Root<Struct>>);

impl Buses {
    fn id_of(&self, bus: Struct) -> Option<BusId> {
        self.0.iter().position(|known| Value::from(known.get()).is(bus.into())).map(BusId)
    }
}

/// Tells the mixer what the game's bus structs now say.
pub(crate) fn route(vm: &mut Vm) {
    let (audio, buses) = vm.state.many::<(Audio, Buses)>();
    let bus = |(index, bus): (usize, &Root<Struct>)| Bus { id: BusId(index), effects: effects_of(&vm.heap, bus.get()) };
    audio.buses = buses.0.iter().enumerate().map(bus).collect();
}

fn effects_of(heap: &Heap, bus: Struct) -> Vec<Effect> {
    let number = |holder: Struct, name: &str| holder.get(heap, name)?.as_number();
    let is_active = |holder: &Struct| number(*holder, "bypass").is_none_or(|bypass| bypass <= 0.5);
    let effect = |kind, holder: Struct| Effect::new(kind, |name| number(holder, name));
    if !is_active(&bus) {
        return Vec::new();
    }
    let mut effects = Vec::new();
    let slots = bus.get(heap, "effects").and_then(Value::as_array).into_iter().flat_map(|slots| slots.iter());
    for holder in slots.take(EFFECT_SLOTS).filter_map(Value::as_struct).filter(is_active) {
        match number(holder, "type").and_then(|index| EFFECT_TYPES.get(index as usize)) {
            Some(&(_, Some(kind))) => effects.push(effect(kind, holder)),
            Some((_, None)) => effects.extend(BANDS.iter().filter_map(|&(name, kind, _)| {
                holder.get(heap, name)?.as_struct().filter(is_active).map(|band| effect(kind, band))
            })),
            None => {}
        }
    }
    effects.push(effect(EffectKind::Gain, bus));
    effects
}

/// The bus that every sound passes through last.
#[variable]
fn audio_bus_main(heap: &mut Heap, buses: &mut Buses) -> Result<Struct> {
    if buses.0.is_empty() {
        let main = audio_bus_create(heap)?;
        buses.0.push(heap.root(main));
    }
    Ok(buses.0[BusId::MAIN.0].get())
}

/// Makes a bus: a struct with `bypass`, `gain` and an array of eight `effects`.
#[builtin]
fn audio_bus_create(heap: &mut Heap) -> Result<Struct> {
    let effects = heap.filled_array(EFFECT_SLOTS, Value::UNDEFINED)?;
    heap.struct_of(&[("bypass", false.into()), ("gain", 1.into()), ("effects", effects.into())])
}

/// Sends an emitter's sounds through a bus.
#[builtin]
fn audio_emitter_bus(vm: &mut Context, emitter: EmitterRef, bus: Struct) -> Result<()> {
    if bus.get(&vm.heap, "effects").is_none() {
        return Err(Error::expected("an audio bus", bus.into()));
    }
    let (audio, buses) = vm.state.many::<(Audio, Buses)>();
    audio_bus_main(&mut vm.heap, buses)?;
    let id = buses.id_of(bus).unwrap_or_else(|| {
        let is_unused = |id: &BusId| audio.emitters().all(|(_, emitter)| emitter.bus != *id);
        let id = (BusId::MAIN.0 + 1..buses.0.len()).map(BusId).find(is_unused).unwrap_or(BusId(buses.0.len()));
        match buses.0.get_mut(id.0) {
            Some(unused) => *unused = vm.heap.root(bus),
            None => buses.0.push(vm.heap.root(bus)),
        }
        id
    });
    emitter.with(vm, |emitter| emitter.bus = id);
    Ok(())
}

/// The bus that an emitter's sounds go through.
#[builtin]
fn audio_emitter_get_bus(vm: &mut Context, emitter: EmitterRef) -> Result<Struct> {
    let id = emitter.with(vm, |emitter| emitter.bus);
    let buses = vm.state.get_mut::<Buses>();
    buses.0.get(id.0).map(Root::get).map_or_else(|| audio_bus_main(&mut vm.heap, buses), Ok)
}

/// The emitters whose sounds go through a bus.
#[builtin]
fn audio_bus_get_emitters(audio: &Audio, buses: &Buses, bus: Struct) -> Vec<usize> {
    let bus = buses.id_of(bus);
    audio.emitters().filter(|(_, emitter)| Some(emitter.bus) == bus).map(|(id, _)| id.0).collect()
}

/// Sends all of a bus's emitters back to the main bus.
#[builtin]
fn audio_bus_clear_emitters(audio: &mut Audio, buses: &Buses, bus: Struct) {
    for id in audio_bus_get_emitters(audio, buses, bus) {
        audio.emitter_mut(EmitterId(id)).into_iter().for_each(|emitter| emitter.bus = BusId::MAIN);
    }
}

/// Makes an effect of an `AudioEffectType`, with any of its values taken from a struct.
#[builtin]
fn audio_effect_create(heap: &mut Heap, r#type: usize, parameters: Option<Struct>) -> Result<Struct> {
    let &(_, kind) = EFFECT_TYPES.get(r#type).ok_or_else(|| Error::expected("an `AudioEffectType`", r#type.into()))?;
    let effect = new_effect(heap, kind)?;
    parameters.map_or(Ok(()), |parameters| copy_values(heap, parameters, effect))?;
    Ok(effect)
}

fn new_effect(heap: &mut Heap, kind: Option<EffectKind>) -> Result<Struct> {
    let number = EFFECT_TYPES.iter().position(|&(_, known)| known == kind).unwrap_or_default();
    let mut members = vec![("type", number.into()), ("bypass", false.into())];
    match kind {
        Some(kind) => members.extend(kind.parameters().iter().map(|&(name, default, _)| (name, default.into()))),
        None => {
            for (name, kind, frequency) in BANDS {
                let band = new_effect(heap, Some(kind))?;
                // A filter's numbers are its frequency, its quality and perhaps a gain. At 1, a band changes nothing.
                for (&(parameter, ..), value) in kind.parameters().iter().zip([frequency, 1.0, 1.0]) {
                    band.set(heap, parameter, value.into())?;
                }
                members.push((name, band.into()));
            }
        }
    }
    heap.struct_of(&members)
}

/// Copies the values that an effect has a member for. This goes no deeper than the effect does.
fn copy_values(heap: &mut Heap, from: Struct, effect: Struct) -> Result<()> {
    for (name, default) in effect.members(heap).into_iter().filter(|(name, _)| name.as_str() != "type") {
        let Some(value) = from.get_key(heap, name) else { continue };
        match default.as_struct().zip(value.as_struct()) {
            Some((band, values)) => copy_values(heap, values, band)?,
            None => effect.set_key(heap, name, value)?,
        }
    }
    Ok(())
}

//! The particle actions. They share one system, and name their types and emitters by the numbers of a menu.

use gimlet_vm::{Context, Error, Result, Value, forward};

/// The numbers that the `part_` functions know things by, or -1 for what has not been made.
pub struct Particles {
    system: i32,
    types: [i32; 16],
    emitters: [i32; 8],
}

impl Default for Particles {
    fn default() -> Self {
        Self { system: -1, types: [-1; 16], emitters: [-1; 8] }
    }
}

fn system(vm: &mut Context) -> &mut i32 {
    &mut vm.state.get_mut::<Particles>().system
}

fn kind(vm: &mut Context, number: usize) -> Result<&mut i32> {
    let types = &mut vm.state.get_mut::<Particles>().types;
    types.get_mut(number).ok_or_else(|| Error::expected("a particle type from 0 to 15", number.into()))
}

fn emitter(vm: &mut Context, number: usize) -> Result<&mut i32> {
    let emitters = &mut vm.state.get_mut::<Particles>().emitters;
    emitters.get_mut(number).ok_or_else(|| Error::expected("an emitter from 0 to 7", number.into()))
}

fn keep(place: &mut i32, made: Value) -> Result<()> {
    made.to_real().map(|number| *place = number as i32)
}

fn forget_system(vm: &mut Context) -> i32 {
    let particles = vm.state.get_mut::<Particles>();
    particles.emitters.fill(-1);
    std::mem::replace(&mut particles.system, -1)
}

// The value of `ps_distr_linear`.
const EVENLY: i32 = 0;

forward! { |vm|
    /// Use `part_system_create`.
    action_partsyst_create(depth) where old = forget_system(vm) =>
        part_system_destroy(old) if old >= 0, part_system_create() as made, part_system_depth(made, depth)
        => keep(system(vm), made)?;
    action_partsyst_destroy() where old = forget_system(vm) => part_system_destroy(old) if old >= 0;
    action_partsyst_clear() => part_particles_clear(*system(vm));

    /// Use `part_type_create`.
    action_parttype_create(number: usize, shape, sprite: f64, least_size, most_size, growth) where old = *kind(vm, number)? =>
        part_type_destroy(old) if old >= 0,
        part_type_create() as made,
        part_type_shape(made, shape),
        part_type_sprite(made, sprite, true, false, false) if sprite >= 0.0,
        part_type_size(made, least_size, most_size, growth, 0),
        part_type_life(made, 50, 50)
        => keep(kind(vm, number)?, made)?;
    action_parttype_colour | action_parttype_color(number: usize, changing: bool, first, second, start_alpha, end_alpha) =>
        part_type_colour2(*kind(vm, number)?, first, second) if changing,
        part_type_colour_mix(*kind(vm, number)?, first, second) if !changing,
        part_type_alpha2(*kind(vm, number)?, start_alpha, end_alpha);
    action_parttype_life(number: usize, least, most) => part_type_life(*kind(vm, number)?, least, most);
    action_parttype_speed(number: usize, least, most, least_direction, most_direction, friction: f64) =>
        part_type_speed(*kind(vm, number)?, least, most, -friction, 0),
        part_type_direction(*kind(vm, number)?, least_direction, most_direction, 0, 0);
    action_parttype_gravity(number: usize, amount, direction) => part_type_gravity(*kind(vm, number)?, amount, direction);
    action_parttype_secondary(number: usize, step_type: usize, step_count: f64, death_type: usize, death_count: f64) =>
        part_type_step(*kind(vm, number)?, step_count, *kind(vm, step_type)?) if step_count != 0.0,
        part_type_death(*kind(vm, number)?, death_count, *kind(vm, death_type)?) if death_count != 0.0;

    /// Use `part_emitter_create` and `part_emitter_region`.
    action_partemit_create(number: usize, shape, xmin, xmax, ymin, ymax) =>
        action_partemit_destroy(number),
        part_emitter_create(*system(vm)) as made,
        part_emitter_region(*system(vm), made, xmin, xmax, ymin, ymax, shape, EVENLY)
        => keep(emitter(vm, number)?, made)?;
    action_partemit_destroy(number: usize) where old = std::mem::replace(emitter(vm, number)?, -1) =>
        part_emitter_destroy(*system(vm), old) if old >= 0;
    action_partemit_burst(number: usize, type_number: usize, count) =>
        part_emitter_burst(*system(vm), *emitter(vm, number)?, *kind(vm, type_number)?, count);
    action_partemit_stream(number: usize, type_number: usize, count) =>
        part_emitter_stream(*system(vm), *emitter(vm, number)?, *kind(vm, type_number)?, count);
}

//! Moving an instance towards a goal, or planning that as a path.

use gimlet_animation::{Path, PathId};
use gimlet_pathfinding::{Agent, Navigator, Steering};
use gimlet_stdlib_animation::arguments::Known;
use gimlet_stdlib_engine::arguments::{Targets, caller};
use gimlet_vm::{Context, EffectClass, FromValue, ParameterType, Result, This, Value, builtin};
use gimlet_world::instances::Slot;
use gimlet_world::{CollisionTarget, World};
use glam::{DVec2, Vec2};

/// Every instance if the argument is true, or else the solid ones.
struct CheckAll(Targets);

impl FromValue<'_> for CheckAll {
    const TYPE: ParameterType = ParameterType::Bool;
    const EFFECT: EffectClass = EffectClass::Pure;

    fn from_value(_: &mut Context, value: &Value) -> Result<Self> {
        Ok(Self(if value.to_bool()? { Targets::all() } else { Targets::one(CollisionTarget::Solids) }))
    }
}

/// What the arguments of each of these functions come to.
struct Request {
    goal: DVec2,
    step_size: f64,
    obstacles: Targets,
    steering: Option<Steering>,
}

impl Request {
    fn linear(x: f64, y: f64, step_size: f64, obstacles: Targets) -> Self {
        // Positions have single precision, so any other goal could never be reached.
        Self { goal: DVec2::new(x, y).as_vec2().as_dvec2(), step_size, obstacles, steering: None }
    }

    fn steered(self, vm: &Context) -> Self {
        Self { steering: Some(*vm.state.get()), ..self }
    }

    fn step(self, vm: &mut Context, this: This) -> Result<bool> {
        let slot = caller(World::of(vm), this)?;
        let (has_arrived, agent) = self.travel(vm, slot, |navigator, mut agent| (navigator.step(&mut agent), agent));
        let instances = &mut World::of_mut(vm).instances;
        if agent.direction != instances[slot].motion().direction() {
            instances.edit_motion(slot, |motion| motion.set_direction(agent.direction));
        }
        instances.move_to(slot, agent.position.as_vec2().into());
        Ok(has_arrived)
    }

    /// `factor` is how many times longer than the straight way the path may be.
    fn plan(self, vm: &mut Context, this: This, path: Known<PathId>, factor: f64) -> Result<bool> {
        let slot = caller(World::of(vm), this)?;
        if !(self.step_size > 0.0 && factor >= 1.0) {
            return Ok(false);
        }
        let (route, has_arrived) = self.travel(vm, slot, |navigator, agent| {
            navigator.route(agent, agent.position.distance(navigator.goal) * factor, Path::MOST_POINTS)
        });
        Ok(path.get(vm).map(|path| path.definition_mut().set_route(route)).is_some() && has_arrived)
    }

    fn travel<R>(&self, vm: &mut Context, slot: Slot, go: impl FnOnce(&Navigator, Agent) -> R) -> R {
        let collisions = World::collisions(vm, &self.obstacles.0);
        let instances = &collisions.world().instances;
        let position = Vec2::from(instances.position(slot)).as_dvec2();
        let is_free = &|place: DVec2| !collisions.any(&collisions.instance_at(slot, place.as_vec2().into()));
        let Self { goal, step_size, steering, .. } = *self;
        go(
            &Navigator { goal, step_size, steering, is_free },
            Agent { position, direction: instances[slot].motion().direction() },
        )
    }
}

/// Sets how the `mp_potential_` functions steer.
#[builtin]
fn mp_potential_settings(steering: &mut Steering, max_turn: f64, turn_step: f64, ahead: f64, on_spot: bool) {
    let [max_turn, sweep, look_ahead] = [max_turn, turn_step, ahead].map(|setting| setting.max(1.0));
    *steering = Steering { max_turn, sweep, look_ahead, turns_on_spot: on_spot };
}

/// Steps towards a point, stopping at solid or all instances, and tells whether it is reached.
#[builtin]
fn mp_linear_step(
    vm: &mut Context,
    this: This,
    x: f64,
    y: f64,
    step_size: f64,
    CheckAll(check_all): CheckAll,
) -> Result<bool> {
    Request::linear(x, y, step_size, check_all).step(vm, this)
}

/// Steps towards a point, stopping at instances of an object, and tells whether it is reached.
#[builtin]
fn mp_linear_step_object(
    vm: &mut Context,
    this: This,
    x: f64,
    y: f64,
    step_size: f64,
    object: Targets,
) -> Result<bool> {
    Request::linear(x, y, step_size, object).step(vm, this)
}

/// Plans a path to a point, stopping at solid or all instances, and tells whether it gets there.
#[builtin]
fn mp_linear_path(
    vm: &mut Context,
    this: This,
    path: Known<PathId>,
    x: f64,
    y: f64,
    step_size: f64,
    CheckAll(check_all): CheckAll,
) -> Result<bool> {
    Request::linear(x, y, step_size, check_all).plan(vm, this, path, 1.0)
}

/// Plans a path to a point, stopping at instances of an object, and tells whether it gets there.
#[builtin]
fn mp_linear_path_object(
    vm: &mut Context,
    this: This,
    path: Known<PathId>,
    x: f64,
    y: f64,
    step_size: f64,
    object: Targets,
) -> Result<bool> {
    Request::linear(x, y, step_size, object).plan(vm, this, path, 1.0)
}

/// Steps towards a point, steering round solid or all instances, and tells whether it is reached.
#[builtin]
fn mp_potential_step(
    vm: &mut Context,
    this: This,
    x: f64,
    y: f64,
    step_size: f64,
    CheckAll(check_all): CheckAll,
) -> Result<bool> {
    Request::linear(x, y, step_size, check_all).steered(vm).step(vm, this)
}

/// Steps towards a point, steering round instances of an object, and tells whether it is reached.
#[builtin]
fn mp_potential_step_object(
    vm: &mut Context,
    this: This,
    x: f64,
    y: f64,
    step_size: f64,
    object: Targets,
) -> Result<bool> {
    Request::linear(x, y, step_size, object).steered(vm).step(vm, this)
}

/// Plans a path to a point, steering round solid or all instances, and tells whether it gets there.
#[builtin]
fn mp_potential_path(
    vm: &mut Context,
    this: This,
    path: Known<PathId>,
    x: f64,
    y: f64,
    step_size: f64,
    factor: f64,
    CheckAll(check_all): CheckAll,
) -> Result<bool> {
    Request::linear(x, y, step_size, check_all).steered(vm).plan(vm, this, path, factor)
}

/// Plans a path to a point, steering round instances of an object, and tells whether it gets there.
#[builtin]
fn mp_potential_path_object(
    vm: &mut Context,
    this: This,
    path: Known<PathId>,
    x: f64,
    y: f64,
    step_size: f64,
    factor: f64,
    object: Targets,
) -> Result<bool> {
    Request::linear(x, y, step_size, object).steered(vm).plan(vm, this, path, factor)
}

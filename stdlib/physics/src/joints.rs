//! Joints between instances.

use gimlet_physics::{JointId, JointKind, JointValue, Motor, Spring};
use gimlet_vm::{Context, Error, Result, builtin, constants};

use crate::arguments::{One, Real};
use crate::state::{Physics, failure, report_unless};

/// In the order of GameMaker's numbers.
const VALUES: [(&str, JointValue); 25] = [
    ("phy_joint_anchor_1_x", JointValue::FirstAnchorX),
    ("phy_joint_anchor_1_y", JointValue::FirstAnchorY),
    ("phy_joint_anchor_2_x", JointValue::SecondAnchorX),
    ("phy_joint_anchor_2_y", JointValue::SecondAnchorY),
    ("phy_joint_reaction_force_x", JointValue::ReactionForceX),
    ("phy_joint_reaction_force_y", JointValue::ReactionForceY),
    ("phy_joint_reaction_torque", JointValue::ReactionTorque),
    ("phy_joint_motor_speed", JointValue::MotorSpeed),
    ("phy_joint_angle", JointValue::Angle),
    ("phy_joint_motor_torque", JointValue::MotorTorque),
    ("phy_joint_max_motor_torque", JointValue::MaxMotorTorque),
    ("phy_joint_translation", JointValue::Translation),
    ("phy_joint_speed", JointValue::Speed),
    ("phy_joint_motor_force", JointValue::MotorForce),
    ("phy_joint_max_motor_force", JointValue::MaxMotorForce),
    ("phy_joint_length_1", JointValue::FirstLength),
    ("phy_joint_length_2", JointValue::SecondLength),
    ("phy_joint_damping_ratio", JointValue::DampingRatio),
    ("phy_joint_frequency", JointValue::Frequency),
    ("phy_joint_lower_angle_limit", JointValue::LowerAngleLimit),
    ("phy_joint_upper_angle_limit", JointValue::UpperAngleLimit),
    ("phy_joint_angle_limits", JointValue::HasAngleLimits),
    ("phy_joint_max_length", JointValue::MaxLength),
    ("phy_joint_max_torque", JointValue::MaxTorque),
    ("phy_joint_max_force", JointValue::MaxForce),
];

constants! { ..VALUES.into_iter().zip(0_i32..).map(|((name, _), number)| (name, number)) }

/// Keeps a point of each of two instances as far apart as they now are.
#[builtin]
fn physics_joint_distance_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x1: Real,
    y1: Real,
    x2: Real,
    y2: Real,
    collide: bool,
) -> Result<u32> {
    let kind = JointKind::Distance { anchors: [[x1.0, y1.0], [x2.0, y2.0]], spring: Spring::default() };
    add(physics, [first, second], kind, collide)
}

/// Keeps a point of each of two instances within a length of each other.
#[builtin]
fn physics_joint_rope_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x1: Real,
    y1: Real,
    x2: Real,
    y2: Real,
    length: Real,
    collide: bool,
) -> Result<u32> {
    let kind = JointKind::Rope { anchors: [[x1.0, y1.0], [x2.0, y2.0]], length: length.0 };
    add(physics, [first, second], kind, collide)
}

/// Hinges two instances at a point. Its limits are degrees, and its motor turns in radians a second.
#[builtin]
fn physics_joint_revolute_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x: Real,
    y: Real,
    lower: Real,
    upper: Real,
    is_limited: bool,
    max_torque: Real,
    motor_speed: Real,
    has_motor: bool,
    collide: bool,
) -> Result<u32> {
    let motor = Motor { is_on: has_motor, speed: motor_speed.0, strength: max_torque.0 };
    let kind = JointKind::Revolute { anchor: [x.0, y.0], limits: [lower.0, upper.0], is_limited, motor };
    add(physics, [first, second], kind, collide)
}

/// Lets one instance only slide along an axis of another. Its limits are pixels, and its motor moves in metres a second.
#[builtin]
fn physics_joint_prismatic_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x: Real,
    y: Real,
    axis_x: Real,
    axis_y: Real,
    lower: Real,
    upper: Real,
    is_limited: bool,
    max_force: Real,
    motor_speed: Real,
    has_motor: bool,
    collide: bool,
) -> Result<u32> {
    let motor = Motor { is_on: has_motor, speed: motor_speed.0, strength: max_force.0 };
    let axis = [axis_x.0, axis_y.0];
    let kind = JointKind::Prismatic { anchor: [x.0, y.0], axis, limits: [lower.0, upper.0], is_limited, motor };
    add(physics, [first, second], kind, collide)
}

/// Hangs two instances from a rope over two points in the room.
#[builtin]
fn physics_joint_pulley_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x1: Real,
    y1: Real,
    x2: Real,
    y2: Real,
    local_x1: Real,
    local_y1: Real,
    local_x2: Real,
    local_y2: Real,
    ratio: Real,
    collide: bool,
) -> Result<u32> {
    let local_anchors = [[local_x1.0, local_y1.0], [local_x2.0, local_y2.0]];
    let kind = JointKind::Pulley { wheels: [[x1.0, y1.0], [x2.0, y2.0]], local_anchors, ratio: ratio.0 };
    add(physics, [first, second], kind, collide)
}

/// Makes two revolute or prismatic joints drive each other.
#[builtin]
fn physics_joint_gear_create(
    physics: &mut Physics,
    first: One,
    second: One,
    joint1: i32,
    joint2: i32,
    ratio: Real,
) -> Result<u32> {
    let kind = JointKind::Gear { joints: [joint1, joint2].map(id), ratio: ratio.0 };
    add(physics, [first, second], kind, false)
}

/// Fixes two instances together at an angle. With a frequency above 0 the joint flexes.
#[builtin]
fn physics_joint_weld_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x: Real,
    y: Real,
    angle: Real,
    frequency: Real,
    damping_ratio: Real,
    collide: bool,
) -> Result<u32> {
    let spring = Spring { frequency: frequency.0, damping_ratio: damping_ratio.0 };
    // GameMaker converts this angle to degrees where it should convert it to radians, and games allow for that.
    let angle = -angle.0.to_degrees().to_degrees();
    let kind = JointKind::Weld { anchor: [x.0, y.0], angle, spring };
    add(physics, [first, second], kind, collide)
}

/// Mounts the second instance on the first as a wheel, with a spring along an axis.
#[builtin]
fn physics_joint_wheel_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x: Real,
    y: Real,
    axis_x: Real,
    axis_y: Real,
    has_motor: bool,
    max_torque: Real,
    motor_speed: Real,
    frequency: Real,
    damping_ratio: Real,
    collide: bool,
) -> Result<u32> {
    let motor = Motor { is_on: has_motor, speed: motor_speed.0, strength: max_torque.0 };
    let spring = Spring { frequency: frequency.0, damping_ratio: damping_ratio.0 };
    let kind = JointKind::Wheel { anchor: [x.0, y.0], axis: [axis_x.0, axis_y.0], motor, spring };
    add(physics, [first, second], kind, collide)
}

/// Resists the motion of two instances against each other, up to a force and a torque.
#[builtin]
fn physics_joint_friction_create(
    physics: &mut Physics,
    first: One,
    second: One,
    x: Real,
    y: Real,
    max_force: Real,
    max_torque: Real,
    collide: bool,
) -> Result<u32> {
    let kind = JointKind::Friction { anchor: [x.0, y.0], max_force: max_force.0, max_torque: max_torque.0 };
    add(physics, [first, second], kind, collide)
}

/// Deletes a joint, and any gear that it is part of.
#[builtin]
fn physics_joint_delete(vm: &mut Context, joint: i32) {
    let simulation = vm.state.get_mut::<Physics>().simulation.as_mut();
    let is_removed = simulation.is_some_and(|simulation| simulation.remove_joint(id(joint)));
    report_unless(is_removed, vm, "there is no such joint to delete");
}

/// Starts or stops a joint's motor.
#[builtin]
fn physics_joint_enable_motor(vm: &mut Context, joint: i32, is_on: bool) -> Result<()> {
    set(vm, joint, JointValue::IsMotorOn, is_on.into())
}

/// Gives one of a joint's values, named by a `phy_joint_` constant. It is 0 if this kind of joint has no such value.
#[builtin]
fn physics_joint_get_value(vm: &mut Context, joint: i32, field: i32) -> Result<f32> {
    let found = vm.state.get_mut::<Physics>().running()?.joint_value(id(joint), value(field)?).map_err(failure)?;
    report_unless(found.is_some(), vm, "this kind of joint has no such value");
    Ok(found.unwrap_or(0.0))
}

/// Sets one of a joint's values, named by a `phy_joint_` constant.
#[builtin]
fn physics_joint_set_value(vm: &mut Context, joint: i32, field: i32, number: Real) -> Result<()> {
    set(vm, joint, value(field)?, number.0)
}

fn add(physics: &mut Physics, instances: [One; 2], kind: JointKind, collide: bool) -> Result<u32> {
    let joint = physics.next_joint;
    physics.running()?.add_joint(JointId(joint), instances.map(|one| one.0), kind, collide).map_err(failure)?;
    physics.next_joint += 1;
    Ok(joint)
}

fn set(vm: &mut Context, joint: i32, value: JointValue, number: f32) -> Result<()> {
    let is_set = vm.state.get_mut::<Physics>().running()?.set_joint_value(id(joint), value, number).map_err(failure)?;
    report_unless(is_set, vm, "this kind of joint has no such value to set");
    Ok(())
}

fn id(joint: i32) -> JointId {
    JointId(joint.cast_unsigned())
}

fn value(field: i32) -> Result<JointValue> {
    let found = usize::try_from(field).ok().and_then(|index| VALUES.get(index));
    found
        .map(|&(_, value)| value)
        .ok_or_else(|| Error::new(format!("{field} is not one of the `phy_joint_` constants")))
}

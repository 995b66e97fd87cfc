//! What happens to a value that a script gives to a member of a sequence, a track or a playing sequence.

use gimlet_vm::{MemberRules, Result, Struct, Value, Vm};

pub static SEQUENCE: MemberRules = MemberRules {
    name: "sequence",
    convert: |vm, _, member, value| match member {
        "name" => text(vm, value),
        "loopmode" => one_of(3, value),
        "playbackSpeedType" => one_of(2, value),
        "volume" => up_to(f64::INFINITY, value),
        _ => Ok(Some(value)),
    },
};

pub static TRACK: MemberRules = MemberRules {
    name: "sequence track",
    convert: |vm, _, member, value| match member {
        "name" => text(vm, value),
        "enabled" | "visible" => Ok(Some(value.to_bool()?.into())),
        "interpolation" => one_of(2, value),
        _ => Ok(Some(value)),
    },
};

pub static PLAYER: MemberRules = MemberRules {
    name: "sequence instance",
    convert: |vm, player, member, value| match member {
        "headDirection" => Ok(Some(value.to_real()?).filter(|way| way.abs() > 0.0).map(|way| way.signum().into())),
        "headPosition" => up_to(length(vm, player).unwrap_or(f64::INFINITY), value),
        "volume" => up_to(f64::INFINITY, value),
        _ => Ok(Some(value)),
    },
};

fn text(vm: &mut Vm, value: Value) -> Result<Option<Value>> {
    Ok(Some(vm.to_gml_string(value)?.into()))
}

/// One of the constants that count from 0. Any other number changes nothing.
fn one_of(count: u8, value: Value) -> Result<Option<Value>> {
    Ok(Some(value.to_real()?.floor()).filter(|number| (0.0..f64::from(count)).contains(number)).map(Value::from))
}

/// The nearest number from 0 to a limit.
fn up_to(limit: f64, value: Value) -> Result<Option<Value>> {
    Ok(Some(value.to_real()?.min(limit).max(0.0).into()))
}

fn length(vm: &Vm, player: Struct) -> Option<f64> {
    player.get(&vm.heap, "sequence")?.as_struct()?.get(&vm.heap, "length")?.as_number()
}

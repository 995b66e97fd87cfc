//! Particle system assets.

use gimlet_project::{Emitter, EmitterTime, ParticleLook, ParticleSystem, ParticleType, Spawn, Varying};

use super::json::Node;

/// Emitters can name each other in a circle, so particles give off others for only this many generations.
const GENERATIONS: u32 = 4;

pub(super) fn read(name: String, root: Node) -> ParticleSystem {
    let emitters = root.get("emitters");
    ParticleSystem {
        name,
        origin: root.point(["xorigin", "yorigin"]),
        oldest_first: !root.get("drawOrder").flag(),
        emitters: emitters.items().map(|emitter| read_emitter(emitter, emitters)).collect(),
    }
}

fn read_emitter(node: Node, emitters: Node) -> Emitter {
    let read_time = |prefix| {
        let [min, max, unit] = ["Min", "Max", "Units"].map(|suffix| node.get(&format!("{prefix}{suffix}")));
        EmitterTime { min: min.number(), max: max.number(), in_frames: unit.flag() }
    };
    Emitter {
        name: node.name().to_owned(),
        enabled: node.get("enabled").flag_or(true),
        burst: node.get("mode").flag(),
        count: node.get("emitCount").number(),
        relative: node.get("emitRelative").flag(),
        delay: read_time("emitDelay"),
        interval: read_time("emitInterval"),
        region_center: node.point(["regionX", "regionY"]),
        region_size: node.point(["regionW", "regionH"]),
        shape: node.get("shape").within(0..=3),
        distribution: node.get("distribution").within(0..=2),
        particle: read_particle(node, emitters, GENERATIONS),
    }
}

fn read_particle(node: Node, emitters: Node, generations: u32) -> ParticleType {
    let read_varying = |prefix: &str, axis: &str| {
        let [min, max, increase, wiggle] = ["Min", "Max", "Increase", "Wiggle"]
            .map(|part| node.get(&format!("{prefix}{part}{axis}")).or(node.get(&format!("{prefix}{part}"))).number());
        Varying { min, max, increase, wiggle }
    };
    let read_spawn = |prefix: &str| {
        let [id, preset, count] = ["Id", "GMPreset", "Count"].map(|part| node.get(&format!("{prefix}{part}")));
        let Some(emitter) = emitters.items().find(|other| id.exists() && other.name() == id.name()) else {
            if id.or(preset).exists() && generations == GENERATIONS {
                id.or(preset).warn("Gimlet lacks the library of particle presets, so these particles are left out");
            }
            return None;
        };
        let particle = Box::new(read_particle(emitter, emitters, generations.checked_sub(1)?));
        Some(Spawn { count: count.number(), particle })
    };
    ParticleType {
        look: read_look(node),
        life: node.point(["lifetimeMin", "lifetimeMax"]),
        scale: ["scaleX", "scaleY"].map(|key| node.get(key).number_or(1.0)),
        size: ["X", "Y"].map(|axis| read_varying("size", axis)),
        speed: read_varying("speed", ""),
        direction: read_varying("direction", ""),
        orientation: read_varying("orientation", ""),
        orientation_is_relative: node.get("orientationRelative").flag(),
        gravity: node.get("gravityForce").number(),
        gravity_direction: node.get("gravityDirection").number(),
        colors: ["startColour", "midColour", "endColour"].map(|key| node.get(key).color()),
        additive: node.get("additiveBlend").flag(),
        on_step: read_spawn("spawnOnUpdate"),
        on_death: read_spawn("spawnOnDeath"),
    }
}

fn read_look(node: Node) -> ParticleLook {
    let Some(sprite) = node.get("spriteId").asset() else {
        return ParticleLook::Shape(node.get("texture").within(0..=13));
    };
    let [animate, stretch, random] = ["spriteAnimate", "spriteStretch", "spriteRandom"].map(|key| node.get(key).flag());
    ParticleLook::Sprite { sprite, frame: node.get("headPosition").number(), animate, stretch, random }
}

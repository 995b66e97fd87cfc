//! The assets that take only a few keys: scripts, sounds, shaders, paths and timelines.

use gimlet_project::{AudioGroupId, Moment, Path, PathPoint, Script, Shader, ShaderLanguage, Sound, Timeline};

use super::json::Node;
use crate::limits;

/// The `compression` of a sound that is streamed.
const STREAMED: i64 = 3;

pub(super) fn read_script(name: String, root: Node) -> Script {
    Script { name, code: root.code_beside(&format!("{}.gml", root.file.stem())) }
}

pub(super) fn read_sound(name: String, root: Node) -> Sound {
    let listed = root.get("soundFile").text();
    // The name on disk may have gained or lost its extension.
    let spellings =
        [listed, &name].into_iter().flat_map(|stem| ["", ".wav", ".ogg", ".mp3"].map(|end| format!("{stem}{end}")));
    let file = spellings.into_iter().find_map(|spelling| root.file.beside(&spelling));
    if file.is_none() && !listed.is_empty() {
        root.warn_missing(listed);
    }
    Sound {
        file,
        volume: root.get("volume").number_or(1.0).max(0.0),
        group: root.context.id(root.get("audioGroupId").name()).unwrap_or(AudioGroupId::DEFAULT),
        streamed: root.get("compression").integer() == STREAMED,
        duration: Some(root.get("duration").number()).filter(|&seconds| seconds > 0.0),
        name,
    }
}

pub(super) fn read_shader(name: String, root: Node) -> Shader {
    let stem = root.file.stem();
    Shader {
        name,
        language: match root.get("type").integer() {
            ..=1 => ShaderLanguage::GlslEs,
            2 => ShaderLanguage::Glsl,
            _ => ShaderLanguage::Hlsl,
        },
        vertex: root.file.beside(&format!("{stem}.vsh")).map(|file| root.context.source(&file)),
        fragment: root.code_beside(&format!("{stem}.fsh")),
    }
}

pub(super) fn read_path(name: String, root: Node) -> Path {
    let read_point = |point: Node| {
        let [x, y] = point.point(["x", "y"]);
        PathPoint { x, y, speed: point.get("speed").number_or(100.0) }
    };
    Path {
        name,
        smooth: root.get("kind").flag(),
        closed: root.get("closed").flag(),
        precision: root.get("precision").within(limits::PATH_PRECISION),
        points: root.get("points").items().map(read_point).collect(),
    }
}

pub(super) fn read_timeline(name: String, root: Node) -> Timeline {
    let mut steps: Vec<_> =
        root.get("momentList").items().map(|item| item.get("moment").within(0..=u32::MAX)).collect();
    steps.sort_unstable();
    steps.dedup();
    let read_moment = |step| Moment { step, code: root.code_beside(&format!("moment_{step}.gml")) };
    Timeline { name, moments: steps.into_iter().map(read_moment).collect() }
}

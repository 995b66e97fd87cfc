//! Turns GameMaker's GLSL ES 1.00 into the GLSL of the context, line for line, and reads the compiler's answer.

use gimlet_graphics::device::{ShaderError, ShaderStage, TARGET_SLOTS};

/// Put before a game's own names that later versions of GLSL took for themselves.
pub const PREFIX: &str = "gimlet_";

/// Keywords of later versions.
const NEWER_KEYWORDS: &[&str] = &[
    "active",
    "buffer",
    "centroid",
    "coherent",
    "common",
    "filter",
    "flat",
    "layout",
    "noperspective",
    "partition",
    "patch",
    "precise",
    "readonly",
    "resource",
    "restrict",
    "sample",
    "shared",
    "smooth",
    "subroutine",
    "writeonly",
];

/// Functions of later versions, which shaders often define for themselves.
const NEWER_FUNCTIONS: &[&str] = &[
    "acosh",
    "asinh",
    "atanh",
    "cosh",
    "determinant",
    "fma",
    "inverse",
    "isinf",
    "isnan",
    "modf",
    "noise1",
    "noise2",
    "noise3",
    "noise4",
    "outerProduct",
    "round",
    "roundEven",
    "sinh",
    "tanh",
    "texelFetch",
    "texture",
    "textureLod",
    "textureOffset",
    "textureSize",
    "transpose",
    "trunc",
];

const TYPES: &[&str] = &[
    "void",
    "bool",
    "int",
    "float",
    "vec2",
    "vec3",
    "vec4",
    "ivec2",
    "ivec3",
    "ivec4",
    "mat2",
    "mat3",
    "mat4",
    "sampler2D",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Desktop,
    Embedded,
}

/// A whole shader for the driver, in which the first line of `source` is line 1.
pub fn translate(source: &str, stage: ShaderStage, dialect: Dialect) -> String {
    let source = without_comments(source);
    let version = match dialect {
        Dialect::Desktop => "330 core",
        Dialect::Embedded => "300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;",
    };
    let prelude = match stage {
        ShaderStage::Vertex => include_str!("shaders/prelude.vsh").to_owned(),
        ShaderStage::Fragment => {
            let outputs = if source.contains("gl_FragData") { TARGET_SLOTS } else { 1 };
            format!(
                "layout(location = 0) out vec4 {PREFIX}FragData[{outputs}];\n{}",
                include_str!("shaders/prelude.fsh")
            )
        }
    };
    let words: Vec<&str> = pieces(&source).filter(|piece| !piece.trim().is_empty()).collect();
    let declared = words.windows(2).filter(|pair| TYPES.contains(&pair[0]) || pair[0] == "define").map(|pair| pair[1]);
    let taken: Vec<&str> = declared.filter(|name| NEWER_FUNCTIONS.contains(name)).collect();

    let mut text = format!("#version {version}\n#define _YY_GLSLES_ 1\n{prelude}\n#line 1\n");
    for line in source.lines() {
        // What the extensions of GLSL ES 1.00 add is standard here.
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
        if !directive.is_some_and(|rest| rest.starts_with("extension") || rest.starts_with("version")) {
            for piece in pieces(line) {
                if NEWER_KEYWORDS.contains(&piece) || taken.contains(&piece) {
                    text += PREFIX;
                }
                text += modern(piece, stage);
            }
        }
        text.push('\n');
    }
    text
}

fn modern(word: &str, stage: ShaderStage) -> &str {
    match word {
        "attribute" => "in",
        "varying" if stage == ShaderStage::Vertex => "out",
        "varying" => "in",
        "texture2D" | "textureCube" => "texture",
        "texture2DProj" => "textureProj",
        "texture2DLod" | "texture2DLodEXT" => "textureLod",
        "texture2DGradEXT" => "textureGrad",
        "gl_FragColor" => "gimlet_FragData[0]",
        "gl_FragData" => "gimlet_FragData",
        "gl_FragDepthEXT" => "gl_FragDepth",
        other => other,
    }
}

/// The text, cut into words and what lies between them.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    std::iter::from_fn(move || {
        let is_word = in_word(text.chars().next()?);
        let piece;
        (piece, text) = text.split_at(text.find(|c| in_word(c) != is_word).unwrap_or(text.len()));
        Some(piece)
    })
}

/// Drivers refuse accents even in comments, and the odd spaces that come with code pasted from a web page.
fn without_comments(source: &str) -> String {
    let (mut text, mut rest) = (String::new(), source);
    while let Some(next) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            text.push(if next.is_whitespace() && next != '\n' || next == '\0' { ' ' } else { next });
            rest = &rest[next.len_utf8()..];
            continue;
        };
        text.push(' ');
        text.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
    }
    text
}

/// The errors in a compiler's or linker's log. There is always at least one.
pub fn errors(log: &str, stage: ShaderStage) -> Vec<ShaderError> {
    let error = |line: &str| {
        let (line, message) = place(line).map_or((None, line), |(number, message)| (Some(number), message));
        let message = message.trim_start_matches([' ', ':']).trim_start_matches("error").trim_start_matches([' ', ':']);
        ShaderError { stage, line, message: message.trim_end().replace(PREFIX, "") }
    };
    let mut errors: Vec<_> = log.lines().filter(|line| line.to_lowercase().contains("error")).map(error).collect();
    // One mistake often draws several complaints, of which the first says most.
    errors.dedup_by_key(|error| error.line);
    if errors.is_empty() { vec![error(log)] } else { errors }
}

/// The line number and the rest of `0:12(5): ...` (Mesa), `0(12) : ...` (Nvidia) or `ERROR: 0:12: ...` (the others).
fn place(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let digits = rest.find(|c: char| !c.is_ascii_digit())?;
    Some((rest[..digits].parse().ok()?, rest[digits..].split_once(':')?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_vendors_log_gives_the_line() {
        for log in ["0:12(5): error: no `x'", "0(12) : error no `x'", "ERROR: 0:12: no `x'"] {
            let expected = ShaderError { stage: ShaderStage::Vertex, line: Some(12), message: "no `x'".to_owned() };
            assert_eq!(errors(log, ShaderStage::Vertex), [expected], "{log}");
        }
    }
}

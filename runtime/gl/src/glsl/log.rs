//! Reads the errors out of a driver's log.

use gimlet_graphics::device::{ShaderError, ShaderStage};

use super::PREFIX;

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

//! Sounds and the groups that they belong to.

use crate::{AudioGroupId, File};

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    /// Its format is told by its content, not its name. Absent if a GameMaker project has lost the file.
    pub file: Option<File>,
    /// 1 leaves it as it is.
    pub volume: f32,
    pub group: AudioGroupId,
    /// `audio_get_type` calls it streamed.
    pub streamed: bool,
    /// Its length in seconds, where the project records it.
    pub duration: Option<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AudioGroup {
    pub name: String,
}

impl AudioGroupId {
    pub const DEFAULT: Self = Self(0);
}

impl AudioGroup {
    pub const DEFAULT_NAME: &str = "audiogroup_default";
}

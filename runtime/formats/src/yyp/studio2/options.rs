//! The main options. A project saves only how they differ from those that came with GameMaker.
//!
//! The file is a row of changes, each an arrow, the GUID of what is changed, a bar and a JSON object.

use gimlet_project::AudioGroup;
use indexmap::IndexMap;

use crate::context::Context;
use crate::limits;
use crate::yyp::json::{self, Node};

const CHANGES_FILE: &str = "options/main/inherited/options_main.inherited.yy";
/// A few projects have all their options instead.
const WHOLE_FILE: &str = "options/main/options_main.yy";
const GUID_LENGTH: usize = 36;

const DEFAULT_SPEED: f32 = 30.0;
const DEFAULT_AUDIO_GROUP: &str = "7b2c4976-1e09-44e5-8256-c527145e03bb";
const DEFAULT_TEXTURE_GROUP: &str = "1225f6b0-ac20-43bd-a82e-be73fa0b6f4f";
const DEFAULT_TEXTURE_GROUP_NAME: &str = "Default";

pub(super) struct MainOptions {
    pub speed: f32,
    pub game_guid: String,
    /// Names by GUID.
    pub audio_groups: IndexMap<String, String>,
    pub texture_groups: IndexMap<String, String>,
    /// The names of the texture groups that crop their sprites.
    pub cropping_groups: Vec<String>,
}

impl MainOptions {
    pub fn read(context: &Context) -> Self {
        let mut options = Self {
            speed: DEFAULT_SPEED,
            game_guid: String::new(),
            audio_groups: [(DEFAULT_AUDIO_GROUP.to_owned(), AudioGroup::DEFAULT_NAME.to_owned())].into(),
            texture_groups: [(DEFAULT_TEXTURE_GROUP.to_owned(), DEFAULT_TEXTURE_GROUP_NAME.to_owned())].into(),
            cropping_groups: vec![DEFAULT_TEXTURE_GROUP_NAME.to_owned()],
        };
        if let Some(file) = context.files.find(WHOLE_FILE) {
            json::read(context, &file, |root| options.change("", root));
        }
        if let Some(file) = context.files.find(CHANGES_FILE) {
            let text = context.text(context.source(&file));
            let mut line = 1;
            for (guid, change) in changes(&text) {
                let source = context.add_source(file.path(), change, line);
                json::read_source(context, &file, source, |_| {}, |root| options.change(guid, root));
                line += change.matches('\n').count();
            }
        }
        options
    }

    fn change(&mut self, guid: &str, change: Node) {
        let speed = change.get("option_game_speed").number();
        if limits::GAME_SPEED.contains(&speed) {
            self.speed = speed;
        }
        if change.get("option_gameguid").exists() {
            change.get("option_gameguid").text().clone_into(&mut self.game_guid);
        }
        if guid == DEFAULT_TEXTURE_GROUP && !change.get("autocrop").flag_or(true) {
            self.cropping_groups.retain(|name| name != DEFAULT_TEXTURE_GROUP_NAME);
        }
        let added = |key: &str| change.get(key).get("Additions").items().map(|addition| addition.get("Value"));
        let entry = |group: Node| (group.get("id").text().to_owned(), group.get("groupName").text().to_owned());
        self.audio_groups.extend(added("audioGroups").map(entry));
        self.texture_groups.extend(added("textureGroups").map(entry));
        let cropping = added("textureGroups").filter(|group| group.get("autocrop").flag());
        self.cropping_groups.extend(cropping.map(|group| entry(group).1));
    }
}

/// The GUID and the JSON of each change. A checksum may hold an arrow too, but none that a GUID and a bar follow.
fn changes(text: &str) -> Vec<(&str, &str)> {
    let heading = |(start, arrow): (usize, &str)| {
        let (guid, rest) = text[start + arrow.len()..].split_at_checked(GUID_LENGTH)?;
        let is_guid = guid.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        Some((start, guid, text.len() - rest.strip_prefix('|').filter(|_| is_guid)?.len()))
    };
    let headings: Vec<_> = text.match_indices('←').filter_map(heading).collect();
    let ends = headings.iter().skip(1).map(|&(start, ..)| start).chain([text.len()]);
    headings.iter().zip(ends).map(|(&(_, guid, start), end)| (guid, &text[start..end])).collect()
}

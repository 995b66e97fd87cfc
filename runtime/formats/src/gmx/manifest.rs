//! The `.project.gmx` file itself: which assets there are, in the order of their ids.

use std::collections::HashSet;

use gimlet_project::{Asset, AssetKind, AudioGroup, File, Project, ShaderLanguage};
use indexmap::{IndexMap, IndexSet};

use super::config::Config;
use super::scripts;
use crate::xml::Tag;

/// A branch of the editor's resource tree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Category {
    Object,
    Sprite,
    Sound,
    Background,
    Path,
    Font,
    Timeline,
    Shader,
    Room,
}

impl Category {
    /// Assets of different kinds may share a name, and in code it then means the first of these.
    pub const ALL: [Self; 9] = {
        use Category::*;
        [Object, Sprite, Sound, Background, Path, Font, Timeline, Shader, Room]
    };

    pub fn kind(self) -> AssetKind {
        match self {
            Self::Object => AssetKind::Object,
            Self::Sprite | Self::Background => AssetKind::Sprite,
            Self::Sound => AssetKind::Sound,
            Self::Path => AssetKind::Path,
            Self::Font => AssetKind::Font,
            Self::Timeline => AssetKind::Timeline,
            Self::Shader => AssetKind::Shader,
            Self::Room => AssetKind::Room,
        }
    }

    /// The tag that lists one.
    pub fn tag(self) -> &'static str {
        if self == Self::Background { "background" } else { self.kind().noun() }
    }

    /// The name that an asset gets if one of an earlier category has its own.
    pub fn second_name(self, name: &str) -> String {
        format!("{name}__{}", self.tag())
    }
}

pub(super) struct Listed {
    pub name: String,
    pub category: Category,
    pub file: File,
    /// Counts only for a shader.
    pub language: ShaderLanguage,
}

pub(super) struct Manifest {
    /// Those of one kind are in the order of their ids.
    assets: Vec<Listed>,
    pub room_order: Vec<String>,
    pub audio_groups: IndexSet<String>,
}

impl Manifest {
    /// Also reads the scripts and the extensions, since one of their files may hold several scripts.
    pub fn read(root: Tag, config: &Config, project: &mut Project) -> Self {
        let (mut assets, mut taken) = (Vec::new(), HashSet::new());
        for category in Category::ALL {
            let mut seen = HashSet::new();
            for tag in listed_in(root, category.tag()) {
                let Some(mut listed) = find(tag, category).filter(|it| seen.insert(it.name.clone())) else { continue };
                while !taken.insert(listed.name.clone()) {
                    listed.name = category.second_name(&listed.name);
                }
                assets.push(listed);
            }
        }
        scripts::read_all(root, config, &mut taken, project);

        let rooms = assets.iter().filter(|listed| listed.category == Category::Room);
        let room_order: Vec<_> = rooms.map(|listed| listed.name.clone()).collect();
        if room_order.is_empty() {
            root.fail::<()>("this project has no room for the game to start in");
        }
        for (name, kind) in root.context.find_gone(|name| taken.contains(name)) {
            let category = Category::ALL.into_iter().find(|category| category.kind() == kind);
            let language = ShaderLanguage::GlslEs;
            assets.extend(category.map(|category| Listed { name, category, file: blank_file(), language }));
        }
        assets.sort_by_cached_key(|listed| root.context.rank(&listed.name));

        let groups = root.list("audiogroups").map(|group| group.field("name").text);
        let audio_groups = [AudioGroup::DEFAULT_NAME].into_iter().chain(groups).map(str::to_owned).collect();
        Self { assets, room_order, audio_groups }
    }

    pub fn of(&self, categories: &[Category]) -> impl Iterator<Item = &Listed> {
        self.assets.iter().filter(|listed| categories.contains(&listed.category))
    }

    pub fn names(&self, project: &Project) -> IndexMap<String, Asset> {
        let mut names = IndexMap::new();
        for &kind in AssetKind::ALL {
            let of_kind: Vec<_> = match kind {
                AssetKind::Script => project.scripts.iter().map(|script| &script.name).collect(),
                AssetKind::AudioGroup => self.audio_groups.iter().collect(),
                _ => self.assets.iter().filter(|it| it.category.kind() == kind).map(|it| &it.name).collect(),
            };
            for (name, index) in of_kind.into_iter().zip(0..) {
                names.entry(name.clone()).or_insert(Asset { kind, index });
            }
        }
        names
    }
}

pub(super) fn blank_file() -> File {
    File::in_memory("blank.gmx", *b"<blank/>")
}

/// The tags of one name, in and below the folders of the resource tree. A folder's tag is the plural.
pub(super) fn listed_in<'a>(folder: Tag<'a>, name: &str) -> Vec<Tag<'a>> {
    let mut found = Vec::new();
    for child in folder.children() {
        match child.name().strip_prefix(name) {
            Some("") => found.push(child),
            Some("s") => found.extend(listed_in(child, name)),
            _ => {}
        }
    }
    found
}

/// The file at the path that a tag holds, with `ending` added. One that the project lacks is reported.
pub(super) fn listed_file(tag: Tag, ending: &str) -> Option<File> {
    let path = format!("{}{ending}", tag.content().trim());
    let file = tag.context.files.find(&path);
    if file.is_none() {
        tag.warn(format!("this is left out, because the project's folder has no `{path}`"));
    }
    file
}

fn find(tag: Tag, category: Category) -> Option<Listed> {
    let path = tag.content().trim();
    let name = path.rsplit(['/', '\\']).next()?;
    let (name, file) = match category {
        Category::Shader => (name.strip_suffix(".shader").unwrap_or(name), listed_file(tag, "")?),
        _ => (name, listed_file(tag, &format!(".{}.gmx", category.tag()))?),
    };
    let language = match tag.text("type") {
        None | Some("GLSLES") => ShaderLanguage::GlslEs,
        Some("GLSL") => ShaderLanguage::Glsl,
        Some(_) => ShaderLanguage::Hlsl,
    };
    Some(Listed { name: name.to_owned(), category, file, language })
}

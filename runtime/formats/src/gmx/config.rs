//! A configuration's `.config.gmx` file: the game's options, and constants that replace the project's.

use std::collections::HashSet;

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Identity, Project};

use super::manifest::listed_in;
use super::scripts::Constant;
use crate::LoadOptions;
use crate::xml::{self, Tag};

#[derive(Default)]
pub(super) struct Config {
    pub constants: Vec<Constant>,
    /// The numbers of the texture groups that keep the clear edges of their sprites.
    pub uncropped_groups: HashSet<i64>,
}

impl Config {
    pub fn read(root: Tag, options: &LoadOptions, project: &mut Project) -> Self {
        let paths: Vec<_> = listed_in(root, "Config").into_iter().map(|tag| tag.content().trim()).collect();
        let names: Vec<_> = paths.iter().filter_map(|path| path.rsplit(['/', '\\']).next()).collect();
        let wanted = options.configuration.as_deref().unwrap_or(Project::DEFAULT_CONFIGURATION);
        let chosen = names.iter().position(|name| *name == wanted);
        if wanted != Project::DEFAULT_CONFIGURATION {
            project.configurations.insert(0, wanted.to_owned());
            if chosen.is_none() {
                let problem = Diagnostic::error(format!("this project has no configuration called `{wanted}`"));
                root.context.report(problem.help(format!("it has: {}", names.join(", "))));
            }
        }
        project.identity = identity(project, "");
        let path = paths.get(chosen.unwrap_or(0));
        let file = path.and_then(|path| root.context.files.find(&format!("{path}.config.gmx")));
        file.and_then(|file| xml::read(root.context, &file, |root| read_file(root, project))).unwrap_or_default()
    }
}

fn read_file(root: Tag, project: &mut Project) -> Config {
    let all = root.first("Options").unwrap_or(root);
    let option = |name: &str| all.field(&format!("option_{name}"));
    let options = &mut project.options;
    let title = option("display_name").text;
    if !title.is_empty() && !title.contains("GameMaker") {
        title.clone_into(&mut options.title);
    }
    let version = ["major", "mainor", "release", "build"].map(|part| option(&format!("windows_{part}_version")).text);
    if version.iter().all(|part| !part.is_empty()) {
        options.version = version.join(".");
    }
    options.interpolate_pixels = option("interpolate").flag();
    options.start_fullscreen = option("fullscreen").flag();
    options.resizable_window = option("sizeable").flag();
    options.borderless_window = option("borderless").flag();
    options.show_cursor = option("showcursor").flag_or(true);
    options.keep_aspect_ratio = option("scale").flag_or(true);
    project.identity = identity(project, option("gameguid").text);

    let uncropped = all.children().filter_map(|tag| {
        let group = tag.name().strip_prefix("option_textureGroup")?.strip_suffix("_nocropping")?;
        group.parse().ok().filter(|_| tag.value().flag())
    });
    let constants = root.all("ConfigConstants").flat_map(|tag| tag.list("constants"));
    Config { constants: constants.map(Constant::read).collect(), uncropped_groups: uncropped.collect() }
}

/// Copies of a project keep its GUID, so the name of its file is part of the id too.
fn identity(project: &Project, guid: &str) -> Identity {
    let id = format!("{} {guid}", project.name).trim_end().to_owned();
    Identity { id: Some(id), title: Some(project.options.title.clone()), ..Identity::default() }
}

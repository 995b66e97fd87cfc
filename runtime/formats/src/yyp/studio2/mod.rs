//! Projects from Studio 2.0 to 2.2, in which everything refers to everything else by GUID.
//!
//! Their list of assets and their main options have a form of their own. Their assets differ from later ones in little
//! but spelling, so each file is [`upgrade`]d in memory and then read as a later one is.

mod listing;
mod options;
mod upgrade;

use gimlet_project::{Dialect, File, GameMakerVersion, Project};

pub(super) use self::listing::read_manifest;
use self::options::MainOptions;
use self::upgrade::Names;
use super::json::{self, Node};
use crate::context::Context;

/// What reading such a project needs besides its list of assets.
pub(super) struct Studio2 {
    names: Names,
    options: MainOptions,
}

/// `root` is that of a `.yyp` file.
pub(super) fn is_project(root: Node) -> bool {
    root.get("modelName").exists()
}

impl Studio2 {
    /// Reads an asset's file, in the shape that 2.3 would have saved.
    pub fn read<T>(&self, context: &Context, file: &File, read: impl FnOnce(Node) -> T) -> T {
        json::read_source(context, file, context.source(file), |value| upgrade::apply(value, &self.names), read)
    }

    pub fn apply_options(&self, context: &Context, project: &mut Project) {
        project.dialect = Dialect::of(GameMakerVersion::new(2, 2));
        project.options.speed = self.options.speed;
        super::options::read_platform(context, &self.options.game_guid, project);
    }
}

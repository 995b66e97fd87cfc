//! `gimlet new`: a small game from the files in `templates`, which are built in.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use gimlet_diagnostics::Diagnostic;
use gimlet_formats::{FolderContents, SETTINGS_FILE, settings_with_id};

use crate::cli::identity;
use crate::cli::terminal::{self, Failure};

#[derive(Debug, Args)]
pub struct NewOptions {
    /// The game's folder, which must be empty or not exist yet
    name: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    template: Template,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
enum Template {
    /// Run and jump, seen from the side
    #[default]
    Platformer,
    /// Walk in eight directions, seen from above
    #[value(alias = "topdown")]
    TopDown,
}

/// Each file's path and text.
type Listing = &'static [(&'static str, &'static str)];

macro_rules! listing {
    ($folder:literal: $($path:literal,)*) => {
        &[$(($path, include_str!(concat!("../../../templates/", $folder, "/", $path))),)*]
    };
}

const COMMON: Listing = listing! { "common":
    ".vscode/launch.json",
    "game.toml",
    "objects/obj_coin.gml",
    "objects/obj_game.gml",
    "objects/obj_wall.gml",
    "sprites/spr_coin.toml",
    "sprites/spr_player.toml",
    "sprites/spr_wall.toml",
    "tests/coins.gml",
};

impl Template {
    fn own_files(self) -> Listing {
        match self {
            Self::Platformer => {
                listing! { "platformer": "objects/obj_player.gml", "rooms/rm_level.toml", "tests/player.gml", }
            }
            Self::TopDown => {
                listing! { "top-down": "objects/obj_player.gml", "rooms/rm_level.toml", "tests/player.gml", }
            }
        }
    }
}

pub fn new(NewOptions { name, template }: &NewOptions) -> Result<ExitCode, Failure> {
    let files = COMMON.iter().chain(template.own_files()).map(|&(path, text)| {
        let text =
            if path == SETTINGS_FILE { settings_with_id(text, &identity::random_id(), None) } else { text.into() };
        (path.into(), text.into_bytes().into())
    });
    let contents = FolderContents { files: files.collect(), losses: Vec::new() };
    contents.save(name).map_err(|error| Failure::Game.because(&Diagnostic::error(error.to_string())))?;
    terminal::say(&format!("Made {0}. Play it with `gimlet run {0}`.", name.display()));
    Ok(ExitCode::SUCCESS)
}

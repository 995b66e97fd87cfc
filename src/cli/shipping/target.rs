//! What a game can be packed for, and the names that go with each.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use gimlet_diagnostics::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// One program
    Linux,
    /// One .exe file
    Windows,
    /// A folder, or a .zip file, with index.html at its top
    Web,
    /// Any other system, where `gimlet` can only be its own player.
    #[value(skip)]
    Other,
}

impl Target {
    pub const HOST: Self = match (cfg!(target_os = "linux"), cfg!(windows)) {
        (true, _) => Self::Linux,
        (_, true) => Self::Windows,
        _ => Self::Other,
    };

    /// As `--target` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Windows => "windows",
            Self::Web => "web",
            Self::Other => std::env::consts::OS,
        }
    }

    pub fn default_output(self, game: &str) -> PathBuf {
        Path::new("dist").join(match self {
            Self::Windows => format!("{game}.exe"),
            Self::Web => format!("{game}-web"),
            Self::Linux | Self::Other => game.to_owned(),
        })
    }

    /// Refuses a name that would pass the game off as something else.
    pub fn check_output(self, path: &Path) -> Result<(), Box<Diagnostic>> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let help = match (self, extension.to_str().unwrap_or_default()) {
            (Self::Windows, "exe") | (Self::Web, "zip") => return Ok(()),
            (_, "exe") => "add `--target windows`, or choose another name",
            (Self::Web, "html") => "name a folder or a `.zip` file, which will hold `index.html`",
            (_, "zip" | "html") => "add `--target web`, or choose another name",
            (Self::Windows, _) => "end the name with `.exe`",
            _ => return Ok(()),
        };
        let problem = format!("`{}` is not a name for a game that is packed for {}", path.display(), self.name());
        Err(Diagnostic::error(problem).help(help).into())
    }
}

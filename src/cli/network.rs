//! `--allow-net`.

use clap::Args;
use gimlet_net::{Access, Host, SystemNetwork};

#[derive(Clone, Debug, Default, Args)]
pub struct NetworkOptions {
    /// Let the game use the network: with any host, or only with these
    #[arg(long, value_name = "HOST,...", num_args = 0.., require_equals = true, value_delimiter = ',')]
    allow_net: Option<Vec<Host>>,
}

impl NetworkOptions {
    pub fn open(&self) -> Option<SystemNetwork> {
        let hosts = self.allow_net.clone()?;
        Some(SystemNetwork::new(if hosts.is_empty() { Access::AnyHost } else { Access::Only(hosts) }))
    }

    /// The flag that gives these options, if any does.
    pub fn flag(&self) -> Option<String> {
        let hosts: Vec<_> = self.allow_net.as_ref()?.iter().map(Host::to_string).collect();
        Some(if hosts.is_empty() { "--allow-net".to_owned() } else { format!("--allow-net={}", hosts.join(",")) })
    }
}

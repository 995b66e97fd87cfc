//! Which hosts a game may reach, and be reached from.

use std::collections::HashSet;
use std::fmt;
use std::io::{Error, ErrorKind, Result};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, ToSocketAddrs};
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    AnyHost,
    Only(Vec<Host>),
}

/// `localhost` is the address 127.0.0.1, and is never looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Host {
    Address(IpAddr),
    /// In lower case.
    Name(String),
}

impl FromStr for Host {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().trim_end_matches('.').to_ascii_lowercase();
        let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
        match name.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>() {
            Ok(address) => Ok(Self::Address(address.to_canonical())),
            Err(_) if name == "localhost" => Ok(Self::Address(Ipv4Addr::LOCALHOST.into())),
            Err(_) if !name.is_empty() && name.bytes().all(is_name) => Ok(Self::Name(name)),
            Err(_) => Err(Error::new(
                ErrorKind::InvalidInput,
                format!("{text:?} is not a host's name or address, such as example.com or 127.0.0.1, with no port"),
            )),
        }
    }
}

impl fmt::Display for Host {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

/// Everything that leaves or arrives is checked here.
pub(crate) struct Gate {
    access: Access,
    /// The addresses that allowed names have turned out to have.
    resolved: Mutex<HashSet<IpAddr>>,
}

impl Gate {
    pub fn new(access: Access) -> Self {
        Self { access, resolved: Mutex::default() }
    }

    pub fn is_unrestricted(&self) -> bool {
        self.access == Access::AnyHost
    }

    pub fn admits(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        self.lists(&Host::Address(address)) || self.resolved().contains(&address)
    }

    /// Looks nothing up, since even that would tell a name server what the game wants to say.
    pub fn check(&self, host: &str) -> Result<Host> {
        match host.parse()? {
            Host::Address(address) if self.admits(address) => Ok(Host::Address(address)),
            host if self.lists(&host) => Ok(host),
            host => Err(Error::new(ErrorKind::PermissionDenied, format!("the game is not allowed to reach {host}"))),
        }
    }

    /// Gives at least one address, with those of IPv4 first. For a name, it blocks.
    pub fn resolve(&self, host: &str) -> Result<Vec<IpAddr>> {
        let name = match self.check(host)? {
            Host::Address(address) => return Ok(vec![address]),
            Host::Name(name) => name,
        };
        let mut found: Vec<_> = (name.as_str(), 0).to_socket_addrs()?.map(|address| address.ip()).collect();
        found.sort_by_key(IpAddr::is_ipv6);
        if !self.is_unrestricted() {
            self.resolved().extend(&found);
        }
        if found.is_empty() { Err(Error::other(format!("{name} has no address"))) } else { Ok(found) }
    }

    /// Where to listen: on the loopback interface alone, if only this computer is allowed.
    pub fn local_address(&self) -> Result<IpAddr> {
        let Access::Only(hosts) = &self.access else { return Ok(Ipv4Addr::UNSPECIFIED.into()) };
        let address = |host: &Host| if let Host::Address(address) = host { Some(*address) } else { None };
        match hosts.iter().map(address).collect::<Option<Vec<_>>>() {
            Some(all) if all.iter().all(IpAddr::is_loopback) => all
                .into_iter()
                .min()
                .ok_or_else(|| Error::new(ErrorKind::PermissionDenied, "the game is not allowed to reach any host")),
            Some(all) if all.iter().all(IpAddr::is_ipv6) => Ok(Ipv6Addr::UNSPECIFIED.into()),
            _ => Ok(Ipv4Addr::UNSPECIFIED.into()),
        }
    }

    fn lists(&self, host: &Host) -> bool {
        match &self.access {
            Access::AnyHost => true,
            Access::Only(hosts) => hosts.contains(host),
        }
    }

    fn resolved(&self) -> MutexGuard<'_, HashSet<IpAddr>> {
        self.resolved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

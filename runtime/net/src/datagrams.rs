//! UDP sockets.

use std::collections::HashMap;
use std::io::{Error, ErrorKind, Result};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;

use gimlet_system::network::Datagrams;

use crate::access::{Gate, Host};
use crate::task::Task;

const LARGEST_DATAGRAM: usize = 65_535;
/// The most names that one socket remembers, datagrams that wait for one name, and strangers' that are skipped at once.
const MOST: usize = 64;

pub(crate) struct Udp {
    socket: UdpSocket,
    gate: Arc<Gate>,
    known: HashMap<String, IpAddr>,
    lookups: HashMap<String, Lookup>,
}

struct Lookup {
    task: Task<Vec<IpAddr>>,
    /// Each with its port.
    waiting: Vec<(u16, Vec<u8>)>,
}

impl Udp {
    pub fn bind(gate: Arc<Gate>, port: u16) -> Result<Self> {
        let socket = UdpSocket::bind((gate.local_address()?, port))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, gate, known: HashMap::new(), lookups: HashMap::new() })
    }

    fn send_later(&mut self, name: String, port: u16, bytes: &[u8]) -> Result<()> {
        if !self.lookups.contains_key(&name) && self.lookups.len() < MOST {
            let (gate, host) = (self.gate.clone(), name.clone());
            self.lookups
                .insert(name.clone(), Lookup { task: Task::start(move || gate.resolve(&host))?, waiting: Vec::new() });
        }
        let lookup =
            self.lookups.get_mut(&name).filter(|lookup| lookup.waiting.len() < MOST && bytes.len() <= LARGEST_DATAGRAM);
        lookup
            .ok_or_else(|| Error::other(format!("{name} is still being looked up")))?
            .waiting
            .push((port, bytes.to_vec()));
        Ok(())
    }

    /// Datagrams for a name that has no address are lost, as any may be.
    fn finish_lookups(&mut self) {
        self.lookups.retain(|name, lookup| {
            let Some(outcome) = lookup.task.poll() else { return true };
            if let Ok(addresses) = outcome {
                lookup.waiting.iter().for_each(|(port, bytes)| _ = self.socket.send_to(bytes, (addresses[0], *port)));
                if self.known.len() >= MOST {
                    self.known.clear();
                }
                self.known.insert(name.clone(), addresses[0]);
            }
            false
        });
    }
}

impl Datagrams for Udp {
    fn send(&mut self, host: &str, port: u16, bytes: &[u8]) -> Result<()> {
        let address = match self.gate.check(host)? {
            Host::Address(address) => address,
            Host::Name(name) => match self.known.get(&name) {
                Some(&address) => address,
                None => return self.send_later(name, port, bytes),
            },
        };
        self.socket.send_to(bytes, (address, port)).map(drop)
    }

    fn broadcast(&mut self, port: u16, bytes: &[u8]) -> Result<()> {
        if !self.gate.is_unrestricted() {
            return Err(Error::new(ErrorKind::PermissionDenied, "a broadcast would reach hosts that are not allowed"));
        }
        self.socket.set_broadcast(true)?;
        self.socket.send_to(bytes, (Ipv4Addr::BROADCAST, port)).map(drop)
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.finish_lookups();
        let mut bytes = [0; LARGEST_DATAGRAM];
        let mut arrivals = std::iter::from_fn(|| self.socket.recv_from(&mut bytes).ok()).take(MOST);
        let (count, sender) = arrivals.find(|(_, sender)| self.gate.admits(sender.ip()))?;
        Some((sender, bytes[..count].to_vec()))
    }
}

//! TCP connections and servers, and the stages that a connection goes through.

use std::collections::VecDeque;
use std::io::{Error, ErrorKind, Read, Result, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;

use gimlet_system::network::{Connection, LARGEST_MESSAGE, Listener, Message, Protocol, Target};

use crate::access::Gate;
use crate::task::Task;
use crate::websocket;

/// Sending fails while this many bytes are waiting for a peer that does not read.
pub(crate) const MOST_QUEUED: usize = 2 * LARGEST_MESSAGE;
const READ_SIZE: usize = 64 << 10;
/// How many connections from hosts that are not allowed are closed at one time.
const MOST_REFUSALS: usize = 64;

pub(crate) struct Server {
    pub socket: TcpListener,
    pub protocol: Protocol,
    pub gate: Arc<Gate>,
}

/// A connection that another thread is making, or has made.
pub(crate) enum Link {
    Connecting(Task<Box<dyn Connection + Send>>),
    Open(Box<dyn Connection + Send>),
}

struct Tcp {
    stream: TcpStream,
    peer: SocketAddr,
    queued: VecDeque<u8>,
}

impl Listener for Server {
    fn accept(&mut self) -> Option<Box<dyn Connection>> {
        let mut arrivals = std::iter::from_fn(|| self.socket.accept().ok()).take(MOST_REFUSALS);
        let (stream, peer) = arrivals.find(|(_, peer)| self.gate.admits(peer.ip()))?;
        stop_blocking(&stream).ok()?;
        Some(match self.protocol {
            Protocol::Tcp => Box::new(Tcp { stream, peer, queued: VecDeque::new() }),
            _ => Box::new(websocket::Socket::accept(stream, peer)),
        })
    }
}

impl Link {
    pub fn connect(gate: Arc<Gate>, mut target: Target) -> Result<Self> {
        let request = (target.protocol != Protocol::Tcp).then(|| websocket::request_for(&mut target)).transpose()?;
        gate.check(&target.host)?;
        let task = Task::start(move || {
            let stream = dial(&gate, &target)?;
            let (socket, peer) = (stream.try_clone()?, stream.peer_addr()?);
            let connection: Box<dyn Connection + Send> = match request {
                Some(request) => Box::new(websocket::Socket::connect(stream, request, &target)?),
                None => Box::new(Tcp { stream, peer, queued: VecDeque::new() }),
            };
            stop_blocking(&socket).map(|()| connection)
        });
        task.map(Self::Connecting)
    }

    fn open(&mut self) -> Result<&mut Box<dyn Connection + Send>> {
        if let Self::Open(connection) = self { Ok(connection) } else { Err(ErrorKind::NotConnected.into()) }
    }
}

impl Connection for Link {
    fn poll(&mut self) -> Result<Option<SocketAddr>> {
        if let Self::Connecting(task) = self {
            let Some(outcome) = task.poll() else { return Ok(None) };
            *self = Self::Open(outcome?);
        }
        self.open()?.poll()
    }

    fn send(&mut self, message: Message) -> Result<()> {
        self.open()?.send(message)
    }

    fn receive(&mut self) -> Result<Option<Message>> {
        self.open()?.receive()
    }
}

impl Tcp {
    fn flush(&mut self) -> Result<()> {
        while !self.queued.is_empty() {
            match unless_blocked(self.stream.write(self.queued.as_slices().0))? {
                Some(0) | None => break,
                Some(count) => _ = self.queued.drain(..count),
            }
        }
        Ok(())
    }
}

impl Connection for Tcp {
    fn poll(&mut self) -> Result<Option<SocketAddr>> {
        // What the peer sent before it left is still to be read, and `receive` then reports the end.
        if self.flush().is_err() {
            self.queued.clear();
        }
        Ok(Some(self.peer))
    }

    fn send(&mut self, message: Message) -> Result<()> {
        if self.queued.len() + message.bytes.len() > MOST_QUEUED {
            return Err(backed_up());
        }
        self.queued.extend(message.bytes);
        self.flush()
    }

    fn receive(&mut self) -> Result<Option<Message>> {
        let mut bytes = [0; READ_SIZE];
        match unless_blocked(self.stream.read(&mut bytes))? {
            Some(0) => Err(ErrorKind::UnexpectedEof.into()),
            count => Ok(count.map(|count| Message::binary(bytes[..count].to_vec()))),
        }
    }
}

pub(crate) fn backed_up() -> Error {
    Error::other(format!("{} MiB are already waiting for the peer to read them", MOST_QUEUED >> 20))
}

pub(crate) fn unless_blocked<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(None),
        other => other.map(Some),
    }
}

fn dial(gate: &Gate, target: &Target) -> Result<TcpStream> {
    let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
    for address in gate.resolve(&target.host)? {
        outcome =
            outcome.or_else(|_: Error| TcpStream::connect_timeout(&(address, target.port).into(), target.timeout));
    }
    outcome
}

fn stop_blocking(stream: &TcpStream) -> Result<()> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)
}

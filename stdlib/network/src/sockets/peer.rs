//! One connection, from its handshake on.

use std::io::{ErrorKind, Result};
use std::net::SocketAddr;
use std::time::Duration;

use gimlet_system::network::{Connection, Message, Protocol};

use super::framing::{GREETING, Inbox, REPLY, WELCOME};

/// How many pieces of a stream are read in search of one packet, before the frame goes on.
const MOST_READS: usize = 64;

pub(super) struct Peer {
    connection: Box<dyn Connection>,
    pub protocol: Protocol,
    /// Known once it is connected.
    pub address: Option<SocketAddr>,
    is_raw: bool,
    /// What is left of the handshake.
    steps: &'static [Step],
    deadline: Duration,
    inbox: Inbox,
}

enum Step {
    Send(&'static [u8]),
    Expect(&'static [u8]),
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Server,
    Client,
}

impl Peer {
    pub fn new(
        connection: Box<dyn Connection>,
        protocol: Protocol,
        role: Role,
        is_raw: bool,
        deadline: Duration,
    ) -> Self {
        let steps: &[Step] = match role {
            _ if is_raw => &[],
            Role::Server => &[Step::Send(GREETING), Step::Expect(REPLY), Step::Send(WELCOME)],
            Role::Client => &[Step::Expect(GREETING), Step::Send(REPLY), Step::Expect(WELCOME)],
        };
        Self { connection, protocol, address: None, is_raw, steps, deadline, inbox: Inbox::default() }
    }

    /// Goes as far with connecting as it can now, and says whether that is done.
    pub fn connect(&mut self, now: Duration) -> Result<bool> {
        let is_done = self.shake_hands()?;
        if !is_done && now > self.deadline { Err(ErrorKind::TimedOut.into()) } else { Ok(is_done) }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.connection.poll().map(drop)
    }

    pub fn send(&mut self, message: Message) -> Result<()> {
        self.connection.send(message)
    }

    /// `largest` is the most bytes that a packet may have.
    pub fn receive(&mut self, largest: usize) -> Result<Option<Message>> {
        if self.is_raw {
            let is_too_long = |message: &Message| self.protocol != Protocol::Tcp && message.bytes.len() > largest;
            let message = self.connection.receive()?;
            return if message.as_ref().is_some_and(is_too_long) {
                Err(ErrorKind::InvalidData.into())
            } else {
                Ok(message)
            };
        }
        let mut is_text = false;
        for _ in 0..MOST_READS {
            if let Some(bytes) = self.inbox.next_packet(largest)? {
                return Ok(Some(Message { bytes, is_text }));
            }
            let Some(piece) = self.connection.receive()? else { break };
            is_text = piece.is_text;
            self.inbox.add(&piece.bytes);
        }
        Ok(None)
    }

    /// How many bytes of unfinished packets it holds.
    pub fn backlog(&self) -> usize {
        self.inbox.size()
    }

    fn shake_hands(&mut self) -> Result<bool> {
        self.address = self.connection.poll()?;
        if self.address.is_none() {
            return Ok(false);
        }
        while let Some((step, rest)) = self.steps.split_first() {
            match *step {
                Step::Send(bytes) => self.connection.send(Message::binary(bytes.to_vec()))?,
                Step::Expect(bytes) => {
                    while !self.inbox.expect(bytes)? {
                        let Some(piece) = self.connection.receive()?.filter(|piece| !piece.bytes.is_empty()) else {
                            return Ok(false);
                        };
                        self.inbox.add(&piece.bytes);
                    }
                }
            }
            self.steps = rest;
        }
        Ok(true)
    }
}

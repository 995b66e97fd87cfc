//! WebSocket connections, at either end.

use std::io::{Error, ErrorKind, Read, Result, Write};
use std::net::{SocketAddr, TcpStream};

use gimlet_system::network::{Connection, LARGEST_MESSAGE, Message, Protocol, Target};
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::MidHandshake;
use tungstenite::handshake::client::Request;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, HandshakeError, WebSocket};

use crate::access::Host;
use crate::connection::{MOST_QUEUED, backed_up, unless_blocked};
use crate::tls;

/// How many pings and the like are answered before the game gets its turn again.
const MOST_CONTROL_FRAMES: usize = 64;
/// Room for the header that GameMaker puts on the largest packet.
const HEADER_ROOM: usize = 64;

trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

type Handshake = ServerHandshake<Box<dyn Stream>, NoCallback>;

pub(crate) struct Socket {
    peer: SocketAddr,
    state: State,
}

enum State {
    Accepting(Box<MidHandshake<Handshake>>),
    Open(Box<WebSocket<Box<dyn Stream>>>),
    Failed,
}

/// Takes a target's URL apart, leaving it with the protocol, host and port that the request is really for.
pub(crate) fn request_for(target: &mut Target) -> Result<Request> {
    let (scheme, rest) = target.host.split_once("://").unwrap_or(("", target.host.as_str()));
    let uri: Uri = match rest.parse() {
        Ok(Host::Address(address)) => format!("ws://{}", SocketAddr::new(address, target.port)),
        _ => format!("ws://{rest}"),
    }
    .parse()
    .map_err(Error::other)?;
    if matches!(scheme.to_ascii_lowercase().as_str(), "wss" | "https") {
        target.protocol = Protocol::SecureWebSocket;
    }
    let (host, port) = (uri.host().unwrap_or_default(), uri.port_u16().unwrap_or(target.port));
    let query = uri.query().map_or(String::new(), |query| format!("?{query}"));
    let whole: Uri = format!("ws://{host}:{port}{}{query}", uri.path()).parse().map_err(Error::other)?;
    (target.host, target.port) = (host.parse::<Host>()?.to_string(), port);
    let request =
        target.subprotocol.iter().fold(ClientRequestBuilder::new(whole), ClientRequestBuilder::with_sub_protocol);
    request.into_client_request().map_err(Error::other)
}

impl Socket {
    /// `stream` must not block.
    pub fn accept(stream: TcpStream, peer: SocketAddr) -> Self {
        Self {
            peer,
            state: State::after(tungstenite::accept_with_config(Box::new(stream) as Box<dyn Stream>, Some(config()))),
        }
    }

    /// Blocks until the server has agreed.
    pub fn connect(stream: TcpStream, request: Request, target: &Target) -> Result<Self> {
        stream.set_read_timeout(Some(target.timeout))?;
        stream.set_write_timeout(Some(target.timeout))?;
        let peer = stream.peer_addr()?;
        let stream: Box<dyn Stream> = match target.protocol {
            Protocol::SecureWebSocket => Box::new(tls::wrap(stream, &target.host)?),
            _ => Box::new(stream),
        };
        match tungstenite::client::client_with_config(request, stream, Some(config())) {
            Ok((socket, _)) => Ok(Self { peer, state: State::Open(Box::new(socket)) }),
            Err(HandshakeError::Failure(error)) => Err(Error::other(error)),
            Err(HandshakeError::Interrupted(_)) => Err(ErrorKind::TimedOut.into()),
        }
    }

    fn open(&mut self) -> Result<&mut WebSocket<Box<dyn Stream>>> {
        if let State::Open(socket) = &mut self.state { Ok(socket) } else { Err(ErrorKind::NotConnected.into()) }
    }
}

impl State {
    fn after(step: std::result::Result<WebSocket<Box<dyn Stream>>, HandshakeError<Handshake>>) -> Self {
        match step {
            Ok(socket) => Self::Open(Box::new(socket)),
            Err(HandshakeError::Interrupted(rest)) => Self::Accepting(Box::new(rest)),
            Err(HandshakeError::Failure(_)) => Self::Failed,
        }
    }
}

impl Connection for Socket {
    fn poll(&mut self) -> Result<Option<SocketAddr>> {
        self.state = match std::mem::replace(&mut self.state, State::Failed) {
            State::Accepting(rest) => State::after((*rest).handshake()),
            other => other,
        };
        if matches!(self.state, State::Accepting(_)) {
            return Ok(None);
        }
        // `receive` reports a broken connection, after what arrived before it broke.
        _ = self.open()?.flush();
        Ok(Some(self.peer))
    }

    fn send(&mut self, Message { bytes, is_text }: Message) -> Result<()> {
        let message = if is_text {
            // A string in a buffer ends with a zero, which is no part of the text.
            let text = bytes.strip_suffix(&[0]).unwrap_or(&bytes);
            tungstenite::Message::text(String::from_utf8_lossy(text).into_owned())
        } else {
            tungstenite::Message::binary(bytes)
        };
        unless_blocked(self.open()?.send(message).map_err(to_io)).map(drop)
    }

    fn receive(&mut self) -> Result<Option<Message>> {
        for _ in 0..MOST_CONTROL_FRAMES {
            match unless_blocked(self.open()?.read().map_err(to_io))? {
                None => break,
                Some(tungstenite::Message::Close(_)) => return Err(ErrorKind::UnexpectedEof.into()),
                Some(message) if message.is_text() || message.is_binary() => {
                    return Ok(Some(Message { is_text: message.is_text(), bytes: message.into_data().into() }));
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        if let State::Open(socket) = &mut self.state {
            _ = socket.close(None);
        }
    }
}

fn config() -> WebSocketConfig {
    let largest = Some(LARGEST_MESSAGE + HEADER_ROOM);
    WebSocketConfig::default().max_message_size(largest).max_frame_size(largest).max_write_buffer_size(MOST_QUEUED)
}

fn to_io(error: tungstenite::Error) -> Error {
    match error {
        tungstenite::Error::Io(error) => error,
        tungstenite::Error::WriteBufferFull(_) => backed_up(),
        other => Error::other(other),
    }
}

//! GameMaker's own protocol: a handshake of three messages, and then packets with a header of 12 bytes.

use std::io::{Error, ErrorKind, Result};

pub(super) const GREETING: &[u8] = b"GM:Studio-Connect\0";
/// These two are little-endian words: two fixed numbers, and then the message's length.
pub(super) const REPLY: &[u8] = b"\xbe\xba\xfe\xca\x0b\xb0\xad\xde\x10\0\0\0\0\0\0\0";
pub(super) const WELCOME: &[u8] = b"\xad\xbe\xaf\xde\xeb\xbe\x0d\xf0\x0c\0\0\0";

/// The last word of [`REPLY`] may be anything.
const COMPARED: usize = 12;
const MARK: [u8; 4] = 0xdead_c0de_u32.to_le_bytes();
const HEADER: usize = 12;

pub(super) fn packet(payload: &[u8]) -> Vec<u8> {
    [&MARK[..], &(HEADER as u32).to_le_bytes(), &(payload.len() as u32).to_le_bytes(), payload].concat()
}

/// A datagram without its header, if it has one.
pub(super) fn payload(datagram: &[u8]) -> &[u8] {
    let has_header =
        datagram.starts_with(&MARK) && announced_length(datagram) == Some(datagram.len().wrapping_sub(HEADER));
    if has_header { &datagram[HEADER..] } else { datagram }
}

fn announced_length(packet: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*packet.get(8..)?.first_chunk()?) as usize)
}

/// What has arrived and has not been handed on. It grows with the bytes that come, never by what a header announces.
#[derive(Default)]
pub(super) struct Inbox {
    bytes: Vec<u8>,
    start: usize,
}

impl Inbox {
    pub fn size(&self) -> usize {
        self.bytes.len() - self.start
    }

    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        self.bytes.extend_from_slice(bytes);
    }

    /// Takes a message of the handshake, and says whether all of it was there.
    pub fn expect(&mut self, message: &[u8]) -> Result<bool> {
        let waiting = &self.bytes[self.start..];
        if waiting.iter().zip(message).take(COMPARED).any(|(found, wanted)| found != wanted) {
            return Err(Error::new(
                ErrorKind::InvalidData,
                "the peer is not a GameMaker game, so use the `_raw` functions",
            ));
        }
        let is_whole = waiting.len() >= message.len();
        self.start += if is_whole { message.len() } else { 0 };
        Ok(is_whole)
    }

    /// Takes the next whole packet. Bytes with no header, as `network_send_raw` sends, are taken as they are.
    pub fn next_packet(&mut self, largest: usize) -> Result<Option<Vec<u8>>> {
        let waiting = &self.bytes[self.start..];
        let range = match announced_length(waiting) {
            _ if waiting.iter().zip(MARK).any(|(&found, wanted)| found != wanted) => 0..waiting.len(),
            Some(length) if length > largest => return Err(ErrorKind::InvalidData.into()),
            Some(length) if waiting.len() >= HEADER + length => HEADER..HEADER + length,
            _ => return Ok(None),
        };
        self.start += range.end;
        let packet = waiting[range].to_vec();
        if self.size() == 0 {
            *self = Self::default();
        }
        Ok(Some(packet))
    }
}

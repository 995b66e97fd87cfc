//! JSON messages behind a `Content-Length` header, as both the Language Server and the Debug Adapter Protocol frame them.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};

use serde_json::Value;

const LENGTH_HEADER: &str = "content-length:";
/// A header that promises more than this is taken for a mistake, and skipped.
const LONGEST_MESSAGE: u64 = 1 << 28;

/// Reads messages on a thread of their own. The channel closes at the end of the input, and at nothing else.
pub fn receive(input: impl Read + Send + 'static) -> Receiver<serde_json::Result<Value>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Ok(Some(body)) = read_body(&mut input) {
            if sender.send(serde_json::from_slice(&body)).is_err() {
                break;
            }
        }
    });
    receiver
}

pub fn send(output: &mut dyn Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Skips whatever comes before a length, such as the rest of a message whose own length was too short.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once(LENGTH_HEADER) {
            length = number.trim().parse::<u64>().ok().filter(|&length| length <= LONGEST_MESSAGE);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.by_ref().take(length).read_to_end(&mut body)?;
            return Ok(Some(body));
        }
    }
}

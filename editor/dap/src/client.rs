//! The messages to and from the editor.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The protocol's threads. A game has only this one.
pub(crate) const THREAD: u32 = 1;

/// The body of a response, which is null if it has none, or the message that says why the request failed.
pub(crate) type Answer = Result<Value, String>;

/// Sends to the editor. Clones share the connection.
#[derive(Clone)]
pub struct Client(Arc<Mutex<Outbox>>);

struct Outbox {
    output: Box<dyn Write + Send>,
    sent: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum OutputKind {
    /// What the game prints.
    Game,
    /// Errors, warnings and notes.
    Report,
    LogPoint,
}

#[derive(Deserialize)]
pub(crate) struct Request {
    seq: u64,
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

impl Request {
    pub fn argument<T: DeserializeOwned>(&self, name: &str) -> Result<T, String> {
        T::deserialize(&self.arguments[name]).map_err(|error| format!("`{name}`: {error}"))
    }
}

impl Client {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Outbox { output: Box::new(output), sent: 0 })))
    }

    /// Shows a line in the editor's debug console.
    pub fn print(&self, kind: OutputKind, line: &str) {
        let category = match kind {
            OutputKind::Game => "stdout",
            OutputKind::Report => "stderr",
            OutputKind::LogPoint => "console",
        };
        self.event("output", json!({ "category": category, "output": format!("{line}\n") }));
    }

    pub(crate) fn event(&self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    pub(crate) fn respond(&self, Request { seq, command, .. }: &Request, answer: Answer) {
        let mut response =
            json!({ "type": "response", "request_seq": seq, "command": command, "success": answer.is_ok() });
        match answer {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        self.send(response);
    }

    /// An editor that has gone closes the input too, which is what ends the game.
    fn send(&self, mut message: Value) {
        let mut outbox = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        outbox.sent += 1;
        message["seq"] = outbox.sent.into();
        let _ = gimlet_transport::send(&mut outbox.output, &message);
    }
}

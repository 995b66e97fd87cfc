//! HTTP requests, and opening a page in the player's browser.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use gimlet_project::AsyncEvent;
use gimlet_stdlib_data::asynchronous::AsyncEvents;
use gimlet_stdlib_data::buffers::{BufferId, Buffers};
use gimlet_stdlib_data::files::attempt;
use gimlet_stdlib_data::structures::{MapId, Structures};
use gimlet_system::network::{Request, Response, Transfer};
use gimlet_vm::{Context, Error, HandleKind, IntoValue, Result, Value, Vm, builtin};
use gimlet_world::World;

use crate::{Backend, FAILED, announce, reported};

/// The rest wait their turn, which bounds the memory that responses take.
const MOST_AT_ONCE: usize = 8;
const MOST_WAITING: usize = 4096;
const MOST_WAITING_BYTES: usize = 256 << 20;
const IN_PROGRESS: i32 = 1;

pub(crate) struct Requests {
    waiting: VecDeque<(Job, Request)>,
    running: VecDeque<(Job, Box<dyn Transfer>)>,
    connect_timeout: Duration,
    cross_origin: String,
}

struct Job {
    id: i32,
    url: String,
    destination: Destination,
    /// How many bytes the last event said had come.
    reported: u64,
}

enum Destination {
    Text,
    File(String),
    Buffer(BufferId),
}

impl Default for Requests {
    fn default() -> Self {
        let (waiting, running) = Default::default();
        Self { waiting, running, connect_timeout: Duration::from_secs(60), cross_origin: "anonymous".to_owned() }
    }
}

/// Asks for a page, and gives an id. The HTTP event brings the answer.
#[builtin]
fn http_get(vm: &mut Context, url: &str) -> Result<i32> {
    submit(vm, "GET", url, Vec::new(), Vec::new(), Destination::Text)
}

/// Downloads a file into the save folder, and gives an id. HTTP events report its progress and its end.
#[builtin]
fn http_get_file(vm: &mut Context, url: &str, path: &str) -> Result<i32> {
    submit(vm, "GET", url, Vec::new(), Vec::new(), Destination::File(path.to_owned()))
}

/// Posts text as a form, and gives an id. The HTTP event brings the answer.
#[builtin]
fn http_post_string(vm: &mut Context, url: &str, text: &str) -> Result<i32> {
    let headers = vec![("Content-Type".to_owned(), "application/x-www-form-urlencoded".to_owned())];
    submit(vm, "POST", url, headers, text.into(), Destination::Text)
}

/// Makes any request, and gives an id. A buffer whose position is 0 is not sent, and receives the answer.
#[builtin]
fn http_request(vm: &mut Context, url: &str, method: &str, headers: Value, body: Value) -> Result<i32> {
    let map = MapId::of(headers).and_then(|map| vm.state.get::<Structures>().maps.get(map).ok());
    let text = |value: Value| match (value.as_str(), value.as_number()) {
        (Some(text), _) => Ok(text.to_owned()),
        (_, Some(number)) => Ok(number.to_string()),
        _ => Err(Error::expected("a string or a number in the map of headers", value)),
    };
    let pairs = map.into_iter().flat_map(|map| map.pairs());
    let headers = pairs.map(|(name, value)| Ok((text(name)?, text(value)?))).collect::<Result<_>>()?;
    let buffers = vm.state.get::<Buffers>();
    // Games write 0 or -1 for no body, so only a handle counts as a buffer.
    let (body, destination) = match (body.as_str(), body.as_handle_of(HandleKind::Buffer).map(BufferId::new)) {
        (Some(text), _) => (text.into(), Destination::Text),
        (_, Some(id)) if buffers.get(id)?.position() == 0 => (Vec::new(), Destination::Buffer(id)),
        (_, Some(id)) => (buffers.get(id)?.contents().to_vec(), Destination::Text),
        _ => (Vec::new(), Destination::Text),
    };
    submit(vm, &method.to_uppercase(), url, headers, body, destination)
}

/// Sets how many milliseconds later requests may take to connect.
#[builtin]
fn http_set_connect_timeout(requests: &mut Requests, milliseconds: i32) {
    requests.connect_timeout = Duration::from_millis(milliseconds.max(1) as u64);
}

/// Gives how many milliseconds a request may take to connect.
#[builtin]
fn http_get_connect_timeout(requests: &Requests) -> f64 {
    requests.connect_timeout.as_millis() as f64
}

/// Sets a browser's mode for loading images from other sites. As in GameMaker, it has no effect on a computer.
#[builtin]
fn http_set_request_crossorigin(requests: &mut Requests, mode: &str) {
    mode.clone_into(&mut requests.cross_origin);
}

/// Gives what `http_set_request_crossorigin` has set.
#[builtin]
fn http_get_request_crossorigin(requests: &Requests) -> String {
    requests.cross_origin.clone()
}

/// Opens a page in the player's browser.
#[builtin(alias = "url_open_ext", alias = "url_open_full")]
fn url_open(vm: &mut Context, url: &str, _options: &[Value]) {
    let outcome = vm.state.get_mut::<Backend>().get().and_then(|network| network.open_page(url));
    reported(vm, outcome);
}

fn submit(
    vm: &mut Context,
    method: &str,
    url: &str,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    destination: Destination,
) -> Result<i32> {
    let id = AsyncEvents::request_id(vm);
    let (requests, backend) = vm.state.many::<(Requests, Backend)>();
    let job = Job { id, url: url.to_owned(), destination, reported: 0 };
    let request = Request {
        method: method.to_owned(),
        url: url.to_owned(),
        headers,
        body,
        connect_timeout: requests.connect_timeout,
    };
    let queued: usize = requests.waiting.iter().map(|(_, request)| request.body.len()).sum();
    let outcome = if requests.running.len() < MOST_AT_ONCE && requests.waiting.is_empty() {
        backend
            .get()
            .and_then(|network| network.request(request))
            .map(|transfer| requests.running.push_back((job, transfer)))
    } else if requests.waiting.len() < MOST_WAITING && queued < MOST_WAITING_BYTES {
        requests.waiting.push_back((job, request));
        Ok(())
    } else {
        Err(io::Error::other("too many requests are waiting"))
    };
    conclude_start(vm, id, url, outcome).map(|()| id)
}

/// A request that could not start still has its event.
fn conclude_start(vm: &mut Context, id: i32, url: &str, outcome: io::Result<()>) -> Result<()> {
    if reported(vm, outcome).is_some() {
        return Ok(());
    }
    let (url, result) = (url.into_value(&mut vm.heap)?, "".into_value(&mut vm.heap)?);
    let load =
        [("id", id.into()), ("status", FAILED.into()), ("url", url), ("http_status", 0.into()), ("result", result)];
    AsyncEvents::post(vm, AsyncEvent::Http, &load)
}

pub(crate) fn run_events(vm: &mut Vm) -> Result<()> {
    for _ in 0..vm.state.get::<Requests>().running.len() {
        if World::of(vm).pending().is_some() {
            break;
        }
        let running = &mut vm.state.get_mut::<Requests>().running;
        let Some((mut job, mut transfer)) = running.pop_front() else { break };
        if let Some(outcome) = transfer.poll() {
            vm.scoped(|vm| finish(vm, job, outcome))?;
            continue;
        }
        let ((received, length), id, url) = (transfer.progress(), job.id, job.url.clone());
        let has_news = std::mem::replace(&mut job.reported, received) != received
            && matches!(job.destination, Destination::File(_));
        running.push_back((job, transfer));
        if has_news {
            let load = [
                ("id", id.into()),
                ("status", IN_PROGRESS.into()),
                ("url", url.into_value(&mut vm.heap)?),
                ("sizeDownloaded", (received as f64).into()),
                ("contentLength", length.map_or(-1.0, |length| length as f64).into()),
            ];
            announce(vm, AsyncEvent::Http, &load)?;
        }
    }
    loop {
        let (requests, backend) = vm.state.many::<(Requests, Backend)>();
        let has_room = requests.running.len() < MOST_AT_ONCE;
        let Some((job, request)) = has_room.then(|| requests.waiting.pop_front()).flatten() else { return Ok(()) };
        let (id, url) = (job.id, job.url.clone());
        let started = backend.get().and_then(|network| network.request(request));
        let outcome = started.map(|transfer| requests.running.push_back((job, transfer)));
        conclude_start(vm, id, &url, outcome)?;
    }
}

fn finish(vm: &mut Vm, job: Job, outcome: io::Result<Response>) -> Result<()> {
    let outcome = outcome.map_err(|cause| io::Error::new(cause.kind(), format!("{cause} (asking for {})", job.url)));
    let response = reported(vm, outcome);
    let result = response.as_ref().and_then(|response| store(vm, &job.destination, response));
    let Response { status, headers, .. } = response.unwrap_or_default();
    let headers = headers.iter().map(|(name, value)| Ok((name.as_str(), vm.heap.string(value)?.into())));
    let headers = headers.collect::<Result<Vec<(&str, Value)>>>()?;
    let headers = vm.state.get_mut::<Structures>().create_map(&mut vm.heap, &headers)?;
    let load = [
        ("id", job.id.into()),
        ("status", if result.is_some() { 0 } else { FAILED }.into()),
        ("url", job.url.into_value(&mut vm.heap)?),
        ("http_status", status.into()),
        ("result", result.map_or_else(|| "".into_value(&mut vm.heap), Ok)?),
        ("response_headers", headers.handle().into()),
    ];
    let outcome = announce(vm, AsyncEvent::Http, &load);
    vm.state.get_mut::<Structures>().destroy_map(headers);
    outcome
}

/// Gives the event's `result`, or nothing if the body could not be kept.
fn store(vm: &mut Context, destination: &Destination, response: &Response) -> Option<Value> {
    match destination {
        Destination::Text => String::from_utf8_lossy(&response.body).into_value(&mut vm.heap).ok(),
        // A server's page of apology replaces no file.
        Destination::File(_) if response.status >= 300 => None,
        Destination::File(path) => {
            attempt(vm, |files| files.write(path, &response.body))?;
            path.as_str().into_value(&mut vm.heap).ok()
        }
        Destination::Buffer(id) => {
            vm.state.get_mut::<Buffers>().get_mut(*id).ok()?.store(&vm.heap, 0, &response.body).ok()?;
            Some(id.handle().into())
        }
    }
}

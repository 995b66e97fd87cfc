//! The life of a debugging session, and the requests that need no stopped game.

use std::cell::RefCell;
use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::Duration;

use gimlet_diagnostics::Span;
use gimlet_session::Session;
use gimlet_vm::{Debugger, Error, Vm};
use serde_json::{Value, json};

use crate::breakpoints::Breakpoints;
use crate::client::{Answer, Client, OutputKind, Request, THREAD};
use crate::evaluation::Evaluator;
use crate::stop::{Reason, Step};

/// How often the front end gets a turn while the adapter waits for the editor.
const IDLE_PERIOD: Duration = Duration::from_millis(30);

/// Clones are the same adapter.
#[derive(Clone)]
pub struct Adapter(Rc<RefCell<State>>);

/// What the editor has asked to run.
pub struct Launch {
    pub program: PathBuf,
    /// Flags of `gimlet run`.
    pub args: Vec<String>,
    /// If not, the game runs at full speed and never stops.
    pub is_debugging: bool,
}

/// What the adapter needs from the program that plays the game.
pub struct FrontEnd {
    /// Called often while the game is stopped, so that its window keeps answering the desktop.
    pub keep_window_alive: Box<dyn FnMut()>,
    pub end_game: fn(),
    pub is_game_ending: fn() -> bool,
}

pub(crate) struct State {
    pub client: Client,
    inbox: Receiver<serde_json::Result<Value>>,
    front_end: Option<FrontEnd>,
    /// The `launch` request, until it has been answered.
    launch: Option<Request>,
    is_configured: bool,
    is_disconnected: bool,
    /// What the editor calls the first line and the first column.
    pub origin: (usize, usize),
    pub breakpoints: Breakpoints,
    pub evaluator: Evaluator,
    stops_at_uncaught: bool,
    stops_at_caught: bool,
    /// A stop that is due at the next statement.
    due: Option<Reason>,
    pub step: Option<Step>,
}

impl Adapter {
    pub fn new(input: impl Read + Send + 'static, client: Client) -> Self {
        Self(Rc::new(RefCell::new(State {
            client,
            inbox: gimlet_transport::receive(input),
            front_end: None,
            launch: None,
            is_configured: false,
            is_disconnected: false,
            origin: (1, 1),
            breakpoints: Breakpoints::default(),
            evaluator: Evaluator::default(),
            stops_at_uncaught: true,
            stops_at_caught: false,
            due: None,
            step: None,
        })))
    }

    /// Answers requests until one is `launch`, or the editor leaves.
    pub fn wait_for_launch(&self) -> Option<Launch> {
        let state = &mut *self.0.borrow_mut();
        loop {
            let request = state.wait()?;
            if request.command != "launch" {
                state.handle(&request, None);
                continue;
            }
            match read_launch(&request) {
                Ok(launch) => {
                    state.due = (request.arguments["stopOnEntry"] == true).then_some(Reason::Entry);
                    state.stops_at_uncaught &= launch.is_debugging;
                    state.launch = Some(request);
                    return Some(launch);
                }
                Err(problem) => state.client.respond(&request, Err(problem)),
            }
        }
    }

    /// Takes charge of a game that is linked and has not started. It returns once the editor has set its breakpoints.
    pub fn attach(&self, session: &mut Session, front_end: FrontEnd) {
        self.0.borrow_mut().front_end = Some(front_end);
        session.attach_debugger(Box::new(self.clone()));
        session.poll_debugger();
    }

    /// Tells the editor that the game has ended or could not start, and waits for it to leave.
    pub fn finish(&self, exit_code: i32) {
        let state = &mut *self.0.borrow_mut();
        state.front_end = None;
        if let Some(launch) = state.launch.take() {
            state.client.respond(&launch, Err("the game could not start: the debug console says why".into()));
        }
        state.client.event("exited", json!({ "exitCode": exit_code }));
        state.client.event("terminated", json!({}));
        while let Some(request) = state.wait() {
            state.handle(&request, None);
        }
    }
}

impl Debugger for Adapter {
    fn at_statement(&mut self, vm: &mut Vm, span: Span) {
        let state = &mut *self.0.borrow_mut();
        state.answer_waiting(vm);
        let hit = state.breakpoints.reach(vm, span, &mut state.evaluator, &state.client).map(Reason::Breakpoint);
        let stepped = state.step.as_ref().filter(|step| step.ends_at(vm, span)).map(|_| Reason::Step);
        if let Some(reason) = hit.or(state.due.take()).or(stepped) {
            state.stop(vm, reason);
        }
    }

    fn at_error(&mut self, vm: &mut Vm, error: &Error, is_caught: bool) {
        let state = &mut *self.0.borrow_mut();
        if if is_caught { state.stops_at_caught } else { state.stops_at_uncaught } {
            state.stop(vm, Reason::Error { message: error.to_string(), is_caught });
        }
    }

    fn between_frames(&mut self, vm: &mut Vm) {
        let state = &mut *self.0.borrow_mut();
        if let Some(launch) = state.launch.take() {
            state.follow_code(vm);
            state.client.respond(&launch, Ok(Value::Null));
            // Helix shows no variables of a thread that it has not seen start.
            state.client.event("thread", json!({ "reason": "started", "threadId": THREAD }));
            while !state.is_configured
                && let Some(request) = state.wait()
            {
                state.handle(&request, Some(vm));
            }
            return;
        }
        // A whole frame has gone by without a statement to pause at.
        if let Some(reason) = state.due.take_if(|reason| matches!(reason, Reason::Pause)) {
            state.stop(vm, reason);
        }
        state.answer_waiting(vm);
    }
}

impl State {
    /// Whether nobody is left to stop the game for.
    pub fn is_ending(&self) -> bool {
        self.is_disconnected || self.front_end.as_ref().is_some_and(|front_end| (front_end.is_game_ending)())
    }

    /// The next request, unless the game is ending.
    pub fn wait(&mut self) -> Option<Request> {
        while !self.is_ending() {
            match self.inbox.recv_timeout(IDLE_PERIOD) {
                Ok(message) => match self.understand(message) {
                    None => {}
                    request => return request,
                },
                Err(RecvTimeoutError::Disconnected) => self.disconnect(),
                Err(RecvTimeoutError::Timeout) => self.front_end.iter_mut().for_each(|it| (it.keep_window_alive)()),
            }
        }
        None
    }

    /// Answers a request that means the same whether or not the game is stopped.
    pub fn handle(&mut self, request: &Request, vm: Option<&Vm>) {
        let answer = self.answer(request, vm);
        self.client.respond(request, answer);
        if request.command == "initialize" {
            self.client.event("initialized", json!({}));
        }
    }

    fn answer(&mut self, request: &Request, vm: Option<&Vm>) -> Answer {
        match request.command.as_str() {
            "initialize" => {
                let first = |name: &str| usize::from(request.arguments[name] != false);
                self.origin = (first("linesStartAt1"), first("columnsStartAt1"));
                return Ok(capabilities());
            }
            "threads" => return Ok(json!({ "threads": [{ "id": THREAD, "name": "game" }] })),
            "setBreakpoints" => return self.breakpoints.set(request, vm, self.origin.0),
            "setExceptionBreakpoints" => {
                let filters: Vec<String> = request.argument("filters")?;
                let has = |wanted: &str| filters.iter().any(|filter| filter == wanted);
                (self.stops_at_uncaught, self.stops_at_caught) = (has("uncaught"), has("caught"));
            }
            "configurationDone" => self.is_configured = true,
            "pause" => self.due = Some(Reason::Pause),
            "terminate" => self.end_game(),
            "disconnect" => self.disconnect(),
            "stackTrace" | "scopes" | "variables" | "setVariable" | "evaluate" | "exceptionInfo" | "continue"
            | "next" | "stepIn" | "stepOut" => return Err("the game is not stopped".into()),
            other => return Err(format!("Gimlet's debugger has no `{other}` request")),
        }
        Ok(Value::Null)
    }

    pub fn cancel_due_stop(&mut self) {
        self.due = None;
    }

    fn answer_waiting(&mut self, vm: &Vm) {
        self.follow_code(vm);
        while !self.is_disconnected {
            match self.inbox.try_recv() {
                Ok(message) => self.understand(message).iter().for_each(|request| self.handle(request, Some(vm))),
                Err(TryRecvError::Disconnected) => self.disconnect(),
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    /// Takes up the game's code when it is first loaded, and after each live reload.
    fn follow_code(&mut self, vm: &Vm) {
        if self.breakpoints.follow_code(vm, &self.client, self.origin.0) {
            self.evaluator = Evaluator::default();
        }
    }

    fn understand(&self, message: serde_json::Result<Value>) -> Option<Request> {
        let complain = |error| self.client.print(OutputKind::Report, &format!("a message was not understood: {error}"));
        message.and_then(serde_json::from_value).map_err(complain).ok()
    }

    fn end_game(&self) {
        self.front_end.iter().for_each(|front_end| (front_end.end_game)());
    }

    fn disconnect(&mut self) {
        self.is_disconnected = true;
        self.end_game();
    }
}

fn read_launch(request: &Request) -> Result<Launch, String> {
    Ok(Launch {
        program: request.argument("program")?,
        args: request.argument::<Option<_>>("args")?.unwrap_or_default(),
        is_debugging: request.arguments["noDebug"] != true,
    })
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsExceptionInfoRequest": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [
            { "filter": "uncaught", "label": "Errors that nothing catches", "default": true },
            { "filter": "caught", "label": "Errors inside try", "default": false },
        ],
    })
}

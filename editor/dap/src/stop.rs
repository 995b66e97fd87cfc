//! A stopped game: what the editor may ask of it, and how it goes on.

use std::path::Path;

use gimlet_diagnostics::Span;
use gimlet_vm::Vm;
use serde_json::{Value, json};

use crate::adapter::State;
use crate::client::{Answer, Request, THREAD};
use crate::evaluation::Form;
use crate::variables::{Node, Tree};

pub enum Reason {
    Entry,
    Pause,
    Step,
    /// With its id.
    Breakpoint(u32),
    Error {
        message: String,
        is_caught: bool,
    },
}

/// A step that is under way, and where it began.
pub struct Step {
    kind: StepKind,
    depth: usize,
    from: Option<Span>,
}

#[derive(Clone, Copy)]
enum StepKind {
    In,
    Over,
    Out,
}

impl Step {
    /// Whether the step ends at a statement that is about to run. A step goes a line at a time.
    pub fn ends_at(&self, vm: &Vm, span: Span) -> bool {
        let depth = vm.call_frames().take(self.depth + 1).count();
        let line = |span: Span| (span.file, vm.sources.location(span).line);
        let is_further_along = |from: Span| line(from) == line(span) && span.start > from.start;
        let is_same_line = depth == self.depth && self.from.is_some_and(is_further_along);
        match self.kind {
            StepKind::In => !is_same_line,
            StepKind::Over => depth <= self.depth && !is_same_line,
            // Nothing has called an event, so stepping out of one leads to the next.
            StepKind::Out if self.depth == 1 => {
                depth == 1 && vm.call_frames().next().is_some_and(|it| it.function.statements().next() == Some(span))
            }
            StepKind::Out => depth < self.depth,
        }
    }
}

impl State {
    /// Answers the editor until it lets the game go on.
    pub fn stop(&mut self, vm: &mut Vm, reason: Reason) {
        self.step = None;
        if self.is_ending() {
            return;
        }
        let mut event = match &reason {
            Reason::Entry => json!({ "reason": "entry" }),
            Reason::Pause => json!({ "reason": "pause" }),
            Reason::Step => json!({ "reason": "step" }),
            Reason::Breakpoint(id) => json!({ "reason": "breakpoint", "hitBreakpointIds": [id] }),
            Reason::Error { message, .. } => json!({ "reason": "exception", "text": message }),
        };
        (event["threadId"], event["allThreadsStopped"]) = (THREAD.into(), true.into());
        self.client.event("stopped", event);
        let mut tree = Tree::default();
        while let Some(request) = self.wait() {
            // Each evaluation has the whole time limit.
            vm.restart_watchdog();
            let kind = match request.command.as_str() {
                "continue" => None,
                "stepIn" => Some(StepKind::In),
                "next" => Some(StepKind::Over),
                "stepOut" => Some(StepKind::Out),
                _ => {
                    match vm.scoped(|vm| self.inspect(vm, &request, &reason, &mut tree)) {
                        Some(answer) => self.client.respond(&request, answer),
                        None => self.handle(&request, Some(vm)),
                    }
                    continue;
                }
            };
            let (depth, from) = (vm.call_frames().count().max(1), vm.current_span());
            self.step = kind.map(|kind| Step { kind, depth, from });
            let body = if kind.is_none() { json!({ "allThreadsContinued": true }) } else { Value::Null };
            self.client.respond(&request, Ok(body));
            break;
        }
        self.cancel_due_stop();
        vm.restart_watchdog();
    }

    /// Gives nothing for a request that is not about the stopped game.
    fn inspect(&mut self, vm: &mut Vm, request: &Request, reason: &Reason, tree: &mut Tree) -> Option<Answer> {
        Some(match (request.command.as_str(), reason) {
            ("stackTrace", _) => Ok(self.stack_trace(vm, request)),
            ("scopes", _) => Ok(scopes(vm, frame_of(request), tree)),
            ("variables", _) => variables(vm, request, tree),
            ("evaluate", _) => self.evaluate(vm, request, tree),
            ("setVariable", _) => self.set_variable(vm, request, tree),
            ("exceptionInfo", Reason::Error { message, is_caught }) => {
                let mode = if *is_caught { "always" } else { "unhandled" };
                Ok(json!({ "exceptionId": "error", "description": message, "breakMode": mode }))
            }
            _ => return None,
        })
    }

    fn stack_trace(&self, vm: &Vm, request: &Request) -> Value {
        let wanted = page(request, "startFrame", "levels");
        let frames = vm.call_frames().enumerate().take(wanted.end).skip(wanted.start).map(|(index, frame)| {
            let (location, (line, covered)) = (vm.sources.location(frame.span), vm.sources.first_line(frame.span));
            let path = std::path::absolute(location.path).unwrap_or_default();
            let name = Path::new(location.path).file_name().unwrap_or_default();
            json!({
                "id": index + 1,
                "name": frame.function.name,
                "source": { "name": name.to_string_lossy(), "path": path.to_string_lossy() },
                "line": location.line - 1 + self.origin.0,
                "column": line[..covered.start].encode_utf16().count() + self.origin.1,
            })
        });
        let mut frames: Vec<_> = frames.collect();
        let total = vm.call_frames().count();
        // An editor shows variables only for a frame.
        if total == 0 && wanted.start == 0 {
            frames.push(json!({ "id": 1, "name": "between frames", "line": 0, "column": 0 }));
        }
        json!({ "stackFrames": frames, "totalFrames": total.max(1) })
    }

    fn evaluate(&mut self, vm: &mut Vm, request: &Request, tree: &mut Tree) -> Answer {
        let text: String = request.argument("expression")?;
        let form = match request.arguments["context"].as_str() {
            Some("hover") if text.contains('(') || text.contains("++") || text.contains("--") => {
                return Err("hovering runs no code that could change the game".into());
            }
            Some("hover" | "watch") => Form::Expression,
            _ => Form::of_console_input(&text),
        };
        let value = self.evaluator.evaluate(vm, frame_of(request), &text, form)?;
        let mut shown = tree.show(vm, &text, Some(value));
        shown["result"] = if form == Form::Statements { "".into() } else { shown["value"].take() };
        Ok(shown)
    }

    fn set_variable(&mut self, vm: &mut Vm, request: &Request, tree: &mut Tree) -> Answer {
        let (name, text): (String, String) = (request.argument("name")?, request.argument("value")?);
        let reference = request.argument("variablesReference")?;
        let value = self.evaluator.evaluate(vm, tree.frame_of(reference), &text, Form::Expression)?;
        let find = |vm: &mut Vm| tree.find(vm, reference, &name).ok_or_else(|| format!("`{name}` cannot be set here"));
        find(vm)?.place.set(vm, value).map_err(|error| error.to_string())?;
        // A built-in variable may have rounded or limited it.
        let now = find(vm)?.value;
        Ok(tree.show(vm, &name, now))
    }
}

/// A frame's id is its position from the innermost, which is 1.
fn frame_of(request: &Request) -> usize {
    request.argument::<usize>("frameId").map_or(0, |id| id.saturating_sub(1))
}

/// A count that is absent or zero means all.
fn page(request: &Request, start: &str, count: &str) -> std::ops::Range<usize> {
    let start: usize = request.argument(start).unwrap_or(0);
    start
        ..request
            .argument::<usize>(count)
            .ok()
            .filter(|&count| count > 0)
            .map_or(usize::MAX, |it| start.saturating_add(it))
}

fn scopes(vm: &mut Vm, frame: usize, tree: &mut Tree) -> Value {
    let mut nodes = Vec::new();
    let scope = vm.call_frames().nth(frame).map(|frame| frame.scope);
    if let Some(scope) = scope {
        nodes.push(("Locals", Node::Frame(frame)));
        nodes.push(("self", Node::Value(vm.heap.root(scope.this.into()))));
        nodes.push(("other", Node::Value(vm.heap.root(scope.other.into()))));
    }
    let global = vm.heap.global();
    nodes.extend([("Globals", Node::Value(vm.heap.root(global.into()))), ("Instances", Node::Instances)]);
    let scope =
        |(name, node): (&str, Node)| json!({ "name": name, "variablesReference": tree.add(node), "expensive": false });
    json!({ "scopes": nodes.into_iter().map(scope).collect::<Vec<_>>() })
}

fn variables(vm: &mut Vm, request: &Request, tree: &mut Tree) -> Answer {
    let reference = request.argument("variablesReference")?;
    // An editor asks for the named and the indexed parts apart only of a value that has indexed parts, and so no others.
    let wanted = if request.arguments["filter"] == "named" { 0..0 } else { page(request, "start", "count") };
    let variables = tree.open(vm, reference, wanted).ok_or("that value is from an earlier stop")?;
    Ok(json!({ "variables": variables }))
}

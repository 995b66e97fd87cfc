//! Breakpoints and log points. They are kept by file and line, and bound to statements again after each live reload.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use gimlet_diagnostics::{FileId, Span};
use gimlet_project::Project;
use gimlet_vm::Vm;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::{Answer, Client, OutputKind, Request};
use crate::evaluation::Evaluator;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Breakpoint {
    #[serde(skip)]
    id: u32,
    /// As the editor counts.
    line: usize,
    condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Default)]
pub struct Breakpoints {
    /// By canonical path.
    files: BTreeMap<PathBuf, Vec<Breakpoint>>,
    bound: FxHashMap<Span, Vec<Breakpoint>>,
    /// The game that they are bound in.
    project: Option<Rc<Project>>,
    last_id: u32,
}

impl Breakpoints {
    /// Replaces those of one file. `first_line` is what the editor calls it.
    pub fn set(&mut self, request: &Request, vm: Option<&Vm>, first_line: usize) -> Answer {
        let path = canonical(request.arguments["source"]["path"].as_str().ok_or("the source has no path")?.as_ref());
        let mut new: Vec<Breakpoint> = request.argument::<Option<_>>("breakpoints")?.unwrap_or_default();
        for breakpoint in &mut new {
            self.last_id += 1;
            breakpoint.id = self.last_id;
        }
        let old = self.files.insert(path.clone(), new).unwrap_or_default();
        self.bound.values_mut().for_each(|here| here.retain(|it| old.iter().all(|gone| gone.id != it.id)));
        Ok(json!({ "breakpoints": self.bind(&path, vm, first_line) }))
    }

    /// Binds them all again if the game has other code than before, and says whether it has.
    pub fn follow_code(&mut self, vm: &Vm, client: &Client, first_line: usize) -> bool {
        let project = vm.state.get::<Rc<Project>>();
        if self.project.as_ref().is_some_and(|known| Rc::ptr_eq(known, project)) {
            return false;
        }
        self.project = Some(project.clone());
        self.bound.clear();
        for path in self.files.keys().cloned().collect::<Vec<_>>() {
            for status in self.bind(&path, Some(vm), first_line) {
                client.event("breakpoint", json!({ "reason": "changed", "breakpoint": status }));
            }
        }
        true
    }

    /// Acts on those at a statement, and gives the id of one that stops the game.
    pub fn reach(&self, vm: &mut Vm, span: Span, evaluator: &mut Evaluator, client: &Client) -> Option<u32> {
        let mut stopping = None;
        for Breakpoint { id, condition, log_message, .. } in self.bound.get(&span)? {
            let condition = condition.as_deref().filter(|condition| !condition.trim().is_empty());
            match (condition.map_or(Ok(true), |condition| evaluator.test(vm, condition)), log_message) {
                (Ok(false), _) => {}
                (Ok(true), Some(message)) => client.print(OutputKind::LogPoint, &evaluator.interpolate(vm, message)),
                (Ok(true), None) => stopping = Some(*id),
                (Err(problem), _) => {
                    client.print(OutputKind::Report, &format!("the breakpoint's condition failed: {problem}"));
                    stopping = Some(*id);
                }
            }
        }
        stopping
    }

    /// Binds each breakpoint of a file to the first statement on or below its line, and gives the protocol's statuses.
    fn bind(&mut self, path: &Path, vm: Option<&Vm>, first_line: usize) -> Vec<Value> {
        let statements = vm.map(|vm| statements_in(vm, path)).unwrap_or_default();
        let statuses = self.files[path].iter().map(|breakpoint| {
            let id = breakpoint.id;
            let Some(&(line, span)) = statements.iter().find(|(line, _)| line - 1 + first_line >= breakpoint.line)
            else {
                return json!({ "id": id, "verified": false, "line": breakpoint.line, "message": "the game has no code here" });
            };
            self.bound.entry(span).or_default().push(breakpoint.clone());
            json!({ "id": id, "verified": true, "line": line - 1 + first_line })
        });
        statuses.collect()
    }
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The statements of a file, in order, each with its line.
fn statements_in(vm: &Vm, path: &Path) -> Vec<(usize, Span)> {
    let mut files = code_files(vm.state.get::<Rc<Project>>());
    files.retain(|&file| canonical(vm.sources.path(file).as_ref()) == path);
    let spans = vm.statements().filter(|span| files.contains(&span.file));
    let mut statements: Vec<_> = spans.map(|span| (vm.sources.location(span).line, span)).collect();
    statements.sort_unstable_by_key(|&(line, span)| (line, span.start, std::cmp::Reverse(span.end)));
    statements
}

/// The VM also has functions from before a reload, whose files are older versions of these.
fn code_files(project: &Project) -> FxHashSet<FileId> {
    let scripts = project.scripts.iter().map(|script| script.code);
    let events = project.objects.iter().flat_map(|object| object.events.values().copied());
    let moments = project.timelines.iter().flat_map(|timeline| &timeline.moments).map(|moment| moment.code);
    let rooms = project.rooms.iter().filter_map(|room| room.creation_code);
    let instances = project.placed_instances().filter_map(|instance| instance.creation_code);
    scripts.chain(events).chain(moments).chain(rooms).chain(instances).map(|span| span.file).collect()
}

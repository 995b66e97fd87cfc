//! Running the user's text in a frame of the game.
//!
//! The text is compiled as a function that runs on the frame's `self` and `other`. That function takes the frame's
//! variables in an array, copies them to local variables of the same names, and copies them back at its end.

use std::fmt::Write;

use gimlet_bytecode::{Unit, UnitKind};
use gimlet_diagnostics::Severity;
use gimlet_vm::{Callee, FunctionId, Value, Vm};
use rustc_hash::FxHashMap;

use crate::variables::{self, Variable};

#[derive(Default)]
pub struct Evaluator {
    /// By source, since a condition is evaluated each time that its line runs.
    compiled: FxHashMap<String, Result<FunctionId, String>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Expression,
    Statements,
}

impl Form {
    /// GML reads `a = 1` as a comparison in an expression, but whoever types it in a console means to assign.
    pub fn of_console_input(text: &str) -> Self {
        let text = text.trim().trim_end_matches(';');
        let is_assignment = text.split_once('=').is_some_and(|(target, value)| {
            let is_comparison = target.ends_with(['!', '<', '>']) || value.starts_with('=');
            !is_comparison && !target.contains('(') && target.matches('"').count().is_multiple_of(2)
        });
        let first_word = text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
        let is_keyword = ["with", "if", "for", "repeat", "while", "switch"].contains(&first_word);
        if is_assignment || is_keyword { Self::Statements } else { Self::Expression }
    }
}

impl Evaluator {
    /// `frame` counts from the innermost. With no such frame, the text runs in global scope. The result is pinned.
    pub fn evaluate(&mut self, vm: &mut Vm, frame: usize, text: &str, form: Form) -> Result<Value, String> {
        let scope = vm.call_frames().nth(frame).map_or(vm.scope(), |frame| frame.scope);
        let mut visible = variables::of_frame(vm, frame);
        visible.retain(|variable| text.contains(&variable.name));
        let values: Vec<_> = visible.iter().map(|variable| variable.value.unwrap_or(Value::UNDEFINED)).collect();
        let function = self.compile(vm, source(&visible, text, form))?;
        let run = |vm: &mut Vm| -> gimlet_vm::Result<Value> {
            values.iter().for_each(|&value| _ = vm.heap.pin(value));
            let array = vm.heap.array(&values)?;
            vm.heap.pin(array);
            let result = vm.call_in(scope, Callee::Script(function), &[array.into()])?;
            for ((variable, old), new) in visible.iter().zip(&values).zip(array.to_vec()) {
                if !new.is(*old) {
                    variable.place.set(vm, new)?;
                }
            }
            Ok(result)
        };
        run(vm).map_err(|error| error.to_string())
    }

    /// Whether a condition holds in the innermost frame.
    pub fn test(&mut self, vm: &mut Vm, condition: &str) -> Result<bool, String> {
        vm.scoped(|vm| self.evaluate(vm, 0, condition, Form::Expression)?.to_bool().map_err(|error| error.to_string()))
    }

    /// A log point's message, with each `{expression}` replaced by its value.
    pub fn interpolate(&mut self, vm: &mut Vm, message: &str) -> String {
        let (mut line, mut rest) = (String::new(), message);
        while let Some((before, after)) = rest.split_once('{')
            && let Some((expression, after)) = after.split_once('}')
        {
            let text = vm.scoped(|vm| {
                let value = self.evaluate(vm, 0, expression, Form::Expression)?;
                vm.text(value).map_err(|error| error.to_string())
            });
            line.push_str(before);
            line.push_str(&text.unwrap_or_else(|problem| format!("<{problem}>")));
            rest = after;
        }
        line + rest
    }

    fn compile(&mut self, vm: &mut Vm, source: String) -> Result<FunctionId, String> {
        let compiled = self.compiled.entry(source).or_insert_with_key(|source| {
            let file = vm.sources.add("the debug console", source.as_str());
            let unit = Unit { name: "the debug console".into(), kind: UnitKind::Snippet, span: vm.sources.whole(file) };
            let mut problems = Vec::new();
            let compiled = gimlet_session::scripts::compile(vm, &[unit], &mut problems).ok_or_else(|| {
                let error = problems.into_iter().find(|problem| problem.severity == Severity::Error);
                error.map(|error| error.message).unwrap_or_default()
            })?;
            vm.load(compiled.program).map_err(|error| error.to_string())?;
            Ok(compiled.units[0])
        });
        compiled.clone()
    }
}

fn source(variables: &[Variable], text: &str, form: Form) -> String {
    let (mut before, mut after) = (String::new(), String::new());
    for (index, Variable { name, .. }) in variables.iter().enumerate() {
        let _ = writeln!(before, "var {name} = argument0[{index}];");
        let _ = writeln!(after, "argument0[@ {index}] = {name};");
    }
    match form {
        Form::Expression => {
            let text = text.trim_end().trim_end_matches(';');
            format!("{before}var __result = ({text}\n);\n{after}return __result;")
        }
        Form::Statements => format!("{before}{text}\n;\n{after}return undefined;"),
    }
}

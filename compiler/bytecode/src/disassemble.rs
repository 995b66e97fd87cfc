//! Bytecode as text.

use std::fmt::{self, Write};

use gimlet_diagnostics::SourceMap;

use crate::{Constant, Function, NativeId, Operand, Program, Register, VariableId};

/// Displays a program with the source line above the instructions that came from it.
pub struct Disassembly<'a> {
    pub program: &'a Program,
    pub sources: &'a SourceMap,
    pub native_name: &'a dyn Fn(NativeId) -> &'a str,
    pub variable_name: &'a dyn Fn(VariableId) -> &'a str,
}

impl fmt::Display for Disassembly<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.program.functions.iter().try_for_each(|function| self.function(f, function))
    }
}

impl Disassembly<'_> {
    fn function(&self, f: &mut fmt::Formatter<'_>, function: &Function) -> fmt::Result {
        let Function { id, name, parameters, registers, .. } = function;
        writeln!(f, "f{} {name} (parameters: {parameters}, registers: {registers})", id.0)?;
        let mut shown = None;
        for (at, (instruction, span)) in function.code.iter().zip(&function.spans).enumerate() {
            let place = self.sources.location(*span);
            if shown.replace(place.line) != Some(place.line) {
                writeln!(f, "        ; {}:{}: {}", place.path, place.line, self.sources.first_line(*span).0.trim())?;
            }
            let mut line = format!("  {at:4}  {:19}", instruction.mnemonic());
            { *instruction }.for_each_operand(|field, operand| {
                if let Some(text) = self.operand(at, field, operand) {
                    let _ = write!(line, " {text}");
                }
            });
            writeln!(f, "{}", line.trim_end())?;
        }
        for handler in &function.handlers {
            writeln!(f, "  catch {:?} into r{} -> {}", handler.covers, handler.exception.0, handler.target)?;
        }
        writeln!(f)
    }

    fn operand(&self, at: usize, field: &str, operand: Operand<'_>) -> Option<String> {
        Some(match operand {
            Operand::Register(&mut Register::SELF) => "self".to_owned(),
            Operand::Register(&mut Register::OTHER) => "other".to_owned(),
            Operand::Register(register) => format!("r{}", register.0),
            Operand::Offset(offset) => format!("-> {}", at as i64 + i64::from(offset.0)),
            Operand::Immediate(index) => constant(&self.program.constants[index.0 as usize]),
            Operand::Name(name) => format!(".{}", self.program.names[name.0 as usize]),
            Operand::Function(id) => format!("f{}", id.0),
            Operand::Native(id) => (self.native_name)(*id).to_owned(),
            Operand::Variable(id) => (self.variable_name)(*id).to_owned(),
            Operand::Number(number) => number.to_string(),
            Operand::Step(number) => format!("{field}={number}"),
            Operand::Count(number) => format!("{field}={number}"),
            Operand::Position(number) => format!("{field}={number}"),
            Operand::Flag(flag) if field == "when" => flag.to_string(),
            Operand::Flag(true) => field.to_owned(),
            Operand::Flag(false) | Operand::Axis(_) | Operand::CachedSlot(_) | Operand::CachedShape(_) => return None,
        })
    }
}

fn constant(constant: &Constant) -> String {
    match constant {
        Constant::Undefined => "undefined".to_owned(),
        Constant::Bool(truth) => truth.to_string(),
        Constant::Real(number) => number.to_string(),
        Constant::Int64(number) => format!("int64({number})"),
        Constant::Pointer(address) => format!("ptr({address})"),
        Constant::String(text) => format!("{text:?}"),
        Constant::Handle(handle) => format!("ref({} {})", handle.kind.name(), handle.index),
        Constant::Global => "global".to_owned(),
    }
}

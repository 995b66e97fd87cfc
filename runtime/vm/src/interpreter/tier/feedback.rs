//! What the interpreter has learnt of a function, in the form that the native tier takes.

use gimlet_bytecode::{CachedShape, CachedSlot, FunctionId, Instruction, VariableId};
use gimlet_jit::{Job, MOST_INSTRUCTIONS, MOST_REGISTERS, Site};

use crate::Vm;
use crate::heap::ShapeId;

pub(super) fn filled_caches(job: &Job) -> usize {
    job.code.iter().filter(|&&instruction| { instruction }.cache().is_some_and(|(shape, _)| shape.0 != 0)).count()
}

impl Vm {
    /// There is none for a function that is too large.
    pub(super) fn job(&self, function: FunctionId, assume_nothing: bool) -> Option<Job> {
        let (info, prototype) = (self.function_info(function)?, &self.functions.prototypes[function.0 as usize]);
        let mut code = Some(info.copy_of_code()).filter(|code| code.len() <= MOST_INSTRUCTIONS)?;
        let is_varied = |index| assume_nothing || self.tier.is_varied(prototype.code.wrapping_add(index));
        self.guess_empty_caches(&mut code, is_varied);
        let sites = code.iter().enumerate().map(|(index, &instruction)| self.site(instruction, is_varied(index)));
        let (address, parameters, registers) = (prototype.code as usize, prototype.parameters, prototype.registers);
        let (sites, handlers) = (sites.collect(), info.handlers().to_vec());
        (registers <= MOST_REGISTERS).then_some(Job { code, sites, address, parameters, registers, handlers })
    }

    /// Most of an event's branches have not run by the time that it is hot, and native code fills no cache. They will
    /// very likely meet the same shape of `self` as the code above them did.
    fn guess_empty_caches(&self, code: &mut [Instruction], is_varied: impl Fn(usize) -> bool) {
        use Instruction::*;
        let mut likely = None;
        for (index, instruction) in code.iter_mut().enumerate() {
            let is_write = matches!(instruction, SetSelf { .. });
            match instruction {
                WithStart { .. } | WithNext { .. } | RestoreScope { .. } => likely = None,
                GetSelf { shape, slot, name, .. } | SetSelf { shape, slot, name, .. } if !is_varied(index) => {
                    if shape.0 != 0 {
                        likely = Some(ShapeId(shape.0));
                    } else if let Some(guess) = likely {
                        match self.heap.shapes.cacheable_slot(guess, *name, is_write) {
                            Some(found) => (*shape, *slot) = (CachedShape(guess.0), CachedSlot(found)),
                            // Adding a member changes the shape.
                            None if is_write => likely = None,
                            None => {}
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn site(&self, mut instruction: Instruction, is_varied: bool) -> Site {
        let variable = self.instance_variable_named_by(instruction);
        let reader = |variable| self.library().variable(variable).shortcut.map(|code| code as usize);
        let shortcut = match instruction {
            Instruction::CallNative { native, count: 3, .. } => {
                self.library().shortcut(native).map(|code| code as usize)
            }
            Instruction::GetVariable { variable, .. } => reader(variable),
            _ => variable.and_then(reader),
        };
        let shape_before = instruction.cache().and_then(|(shape, slot)| self.heap.shapes.before_last(*shape, *slot));
        Site { is_varied, shape_before, variable, shortcut }
    }

    fn instance_variable_named_by(&self, instruction: Instruction) -> Option<VariableId> {
        use Instruction::*;
        let (GetSelf { name, .. } | GetMember { name, .. } | SetSelf { name, .. } | SetMember { name, .. }) =
            instruction
        else {
            return None;
        };
        self.heap.shapes.instance_variable(name)
    }
}

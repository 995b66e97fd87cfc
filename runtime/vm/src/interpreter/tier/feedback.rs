//! What the interpreter has learnt of a function, in the form that the native tier takes.

use gimlet_bytecode::{CachedShape, CachedSlot, FunctionId, Instruction, VariableId};
use gimlet_jit::layout::DIRECT_ARGUMENTS;
use gimlet_jit::{DirectCall, Function, Job, MOST_INSTRUCTIONS, MOST_REGISTERS, Primitive, Site};

use super::inlining::with_inlined;
use crate::heap::ShapeId;
use crate::{EffectClass, Vm};

/// How many caches are filled and calls inlined. Compiling again is of use only if this has grown.
pub(super) fn knowledge(job: &Job) -> usize {
    let is_filled = |&instruction: &&Instruction| { *instruction }.cache().is_some_and(|(shape, _)| shape.0 != 0);
    with_inlined(&job.function).iter().map(|function| 1 + function.code.iter().filter(is_filled).count()).sum()
}

impl Vm {
    /// There is none for a function that is too large.
    pub(super) fn job(&self, function: FunctionId, assume_nothing: bool) -> Option<Job> {
        let mut function = self.copy_of_function(function, assume_nothing)?;
        self.inline_calls(&mut function);
        Some(Job { function, generation: self.tier.generation, legacy_other: self.settings.legacy_other })
    }

    pub(super) fn copy_of_function(&self, id: FunctionId, assume_nothing: bool) -> Option<Function> {
        let (info, prototype) = (self.function_info(id)?, &self.functions.prototypes[id.0 as usize]);
        let mut code = Some(info.copy_of_code()).filter(|code| code.len() <= MOST_INSTRUCTIONS)?;
        let seen = |index| {
            let site = self.tier.seen.site(prototype.code.wrapping_add(index));
            Site { is_varied: site.is_varied || assume_nothing, ..site }
        };
        self.guess_empty_caches(&mut code, |index| seen(index).is_varied);
        let sites = code.iter().enumerate().map(|(index, &instruction)| self.site(instruction, seen(index)));
        let (address, parameters, registers) = (prototype.code as usize, prototype.parameters, prototype.registers);
        let (sites, handlers) = (sites.collect(), info.handlers().to_vec());
        (registers <= MOST_REGISTERS).then_some(Function { id, code, sites, address, parameters, registers, handlers })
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

    fn site(&self, mut instruction: Instruction, seen: Site) -> Site {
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
        let site = Site { shape_before, variable, shortcut, ..seen };
        let Instruction::CallNative { native, count, .. } = instruction else { return site };
        let Some((call, effect)) = self.library().direct_call(native) else { return site };
        let direct = DirectCall { address: call as usize, only_reads: effect <= EffectClass::ReadsState };
        // Where a handle counts as a real, only the built-in itself gives the right answer.
        let has_numbered_handles = self.settings.numbered_resources || self.settings.numbered_instances;
        let primitive = Primitive::of(self.library().native_name(native), count)
            .filter(|&primitive| !(has_numbered_handles && primitive == Primitive::IsReal));
        Site { direct: (usize::from(count) <= DIRECT_ARGUMENTS).then_some(direct), primitive, ..site }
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

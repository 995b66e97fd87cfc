//! What the interpreter has learnt of a function, in the form that the native tier takes.

use gimlet_bytecode::{CachedShape, CachedSlot, FunctionId, Instruction, NativeId, Register, VariableId};
use gimlet_jit::layout::DIRECT_ARGUMENTS;
use gimlet_jit::{
    Convention, DirectCall, Function, Job, LentVariable, MOST_INSTRUCTIONS, MOST_REGISTERS, NumericCall, Primitive,
    Site,
};

use super::inlining::with_inlined;
use crate::heap::ShapeId;
use crate::native::declaration::Direct;
use crate::{EffectClass, FunctionInfo, Jit, Parameter, ParameterType, Vm};

/// How many caches are filled, calls inlined and loans expected. Compiling again is of use only if this has grown.
pub(super) fn knowledge(job: &Job) -> usize {
    let functions = with_inlined(&job.function);
    let primitives = functions.iter().flat_map(|function| &function.sites).filter_map(|site| site.primitive);
    let obstacles = primitives.filter(|primitive| primitive.reads_obstacles()).count();
    functions.len() + cached_shapes(&job.function).count() + obstacles * (1 + usize::from(job.has_arrays_of_targets))
}

/// The shape in each cache that is filled, in a function and all that is inlined in it.
fn cached_shapes(function: &Function) -> impl Iterator<Item = u32> {
    let code = with_inlined(function).into_iter().flat_map(|function| function.code.iter().copied());
    code.filter_map(|mut instruction| Some(instruction.cache()?.0.0).filter(|&shape| shape != 0))
}

impl Vm {
    /// There is none for a function that is too large.
    pub(super) fn job(&self, function: FunctionId, assume_nothing: bool) -> Option<Job> {
        let mut function = self.copy_of_function(function, assume_nothing)?;
        self.inline_calls(&mut function);
        let (legacy_other, rounds_boxes) = (self.settings.legacy_other, self.state.loans.is_rounded.get());
        let has_arrays_of_targets = self.state.loans.has_had_arrays.get() || self.settings.jit == Jit::Eager;
        let is_instance = |&shape: &u32| self.heap.shapes.is_of_instance(ShapeId(shape));
        let instance_shapes = cached_shapes(&function).filter(is_instance).collect();
        let generation = self.tier.generation;
        Some(Job { function, generation, legacy_other, rounds_boxes, has_arrays_of_targets, instance_shapes })
    }

    pub(super) fn copy_of_function(&self, id: FunctionId, assume_nothing: bool) -> Option<Function> {
        let (info, prototype) = (self.function_info(id)?, &self.functions.prototypes[id.0 as usize]);
        let mut code = Some(info.copy_of_code()).filter(|code| code.len() <= MOST_INSTRUCTIONS)?;
        let seen = |index| {
            let site = self.tier.seen.site(prototype.code.wrapping_add(index));
            Site { is_varied: site.is_varied || assume_nothing, ..site }
        };
        self.guess_empty_caches(&mut code, |index| seen(index).is_varied);
        let mut last_line = None;
        let sites = code.iter().zip(info.instructions()).enumerate().map(|(index, (&instruction, (_, span)))| {
            let line = Some((span.file, self.sources.line(span)));
            let starts_line = std::mem::replace(&mut last_line, line) != line;
            let adoption = match instruction {
                // Another instruction may share this one's entry among the observations.
                Instruction::AdoptStatics { function } => {
                    self.adoption_at(prototype.code.wrapping_add(index)).filter(|it| it.function == function)
                }
                _ => None,
            };
            Site { starts_line, adoption, ..self.site(instruction, seen(index)) }
        });
        let (address, parameters, registers) = (prototype.code as usize, prototype.parameters, prototype.registers);
        let (sites, handlers) = (sites.collect(), info.handlers().to_vec());
        let first_temporary = info.locals.iter().map(|local| local.register.plus(1)).max().unwrap_or(Register(0));
        let function = Function { id, code, sites, address, parameters, first_temporary, registers, handlers };
        (registers <= MOST_REGISTERS).then_some(function)
    }

    /// Most of an event's branches have not run by the time that it is hot, and native code fills no cache. They will
    /// very likely meet the same shape of `self` as the code above them did.
    fn guess_empty_caches(&self, code: &mut [Instruction], is_varied: impl Fn(usize) -> bool) {
        use Instruction::*;
        let (shapes, mut likely) = (&self.heap.shapes, None);
        for (index, instruction) in code.iter_mut().enumerate() {
            let is_write = matches!(instruction, SetSelf { .. });
            match instruction {
                WithStart { .. } | WithNext { .. } | RestoreScope { .. } => likely = None,
                GetSelf { shape, slot, name, .. } | SetSelf { shape, slot, name, .. } if !is_varied(index) => {
                    let is_variable = |guess| shapes.is_of_instance(guess) && shapes.instance_variable(*name).is_some();
                    if shape.0 != 0 {
                        likely = Some(ShapeId(shape.0));
                    } else if let Some(guess) = likely.filter(|&guess| !is_variable(guess)) {
                        match shapes.cacheable_slot(guess, *name, is_write) {
                            Some(found) => (*shape, *slot) = (CachedShape(guess.0), CachedSlot(found)),
                            // Adding a member changes the shape.
                            None if is_write => likely = None,
                            None => {}
                        }
                    }
                }
                // The cache of a coordinate is filled only for a plain struct.
                SetCoordinate { object: Register::SELF, shape, slot, name, .. }
                    if shape.0 == 0 && !is_varied(index) =>
                {
                    let found = likely.and_then(|guess| Some((guess, shapes.cacheable_slot(guess, *name, true)?)));
                    if let Some((guess, found)) = found {
                        (*shape, *slot) = (CachedShape(guess.0), CachedSlot(found));
                    }
                }
                _ => {}
            }
        }
    }

    /// How many of a function's instructions call a built-in in the interpreter, and need no call in native code.
    pub(super) fn calls_spared(&self, function: &FunctionInfo) -> usize {
        let sites = function.instructions().map(|(instruction, _)| self.site(instruction, Site::default()));
        sites.filter(|site| site.primitive.is_some() || site.lent.is_some()).count()
    }

    fn site(&self, mut instruction: Instruction, seen: Site) -> Site {
        use Instruction::*;
        let variable = self.instance_variable_named_by(instruction);
        let shape_before = instruction.cache().and_then(|(shape, slot)| self.heap.shapes.before_last(*shape, *slot));
        let site = Site { shape_before, variable, ..seen };
        if let Some(native) = instruction.native() {
            return self.with_builtin(site, native, instruction.run().map(|(_, count)| count));
        }
        let direct = match instruction {
            GetVariable { variable, .. } | GetVariableAt { variable, .. } => self.reader(variable),
            SetVariable { variable, .. } | SetVariableAt { variable, .. } => self.setter(variable),
            SetSelf { .. } | SetMember { .. } => variable.and_then(|variable| self.setter(variable)),
            _ => variable.and_then(|variable| self.reader(variable)),
        };
        let read = match instruction {
            GetVariable { variable, .. } => Some(variable),
            GetSelf { .. } | GetMember { .. } => variable,
            _ => None,
        };
        let lent = read.and_then(|variable| LentVariable::of(self.library().variable_name(variable)));
        let direct = direct.map(|direct| DirectCall { only_reads: direct.only_reads || lent.is_some(), ..direct });
        Site { direct, lent: lent.filter(|_| direct.is_some()), ..site }
    }

    /// Adds the ways to call a built-in. An instruction that stands for one has no `count` of arguments.
    fn with_builtin(&self, site: Site, native: NativeId, count: Option<u16>) -> Site {
        let Some((declared, parameters)) = self.library().declaration(native) else { return site };
        // Arguments in machine registers are not roots. Of the conversions that run scripts, only that to text collects
        // nothing.
        let can_collect = |it: &Parameter| it.effect == EffectClass::RunsScripts && it.kind != ParameterType::String;
        let needs_frame =
            parameters.0.iter().any(can_collect) || count.is_some_and(|count| usize::from(count) > DIRECT_ARGUMENTS);
        let direct = declared.direct.map(|direct| direct_call(direct, declared.effect_with(parameters)));
        let direct = direct.filter(|direct| !needs_frame || direct.convention == Convention::InFrame);
        let numeric = declared.numeric.filter(|_| count.map(usize::from) == Some(parameters.0.len()));
        let numeric = numeric.map(|it| NumericCall { address: it.call as usize, gives_bool: it.gives_bool });
        // Where a handle counts as a real, only the built-in itself gives the right answer.
        let has_numbered_handles = self.settings.numbered_resources || self.settings.numbered_instances;
        let primitive = (count.and_then(|count| Primitive::of(self.library().native_name(native), count)))
            .filter(|&primitive| !(has_numbered_handles && primitive == Primitive::IsReal));
        // These run no script and change no struct, though they may warn or bring the host's indexes up to date.
        let only_reads = primitive.is_some_and(Primitive::reads_loans);
        let direct = direct.map(|direct| DirectCall { only_reads: direct.only_reads || only_reads, ..direct });
        let may_have_obstacles = self.state.loans.has_had_obstacles.get() || self.settings.jit == Jit::Eager;
        let primitive = primitive.filter(|primitive| may_have_obstacles || !primitive.reads_obstacles());
        Site { direct, numeric, primitive, ..site }
    }

    fn reader(&self, variable: VariableId) -> Option<DirectCall> {
        let [reader, _] = self.library().variable(variable).declarations;
        reader.and_then(|reader| Some(direct_call(reader.direct?, reader.effect)))
    }

    /// Converting the new value may run a script.
    fn setter(&self, variable: VariableId) -> Option<DirectCall> {
        let [_, setter] = self.library().variable(variable).declarations;
        Some(direct_call(setter?.direct?, EffectClass::RunsScripts))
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

fn direct_call(direct: Direct, effect: EffectClass) -> DirectCall {
    let (address, convention) = match direct {
        Direct::InRegisters(entry) => (entry as usize, Convention::InRegisters),
        Direct::InFrame(entry) => (entry as usize, Convention::InFrame),
        Direct::Read(entry) => (entry as usize, Convention::Variable),
        Direct::Write(entry) => (entry as usize, Convention::Variable),
    };
    DirectCall { address, convention, only_reads: effect <= EffectClass::ReadsState }
}

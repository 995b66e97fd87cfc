//! Choosing the calls to inline.

use gimlet_bytecode::{CalleeForm, FunctionId, Instruction, Name, Register};
use gimlet_jit::{Adoption, Dispatch, Function, Inlined, MOST_REGISTERS};

use super::observations::CallTarget;
use crate::heap::{Location, ShapeId};
use crate::{Jit, Vm};

/// A function of this many instructions is little larger than a call, so it is inlined even if it is not warm.
const TINY: usize = 10;
const LARGEST: usize = 60;
/// How many instructions inlining may add to one function.
const MOST_ADDED: usize = 200;
const MOST_DEPTH: u8 = 3;

impl Vm {
    pub(super) fn inline_calls(&self, function: &mut Function) {
        // The profiler's samples tell which function is running only if each has its own safe point.
        if self.profiler.is_none() {
            let mut room = MOST_ADDED;
            (1..=MOST_DEPTH).for_each(|depth| self.inline_at_depth(function, Register(0), depth, &mut room));
        }
    }

    /// `base` is where the caller's frame starts in that of the function being compiled.
    fn inline_at_depth(&self, caller: &mut Function, base: Register, depth: u8, room: &mut usize) {
        for (index, (&instruction, site)) in caller.code.iter().zip(&mut caller.sites).enumerate() {
            let Some((_, window, _)) = instruction.call() else { continue };
            let base = base.plus(window.0);
            if depth > 1 {
                site.inlined
                    .iter_mut()
                    .for_each(|inlined| self.inline_at_depth(&mut inlined.function, base, depth - 1, room));
            } else if !site.is_varied && !site.has_converted {
                let pc = (caller.address as *const Instruction).wrapping_add(index);
                let callee = self.only_callee(instruction, pc).filter(|&(id, _)| self.is_worth_inlining(id, *room));
                site.inlined = callee.and_then(|(id, dispatch)| {
                    let function = self.copy_of_function(id, false).filter(Function::can_be_inlined)?;
                    (base.plus(function.registers).0 <= MOST_REGISTERS).then(|| {
                        *room -= function.code.len();
                        Box::new(Inlined { function, dispatch })
                    })
                });
            }
        }
    }

    fn is_worth_inlining(&self, function: FunctionId, room: usize) -> bool {
        let is_warm = self.tier.profiles.get(function.0 as usize).is_some_and(|profile| profile.heat > 0);
        let largest = if is_warm || self.settings.jit == Jit::Eager { LARGEST } else { TINY };
        self.function_info(function).is_some_and(|info| info.length() <= largest.min(room))
    }

    /// The one function that a call is known to reach, and how it does.
    fn only_callee(&self, call: Instruction, pc: *const Instruction) -> Option<(FunctionId, Dispatch)> {
        if let Instruction::Call { function, .. } = call {
            return Some((function, Dispatch::Named));
        }
        let CallTarget { function, form, holder } = self.tier.seen.only_target(pc)?;
        let prototype = &self.functions.prototypes[function.0 as usize];
        let dispatch = match (call, prototype.is_constructor) {
            (Instruction::CallValue { .. }, false) => Dispatch::Value(form),
            (Instruction::ExecuteScript { .. }, false) if form == CalleeForm::Handle => Dispatch::Value(form),
            (Instruction::CallMember { name, .. }, false) if holder != ShapeId::NONE => {
                self.member_dispatch(holder, name, form)?
            }
            (Instruction::New { .. }, true) if prototype.shape != ShapeId::NONE => {
                Dispatch::Constructor { shape: prototype.shape.0, members: prototype.members }
            }
            // The first such call also puts the parent's statics behind the child's.
            (Instruction::CallParent { child, .. }, _)
                if self.functions.prototypes[child.0 as usize].has_set_statics =>
            {
                Dispatch::Parent(self.adoption_at(pc)?)
            }
            _ => return None,
        };
        Some((function, dispatch))
    }

    /// The one change of shape that an instruction has made in giving `self` a constructor's statics.
    pub(super) fn adoption_at(&self, pc: *const Instruction) -> Option<Adoption> {
        let CallTarget { function, holder, .. } = self.tier.seen.only_target(pc)?;
        let after =
            self.heap.shapes.known_with_statics(holder, self.functions.prototypes[function.0 as usize].statics?)?;
        Some(Adoption { function, before: holder.0, after: after.0 })
    }

    fn member_dispatch(&self, shape: ShapeId, name: Name, form: CalleeForm) -> Option<Dispatch> {
        let shapes = &self.heap.shapes;
        let (slot, statics) = match shapes.search(shape, name) {
            Location::Own(slot) => (slot, Vec::new()),
            Location::Static(slot, owner) => {
                let chain = std::iter::successors(shapes.statics(shape), |link| link.statics(&self.heap));
                let passed = chain.take_while(|&link| link != owner).chain([owner]);
                (slot, passed.map(|link| (link.address(), link.shape().0)).collect())
            }
            _ => return None,
        };
        Some(Dispatch::Member { form, shape: shape.0, statics, slot })
    }
}

/// A function, and each that is inlined in it at any depth.
pub(super) fn with_inlined(function: &Function) -> Vec<&Function> {
    let inlined = function.sites.iter().filter_map(|site| site.inlined.as_deref());
    std::iter::once(function).chain(inlined.flat_map(|inlined| with_inlined(&inlined.function))).collect()
}

//! A function and all that is inlined in it, as one run of instructions.
//!
//! A callee's frame starts at a register of its caller's, so inlining only renumbers its registers. They stay where the
//! interpreter would have them, and rebuilding the frame means no more than writing its first four words.

use gimlet_bytecode::{CalleeForm, Handler, Instruction, Operand, Register};

use crate::{Dispatch, Function, Site};

pub(crate) struct Body<'a> {
    /// Registers and jumps are renumbered. An inlined call is followed by its callee.
    pub(crate) code: Vec<Instruction>,
    /// One for each instruction.
    pub(crate) origins: Vec<Origin<'a>>,
    /// The first is the function's own.
    pub(crate) frames: Vec<Frame<'a>>,
    pub(crate) handlers: Vec<Handler>,
    pub(crate) registers: u16,
}

#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// An index into [`Body::frames`].
    pub(crate) frame: usize,
    /// The instruction's index in its own function.
    pub(crate) index: usize,
    pub(crate) site: &'a Site,
}

#[derive(Clone, Copy)]
pub(crate) struct Frame<'a> {
    pub(crate) function: &'a Function,
    pub(crate) base: Register,
    /// The registers that hold `self` and `other`. They are the caller's if the call changes neither.
    pub(crate) scope: [Register; 2],
    /// How many inlined calls it is inside.
    pub(crate) depth: u8,
    pub(crate) call: Option<InlinedCall>,
}

#[derive(Clone, Copy)]
pub(crate) struct InlinedCall {
    /// The calling instruction, and the one after the callee's last.
    pub(crate) at: usize,
    pub(crate) resume: usize,
    pub(crate) dst: Register,
    pub(crate) count: u16,
}

impl Frame<'_> {
    /// Where the interpreter has `self` and `other`.
    pub(crate) fn own_scope(&self) -> [Register; 2] {
        [Register::SELF, Register::OTHER].map(|register| self.base.plus(register.0))
    }

    fn renumbered(&self, register: Register) -> Register {
        match register {
            Register::SELF => self.scope[0],
            Register::OTHER => self.scope[1],
            _ => self.base.plus(register.0),
        }
    }
}

impl<'a> Body<'a> {
    pub(crate) fn new(function: &'a Function) -> Self {
        let mut body = Self { code: vec![], origins: vec![], frames: vec![], handlers: vec![], registers: 0 };
        let scope = [Register::SELF, Register::OTHER];
        let places = body.append(Frame { function, base: Register(0), scope, depth: 0, call: None });
        let place = |index: u32| places[index as usize] as u32;
        body.handlers.extend(function.handlers.iter().map(|handler| Handler {
            covers: place(handler.covers.start)..place(handler.covers.end),
            target: place(handler.target),
            exception: handler.exception,
        }));
        body
    }

    pub(crate) fn frame_of(&self, at: usize) -> &Frame<'a> {
        &self.frames[self.origins[at].frame]
    }

    /// The frame that an instruction is in, then its caller's, and so on.
    pub(crate) fn frames_around(&self, at: usize) -> impl Iterator<Item = &Frame<'a>> {
        std::iter::successors(Some(self.frame_of(at)), |frame| Some(self.frame_of(frame.call?.at)))
    }

    /// The frame that an inlined call enters.
    pub(crate) fn entered_by(&self, at: usize) -> Option<&Frame<'a>> {
        self.origins[at].site.inlined.as_ref().map(|_| self.frame_of(at + 1))
    }

    /// The inlined call that an instruction returns from.
    pub(crate) fn left_by(&self, at: usize) -> Option<InlinedCall> {
        use Instruction::*;
        self.frame_of(at)
            .call
            .filter(|_| matches!(self.code[at], Return { .. } | ReturnUndefined {} | ReturnStruct { .. }))
    }

    /// Where an instruction may jump to.
    pub(crate) fn target(&self, at: usize) -> Option<usize> {
        let jump = self.code[at].offset().map(|offset| at.wrapping_add_signed(offset.0 as isize));
        jump.or_else(|| Some(self.left_by(at)?.resume))
    }

    /// The address of an instruction in the interpreter's code.
    pub(crate) fn address(&self, at: usize) -> usize {
        self.frame_of(at).function.address + self.origins[at].index * size_of::<Instruction>()
    }

    /// Gives the place of each of the function's instructions, and of its end.
    fn append(&mut self, frame: Frame<'a>) -> Vec<usize> {
        let (id, function) = (self.frames.len(), frame.function);
        self.frames.push(frame);
        self.registers = self.registers.max(frame.base.plus(function.registers).0);
        let mut places = Vec::with_capacity(function.code.len() + 1);
        for (index, (mut instruction, site)) in function.code.iter().copied().zip(&function.sites).enumerate() {
            instruction.for_each_operand(|_, operand| {
                if let Operand::Register(register) = operand {
                    *register = frame.renumbered(*register);
                }
            });
            places.push(self.code.len());
            self.code.push(instruction);
            self.origins.push(Origin { frame: id, index, site });
            self.append_callee(&frame);
        }
        places.push(self.code.len());
        for (index, &at) in places[..function.code.len()].iter().enumerate() {
            self.code[at].for_each_operand(|_, operand| {
                if let Operand::Offset(offset) = operand {
                    offset.0 = places[index.wrapping_add_signed(offset.0 as isize)] as i32 - at as i32;
                }
            });
        }
        if let Some(call) = &mut self.frames[id].call {
            call.resume = self.code.len();
        }
        places
    }

    /// Adds the function that the last instruction inlines, if it does.
    fn append_callee(&mut self, caller: &Frame<'a>) {
        use Instruction::*;
        let at = self.code.len() - 1;
        let Some(inlined) = self.origins[at].site.inlined.as_deref() else { return };
        let Some((dst, window, count)) = self.code[at].call() else { unreachable!("only calls are inlined") };
        let keeps_scope = match inlined.dispatch {
            Dispatch::Named | Dispatch::Parent(_) => true,
            Dispatch::Value(form) => form != CalleeForm::BoundMethod,
            Dispatch::Member { form, .. } => {
                form != CalleeForm::BoundMethod && matches!(self.code[at], CallMember { dotted: false, .. })
            }
            Dispatch::Constructor { .. } => false,
        };
        let call = Some(InlinedCall { at, resume: at, dst, count });
        let callee =
            Frame { function: &inlined.function, base: window, scope: caller.scope, depth: caller.depth + 1, call };
        self.append(if keeps_scope { callee } else { Frame { scope: callee.own_scope(), ..callee } });
    }
}

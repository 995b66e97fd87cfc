//! Bytecode to Cranelift's form, in one walk from first instruction to last.
//!
//! The walk learns types as it goes. What it assumed at the top of a loop may turn out not to hold at the bottom, and
//! then it starts again assuming less.

mod arguments;
mod arithmetic;
mod arrays;
mod buffers;
mod builtins;
mod calls;
mod comparisons;
mod containers;
mod division;
mod equality;
mod flow;
mod guards;
mod inlining;
mod keys;
mod loans;
mod loops;
mod maths;
mod members;
mod obstacles;
mod operands;
mod range;
mod registers;
mod state;
mod values;
mod variables;

use std::collections::{BTreeMap, BTreeSet};

use cranelift_codegen::ir::{self, Block, InstBuilder, Signature, Value, types};
use cranelift_codegen::isa::TargetFrontendConfig;
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};
use gimlet_bytecode::{Instruction, Register};

use crate::body::Body;
use crate::budget::{self, SizeLimit};
use crate::layout::{Operator, UNSET};
use crate::liveness::{self, Registers};
use crate::{Abi, CompileError, Job, Site};
use arithmetic::Bitwise;
use flow::Edge;
use guards::{Failure, Fallback};
use loops::LoopTop;
use members::Holder;
use operands::Input;
use state::{Form, Kind, State};
use variables::Access;

/// Each exit writes the registers that the frame lacks, so its code grows with their number.
const MOST_UNSAVED: usize = 8;

struct Translator<'a> {
    b: FunctionBuilder<'a>,
    job: &'a Job,
    body: &'a Body<'a>,
    abi: &'a Abi,
    live: &'a [Registers],
    /// The variables that the report of an error at each instruction shows.
    shown: &'a [Registers],
    size_limit: SizeLimit,
    vm: Value,
    frame: Value,
    /// Each register in each form.
    variables: Vec<[Variable; Form::ALL.len()]>,
    fuel: Variable,

    /// The instruction being translated.
    at: usize,
    state: State,
    /// Whether control can get to where code is being added.
    is_reachable: bool,
    /// Where the guards of this instruction go.
    failure: Failure,
    /// The jumps to each later instruction.
    ahead: BTreeMap<usize, Vec<Edge>>,
    loops: &'a mut BTreeMap<usize, LoopTop>,
    /// An assumption at the top of a loop did not hold at its bottom.
    must_restart: bool,
    /// A guard has been moved out of a loop.
    has_hoisted: bool,
    fallbacks: Vec<Fallback>,
    /// Results that were guarded as they were made, and so are not NaNs wherever they are used.
    numbers: BTreeSet<Value>,
    /// Returns `EXIT`, the position having been saved.
    leave: Block,
}

pub(crate) fn function(
    job: &Job,
    abi: &Abi,
    signature: &Signature,
    target: TargetFrontendConfig,
) -> Result<ir::Function, CompileError> {
    let body = Body::new(&job.function);
    let shown = liveness::read_by_line(&body);
    let live = liveness::analyse(&body, &shown)?;
    let mut loops = loops::find_loops(&body);
    let (mut context, mut values_translated) = (FunctionBuilderContext::new(), 0);
    loop {
        let mut function = ir::Function::with_name_signature(Default::default(), signature.clone());
        let (mut translator, entry) = Translator::new(
            FunctionBuilder::new(&mut function, &mut context),
            job,
            &body,
            abi,
            [&live, &shown],
            &mut loops,
        );
        translator.walk(entry)?;
        translator.b.seal_all_blocks();
        let Translator { must_restart, has_hoisted, size_limit, .. } = translator;
        translator.b.finalize(target);
        size_limit.check(&function)?;
        if has_hoisted {
            loops.values_mut().for_each(LoopTop::forget_assumptions);
        } else if !must_restart {
            return Ok(function);
        }
        values_translated += function.dfg.num_values();
        budget::require(values_translated <= budget::MOST_VALUES_TRANSLATED)?;
    }
}

impl<'a> Translator<'a> {
    fn new(
        mut b: FunctionBuilder<'a>,
        job: &'a Job,
        body: &'a Body<'a>,
        abi: &'a Abi,
        [live, shown]: [&'a [Registers]; 2],
        loops: &'a mut BTreeMap<usize, LoopTop>,
    ) -> (Self, Value) {
        let start = b.create_block();
        b.append_block_params_for_function_params(start);
        b.switch_to_block(start);
        let [vm, frame, entry] = [0, 1, 2].map(|index| b.block_params(start)[index]);
        let variables = (0..body.registers)
            .map(|_| Form::ALL.map(|form| b.declare_var(if form == Form::Float { types::F64 } else { types::I64 })))
            .collect();
        let (fuel, leave) = (b.declare_var(types::I32), b.create_block());
        b.set_cold_block(leave);
        let (state, failure) = (State::unknown(body.registers), Failure(0));
        let (ahead, fallbacks, numbers) = Default::default();
        let (at, is_reachable, must_restart, has_hoisted) = (0, true, false, false);
        (
            Self {
                b,
                job,
                body,
                abi,
                live,
                shown,
                size_limit: SizeLimit::new(body.registers, live),
                vm,
                frame,
                variables,
                fuel,
                at,
                state,
                is_reachable,
                failure,
                ahead,
                loops,
                must_restart,
                has_hoisted,
                fallbacks,
                numbers,
                leave,
            },
            entry,
        )
    }

    fn walk(&mut self, entry: Value) -> Result<(), CompileError> {
        let (start, mid_loop) = (self.b.create_block(), self.cold_block());
        self.b.ins().brif(entry, mid_loop, &[], start, &[]);
        self.b.switch_to_block(start);
        let resume = self.b.create_block();
        self.safe_point(0, resume);
        self.b.ins().jump(resume, &[]);
        self.continue_in(resume);
        for at in 0..self.body.code.len() {
            self.arrive(at);
            if self.is_reachable {
                if self.state.dirty(self.live[at]).len() > MOST_UNSAVED {
                    self.save(self.live[at]);
                }
                self.instruction(self.body.code[at]);
            }
            self.size_limit.check(self.b.func)?;
        }
        self.b.switch_to_block(mid_loop);
        self.loop_entries(entry)?;
        self.emit_exits()
    }

    fn instruction(&mut self, instruction: Instruction) {
        use Input::{Number, Register as In};
        use Instruction::*;
        if let Some(inlined) = &self.site().inlined {
            return self.enter_inlined(inlined);
        }
        let in_order =
            |swapped, left, number| if swapped { [Number(number), In(left)] } else { [In(left), Number(number)] };
        match instruction {
            Move { dst, src } => self.copy(dst, src),
            Load { dst, value } => self.load_constant(dst, value.0),
            LoadUnset { dst } => self.load_constant(dst, UNSET),
            CheckSet { src, .. } => self.check_set(src),

            Add { dst, left, right } => self.arithmetic(Operator::Add, dst, [In(left), In(right)]),
            Subtract { dst, left, right } => self.arithmetic(Operator::Subtract, dst, [In(left), In(right)]),
            Multiply { dst, left, right } => self.arithmetic(Operator::Multiply, dst, [In(left), In(right)]),
            Divide { dst, left, right } => self.arithmetic(Operator::Divide, dst, [In(left), In(right)]),
            Quotient { dst, left, right } => self.arithmetic(Operator::Quotient, dst, [In(left), In(right)]),
            Modulo { dst, left, right } => self.arithmetic(Operator::Modulo, dst, [In(left), In(right)]),
            AddNumber { swapped, dst, left, number } => {
                self.arithmetic(Operator::Add, dst, in_order(swapped, left, number))
            }
            SubtractNumber { dst, left, number } => {
                self.arithmetic(Operator::Subtract, dst, [In(left), Number(number)])
            }
            MultiplyNumber { swapped, dst, left, number } => {
                self.arithmetic(Operator::Multiply, dst, in_order(swapped, left, number))
            }
            DivideNumber { dst, left, number } => self.arithmetic(Operator::Divide, dst, [In(left), Number(number)]),
            ModuloNumber { dst, left, number } => self.arithmetic(Operator::Modulo, dst, [In(left), Number(number)]),
            Negate { dst, src } => self.negate(dst, src),
            BitNot { dst, src } => self.bitwise_not(dst, src),
            BitAnd { dst, left, right } => self.bitwise(Bitwise::And, dst, left, In(right)),
            BitOr { dst, left, right } => self.bitwise(Bitwise::Or, dst, left, In(right)),
            BitXor { dst, left, right } => self.bitwise(Bitwise::Xor, dst, left, In(right)),
            ShiftLeft { dst, left, right } => self.bitwise(Bitwise::Left, dst, left, In(right)),
            ShiftRight { dst, left, right } => self.bitwise(Bitwise::Right, dst, left, In(right)),
            BitAndNumber { dst, left, mask } => self.bitwise(Bitwise::And, dst, left, Number(mask.into())),
            ShiftLeftNumber { dst, left, by } => self.bitwise(Bitwise::Left, dst, left, Number(by.into())),
            ShiftRightNumber { dst, left, by } => self.bitwise(Bitwise::Right, dst, left, Number(by.into())),

            Abs { dst, src, .. } => self.abs(dst, src),
            Sign { dst, src, .. } => self.sign(dst, src),
            Floor { dst, src, .. } => self.rounding(dst, src, |this, number| this.b.ins().floor(number)),
            Ceil { dst, src, .. } => self.rounding(dst, src, |this, number| this.b.ins().ceil(number)),
            Round { dst, src, .. } => self.rounding(dst, src, |this, number| this.b.ins().nearest(number)),
            Sqrt { dst, src, .. } => self.square_root(dst, src),
            Min { dst, left, right, .. } => self.clamp(dst, left, None, Some(right)),
            Max { dst, left, right, .. } => self.clamp(dst, left, Some(right), None),
            Clamp { dst, src, low, high, .. } => self.clamp(dst, src, Some(low), Some(high)),
            ArrayLength { dst, src, .. } => self.array_length(dst, src),
            StringCharAt { dst, string, index, .. } => self.string_char_at(dst, string, index),

            ListSize { dst, src, .. } => self.list_size(dst, src),
            GetListItem { dst, list, index, .. } => self.get_list_item(dst, list, index),
            SetListItem { list, index, src, .. } => self.set_list_item(list, index, src),
            GetGridCell { dst, grid, x, y, .. } => self.get_grid_cell(dst, [grid, x, y]),
            SetGridCell { grid, x, y, src, .. } => self.set_grid_cell([grid, x, y], src),
            GetMapValue { dst, map, key, .. } => self.get_map_value(dst, map, key),
            SetMapValue { map, key, src, .. } => self.call_with(&[map, key, src], None),

            Jump { .. } | Loop { .. } => self.goto(self.target()),
            JumpIf { when, src, .. } => self.jump_if_true(when, src),
            JumpIfNullish { when, src, .. } => self.jump_if_nullish(when, src),
            JumpIfEqual { when, left, right, .. } => self.jump_if_equal(when, [In(left), In(right)]),
            JumpIfEqualNumber { when, left, number, .. } => self.jump_if_equal(when, [In(left), Number(number)]),
            JumpIfEqualConstant { when, left, value, .. } => self.jump_if_constant(when, left, value.0),
            JumpIfLess { when, left, right, .. } => self.jump_if_less(when, false, [In(left), In(right)]),
            JumpIfAtMost { when, left, right, .. } => self.jump_if_less(when, true, [In(left), In(right)]),
            JumpIfLessNumber { when, left, number, .. } => self.jump_if_less(when, false, [In(left), Number(number)]),
            JumpIfAtMostNumber { when, left, number, .. } => self.jump_if_less(when, true, [In(left), Number(number)]),
            JumpIfGreaterNumber { when, left, number, .. } => {
                self.jump_if_less(when, false, [Number(number), In(left)])
            }
            JumpIfAtLeastNumber { when, left, number, .. } => self.jump_if_less(when, true, [Number(number), In(left)]),
            Switch { src, count, low } => self.switch(src, count, low),
            LoopIfLess { or_equal, left, right, .. } => self.loop_if_less(or_equal, left, right),
            StepIfLess { or_equal, counter, limit, step, .. } => self.step_if_less(or_equal, counter, limit, step),
            RepeatStart { counter, .. } => self.repeat_start(counter),
            RepeatNext { counter, .. } => self.repeat_next(counter),
            WithStart { state, target, .. } => self.with_start(state, target),
            SaveScope { state } => self.save_scope(state),
            RestoreScope { state } => self.restore_scope(state),
            WithNext { state, .. } => self.with_next(state),

            NewStruct { dst, capacity } => self.new_struct(dst, capacity),
            GetSelf { dst, slot, shape, name } => self.get_member(dst, Holder::In(self.this()), (shape, slot), name),
            GetGlobal { dst, slot, shape, name } => self.get_member(dst, Holder::Global, (shape, slot), name),
            GetMember { dst, object, slot, shape, name } => {
                self.get_member(dst, Holder::In(object), (shape, slot), name)
            }
            MemberArray { dst, object, slot, shape, name } => self.member_array(dst, object, (shape, slot), name),
            SetSelf { src, slot, shape, name } => self.set_member(Holder::In(self.this()), src, (shape, slot), name),
            SetGlobal { src, slot, shape, name } => self.set_member(Holder::Global, src, (shape, slot), name),
            SetMember { object, src, slot, shape, name } => {
                self.set_member(Holder::In(object), src, (shape, slot), name)
            }
            SetCoordinate { axis, object, src, slot, shape, name } => {
                self.set_coordinate(axis, object, src, (shape, slot), name)
            }
            GetVariable { dst, variable } => self.access_own_variable(variable, Access::Read { dst }),
            SetVariable { src, variable } => self.access_own_variable(variable, Access::Write { src }),
            GetVariableAt { dst, object, index, variable } => {
                self.access_variable_at(variable, [object, index], Access::Read { dst })
            }
            SetVariableAt { object, index, src, variable } => {
                self.access_variable_at(variable, [object, index], Access::Write { src })
            }
            GetKey { dst, object, key } => self.get_key(dst, object, key),
            GetNamedKey { dst, object, slot, shape, name } => self.get_named_key(dst, object, (shape, slot), name),
            SetKey { object, key, src } => self.set_key(object, key, src),

            NewArray { dst, first, count, at: 0 } => self.new_array(dst, first, count),
            LendArray { dst, first, count } => self.lend_array(dst, first, count),
            GetIndex { dst, array, index } => self.get_element(dst, array, In(index)),
            GetAt { dst, array, at } => self.get_element(dst, array, Number(at.into())),
            ElementArray { dst, array, index, .. } => self.element_array(dst, array, index),
            SetIndex { array, index, src, .. } => self.set_element(array, index, src),

            Call { dst, window, count, function } => self.call_function(calls::Call { dst, window, count }, function),
            CallValue { dst, window, count, callee } => self.call_value(calls::Call { dst, window, count }, callee),
            ExecuteScript { dst, window, count, callee, .. } => {
                self.execute_script(calls::Call { dst, window, count }, callee)
            }
            CallMember { dotted, dst, window, count, object, name } => {
                self.call_member(calls::Call { dst, window, count }, dotted, object, name);
            }
            New { dst, window, count, callee } => self.construct(calls::Call { dst, window, count }, callee),
            AdoptStatics { .. } if let Some(adoption) = self.site().adoption => {
                self.attempt(|this| this.adopt_statics(adoption))
            }
            CallNative { dst, first, count, native } => self.call_native(dst, (first, count), native),
            Return { src } => self.return_from_function(Some(src)),
            ReturnUndefined {} => self.return_from_function(None),
            ReturnStruct { src, function } => self.return_struct(src, function),
            LoadStatics { dst, function } => self.load_statics(dst, function),
            SkipStatics { function, .. } => self.skip_statics(function),
            ArgumentCount { dst } => self.argument_count(dst),
            CollectExtras { dst, parameters } => self.collect_extras(dst, parameters),
            GetArgument { dst, extras, index, parameters } => self.get_argument(dst, extras, index, parameters),
            _ => self.interpret(),
        }
    }

    fn site(&self) -> &'a Site {
        self.body.origins[self.at].site
    }

    /// The register that holds `self`.
    fn this(&self) -> Register {
        self.body.frame_of(self.at).scope[0]
    }

    fn cold_block(&mut self) -> Block {
        let block = self.b.create_block();
        self.b.set_cold_block(block);
        block
    }

    fn kind(&self, register: Register) -> Kind {
        self.state[register].kind
    }
}

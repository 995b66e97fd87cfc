//! The dispatch loop.
//!
//! It trusts the verifier, and checks no register or jump. Each arm does the common case and leaves the rest to a
//! function that is not inlined, so that the instruction pointer and the frame stay in machine registers.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::hint::cold_path;

use gimlet_bytecode::{CachedShape, CachedSlot, CalleeForm, Instruction, Register};

use super::arithmetic::{Operator, converted, converted_operands, positive_quotient, truncate, whole_modulo};
use super::call::too_deep;
use super::stack::{Link, Position};
use super::{index, intrinsics, with};
use crate::heap::{Location, ShapeId};
use crate::{Callee, Error, Result, Struct, Value, Vm};

/// The member that an inline cache points at, if the cache is for this struct's shape.
#[inline(always)]
fn cached(holder: Struct, shape: CachedShape, slot: CachedSlot) -> Option<Value> {
    // SAFETY: a cache is only ever filled with a slot of its shape.
    (holder.shape().0 == shape.0).then(|| unsafe { holder.slot(usize::from(slot.0)) })
}

impl Vm {
    /// Runs from the saved position until the frame that Rust called returns. An error saves the position again.
    ///
    /// With `STEP`, runs one instruction for native code and saves the position after it. That code has its own safe points.
    #[inline(never)]
    pub(super) fn dispatch<const STEP: bool>(&mut self) -> Result<Value> {
        let Position { mut pc, mut frame } = self.stack.current;

        /// Evaluates something that may look at the stack, run a script or fail.
        macro_rules! call_out {
            ($work:expr) => {{
                self.stack.current = Position { pc, frame };
                $work?
            }};
        }
        /// The same, where it is rare.
        macro_rules! rarely {
            ($work:expr) => {{
                cold_path();
                call_out!($work)
            }};
        }
        /// The same for a case that the native tier should expect here from now on.
        macro_rules! slow {
            ($work:expr) => {
                rarely!({
                    self.tier.seen.note_varied(pc);
                    $work
                })
            };
        }
        /// Goes on from wherever something that ran native code has left off.
        macro_rules! resume {
            ($work:expr) => {{
                call_out!($work);
                Position { pc, frame } = self.stack.current;
                continue;
            }};
        }
        macro_rules! jump {
            ($offset:expr) => {{
                pc = pc.wrapping_offset($offset.0 as isize);
                continue;
            }};
        }
        macro_rules! branch {
            ($taken:expr, $offset:expr) => {
                if $taken {
                    // Keeps this a branch, which the processor predicts, rather than a conditional move.
                    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
                    jump!($offset)
                }
            };
        }
        macro_rules! is_safe_point_due {
            () => {
                !STEP && {
                    self.heap.fuel = self.heap.fuel.wrapping_sub(1);
                    self.heap.fuel < 0
                }
            };
        }
        macro_rules! repeat {
            ($offset:expr) => {{
                if is_safe_point_due!() {
                    rarely!(self.safe_point());
                    resume!(self.enter_native_loop(pc.wrapping_offset($offset.0 as isize)));
                }
                jump!($offset)
            }};
        }
        /// Any value but a real reads as a NaN, so a result that is not one came from two reals.
        macro_rules! arithmetic {
            ($dst:expr, $left:expr, $symbol:tt, $right:expr, $operator:ident $(, $swapped:expr)?) => {{
                let result = $left.as_float() $symbol $right.as_float();
                if result.is_nan() {
                    cold_path();
                    let (left, right) = converted_operands($left, $right);
                    let result = left $symbol right;
                    if result.is_nan() {
                        let operands = ($left, $right);
                        $(let operands = if $swapped { (operands.1, operands.0) } else { operands };)?
                        frame.set($dst, call_out!(self.apply(Operator::$operator, operands.0, operands.1)));
                    } else {
                        self.tier.seen.note_converted(pc);
                        frame.set($dst, Value::computed(result));
                    }
                } else {
                    frame.set($dst, Value::computed(result));
                }
            }};
        }
        macro_rules! division {
            ($dst:expr, $left:expr, $quick:ident, $right:expr, $operator:ident) => {{
                let result = $quick($left.as_float(), $right.as_float()).or_else(|| {
                    cold_path();
                    let (left, right) = converted_operands($left, $right);
                    $quick(left, right).inspect(|_| self.tier.seen.note_converted(pc))
                });
                match result {
                    Some(result) => frame.set($dst, Value::computed(result)),
                    None => frame.set($dst, rarely!(self.apply(Operator::$operator, $left, $right))),
                }
            }};
        }
        /// A real or a small integer as an `i64`, or else `$otherwise`.
        macro_rules! whole_or {
            ($value:expr, $otherwise:expr) => {
                match truncate($value.as_float()) {
                    i64::MIN => {
                        cold_path();
                        match $value.as_small_integer() {
                            Some(integer) => {
                                self.tier.seen.note_converted(pc);
                                integer
                            }
                            None => $otherwise,
                        }
                    }
                    integer => integer,
                }
            };
        }
        macro_rules! integer {
            ($register:expr) => {
                whole_or!(frame.get($register), slow!(frame.get($register).to_int64()))
            };
        }
        /// It is far out of bounds unless it is a number that is not negative.
        macro_rules! position {
            ($index:expr) => {
                usize::try_from(whole_or!($index, -1) as u64).unwrap_or(usize::MAX)
            };
        }
        /// Evaluates `$quick` from the difference of two reals, or else matches the order of any two values.
        macro_rules! ordered {
            ($left:expr, $right:expr, |$difference:ident, $epsilon:ident| $quick:expr, $order:pat) => {{
                let (mut $difference, $epsilon) = ($left.as_float() - $right.as_float(), self.settings.epsilon);
                let is_quick = !$difference.is_nan() || {
                    cold_path();
                    $difference = converted($left) - converted($right);
                    self.tier.seen.note_converted(pc);
                    !$difference.is_nan()
                };
                if is_quick { $quick } else { matches!(slow!(self.compare($left, $right)), Some($order)) }
            }};
        }
        macro_rules! less {
            ($left:expr, $right:expr) => {
                ordered!($right, $left, |difference, epsilon| difference > epsilon, Greater)
            };
        }
        macro_rules! at_most {
            ($left:expr, $right:expr) => {
                ordered!($left, $right, |difference, epsilon| difference <= epsilon, Less | Equal)
            };
        }
        macro_rules! repeat_if_less {
            ($or_equal:expr, $left:expr, $right:expr, $offset:expr) => {
                if if $or_equal { at_most!($left, $right) } else { less!($left, $right) } {
                    repeat!($offset)
                }
            };
        }
        /// A built-in that is done in place when `$quick` gives its result.
        macro_rules! intrinsic {
            ($dst:expr, $native:expr, [$($argument:ident),*], $quick:expr) => {{
                $(let $argument = frame.get($argument);)*
                match $quick {
                    Some(result) => frame.set($dst, result),
                    None => frame.set($dst, rarely!(self.call_intrinsic($native, [$($argument),*]))),
                }
            }};
        }
        /// A struct, or the one that the cache of holders has for a handle.
        macro_rules! holder {
            ($value:expr, $look_up:ident) => {
                $value.as_struct().or_else(|| {
                    cold_path();
                    self.tier.seen.note_converted(pc);
                    self.heap.holders.$look_up($value)
                })
            };
        }
        macro_rules! get_member {
            ($dst:expr, $holder:expr, $object:expr, $shape:expr, $slot:expr, $name:expr, $bare:expr) => {
                match $holder.and_then(|holder| cached(holder, $shape, $slot)) {
                    Some(value) => frame.set($dst, value),
                    None => frame.set($dst, rarely!(self.get_member($object, $name, $bare))),
                }
            };
        }
        macro_rules! set_member {
            ($holder:expr, $object:expr, $src:expr, $shape:expr, $slot:expr, $name:expr) => {{
                let value = frame.get($src);
                // SAFETY: `put_member` fills a cache only with a slot that scripts may write.
                if !$holder.is_some_and(|holder| unsafe { holder.store_cached(&mut self.heap, $shape, $slot, value) }) {
                    rarely!(self.put_member($object, $name, value));
                }
            }};
        }
        macro_rules! prototype {
            ($function:expr) => {
                // SAFETY: ids in code are verified, and those in methods were checked when the method was made.
                unsafe { self.functions.prototypes.get_unchecked_mut($function.0 as usize) }
            };
        }
        macro_rules! enter {
            ($function:expr, $scope:expr, $dst:expr, $window:expr, $count:expr) => {{
                let (callee, scope) = (frame.at($window), $scope);
                if callee > self.stack.limit {
                    slow!(Err::<(), _>(too_deep()));
                }
                let prototype = prototype!($function);
                let (code, native, parameters) = (prototype.code, prototype.native, prototype.parameters);
                callee.open(pc, Link { registers: prototype.registers, dst: $dst, window: $window, count: $count });
                callee.set_scope(scope);
                if $count < parameters {
                    callee.pad_arguments($count, parameters);
                }
                (pc, frame) = (code, callee);
                if STEP {
                    self.tier.entered = $function;
                } else if let Some(native) = native {
                    resume!(self.continue_natively(native, 0));
                } else if is_safe_point_due!() {
                    rarely!(self.safe_point());
                    if let Some(native) = self.compile_on_entry() {
                        resume!(self.continue_natively(native, 0));
                    }
                }
                continue;
            }};
        }
        /// Calls a value in a scope that its binding, if it has one, then changes.
        macro_rules! call_value {
            ($function:expr, $holder:expr, $scope:expr, $dst:expr, $window:expr, $count:expr) => {{
                let (function, outer) = ($function, $scope);
                if let Some((id, form, target)) = self.plain_function(function) {
                    self.tier.seen.note_call(pc, id, form, $holder);
                    enter!(id, target.map_or(outer, |this| self.method_scope(outer, this)), $dst, $window, $count)
                }
                match slow!(self.prepare_call(function, outer)) {
                    (Callee::Script(id), scope) => enter!(id, scope, $dst, $window, $count),
                    (Callee::Native(native), scope) => {
                        let arguments = frame.at($window).run(Register::FIRST_PARAMETER, $count);
                        frame.set($dst, self.call_native_in(scope, native, arguments)?);
                    }
                }
            }};
        }
        macro_rules! leave {
            ($result:expr) => {{
                let (result, dst) = ($result, frame.link().dst);
                Position { pc, frame } = frame.caller();
                frame.set(dst, result);
            }};
        }
        macro_rules! number {
            ($number:expr) => {
                Value::computed($number)
            };
        }

        let mut has_stepped = false;
        loop {
            use Instruction::*;
            if STEP && std::mem::replace(&mut has_stepped, true) {
                self.stack.current = Position { pc, frame };
                return Ok(Value::UNDEFINED);
            }
            // SAFETY: verified code cannot jump out of its function or run off its end.
            match *unsafe { &*pc } {
                Move { dst, src } => frame.set(dst, frame.get(src)),
                Load { dst, value } => frame.set(dst, Value::from_bits(value.0)),
                LoadUnset { dst } => frame.set(dst, Value::UNSET),
                CheckSet { src, name } => {
                    if frame.get(src).is(Value::UNSET) {
                        slow!(Err::<(), _>(self.local_not_set(name)));
                    }
                }

                Add { dst, left, right } => arithmetic!(dst, frame.get(left), +, frame.get(right), Add),
                Subtract { dst, left, right } => arithmetic!(dst, frame.get(left), -, frame.get(right), Subtract),
                Multiply { dst, left, right } => arithmetic!(dst, frame.get(left), *, frame.get(right), Multiply),
                Divide { dst, left, right } => arithmetic!(dst, frame.get(left), /, frame.get(right), Divide),
                Quotient { dst, left, right } => {
                    division!(dst, frame.get(left), positive_quotient, frame.get(right), Quotient)
                }
                Modulo { dst, left, right } => division!(dst, frame.get(left), whole_modulo, frame.get(right), Modulo),
                AddNumber { swapped, dst, left, number } => {
                    arithmetic!(dst, frame.get(left), +, number!(number), Add, swapped)
                }
                SubtractNumber { dst, left, number } => arithmetic!(dst, frame.get(left), -, number!(number), Subtract),
                MultiplyNumber { swapped, dst, left, number } => {
                    arithmetic!(dst, frame.get(left), *, number!(number), Multiply, swapped)
                }
                DivideNumber { dst, left, number } => arithmetic!(dst, frame.get(left), /, number!(number), Divide),
                ModuloNumber { dst, left, number } => {
                    division!(dst, frame.get(left), whole_modulo, number!(number), Modulo)
                }
                Negate { dst, src } => match -frame.get(src).as_float() {
                    result if result.is_nan() => frame.set(dst, rarely!(self.negate(frame.get(src)))),
                    result => frame.set(dst, number!(result)),
                },
                BitAnd { dst, left, right } => {
                    let bits = integer!(left) & integer!(right);
                    frame.set(dst, self.heap.int64(bits));
                }
                BitOr { dst, left, right } => {
                    let bits = integer!(left) | integer!(right);
                    frame.set(dst, self.heap.int64(bits));
                }
                BitXor { dst, left, right } => {
                    let bits = integer!(left) ^ integer!(right);
                    frame.set(dst, self.heap.int64(bits));
                }
                ShiftLeft { dst, left, right } => {
                    let bits = gimlet_bytecode::shift_left(integer!(left), integer!(right));
                    frame.set(dst, self.heap.int64(bits));
                }
                ShiftRight { dst, left, right } => {
                    let bits = gimlet_bytecode::shift_right(integer!(left), integer!(right));
                    frame.set(dst, self.heap.int64(bits));
                }
                BitAndNumber { dst, left, mask } => {
                    let bits = integer!(left) & i64::from(mask);
                    frame.set(dst, self.heap.int64(bits));
                }
                ShiftLeftNumber { dst, left, by } => {
                    let bits = gimlet_bytecode::shift_left(integer!(left), by.into());
                    frame.set(dst, self.heap.int64(bits));
                }
                ShiftRightNumber { dst, left, by } => {
                    let bits = gimlet_bytecode::shift_right(integer!(left), by.into());
                    frame.set(dst, self.heap.int64(bits));
                }
                BitNot { dst, src } => {
                    let bits = !integer!(src);
                    frame.set(dst, self.heap.int64(bits));
                }
                Join { dst, first, count } => frame.set(dst, call_out!(self.join(frame.run(first, count)))),

                Abs { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::abs(src)),
                Sign { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::sign(src)),
                Floor { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::floor(src)),
                Ceil { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::ceil(src)),
                Round { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::round(src)),
                Sqrt { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::sqrt(src)),
                Min { dst, left, right, native } => {
                    intrinsic!(dst, native, [left, right], intrinsics::min(left, right))
                }
                Max { dst, left, right, native } => {
                    intrinsic!(dst, native, [left, right], intrinsics::max(left, right))
                }
                Clamp { dst, src, low, high, native } => {
                    intrinsic!(dst, native, [src, low, high], intrinsics::clamp(src, low, high))
                }
                ArrayLength { dst, src, native } => intrinsic!(dst, native, [src], intrinsics::array_length(src)),
                StringCharAt { dst, string, index, native } => {
                    intrinsic!(dst, native, [string, index], intrinsics::string_char_at(&self.heap, string, index))
                }

                ListSize { dst, src, native } => match self.heap.containers.list(frame.get(src)) {
                    Some(items) => frame.set(dst, items.len() as u32),
                    None => frame.set(dst, slow!(self.call_for_entry(native, [frame.get(src)]))),
                },
                GetListItem { dst, list, index, native } => {
                    let (list, index) = (frame.get(list), frame.get(index));
                    let at = position!(index);
                    match self.heap.containers.list(list).and_then(|items| items.get(at)) {
                        Some(item) if item.owned().is_none() => frame.set(dst, item),
                        _ => frame.set(dst, slow!(self.call_for_entry(native, [list, index]))),
                    }
                }
                SetListItem { list, index, src, native } => {
                    let (list, index, value) = (frame.get(list), frame.get(index), frame.get(src));
                    let at = position!(index);
                    if !self.heap.containers.list(list).is_some_and(|items| items.replace(&mut self.heap, at, value)) {
                        slow!(self.call_for_entry(native, [list, index, value]));
                    }
                }
                GetGridCell { dst, grid, x, y, native } => {
                    let (grid, x, y) = (frame.get(grid), frame.get(x), frame.get(y));
                    let (column, row) = (position!(x), position!(y));
                    match self.heap.containers.grid_cell(grid, column, row).and_then(|(cells, at)| cells.get(at)) {
                        Some(cell) => frame.set(dst, cell),
                        None => frame.set(dst, slow!(self.call_for_entry(native, [grid, x, y]))),
                    }
                }
                SetGridCell { grid, x, y, src, native } => {
                    let (grid, x, y, value) = (frame.get(grid), frame.get(x), frame.get(y), frame.get(src));
                    let (column, row) = (position!(x), position!(y));
                    let place = self.heap.containers.grid_cell(grid, column, row);
                    if !place.is_some_and(|(cells, at)| cells.replace(&mut self.heap, at, value)) {
                        slow!(self.call_for_entry(native, [grid, x, y, value]));
                    }
                }
                GetMapValue { dst, map, key, native } => {
                    let (map, key) = (frame.get(map), frame.get(key));
                    match intrinsics::map_value(&self.heap, map, key) {
                        Some(value) => frame.set(dst, value),
                        None => frame.set(dst, slow!(self.call_for_entry(native, [map, key]))),
                    }
                }
                SetMapValue { map, key, src, native } => {
                    call_out!(self.call_for_entry(native, [frame.get(map), frame.get(key), frame.get(src)]));
                }

                Jump { offset } => jump!(offset),
                JumpIf { when, src, offset } => {
                    let value = frame.get(src);
                    let truth = match value.as_bool() {
                        Some(truth) => truth,
                        None if value.as_real().is_some() => value.as_float() > 0.5,
                        None if value.as_small_integer().is_some() => integer!(src) > 0,
                        None => slow!(self.truth(value)),
                    };
                    branch!(truth == when, offset);
                }
                JumpIfNullish { when, src, offset } => branch!(frame.get(src).is_nullish() == when, offset),
                JumpIfEqual { when, left, right, offset } => {
                    branch!(self.equal(frame.get(left), frame.get(right)) == when, offset)
                }
                JumpIfLess { when, left, right, offset } => {
                    branch!(less!(frame.get(left), frame.get(right)) == when, offset)
                }
                JumpIfAtMost { when, left, right, offset } => {
                    branch!(at_most!(frame.get(left), frame.get(right)) == when, offset)
                }
                JumpIfEqualConstant { when, left, offset, value } => {
                    let (left, right) = (frame.get(left), Value::from_bits(value.0));
                    let equal = match (left.as_string(), right.as_string()) {
                        (Some(left), Some(right)) => left == right,
                        (None, Some(_)) => self.equal(left, right),
                        (_, None) => left.is(right),
                    };
                    branch!(equal == when, offset);
                }
                JumpIfEqualNumber { when, left, offset, number } => {
                    let left = frame.get(left);
                    let distance = (converted(left) - number).abs();
                    let equal = if distance.is_nan() {
                        self.equal(left, number!(number))
                    } else {
                        distance <= self.settings.epsilon
                    };
                    branch!(equal == when, offset);
                }
                JumpIfLessNumber { when, left, offset, number } => {
                    branch!(less!(frame.get(left), number!(number)) == when, offset)
                }
                JumpIfAtMostNumber { when, left, offset, number } => {
                    branch!(at_most!(frame.get(left), number!(number)) == when, offset)
                }
                JumpIfGreaterNumber { when, left, offset, number } => {
                    branch!(less!(number!(number), frame.get(left)) == when, offset)
                }
                JumpIfAtLeastNumber { when, left, offset, number } => {
                    branch!(at_most!(number!(number), frame.get(left)) == when, offset)
                }
                Switch { src, count, low } => {
                    let subject = frame.get(src);
                    let whole = truncate(subject.as_float());
                    let whole = if whole as f64 == subject.as_float() { Some(whole) } else { subject.as_small_int64() };
                    let case = whole.map_or(u64::MAX, |whole| whole.wrapping_sub(i64::from(low)) as u64);
                    pc = pc.wrapping_add(1 + case.min(u64::from(count)) as usize);
                    // SAFETY: the verifier has checked that the table and one more instruction are there.
                    if let Jump { offset } = unsafe { *pc } {
                        jump!(offset)
                    }
                    continue;
                }

                Loop { offset } => repeat!(offset),
                LoopIfLess { or_equal, left, right, offset } => {
                    repeat_if_less!(or_equal, frame.get(left), frame.get(right), offset)
                }
                StepIfLess { or_equal, counter, limit, offset, step } => {
                    let next = frame.get(counter).as_float() + f64::from(step);
                    let room = frame.get(limit).as_float() - next;
                    if room.is_nan() {
                        cold_path();
                        arithmetic!(counter, frame.get(counter), +, Value::from(step), Add);
                        repeat_if_less!(or_equal, frame.get(counter), frame.get(limit), offset);
                    } else {
                        frame.set(counter, number!(next));
                        if room > self.settings.epsilon || or_equal && room >= -self.settings.epsilon {
                            repeat!(offset)
                        }
                    }
                }
                RepeatNext { counter, offset } => {
                    let left = frame.get(counter).as_float() - 1.0;
                    if left > 0.0 {
                        frame.set(counter, number!(left));
                        repeat!(offset)
                    }
                }
                WithNext { state, offset } => {
                    if with::advance(frame, state) {
                        repeat!(offset)
                    }
                }
                RepeatStart { counter, offset } => {
                    let times = integer!(counter);
                    frame.set(counter, number!(times as f64));
                    branch!(times <= 0, offset);
                }
                WithStart { state, target, offset } => {
                    branch!(!call_out!(self.start_with(frame, state, frame.get(target))), offset)
                }
                SaveScope { state } => with::save_scope(frame, state),
                RestoreScope { state } => with::restore_scope(frame, state),

                NewStruct { dst, capacity } => {
                    frame.set(dst, self.heap.unpinned_struct(ShapeId::EMPTY, usize::from(capacity)))
                }
                GetSelf { dst, slot, shape, name } => {
                    get_member!(dst, Some(frame.this()), frame.get(Register::SELF), shape, slot, name, true)
                }
                GetGlobal { dst, slot, shape, name } => {
                    get_member!(dst, Some(self.heap.global()), self.heap.global().into(), shape, slot, name, false)
                }
                GetMember { dst, object, slot, shape, name } => {
                    get_member!(dst, holder!(frame.get(object), get), frame.get(object), shape, slot, name, false)
                }
                SetSelf { src, slot, shape, name } => {
                    set_member!(Some(frame.this()), frame.get(Register::SELF), src, shape, slot, name)
                }
                SetGlobal { src, slot, shape, name } => {
                    set_member!(Some(self.heap.global()), self.heap.global().into(), src, shape, slot, name)
                }
                SetMember { object, src, slot, shape, name } => {
                    set_member!(holder!(frame.get(object), only), frame.get(object), src, shape, slot, name)
                }
                SetCoordinate { axis, object, src, slot, shape, name } => {
                    match (holder!(frame.get(object), only), frame.get(src).as_real()) {
                        (Some(instance), Some(number)) if instance.is_instance() => {
                            instance.set_coordinate(&mut self.heap, axis, number)
                        }
                        (holder, _) => set_member!(holder, frame.get(object), src, shape, slot, name),
                    }
                }
                GetKey { dst, object, key } => {
                    frame.set(dst, call_out!(self.get_key(frame.get(object), frame.get(key))))
                }
                GetNamedKey { dst, object, slot, shape, name } => {
                    match frame.get(object).as_struct().and_then(|holder| cached(holder, shape, slot)) {
                        Some(value) => frame.set(dst, value),
                        None => frame.set(dst, call_out!(self.get_named_key(frame.get(object), name))),
                    }
                }
                SetKey { object, key, src } => {
                    call_out!(self.put_key(frame.get(object), frame.get(key), frame.get(src)))
                }
                GetVariable { dst, variable } => {
                    frame.set(dst, call_out!(self.read_variable(variable, frame.this(), 0)))
                }
                SetVariable { src, variable } => {
                    call_out!(self.write_variable(variable, frame.this(), 0, frame.get(src)))
                }
                GetVariableAt { dst, object, index, variable } => {
                    frame.set(dst, call_out!(self.get_variable_at(variable, frame.get(object), frame.get(index))))
                }
                SetVariableAt { object, index, src, variable } => {
                    call_out!(self.put_variable_at(variable, frame.get(object), frame.get(index), frame.get(src)))
                }

                NewArray { dst, first, count, at } => {
                    frame.set(dst, call_out!(index::literal(&mut self.heap, at, frame.run(first, count))))
                }
                LendArray { dst, first, count } => {
                    frame.set(dst, call_out!(self.heap.lend_array(frame.run(first, count))))
                }
                FillArray { array, first, count, at } => {
                    call_out!(index::fill(&mut self.heap, frame.get(array), at, frame.run(first, count)))
                }
                GetIndex { dst, array, index } => {
                    let (array, index) = (frame.get(array), frame.get(index));
                    let at = position!(index);
                    match array.as_array().and_then(|array| array.get(at)) {
                        Some(element) => frame.set(dst, element),
                        None => frame.set(dst, slow!(index::get(array, index))),
                    }
                }
                GetAt { dst, array, at } => {
                    match frame.get(array).as_array().and_then(|array| array.get(at as usize)) {
                        Some(element) => frame.set(dst, element),
                        None => frame.set(dst, slow!(index::get(frame.get(array), at.into()))),
                    }
                }
                SetIndex { create, array, index, src } => {
                    let (target, index, value) = (frame.get(array), frame.get(index), frame.get(src));
                    let at = position!(index);
                    if !target.as_array().is_some_and(|target| target.replace(&mut self.heap, at, value)) {
                        frame.set(array, slow!(index::set(&mut self.heap, target, create, index, value)));
                    }
                }
                MemberArray { dst, object, slot, shape, name } => {
                    match frame.get(object).as_struct().and_then(|holder| cached(holder, shape, slot)?.as_array()) {
                        Some(array) => frame.set(dst, array),
                        None => frame.set(dst, rarely!(self.member_array(frame.get(object), name))),
                    }
                }
                ElementArray { create, dst, array, index } => {
                    let (outer, index) = (frame.get(array), frame.get(index));
                    let at = position!(index);
                    match outer.as_array().and_then(|outer| outer.get(at)?.as_array()) {
                        Some(inner) => frame.set(dst, inner),
                        None => {
                            let (outer, inner) = slow!(index::element_array(&mut self.heap, outer, create, index));
                            frame.set(array, outer);
                            frame.set(dst, inner);
                        }
                    }
                }
                OwnArray { array, owner } => {
                    if let Some(shared) = frame.get(array).as_array() {
                        frame.set(array, call_out!(shared.owned_by(&mut self.heap, owner)));
                    }
                }
                ClaimArray { array, owner } => {
                    if let Some(array) = frame.get(array).as_array() {
                        array.claim(owner);
                    }
                }

                Call { dst, window, count, function } => enter!(function, frame.scope(), dst, window, count),
                CallValue { dst, window, count, callee } => {
                    call_value!(frame.get(callee), ShapeId::NONE, frame.scope(), dst, window, count)
                }
                ExecuteScript { dst, window, count, callee, native } => {
                    if let Some((id, form, _)) = self.plain_function(frame.get(callee)) {
                        self.tier.seen.note_call(pc, id, form, ShapeId::NONE);
                        enter!(id, frame.scope(), dst, window, count)
                    }
                    // The built-in's first argument goes before the others, where the callee's frame would have started.
                    let first = window.plus(Register::FIRST_PARAMETER.0 - 1);
                    frame.set(first, frame.get(callee));
                    self.release_pins();
                    frame.set(dst, call_out!(self.call_native(native, frame.run(first, count + 1))))
                }
                CallMember { dotted, dst, window, count, object, name } => {
                    let object = frame.get(object);
                    let known = holder!(object, get).and_then(|holder| {
                        let (owner, slot) = match self.heap.shapes.locate(holder.shape(), name) {
                            Location::Own(slot) => (holder, slot),
                            Location::Static(slot, statics) => (statics, slot),
                            _ => return None,
                        };
                        // SAFETY: a location stays true of its shape until the table of them is told otherwise.
                        let function = unsafe { owner.slot(slot as usize) };
                        self.plain_function(function).map(|_| (function, holder))
                    });
                    let (function, holder) = match known {
                        Some(found) => found,
                        None => slow!(self.find_method(object, name, dotted)),
                    };
                    let scope = if dotted { frame.scope().entering(holder) } else { frame.scope() };
                    call_value!(function, holder.shape(), scope, dst, window, count);
                }
                New { dst, window, count, callee } => {
                    let (function, scope) = call_out!(self.prepare_new(frame.get(callee), frame.scope()));
                    self.tier.seen.note_call(pc, function, CalleeForm::Handle, ShapeId::NONE);
                    enter!(function, scope, dst, window, count)
                }
                CallParent { dst, window, count, callee, child } => {
                    let shape = frame.this().shape();
                    let function = call_out!(self.prepare_parent(frame.this(), frame.get(callee), child));
                    self.tier.seen.note_call(pc, function, CalleeForm::Handle, shape);
                    enter!(function, frame.scope(), dst, window, count)
                }
                AdoptStatics { function } => {
                    self.tier.seen.note_call(pc, function, CalleeForm::Handle, frame.this().shape());
                    call_out!(self.adopt_statics(frame.this(), function))
                }
                CallNative { dst, first, count, native } => {
                    self.release_pins();
                    frame.set(dst, call_out!(self.call_native(native, frame.run(first, count))))
                }
                Return { src } => leave!(frame.get(src)),
                ReturnUndefined {} => leave!(Value::UNDEFINED),
                ReturnStruct { src, function } => {
                    let made = frame.get(src);
                    prototype!(function).members = made.as_struct().map_or(0, Struct::slot_count) as u16;
                    leave!(made);
                }
                Bind { dst, target, function } => {
                    frame.set(dst, self.heap.unpinned_method(Callee::Script(function), frame.get(target).as_struct()))
                }
                LoadUnbound { dst, function } => {
                    frame.set(dst, self.heap.unpinned_method(Callee::Script(function), None))
                }
                LoadStatics { dst, function } => frame.set(dst, self.statics_of(function)),
                SkipStatics { mark, offset, function } => {
                    let are_set = &mut prototype!(function).has_set_statics;
                    branch!(*are_set, offset);
                    *are_set = mark;
                }
                CollectExtras { dst, parameters } => {
                    frame.set(dst, call_out!(index::collect_extras(&mut self.heap, frame, parameters)))
                }
                GetArgument { dst, extras, index, parameters } => frame
                    .set(dst, call_out!(index::get_argument(frame, frame.get(extras), frame.get(index), parameters))),
                SetArgument { extras, index, src, parameters } => {
                    let (old, index, value) = (frame.get(extras), frame.get(index), frame.get(src));
                    frame.set(
                        extras,
                        call_out!(index::set_argument(&mut self.heap, frame, old, index, value, parameters)),
                    );
                }
                ArgumentCount { dst } => frame.set(dst, frame.link().count),

                Throw { again, src } => slow!(Err::<(), _>(self.throw(frame.get(src), again))),
                Fail { message } => {
                    slow!(Err::<(), _>(Error::new(Value::from_bits(message.0).as_str().unwrap_or_default())))
                }
                Statement {} => rarely!(self.at_statement()),
                Halt {} => return Ok(frame.get(Register(0))),
            }
            pc = pc.wrapping_add(1);
        }
    }
}

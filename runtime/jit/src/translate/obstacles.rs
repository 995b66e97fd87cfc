//! `place_meeting` and its kin, answered from the grids of obstacles that the host has lent, as the VM's `loans` module does.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Type, Value, types};
use gimlet_bytecode::{HandleKind, Register};

use super::Translator;
use super::operands::Input;
use super::state::{Kind, Slot};
use crate::layout::{ARRAY_TAG, NOONE, TAG_SHIFT, cell, first_handle, loans, obstacles};

/// A rectangle of cells in one loan.
#[derive(Clone, Copy)]
struct Under {
    /// The address from which the loan's fields are as far as the first loan's are from the VM.
    loan: Value,
    /// Left, top, right and bottom.
    cells: [Value; 4],
}

impl Translator<'_> {
    /// `place_meeting(x, y, targets)` if `wanted` is true, and otherwise `place_empty`.
    pub(super) fn place_meeting(&mut self, dst: Register, x: Register, wanted: bool) {
        let (place, none) = (self.place_in(x), self.b.ins().iconst(types::I32, 0));
        let solid = self.fold_targets(x.plus(2), none, |this, so_far, target| {
            let under = this.under(place, target);
            let solid = this.solid_bits(under);
            if so_far == none { solid } else { this.b.ins().bor(so_far, solid) }
        });
        let truth = self.compare_with(if wanted { IntCC::NotEqual } else { IntCC::Equal }, solid, 0);
        self.set_bool(dst, truth);
    }

    /// `instance_place(x, y, targets)`.
    pub(super) fn instance_place(&mut self, dst: Register, x: Register) {
        let (place, noone) = (self.place_in(x), self.constant(NOONE));
        let first = self.fold_targets(x.plus(2), noone, |this, so_far, target| {
            let under = this.under(place, target);
            let solid = this.solid_bits(under);
            let [touched, of_object, done] = [(); 3].map(|()| this.branch_block());
            let first = this.b.append_block_param(done, types::I64);
            let is_first = this.compare_with(IntCC::Equal, so_far, NOONE as i64);
            let is_touched = this.compare_with(IntCC::NotEqual, solid, 0);
            let is_news = this.b.ins().band(is_first, is_touched);
            this.b.ins().brif(is_news, touched, &[], done, &[so_far.into()]);

            this.continue_in(touched);
            let ranks = this.obstacle(under.loan, types::I64, obstacles::RANKS);
            this.b.ins().brif(ranks, of_object, &[], done, &[target.into()]);

            this.continue_in(of_object);
            this.guard_that(IntCC::Equal, solid, 1);
            let highest = this.fold_cells(under, ranks, types::I64, |this, a, b| this.b.ins().umax(a, b));
            let id = this.b.ins().band_imm_u(highest, i64::from(u32::MAX));
            let handle = this.b.ins().bor_imm_u(id, first_handle(HandleKind::Instance) as i64);
            this.b.ins().jump(done, &[handle.into()]);
            this.continue_in(done);
            first
        });
        self.set(dst, first, Kind::Any);
    }

    /// The position in two registers, guarding that the loans are for `self`.
    fn place_in(&mut self, x: Register) -> [Value; 2] {
        let instance = self.struct_in(self.this());
        let is_lent = self.has_lent_extent(instance);
        self.guard(is_lent);
        let sole = self.load(types::I64, self.vm, self.abi.fields.sole_mover);
        let is_alone = self.b.ins().icmp(IntCC::Equal, instance, sole);
        self.guard(is_alone);
        // Anything but a number comes out as a NaN, which is off the grid.
        [x, x.plus(1)].map(|register| self.number(Input::Register(register)))
    }

    /// Folds over one target, or each in an array.
    fn fold_targets(
        &mut self,
        targets: Register,
        start: Value,
        step: impl FnOnce(&mut Self, Value, Value) -> Value,
    ) -> Value {
        let bits = self.bits(targets);
        let Slot { constant, kind, .. } = self.state[targets];
        if constant
            .map_or(kind != Kind::Array && !self.job.has_arrays_of_targets, |bits| bits >> TAG_SHIFT != ARRAY_TAG)
        {
            return step(self, start, bits);
        }
        let [array, next, each, done] = [(); 4].map(|()| self.branch_block());
        let (word, result) = (types::I64, self.b.func.dfg.value_type(start));
        let [target, so_far, after, left] = [word, result, word, word].map(|ty| self.b.append_block_param(each, ty));
        let [carried, element, remaining] = [result, word, word].map(|ty| self.b.append_block_param(next, ty));
        let (is_array, zero) = (self.has_tag(bits, ARRAY_TAG), self.constant(0));
        self.b.ins().brif(is_array, array, &[], each, &[bits, start, zero, zero].map(Into::into));

        self.continue_in(array);
        let cell = self.untagged(bits);
        let (elements, length) =
            (self.load(types::I64, cell, cell::START), self.load_wide(types::I32, cell, cell::LENGTH));
        let others = self.b.ins().iadd_imm_s(length, -1);
        self.guard_that(IntCC::UnsignedLessThan, others, loans::TARGET_COUNT as i64);
        self.b.ins().jump(next, &[start, elements, length].map(Into::into));

        self.b.switch_to_block(next);
        let value = self.load(types::I64, element, 0);
        let [following, fewer] = [(element, 8), (remaining, -1)].map(|(from, by)| self.b.ins().iadd_imm_s(from, by));
        self.b.ins().jump(each, &[value, carried, following, fewer].map(Into::into));

        self.continue_in(each);
        let result = step(self, so_far, target);
        self.b.ins().brif(left, next, &[result, after, left].map(Into::into), done, &[]);
        self.b.seal_block(next);
        self.continue_in(done);
        result
    }

    /// The cells under a box, guarding that a target's grid is on loan and has them.
    fn under(&mut self, place: [Value; 2], target: Value) -> Under {
        let last = loans::TARGET_COUNT as i64 - 1;
        let index = match self.known(target) {
            Some(target) => self.constant((target & last) as u64),
            None => self.b.ins().band_imm_u(target, last),
        };
        let key = self.value_address(self.vm, index);
        let key = self.load(types::I64, key, self.abi.fields.loans + loans::TARGETS);
        let is_lent = self.b.ins().icmp(IntCC::Equal, target, key);
        self.guard(is_lent);
        let loan = self.entry_address(self.vm, index, obstacles::ENTRY_SIZE);
        let least_fraction = self.obstacle(loan, types::I32, obstacles::LEAST_FRACTION);
        // Down comes first, as more is done with it before the cells can be read.
        let [[top, bottom], [left, right]] = [1, 0].map(|axis| {
            let field = |this: &mut Self, ty, first| this.obstacle(loan, ty, first + axis * obstacles::AXIS_SIZE);
            let scale = field(self, types::F64, obstacles::SCALE);
            let (scaled, offset) =
                (self.b.ins().fmul(place[axis as usize], scale), field(self, types::F64, obstacles::OFFSET));
            let sum = self.b.ins().fadd(scaled, offset);
            let bits = self.reinterpret(types::I64, sum);
            let first = self.b.ins().iadd_imm_s(bits, -(loans::FIXED_POINT.to_bits() as i64));
            let limit = field(self, types::I64, obstacles::LIMIT);
            self.guard_below(first, limit);
            let length = field(self, types::I64, obstacles::LENGTH);
            [first, self.b.ins().iadd(first, length)].map(|edge| {
                let fraction = self.b.ins().ireduce(types::I32, edge);
                let is_certain = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, fraction, least_fraction);
                self.guard(is_certain);
                self.b.ins().ushr_imm_u(edge, 32)
            })
        });
        Under { loan, cells: [left, top, right, bottom] }
    }

    /// Guards that the cells leave no doubt.
    fn solid_bits(&mut self, under: Under) -> Value {
        let table = self.obstacle(under.loan, types::I64, obstacles::CELLS);
        let bits = self.fold_cells(under, table, types::I32, |this, a, b| this.b.ins().bor(a, b));
        let masked = |this: &mut Self, field| {
            let mask = this.obstacle(under.loan, types::I32, field);
            this.b.ins().band(bits, mask)
        };
        let doubtful = masked(self, obstacles::DOUBTFUL);
        self.guard_that(IntCC::Equal, doubtful, 0);
        masked(self, obstacles::SOLID)
    }

    /// Combines the cells of one of a loan's tables.
    fn fold_cells(
        &mut self,
        under: Under,
        table: Value,
        ty: Type,
        combine: fn(&mut Self, Value, Value) -> Value,
    ) -> Value {
        let Under { loan, cells: [left, top, right, bottom] } = under;
        let columns = self.obstacle(loan, types::I64, obstacles::COLUMNS);
        let row_start = |this: &mut Self, row: Value| {
            let above = this.b.ins().imul(row, columns);
            this.entry_address(table, above, ty.bytes() as usize)
        };
        let cell = |this: &mut Self, start: Value, column: Value| {
            let address = this.entry_address(start, column, ty.bytes() as usize);
            this.load(ty, address, 0)
        };
        let [upper, lower] = [top, bottom].map(|row| {
            let start = row_start(self, row);
            let [first, last] = [left, right].map(|column| cell(self, start, column));
            combine(self, first, last)
        });
        let corners = combine(self, upper, lower);
        let (large, each, done) = (self.cold_block(), self.cold_block(), self.branch_block());
        let [so_far, column, row] = [ty, types::I64, types::I64].map(|ty| self.b.append_block_param(each, ty));
        let all = self.b.append_block_param(done, ty);
        let is_large = self.obstacle(loan, types::I32, obstacles::IS_LARGE);
        self.b.ins().brif(is_large, large, &[], done, &[corners.into()]);

        self.continue_in(large);
        let [across, down] = [(right, left), (bottom, top)].map(|(last, first)| self.b.ins().isub(last, first));
        let span = self.b.ins().bor(across, down);
        let has_others = self.compare_with(IntCC::UnsignedGreaterThan, span, 1);
        self.b.ins().brif(has_others, each, &[corners, left, top].map(Into::into), done, &[corners.into()]);

        self.b.switch_to_block(each);
        let start = row_start(self, row);
        let one = cell(self, start, column);
        let more = combine(self, so_far, one);
        let is_at_end = self.b.ins().icmp(IntCC::Equal, column, right);
        let [next_column, next_row] = [column, row].map(|at| self.b.ins().iadd_imm_u(at, 1));
        let (column, row) =
            (self.b.ins().select(is_at_end, left, next_column), self.b.ins().select(is_at_end, next_row, row));
        let is_within = self.b.ins().icmp(IntCC::UnsignedLessThanOrEqual, row, bottom);
        self.b.ins().brif(is_within, each, &[more, column, row].map(Into::into), done, &[more.into()]);
        self.b.seal_block(each);
        self.continue_in(done);
        all
    }

    fn obstacle(&mut self, loan: Value, ty: Type, field: i32) -> Value {
        self.load(ty, loan, self.abi.fields.loans + loans::OBSTACLES + field)
    }
}

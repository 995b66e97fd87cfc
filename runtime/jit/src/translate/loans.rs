//! Bounding boxes and tile maps, which are read in place while the host has lent them. Otherwise the built-in is called,
//! and it makes the loan.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Type, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::state::{Form, Kind};
use super::variables::Instance;
use crate::layout::{cell, loans};
use crate::{BoxEdge, LentVariable, Primitive};

/// What reading a tile map gives: a cell's bits, or -1.
const TILE_DATA: Kind = Kind::Whole(Range { low: -1, high: u32::MAX as i64 });

/// The kind of what a built-in gives, whether or not it could be read in place.
pub(super) fn result_kind(primitive: Primitive) -> Kind {
    match primitive {
        Primitive::TileInCell | Primitive::TileAtPixel => TILE_DATA,
        Primitive::PlaceMeeting | Primitive::PlaceEmpty => Kind::Bool,
        _ => Kind::Any,
    }
}

impl Translator<'_> {
    /// If the variable is on loan, that finishes the instruction. Otherwise it goes on.
    pub(super) fn read_lent(&mut self, dst: Register, instance: Instance, variable: LentVariable) {
        let cell = self.cell_of_instance(instance);
        let is_lent = self.has_lent_extent(cell);
        let members = |this: &mut Self| match instance {
            Instance::In(register) => this.view(register, Form::Start),
            Instance::Cell(_) => this.load(types::I64, cell, cell::START),
        };
        match variable {
            LentVariable::Edge(edge) => self.decide_mostly(is_lent, |this| {
                let members = members(this);
                let position = this.load(types::F64, members, edge.axis() as i32 * 8);
                let at =
                    if this.job.rounds_boxes { this.rounded_edge(edge, position) } else { this.edge(edge, position) };
                this.set(dst, at, Kind::Real);
            }),
            LentVariable::SpriteSize(axis) => {
                let members = members(self);
                let slot = self.load_wide(types::I32, members, cell::HOST_SLOT as i32 * 8);
                let count = self.loan(types::I64, loans::SPRITE_SIZE_COUNT);
                let is_listed = self.b.ins().icmp(IntCC::UnsignedLessThan, slot, count);
                let is_lent = self.b.ins().band(is_lent, is_listed);
                self.decide_mostly(is_lent, |this| {
                    let sizes = this.loan(types::I64, loans::SPRITE_SIZES);
                    let address = this.entry_address(sizes, slot, size_of::<[f32; 2]>());
                    let size = this.load(types::F32, address, axis as i32 * 4);
                    let size = this.b.ins().fpromote(types::F64, size);
                    this.set(dst, size, Kind::Real);
                });
            }
        }
    }

    pub(super) fn has_lent_extent(&mut self, instance: Value) -> Value {
        let key = if self.job.rounds_boxes { self.b.ins().iadd_imm_u(instance, 1) } else { instance };
        let lent = self.loan(types::I64, loans::INSTANCE);
        self.b.ins().icmp(IntCC::Equal, key, lent)
    }

    /// An edge of the box whose extent is on loan, given the position along that edge's axis. It is rounded to an `f32`,
    /// which takes long and seldom changes it, so a branch passes over that.
    fn edge(&mut self, edge: BoxEdge, position: Value) -> Value {
        const EXTRA_BITS: i64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
        let own = self.loan(types::F64, loans::WIDE_EXTENT + edge as i32 * 8);
        let sum = self.b.ins().fadd(position, own);
        let bits = self.reinterpret(types::I64, sum);
        let (extra, inexact, done) =
            (self.b.ins().band_imm_u(bits, EXTRA_BITS), self.cold_block(), self.branch_block());
        let at = self.b.append_block_param(done, types::F64);
        self.b.ins().brif(extra, inexact, &[], done, &[sum.into()]);
        self.continue_in(inexact);
        let rounded = self.round_to_single(sum);
        self.b.ins().jump(done, &[rounded.into()]);
        self.continue_in(done);
        at
    }

    /// The same for a box that is rounded to whole pixels.
    fn rounded_edge(&mut self, edge: BoxEdge, position: Value) -> Value {
        let position = self.b.ins().fdemote(types::F32, position);
        let first = self.loan(types::F32, loans::EXTENT + edge.axis() as i32 * 4);
        let start = self.b.ins().fadd(position, first);
        let mut at = self.b.ins().nearest(start);
        let own = self.loan(types::F32, loans::EXTENT + edge as i32 * 4);
        let size = self.b.ins().fsub(own, first);
        at = self.b.ins().fadd(at, size);
        at = self.b.ins().nearest(at);
        if edge.is_last() {
            let one = self.b.ins().f32const(1.0);
            at = self.b.ins().fsub(at, one);
        }
        self.b.ins().fpromote(types::F64, at)
    }

    /// `tilemap_get(tilemap, column, row)`.
    pub(super) fn tile_in_cell(&mut self, dst: Register, tilemap: Register) {
        self.guard_lent_tiles(tilemap);
        let cell = [1, 2].map(|argument| self.truncated(Input::Register(tilemap.plus(argument))).value);
        self.read_tile(dst, cell);
    }

    /// `tilemap_get_at_pixel(tilemap, x, y)`.
    pub(super) fn tile_at_pixel(&mut self, dst: Register, tilemap: Register) {
        self.guard_lent_tiles(tilemap);
        let cell = [0, 1].map(|axis| {
            // Anything but a number comes out as a NaN, which is off the map.
            let at = self.number(Input::Register(tilemap.plus(1 + axis)));
            let field = |first: i32| first + i32::from(axis) * 8;
            let start = self.loan(types::F64, field(loans::POSITION));
            let distance = self.b.ins().fsub(at, start);
            let (pixels, scale) = (self.b.ins().floor(distance), self.loan(types::F64, field(loans::SCALE)));
            let (scaled, offset) = (self.b.ins().fmul(pixels, scale), self.loan(types::F64, field(loans::OFFSET)));
            let sum = self.b.ins().fadd(scaled, offset);
            let fixed = self.reinterpret(types::I64, sum);
            let whole = self.b.ins().ushr_imm_u(fixed, 32);
            self.b.ins().iadd_imm_s(whole, -((loans::FIXED_POINT.to_bits() >> 32) as i64))
        });
        self.read_tile(dst, cell);
    }

    fn guard_lent_tiles(&mut self, tilemap: Register) {
        let (wanted, lender) = (self.bits(tilemap), self.loan(types::I64, loans::TILEMAP));
        let is_lent = self.b.ins().icmp(IntCC::Equal, wanted, lender);
        self.guard(is_lent);
    }

    fn read_tile(&mut self, dst: Register, [column, row]: [Value; 2]) {
        let rows = self.loan(types::I64, loans::SIZE + 8);
        self.guard_below(row, rows);
        let columns = self.loan(types::I64, loans::SIZE);
        self.guard_below(column, columns);
        let above = self.b.ins().imul(row, columns);
        let index = self.b.ins().iadd(above, column);
        let cells = self.loan(types::I64, loans::TILES);
        let address = self.entry_address(cells, index, size_of::<u32>());
        let data = self.load_wide(types::I32, address, 0);
        self.set_unboxed(dst, data, TILE_DATA);
    }

    fn loan(&mut self, ty: Type, field: i32) -> Value {
        self.load(ty, self.vm, self.abi.fields.loans + field)
    }
}

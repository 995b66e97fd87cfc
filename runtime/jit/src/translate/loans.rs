//! Bounding boxes and tile maps, which are read in place while the host has lent them. Otherwise the built-in is called,
//! and it makes the loan.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Type, Value, types};
use gimlet_bytecode::Register;

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::state::Kind;
use crate::layout::{cell, loans};
use crate::{BoxEdge, Primitive};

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
    /// If the extent of the instance in this cell is on loan, that finishes the instruction. Otherwise it goes on.
    pub(super) fn read_lent_edge(&mut self, dst: Register, instance: Value, edge: BoxEdge) {
        let is_lent = self.has_lent_extent(instance);
        self.decide_mostly(is_lent, |this| {
            let members = this.load(types::I64, instance, cell::START);
            let position = this.load(types::F64, members, edge.axis() as i32 * 8);
            let mut at = this.lent_edge(edge, position);
            if this.job.rounds_boxes && edge.is_last() {
                let one = this.b.ins().f32const(1.0);
                at = this.b.ins().fsub(at, one);
            }
            let at = this.b.ins().fpromote(types::F64, at);
            this.set(dst, at, Kind::Real);
        });
    }

    pub(super) fn has_lent_extent(&mut self, instance: Value) -> Value {
        let key = self.b.ins().iadd_imm_u(instance, i64::from(self.job.rounds_boxes));
        let lent = self.loan(types::I64, loans::INSTANCE);
        self.b.ins().icmp(IntCC::Equal, key, lent)
    }

    /// An edge of the box whose extent is on loan, as an `f32`, given the position along that edge's axis.
    fn lent_edge(&mut self, edge: BoxEdge, position: Value) -> Value {
        let position = self.b.ins().fdemote(types::F32, position);
        let own = self.loan(types::F32, loans::EXTENT + edge as i32 * 4);
        if !self.job.rounds_boxes {
            return self.b.ins().fadd(position, own);
        }
        let first = self.loan(types::F32, loans::EXTENT + edge.axis() as i32 * 4);
        let (start, size) = (self.b.ins().fadd(position, first), self.b.ins().fsub(own, first));
        let start = self.b.ins().nearest(start);
        let at = self.b.ins().fadd(start, size);
        self.b.ins().nearest(at)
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
        let (cells, offset) = (self.loan(types::I64, loans::TILES), self.b.ins().ishl_imm_u(index, 2));
        let address = self.b.ins().iadd(cells, offset);
        let data = self.load_wide(types::I32, address, 0);
        self.set_unboxed(dst, data, TILE_DATA);
    }

    fn loan(&mut self, ty: Type, field: i32) -> Value {
        self.load(ty, self.vm, self.abi.fields.loans + field)
    }
}

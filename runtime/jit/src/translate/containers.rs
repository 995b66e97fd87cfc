//! Lists, grids and maps, which are found through the VM's directories of them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value, types};
use gimlet_bytecode::{HandleKind, Register};

use super::Translator;
use super::operands::Input;
use super::range::Range;
use super::state::Kind;
use crate::layout::{FALSE, PAYLOAD, cell, directory, first_handle};

/// The sign of a handle's index, which is set in the handles of owned lists and maps.
const NEGATIVE: u64 = 1 << 31;

impl Translator<'_> {
    pub(super) fn get_list_item(&mut self, dst: Register, list: Register, index: Register) {
        let in_place = |this: &mut Self| {
            let address = this.item_address(list, index);
            let item = this.load(types::I64, address, 0);
            let tag_and_sign = this.b.ins().band_imm_u(item, (!PAYLOAD | NEGATIVE) as i64);
            this.guard_that(IntCC::NotEqual, tag_and_sign, (FALSE | NEGATIVE) as i64);
            this.set(dst, item, Kind::Any);
        };
        self.attempt_else(in_place, |this| this.call_with(&[list, index], Some(dst)));
    }

    pub(super) fn set_list_item(&mut self, list: Register, index: Register, src: Register) {
        let in_place = |this: &mut Self| {
            let address = this.item_address(list, index);
            this.store_in_heap(src, address, 0);
        };
        self.attempt_else(in_place, |this| this.call_with(&[list, index, src], None));
    }

    pub(super) fn get_grid_cell(&mut self, dst: Register, place: [Register; 3]) {
        let in_place = |this: &mut Self| {
            let address = this.cell_address(place);
            this.set_from_memory(dst, address, 0);
        };
        self.attempt_else(in_place, |this| this.call_with(&place, Some(dst)));
    }

    pub(super) fn set_grid_cell(&mut self, place @ [grid, x, y]: [Register; 3], src: Register) {
        let in_place = |this: &mut Self| {
            let address = this.cell_address(place);
            this.store_in_heap(src, address, 0);
        };
        self.attempt_else(in_place, |this| this.call_with(&[grid, x, y, src], None));
    }

    pub(super) fn get_map_value(&mut self, dst: Register, map: Register, key: Register) {
        if self.site().is_varied {
            return self.call_with(&[map, key], Some(dst));
        }
        let operands = [self.bits(map), self.bits(key)];
        self.call_leaf(self.abi.helpers.map_value, &operands, dst, None::<fn(&mut Self)>);
    }

    pub(super) fn list_size(&mut self, dst: Register, list: Register) {
        let in_place = |this: &mut Self| {
            let (_, items) = this.container(list, HandleKind::List, this.abi.lists);
            let size = this.load_wide(types::I32, items, cell::LENGTH);
            this.set_unboxed(dst, size, Kind::Whole(Range::LENGTH));
        };
        self.attempt_else(in_place, |this| this.call_with(&[list], Some(dst)));
    }

    /// `side` is where a directory's entry has the width or the height.
    pub(super) fn grid_side(&mut self, dst: Register, grid: Register, side: i32) {
        let (entry, _) = self.container(grid, HandleKind::Grid, self.abi.grids);
        let length = self.load_wide(types::I32, entry, side);
        self.set_unboxed(dst, length, Kind::Whole(Range::LENGTH));
    }

    fn item_address(&mut self, list: Register, index: Register) -> Value {
        let (_, items) = self.container(list, HandleKind::List, self.abi.lists);
        let index = self.index(Input::Register(index));
        self.address_in_cell(items, index)
    }

    fn cell_address(&mut self, [grid, x, y]: [Register; 3]) -> Value {
        let (entry, cells) = self.container(grid, HandleKind::Grid, self.abi.grids);
        let [(x, _), (y, height)] = [(x, directory::WIDTH), (y, directory::HEIGHT)].map(|(register, side)| {
            let (position, length) = (self.index(Input::Register(register)), self.load_wide(types::I32, entry, side));
            self.guard_below(position, length);
            (position, length)
        });
        let column = self.b.ins().imul(x, height);
        let index = self.b.ins().iadd(column, y);
        self.address_in_cell(cells, index)
    }

    fn address_in_cell(&mut self, array: Value, index: Value) -> Value {
        let length = self.load_wide(types::I32, array, cell::LENGTH);
        self.guard_below(index, length);
        self.slot_address(array, index)
    }

    /// The entry in a directory and the cell of the contents, guarding that the handle is of this kind and registered.
    pub(super) fn container(&mut self, handle: Register, kind: HandleKind, directory: usize) -> (Value, Value) {
        let (bits, directory) = (self.bits(handle), self.constant(directory as u64));
        let index = self.b.ins().iadd_imm_s(bits, first_handle(kind).wrapping_neg() as i64);
        let count = self.load(types::I64, directory, directory::COUNT);
        self.guard_below(index, count);
        let start = self.load(types::I64, directory, directory::START);
        let entry = self.entry_address(start, index, directory::ENTRY_SIZE);
        let contents = self.load(types::I64, entry, directory::CONTENTS);
        self.guard(contents);
        (entry, contents)
    }
}

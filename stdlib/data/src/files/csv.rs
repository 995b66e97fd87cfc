//! Tables of comma-separated values.

use gimlet_vm::{Error, Result, Value, Vm, builtin};

use super::attempt;
use crate::structures::{DsGrid, GridId, Structures};

/// Creates a grid of strings from a CSV file, or gives -1. Short rows are filled with empty strings.
#[builtin]
fn load_csv(vm: &mut Vm, path: &str) -> Result<GridId> {
    let Some(text) = attempt(vm, |files| files.read_text(path)) else { return Ok(GridId::new(-1)) };
    if text.lines().next().is_some_and(|first| !first.contains(',') && first.contains([';', '\t'])) {
        vm.warn(|_| {
            Error::new(format!("`{path}` seems to have semicolons or tabs between its cells, but only commas count"))
                .help("save it again with the comma as its separator")
        });
    }
    let mut cells = Vec::new();
    let (mut width, mut height) = (0, 0);
    for record in csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text.as_bytes()).records() {
        let record = record.map_err(|error| Error::new(format!("cannot read `{path}`: {error}")))?;
        // The reader passes over blank lines, but a game counts them as rows.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        height += text.as_bytes().iter().skip(start).take_while(|&&byte| byte == b'\n').count();
        for (x, field) in record.iter().enumerate() {
            vm.heap.check_size(size_of_val(&cells[..]))?;
            cells.push((x, height, Value::from(vm.heap.string(field)?)));
        }
        (width, height) = (width.max(record.len()), height + 1);
    }
    let blank = vm.heap.string("")?.into();
    let grid = DsGrid::new(&mut vm.heap, width, height, blank)?;
    for (x, y, field) in cells {
        grid.set(&mut vm.heap, x, y, field);
    }
    Ok(vm.state.get_mut::<Structures>().grids.add(grid))
}

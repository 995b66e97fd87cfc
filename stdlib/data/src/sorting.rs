//! Stable sorts that the time limit can stop.

use std::cmp::Ordering;

use gimlet_vm::{Array, Heap, Result, Value};

/// A sort over fewer bytes than this ends within a second or so, and need not look at the clock.
const QUICK: usize = 1 << 28;
/// What an item counts as, besides the length of a string.
const ITEM: usize = 64;

/// Sorts items by a total order of a value of each.
#[inline]
pub(crate) fn sort<T: Copy>(
    heap: &Heap,
    items: &mut [T],
    value: impl Fn(T) -> Value,
    order: impl Fn(Value, Value) -> Ordering,
) -> Result<()> {
    let bytes = items.iter().map(|&item| ITEM + value(item).as_str().map_or(0, str::len));
    if bytes.fold(0, usize::saturating_add) < QUICK {
        items.sort_by(|&a, &b| order(value(a), value(b)));
        return Ok(());
    }
    merge_sort(items, &mut Vec::new(), &mut |a, b| heap.check_time().map(|()| order(value(a), value(b)).is_gt()))
}

/// Sorts an array, or leaves it as it was if time runs out.
#[inline]
pub(crate) fn sort_array(heap: &mut Heap, array: Array, order: impl Fn(Value, Value) -> Ordering) -> Result<()> {
    let mut sorted: Vec<_> = array.iter().collect();
    sort(heap, &mut sorted, |value| value, order)?;
    array.rearrange(heap, |all| all.copy_from_slice(&sorted));
    Ok(())
}

/// A stable sort whose comparison may fail or contradict itself, which Rust's own sorts do not allow.
pub(crate) fn merge_sort<T: Copy>(
    values: &mut [T],
    spare: &mut Vec<T>,
    goes_after: &mut impl FnMut(T, T) -> Result<bool>,
) -> Result<()> {
    let middle = values.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut values[..middle], spare, goes_after)?;
    merge_sort(&mut values[middle..], spare, goes_after)?;
    // Games sort the same array each frame, so long halves are often in order already.
    if middle >= 4 && !goes_after(values[middle - 1], values[middle])? {
        return Ok(());
    }
    spare.clear();
    spare.extend_from_slice(&values[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let place = left + right - middle;
        if right < values.len() && goes_after(spare[left], values[right])? {
            values[place] = values[right];
            right += 1;
        } else {
            values[place] = spare[left];
            left += 1;
        }
    }
    Ok(())
}

//! Loops that make a list by one step of arithmetic on each item of another, such as
//! `[x - 1 for x in heaps]`. They run here without an instruction being read for each item.

use crate::registers::Registers;
use crate::{Heap, Op, Register};

/// `code` starts with the body of a loop over the list, whose item is in the register `item`. Gives
/// whether the loop is done. If not, nothing has changed.
#[inline(never)]
pub(crate) fn map_items(
    code: &[Op],
    item: Register,
    list: i64,
    r: &mut Registers,
    heap: &mut Heap,
) -> bool {
    let &[step, Op::Push(pushed), Op::NextItem(counter, _), ..] = code else { return false };
    let (Op::Add(to, a, b)
    | Op::Subtract(to, a, b)
    | Op::Multiply(to, a, b)
    | Op::Min(to, a, b)
    | Op::Max(to, a, b)) = step
    else {
        return false;
    };
    // The second operand must stay the same from one item to the next.
    if counter != item || pushed != to || to == b || a != item || b == item {
        return false;
    }
    let other = r[b];
    let last = match step {
        Op::Add(..) => heap.push_each(list, |x| x.checked_add(other)),
        Op::Subtract(..) => heap.push_each(list, |x| x.checked_sub(other)),
        Op::Multiply(..) => heap.push_each(list, |x| x.checked_mul(other)),
        Op::Min(..) => heap.push_each(list, |x| Some(x.min(other))),
        _ => heap.push_each(list, |x| Some(x.max(other))),
    };
    last.inspect(|&last| r[to] = last).is_some()
}

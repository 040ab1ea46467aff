//! The loop that carries out instructions.

use crate::arithmetic::{quotient, remainder, shift_left, shift_right};
use crate::heap::{length, slice, span};
use crate::machine::{Frame, NO_MARK, STEPS_PER_TICK, Setting, State};
use crate::mapping::map_items;
use crate::program::{LOOP_MARK, LOOP_PLACE, LOOP_STEP};
use crate::registers::{Registers, WINDOW};
use crate::short_list::ShortList;
use crate::strides::Loop;
use crate::{Op, Order, Target};

/// So many words are copied or read in about the time of one step.
const WORDS_PER_STEP: usize = 8;

/// After strides have gained nothing, so many steps pass before they are tried again.
const REST_FROM_STRIDES: i64 = 16;
const SHORTEST_USEFUL_STRIDE: i64 = 3;

/// Whether two lists have few enough items to make a [`ShortList`].
#[inline(always)]
fn may_be_short(first: i64, second: i64) -> bool {
    length(first) + length(second) <= ShortList::MOST_ITEMS
}

impl State {
    /// It fails with the index of an instruction.
    #[inline(never)]
    pub(crate) fn execute(
        &mut self,
        stack: &mut Vec<i64>,
        setting: &mut Setting,
    ) -> Result<i64, usize> {
        let (mut next, mut fuel) = (0, STEPS_PER_TICK);
        let mut r = Registers::at(stack, 0);
        // The length of the code is a power of 2, so that a mask can stand in for a check.
        let code = &setting.program.code[..];
        let mask = code.len().checked_sub(1).ok_or(next)?;

        macro_rules! or_fail {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => return Err(next - 1),
                }
            };
        }
        macro_rules! take_a_step {
            () => {
                fuel -= 1;
                if fuel < 0 {
                    or_fail!(self.tick(fuel, setting.engine));
                    fuel = STEPS_PER_TICK;
                }
            };
        }
        macro_rules! goes_backwards {
            ($order:expr) => {
                self.is_helper && $order == Order::Any && setting.engine.goes_backwards()
            };
        }
        macro_rules! jump_if {
            ($holds:expr, $target:expr) => {
                if $holds {
                    // This keeps the jump a branch that can be foreseen, and no conditional move.
                    std::hint::black_box(());
                    next = $target as usize;
                }
            };
        }
        // Gives a list, and counts the work on its words.
        macro_rules! paid {
            ($list:expr) => {{
                let list = $list;
                fuel -= (length(list) / WORDS_PER_STEP) as i64;
                list
            }};
        }
        macro_rules! enter {
            ($first:expr, $routine:expr) => {{
                take_a_step!();
                let routine = &setting.program.routines[usize::from($routine)];
                let mark = if routine.frees_heap { self.heap.mark() } else { NO_MARK };
                self.frames.push(Frame { return_to: next as Target, shift: $first, mark });
                self.base += usize::from($first);
                if self.frames.len() > self.most_depth || stack.len() < self.base + WINDOW {
                    or_fail!(self.deepen(stack, setting.engine));
                }
                r = Registers::at(stack, self.base);
                r.load_constants(routine);
                next = routine.start.into();
            }};
        }
        macro_rules! leave {
            ($result:expr) => {{
                let frame = or_fail!(self.frames.pop());
                r[0] = r[$result];
                if frame.mark != NO_MARK {
                    self.heap.release(frame.mark);
                }
                (next, self.base) = (frame.return_to.into(), self.base - usize::from(frame.shift));
                r = Registers::at(stack, self.base);
            }};
        }
        macro_rules! bitwise {
            ($to:expr, $a:expr, $operator:tt, $b:expr) => {
                r[$to] = or_fail!((r[$a] | r[$b] >= 0).then(|| r[$a] $operator r[$b]))
            };
        }

        loop {
            let op = &code[next & mask];
            next += 1;
            match *op {
                Op::Move(to, from) => r[to] = r[from],
                Op::Add(to, a, b) => r[to] = or_fail!(r[a].checked_add(r[b])),
                Op::Subtract(to, a, b) => r[to] = or_fail!(r[a].checked_sub(r[b])),
                Op::Multiply(to, a, b) => r[to] = or_fail!(r[a].checked_mul(r[b])),
                Op::Quotient(to, a, b) => r[to] = or_fail!(quotient(r[a], r[b])),
                Op::Remainder(to, a, b) => r[to] = or_fail!(remainder(r[a], r[b])),
                Op::Min(to, a, b) => r[to] = r[a].min(r[b]),
                Op::Max(to, a, b) => r[to] = r[a].max(r[b]),
                Op::And(to, a, b) => bitwise!(to, a, &, b),
                Op::Or(to, a, b) => bitwise!(to, a, |, b),
                Op::Xor(to, a, b) => bitwise!(to, a, ^, b),
                Op::BitCount(to, a) => {
                    r[to] = or_fail!(u64::try_from(r[a]).ok()).count_ones().into()
                }
                Op::ShiftLeft(to, a, b) => r[to] = or_fail!(shift_left(r[a], r[b])),
                Op::ShiftRight(to, a, b) => r[to] = or_fail!(shift_right(r[a], r[b])),
                Op::Arithmetic(op, to, a, b) => r[to] = or_fail!(op.apply(r[a], r[b])),

                Op::Jump(target) => next = target as usize,
                Op::IfLess(a, b, target) => jump_if!(r[a] < r[b], target),
                Op::IfAtMost(a, b, target) => jump_if!(r[a] <= r[b], target),
                Op::IfEqual(a, b, target) => jump_if!(r[a] == r[b], target),
                Op::IfUnequal(a, b, target) => jump_if!(r[a] != r[b], target),
                Op::IfAmong(wanted, item, list, target) => {
                    jump_if!(self.heap.contains(paid!(r[list]), r[item]) == wanted, target)
                }

                Op::IfDisjoint(wanted, a, b, target) => {
                    or_fail!((r[a] | r[b] >= 0).then_some(()));
                    jump_if!((r[a] & r[b] == 0) == wanted, target)
                }
                Op::IfItem(wanted, list, index, item, target) => {
                    jump_if!(
                        (or_fail!(self.heap.item(r[list], r[index])) == r[item]) == wanted,
                        target
                    )
                }

                Op::StartRange(order, at, first, last, target) => {
                    let ends = [r[first], r[last]];
                    r.start_loop(at, 0, ends, goes_backwards!(order));
                    r[at.wrapping_add(LOOP_MARK)] = self.heap.mark();
                    jump_if!(ends[0] > ends[1], target);
                }
                Op::StartStrides(order, at, first, last, target) => {
                    let ends = [r[first], r[last]];
                    next = target as usize;
                    if ends[0] <= ends[1] {
                        // The loop is entered at its last instruction, one step before its start.
                        r.start_loop(at, 0, ends, goes_backwards!(order));
                        r[at] = r[at].wrapping_sub(r[at.wrapping_add(LOOP_STEP)]);
                        next -= 1;
                    }
                }
                Op::NextNumber(at, target) => {
                    if r.advance(at, 0).is_some() {
                        take_a_step!();
                        next = target as usize;
                    }
                }
                Op::NextStride(counter, target) => {
                    if r.advance(counter, 0).is_some() {
                        take_a_step!();
                        let mut is_done = false;
                        if fuel <= self.strides_resume_at {
                            let (body, registers) = (target as usize..next - 1, &mut *r.0);
                            let cases = Loop { code, body, counter, registers, views: &self.views };
                            let taken;
                            (taken, is_done) = self.strider.run(cases, &mut self.excluded);
                            fuel -= taken / WORDS_PER_STEP as i64;
                            if taken < SHORTEST_USEFUL_STRIDE && !is_done {
                                self.strides_resume_at = fuel - REST_FROM_STRIDES;
                            }
                        }
                        jump_if!(!is_done, target);
                    }
                }
                Op::StartItems(order, at, list, target) => {
                    let places = span(r[list]);
                    if places.is_empty() {
                        next = target as usize;
                        continue;
                    }
                    let ends = [places.start as i64, places.end as i64 - 1];
                    r.start_loop(at, LOOP_PLACE, ends, goes_backwards!(order));
                    r[at.wrapping_add(LOOP_MARK)] = self.heap.mark();
                    r[at] = self.heap.word(r[at.wrapping_add(LOOP_PLACE)]);
                    if let Op::Push(_) = code[(next + 1) & mask]
                        && order == Order::Given
                        && map_items(&code[next..], at, paid!(r[list]), &mut r, &mut self.heap)
                    {
                        next = target as usize;
                    }
                }
                Op::NextItem(at, target) => {
                    if let Some(place) = r.advance(at, LOOP_PLACE) {
                        r[at] = self.heap.word(place);
                        take_a_step!();
                        next = target as usize;
                    }
                }
                Op::Release(mark) => self.heap.release(r[mark]),

                Op::Length(to, list) => r[to] = length(r[list]) as i64,
                Op::Index(to, list, index) => r[to] = or_fail!(self.heap.item(r[list], r[index])),
                Op::Pack(to, first, count) => {
                    r[to] = or_fail!(self.heap.pack(&r.from(first)[..count.into()]))
                }
                Op::Unpack(first, list, count) => {
                    let list = r[list];
                    or_fail!((length(list) == count.into()).then_some(()));
                    for index in 0..count {
                        r[first.wrapping_add(index)] =
                            self.heap.word((list >> 32) + i64::from(index));
                    }
                }
                Op::Begin(to) => r[to] = self.heap.pending.len() as i64,
                Op::Push(item) => self.heap.pending.push(r[item]),
                Op::Finish(to, begun) => r[to] = or_fail!(self.heap.finish(r[begun])),
                Op::Copy(to, list) => r[to] = or_fail!(self.heap.copy(paid!(r[list]))),
                Op::Set(list, index, item) => or_fail!(self.heap.set(r[list], r[index], r[item])),
                Op::Join(to, a, b) => {
                    // A list that is made only to be looked up need not be made if it is found.
                    if let Op::Recall(first, index) = code[next & mask]
                        && first == to
                        && may_be_short(r[a], r[b])
                        && let Some(result) = self.recall_joined(index, [r[a], r[b]])
                    {
                        (r[to], next, fuel) = (result, next + 1, fuel - 4);
                        continue;
                    }
                    r[to] = paid!(or_fail!(self.heap.join(r[a], r[b])));
                }
                Op::Slice(to, list, from, end) => r[to] = or_fail!(slice(r[list], r[from], r[end])),
                Op::List(op, to, a, b) => {
                    let operands = [paid!(r[a]), r[b]];
                    r[to] = paid!(or_fail!(self.heap.apply(op, operands, &setting.program.shapes)));
                }
                Op::Compare(to, a, b, shape) => {
                    let shape = &setting.program.shapes[usize::from(shape)];
                    r[to] = shape.compare(paid!(r[a]), r[b], self.heap.words()) as i64;
                }

                Op::Cell(to, grid, row, column, default) => {
                    let index = self.heap.cell_index(r[grid], r[row], r[column]);
                    r[to] =
                        index.map_or(r[default], |index| self.heap.word((r[grid] >> 32) + index));
                }
                Op::Put(grid, row, column, cell) => {
                    let index = or_fail!(self.heap.cell_index(r[grid], r[row], r[column]));
                    or_fail!(self.heap.set(r[grid], index, r[cell]));
                }
                Op::Split(to, place) => {
                    (r[to], r[to.wrapping_add(1)]) = (r[place] >> 32, r[place] as u32 as i64)
                }

                Op::BeginMex(to) => r[to] = self.excluded.begin(),
                Op::Exclude(begun, number) => or_fail!(self.excluded.add(r[begun], r[number])),
                Op::Postpone(begun, a, b, index, target) => {
                    if may_be_short(r[a], r[b]) && self.postpone(begun, index, [r[a], r[b]]) {
                        (next, fuel) = (target as usize, fuel - 4);
                    }
                }
                Op::ExcludeKnown(_, begun, _, target) | Op::NextPostponed(_, begun, target)
                    if !self.has_postponed(begun) =>
                {
                    next = target as usize
                }
                Op::ExcludeKnown(mark, begun, index, _) => {
                    r[mark] = self.heap.mark();
                    or_fail!(self.exclude_known(begun, r[begun], index))
                }
                Op::NextPostponed(to, ..) => r[to] = or_fail!(self.next_postponed()),
                Op::FinishMex(to, begun) => r[to] = self.excluded.finish(r[begun]),
                Op::Game(op, to, a, b) => {
                    fuel -= 4;
                    let result = op.apply([r[a], r[b]], &mut self.heap.pending, setting.engine);
                    r[to] = or_fail!(self.unless_error(result).flatten());
                }

                Op::Call(first, index) => enter!(first, index),
                Op::Recall(first, index) => {
                    let view = or_fail!(self.views[usize::from(index)].as_ref());
                    if let Some(result) = view.at_once(r.from(first)) {
                        r[first] = result;
                        continue;
                    }
                    fuel -= 4;
                    if !or_fail!(self.recall(index, &mut r.0[first.into()..], setting)) {
                        enter!(first, index);
                    }
                }
                Op::Return(result) => leave!(result),
                Op::Record(result) => {
                    or_fail!(self.record(r.from(0), r[result], setting));
                    leave!(result);
                }
                Op::Foreign(first, function) => {
                    fuel -= 8;
                    let result = setting.foreign.call(function, r.from(first), &mut self.heap);
                    r[first] = or_fail!(self.unless_error(result).flatten());
                }
                Op::Halt => {
                    self.steps += (STEPS_PER_TICK - fuel) as u64;
                    return Ok(r[0]);
                }
                Op::Fail => return Err(next - 1),
            }
        }
    }
}
